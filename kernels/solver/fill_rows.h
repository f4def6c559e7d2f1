/* Sets up the solver's rows, one to a lane. */
#ifndef KERNELS_SOLVER_FILL_ROWS_H
#define KERNELS_SOLVER_FILL_ROWS_H

#include "../vector/vector.h"
#include "solver_data.h"

#include <float.h>

/* Past this many sizes a tick, more load changes nothing, and would overflow the sum. */
#define MOST_LOAD 1000.0f
/* A target that no impulse reaches, and whose products are finite. */
#define LEAST_TARGET (-1e15f)

/* Of its closing speed: the most with which a rigid pair goes on into the slop. */
#define ARRIVAL_SHARE 0.05f

enum { LOADS_AT_ONCE = 4096 };

/* What a vector of rows needs of its bodies. */
typedef struct vrow_pair {
    vfloat parting, size;
    vmask forced;
} vrow_pair;

/* Puts the heavier body first, since only the smaller share is precise enough to store. */
INLINE vrow_pair weigh_pairs(const fill_job *job, const contact_rows *rows, size_t i,
                             uint32_t axes) {
    vfloat a[8], b[8];
    UNROLL
    for (uint32_t word = 0; word < slot_words(axes); word += 4) {
        vf_gather4(job->bodies + word, rows->a + i, a + word);
        vf_gather4(job->bodies + word, rows->b + i, b + word);
    }
    const vfloat inverse_a = a[slot_inverse_mass(axes)], inverse_b = b[slot_inverse_mass(axes)],
                 sum = vf_add(inverse_a, inverse_b);
    const vfloat mass = vf_keep(vf_less(vf_zero(), sum), vf_div(vf_splat(1), sum));
    const vmask swap = vf_less(inverse_b, inverse_a);
    const vint at_a = vi_load(rows->a + i), at_b = vi_load(rows->b + i);
    vi_store(rows->a + i, vi_select(swap, at_b, at_a));
    vi_store(rows->b + i, vi_select(swap, at_a, at_b));
    vf_store(rows->share + i, vf_mul(vf_min(inverse_a, inverse_b), mass));
    vf_store(rows->mass + i, mass);

    const vfloat size_a = vf_abs(a[slot_size(axes)]), size_b = vf_abs(b[slot_size(axes)]),
                 least = vf_min(size_a, size_b),
                 size = vf_select(vf_less(vf_zero(), least), least, vf_add(size_a, size_b));
    /* Points have no size but their depth. */
    const vfloat depth = vf_add(vf_abs(vf_load(rows->push + i)), vf_splat(FLT_MIN));
    vrow_pair pair = {
        vf_zero(), vf_select(vf_less(vf_zero(), size), size, depth),
        vi_less(vi_or(vf_bits(a[slot_size(axes)]), vf_bits(b[slot_size(axes)])), vi_splat(0))};
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const vfloat normal = vf_load(rows->normal[axis] + i);
        pair.parting = vf_add(pair.parting, vf_mul(normal, vf_sub(b[axis], a[axis])));
        vf_store(rows->normal[axis] + i, vf_select(swap, vf_negate(normal), normal));
    }
    return pair;
}

/* Only a loaded, compliant contact parts by velocity; the push, which gives no speed, does the
 * rest. One that is apart may close its gap at once, and sinks into the slop gently. */
INLINE void aim_rows(const row_tuning *tuning, const contact_rows *rows, size_t i,
                     const vrow_pair *pair, vfloat kept, vfloat load, vmask compliant) {
    const vfloat depth = vf_load(rows->push + i), gap = vf_max(vf_negate(depth), vf_zero()),
                 excess = vf_sub(depth, vf_mul(vf_splat(tuning->slop), pair->size));
    const vfloat rate =
        vf_add(vf_splat(tuning->rate), vf_div(vf_splat(tuning->unloaded_rate),
                                              vf_add(vf_splat(1), vf_mul(load, vf_splat(64)))));
    const vfloat most = vf_mul(vf_splat(tuning->most_push), pair->size),
                 speed = vf_mul(vf_min(vf_mul(rate, vf_add(excess, gap)), most),
                                vf_splat(tuning->per_tick)),
                 bias =
                     vf_min(speed, vf_keep(compliant, vf_mul(kept, vf_splat(tuning->bias_share))));
    /* A rigid one sinks only as it arrives, or it would keep a speed for as long as steps are
     * short. */
    const vfloat arriving = vf_keep(
        vf_less(vf_zero(), gap), vf_mul(vf_min(pair->parting, vf_zero()), vf_splat(ARRIVAL_SHARE)));
    const vfloat target = vf_sub(vf_select(compliant, bias, vf_max(bias, arriving)),
                                 vf_mul(gap, vf_splat(tuning->per_dt)));
    const vmask deep = vf_less(vf_zero(), excess);
    vf_store(rows->target + i, vf_max(vf_sub(target, pair->parting), vf_splat(LEAST_TARGET)));
    vf_store(rows->push + i,
             vf_select(deep, vf_mul(vf_sub(speed, bias), vf_splat(tuning->dt)), excess));
}

/* Returns their loads: how many sizes each kept impulse would move its pair in a tick. */
INLINE vfloat fill_lanes(const fill_job *job, const contact_rows *rows, size_t i, uint32_t axes) {
    const row_tuning *tuning = &job->tuning;
    const vrow_pair pair = weigh_pairs(job, rows, i, axes);
    /* A short step makes a contact no stiffer, and a long one must not, or it would shake. */
    const vfloat one = vf_splat(1), kept = vf_load(rows->impulse + i),
                 scale = vf_select(pair.forced, vf_splat(tuning->force_scale), one),
                 borne = vf_mul(kept, vf_max(scale, one)), brevity = vf_min(scale, one),
                 load = vf_min(vf_div(vf_mul(borne, vf_splat(tuning->tick)), pair.size),
                               vf_splat(MOST_LOAD));
    const vfloat compliance = vf_div(vf_splat(tuning->compliance), vf_sqrt(vf_add(one, load)));
    vf_store(rows->firmness + i, vf_div(brevity, vf_add(brevity, compliance)));
    aim_rows(tuning, rows, i, &pair, borne, load, vf_less(vf_zero(), compliance));
    vf_store(rows->impulse + i, vf_mul(kept, scale));
    vf_store(rows->before + i, vf_mul(kept, scale));
    vi_store(rows->pair + i, vi_or(vi_load(rows->pair + i),
                                   vi_select(pair.forced, vi_splat(INT32_MIN), vi_splat(0))));
    return load;
}

INLINE uint64_t fill_rows_in(const fill_job job, uint32_t axes) {
    const contact_rows rows = *job.rows;
    uint64_t total_load = 0;
    for (size_t first = job.first; first < job.end; first += LOADS_AT_ONCE) {
        vint loads = vi_splat(0);
        for (size_t i = first; i < job.end && i < first + LOADS_AT_ONCE; i += LANES)
            loads = vi_add(
                loads, vf_truncate(vf_mul(fill_lanes(&job, &rows, i, axes), vf_splat(LOAD_PARTS))));
        uint32_t lanes[LANES];
        vi_store(lanes, loads);
        for (int lane = 0; lane < LANES; lane++) total_load += lanes[lane];
    }
    return total_load;
}

static uint64_t fill_rows(const fill_job *job) {
    return job->axes == 2 ? fill_rows_in(*job, 2) : fill_rows_in(*job, 3);
}

#endif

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

/* The sizes are negative for bodies that forces drive. */
INLINE vrow_pair size_pairs(vfloat signed_a, vfloat signed_b, vfloat depth) {
    const vfloat size_a = vf_abs(signed_a), size_b = vf_abs(signed_b),
                 least = vf_min(size_a, size_b),
                 size = vf_select(vf_less(vf_zero(), least), least, vf_add(size_a, size_b));
    /* Points have no size but their depth. */
    return (vrow_pair){
        vf_zero(),
        vf_select(vf_less(vf_zero(), size), size, vf_add(vf_abs(depth), vf_splat(FLT_MIN))),
        vi_less(vi_or(vf_bits(signed_a), vf_bits(signed_b)), vi_splat(0))};
}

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

    vrow_pair pair = size_pairs(a[slot_size(axes)], b[slot_size(axes)], vf_load(rows->push + i));
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const vfloat normal = vf_load(rows->normal[axis] + i);
        pair.parting = vf_add(pair.parting, vf_mul(normal, vf_sub(b[axis], a[axis])));
        vf_store(rows->normal[axis] + i, vf_select(swap, vf_negate(normal), normal));
    }
    return pair;
}

/* How a vector of contacts bears its load. */
typedef struct vbearing {
    vfloat scale;       /* Of the kept impulse, for this step. */
    vfloat borne, load; /* The load is how many sizes that would move the pair in a tick. */
    vfloat brevity, compliance;
} vbearing;

/* A short step makes a contact no stiffer, and a long one must not, or it would shake. */
INLINE vbearing weigh_load(const row_tuning *tuning, const vrow_pair *pair, vfloat kept) {
    const vfloat one = vf_splat(1),
                 scale = vf_select(pair->forced, vf_splat(tuning->force_scale), one),
                 borne = vf_mul(kept, vf_max(scale, one)),
                 load = vf_min(vf_div(vf_mul(borne, vf_splat(tuning->tick)), pair->size),
                               vf_splat(MOST_LOAD));
    return (vbearing){scale, borne, load, vf_min(scale, one),
                      vf_div(vf_splat(tuning->compliance), vf_sqrt(vf_add(one, load)))};
}

typedef struct vaim {
    vfloat target, push;
} vaim;

/* Only a loaded, compliant contact parts by velocity; the push, which gives no speed, does the
 * rest. One that is apart may close its gap at once, and sinks into the slop gently. */
INLINE vaim aim_contacts(const row_tuning *tuning, const vrow_pair *pair, const vbearing *bearing,
                         vfloat depth, vfloat slop) {
    const vmask compliant = vf_less(vf_zero(), bearing->compliance);
    const vfloat gap = vf_max(vf_negate(depth), vf_zero()), excess = vf_sub(depth, slop);
    const vfloat rate = vf_add(vf_splat(tuning->rate),
                               vf_div(vf_splat(tuning->unloaded_rate),
                                      vf_add(vf_splat(1), vf_mul(bearing->load, vf_splat(64)))));
    const vfloat most = vf_mul(vf_splat(tuning->most_push), pair->size),
                 speed = vf_mul(vf_min(vf_mul(rate, vf_add(excess, gap)), most),
                                vf_splat(tuning->per_tick)),
                 bias = vf_min(speed, vf_keep(compliant, vf_mul(bearing->borne,
                                                                vf_splat(tuning->bias_share))));
    /* A rigid one sinks only as it arrives, or it would keep a speed for as long as steps are
     * short. */
    const vfloat arriving = vf_keep(
        vf_less(vf_zero(), gap), vf_mul(vf_min(pair->parting, vf_zero()), vf_splat(ARRIVAL_SHARE)));
    const vfloat target = vf_sub(vf_select(compliant, bias, vf_max(bias, arriving)),
                                 vf_mul(gap, vf_splat(tuning->per_dt)));
    const vmask deep = vf_less(vf_zero(), excess);
    return (vaim){vf_max(vf_sub(target, pair->parting), vf_splat(LEAST_TARGET)),
                  vf_select(deep, vf_mul(vf_sub(speed, bias), vf_splat(tuning->dt)), excess)};
}

INLINE void mark_forced(uint32_t *pairs, vmask forced) {
    vi_store(pairs, vi_or(vi_load(pairs), vi_select(forced, vi_splat(INT32_MIN), vi_splat(0))));
}

/* Returns their loads. */
INLINE vfloat fill_lanes(const fill_job *job, const contact_rows *rows, size_t i, uint32_t axes) {
    const row_tuning *tuning = &job->tuning;
    const vrow_pair pair = weigh_pairs(job, rows, i, axes);
    const vfloat kept = vf_load(rows->impulse + i);
    const vbearing bearing = weigh_load(tuning, &pair, kept);
    const vaim aim = aim_contacts(tuning, &pair, &bearing, vf_load(rows->push + i),
                                  vf_mul(vf_splat(tuning->slop), pair.size));
    vf_store(rows->firmness + i,
             vf_div(bearing.brevity, vf_add(bearing.brevity, bearing.compliance)));
    vf_store(rows->target + i, aim.target);
    vf_store(rows->push + i, aim.push);
    vf_store(rows->impulse + i, vf_mul(kept, bearing.scale));
    vf_store(rows->before + i, vf_mul(kept, bearing.scale));
    mark_forced(rows->pair + i, pair.forced);
    return bearing.load;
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

/* Projected Gauss-Seidel with one contact in each lane, and Nesterov's momentum across passes.
 * Overlap is removed by a push of its own (Catto's split impulses), which gives no speed. */
#ifndef KERNELS_SOLVER_RELAX_H
#define KERNELS_SOLVER_RELAX_H

#include "../vector/vector.h"
#include "solver_data.h"

typedef struct vcontact {
    vfloat normal[MAX_AXES], share;
} vcontact;

/* One quad of each lane's two slots, as they lie in memory. Only their difference is turned into
 * columns, and only the change is turned back, which halves the shuffles. */
typedef struct vquads {
    vfloat a[4], b[4];
} vquads;

INLINE void load_differences(const uint32_t *slots, const uint32_t *at_a, const uint32_t *at_b,
                             vquads *quads, vfloat differences[4]) {
    vfloat apart[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        quads->a[k] = vf_load_quads(slots, at_a + k);
        quads->b[k] = vf_load_quads(slots, at_b + k);
        apart[k] = vf_sub(quads->b[k], quads->a[k]);
    }
    vf_transpose(apart, differences);
}

/* Gives each body its share of a change in those differences. */
INLINE void store_changes(uint32_t *slots, const uint32_t *at_a, const uint32_t *at_b,
                          const vquads *quads, const vcontact *contact, const vfloat changes[4]) {
    vfloat change[4], share[4];
    vf_transpose(changes, change);
    vf_transpose((const vfloat[]){contact->share, contact->share, contact->share, contact->share},
                 share);
    UNROLL
    for (int k = 0; k < 4; k++) {
        const vfloat for_a = vf_mul(change[k], share[k]);
        vf_store_quads(slots, at_a + k, vf_sub(quads->a[k], for_a));
        vf_store_quads(slots, at_b + k, vf_add(quads->b[k], vf_sub(change[k], for_a)));
    }
}

INLINE vfloat parting_of(const vcontact *contact, const vfloat *differences, uint32_t axes) {
    vfloat parting = vf_mul(contact->normal[0], differences[0]);
    UNROLL
    for (uint32_t axis = 1; axis < axes; axis++)
        parting = vf_add(parting, vf_mul(contact->normal[axis], differences[axis]));
    return parting;
}

INLINE void part_by(const vcontact *contact, vfloat speed, vfloat *changes, uint32_t axes) {
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++)
        changes[axis] = vf_mul(contact->normal[axis], speed);
}

/* Returns the change since the extrapolated impulse, which the slots already hold. */
INLINE vfloat improve_impulses(const relax_job *job, const contact_rows *rows, size_t i,
                               vfloat parting, bool ragged, vmask live) {
    const vfloat now = vf_load(rows->impulse + i), before = vf_load(rows->before + i),
                 ahead = vf_add(now, vf_mul(vf_splat(job->momentum), vf_sub(now, before))),
                 wanted = vf_sub(vf_add(ahead, vf_load(rows->target + i)), parting),
                 after = vf_max(vf_mul(wanted, vf_load(rows->firmness + i)), vf_zero());
    if (!ragged || !job->returns)
        vf_store(rows->before + i, ragged ? vf_select(live, now, before) : now);
    vf_store(rows->impulse + i, ragged ? vf_select(live, after, now) : after);
    return vf_sub(after, ahead);
}

/* Coulomb friction. Between bodies that do not turn, it and the normal impulse do not affect each
 * other's speeds, and its limit is a disc, so no direction is favoured. */
INLINE void add_friction(const relax_job *job, size_t i, const vcontact *contact,
                         const vfloat *differences, bool is_warm_start, vmask live, uint32_t axes,
                         vfloat *changes) {
    const friction_rows *rows = job->friction;
    const vfloat parting = parting_of(contact, differences, axes);
    vfloat ahead[MAX_AXES], slip[MAX_AXES], wanted[MAX_AXES], square = vf_zero(), work = vf_zero();
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const vfloat now = vf_load(rows->impulse[axis] + i),
                     before = vf_load(rows->before[axis] + i);
        if (is_warm_start) changes[axis] = vf_add(changes[axis], vf_keep(live, now));
        if (is_warm_start) continue;
        if (!job->returns) vf_store(rows->before[axis] + i, vf_select(live, now, before));
        ahead[axis] = vf_add(now, vf_mul(vf_splat(job->momentum), vf_sub(now, before)));
        slip[axis] = vf_sub(differences[axis], vf_mul(contact->normal[axis], parting));
        wanted[axis] = vf_sub(vf_add(ahead[axis], vf_load(rows->target[axis] + i)), slip[axis]);
        square = vf_add(square, vf_mul(wanted[axis], wanted[axis]));
    }
    if (is_warm_start) return;
    const vfloat length = vf_sqrt(square),
                 most = vf_mul(vf_load(rows->coefficient + i), vf_load(job->rows->impulse + i)),
                 share = vf_select(vf_less(most, length), vf_div(most, length),
                                   vf_keep(vf_less(vf_zero(), most), vf_splat(1)));
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const vfloat after = vf_mul(wanted[axis], share), change = vf_sub(after, ahead[axis]);
        vf_store(rows->impulse[axis] + i, vf_select(live, after, vf_load(rows->impulse[axis] + i)));
        changes[axis] = vf_add(changes[axis], vf_keep(live, change));
        work = vf_add(work, vf_mul(after, vf_add(slip[axis], change)));
    }
    vf_store(rows->work + i, vf_select(live, work, vf_load(rows->work + i)));
}

INLINE void relax_lanes(const relax_job *job, const contact_rows *rows, size_t i, size_t count,
                        pass_kind kind, bool rubs, uint32_t axes) {
    const bool ragged = count < LANES;
    const vmask live = vi_less(vi_lane_numbers(), vi_splat((int32_t)count));
    vcontact contact = {.share = vf_load(rows->share + i)};
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++)
        contact.normal[axis] = vf_load(rows->normal[axis] + i);
    uint32_t at_a[LANES], at_b[LANES];
    const vint anchor = vi_splat((int32_t)job->anchor);
    if (ragged) {
        vi_store(at_a, vi_select(live, vi_load(rows->a + i), anchor));
        vi_store(at_b, vi_select(live, vi_load(rows->b + i), anchor));
    }
    const uint32_t *a = ragged ? at_a : rows->a + i, *b = ragged ? at_b : rows->b + i;

    const uint32_t count_of_quads = kind == PASS_VELOCITY_AND_PUSH ? slot_words(axes) / 4 : 1,
                   push = slot_push(axes);
    vquads quads[2];
    vfloat differences[8], changes[8];
    UNROLL
    for (uint32_t word = 0; word < 8; word++) changes[word] = vf_zero();
    UNROLL
    for (size_t q = 0; q < count_of_quads; q++)
        load_differences(job->slots + 4 * q, a, b, &quads[q], differences + 4 * q);
    vfloat speed =
        kind == PASS_WARM_START
            ? vf_load(rows->impulse + i)
            : improve_impulses(job, rows, i, parting_of(&contact, differences, axes), ragged, live);
    part_by(&contact, ragged ? vf_keep(live, speed) : speed, changes, axes);
    if (rubs)
        add_friction(job, i, &contact, differences, kind == PASS_WARM_START, live, axes, changes);
    if (kind == PASS_VELOCITY_AND_PUSH) {
        speed =
            vf_max(vf_sub(vf_load(rows->push + i), parting_of(&contact, differences + push, axes)),
                   vf_zero());
        part_by(&contact, ragged ? vf_keep(live, speed) : speed, changes + push, axes);
    }
    UNROLL
    for (size_t q = 0; q < count_of_quads; q++)
        store_changes(job->slots + 4 * q, a, b, &quads[q], &contact, changes + 4 * q);
}

INLINE void relax_rows_as(const relax_job job, pass_kind kind, uint32_t axes) {
    const contact_rows rows = *job.rows;
    size_t i = job.first;
    for (; !job.in_turn && !job.friction && i + LANES <= job.end; i += LANES)
        relax_lanes(&job, &rows, i, LANES, kind, false, axes);
    for (size_t count = 0; i < job.end; i += count) {
        count = job.in_turn ? 1 : job.end - i < LANES ? job.end - i : LANES;
        relax_lanes(&job, &rows, job.returns ? job.first + (job.end - 1 - i) : i, count, kind,
                    job.friction != NULL, axes);
    }
}

INLINE void relax_rows_in(const relax_job *job, uint32_t axes) {
    if (job->kind == PASS_WARM_START)
        relax_rows_as(*job, PASS_WARM_START, axes);
    else if (job->kind == PASS_VELOCITY)
        relax_rows_as(*job, PASS_VELOCITY, axes);
    else
        relax_rows_as(*job, PASS_VELOCITY_AND_PUSH, axes);
}

static void relax_rows(const relax_job *job) {
    if (job->axes == 2)
        relax_rows_in(job, 2);
    else
        relax_rows_in(job, 3);
}

/* Velocities are linear in the impulses, so both are extrapolated alike; pushes are not. The run
 * of words starts at a slot, and is whole blocks long. */
static void extrapolate_slots(float *slots, float *before, size_t words, float momentum,
                              uint32_t axes) {
    float factors[BLOCK];
    for (uint32_t word = 0; word < BLOCK; word++)
        factors[word] = word % slot_words(axes) < axes ? momentum : 0;
    for (size_t i = 0; i < words; i += BLOCK) {
        UNROLL
        for (size_t k = 0; k < BLOCK; k += LANES) {
            const vfloat now = vf_load(slots + i + k),
                         change = vf_sub(now, vf_load(before + i + k));
            vf_store(slots + i + k, vf_add(now, vf_mul(vf_load(factors + k), change)));
            vf_store(before + i + k, now);
        }
    }
}

/* The rows are followed by empty ones up to a whole block, here and below. Each place in a block
 * has a sum of its own, so the width of a vector changes nothing. */
static row_sums measure_rows(const contact_rows *rows, size_t first, size_t end) {
    enum { SUMS = 4 };
    float sums[SUMS][BLOCK];
    for (size_t k = 0; k < BLOCK; k += LANES) {
        vfloat sum[SUMS] = {vf_zero(), vf_zero(), vf_zero(), vf_zero()};
        for (size_t i = first + k; i < end + k; i += BLOCK) {
            const vfloat impulse = vf_load(rows->impulse + i),
                         momentum = vf_mul(impulse, vf_load(rows->mass + i)),
                         firmness = vf_load(rows->firmness + i),
                         compliance = vf_div(vf_sub(vf_splat(1), firmness), firmness);
            const vfloat terms[SUMS] = {vf_load(rows->target + i), vf_mul(impulse, compliance),
                                        impulse,
                                        vf_abs(vf_sub(impulse, vf_load(rows->before + i)))};
            UNROLL
            for (int n = 0; n < SUMS; n++) sum[n] = vf_add(sum[n], vf_mul(momentum, terms[n]));
        }
        UNROLL
        for (int n = 0; n < SUMS; n++) vf_store(sums[n] + k, sum[n]);
    }
    double total[SUMS] = {0};
    for (int n = 0; n < SUMS; n++)
        for (size_t k = 0; k < BLOCK; k++) total[n] += sums[n][k];
    return (row_sums){total[0], total[1], total[2], total[3]};
}

/* Adds `gain` times each value to it, and as much to its earlier iterate, so that momentum does
 * not repeat the jump. */
static void scale_iterates(float *now, float *before, size_t count, float gain) {
    for (size_t i = 0; i < count; i += LANES) {
        const vfloat value = vf_load(now + i), change = vf_mul(value, vf_splat(gain));
        vf_store(now + i, vf_add(value, change));
        vf_store(before + i, vf_add(vf_load(before + i), change));
    }
}

/* Whether the last pass changed no impulse by more than a share of its row's value in a column. */
static bool rows_have_settled(const contact_rows *rows, size_t first, size_t end,
                              const float *scales, float share) {
    for (size_t i = first; i < end; i += LANES) {
        const vfloat change = vf_abs(vf_sub(vf_load(rows->impulse + i), vf_load(rows->before + i)));
        if (vm_bits(vf_less(vf_mul(vf_abs(vf_load(scales + i)), vf_splat(share)), change)))
            return false;
    }
    return true;
}

#endif

/* Projected Gauss-Seidel with one contact in each lane, and Nesterov's momentum across passes.
 * Overlap is removed by a push of its own (Catto's split impulses), which gives no speed. */
#ifndef KERNELS_SOLVER_RELAX_H
#define KERNELS_SOLVER_RELAX_H

#include "../vector/vector.h"
#include "solver_data.h"

typedef struct vcontact {
    vfloat normal[MAX_AXES], share_a, share_b;
} vcontact;

INLINE vfloat parting_of(const vcontact *contact, const vfloat *a, const vfloat *b, uint32_t axes) {
    vfloat parting = vf_mul(contact->normal[0], vf_sub(b[0], a[0]));
    UNROLL
    for (uint32_t axis = 1; axis < axes; axis++)
        parting = vf_add(parting, vf_mul(contact->normal[axis], vf_sub(b[axis], a[axis])));
    return parting;
}

INLINE void part_by(const vcontact *contact, vfloat change, vfloat *a, vfloat *b, uint32_t axes) {
    const vfloat for_a = vf_mul(change, contact->share_a), for_b = vf_mul(change, contact->share_b);
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        a[axis] = vf_sub(a[axis], vf_mul(contact->normal[axis], for_a));
        b[axis] = vf_add(b[axis], vf_mul(contact->normal[axis], for_b));
    }
}

/* Returns the change since the extrapolated impulse, which the slots already hold. */
INLINE vfloat improve_impulses(const relax_job *job, const contact_rows *rows, size_t i, vfloat parting, bool ragged, vmask live) {
    const vfloat now = vf_load(rows->impulse + i), before = vf_load(rows->before + i),
                 ahead = vf_add(now, vf_mul(vf_splat(job->momentum), vf_sub(now, before))),
                 wanted = vf_sub(vf_add(ahead, vf_load(rows->target + i)), parting),
                 after = vf_max(vf_mul(wanted, vf_load(rows->firmness + i)), vf_zero());
    vf_store(rows->before + i, ragged ? vf_select(live, now, before) : now);
    vf_store(rows->impulse + i, ragged ? vf_select(live, after, now) : after);
    return vf_sub(after, ahead);
}

INLINE void relax_lanes(const relax_job *job, const contact_rows *rows, size_t i, size_t count, pass_kind kind, uint32_t axes) {
    const bool ragged = count < LANES;
    const vmask live = vi_less(vi_lane_numbers(), vi_splat((int32_t)count));
    vcontact contact = {.share_a = vf_load(rows->share + i)};
    contact.share_b = vf_sub(vf_splat(1), contact.share_a);
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) contact.normal[axis] = vf_load(rows->normal[axis] + i);
    const uint32_t *at_a = rows->a + i, *at_b = rows->b + i;
    uint32_t spare_a[LANES], spare_b[LANES];
    if (ragged) {
        const vint anchor = vi_splat((int32_t)job->anchor);
        vi_store(spare_a, vi_select(live, vi_load(at_a), anchor));
        vi_store(spare_b, vi_select(live, vi_load(at_b), anchor));
        at_a = spare_a, at_b = spare_b;
    }

    const uint32_t words = kind == PASS_VELOCITY_AND_PUSH ? slot_words(axes) : 4, push = slot_push(axes);
    vfloat a[8], b[8];
    UNROLL
    for (uint32_t word = 0; word < words; word += 4) {
        vf_gather4(job->slots + word, at_a, a + word);
        vf_gather4(job->slots + word, at_b, b + word);
    }
    vfloat change = kind == PASS_WARM_START ? vf_load(rows->impulse + i)
        : improve_impulses(job, rows, i, parting_of(&contact, a, b, axes), ragged, live);
    part_by(&contact, ragged ? vf_keep(live, change) : change, a, b, axes);
    if (kind == PASS_VELOCITY_AND_PUSH) {
        change = vf_max(vf_sub(vf_load(rows->push + i), parting_of(&contact, a + push, b + push, axes)), vf_zero());
        part_by(&contact, ragged ? vf_keep(live, change) : change, a + push, b + push, axes);
    }
    UNROLL
    for (uint32_t word = 0; word < words; word += 4) {
        vf_scatter4(job->slots + word, at_a, a + word);
        vf_scatter4(job->slots + word, at_b, b + word);
    }
}

INLINE void relax_rows_as(const relax_job job, pass_kind kind, uint32_t axes) {
    const contact_rows rows = *job.rows;
    size_t i = job.first;
    for (; !job.in_turn && i + LANES <= job.end; i += LANES) relax_lanes(&job, &rows, i, LANES, kind, axes);
    for (size_t count = job.in_turn ? 1 : (job.end - i) % LANES; i < job.end; i += count)
        relax_lanes(&job, &rows, i, count, kind, axes);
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
static void extrapolate_slots(float *slots, float *before, size_t words, float momentum, uint32_t axes) {
    float factors[BLOCK];
    for (uint32_t word = 0; word < BLOCK; word++) factors[word] = word % slot_words(axes) < axes ? momentum : 0;
    for (size_t i = 0; i < words; i += BLOCK) {
        UNROLL
        for (size_t k = 0; k < BLOCK; k += LANES) {
            const vfloat now = vf_load(slots + i + k), change = vf_sub(now, vf_load(before + i + k));
            vf_store(slots + i + k, vf_add(now, vf_mul(vf_load(factors + k), change)));
            vf_store(before + i + k, now);
        }
    }
}

/* The rows are followed by empty ones up to a whole block, here and below. Each place in a block
 * has a sum of its own, so the width of a vector changes nothing. */
static row_work measure_rows(const contact_rows *rows, size_t first, size_t end) {
    float targets[BLOCK], gives[BLOCK];
    for (size_t k = 0; k < BLOCK; k += LANES) {
        vfloat target = vf_zero(), give = vf_zero();
        for (size_t i = first + k; i < end + k; i += BLOCK) {
            const vfloat impulse = vf_load(rows->impulse + i), momentum = vf_mul(impulse, vf_load(rows->mass + i)),
                         firmness = vf_load(rows->firmness + i),
                         compliance = vf_div(vf_sub(vf_splat(1), firmness), firmness);
            target = vf_add(target, vf_mul(momentum, vf_load(rows->target + i)));
            give = vf_add(give, vf_mul(momentum, vf_mul(impulse, compliance)));
        }
        vf_store(targets + k, target);
        vf_store(gives + k, give);
    }
    row_work work = {0, 0};
    for (size_t k = 0; k < BLOCK; k++) work.target += targets[k], work.give += gives[k];
    return work;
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

/* Whether the last pass changed no impulse by more than this share of it. */
static bool rows_have_settled(const contact_rows *rows, size_t first, size_t end, float share) {
    for (size_t i = first; i < end; i += LANES) {
        const vfloat now = vf_load(rows->impulse + i), change = vf_abs(vf_sub(now, vf_load(rows->before + i)));
        if (vm_bits(vf_less(vf_mul(now, vf_splat(share)), change))) return false;
    }
    return true;
}

#endif

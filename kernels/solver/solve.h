/* Motion, and sequential impulses with one contact in each lane. Velocities and overlaps are solved
 * side by side but kept apart (Catto's split impulses), so that parting bodies gives them no speed.
 */
#ifndef KERNELS_SOLVER_SOLVE_H
#define KERNELS_SOLVER_SOLVE_H

#include "../vector/vector.h"
#include "solver_data.h"

static void accelerate(const accelerate_job *job) {
    const vfloat dt = vf_splat(job->dt), one = vf_splat(1);
    for (size_t i = 0; i < job->count; i += LANES) {
        vmask dynamic = vi_equal(job->motion ? vi_load(job->motion + i) : vi_splat(0), vi_splat(0));
        /* Implicit damping cannot overshoot, however long the step. */
        vfloat drag = job->damping ? vf_add(one, vf_mul(vf_load(job->damping + i), dt)) : one;
        for (uint32_t axis = 0; axis < job->axes; axis++) {
            vfloat velocity = vf_load(job->velocity[axis] + i);
            velocity = vf_select(dynamic, vf_div(vf_add(velocity, vf_splat(job->gain[axis])), drag),
                                 velocity);
            vf_store(job->next_velocity[axis] + i, velocity);
            vf_store(job->travel[axis] + i, vf_mul(velocity, dt));
        }
    }
}

static void add_columns(const float *a, const float *b, size_t count, float *sum) {
    for (size_t i = 0; i < count; i += LANES)
        vf_store(sum + i, vf_add(vf_load(a + i), vf_load(b + i)));
}

typedef struct vcontact {
    vmask live;
    vfloat normal[MAX_AXES], share_a, share_b, firmness;
} vcontact;

/* Improves one running total towards its target, and returns the change. It never pulls. */
INLINE vfloat improve(const vcontact *contact, const vfloat *a, const vfloat *b,
                      const float *target, float *total, uint32_t axes) {
    vfloat before = vf_load(total), wanted = vf_add(before, vf_load(target));
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++)
        wanted = vf_sub(wanted, vf_mul(contact->normal[axis], vf_sub(b[axis], a[axis])));
    vfloat after =
        vf_select(contact->live, vf_max(vf_mul(wanted, contact->firmness), vf_zero()), before);
    vf_store(total, after);
    return vf_sub(after, before);
}

INLINE void apply(const vcontact *contact, vfloat change, vfloat *a, vfloat *b, uint32_t axes) {
    vfloat for_a = vf_mul(change, contact->share_a), for_b = vf_mul(change, contact->share_b);
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        a[axis] = vf_sub(a[axis], vf_mul(contact->normal[axis], for_a));
        b[axis] = vf_add(b[axis], vf_mul(contact->normal[axis], for_b));
    }
}

INLINE void solve_lanes(const solve_job *job, const constraints *rows, size_t i, size_t count,
                        uint32_t axes) {
    vcontact contact = {.live = vi_less(vi_lane_numbers(), vi_splat((int32_t)count)),
                        .share_a = vf_load(rows->share_a + i),
                        .share_b = vf_load(rows->share_b + i),
                        .firmness = vf_load(rows->firmness + i)};
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++)
        contact.normal[axis] = vf_load(rows->normal[axis] + i);
    const uint32_t *at_a = rows->a + i, *at_b = rows->b + i;
    uint32_t spare_a[LANES], spare_b[LANES];
    if (count < LANES) {
        const vint anchor = vi_splat((int32_t)job->anchor);
        vi_store(spare_a, vi_select(contact.live, vi_load(at_a), anchor));
        vi_store(spare_b, vi_select(contact.live, vi_load(at_b), anchor));
        at_a = spare_a, at_b = spare_b;
    }

    vfloat a[8], b[8];
    UNROLL
    for (uint32_t word = 0; word < solver_words(axes); word += 4) {
        vf_gather4(job->bodies + word, at_a, a + word);
        vf_gather4(job->bodies + word, at_b, b + word);
    }
    if (job->warm_up) {
        apply(&contact, vf_keep(contact.live, vf_load(rows->impulse + i)), a, b, axes);
    } else {
        apply(&contact, improve(&contact, a, b, rows->speed + i, rows->impulse + i, axes), a, b,
              axes);
        apply(&contact,
              improve(&contact, a + axes, b + axes, rows->push + i, rows->pushed + i, axes),
              a + axes, b + axes, axes);
    }
    UNROLL
    for (uint32_t word = 0; word < solver_words(axes); word += 4) {
        vf_scatter4(job->bodies + word, at_a, a + word);
        vf_scatter4(job->bodies + word, at_b, b + word);
    }
}

INLINE void solve_in(const solve_job job, uint32_t axes) {
    const constraints rows = *job.rows;
    size_t i = job.first;
    for (; !job.in_turn && i + LANES <= job.end; i += LANES)
        solve_lanes(&job, &rows, i, LANES, axes);
    for (size_t count = job.in_turn ? 1 : job.end - i; i < job.end; i += count)
        solve_lanes(&job, &rows, i, count, axes);
}

static void solve(const solve_job *job) {
    if (job->axes == 2)
        solve_in(*job, 2);
    else
        solve_in(*job, 3);
}

#endif

/* Forces and motion, a vector of movers at a time. */
#ifndef KERNELS_SOLVER_INTEGRATE_H
#define KERNELS_SOLVER_INTEGRATE_H

#include "../layers.h"
#include "../vector/compress.h"
#include "solver_data.h"

INLINE vfloat load_or(const float *column, size_t i, float otherwise) {
    return column ? vf_load(column + i) : vf_splat(otherwise);
}

INLINE vmask are_dynamic(const accelerate_job *job, size_t i) {
    return vi_equal(job->motion ? vi_load(job->motion + i) : vi_splat(0), vi_splat(0));
}

INLINE void steer(const accelerate_job *job, size_t i, vfloat velocity[MAX_AXES], uint32_t axes) {
    const vfloat most = vf_mul(vf_load(job->max_acceleration + i), vf_splat(job->dt));
    vfloat target[MAX_AXES], change[MAX_AXES], square = vf_zero();
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        target[axis] = load_or(job->target_velocity[axis], i, 0);
        change[axis] = vf_sub(target[axis], velocity[axis]);
        square = vf_add(square, vf_mul(change[axis], change[axis]));
    }
    const vfloat length = vf_sqrt(square), share = vf_div(most, length);
    const vmask steers = vf_less(vf_zero(), most), arrives = vf_at_most(length, most);
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        const vfloat partway = vf_add(velocity[axis], vf_mul(change[axis], share));
        velocity[axis] =
            vf_select(steers, vf_select(arrives, target[axis], partway), velocity[axis]);
    }
}

INLINE void accelerate_in(const accelerate_job *job, uint32_t axes) {
    const vfloat dt = vf_splat(job->dt);
    for (size_t i = 0; i < job->count; i += LANES) {
        const vmask dynamic = are_dynamic(job, i);
        vfloat velocity[MAX_AXES];
        UNROLL
        for (uint32_t axis = 0; axis < axes; axis++)
            velocity[axis] = vf_load(job->velocity[axis] + i);
        if (job->max_acceleration) steer(job, i, velocity, axes);
        /* Implicit damping cannot overshoot, however long the step. */
        const vfloat drag = vf_add(vf_splat(1), vf_mul(load_or(job->damping, i, 0), dt)),
                     weight = load_or(job->gravity_scale, i, 1);
        UNROLL
        for (uint32_t axis = 0; axis < axes; axis++) {
            vfloat next = vf_add(velocity[axis], vf_mul(weight, vf_splat(job->gain[axis])));
            if (job->damping) next = vf_div(next, drag);
            next = vf_select(dynamic, next, vf_load(job->velocity[axis] + i));
            vf_store(job->next_velocity[axis] + i, next);
            vf_store(job->travel[axis] + i, vf_mul(next, dt));
        }
    }
}

static void damp_spins(const accelerate_job *job, uint32_t axis) {
    const vfloat dt = vf_splat(job->dt);
    for (size_t i = 0; i < job->count; i += LANES) {
        const vfloat damping = vf_keep(are_dynamic(job, i), load_or(job->angular_damping, i, 0)),
                     next = vf_div(vf_load(job->spin[axis] + i),
                                   vf_add(vf_splat(1), vf_mul(damping, dt)));
        vf_store(job->next_spin[axis] + i, next);
        if (job->turn) vf_store(job->turn + i, vf_mul(next, dt));
    }
}

static void accelerate(const accelerate_job *job) {
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        if (job->spin[axis]) damp_spins(job, axis);
    if (job->axes == 2)
        accelerate_in(job, 2);
    else
        accelerate_in(job, 3);
}

/* Writes their numbers, and returns how many they are. */
static size_t list_fast(const fast_job *job, uint32_t *numbers) {
    row_mark marks[BATCH_MARKS];
    for (size_t i = 0; i < job->count; i += LANES) {
        vfloat room = vf_add(vf_mul(vf_load(job->radius + i), vf_splat(job->safe_share)),
                             load_or(job->extra_room, i, 0)),
               square = vf_zero();
        for (uint32_t axis = 0; axis < job->axes; axis++) {
            const vfloat travel = vf_load(job->travel[axis] + i);
            square = vf_add(square, vf_mul(travel, travel));
            room =
                vf_sub(room, vf_mul(vf_abs(vf_load(job->position[axis] + i)), vf_splat(0x1p-21f)));
        }
        const vint tags = vi_load(job->tags + i);
        const vmask is_fast = vf_at_most(vf_mul(room, vf_abs(room)), square);
        mark_rows(marks, i,
                  vm_bits(vm_or(in_layers(tags, job->always_layers),
                                vm_and(is_fast, in_layers(tags, job->fast_layers)))));
        vi_store(numbers + i, vi_add(vi_lane_numbers(), vi_splat((int32_t)i)));
    }
    return compress_rows(marks, job->count, 1, (const void *const[]){numbers},
                         (void *const[]){numbers});
}

static void add_columns(const float *a, const float *b, size_t count, float *sum) {
    for (size_t i = 0; i < count; i += LANES)
        vf_store(sum + i, vf_add(vf_load(a + i), vf_load(b + i)));
}

#endif

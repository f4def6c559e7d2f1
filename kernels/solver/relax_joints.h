/* A pass over joints. Every kind has the same row, so all kinds share a vector. */
#ifndef KERNELS_SOLVER_RELAX_JOINTS_H
#define KERNELS_SOLVER_RELAX_JOINTS_H

#include "aim_joints.h"

/* Forward substitution. Returns the coordinate's speed once the locks' errors are gone. */
INLINE vfloat eliminate_locks(const uint32_t *row, vfloat errors[2], vfloat speed) {
    errors[1] = vf_sub(errors[1], vf_mul(wide_load(row, JOINT_LOWER_FACTOR), errors[0]));
    return vf_add(speed, vf_dot2(wide_load(row, JOINT_LOWER_FACTOR + 1), errors[0],
                                 wide_load(row, JOINT_LOWER_FACTOR + 2), errors[1]));
}

/* Back substitution, given the third change. */
INLINE void solve_locks(const uint32_t *row, const vfloat errors[2], vfloat changes[3]) {
    changes[1] = vf_cross2(errors[1], wide_load(row, JOINT_MASS + 1),
                           wide_load(row, JOINT_LOWER_FACTOR + 2), changes[2]);
    changes[0] = vf_sub(vf_mul(errors[0], wide_load(row, JOINT_MASS)),
                        vf_dot2(wide_load(row, JOINT_LOWER_FACTOR), changes[1],
                                wide_load(row, JOINT_LOWER_FACTOR + 1), changes[2]));
}

/* Each of spring, motor and limits only ever resists more as the speed rises, so they add up in
 * closed form, and one impulse serves all three. Only the limits give way. */
INLINE vfloat drive_coordinate(const uint32_t *row, vfloat speed, vfloat firmness) {
    const vfloat sprung = vf_mul(vf_add(speed, wide_load(row, JOINT_SPRING_GAIN)),
                                 wide_load(row, JOINT_SPRING_KEEP)),
                 most = wide_load(row, JOINT_MOTOR_GAIN),
                 driven = vf_clamp(wide_load(row, JOINT_MOTOR_TARGET), vf_sub(sprung, most),
                                   vf_add(sprung, most));
    const vfloat limited =
        vf_clamp(driven, wide_load(row, JOINT_LEAST_SPEED), wide_load(row, JOINT_MOST_SPEED));
    return vf_add(driven, vf_mul(vf_sub(limited, driven), firmness));
}

INLINE void improve_joints(vwide *own, const wide_job *job) {
    const uint32_t *row = own->row;
    vfloat speeds[3], ahead[3], changes[3], impulses[3];
    find_joint_speeds(own, speeds);
    UNROLL
    for (int k = 0; k < 3; k++) ahead[k] = advance_impulse(own, k, job);
    vfloat errors[2] = {vf_sub(wide_load(row, JOINT_TARGET), speeds[0]),
                        vf_sub(wide_load(row, JOINT_TARGET + 1), speeds[1])};
    const vfloat idle = vf_sub(eliminate_locks(row, errors, speeds[2]),
                               vf_mul(wide_load(row, JOINT_RESPONSE), ahead[2]));
    changes[2] = vf_sub(vf_mul(vf_sub(drive_coordinate(row, idle, vf_splat(job->firmness)), idle),
                               wide_load(row, JOINT_MASS + 2)),
                        ahead[2]);
    solve_locks(row, errors, changes);
    UNROLL
    for (int k = 0; k < 3; k++) {
        impulses[k] = vf_add(ahead[k], changes[k]);
        if (k < 2) impulses[k] = vf_mul(impulses[k], vf_splat(job->firmness));
        changes[k] = vf_sub(impulses[k], ahead[k]);
        store_live(own, WIDE_IMPULSE + k, impulses[k]);
    }
    pull_joints(own, changes);
}

/* The pushes start with what the substeps added to the travels, which is no error of a joint. */
INLINE void push_joints(vwide *own, const wide_job *job) {
    const uint32_t *row = own->row;
    vfloat moves[3], pushes[3];
    vfloat added[3];
    load_slots(own, job->now.progress + slot_push(3));
    find_joint_speeds(own, added);
    load_slots(own, job->slots + slot_push(3));
    find_joint_speeds(own, moves);
    UNROLL
    for (int k = 0; k < 3; k++) moves[k] = vf_sub(moves[k], added[k]);
    vfloat errors[2] = {vf_sub(wide_load(row, JOINT_PUSH), moves[0]),
                        vf_sub(wide_load(row, JOINT_PUSH + 1), moves[1])};
    const vfloat idle = eliminate_locks(row, errors, moves[2]);
    pushes[2] = vf_mul(
        vf_sub(vf_clamp(idle, wide_load(row, JOINT_PUSH + 2), wide_load(row, JOINT_PUSH + 3)),
               idle),
        wide_load(row, JOINT_MASS + 2));
    solve_locks(row, errors, pushes);
    pull_joints(own, pushes);
}

INLINE void relax_joint_lanes(const wide_job *job, size_t first, bool is_masked) {
    uint32_t room[2][LANES];
    vwide own;
    open_lanes(job, first, is_masked, room, &own);
    load_slots(&own, job->slots);
    if (job->kind == PASS_WARM_START)
        pull_joints(&own, (const vfloat[]){wide_load(own.row, WIDE_IMPULSE),
                                           wide_load(own.row, WIDE_IMPULSE + 1),
                                           wide_load(own.row, WIDE_IMPULSE + 2)});
    else
        improve_joints(&own, job);
    store_slots(&own, job->slots);
    if (job->kind != PASS_VELOCITY_AND_PUSH) return;
    push_joints(&own, job);
    store_slots(&own, job->slots + slot_push(3));
}

static void relax_joints(const wide_job *given) {
    const wide_job job = *given;
    size_t i = job.first;
    for (; job.kind == PASS_AIM && i < job.end; i += job.in_turn ? 1 : LANES)
        aim_joint_lanes(&job, i);
    for (; job.in_turn && i < job.end; i++) relax_joint_lanes(&job, row_in_turn(&job, i), true);
    for (; i < job.end; i += LANES) relax_joint_lanes(&job, i, false);
}

#endif

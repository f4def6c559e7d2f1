/* A pass over joints. Every kind has the same row, so all kinds share a vector. */
#ifndef KERNELS_SOLVER_RELAX_JOINTS_H
#define KERNELS_SOLVER_RELAX_JOINTS_H

#include "wide_lanes.h"

INLINE vfloat joint_field(const vwide *own, int direction, int word) {
    return wide_load(own->row, JOINT_DIRECTIONS + 4 * direction + word);
}

INLINE void find_joint_speeds(const vwide *own, vfloat speeds[3]) {
    const vfloat x = vf_sub(own->b[0], own->a[0]), y = vf_sub(own->b[1], own->a[1]);
    UNROLL
    for (int k = 0; k < 3; k++)
        speeds[k] = vf_add(vf_dot2(joint_field(own, k, 0), x, joint_field(own, k, 1), y),
                           vf_cross2(joint_field(own, k, 3), own->b[2], joint_field(own, k, 2), own->a[2]));
}

INLINE void pull_joints(vwide *own, const vfloat impulses[3]) {
    vfloat sums[4];
    UNROLL
    for (int word = 0; word < 4; word++)
        sums[word] = vf_add(vf_dot2(joint_field(own, 0, word), impulses[0], joint_field(own, 1, word), impulses[1]),
                            vf_mul(joint_field(own, 2, word), impulses[2]));
    give_impulses(own, sums[0], sums[1], sums[2], sums[3]);
}

/* Forward substitution. Returns the coordinate's speed once the locks' errors are gone. */
INLINE vfloat eliminate_locks(const uint32_t *row, vfloat errors[2], vfloat speed) {
    errors[1] = vf_sub(errors[1], vf_mul(wide_load(row, JOINT_LOWER_FACTOR), errors[0]));
    return vf_add(speed, vf_dot2(wide_load(row, JOINT_LOWER_FACTOR + 1), errors[0], wide_load(row, JOINT_LOWER_FACTOR + 2), errors[1]));
}

/* Back substitution, given the third change. */
INLINE void solve_locks(const uint32_t *row, const vfloat errors[2], vfloat changes[3]) {
    changes[1] = vf_cross2(errors[1], wide_load(row, JOINT_MASS + 1), wide_load(row, JOINT_LOWER_FACTOR + 2), changes[2]);
    changes[0] = vf_sub(vf_mul(errors[0], wide_load(row, JOINT_MASS)),
                        vf_dot2(wide_load(row, JOINT_LOWER_FACTOR), changes[1], wide_load(row, JOINT_LOWER_FACTOR + 1), changes[2]));
}

/* Each of spring, motor and limits only ever resists more as the speed rises, so they add up in
 * closed form, and one impulse serves all three. */
INLINE vfloat drive_coordinate(const uint32_t *row, vfloat speed) {
    const vfloat sprung = vf_mul(vf_add(speed, wide_load(row, JOINT_SPRING_GAIN)), wide_load(row, JOINT_SPRING_KEEP)),
                 most = wide_load(row, JOINT_MOTOR_GAIN),
                 driven = vf_clamp(wide_load(row, JOINT_MOTOR_TARGET), vf_sub(sprung, most), vf_add(sprung, most));
    return vf_clamp(driven, wide_load(row, JOINT_LEAST_SPEED), wide_load(row, JOINT_MOST_SPEED));
}

INLINE void improve_joints(vwide *own, float momentum) {
    const uint32_t *row = own->row;
    vfloat speeds[3], ahead[3], changes[3];
    find_joint_speeds(own, speeds);
    UNROLL
    for (int k = 0; k < 3; k++) ahead[k] = advance_impulse(own, k, momentum);
    const vfloat compliance = wide_load(row, JOINT_COMPLIANCE), first_speed = wide_load(row, JOINT_SPEED);
    vfloat errors[2] = {vf_sub(vf_sub(wide_load(row, JOINT_TARGET), speeds[0]), vf_mul(compliance, ahead[0])),
                        vf_sub(wide_load(row, JOINT_TARGET + 1), speeds[1])};
    const vfloat idle = vf_sub(vf_add(eliminate_locks(row, errors, speeds[2]), first_speed), vf_mul(wide_load(row, JOINT_RESPONSE), ahead[2])),
                 driven = drive_coordinate(row, idle), drive = vf_mul(vf_sub(driven, idle), wide_load(row, JOINT_MASS + 2));
    changes[2] = vf_sub(drive, ahead[2]);
    solve_locks(row, errors, changes);
    pull_joints(own, changes);
    const vfloat first = vf_add(ahead[0], changes[0]), second = vf_add(ahead[1], changes[1]);
    store_live(own, WIDE_IMPULSE, first);
    store_live(own, WIDE_IMPULSE + 1, second);
    store_live(own, WIDE_IMPULSE + 2, drive);
    store_live(own, WIDE_WORK,
               vf_add(vf_dot2(first, vf_sub(wide_load(row, JOINT_TARGET), vf_mul(compliance, first)), second, wide_load(row, JOINT_TARGET + 1)),
                      vf_mul(drive, vf_sub(driven, first_speed))));
}

INLINE void push_joints(vwide *own) {
    const uint32_t *row = own->row;
    vfloat moves[3], pushes[3];
    find_joint_speeds(own, moves);
    /* A compliant direction is no lock. */
    vfloat errors[2] = {vf_keep(vf_equal(wide_load(row, JOINT_COMPLIANCE), vf_zero()), vf_sub(wide_load(row, JOINT_PUSH), moves[0])),
                        vf_sub(wide_load(row, JOINT_PUSH + 1), moves[1])};
    const vfloat idle = eliminate_locks(row, errors, moves[2]);
    pushes[2] = vf_mul(vf_sub(vf_clamp(idle, wide_load(row, JOINT_PUSH + 2), wide_load(row, JOINT_PUSH + 3)), idle), wide_load(row, JOINT_MASS + 2));
    solve_locks(row, errors, pushes);
    pull_joints(own, pushes);
}

INLINE void relax_joint_lanes(const wide_job *job, size_t first, bool is_masked) {
    uint32_t room[2][LANES];
    vwide own = open_lanes(job, first, is_masked, room);
    load_slots(&own, job->slots);
    if (job->kind == PASS_WARM_START)
        pull_joints(&own, (const vfloat[]){wide_load(own.row, WIDE_IMPULSE), wide_load(own.row, WIDE_IMPULSE + 1), wide_load(own.row, WIDE_IMPULSE + 2)});
    else
        improve_joints(&own, job->momentum);
    store_slots(&own, job->slots);
    if (job->kind != PASS_VELOCITY_AND_PUSH) return;
    load_slots(&own, job->slots + slot_push(3));
    push_joints(&own);
    store_slots(&own, job->slots + slot_push(3));
}

static void relax_joints(const wide_job *given) {
    const wide_job job = *given;
    size_t i = job.first;
    for (; job.in_turn && i < job.end; i++) relax_joint_lanes(&job, i, true);
    for (; i < job.end; i += LANES) relax_joint_lanes(&job, i, false);
}

#endif

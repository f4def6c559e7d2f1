/* A pass over contacts in which a body turns: both points at once, and then friction. */
#ifndef KERNELS_SOLVER_RELAX_MANIFOLDS_H
#define KERNELS_SOLVER_RELAX_MANIFOLDS_H

#include "wide_lanes.h"

INLINE vfloat manifold_speed(const vwide *own, vfloat linear, int k) {
    return vf_add(linear, vf_cross2(wide_load(own->row, MANIFOLD_LEVER_B + k), own->b[2],
                                    wide_load(own->row, MANIFOLD_LEVER_A + k), own->a[2]));
}

/* Finds the changes that take away two errors and leave no impulse negative. The answer for two
 * free impulses tells which is zero, and a visit to each then settles both exactly. */
INLINE void solve_two_points(const uint32_t *row, const vfloat errors[2], const vfloat impulses[2],
                             vfloat changes[2]) {
    const vfloat coupling = wide_load(row, MANIFOLD_COUPLING);
    changes[0] = vf_max(vf_cross2(wide_load(row, MANIFOLD_INVERSE), errors[0],
                                  wide_load(row, MANIFOLD_INVERSE + 1), errors[1]),
                        vf_negate(impulses[0]));
    UNROLL
    for (int k = 1; k >= 0; k--)
        changes[k] = vf_max(vf_mul(vf_sub(errors[k], vf_mul(coupling, changes[!k])),
                                   wide_load(row, MANIFOLD_MASS + k)),
                            vf_negate(impulses[k]));
}

INLINE void press_points(vwide *own, const vfloat impulses[2]) {
    const uint32_t *row = own->row;
    const vfloat sum = vf_add(impulses[0], impulses[1]);
    give_impulses(own, vf_mul(wide_load(row, MANIFOLD_NORMAL), sum),
                  vf_mul(wide_load(row, MANIFOLD_NORMAL + 1), sum),
                  vf_dot2(wide_load(row, MANIFOLD_LEVER_A), impulses[0],
                          wide_load(row, MANIFOLD_LEVER_A + 1), impulses[1]),
                  vf_dot2(wide_load(row, MANIFOLD_LEVER_B), impulses[0],
                          wide_load(row, MANIFOLD_LEVER_B + 1), impulses[1]));
}

INLINE void rub_faces(vwide *own, vfloat impulse) {
    const uint32_t *row = own->row;
    give_impulses(own, vf_mul(wide_load(row, MANIFOLD_NORMAL + 1), vf_negate(impulse)),
                  vf_mul(wide_load(row, MANIFOLD_NORMAL), impulse),
                  vf_mul(wide_load(row, MANIFOLD_LEVER_A + 2), impulse),
                  vf_mul(wide_load(row, MANIFOLD_LEVER_B + 2), impulse));
}

/* How far each point falls short of the parting in a pair of fields. */
INLINE void find_shortfalls(const vwide *own, int field, vfloat errors[2]) {
    const vfloat parting =
        vf_dot2(wide_load(own->row, MANIFOLD_NORMAL), vf_sub(own->b[0], own->a[0]),
                wide_load(own->row, MANIFOLD_NORMAL + 1), vf_sub(own->b[1], own->a[1]));
    UNROLL
    for (int k = 0; k < 2; k++)
        errors[k] = vf_sub(wide_load(own->row, field + k), manifold_speed(own, parting, k));
}

INLINE void improve_manifolds(vwide *own, const wide_job *job) {
    const uint32_t *row = own->row;
    const vfloat compliance = wide_load(row, MANIFOLD_COMPLIANCE),
                 linear_slip =
                     vf_cross2(wide_load(row, MANIFOLD_NORMAL), vf_sub(own->b[1], own->a[1]),
                               wide_load(row, MANIFOLD_NORMAL + 1), vf_sub(own->b[0], own->a[0]));
    vfloat impulses[2], errors[2], changes[2];
    find_shortfalls(own, MANIFOLD_TARGET, errors);
    UNROLL
    for (int k = 0; k < 2; k++) {
        impulses[k] = advance_impulse(own, k, job);
        errors[k] = vf_sub(errors[k], vf_mul(compliance, impulses[k]));
    }
    solve_two_points(row, errors, impulses, changes);
    press_points(own, changes);
    UNROLL
    for (int k = 0; k < 2; k++) {
        impulses[k] = vf_add(impulses[k], changes[k]);
        store_live(own, WIDE_IMPULSE + k, impulses[k]);
    }

    const vfloat ahead = advance_impulse(own, 2, job), slip = manifold_speed(own, linear_slip, 2),
                 mass = wide_load(row, MANIFOLD_MASS + 2),
                 most = vf_mul(vf_add(impulses[0], impulses[1]), wide_load(row, MANIFOLD_FRICTION)),
                 after = vf_clamp(
                     vf_add(ahead, vf_mul(vf_sub(wide_load(row, MANIFOLD_TARGET + 2), slip), mass)),
                     vf_negate(most), most),
                 change = vf_sub(after, ahead);
    rub_faces(own, change);
    store_live(own, WIDE_IMPULSE + 2, after);
    if (!job->finds_work) return;
    vfloat work = vf_mul(after, vf_add(slip, vf_div(change, mass)));
    UNROLL
    for (int k = 0; k < 2; k++)
        work = vf_add(work, vf_mul(impulses[k], vf_sub(wide_load(row, MANIFOLD_TARGET + k),
                                                       vf_mul(compliance, impulses[k]))));
    store_live(own, MANIFOLD_WORK, work);
}

INLINE void relax_manifold_lanes(const wide_job *job, size_t first, bool is_masked,
                                 pass_kind kind) {
    uint32_t room[2][LANES];
    vwide own;
    open_lanes(job, first, is_masked, room, &own);
    load_slots(&own, job->slots);
    if (kind == PASS_WARM_START) {
        press_points(&own, (const vfloat[]){wide_load(own.row, WIDE_IMPULSE),
                                            wide_load(own.row, WIDE_IMPULSE + 1)});
        rub_faces(&own, wide_load(own.row, WIDE_IMPULSE + 2));
    } else {
        improve_manifolds(&own, job);
    }
    store_slots(&own, job->slots);
    if (kind != PASS_VELOCITY_AND_PUSH) return;
    vfloat errors[2], pushes[2];
    load_slots(&own, job->slots + slot_push(3));
    find_shortfalls(&own, MANIFOLD_PUSH, errors);
    solve_two_points(own.row, errors, (const vfloat[]){vf_zero(), vf_zero()}, pushes);
    press_points(&own, pushes);
    store_slots(&own, job->slots + slot_push(3));
}

static void relax_manifolds(const wide_job *given) {
    const wide_job job = *given;
    size_t i = job.first;
    for (; job.in_turn && i < job.end; i++)
        relax_manifold_lanes(&job, row_in_turn(&job, i), true, job.kind);
    for (; job.kind == PASS_VELOCITY && i < job.end; i += LANES)
        relax_manifold_lanes(&job, i, false, PASS_VELOCITY);
    for (; i < job.end; i += LANES) relax_manifold_lanes(&job, i, false, job.kind);
}

/* As measure_rows does, for whole groups. */
static row_sums measure_manifolds(wide_rows rows, size_t first, size_t end) {
    enum { SUMS = 3 };
    float sums[SUMS][BLOCK];
    for (size_t lane = 0; lane < BLOCK; lane += LANES) {
        vfloat work = vf_zero(), square = vf_zero(), change = vf_zero();
        for (size_t i = first + lane; i < end; i += BLOCK) {
            const uint32_t *row = wide_words(rows, i, 0);
            const vfloat mass = vf_load(wide_words(rows, i, WIDE_MASS));
            work = vf_add(work, vf_mul(mass, wide_load(row, MANIFOLD_WORK)));
            UNROLL
            for (int k = 0; k < 2; k++) {
                const vfloat now = wide_load(row, WIDE_IMPULSE + k), momentum = vf_mul(mass, now);
                square = vf_add(square, vf_mul(momentum, now));
                change = vf_add(
                    change, vf_abs(vf_mul(momentum, vf_sub(now, wide_load(row, WIDE_BEFORE + k)))));
            }
        }
        vf_store(sums[0] + lane, work), vf_store(sums[1] + lane, square),
            vf_store(sums[2] + lane, change);
    }
    row_sums total = {0};
    for (size_t k = 0; k < BLOCK; k++)
        total.target += sums[0][k], total.impulse += sums[1][k], total.change += sums[2][k];
    return total;
}

#endif

/* Sets joints up for a substep, from how far their bodies have got. */
#ifndef KERNELS_SOLVER_AIM_JOINTS_H
#define KERNELS_SOLVER_AIM_JOINTS_H

#include "../narrow/shapes_2d.h"
#include "../vector/sine.h"
#include "wide_lanes.h"

/* In radians, or as shares of a joint's size: the most error that is removed by speed, and the most
 * that a step pushes away of the rest. Speed keeps the energy of a swing, which a push would drain.
 */
#define SMALL_ERROR 0.1f
#define MOST_JOINT_PUSH 0.2f
/* Of a direction's own response: rounding may leave less than this once the earlier ones are held.
 */
#define LEAST_PIVOT 0x1p-20f
#define MOST_SPRING 1e3f /* Radians a substep; it is rigid long before. */
/* The square of the radians a substep at which a taut hinge starts to drag, and how much it does.
 */
#define SAFE_STIFFNESS 0.02f
#define TENSION_DRAG 8.0f
#define UNBOUNDED 1e15f

INLINE vfloat joint_field(const vwide *own, int direction, int word) {
    return wide_load(own->row, JOINT_DIRECTIONS + 4 * direction + word);
}

INLINE void find_joint_speeds(const vwide *own, vfloat speeds[3]) {
    const vfloat x = vf_sub(own->b[0], own->a[0]), y = vf_sub(own->b[1], own->a[1]);
    UNROLL
    for (int k = 0; k < 3; k++)
        speeds[k] =
            vf_add(vf_dot2(joint_field(own, k, 0), x, joint_field(own, k, 1), y),
                   vf_cross2(joint_field(own, k, 3), own->b[2], joint_field(own, k, 2), own->a[2]));
}

/* The x, y and two turns that some impulses add up to. */
INLINE void sum_directions(const vwide *own, const vfloat impulses[3], vfloat sums[4]) {
    UNROLL
    for (int word = 0; word < 4; word++)
        sums[word] = vf_add(
            vf_dot2(joint_field(own, 0, word), impulses[0], joint_field(own, 1, word), impulses[1]),
            vf_mul(joint_field(own, 2, word), impulses[2]));
}

INLINE void pull_joints(vwide *own, const vfloat impulses[3]) {
    vfloat sums[4];
    sum_directions(own, impulses, sums);
    give_impulses(own, sums[0], sums[1], sums[2], sums[3]);
}

INLINE vpoint wide_point(const uint32_t *row, int field) {
    return (vpoint){wide_load(row, field), wide_load(row, field + 1)};
}

/* One side of a vector of joints, as a substep begins. */
typedef struct vanchor {
    vpoint rotation, arm;   /* The rotation is since the step began. */
    vpoint moved, velocity; /* Of the anchor since then; of the centre, before any impulse. */
    vfloat turned, spin, inverse_gyration;
} vanchor;

INLINE vanchor find_anchors(const uint32_t *row, int side, const vfloat added[4], vfloat time) {
    const int first = START_BODY + side * START_BODY_WORDS;
    const vpoint arm = wide_point(row, first + START_ARM);
    vanchor own;
    own.velocity = wide_point(row, first + START_VELOCITY);
    own.spin = wide_load(row, first + START_VELOCITY + 2);
    own.inverse_gyration = wide_load(row, first + START_INVERSE_GYRATION);
    own.turned = vf_dot2(own.spin, time, added[2], own.inverse_gyration);
    vf_cosine_and_sine(own.turned, &own.rotation.x, &own.rotation.y);
    own.arm = point_turn(arm, own.rotation);
    const vpoint swung = point_sub(own.arm, arm);
    own.moved = (vpoint){vf_add(vf_add(vf_mul(own.velocity.x, time), added[0]), swung.x),
                         vf_add(vf_add(vf_mul(own.velocity.y, time), added[1]), swung.y)};
    return own;
}

/* For each direction: its error or coordinate, its speed before any impulse, and what an error is
 * measured against. */
typedef struct vjoint {
    vfloat value[3], speed[3], size[3];
} vjoint;

INLINE vjoint choose_directions(const vwide *own, const vanchor *a, const vanchor *b) {
    const uint32_t *row = own->row;
    const vint kind = vf_bits(wide_load(row, START_KIND));
    const vmask hinges = vi_equal(kind, vi_splat(JOINT_HINGES)),
                slides = vi_equal(kind, vi_splat(JOINT_SLIDES));
    const vfloat one = vf_splat(1),
                 angle = vf_add(wide_load(row, START_ANGLE), vf_sub(b->turned, a->turned));
    const vpoint apart = point_sub(wide_point(row, START_APART), point_sub(a->moved, b->moved)),
                 axis = point_turn(wide_point(row, START_AXIS), a->rotation),
                 none = {vf_zero(), vf_zero()};
    const vfloat length = vf_sqrt(point_dot(apart, apart));
    const vpoint span =
        point_select(vf_less(vf_splat(0x1p-60f), length), point_divide(apart, length), axis);
    const vpoint along[] = {
        point_select(hinges, (vpoint){one, vf_zero()},
                     point_select(slides, (vpoint){vf_negate(axis.y), axis.x}, none)),
        {vf_zero(), vf_keep(hinges, one)},
        point_select(hinges, none, point_select(slides, axis, span))};
    const vfloat about[] = {vf_zero(), vf_keep(slides, one), vf_keep(hinges, one)};
    /* A slider's axis turns with a, so a's lever reaches to b's anchor. */
    const vpoint reach = {vf_add(a->arm.x, vf_keep(slides, apart.x)),
                          vf_add(a->arm.y, vf_keep(slides, apart.y))};
    vjoint joint;
    UNROLL
    for (int k = 0; k < 3; k++) {
        const vfloat lever_a = vf_add(point_cross(reach, along[k]), about[k]),
                     lever_b = vf_add(point_cross(b->arm, along[k]), about[k]);
        store_live(own, JOINT_DIRECTIONS + 4 * k, along[k].x);
        store_live(own, JOINT_DIRECTIONS + 4 * k + 1, along[k].y);
        store_live(own, JOINT_DIRECTIONS + 4 * k + 2, vf_mul(lever_a, a->inverse_gyration));
        store_live(own, JOINT_DIRECTIONS + 4 * k + 3, vf_mul(lever_b, b->inverse_gyration));
        joint.value[k] = vf_add(point_dot(along[k], apart), vf_mul(about[k], angle));
        joint.speed[k] = vf_add(point_dot(along[k], point_sub(b->velocity, a->velocity)),
                                vf_cross2(lever_b, b->spin, lever_a, a->spin));
        joint.size[k] = vf_select(vf_less(vf_zero(), about[k]), one, wide_load(row, START_SIZE));
    }
    return joint;
}

INLINE vfloat response_between(const vwide *own, int i, int k) {
    return vf_add(vf_dot2(joint_field(own, i, 0), joint_field(own, k, 0), joint_field(own, i, 1),
                          joint_field(own, k, 1)),
                  vf_dot2(vf_mul(wide_load(own->row, WIDE_SHARE_A), joint_field(own, i, 2)),
                          joint_field(own, k, 2),
                          vf_mul(wide_load(own->row, WIDE_SHARE_B), joint_field(own, i, 3)),
                          joint_field(own, k, 3)));
}

/* Stores 1 / D, given what the earlier directions take of this one's response. Returns D. */
INLINE vfloat store_pivot(const vwide *own, int k, vfloat taken, vfloat *mass) {
    const vfloat whole = response_between(own, k, k),
                 pivot = vf_max(vf_sub(whole, taken), vf_mul(whole, vf_splat(LEAST_PIVOT)));
    *mass = vf_keep(vf_less(vf_splat(FLT_MIN), pivot), vf_div(vf_splat(1), pivot));
    store_live(own, JOINT_MASS + k, *mass);
    return pivot;
}

INLINE void factor_joints(const vwide *own) {
    vfloat mass;
    store_pivot(own, 0, vf_zero(), &mass);
    const vfloat second_with_first = response_between(own, 1, 0),
                 third_with_first = response_between(own, 2, 0),
                 l10 = vf_mul(second_with_first, mass), l20 = vf_mul(third_with_first, mass);
    store_pivot(own, 1, vf_mul(l10, second_with_first), &mass);
    const vfloat third_with_second =
                     vf_sub(response_between(own, 2, 1), vf_mul(l20, second_with_first)),
                 l21 = vf_mul(third_with_second, mass);
    store_live(own, JOINT_RESPONSE,
               store_pivot(own, 2, vf_dot2(l20, third_with_first, l21, third_with_second), &mass));
    store_live(own, JOINT_LOWER_FACTOR, l10);
    store_live(own, JOINT_LOWER_FACTOR + 1, l20);
    store_live(own, JOINT_LOWER_FACTOR + 2, l21);
}

typedef struct vcorrection {
    vfloat speed, push;
} vcorrection;

INLINE vcorrection correct_errors(const wide_job *job, vfloat error, vfloat size) {
    const vfloat small = vf_mul(size, vf_splat(SMALL_ERROR)),
                 most = vf_select(vf_less(vf_zero(), size), vf_mul(size, vf_splat(MOST_JOINT_PUSH)),
                                  vf_abs(error)),
                 by_speed = vf_clamp(error, vf_negate(small), small);
    return (vcorrection){vf_mul(by_speed, vf_splat(-job->rate)),
                         vf_clamp(vf_sub(by_speed, error), vf_negate(most), most)};
}

/* For a limit that the coordinate is `room` short of, or past if that is negative. */
INLINE vcorrection reach_limits(const wide_job *job, vfloat room, vfloat size, vmask is_lock) {
    const vcorrection past = correct_errors(job, vf_negate(room), size);
    const vmask is_free = vm_but_not(vf_less(vf_zero(), room), is_lock);
    return (vcorrection){vf_select(is_free,
                                   vf_min(vf_div(room, vf_splat(job->now.dt)), vf_splat(UNBOUNDED)),
                                   past.speed),
                         vf_select(is_free, room, past.push)};
}

/* What the slots must add to a speed in the end, for it to be `wanted` after this substep. */
INLINE vfloat final_speed(vfloat wanted, vfloat free, vfloat so_far, vfloat left) {
    return vf_add(so_far, vf_mul(left, vf_sub(vf_sub(wanted, free), so_far)));
}

/* A taut chain of light links swings from side to side faster than substeps can follow. So a hinge
 * drags as an implicit step would make it, by as much of that stiffness as is too much (Andrews,
 * Teichmann and Kry). */
INLINE vfloat tension_drag(const wide_job *job, const vwide *own, const vanchor *a,
                           const vanchor *b, vfloat left) {
    const uint32_t *row = own->row;
    const vpoint pull = wide_point(row, WIDE_IMPULSE);
    const vfloat reach = vf_sqrt(vf_max(
                     vf_keep(vf_less(vf_zero(), a->inverse_gyration), point_dot(a->arm, a->arm)),
                     vf_keep(vf_less(vf_zero(), b->inverse_gyration), point_dot(b->arm, b->arm)))),
                 moment = vf_mul(vf_mul(vf_sqrt(point_dot(pull, pull)), reach),
                                 vf_div(vf_splat(job->now.dt), left)),
                 stiffness = vf_mul(moment, response_between(own, 2, 2));
    const vmask drags =
        vm_and(vi_equal(vf_bits(wide_load(row, START_KIND)), vi_splat(JOINT_HINGES)),
               vf_less(vf_splat(SAFE_STIFFNESS), stiffness));
    return vf_keep(drags, vf_mul(vf_mul(vf_mul(moment, wide_load(row, JOINT_RESPONSE)),
                                        vf_splat(TENSION_DRAG)),
                                 vf_sub(vf_splat(1), vf_div(vf_splat(SAFE_STIFFNESS), stiffness))));
}

/* An implicit spring damps itself, and an explicit one can explode, so it is implicit only as far
 * as its frequency needs. */
INLINE void aim_coordinates(const wide_job *job, const vwide *own, const vjoint *joint,
                            vfloat so_far, vfloat left, vfloat more_drag) {
    const uint32_t *row = own->row;
    const vfloat one = vf_splat(1), dt = vf_splat(job->now.dt), free = joint->speed[2],
                 lower = wide_load(row, START_LOWER), upper = wide_load(row, START_UPPER);
    const vcorrection down = reach_limits(job, vf_sub(joint->value[2], lower), joint->size[2],
                                          vf_equal(lower, upper)),
                      up = reach_limits(job, vf_sub(upper, joint->value[2]), joint->size[2],
                                        vf_equal(lower, upper));
    store_live(own, JOINT_LEAST_SPEED, final_speed(vf_negate(down.speed), free, so_far, left));
    store_live(own, JOINT_MOST_SPEED, final_speed(up.speed, free, so_far, left));
    store_live(own, JOINT_PUSH + 2, vf_negate(down.push));
    store_live(own, JOINT_PUSH + 3, up.push);

    const vfloat radians = vf_min(vf_mul(wide_load(row, START_SPRING), dt), vf_splat(MOST_SPRING)),
                 square = vf_mul(radians, radians),
                 drag = vf_add(more_drag,
                               vf_dot2(square, vf_min(square, one), vf_add(radians, radians),
                                       wide_load(row, START_DAMPING))),
                 keep = vf_div(one, vf_add(one, drag)),
                 pull = vf_div(vf_mul(square, vf_sub(wide_load(row, START_REST), joint->value[2])),
                               dt);
    store_live(
        own, JOINT_SPRING_GAIN,
        vf_cross2(left, vf_sub(pull, vf_mul(drag, free)), vf_mul(drag, vf_sub(left, one)), so_far));
    store_live(own, JOINT_SPRING_KEEP, keep);
    store_live(own, JOINT_MOTOR_TARGET,
               final_speed(wide_load(row, START_MOTOR_SPEED), free, so_far, left));
    store_live(own, JOINT_MOTOR_GAIN,
               vf_mul(vf_mul(wide_load(row, START_MOTOR_RATE), wide_load(row, JOINT_RESPONSE)),
                      vf_mul(vf_mul(left, dt), keep)));
}

/* The x, y and two turns that the impulses in three fields add up to. */
INLINE void sum_fields(const vwide *own, int field, vfloat sums[4]) {
    sum_directions(own,
                   (const vfloat[]){wide_load(own->row, field), wide_load(own->row, field + 1),
                                    wide_load(own->row, field + 2)},
                   sums);
}

/* The last substep has spent its share of the impulses. */
INLINE void spend_impulses(const vwide *own, vfloat left) {
    const vfloat share = vf_div(vf_splat(1), vf_add(left, vf_splat(1)));
    vfloat spent[3], sums[4];
    UNROLL
    for (int k = 0; k < 3; k++) {
        spent[k] = vf_mul(wide_load(own->row, WIDE_IMPULSE + k), share);
        store_live(own, WIDE_IMPULSE + k, vf_sub(wide_load(own->row, WIDE_IMPULSE + k), spent[k]));
        store_live(own, WIDE_BEFORE + k, vf_sub(wide_load(own->row, WIDE_BEFORE + k), spent[k]));
    }
    sum_directions(own, spent, sums);
    const vint kind = vf_bits(wide_load(own->row, START_KIND));
    sums[2] = vf_select(vi_equal(kind, vi_splat(JOINT_HINGES)), spent[2], spent[1]);
    UNROLL
    for (int k = 0; k < 3; k++)
        store_live(own, JOINT_SPENT + k, vf_add(wide_load(own->row, JOINT_SPENT + k), sums[k]));
}

/* Gives the slots an impulse in place of the one that they hold. */
INLINE void replace_impulses(vwide *own, uint32_t *slots, const vfloat held[4],
                             const vfloat wanted[4]) {
    load_slots(own, slots);
    give_impulses(own, vf_sub(wanted[0], held[0]), vf_sub(wanted[1], held[1]),
                  vf_sub(wanted[2], held[2]), vf_sub(wanted[3], held[3]));
    store_slots(own, slots);
}

static void aim_substep(const wide_job *job, vwide *own) {
    const substep *now = &job->now;
    const vfloat left = vf_splat((float)(now->count - now->number)),
                 time = vf_splat((float)now->number * now->dt);
    load_slots(own, now->progress + slot_push(3));
    const vanchor a = find_anchors(own->row, 0, own->a, time),
                  b = find_anchors(own->row, 1, own->b, time);
    const vjoint joint = choose_directions(own, &a, &b);
    factor_joints(own);
    load_slots(own, now->progress);
    vfloat so_far[3];
    find_joint_speeds(own, so_far);
    UNROLL
    for (int k = 0; k < 2; k++) {
        const vcorrection lock = correct_errors(job, joint.value[k], joint.size[k]);
        store_live(own, JOINT_TARGET + k, final_speed(lock.speed, joint.speed[k], so_far[k], left));
        store_live(own, JOINT_PUSH + k, lock.push);
    }
    aim_coordinates(job, own, &joint, so_far[2], left, tension_drag(job, own, &a, &b, left));
}

/* The impulses that are left turn with the directions. They start with no momentum, which would
 * shake a chain; that of the contacts goes on. */
static void aim_joint_lanes(const wide_job *job, size_t first) {
    uint32_t room[2][LANES];
    vwide lanes, *own = &lanes;
    open_lanes(job, first, job->in_turn, room, own);
    vfloat held[4], held_before[4], wanted[4];
    if (job->now.number == 0) {
        aim_substep(job, own);
        return;
    }
    spend_impulses(own, vf_splat((float)(job->now.count - job->now.number)));
    sum_fields(own, WIDE_IMPULSE, held);
    sum_fields(own, WIDE_BEFORE, held_before);
    aim_substep(job, own);
    sum_fields(own, WIDE_IMPULSE, wanted);
    replace_impulses(own, job->slots, held, wanted);
    replace_impulses(own, job->now.before, held_before, wanted);
    UNROLL
    for (int k = 0; k < 3; k++)
        store_live(own, WIDE_BEFORE + k, wide_load(own->row, WIDE_IMPULSE + k));
}

#endif

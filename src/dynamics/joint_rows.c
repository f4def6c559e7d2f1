#include "joint_rows.h"

#include "joint_frame.h"
#include "tuning.h"

/* The share of a small error that a tick removes by speed. That keeps the energy of a swing, which
 * a push would drain. */
#define JOINT_RATE KNOB(JRATE, 0.2)
/* In radians, or as shares of a joint's size: the most error that is small, and the most that a
 * tick pushes away of the rest. */
#define SMALL_ERROR 0.05
#define MOST_JOINT_PUSH 0.2
/* In radians a step: past this, a turn's curve is not allowed for, since it would overshoot. */
#define MOST_CURVE KNOB(CURVE, 0.5)
/* Of a direction's own response: less is left of one that repeats the earlier ones. */
#define LEAST_PIVOT 0x1p-30
#define UNBOUNDED 1e15

/* A way in which a joint holds its bodies: an impulse along it, and its moment about each centre.
 */
typedef struct joint_direction {
    point2 along;
    double lever[2];
    double error, size; /* An error is measured against the size. */
    double speed;       /* Before any impulse. */
} joint_direction;

typedef struct joint_setup {
    const joint *of;
    const placed_body *body[2];
    point2 arm[2], velocity[2]; /* Of each anchor, from its centre; and over the whole step. */
    double spin[2];
    joint_direction way[3];
    double share[2], dt, per_tick;
} joint_setup;

static void find_anchor_motion(joint_setup *setup, const joint_frame *frame, int side,
                               bool is_static) {
    const placed_body *body = setup->body[side];
    const point2 arm = setup->arm[side] =
        point2_add(frame->arm[side], (point2){body->arm[0], body->arm[1]});
    const double spin = setup->spin[side] = is_static ? 0 : body->spin,
                 radians = real_clamp(spin * setup->dt, -MOST_CURVE, MOST_CURVE),
                 inward = radians * radians / (2 * setup->dt);
    setup->velocity[side] = is_static ? (point2){0, 0}
                                      : (point2){body->velocity[0] - spin * arm.y - inward * arm.x,
                                                 body->velocity[1] + spin * arm.x - inward * arm.y};
}

static joint_direction linear_direction(const joint_setup *setup, point2 along, point2 apart,
                                        double size) {
    return (joint_direction){
        along,
        {point2_cross(setup->arm[0], along), point2_cross(setup->arm[1], along)},
        point2_dot(along, apart),
        size,
        point2_dot(along, point2_sub(setup->velocity[1], setup->velocity[0]))};
}

/* The axis turns with a, so a's lever reaches to b's anchor. */
static joint_direction slider_direction(const joint_setup *setup, point2 along, point2 apart,
                                        double size) {
    joint_direction way = linear_direction(setup, along, apart, size);
    way.lever[0] += point2_cross(apart, along);
    way.speed -= setup->spin[0] * point2_cross(apart, along);
    return way;
}

static joint_direction angular_direction(const joint_setup *setup, double error) {
    return (joint_direction){{0, 0}, {1, 1}, error, 1, setup->spin[1] - setup->spin[0]};
}

static void choose_directions(joint_setup *setup, const joint_frame *frame) {
    const joint *of = setup->of;
    const double coordinate = joint_coordinate(of, frame),
                 size = real_max(
                     real_max(fabsf(setup->body[0]->size), fabsf(setup->body[1]->size)),
                     sqrt(real_max(point2_dot(setup->arm[0], setup->arm[0]) * (setup->share[0] > 0),
                                   point2_dot(setup->arm[1], setup->arm[1]) *
                                       (setup->share[1] > 0))));
    joint_direction *way = setup->way;
    if (of->kind == SWATH_DISTANCE) {
        const point2 along =
            coordinate > 0 ? point2_scale(frame->apart, 1 / coordinate) : (point2){1, 0};
        const double across =
                         point2_cross(along, point2_sub(setup->velocity[1], setup->velocity[0])),
                     sideways = real_min(fabs(across) * setup->dt, MOST_CURVE * coordinate);
        way[0] = way[1] = (joint_direction){0};
        way[2] = linear_direction(setup, along, frame->apart, real_max(size, coordinate));
        if (coordinate > 0) way[2].speed += sideways * sideways / (2 * coordinate * setup->dt);
    } else if (of->kind == SWATH_SLIDER) {
        way[0] =
            slider_direction(setup, (point2){-frame->axis.y, frame->axis.x}, frame->apart, size);
        way[1] = angular_direction(setup, angle_nearest_to(frame->angle, of->angle) - of->angle);
        way[2] = slider_direction(setup, frame->axis, frame->apart, size);
    } else {
        way[0] = linear_direction(setup, (point2){1, 0}, frame->apart, size);
        way[1] = linear_direction(setup, (point2){0, 1}, frame->apart, size);
        way[2] = angular_direction(setup, coordinate);
    }
    for (int k = 0; k < 3; k++)
        for (int side = 0; side < 2; side++)
            way[k].lever[side] *= setup->body[side]->inverse_gyration;
}

static double response_between(const joint_setup *setup, int i, int k) {
    const joint_direction *a = &setup->way[i], *b = &setup->way[k];
    return point2_dot(a->along, b->along) + setup->share[0] * a->lever[0] * b->lever[0] +
           setup->share[1] * a->lever[1] * b->lever[1];
}

static void put_field(float *row, int field, double value) {
    row[(ptrdiff_t)field * BLOCK] = (float)value;
}

/* Returns the coordinate's response, with the locks held. */
static double factor_joint(const joint_setup *setup, float *row) {
    const double own[] = {response_between(setup, 0, 0), response_between(setup, 1, 1),
                          response_between(setup, 2, 2)},
                 with_first[] = {response_between(setup, 1, 0), response_between(setup, 2, 0)};
    const double first_mass = own[0] > 0 ? 1 / own[0] : 0, l10 = with_first[0] * first_mass,
                 l20 = with_first[1] * first_mass, second = own[1] - l10 * with_first[0],
                 second_mass = second > LEAST_PIVOT * own[1] ? 1 / second : 0,
                 with_second = response_between(setup, 2, 1) - l20 * with_first[0],
                 l21 = with_second * second_mass,
                 third = own[2] - l20 * with_first[1] - l21 * with_second;
    const bool moves = third > LEAST_PIVOT * own[2];
    put_field(row, JOINT_LOWER_FACTOR, l10);
    put_field(row, JOINT_LOWER_FACTOR + 1, l20);
    put_field(row, JOINT_LOWER_FACTOR + 2, l21);
    put_field(row, JOINT_MASS, first_mass);
    put_field(row, JOINT_MASS + 1, second_mass);
    put_field(row, JOINT_MASS + 2, moves ? 1 / third : 0);
    put_field(row, JOINT_RESPONSE, moves ? third : 0);
    return moves ? third : 0;
}

/* The speed and the push that take an error away. */
typedef struct correction {
    double speed, push;
} correction;

static correction correct_error(const joint_setup *setup, double error, double size) {
    const double small = real_clamp(error, -SMALL_ERROR * size, SMALL_ERROR * size),
                 ticks = real_min(setup->dt * setup->per_tick, 1),
                 most = size > 0 ? MOST_JOINT_PUSH * size : fabs(error);
    return (correction){-JOINT_RATE * setup->per_tick * small,
                        -ticks * real_clamp(error - small, -most, most)};
}

/* For a limit that the coordinate is `room` short of, or past if that is negative. */
static correction reach_limit(const joint_setup *setup, double room, bool is_lock) {
    if (room > 0 && !is_lock) return (correction){real_min(room / setup->dt, UNBOUNDED), room};
    return correct_error(setup, -room, setup->way[2].size);
}

/* An implicit spring damps itself, and an explicit one can explode, so it is implicit only as far
 * as its frequency needs. */
static double aim_spring(const joint_setup *setup, double stretch, float *row) {
    const double radians = FULL_TURN * setup->of->spring_frequency * setup->dt,
                 square = radians * radians,
                 keep = 1 / (1 + square * real_min(square, 1) +
                             2 * radians * setup->of->spring_damping);
    put_field(row, JOINT_SPRING_GAIN, real_clamp(-square * stretch / setup->dt, -1e30, 1e30));
    put_field(row, JOINT_SPRING_KEEP, keep);
    return keep;
}

/* `response` is the speed that a unit of momentum gives the coordinate. */
static void aim_coordinate(const joint_setup *setup, double response, float *row) {
    const joint *of = setup->of;
    const double coordinate = setup->way[2].error;
    const bool is_weld = of->kind == SWATH_WELD, is_rigid = is_weld && of->spring_frequency == 0;
    const double lower = is_rigid ? of->angle : of->lower, upper = is_rigid ? of->angle : of->upper,
                 rest = is_weld ? of->angle : of->spring_rest;
    const correction down = reach_limit(setup, coordinate - lower, lower == upper),
                     up = reach_limit(setup, upper - coordinate, lower == upper);
    /* Bodies lose whole turns, which must not jolt a spring. */
    const bool may_wrap = of->kind == SWATH_PIN && fabs(coordinate - rest) > LONG_ANGLE / 2;
    const double keep =
        aim_spring(setup, (may_wrap ? angle_nearest_to(coordinate, rest) : coordinate) - rest, row);
    put_field(row, JOINT_SPEED, setup->way[2].speed);
    put_field(row, JOINT_MOTOR_TARGET, of->motor_speed);
    put_field(row, JOINT_MOTOR_GAIN,
              real_min(of->max_motor_force * setup->dt * response * keep, UNBOUNDED));
    put_field(row, JOINT_LEAST_SPEED, -down.speed);
    put_field(row, JOINT_MOST_SPEED, up.speed);
    put_field(row, JOINT_PUSH + 2, -down.push);
    put_field(row, JOINT_PUSH + 3, up.push);
}

/* A wall is body a of its row. */
static void store_directions(const joint_setup *setup, bool flips, float *row) {
    const double sign = flips ? -1 : 1;
    for (int k = 0; k < 3; k++) {
        const joint_direction *way = &setup->way[k];
        put_field(row, JOINT_DIRECTIONS + 4 * k, sign * way->along.x);
        put_field(row, JOINT_DIRECTIONS + 4 * k + 1, sign * way->along.y);
        put_field(row, JOINT_DIRECTIONS + 4 * k + 2, sign * way->lever[flips]);
        put_field(row, JOINT_DIRECTIONS + 4 * k + 3, sign * way->lever[!flips]);
    }
    put_field(row, WIDE_SHARE_A, setup->share[flips]);
    put_field(row, WIDE_SHARE_B, setup->share[!flips]);
}

static void fill_joint(const solving *job, double per_tick, size_t number) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_JOINT];
    const uint32_t constraint = *wide_words(rows, number, WIDE_PAIR);
    const joint *of = &step->bodies->joints.rows.data[constraint - step->pairs->count];
    const bool flips = step->roles[constraint] & ROLE_WALL_IS_B,
               has_static = (step->roles[constraint] & ROLE_KIND) == ROLE_STATIC;
    const joint_frame frame = joint_frame_of(step->bodies, of);
    joint_setup setup;
    setup.of = of, setup.dt = step->moves->dt, setup.per_tick = per_tick;
    for (int side = 0; side < 2; side++)
        setup.body[side] = &job->state->placed.data[of->body[side]];
    const double inverse_mass = (double)setup.body[0]->inverse_mass + setup.body[1]->inverse_mass,
                 mass = 1 / inverse_mass;
    for (int side = 0; side < 2; side++) {
        setup.share[side] = setup.body[side]->inverse_mass * mass;
        find_anchor_motion(&setup, &frame, side, has_static && side == flips);
    }
    choose_directions(&setup, &frame);

    float *row = wide_floats(rows, number, 0);
    store_directions(&setup, flips, row);
    aim_coordinate(&setup, factor_joint(&setup, row) * inverse_mass, row);
    for (int k = 0; k < 2; k++) {
        const correction lock = correct_error(&setup, setup.way[k].error, setup.way[k].size);
        put_field(row, JOINT_TARGET + k, lock.speed - setup.way[k].speed);
        put_field(row, JOINT_PUSH + k, lock.push);
    }
    for (int k = 0; k < 3; k++) {
        const float kept =
            row[(ptrdiff_t)(JOINT_MASS + k) * BLOCK] > 0 ? of->load.kept[k] * step->force_scale : 0;
        put_field(row, WIDE_IMPULSE + k, kept);
        put_field(row, WIDE_BEFORE + k, kept);
    }
    put_field(row, JOINT_COMPLIANCE, 0);
    put_field(row, WIDE_WORK, 0);
    put_field(row, JOINT_FIELDS + WIDE_MASS, mass);
}

void fill_joints_of(const solving *job, block *own) {
    const wide_set *set = wide_set_of(job, own, WIDE_JOINT);
    const double per_tick = set ? tuning_for(job->step, own).per_tick : 0;
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row++)
            fill_joint(job, per_tick, row);
}

static void keep_joint(const solving *job, size_t row) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_JOINT];
    const uint32_t constraint = *wide_words(rows, row, WIDE_PAIR);
    const double to_force = *wide_floats(rows, row, WIDE_MASS) / (double)step->moves->dt;
    const float scale = 1 / step->force_scale;
    joint_load *load = &step->loads[constraint - step->pairs->count];
    double force[2] = {0}, torque = 0;
    for (int k = 0; k < 3; k++) {
        const float impulse = *wide_floats(rows, row, WIDE_IMPULSE + k),
                    x = *wide_floats(rows, row, JOINT_DIRECTIONS + 4 * k),
                    y = *wide_floats(rows, row, JOINT_DIRECTIONS + 4 * k + 1);
        load->kept[k] = carried_impulse(impulse, *wide_floats(rows, row, WIDE_BEFORE + k), scale,
                                        KNOB(JCARRY, 4)) +
                        0.0f;
        force[0] += (double)impulse * x, force[1] += (double)impulse * y;
        torque += x == 0 && y == 0 ? impulse : 0;
    }
    const double sign = step->roles[constraint] & ROLE_WALL_IS_B ? -1 : 1;
    for (int axis = 0; axis < 2; axis++)
        load->force[axis] =
            (float)real_clamp(sign * force[axis] * to_force, -FLT_MAX, FLT_MAX) + 0.0f;
    load->torque = (float)real_clamp(torque * to_force, -FLT_MAX, FLT_MAX) + 0.0f;
}

void keep_joints(const solving *job, const block *own) {
    const wide_set *set = wide_set_of(job, own, WIDE_JOINT);
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row++)
            keep_joint(job, row);
}

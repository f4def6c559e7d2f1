#include "joint_rows.h"

#include "joint_frame.h"

enum { JOINTS_AHEAD = 8 };

static void put_field(float *row, int field, double value) {
    row[(ptrdiff_t)field * BLOCK] = (float)value;
}

static void put_point(float *row, int field, point2 value) {
    put_field(row, field, value.x);
    put_field(row, field + 1, value.y);
}

/* A static body's velocity moves only its surface. Returns the square of the body's reach. */
static double put_body(float *row, int side, const placed_body *body, point2 anchor,
                       bool is_static) {
    const int first = START_BODY + side * START_BODY_WORDS;
    const point2 arm = point2_add(anchor, (point2){body->arm[0], body->arm[1]});
    put_point(row, first + START_ARM, arm);
    put_point(row, first + START_VELOCITY,
              is_static ? (point2){0, 0} : (point2){body->velocity[0], body->velocity[1]});
    put_field(row, first + START_VELOCITY + 2, is_static ? 0 : body->spin);
    put_field(row, first + START_INVERSE_GYRATION, body->inverse_gyration);
    return body->inverse_mass > 0 ? real_max(point2_dot(arm, arm), (double)body->size * body->size)
                                  : 0;
}

static void put_coordinate(float *row, const joint *of, const joint_frame *frame,
                           double inverse_mass) {
    const bool is_weld = of->kind == SWATH_WELD, is_rigid = is_weld && of->spring_frequency == 0,
               hinges = is_weld || of->kind == SWATH_PIN;
    double angle = hinges ? joint_coordinate(of, frame)
                          : angle_nearest_to(frame->angle, of->angle) - of->angle,
           rest = is_weld ? of->angle : of->spring_rest;
    /* Bodies lose whole turns, which must not jolt a spring. */
    if (hinges && fabs(angle - rest) > LONG_ANGLE / 2) rest = angle_nearest_to(rest, angle);
    put_field(row, START_KIND,
              word_to_float(hinges                     ? JOINT_HINGES
                            : of->kind == SWATH_SLIDER ? JOINT_SLIDES
                                                       : JOINT_SPANS));
    put_field(row, START_ANGLE, angle);
    /* No length is below zero, and a limit there would stop a rope's ends as they pass. A
     * winch needs it. */
    const bool is_rope =
        of->kind == SWATH_DISTANCE && of->lower == 0 && of->upper > 0 && of->max_motor_force == 0;
    put_field(row, START_LOWER, is_rigid ? of->angle : is_rope ? -SWATH_MAX_VALUE : of->lower);
    put_field(row, START_UPPER, is_rigid ? of->angle : of->upper);
    put_field(row, START_REST, rest);
    put_field(row, START_SPRING, FULL_TURN * of->spring_frequency);
    put_field(row, START_DAMPING, of->spring_damping);
    put_field(row, START_MOTOR_SPEED, of->motor_speed);
    put_field(row, START_MOTOR_RATE, real_min(of->max_motor_force * inverse_mass, 1e20));
}

static void fill_joint(const solving *job, size_t number) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_JOINT];
    const uint32_t constraint = *wide_words(rows, number, WIDE_PAIR),
                   role = step->roles[constraint];
    const joint *of = &step->bodies->joints.rows.data[constraint - step->pairs->count];
    const placed_body *body[] = {&job->state->placed.data[of->body[0]],
                                 &job->state->placed.data[of->body[1]]};
    const joint_frame frame = joint_frame_of(step->bodies, of);
    const double inverse_mass = (double)body[0]->inverse_mass + body[1]->inverse_mass,
                 mass = 1 / inverse_mass;
    float *row = wide_floats(rows, number, 0);
    double square = of->kind == SWATH_DISTANCE ? point2_dot(frame.apart, frame.apart) : 0;
    for (int side = 0; side < 2; side++) {
        square =
            real_max(square, put_body(row, side, body[side], frame.arm[side],
                                      role == (side ? ROLE_STATIC | ROLE_WALL_IS_B : ROLE_STATIC)));
        put_field(row, WIDE_SHARE_A + side, body[side]->inverse_mass * mass);
    }
    put_point(row, START_APART, frame.apart);
    put_point(row, START_AXIS, frame.axis);
    put_field(row, START_SIZE, sqrt(square));
    put_coordinate(row, of, &frame, inverse_mass);
    for (int k = 0; k < 3; k++) {
        put_field(row, WIDE_IMPULSE + k, of->load.kept[k] * step->force_scale);
        put_field(row, WIDE_BEFORE + k, of->load.kept[k] * step->force_scale);
        put_field(row, JOINT_SPENT + k, 0);
    }
    put_field(row, JOINT_FIELDS + WIDE_MASS, mass);
    /* Colouring puts a wall first, and a joint keeps its own order. */
    if (!(role & ROLE_WALL_IS_B)) return;
    const uint32_t anchor = *wide_words(rows, number, WIDE_A);
    *wide_words(rows, number, WIDE_A) = *wide_words(rows, number, WIDE_B);
    *wide_words(rows, number, WIDE_B) = anchor;
}

static void prefetch_joint(const solving *job, size_t row) {
    const joint *of = &job->step->bodies->joints.rows
                           .data[*wide_words(job->state->wide[WIDE_JOINT], row, WIDE_PAIR) -
                                 job->step->pairs->count];
    PREFETCH(of);
    PREFETCH(&of->load);
}

void fill_joints_of(const solving *job, block *own) {
    const wide_set *set = wide_set_of(job, own, WIDE_JOINT);
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row++) {
            if (row + JOINTS_AHEAD < set->colour_end[colour])
                prefetch_joint(job, row + JOINTS_AHEAD);
            fill_joint(job, row);
        }
}

static float finite_force(double force) {
    return (float)real_clamp(force, -FLT_MAX, FLT_MAX) + 0.0f;
}

static void keep_joint(const solving *job, size_t number) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_JOINT];
    const float *row = wide_floats(rows, number, 0);
    const double to_force = *wide_floats(rows, number, WIDE_MASS) / (double)step->moves->dt;
    const float scale = (float)job->substeps / step->force_scale;
    joint_load *load = &step->loads[*wide_words(rows, number, WIDE_PAIR) - step->pairs->count];
    float impulse[3];
    for (ptrdiff_t k = 0; k < 3; k++) {
        impulse[k] = row[(WIDE_IMPULSE + k) * BLOCK];
        load->kept[k] =
            carried_impulse(impulse[k], row[(WIDE_BEFORE + k) * BLOCK], scale, 0) + 0.0f;
    }
    for (ptrdiff_t axis = 0; axis < 2; axis++) {
        double sum = row[(JOINT_SPENT + axis) * BLOCK];
        for (ptrdiff_t k = 0; k < 3; k++)
            sum += impulse[k] * row[(JOINT_DIRECTIONS + 4 * k + axis) * BLOCK];
        load->force[axis] = finite_force(sum * to_force);
    }
    const bool hinges = *wide_words(rows, number, START_KIND) == JOINT_HINGES;
    load->torque = finite_force(
        (*wide_floats(rows, number, JOINT_SPENT + 2) + impulse[hinges ? 2 : 1]) * to_force);
}

void keep_joints(const solving *job, const block *own) {
    const wide_set *set = wide_set_of(job, own, WIDE_JOINT);
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row++)
            keep_joint(job, row);
}

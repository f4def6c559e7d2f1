/* Coulomb's friction against closed forms, for bodies that turn and those that do not. */
#include "support/rigid.h"

#include <math.h>

/* The flags are zero, and in 2D also SWATH_TURNS. */
static bool flags_apply(void **state, uint32_t flags) {
    return flags == 0 || (flags == SWATH_TURNS && pace_of(state)->dimensions == 2);
}

/* On a slope through the origin. */
static swath_id add_crate(stage s, float half_x, float half_y, double slope, uint32_t flags) {
    return ADD(s, .shape = stage_box(s, half_x, half_y, half_x), .flags = flags, .mass = 3,
               .position = {-half_y * (float)sin(slope), half_y * (float)cos(slope)},
               .angle = (float)slope,
               .rotation = {0, 0, (float)sin(slope / 2), (float)cos(slope / 2)});
}

static void a_box_slips_past_the_angle_of_friction(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t flags = 0; flags_apply(state, flags); flags += SWATH_TURNS)
        for (int side = -1; side <= 1; side += 2) {
            const double slope = atan(0.5) + side * 0.02;
            const stage s = rigid_open(state, 0.5F);
            rigid_ground(s, 20 * m, slope);
            const swath_id box = add_crate(s, m, m / 2, slope, flags);
            const body start = stage_get(s, box);
            const double time = pace_run(s, state, 3), gain = 10 * (sin(slope) - 0.5 * cos(slope));
            const body end = stage_get(s, box);
            assert_near(length_of(end.velocity) / m, fmax(0, gain * time), 0.01);
            if (side < 0) assert_near(distance_between(&start, &end) / m, 0, 0.005);
            stage_close(s);
        }
}

static void a_box_topples_once_its_centre_passes_its_corner(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t flags = 0; flags_apply(state, flags); flags += SWATH_TURNS)
        for (int side = -1; side <= 1; side += 2) {
            const double slope = atan(1.0 / 3) + side * 0.02;
            const stage s = rigid_open(state, 1);
            rigid_ground(s, 20 * m, slope);
            const swath_id box = add_crate(s, m / 2, 1.5F * m, slope, flags);
            pace_run(s, state, 5);
            assert_near(rigid_get(s, box).angle - slope, flags && side > 0 ? PI / 2 : 0, 0.01);
            stage_close(s);
        }
}

/* A step's travel is at its final speed, which takes off half a step's worth. */
static void assert_slides(stage s, void **state, swath_id box, double friction, double heading) {
    const double m = pace_of(state)->metre,
                 wanted = 36 / (20 * friction) - 3 / pace_of(state)->rate;
    SET_BODY(s, box, .velocity_x = F(6 * m * cos(heading)),
             .velocity_z = s.dimensions == 3 ? F(6 * m * sin(heading)) : NULL);
    pace_run(s, state, 0.6 / friction + 0.3);
    const body end = stage_get(s, box);
    assert_near(end.position[0] / m, wanted * cos(heading), 0.02);
    assert_near(end.position[2] / m, wanted * sin(heading), 0.02);
    assert_near(length_of(end.velocity) / m, 0, 1e-3);
    stage_close(s);
}

static void a_box_stops_as_its_rule_and_grips_say(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t flags = 0; flags_apply(state, flags); flags += SWATH_TURNS)
        for (int variant = 0; variant < 4; variant++) {
            static const double frictions[] = {0.4, 0.4 * 0.5 * 3, 0.8, 0.4};
            const stage s = rigid_open(state, 0);
            SET_RULE(s, 0, 0, .friction = 0.4F, .same_owner = SWATH_SEPARATE,
                     .same_owner_friction = 0.8F);
            const swath_id ground = rigid_ground(s, 20 * m, 0),
                           box = add_crate(s, m, m / 2, 0, flags);
            SET_BODY(s, ground, .grip = F(variant == 1 ? 0.5 : 1), .owner = U(7));
            SET_BODY(s, box, .grip = F(variant == 1 ? 3 : 1), .owner = U(variant == 2 ? 7 : 8));
            assert_slides(s, state, box, frictions[variant],
                          s.dimensions == 3 ? variant * 0.7 : variant * PI);
        }
}

static void platforms_and_conveyors_carry_their_riders(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t flags = 0; flags_apply(state, flags); flags += SWATH_TURNS)
        for (uint32_t motion = SWATH_KINEMATIC; motion <= SWATH_STATIC; motion++) {
            const stage s = rigid_open(state, 0.5F);
            const swath_id ground = rigid_ground(s, 20 * m, 0),
                           box = add_crate(s, m, m / 2, 0, flags);
            SET_BODY(s, ground, .motion = &motion, .velocity_x = F(3 * m));
            double time = pace_run(s, state, 0.3);
            assert_near(stage_get(s, box).velocity[0] / m, 5 * time, 0.01);
            time += pace_run(s, state, 1);
            assert_near(stage_get(s, box).velocity[0] / m, 3, 1e-3);
            assert_near(stage_get(s, ground).position[0] / m, motion == SWATH_STATIC ? 0 : 3 * time,
                        1e-3);
            stage_close(s);
        }
}

static void a_turntable_carries_its_rider(void **state) {
    const stage s = rigid_open(state, 0.8F);
    const swath_id table = rigid_ground(s, 8, 0),
                   rider = ADD(s, .radius = 0.5F, .position = {3, 0.5F}, .velocity = {0, 0, -1.5F});
    SET_BODY(s, table, .motion = U(SWATH_KINEMATIC), .angular_velocity_y = F(0.5));
    const double time = pace_run(s, state, 4);
    assert_near(stage_get(s, rider).position[0], 3 * cos(time / 2), 0.05);
    assert_near(stage_get(s, rider).position[2], -3 * sin(time / 2), 0.05);
    stage_close(s);
}

static void a_tilting_platform_turns_its_rider(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 0.8F);
    const swath_id table =
                       ADD(s, .shape = stage_box(s, 5 * m, m / 2, 0), .motion = SWATH_KINEMATIC),
                   rider = TURNING(s, .shape = stage_box(s, m, m / 2, 0), .position = {3 * m, m});
    SET_BODY(s, table, .angular_velocity = F(0.2));
    const double angle = 0.2 * pace_run(s, state, 2);
    const rigid_state end = rigid_get(s, rider);
    assert_near(end.angle, angle, 0.01);
    assert_near(end.x / m, 3 * cos(angle) - sin(angle), 0.02);
    assert_near(end.y / m, 3 * sin(angle) + cos(angle), 0.02);
    stage_close(s);
}

/* It slips once the friction is under a third of the slope's tangent. */
static void a_disc_rolls_down_a_slope(void **state) {
    const float m = pace_of(state)->metre;
    for (int slips = 0; slips < 2; slips++) {
        const double slope = 0.4, friction = slips ? 0.1 : 0.2;
        const stage s = rigid_open(state, (float)friction);
        rigid_ground(s, 20 * m, slope);
        const swath_id disc =
            TURNING(s, .radius = m / 2, .position = {-m / 2 * sinf(0.4F), m / 2 * cosf(0.4F)});
        const double time = pace_run(s, state, 2),
                     drag = slips ? 10 * friction * cos(slope) : 10 * sin(slope) / 3;
        const rigid_state end = rigid_get(s, disc);
        assert_near(hypot(end.vx, end.vy) / m, (10 * sin(slope) - drag) * time, 0.03);
        assert_near(end.spin, 4 * drag * time, 0.06);
        stage_close(s);
    }
}

static void a_sliding_disc_rolls_on_at_two_thirds(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 0.3F);
    rigid_ground(s, 40 * m, 0);
    const swath_id disc = TURNING(s, .radius = m / 2, .position = {0, m / 2}, .velocity = {6 * m});
    pace_run(s, state, 5);
    assert_near(rigid_get(s, disc).vx / m, 4, 0.02);
    assert_near(rigid_get(s, disc).spin, -8, 0.04);
    stage_close(s);
}

/* Friction takes its share of the blow, or as much as ends the sliding. */
static void blows_have_friction(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t flags = 0; flags_apply(state, flags); flags += SWATH_TURNS)
        for (uint32_t variant = 0; variant < 16; variant++) {
            const float bounce = variant & 1 ? 0.5F : 0, friction = variant & 2 ? 2 : 0.1F,
                        speed = (variant & 4 ? 200.0F : 5.0F) * m;
            const stage s = stage_open(state);
            SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | (variant & 8 ? SWATH_SWEPT : 0),
                     .friction = friction, .restitution = bounce);
            rigid_ground(s, 200 * m, 0);
            const swath_id ball = ADD(s, .radius = m / 2, .position = {0, 1.3F * m},
                                      .velocity = {speed, -speed}, .flags = flags);
            pace_run(s, state, 0.3);
            const body end = stage_get(s, ball);
            const double lost = fmin(friction * (1 + bounce), flags ? 1.0 / 3 : 1);
            assert_near(end.velocity[1] / speed, bounce, 0.01);
            assert_near(end.velocity[0] / speed, 1 - lost, 0.01);
            if (flags) assert_near(rigid_get(s, ball).spin * m / speed, -4 * lost, 0.04);
            stage_close(s);
        }
}

/* In every mix of a body that turns and one that does not. */
static void a_rider_drags_its_sledge(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t below = 0; flags_apply(state, below); below += SWATH_TURNS)
        for (uint32_t above = 0; flags_apply(state, above); above += SWATH_TURNS) {
            const stage s = rigid_open(state, 0.5F);
            const swath_id ice = rigid_ground(s, 20 * m, 0),
                           sledge = add_crate(s, 4 * m, m / 2, 0, below),
                           rider =
                               ADD(s, .shape = stage_box(s, m, m / 2, m), .position = {0, 1.5F * m},
                                   .velocity = {4 * m}, .flags = above);
            SET_BODY(s, ice, .grip = F(0));
            const double time = pace_run(s, state, 0.3);
            assert_near(stage_get(s, rider).velocity[0] / m, 4 - 5 * time, 0.03);
            pace_run(s, state, 1);
            assert_near(stage_get(s, rider).velocity[0] / m, 1, 2e-3);
            assert_near(stage_get(s, sledge).velocity[0] / m, 1, 2e-3);
            stage_close(s);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_PACE_AND_IN_3D(a_box_slips_past_the_angle_of_friction),
        AT_EVERY_PACE(a_box_topples_once_its_centre_passes_its_corner),
        AT_EVERY_PACE_AND_IN_3D(a_box_stops_as_its_rule_and_grips_say),
        AT_EVERY_PACE_AND_IN_3D(platforms_and_conveyors_carry_their_riders),
        AT_PACE(a_turntable_carries_its_rider, "", 3, 60, 1, 0),
        AT_EVERY_PACE(a_tilting_platform_turns_its_rider),
        AT_EVERY_PACE(a_disc_rolls_down_a_slope),
        AT_EVERY_PACE(a_sliding_disc_rolls_on_at_two_thirds),
        AT_EVERY_PACE_AND_IN_3D(blows_have_friction),
        AT_EVERY_PACE_AND_IN_3D(a_rider_drags_its_sledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

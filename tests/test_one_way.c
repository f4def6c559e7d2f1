/* Walls that stop only what comes from their own +y side. */
#include "support/stage.h"

#include <math.h>

static stage open_platform(void **state, uint32_t motion, float rise, bool swept) {
    const stage s = stage_open(state);
    stage_set_gravity(s, 0, -10);
    if (swept) SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_SWEPT);
    const swath_shape tile = stage_box(s, 0.5F, 0.1F, 2);
    for (int x = -3; x <= 3; x++)
        ADD(s, .position = {(float)x, 2}, .shape = tile, .motion = motion, .velocity = {0, rise},
            .flags = SWATH_ONE_WAY);
    return s;
}

static void a_jump_goes_up_through_it_and_lands_on_it(void **state) {
    for (int variant = 0; variant < 16; variant++) {
        const bool is_box = variant & 1;
        const stage s =
            open_platform(state, variant & 2 ? SWATH_KINEMATIC : SWATH_STATIC, 0, variant & 4);
        const float speed = variant & 8 ? 20 : 9;
        const swath_id jumper =
            ADD(s, .position = {0.4F}, .shape = is_box ? stage_box(s, 0.3F, 0.5F, 0.3F) : 0,
                .radius = is_box ? 0 : 0.5F, .velocity = {0, speed});
        double peak = 0;
        for (int step = 0; step < 300; step++) {
            stage_run(s, 1);
            peak = fmax(peak, stage_get(s, jumper).position[1]);
        }
        assert_near(peak, speed * speed / 20, 0.2);
        assert_near(stage_get(s, jumper).position[0], 0.4, 0.01);
        assert_near(stage_get(s, jumper).position[1], 2.6, 0.02);
        stage_close(s);
    }
}

static void a_jump_that_falls_short_drops_back(void **state) {
    const stage s = open_platform(state, SWATH_STATIC, 0, false);
    const swath_id jumper = ADD(s, .radius = 0.5F, .velocity = {0, 6.8F});
    stage_run(s, 120);
    assert_near(stage_get(s, jumper).velocity[1], 6.8 - 20, 1e-3);
    stage_close(s);
}

static void no_speed_takes_a_body_down_through_it(void **state) {
    for (int power = 0; power < 12; power++) {
        const stage s = open_platform(state, SWATH_STATIC, 0, false);
        const float radius = power % 3 ? 0.5F : 0;
        const swath_id faller =
            ADD(s, .position = {0.5F, 4}, .radius = radius, .velocity = {0, -(float)(3 << power)});
        stage_run(s, 120);
        assert_near(stage_get(s, faller).position[1], 2.1 + radius, 0.02);
        stage_close(s);
    }
}

static void a_body_walks_through_its_side(void **state) {
    const stage s = open_platform(state, SWATH_STATIC, 0, false);
    stage_set_gravity(s, 0, 0);
    const swath_id walker =
        ADD(s, .position = {-6, 2}, .shape = stage_box(s, 0.3F, 0.5F, 0.3F), .velocity = {6});
    stage_run(s, 120);
    assert_near(stage_get(s, walker).position[0], 6, 1e-3);
    assert_near(stage_get(s, walker).position[1], 2, 1e-3);
    stage_close(s);
}

static void a_lift_carries_its_rider(void **state) {
    const stage s = open_platform(state, SWATH_KINEMATIC, 8, false);
    const swath_id rider = ADD(s, .position = {0, 4}, .radius = 0.5F);
    stage_run(s, 60);
    assert_near(stage_get(s, rider).position[1], 10.6, 0.03);
    stage_close(s);
}

static void its_side_turns_with_it(void **state) {
    for (int variant = 0; variant < 4; variant++) {
        const int from = variant & 1 ? 1 : -1;
        const bool is_round = variant & 2;
        const stage s = stage_open(state);
        const swath_id gate =
            stage_wall(s, is_round ? 0 : stage_box(s, 3, 0.1F, 3), 0, 0, 1.5707964F);
        SET_BODY(s, gate, .flags = &(uint32_t){SWATH_ONE_WAY},
                 .radius = &(float){is_round ? 0.1F : 0});
        const swath_id ball =
            ADD(s, .position = {3 * (float)from}, .radius = 0.5F, .velocity = {-6 * (float)from});
        stage_run(s, 60);
        assert_near(stage_get(s, ball).position[0], from < 0 ? -0.6 : -3, 0.02);
        stage_close(s);
    }
}

static void unknown_flags_are_refused(void **state) {
    const stage s = stage_open(state);
    assert_int_equal(
        swath_add_bodies(s.world, 1, SWATH_ARGS(swath_bodies, .flags = &(uint32_t){8}), NULL),
        SWATH_INVALID_ARGUMENT);
    assert_int_equal(stats_of(s.world).bodies, 0);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_jump_goes_up_through_it_and_lands_on_it),
        IN_2D_AND_3D(a_jump_that_falls_short_drops_back),
        IN_2D_AND_3D(no_speed_takes_a_body_down_through_it),
        IN_2D_AND_3D(a_body_walks_through_its_side),
        IN_2D_AND_3D(a_lift_carries_its_rider),
        IN_2D_AND_3D(its_side_turns_with_it),
        IN_2D(unknown_flags_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

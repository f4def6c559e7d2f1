/* Stacks and piles stand still under gravity. */
#include "support/stage.h"

#include <math.h>

static const float RATES[] = {20, 60, 240};

static stage open_ground(void **state) {
    const stage s = stage_open(state);
    stage_set_gravity(s, 0, -10);
    stage_block(s, 0, -1, 50, 1);
    return s;
}

static void stack_boxes(stage s, swath_id *ids, int count) {
    const swath_shape crate = stage_box(s, 0.5F, 0.5F, 0.5F);
    for (int i = 0; i < count; i++)
        ids[i] = ADD(s, .position = {0, 0.5F + (float)i}, .shape = crate);
}

static void a_light_box_bears_a_heavy_one(void **state) {
    const stage s = open_ground(state);
    swath_id ids[2];
    stack_boxes(s, ids, 2);
    SET_BODY(s, ids[1], .mass = &(float){100});
    for (int step = 0; step < 600; step++) {
        stage_run(s, 1);
        assert_near(stage_get(s, ids[1]).position[1] - stage_get(s, ids[0]).position[1], 1, 0.05);
    }
    stage_close(s);
}

static void slow_motion_leaves_a_stack_at_rest(void **state) {
    const stage s = open_ground(state);
    swath_id ids[30];
    stack_boxes(s, ids, 30);
    stage_run(s, 900);
    const float rest = stage_get(s, ids[29]).position[1];
    for (int step = 0; step < 180; step++) {
        assert_ok(swath_step(s.world, step < 60 ? 1e-4F : TICK));
        assert_near(stage_get(s, ids[29]).position[1], rest, 0.03);
        assert_near(stage_get(s, ids[29]).velocity[1], 0, 0.1);
    }
    stage_close(s);
}

static void an_unloaded_stack_does_not_jump(void **state) {
    const stage s = open_ground(state);
    swath_id ids[32];
    stack_boxes(s, ids, 32);
    stage_run(s, 1500);
    assert_ok(swath_remove_bodies(s.world, 16, ids + 16));
    for (int step = 0; step < 120; step++) {
        stage_run(s, 1);
        assert_near(stage_get(s, ids[15]).velocity[1], 0, 0.3);
    }
    stage_close(s);
}

/* From 0 to 1. */
static float draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(*seed >> 40) * 0x1p-24F;
}

static void a_deep_pile_comes_to_rest(void **state) {
    enum { COUNT = 4000, ACROSS = 38 };
    static swath_id ids[COUNT];
    const stage s = open_ground(state);
    uint64_t seed = 1;
    stage_block(s, -21, 100, 1, 110);
    stage_block(s, 21, 100, 1, 110);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / ACROSS;
        const float x = ((float)(i % ACROSS) - 18.5F) * 1.03F + 0.1F * draw(&seed);
        ids[i] = ADD(s, .position = {x, 0.6F + 1.02F * (float)row},
                     .radius = 0.45F + 0.05F * draw(&seed));
    }
    stage_run(s, 800);
    double speed = 0;
    for (int look = 0; look < 10; look++) {
        stage_run(s, 9);
        for (int i = 0; i < COUNT; i++) speed += length_of(stage_get(s, ids[i]).velocity);
    }
    assert_near(speed / (10 * COUNT), 0, 0.05);
    stage_close(s);
}

static double squash(void **state, float softness, float rate) {
    const stage s = open_ground(state);
    SET_RULE(s, 0, 0, .softness = softness);
    const swath_id low = ADD(s, .position = {0, 0.5F}, .radius = 0.5F),
                   high = ADD(s, .position = {0, 1.5F}, .radius = 0.5F);
    stage_run_for(s, 10, rate);
    const double depth = 1 - stage_get(s, high).position[1] + stage_get(s, low).position[1];
    stage_close(s);
    return depth;
}

/* The depths are those of version 1.0 at 60 steps a second. */
static void softness_squashes_alike_at_every_rate(void **state) {
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        assert_near(squash(state, 0.2F, RATES[r]), 0.0302, 0.003);
        assert_near(squash(state, 0.5F, RATES[r]), 0.1017, 0.01);
    }
}

static void gravity_scale_multiplies_gravity(void **state) {
    static const float scales[] = {0, 0.5F, 3, -1};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 2, -10);
        const swath_id ball = ADD(s, .radius = 0.5F, .mass = 3);
        SET_BODY(s, ball, .gravity_scale = &scales[i]);
        stage_run(s, 60);
        assert_near(stage_get(s, ball).velocity[0], 2 * scales[i], 1e-3);
        assert_near(stage_get(s, ball).velocity[1], -10 * scales[i], 1e-3);
        stage_close(s);
    }
}

static void a_heavy_blow_on_a_row_at_a_wall_does_not_rebound(void **state) {
    for (size_t r = 0; r < COUNT_OF(RATES); r++)
        for (int count = 1; count <= 10; count += 3) {
            const stage s = stage_open(state);
            stage_block(s, -1, 0, 1, 5);
            for (int i = 0; i < count; i++)
                ADD(s, .position = {0.498F + 0.998F * (float)i}, .radius = 0.5F);
            const swath_id ram = ADD(s, .position = {(float)count + 1.1F}, .radius = 0.5F,
                                     .mass = 1e4F, .velocity = {-5});
            stage_run_for(s, 2, RATES[r]);
            assert_near(stage_get(s, ram).velocity[0], 0, 0.1);
            assert_near(stage_get(s, ram).position[0], count + 0.5, 0.05 * count + 0.2);
            stage_close(s);
        }
}

static void a_tall_stack_bears_a_thousand_times_a_box(void **state) {
    enum { HEIGHT = 20 };
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        const stage s = open_ground(state);
        const swath_shape box = stage_box(s, 0.5F, 0.5F, 0.5F);
        swath_id top = 0;
        for (int i = 0; i < HEIGHT; i++)
            top = ADD(s, .position = {0, 0.5F + (float)i}, .shape = box,
                      .mass = i + 1 < HEIGHT ? 1 : 1000);
        stage_run_for(s, 4, RATES[r]);
        assert_near(stage_get(s, top).velocity[1], 0, 0.05);
        assert_near(stage_get(s, top).position[1], HEIGHT - 0.5, 0.5);
        stage_close(s);
    }
}

static void steering_into_a_bouncy_wall_comes_to_rest(void **state) {
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, WALL_LAYER, .restitution = 0.5F);
        stage_block(s, -1, 0, 1, 5);
        const swath_id walker = ADD(s, .position = {0.6F}, .radius = 0.5F);
        SET_BODY(s, walker, .target_velocity_x = &(float){-5}, .max_acceleration = &(float){200});
        stage_run_for(s, 3, RATES[r]);
        for (int step = 0; step < 10; step++) {
            stage_run_for(s, 1 / RATES[r], RATES[r]);
            assert_near(stage_get(s, walker).position[0], 0.5, 0.01);
            assert_near(stage_get(s, walker).velocity[0], 0, 0.01);
        }
        stage_close(s);
    }
}

static void a_light_plank_bears_a_row_of_boxes(void **state) {
    for (uint32_t flags = 0; flags <= SWATH_TURNS; flags += SWATH_TURNS) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 0, -10);
        stage_block(s, -80, -1, 1, 1);
        stage_block(s, 80, -1, 1, 1);
        ADD(s, .position = {0, 0.5F}, .shape = stage_box(s, 120, 0.5F, 1), .mass = 20,
            .flags = flags);
        const swath_shape crate = stage_box(s, 0.5F, 0.5F, 0.5F);
        swath_id boxes[200];
        for (int k = 0; k < 200; k++)
            boxes[k] = ADD(s, .position = {1.1F * (float)(k - 100), 1.5F + 0.03F * (float)(k % 7)},
                           .shape = crate, .flags = flags);
        stage_run(s, 300);
        for (int k = 0; k < 200; k++) assert_near(stage_get(s, boxes[k]).velocity[1], 0, 0.01);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D(a_light_plank_bears_a_row_of_boxes),
        IN_2D_AND_3D(a_light_box_bears_a_heavy_one),
        IN_2D_AND_3D(a_tall_stack_bears_a_thousand_times_a_box),
        IN_2D_AND_3D(a_heavy_blow_on_a_row_at_a_wall_does_not_rebound),
        IN_2D_AND_3D(steering_into_a_bouncy_wall_comes_to_rest),
        IN_2D_AND_3D(slow_motion_leaves_a_stack_at_rest),
        IN_2D_AND_3D(an_unloaded_stack_does_not_jump),
        IN_2D(a_deep_pile_comes_to_rest),
        IN_2D_AND_3D(softness_squashes_alike_at_every_rate),
        IN_2D_AND_3D(gravity_scale_multiplies_gravity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bodies that a game drives: steering, rank, corners and moving walls. */
#include "support/stage.h"

#include <math.h>

static const float RATES[] = {20, 60, 240};

static void steering_reaches_its_target_at_its_acceleration(void **state) {
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        const stage s = stage_open(state);
        const swath_id walker = ADD(s, .radius = 0.5F, .mass = 7);
        SET_BODY(s, walker, .target_velocity_x = &(float){3}, .target_velocity_y = &(float){4},
                 .max_acceleration = &(float){10});
        stage_run_for(s, 0.25F, RATES[r]);
        assert_near(length_of(stage_get(s, walker).velocity), 2.5, 0.01);
        stage_run_for(s, 0.75F, RATES[r]);
        assert_near(stage_get(s, walker).velocity[0], 3, 0.01);
        assert_near(stage_get(s, walker).velocity[1], 4, 0.01);
        stage_close(s);
    }
}

static void knock_back_wears_off(void **state) {
    const stage s = stage_open(state);
    const swath_id walker = ADD(s, .radius = 0.5F, .velocity = {-8});
    SET_BODY(s, walker, .target_velocity_x = &(float){2}, .max_acceleration = &(float){10});
    stage_run(s, 30);
    assert_near(stage_get(s, walker).velocity[0], -3, 0.01);
    stage_run(s, 60);
    assert_near(stage_get(s, walker).velocity[0], 2, 0.01);
    stage_close(s);
}

static void a_player_shoves_through_lower_ranks_and_stops_at_a_wall(void **state) {
    const stage s = stage_open(state);
    stage_block(s, 13, 0, 1, 50);
    const swath_id player = ADD(s, .radius = 0.5F);
    SET_BODY(s, player, .rank = &(uint32_t){1});
    swath_id enemies[200];
    for (int i = 0; i < 200; i++) {
        const float away = sqrtf(1 + 0.2F * (float)i), bearing = 2.4F * (float)i;
        enemies[i] =
            ADD(s, .position = {away * cosf(bearing), away * sinf(bearing)}, .radius = 0.35F);
    }
    for (int step = 0; step < 300; step++) {
        const body hero = stage_get(s, player);
        if (step == 90) assert_near(hero.position[0], 6, 0.05);
        for (int i = 0; i < 200; i++) {
            const body enemy = stage_get(s, enemies[i]);
            const float apart = (float)distance_between(&hero, &enemy);
            assert_true(apart > 0.425F);
            stage_set_velocity(s, enemies[i], 2 * (hero.position[0] - enemy.position[0]) / apart,
                               2 * (hero.position[1] - enemy.position[1]) / apart);
        }
        stage_set_velocity(s, player, 4, 0);
        stage_run(s, 1);
    }
    assert_true(stage_get(s, player).position[0] < 11.55F);
    stage_close(s);
}

static void a_chain_of_ranks_pushes_heavier_bodies_unslowed(void **state) {
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        const stage s = stage_open(state);
        swath_id ids[4];
        for (int i = 0; i < 4; i++) {
            ids[i] = ADD(s, .position = {1.1F * (float)i}, .radius = 0.5F,
                         .mass = 1 + 10 * (float)i, .velocity = {i ? 0.0F : 4.0F});
            SET_BODY(s, ids[i], .rank = &(uint32_t){(uint32_t)(3 - i)});
        }
        stage_run_for(s, 2, RATES[r]);
        assert_near(stage_get(s, ids[0]).position[0], 8, 0.05);
        for (int i = 0; i < 3; i++)
            assert_true(stage_get(s, ids[i + 1]).position[0] - stage_get(s, ids[i]).position[0] >
                        0.9F);
        stage_close(s);
    }
}

static void check_corner(void **state, float half, float aim) {
    const stage s = stage_open(state);
    const float across = 900 * sinf(half), up = 900 * cosf(half);
    for (int side = -1; side <= 1; side += 2) {
        const float corners[] = {0, 0, (float)side * across, up, (float)side * up, -across};
        swath_shape shape;
        assert_ok(swath_add_shape(s.world, 3, corners, &shape));
        ADD(s, .shape = shape, .motion = SWATH_STATIC);
    }
    const swath_id player = ADD(s, .position = {3, 16 / sinf(half) + 40}, .radius = 16);
    for (int step = 0; step < 360; step++) {
        const body before = stage_get(s, player);
        stage_set_velocity(s, player, 240 * sinf(aim), -240 * cosf(aim));
        stage_run(s, 1);
        const body after = stage_get(s, player);
        if (step >= 300) assert_near(distance_between(&before, &after), 0, 0.1);
    }
    stage_close(s);
}

static void a_player_rests_in_a_corner(void **state) {
    for (int degrees = 20; degrees <= 160; degrees += 10) {
        const float half = (float)degrees * 3.14159265F / 360;
        for (int aim = 0; aim < 4; aim++)
            check_corner(state, half, (1.5707963F - half) * (float)aim / 4);
    }
}

static void a_box_that_leaves_a_corner_is_not_deflected(void **state) {
    for (int way = 0; way < 8; way++) {
        const float x = way & 1 ? 1.0F : -1.0F, y = way & 2 ? 1.0F : -1.0F,
                    speed = way & 4 ? 120.0F : -120.0F;
        const stage s = stage_open(state);
        stage_block(s, 0, 0, 8, 8);
        const swath_id player =
            ADD(s, .position = {16 * x, 16 * y}, .velocity = {speed * x, -speed * y},
                .shape = stage_box(s, 8, 8, 8));
        stage_run(s, 10);
        assert_near(stage_get(s, player).velocity[0], speed * x, 0.5);
        assert_near(stage_get(s, player).velocity[1], -speed * y, 0.5);
        stage_close(s);
    }
}

static void a_moving_wall_of_blocks_does_not_slow_a_fall(void **state) {
    for (int k = 0; k < 20; k++) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 0, -980);
        SET_RULE(s, 0, 1, .actions = k & 1 ? SWATH_SEPARATE | SWATH_SWEPT : SWATH_SEPARATE);
        const swath_shape block = stage_box(s, 16, 16, 16), crate = stage_box(s, 12, 16, 12);
        for (int i = 0; i < 30; i++)
            ADD(s, .position = {-30, 32 - 32 * (float)i}, .velocity = {20 + 20 * (float)k},
                .shape = block, .motion = SWATH_KINEMATIC);
        const swath_id pushed = ADD(s, .shape = crate, .layer = 1),
                       alone = ADD(s, .position = {-500}, .shape = crate, .layer = 1);
        for (int step = 0; step < 60; step++) {
            SET_BODY(s, pushed, .velocity_x = &(float){0});
            stage_run(s, 1);
        }
        assert_near(stage_get(s, pushed).position[1] / stage_get(s, alone).position[1], 1, 0.1);
        stage_close(s);
    }
}

static void a_crusher_does_not_pass_over_a_ball_with_a_way_out(void **state) {
    for (int k = 0; k < 6; k++) {
        const stage s = stage_open(state);
        stage_block(s, 0, -1, 5000, 1);
        const swath_id crusher =
                           ADD(s, .position = {0, 3.2F}, .radius = 2,
                               .velocity = {0, k & 1 ? -5.0F : -1.0F}, .motion = SWATH_KINEMATIC),
                       ball = ADD(s, .position = {0.1F + 0.2F * (float)k, 0.5F}, .radius = 0.5F);
        while (stage_get(s, crusher).position[1] > 1) {
            stage_run(s, 1);
            const body above = stage_get(s, crusher), below = stage_get(s, ball);
            assert_true(distance_between(&above, &below) > 2.2);
            assert_true(below.position[1] > 0.4F);
        }
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(steering_reaches_its_target_at_its_acceleration),
        IN_2D_AND_3D(knock_back_wears_off),
        IN_2D_AND_3D(a_player_shoves_through_lower_ranks_and_stops_at_a_wall),
        IN_2D_AND_3D(a_chain_of_ranks_pushes_heavier_bodies_unslowed),
        IN_2D(a_player_rests_in_a_corner),
        IN_2D_AND_3D(a_box_that_leaves_a_corner_is_not_deflected),
        IN_2D_AND_3D(a_moving_wall_of_blocks_does_not_slow_a_fall),
        IN_2D_AND_3D(a_crusher_does_not_pass_over_a_ball_with_a_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

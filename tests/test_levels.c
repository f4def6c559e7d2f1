/* Walls that touch and move together act as one solid in a step. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

/* The solid from `low` to `high`, and far along z: one box, or unit tiles. */
static void add_solid(stage s, bool tiled, int low_x, int low_y, int high_x, int high_y) {
    const float half_x = (float)(high_x - low_x) / 2, half_y = (float)(high_y - low_y) / 2;
    if (!tiled) {
        stage_wall(s, stage_box(s, half_x, half_y, 100), (float)low_x + half_x,
                   (float)low_y + half_y, 0);
        return;
    }
    const swath_shape tile = stage_box(s, 0.5F, 0.5F, 100);
    for (int x = low_x; x < high_x; x++)
        for (int y = low_y; y < high_y; y++)
            stage_wall(s, tile, (float)x + 0.5F, (float)y + 0.5F, 0);
}

static void a_box_slides_along_a_corridor_of_its_own_width(void **state) {
    for (int start = 0; start < 8; start++) {
        const stage s = stage_open(state);
        add_solid(s, true, -2, -1, 12, 0);
        add_solid(s, true, -2, 1, 12, 2);
        const swath_id player = ADD(s, .position = {(float)start / 8, 0.5F},
                                    .shape = stage_box(s, 0.5F, 0.5F, 0.5F), .velocity = {4});
        stage_run(s, 120);
        assert_near(stage_get(s, player).position[0], start / 8.0 + 8, 0.01);
        stage_close(s);
    }
}

static void a_body_that_stands_up_over_a_seam_ends_on_top(void **state) {
    for (int place = 0; place < 20; place++) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 0, -10);
        add_solid(s, true, -3, -1, 3, 0);
        const float x = (float)place / 20;
        const swath_id player =
            ADD(s, .position = {x, 0.4F}, .shape = stage_box(s, 0.3F, 0.4F, 0.3F));
        stage_run(s, 10);
        const swath_shape tall = stage_box(s, 0.3F, 0.9F, 0.3F);
        SET_BODY(s, player, .shape = &tall);
        stage_run(s, 60);
        assert_near(stage_get(s, player).position[0], x, 0.01);
        assert_near(stage_get(s, player).position[1], 0.9, 0.01);
        stage_close(s);
    }
}

static body after_burial(void **state, bool tiled, int half, body start, bool is_box) {
    const stage s = stage_open(state);
    add_solid(s, tiled, -half, -half, half, half);
    if (is_box)
        start.shape = stage_box(s, start.radius, start.radius, start.radius), start.radius = 0;
    const swath_id id = stage_add(s, start);
    stage_run(s, 120);
    const body end = stage_get(s, id);
    stage_close(s);
    return end;
}

static void a_buried_body_leaves_tiles_as_it_leaves_one_box(void **state) {
    generator random = {1};
    for (int round = 0; round < 60; round++) {
        const int half = round % 10 ? 2 : 12, axis = round % 2;
        const double depth = random_between(&random, 0.6, 0.95) * half;
        body start = {.radius = (float)random_between(&random, 0.1, 1.2)};
        start.position[axis] = (float)(random_chance(&random, 0.5) ? depth : -depth) / 2;
        start.position[!axis] = (float)(random_between(&random, -0.2, 0.2) * depth);
        const body tiled = after_burial(state, true, half, start, round % 3 == 0),
                   whole = after_burial(state, false, half, start, round % 3 == 0);
        assert_near(fabsf(whole.position[axis]), (float)half + start.radius, 0.02);
        assert_near(distance_between(&tiled, &whole), 0, 0.02 + start.radius / 5);
        assert_near(length_of(tiled.velocity), 0, 1e-4);
    }
}

static void a_body_too_wide_for_a_passage_stays_in_it(void **state) {
    for (int tiled = 0; tiled < 2; tiled++) {
        const stage s = stage_open(state);
        add_solid(s, tiled, -9, -1, 9, 0);
        add_solid(s, tiled, -9, 1, 9, 2);
        const swath_id id = ADD(s, .position = {0.3F, 0.45F}, .radius = 0.9F);
        for (int step = 0; step < 120; step++) {
            stage_run(s, 1);
            assert_near(stage_get(s, id).position[1], 0.5, 0.5);
        }
        stage_close(s);
    }
}

static void a_body_put_in_a_corner_leaves_it_by_both_walls(void **state) {
    const stage s = stage_open(state);
    add_solid(s, true, -1, -1, 6, 0);
    add_solid(s, true, -1, 0, 0, 6);
    const swath_id id = ADD(s, .position = {0.2F, 0.1F}, .radius = 0.5F);
    stage_run(s, 120);
    assert_near(stage_get(s, id).position[0], 0.5, 0.02);
    assert_near(stage_get(s, id).position[1], 0.5, 0.02);
    stage_close(s);
}

/* It goes at `speed` along x, and turns about the origin. */
static void add_moving_block(stage s, bool tiled, int half, float speed, float spin) {
    const int side = tiled ? 1 : 2 * half;
    const float reach = (float)side / 2;
    const swath_shape tile = stage_box(s, reach, reach, 100);
    for (int i = -half; i < half; i += side)
        for (int k = -half; k < half; k += side) {
            const float x = (float)i + reach, y = (float)k + reach;
            const swath_id id = ADD(s, .shape = tile, .position = {x, y}, .motion = SWATH_KINEMATIC,
                                    .velocity = {speed - spin * y, spin * x});
            if (spin != 0)
                SET_BODY(s, id, .angular_velocity = s.dimensions == 2 ? &spin : NULL,
                         .angular_velocity_z = s.dimensions == 3 ? &spin : NULL);
        }
}

static void a_buried_body_leaves_moving_tiles_by_the_shortest_way(void **state) {
    generator random = {2};
    for (int round = 0; round < 40; round++) {
        const stage s = stage_open(state);
        const float speed = (float)random_between(&random, -3, 3),
                    size = (float)random_between(&random, 0.1, 0.9),
                    x = (float)random_between(&random, -0.4, 0.4),
                    y = (float)random_between(&random, 0.6, 2.9);
        add_moving_block(s, true, 3, speed, 0);
        const swath_id id =
            ADD(s, .position = {x, y}, .velocity = {speed}, .radius = round % 2 ? size : 0,
                .shape = round % 2 ? 0 : stage_box(s, size, size, size));
        stage_run(s, 120);
        const body end = stage_get(s, id);
        assert_near(end.position[0], x + 2 * speed, 0.02 + size / 5);
        assert_near(end.position[1], 3 + size, 0.02);
        assert_near(end.velocity[0], speed, 1e-3);
        stage_close(s);
    }
}

static void a_runner_stands_up_over_a_seam_at_full_speed(void **state) {
    for (int place = 0; place < 40; place++) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 0, -10);
        if (place % 2)
            add_moving_block(s, true, 4, -1, 0);
        else
            add_solid(s, true, -4, 3, 4, 4);
        const float x = (float)place / 40;
        const swath_id id =
            ADD(s, .position = {x, 4.4F}, .shape = stage_box(s, 0.3F, 0.9F, 0.3F), .velocity = {1});
        stage_run(s, 60);
        assert_near(stage_get(s, id).position[0], x + 1, 0.01);
        assert_near(stage_get(s, id).position[1], 4.9, 0.01);
        stage_close(s);
    }
}

static void no_way_out_of_moving_tiles_leads_through_a_static_wall(void **state) {
    const stage s = stage_open(state);
    add_moving_block(s, true, 3, 0.1F, 0);
    stage_block(s, 0, 3, 20, 0.01F);
    const swath_id id = ADD(s, .position = {0.9F, 2.1F}, .radius = 0.3F, .velocity = {0.1F});
    stage_run(s, 120);
    assert_near(stage_get(s, id).position[0], 3.5, 0.02);
    assert_near(stage_get(s, id).position[1], 2.1, 0.1);
    stage_close(s);
}

/* Each tick, every tile is aimed along the tangent of its circle. */
static body after_turning_ride(void **state, bool tiled, float y) {
    const float spin = 0.1F;
    const stage s = stage_open(state);
    stage_set_gravity(s, 0, -10);
    add_moving_block(s, tiled, 3, 0, spin);
    const size_t tiles = swath_index_limit(s.world);
    const swath_id id =
        ADD(s, .position = {-2.1F, y}, .shape = stage_box(s, 0.3F, 0.3F, 0.3F), .velocity = {4});
    SET_BODY(s, id, .angular_velocity = s.dimensions == 2 ? &spin : NULL,
             .angular_velocity_z = s.dimensions == 3 ? &spin : NULL);
    for (int step = 0; step < 60; step++) {
        stage_run(s, 1);
        for (uint32_t index = 0; index < tiles; index++) {
            swath_id tile;
            assert_ok(swath_get_ids(s.world, 1, &index, &tile));
            const body now = stage_get(s, tile);
            stage_set_velocity(s, tile, -spin * now.position[1], spin * now.position[0]);
        }
    }
    const body end = stage_get(s, id);
    stage_close(s);
    return end;
}

static void tiles_that_turn_together_are_one_solid(void **state) {
    for (int buried = 0; buried < 2; buried++) {
        const body tiled = after_turning_ride(state, true, buried ? 2.6F : 3.3F),
                   whole = after_turning_ride(state, false, buried ? 2.6F : 3.3F);
        assert_true(whole.position[0] > 1);
        assert_near(distance_between(&tiled, &whole), 0, buried ? 0.1 : 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_box_slides_along_a_corridor_of_its_own_width),
        IN_2D_AND_3D(a_body_that_stands_up_over_a_seam_ends_on_top),
        IN_2D_AND_3D(a_buried_body_leaves_tiles_as_it_leaves_one_box),
        IN_2D_AND_3D(a_body_too_wide_for_a_passage_stays_in_it),
        IN_2D_AND_3D(a_body_put_in_a_corner_leaves_it_by_both_walls),
        IN_2D_AND_3D(a_buried_body_leaves_moving_tiles_by_the_shortest_way),
        IN_2D_AND_3D(a_runner_stands_up_over_a_seam_at_full_speed),
        IN_2D_AND_3D(no_way_out_of_moving_tiles_leads_through_a_static_wall),
        IN_2D_AND_3D(tiles_that_turn_together_are_one_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

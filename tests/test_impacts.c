/* Swept rules. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

enum { BULLETS, ENEMIES, WALLS };

static void check_row(void **state, float speed, bool resized, uint32_t motion) {
    enum { COUNT = 100 };
    const stage s = stage_open(state);
    SET_RULE(s, BULLETS, ENEMIES, .actions = SWATH_SWEPT | SWATH_EVENTS);
    for (int i = 0; i < COUNT; i++)
        ADD(s, .position = {2 + 1.1F * (float)i}, .radius = 0.5F, .layer = ENEMIES,
            .motion = motion);
    const swath_id bullet = ADD(s, .radius = 0.05F, .velocity = {speed});
    uint32_t hit = 0, begun = 0, ended = 0;
    for (int step = 0; step < 3 + (int)(120 / (speed * TICK)); step++) {
        const float radius = resized && step % 2 ? 0.08F : 0.05F;
        assert_ok(
            swath_set_bodies(s.world, 1, &bullet, SWATH_ARGS(swath_bodies, .radius = &radius)));
        stage_run(s, 1);
        const swath_impacts *hits = swath_get_impacts(s.world);
        for (size_t i = 0; i < hits->count; i++, hit++) {
            assert_int_equal(hits->a[i], SWATH_INDEX(bullet));
            assert_int_equal(hits->b[i], hit);
            assert_near(((float)step * TICK + hits->time[i]) * speed, 1.45 + 1.1 * hit,
                        resized ? 0.035 : 0.002);
            assert_near(hits->normal_x[i], 1, 1e-6);
        }
        const swath_events *begins = swath_get_begin_events(s.world);
        for (size_t i = 0; i < begins->count; i++) assert_int_equal(begins->b[i], begun++);
        ended += (uint32_t)swath_get_end_events(s.world)->count;
    }
    assert_int_equal(hit, COUNT);
    assert_int_equal(begun, COUNT);
    assert_int_equal(ended, COUNT);
    assert_near(stage_get(s, bullet).velocity[0], speed, 0);
    stage_close(s);
}

static void a_bullet_hits_each_enemy_in_a_row_once_and_in_order(void **state) {
    static const float speeds[] = {120, 13, 1e4F};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (uint32_t motion = 0; motion < 3; motion++) {
            check_row(state, speeds[i], false, motion);
            check_row(state, speeds[i], true, motion);
        }
}

/* When two balls first touch, as a share of a step; negative if they do not. `*close` is set where
 * rounding could decide. */
static double time_of_touch(const body *a, const body *b, bool *close) {
    double way_way = 0, way_offset = 0, offset_offset = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double way = ((double)b->velocity[axis] - a->velocity[axis]) * TICK;
        const double offset = (double)b->position[axis] - a->position[axis];
        way_way += way * way, way_offset += way * offset, offset_offset += offset * offset;
    }
    const double reach = (double)a->radius + b->radius, start = offset_offset - reach * reach;
    const double root = way_offset * way_offset - way_way * start;
    const double time = start <= 0 ? 0 : root < 0 ? -1 : (-way_offset - sqrt(root)) / way_way;
    *close = fabs(root) < 1e-3 * way_way || fabs(time - 1) < 1e-4;
    return time <= 1 ? time : -1;
}

static void impacts_allow_for_the_motion_of_both(void **state) {
    enum { COUNT = 400 };
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_SWEPT);
    generator random = {77};
    body all[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        all[i].radius = (float)random_between(&random, 0, 0.6);
        all[i].motion = i % 2 ? SWATH_DYNAMIC : SWATH_KINEMATIC;
        for (uint32_t axis = 0; axis < s.dimensions; axis++) {
            all[i].position[axis] = (float)random_between(&random, 0, s.dimensions == 2 ? 60 : 18);
            all[i].velocity[axis] = (float)random_between(&random, -400, 400);
        }
        stage_add(s, all[i]);
    }
    stage_run(s, 1);
    const swath_impacts *hits = swath_get_impacts(s.world);
    size_t clear_hits = 0, wanted = 0;
    bool close;
    for (size_t i = 0; i < hits->count; i++) {
        const double time = time_of_touch(&all[hits->a[i]], &all[hits->b[i]], &close);
        assert_true(i == 0 || hits->time[i - 1] <= hits->time[i]);
        if (!close) assert_near(hits->time[i] / TICK, time, 1e-4);
        clear_hits += !close;
    }
    for (int a = 0; a < COUNT; a++)
        for (int b = a + 1; b < COUNT; b++)
            wanted += time_of_touch(&all[a], &all[b], &close) >= 0 && !close;
    assert_true(wanted > 100);
    assert_int_equal(clear_hits, wanted);
    stage_close(s);
}

static void a_rule_that_separates_stops_the_bullet_at_the_first_body(void **state) {
    for (uint32_t way = 0; way < 12; way++) {
        const stage s = stage_open(state);
        SET_RULE(s, BULLETS, ENEMIES, .actions = SWATH_SWEPT | SWATH_SEPARATE);
        const swath_shape plate = stage_box(s, way & 1 ? 0.1F : 0, 1, 1);
        const float radius = way & 2 ? 0.1F : 0;
        const swath_id bullet = ADD(s, .radius = radius, .velocity = {3000}, .mass = 1e-12F);
        const swath_id first =
            ADD(s, .shape = plate, .position = {10}, .layer = ENEMIES, .motion = way / 4);
        ADD(s, .shape = plate, .position = {12}, .layer = ENEMIES, .motion = way / 4);
        stage_run(s, 1);
        const swath_impacts *hits = swath_get_impacts(s.world);
        const double stop = 10 - radius - (way & 1 ? 0.1 : 0);
        assert_int_equal(hits->count, 1);
        assert_int_equal(hits->b[0], SWATH_INDEX(first));
        assert_near(hits->time[0] * 3000, stop, 1e-3);
        for (int step = 0; step < 5; step++) {
            stage_set_velocity(s, bullet, 3000, 0);
            stage_run(s, 1);
            assert_int_equal(swath_get_impacts(s.world)->count, 0);
            assert_near(stage_get(s, bullet).position[0], stop, 0.01);
        }
        stage_close(s);
    }
}

static void a_struck_body_is_not_knocked_through_a_wall(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, BULLETS, ENEMIES, .actions = SWATH_SWEPT | SWATH_SEPARATE, .restitution = 1);
    const swath_id bullet = ADD(s, .radius = 0.1F, .velocity = {5000}, .mass = 50);
    const swath_id enemy = ADD(s, .position = {9.4F}, .radius = 0.5F, .layer = ENEMIES);
    ADD(s, .shape = stage_box(s, 0, 99, 99), .position = {10}, .layer = WALLS,
        .motion = SWATH_STATIC);
    for (int step = 0; step < 30; step++) {
        stage_run(s, 1);
        assert_true(stage_get(s, enemy).position[0] < 10);
        assert_true(stage_get(s, bullet).position[0] < 10);
    }
    stage_close(s);
}

static void a_fast_bat_does_not_pass_over_what_it_strikes(void **state) {
    for (uint32_t motion = SWATH_DYNAMIC; motion <= SWATH_KINEMATIC; motion++) {
        const stage s = stage_open(state);
        SET_RULE(s, BULLETS, ENEMIES, .actions = SWATH_SWEPT | SWATH_SEPARATE);
        const swath_id bat = ADD(s, .shape = stage_box(s, 0.1F, 1, 1), .velocity = {600},
                                 .mass = 1e6F, .motion = motion);
        const swath_id ball = ADD(s, .position = {5}, .radius = 0.5F, .layer = ENEMIES);
        ADD(s, .shape = stage_box(s, 0, 9, 9), .position = {35}, .layer = WALLS,
            .motion = SWATH_STATIC);
        for (int step = 0; step < 3; step++) {
            stage_run(s, 1);
            assert_near(stage_get(s, ball).position[0] - stage_get(s, bat).position[0], 0.6, 0.03);
        }
        stage_run(s, 3);
        assert_true(stage_get(s, ball).position[0] < 35);
        stage_close(s);
    }
}

static void nothing_is_hit_through_a_wall(void **state) {
    for (int way = 0; way < 4; way++) {
        const stage s = stage_open(state);
        SET_RULE(s, BULLETS, ENEMIES, .actions = SWATH_SWEPT);
        SET_RULE(s, BULLETS, WALLS, .actions = SWATH_SEPARATE | (way & 1 ? SWATH_SWEPT : 0));
        ADD(s, .radius = way & 2 ? 0.1F : 0, .velocity = {3000, 300});
        const swath_id near = ADD(s, .position = {5, 0.5F}, .radius = 0.3F, .layer = ENEMIES);
        ADD(s, .position = {10.5F, 1}, .radius = 0.4F, .layer = ENEMIES);
        ADD(s, .shape = stage_box(s, 0, 99, 99), .position = {10}, .layer = WALLS,
            .motion = SWATH_STATIC);
        stage_run(s, 1);
        const swath_impacts *hits = swath_get_impacts(s.world);
        assert_int_equal(hits->count, 1 + (way & 1));
        assert_int_equal(hits->b[0], SWATH_INDEX(near));
        stage_run(s, 1);
        assert_int_equal(swath_get_impacts(s.world)->count, 0);
        stage_close(s);
    }
}

static void a_bullet_spares_its_owner_and_detection_has_no_impacts(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, BULLETS, ENEMIES, .actions = SWATH_SWEPT, .same_owner = SWATH_IGNORE);
    ADD(s, .velocity = {600}, .owner = 7);
    ADD(s, .radius = 1, .layer = ENEMIES, .owner = 7);
    const swath_id enemy = ADD(s, .position = {5}, .radius = 1, .layer = ENEMIES, .owner = 8);
    stage_run(s, 1);
    assert_int_equal(swath_get_impacts(s.world)->count, 1);
    assert_int_equal(swath_get_impacts(s.world)->b[0], SWATH_INDEX(enemy));
    assert_ok(swath_detect(s.world));
    assert_int_equal(swath_get_impacts(s.world)->count, 0);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_bullet_hits_each_enemy_in_a_row_once_and_in_order),
        IN_2D_AND_3D(impacts_allow_for_the_motion_of_both),
        IN_2D_AND_3D(a_rule_that_separates_stops_the_bullet_at_the_first_body),
        IN_2D_AND_3D(a_struck_body_is_not_knocked_through_a_wall),
        IN_2D_AND_3D(a_fast_bat_does_not_pass_over_what_it_strikes),
        IN_2D_AND_3D(nothing_is_hit_through_a_wall),
        IN_2D_AND_3D(a_bullet_spares_its_owner_and_detection_has_no_impacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

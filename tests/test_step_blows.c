/* Blows pass momentum on, and are listed. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

static void check_row(void **state, int count) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .restitution = 1);
    swath_id ids[41] = {ADD(s, .position = {-75}, .radius = 30, .velocity = {100})};
    for (int i = 0; i < count; i++) ids[i + 1] = ADD(s, .position = {60 * (float)i}, .radius = 30);
    stage_run(s, 120);
    for (int i = 0; i < count; i++) assert_near(stage_get(s, ids[i]).velocity[0], 0, 5);
    assert_near(stage_get(s, ids[count]).velocity[0], 100, 5);
    stage_close(s);
}

static void a_blow_runs_down_a_row(void **state) {
    check_row(state, 4);
    check_row(state, 40);
}

static void check_dead_blow(void **state, float mass) {
    const stage s = stage_open(state);
    stage_block(s, -1, 0, 1, 5);
    ADD(s, .position = {0.495F}, .radius = 0.5F);
    const swath_id heavy = ADD(s, .position = {2}, .radius = 0.5F, .mass = mass, .velocity = {-5});
    stage_run(s, 600);
    assert_near(stage_get(s, heavy).velocity[0], 0, 0.5);
    assert_true(stage_get(s, heavy).position[0] > 1.4F);
    stage_close(s);
}

static void a_blow_without_restitution_does_not_rebound(void **state) {
    check_dead_blow(state, 1);
    check_dead_blow(state, 100);
}

typedef struct record {
    size_t begun;
    double impulse;
} record;

static record watch(stage s, int steps) {
    record seen = {0};
    for (int step = 0; step < steps; step++) {
        stage_run(s, 1);
        seen.begun += swath_get_begin_events(s.world)->count;
        const swath_contacts *contacts = swath_get_contacts(s.world);
        for (size_t i = 0; i < contacts->count; i++) seen.impulse += contacts->impulse[i];
    }
    return seen;
}

static void every_bounce_off_a_brick_has_an_event(void **state) {
    generator random = {1};
    for (int k = 0; k < 100; k++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, WALL_LAYER, .actions = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS,
                 .restitution = 1);
        stage_block(s, 0, 0, 0.5F, 0.25F);
        const float speed = 10 + 1.5F * (float)k, away = (float)random_between(&random, 1, 4);
        const float aim = (float)random_between(&random, -0.5, 0.5);
        const swath_id ball = ADD(s, .position = {aim - away, -0.4F - away}, .radius = 0.15F,
                                  .velocity = {speed, speed});
        assert_int_equal(watch(s, 40).begun, 1);
        assert_true(stage_get(s, ball).velocity[1] < 0.99F * speed);
        stage_close(s);
    }
}

static void every_blow_on_a_wall_or_a_peg_is_listed(void **state) {
    generator random = {1};
    for (int k = 0; k < 100; k++) {
        const stage s = stage_open(state);
        const float speed = 3 + 0.4F * (float)k, restitution = k & 2 ? 0.5F : 0;
        SET_RULE(s, 0, WALL_LAYER, .actions = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS,
                 .restitution = restitution);
        if (k & 1)
            stage_block(s, 1, 0, 1, 5);
        else
            ADD(s, .position = {0.5F}, .radius = 0.5F, .layer = WALL_LAYER, .motion = SWATH_STATIC);
        const swath_id ball = ADD(s, .position = {(float)random_between(&random, -2, -1)},
                                  .radius = 0.25F, .velocity = {speed});
        const record seen = watch(s, 60);
        assert_int_equal(seen.begun, 1);
        assert_near(seen.impulse / (speed - stage_get(s, ball).velocity[0]), 1, 0.02);
        stage_close(s);
    }
}

static void a_point_gets_its_contact_with_a_wall(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, WALL_LAYER, .actions = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS);
    stage_block(s, 1, 0, 1, 5);
    ADD(s, .position = {-1.1F}, .velocity = {30}, .mass = 2);
    const record seen = watch(s, 10);
    assert_int_equal(seen.begun, 1);
    assert_near(seen.impulse, 60, 0.6);
    stage_close(s);
}

static void new_bodies_inherit_no_impulses(void **state) {
    const stage s = stage_open(state);
    swath_id ids[30];
    for (int i = 0; i < 30; i++)
        ids[i] = ADD(s, .position = {0.99F * (float)i}, .radius = 0.5F,
                     .velocity = {i < 15 ? 20.0F : -20.0F});
    stage_run(s, 1);
    assert_ok(swath_remove_bodies(s.world, 30, ids));
    for (int frame = 0; frame < 2; frame++) assert_ok(swath_detect(s.world));
    for (int i = 0; i < 30; i++) ids[i] = ADD(s, .position = {0.99F * (float)i}, .radius = 0.5F);
    assert_int_equal(swath_index_limit(s.world), 30);
    stage_run(s, 1);
    for (int i = 0; i < 30; i++) assert_near(stage_get(s, ids[i]).velocity[0], 0, 0.01);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_blow_runs_down_a_row),
        IN_2D_AND_3D(a_blow_without_restitution_does_not_rebound),
        IN_2D_AND_3D(every_bounce_off_a_brick_has_an_event),
        IN_2D_AND_3D(every_blow_on_a_wall_or_a_peg_is_listed),
        IN_2D_AND_3D(a_point_gets_its_contact_with_a_wall),
        IN_2D_AND_3D(new_bodies_inherit_no_impulses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

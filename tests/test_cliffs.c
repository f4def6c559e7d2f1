/* Ordinary worlds that take short cuts in the broad phase: their answers, and the work for them. */
#include "support/random.h"
#include "support/stage.h"
#include "support/verify.h"

#include <math.h>

static model *open_model(void **state) {
    return model_create(SWATH_ARGS(swath_options, .dimensions = *(uint32_t *)*state, .threads = 1));
}

static body scattered(generator *random, uint32_t dimensions, double from, double side) {
    body b = {.radius = 0.5F};
    for (uint32_t axis = 0; axis < dimensions; axis++)
        b.position[axis] = (float)(from + random_between(random, 0, side));
    return b;
}

static model *open_teams(void **state, size_t count, double side) {
    model *m = open_model(state);
    generator random = {1};
    for (uint32_t team = 0; team < 16; team++) model_set_rule(m, team, team, SWATH_IGNORE, 0);
    for (size_t i = 0; i < count; i++) {
        body b = scattered(&random, m->dimensions, 0, side);
        b.layer = (uint32_t)(i % 16);
        if (side < 1) b.position[0] += 10 * (float)b.layer;
        model_add_one(m, b);
    }
    return m;
}

static void teams_meet_all_but_their_own(void **state) {
    model *m = open_teams(state, 600, *(uint32_t *)*state == 2 ? 30 : 10);
    assert_between(verify_detect(m), 300, 3000);
    model_destroy(m);
}

static void piles_of_one_team_are_not_searched(void **state) {
    model *m = open_teams(state, 8000, 0.5);
    assert_ok(swath_detect(m->world));
    assert_int_equal(stats_of(m->world).contacts, 0);
    assert_between(stats_of(m->world).candidates, 0, 8000);
    model_destroy(m);
}

/* The movers are of one size and meet each other, so they make one group. */
static void movers_that_ignore_statics_are_not_tested_against_them(void **state) {
    enum { STATICS = 20000, MOVERS = 400, SIDE = 200 };
    const stage s = stage_open(state);
    generator random = {5};
    SET_RULE(s, 1, 2, .actions = SWATH_IGNORE);
    for (int i = 0; i < STATICS + MOVERS; i++) {
        body b = scattered(&random, 2, 0, SIDE);
        if (i < STATICS) b.motion = SWATH_STATIC, b.layer = 2;
        if (i >= STATICS && i % 2) b.radius = 5, b.layer = 1;
        if (i >= STATICS && i % 2 == 0) b.radius = 2.6F;
        stage_add(s, b);
    }
    assert_ok(swath_detect(s.world));
    assert_between(stats_of(s.world).contacts, 2000, 4000);
    assert_between(stats_of(s.world).candidates, 2000, 2 * stats_of(s.world).contacts);
    stage_close(s);
}

static void a_rule_takes_effect_on_statics_that_were_sorted_together(void **state) {
    model *m = open_model(state);
    generator random = {2};
    for (uint32_t i = 0; i < 300; i++) {
        body b = scattered(&random, m->dimensions, 0, 8);
        b.layer = i % 5;
        b.motion = b.layer < 3 ? SWATH_STATIC : SWATH_DYNAMIC;
        model_add_one(m, b);
    }
    for (int round = 0; round < 12; round++) {
        assert_true(verify_detect(m) > 0);
        model_set_rule(m, random_below(&random, 4), 3 + random_below(&random, 2),
                       round % 3 ? SWATH_IGNORE : SWATH_REPORT, 0);
    }
    model_destroy(m);
}

static void add_slanted_wall(model *m, generator *random, double from, double side,
                             uint32_t motion) {
    body wall = scattered(random, m->dimensions, from + side / 4, side / 2);
    const float thickness = (float)random_between(random, 0, 0.5);
    wall.shape = m->dimensions == 2 ? model_add_box(m, (float)side, thickness)
                                    : model_add_box_3d(m, (float)side, thickness, (float)side / 2);
    wall.radius = random_chance(random, 0.5) ? 0 : 0.3F;
    wall.motion = motion;
    wall.angle = (float)random_between(random, -3, 3);
    for (int k = 0; m->dimensions == 3 && k < 4; k++)
        wall.rotation[k] = (float)random_between(random, -1, 1);
    const float length = hypotf(length_of(wall.rotation) > 0 ? (float)length_of(wall.rotation) : 1,
                                wall.rotation[3]);
    for (int k = 0; k < 4; k++) wall.rotation[k] /= length;
    if (m->dimensions == 3) wall.angle = 0;
    model_add_one(m, wall);
}

static void slanted_walls_meet_all_that_touch_them(void **state) {
    enum { COUNT = 3000 };
    for (uint64_t seed = 0; seed < 8; seed++) {
        model *m = open_model(state);
        generator random = {seed};
        const double from = seed % 4 == 3 ? -3e4 : 0, side = m->dimensions == 2 ? 100 : 24;
        model_set_rule(m, 1, 1, SWATH_IGNORE, 0);
        for (int i = 0; i < COUNT; i++) {
            body b = scattered(&random, m->dimensions, from, side);
            b.layer = 1;
            model_add_one(m, b);
        }
        for (int i = 0; i < 2; i++)
            add_slanted_wall(m, &random, from, side, seed % 2 ? SWATH_STATIC : SWATH_KINEMATIC);
        assert_true(verify_detect(m) > 20);
        model_destroy(m);
    }
}

static void a_diagonal_wall_is_not_tested_against_all_in_its_box(void **state) {
    enum { COUNT = 40000, SIDE = 400 };
    const stage s = stage_open(state);
    generator random = {3};
    SET_RULE(s, 0, 0, .actions = SWATH_IGNORE);
    for (int i = 0; i < COUNT; i++) stage_add(s, scattered(&random, 2, 0, SIDE));
    ADD(s, .shape = stage_box(s, SIDE, 0.5F, 1), .position = {SIDE / 2.0F, SIDE / 2.0F},
        .angle = 0.785F, .layer = 1, .motion = SWATH_STATIC);
    assert_ok(swath_detect(s.world));
    assert_true(stats_of(s.world).contacts > 200);
    assert_between(stats_of(s.world).candidates, 200, COUNT / 5);
    stage_close(s);
}

static void small_clusters_that_lie_far_apart_have_few_candidates(void **state) {
    enum { CLUSTERS = 300, EACH = 100 };
    const stage s = stage_open(state);
    generator random = {4};
    for (int c = 0; c < CLUSTERS; c++) {
        const body corner = scattered(&random, s.dimensions, 0, 2e4);
        for (int i = 0; i < EACH; i++) {
            body b = scattered(&random, s.dimensions, 0, s.dimensions == 2 ? 20 : 8);
            for (int axis = 0; axis < 3; axis++) b.position[axis] += corner.position[axis];
            stage_add(s, b);
        }
    }
    assert_ok(swath_detect(s.world));
    assert_between(stats_of(s.world).candidates, CLUSTERS, 3 * stats_of(s.world).contacts);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(teams_meet_all_but_their_own),
        IN_2D_AND_3D(piles_of_one_team_are_not_searched),
        IN_2D(movers_that_ignore_statics_are_not_tested_against_them),
        IN_2D_AND_3D(a_rule_takes_effect_on_statics_that_were_sorted_together),
        IN_2D_AND_3D(slanted_walls_meet_all_that_touch_them),
        IN_2D(a_diagonal_wall_is_not_tested_against_all_in_its_box),
        IN_2D_AND_3D(small_clusters_that_lie_far_apart_have_few_candidates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

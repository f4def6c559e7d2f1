/* Swept bodies meet in the order of time. */
#include "support/stage.h"

#include <math.h>

static void a_bullet_stops_at_an_enemy_before_a_wall(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 1, .actions = SWATH_SEPARATE | SWATH_SWEPT);
    const swath_id bullet = ADD(s, .radius = 0.05F, .velocity = {300}),
                   first = ADD(s, .position = {1.5F}, .radius = 0.5F, .mass = 100, .layer = 1);
    ADD(s, .position = {3}, .radius = 0.5F, .mass = 100, .layer = 1);
    ADD(s, .position = {5}, .radius = 0.5F, .layer = WALL_LAYER, .motion = SWATH_STATIC);
    stage_run(s, 1);
    assert_int_equal(swath_get_impacts(s.world)->count, 1);
    assert_near(stage_get(s, bullet).position[0], 1, 0.1);
    assert_near(stage_get(s, first).velocity[0], 2.97, 0.05);
    stage_close(s);
}

static void a_halted_target_is_hit_where_it_stands(void **state) {
    for (int k = 0; k < 10; k++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 1, .actions = SWATH_SEPARATE | SWATH_SWEPT);
        SET_RULE(s, 1, 1, .actions = SWATH_IGNORE);
        /* Equal and opposite momenta stop the target near x = 0.08. */
        ADD(s, .radius = 0.5F, .velocity = {120}, .mass = 4);
        ADD(s, .position = {1}, .radius = 0.1F, .velocity = {-480}, .layer = 1);
        ADD(s, .position = {0.03F * (float)k - 0.3F, -8}, .radius = 0.1F, .velocity = {0, 600},
            .layer = 1);
        stage_run(s, 1);
        const swath_impacts *impacts = swath_get_impacts(s.world);
        assert_int_equal(impacts->count, 2);
        assert_int_equal(impacts->b[1], 2);
        stage_close(s);
    }
}

static void a_heavy_bullet_ploughs_through_light_bodies(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 1, .actions = SWATH_SEPARATE | SWATH_SWEPT);
    const swath_id bullet = ADD(s, .radius = 1, .velocity = {100}, .mass = 1000);
    for (int i = 0; i < 40; i++) {
        const float aside = 0.6F + 0.1F * (float)(i % 5);
        ADD(s, .position = {3 + 0.6F * (float)i, i & 1 ? aside : -aside}, .radius = 0.2F,
            .mass = 0.1F, .layer = 1);
    }
    stage_run(s, 30);
    assert_near(stage_get(s, bullet).position[0], 49.8, 0.3);
    assert_true(stage_get(s, bullet).velocity[0] < 100);
    stage_close(s);
}

static void an_impact_has_its_impulse_point_and_layers(void **state) {
    for (int separates = 0; separates < 2; separates++) {
        const stage s = stage_open(state);
        SET_RULE(s, 3, 5, .actions = separates ? SWATH_SEPARATE | SWATH_SWEPT : SWATH_SWEPT,
                 .restitution = 0.5F);
        ADD(s, .position = {0, 2, 7}, .radius = 0.25F, .velocity = {300}, .mass = 2, .layer = 5);
        ADD(s, .position = {3, 2, 7}, .radius = 1, .mass = 6, .layer = 3);
        stage_run(s, 1);
        const swath_impacts *impacts = swath_get_impacts(s.world);
        assert_int_equal(impacts->count, 1);
        assert_int_equal(impacts->a[0], 1);
        assert_int_equal(impacts->layer_a[0], 3);
        assert_int_equal(impacts->layer_b[0], 5);
        /* One and a half times the closing speed, times the reduced mass. */
        assert_near(impacts->impulse[0], separates ? 1.5 * 300 * 1.5 : 0, 1);
        assert_near(impacts->point_x[0], 2, 0.02);
        assert_near(impacts->point_y[0], 2, 0.02);
        if (s.dimensions == 3)
            assert_near(impacts->point_z[0], 7, 0.02);
        else
            assert_null(impacts->point_z);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_bullet_stops_at_an_enemy_before_a_wall),
        IN_2D_AND_3D(a_halted_target_is_hit_where_it_stands),
        IN_2D_AND_3D(a_heavy_bullet_ploughs_through_light_bodies),
        IN_2D_AND_3D(an_impact_has_its_impulse_point_and_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A body that turns meets what lies in its arc. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

static const float RATES[] = {20, 60, 240};

static void add_blade(stage s, float from, float to, float radius, float spin) {
    const swath_id blade = ADD(s, .shape = stage_segment(s, from, 0, to, 0), .radius = radius,
                               .motion = SWATH_KINEMATIC);
    if (s.dimensions == 2)
        SET_BODY(s, blade, .angular_velocity = &spin);
    else
        SET_BODY(s, blade, .angular_velocity_z = &spin);
}

static void a_flipper_knocks_the_ball_ahead(void **state) {
    for (int k = 0; k < 20; k++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_SWEPT);
        add_blade(s, 0, 100, 5, 15);
        const float bearing = 0.4F + 0.02F * (float)k;
        const swath_id ball =
            ADD(s, .position = {80 * cosf(bearing), 80 * sinf(bearing)}, .radius = 8);
        stage_run(s, 6);
        const body found = stage_get(s, ball);
        assert_true(atan2f(found.position[1], found.position[0]) > 1.5F ||
                    length_of(found.position) > 100);
        /* The flipper moves at 1200 there; sliding to its tip adds to that. */
        assert_near(length_of(found.velocity), 1600, 700);
        stage_close(s);
    }
}

static void a_sword_hits_all_in_its_reach_and_no_others(void **state) {
    enum { WITHIN = 100, ALL = 130 };
    generator random = {1};
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        const stage s = stage_open(state);
        SET_RULE(s, 1, 1, .actions = SWATH_IGNORE);
        SET_RULE(s, 0, 1, .actions = SWATH_SWEPT);
        add_blade(s, 0.6F, 5, 0.1F, 25);
        for (int i = 0; i < ALL; i++) {
            const float away = i < WITHIN ? (float)random_between(&random, 1, 5.2)
                                          : (float)random_between(&random, 5.4, 6),
                        bearing = 2.4F * (float)i;
            ADD(s, .position = {away * cosf(bearing), away * sinf(bearing)}, .radius = 0.2F,
                .layer = 1);
        }
        bool hit[ALL + 1] = {false};
        for (long left = lroundf(0.3F * RATES[r]); left > 0; left--) {
            assert_ok(swath_step(s.world, 1 / RATES[r]));
            const swath_impacts *impacts = swath_get_impacts(s.world);
            for (size_t i = 0; i < impacts->count; i++) hit[impacts->b[i]] = true;
        }
        for (int i = 0; i < ALL; i++) assert_int_equal(hit[i + 1], i < WITHIN);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_flipper_knocks_the_ball_ahead),
        IN_2D_AND_3D(a_sword_hits_all_in_its_reach_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

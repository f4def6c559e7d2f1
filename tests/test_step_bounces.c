/* Bounces keep energy, and make none. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

static const float RATES[] = {20, 60, 240};

static void a_bounce_in_a_wedge_adds_no_speed(void **state) {
    const float half = 0.17453F;
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .restitution = 0.8F);
    for (int side = -1; side <= 1; side += 2)
        ADD(s, .shape = stage_segment(s, 0, 0, (float)side * 30 * sinf(half), 30 * cosf(half)),
            .motion = SWATH_STATIC);
    const swath_id ball =
        ADD(s, .position = {0, 0.495F / sinf(half)}, .radius = 0.5F, .velocity = {1});
    stage_run(s, 1);
    assert_near(length_of(stage_get(s, ball).velocity), 0, 1.01);
    stage_close(s);
}

/* Checks every step for gains, and gives the share of the energy that is left at the end. */
static double energy_kept(void **state, int across, float spacing, float speed, float gravity) {
    const stage s = stage_open(state);
    generator random = {1};
    const float half = (float)across * spacing / 2;
    stage_set_gravity(s, 0, -gravity);
    SET_RULE(s, 0, 0, .restitution = 1);
    SET_RULE(s, 0, WALL_LAYER, .restitution = 1);
    stage_block(s, -half - 3, 0, 3, 99);
    stage_block(s, half + 3, 0, 3, 99);
    stage_block(s, 0, -3.5F, 99, 3);
    stage_block(s, 0, 2 * half + 2.5F, 99, 3);
    swath_id ids[100];
    size_t count = 0;
    for (int row = 0; row < across; row++) {
        for (int place = 0; place < across; place++) {
            const float vx = (float)random_between(&random, -speed, speed);
            const float vy = (float)random_between(&random, -speed, speed);
            ids[count++] = ADD(s,
                               .position = {((float)place + 0.5F) * spacing - half,
                                            ((float)row + 0.5F) * spacing - 0.5F},
                               .radius = 0.5F, .velocity = {vx, vy});
        }
    }
    const double first = stage_energy(s, ids, count, gravity);
    double share = 1;
    for (int step = 0; step < 1800; step++) {
        stage_run(s, 1);
        share = stage_energy(s, ids, count, gravity) / first;
        assert_near(share, 0, 1.05);
    }
    stage_close(s);
    return share;
}

static void elastic_balls_in_a_tight_box_gain_no_energy(void **state) {
    energy_kept(state, 6, 1.033F, 2, 10);
}

static void an_elastic_gas_keeps_its_energy(void **state) {
    assert_near(energy_kept(state, 10, 3, 5, 0), 1, 0.05);
}

static void a_few_elastic_balls_keep_their_energy_under_gravity(void **state) {
    assert_near(energy_kept(state, 2, 4, 4, 10), 1, 0.1);
}

static void a_ricochet_loses_none_of_its_way(void **state) {
    for (size_t r = 0; r < COUNT_OF(RATES); r++) {
        for (int swept = 0; swept < 2; swept++) {
            const stage s = stage_open(state);
            SET_RULE(s, 0, WALL_LAYER,
                     .actions = swept ? SWATH_SEPARATE | SWATH_SWEPT : SWATH_SEPARATE,
                     .restitution = 1);
            stage_block(s, -305, 0, 5, 5000);
            stage_block(s, 305, 0, 5, 5000);
            const swath_id ball = ADD(s, .velocity = {2300, 500}, .radius = 8);
            stage_run_for(s, 4, RATES[r]);
            assert_near(stage_get(s, ball).position[1], 2000, 20);
            assert_near(fabsf(stage_get(s, ball).velocity[0]), 2300, 20);
            stage_close(s);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_bounce_in_a_wedge_adds_no_speed),
        IN_2D_AND_3D(elastic_balls_in_a_tight_box_gain_no_energy),
        IN_2D_AND_3D(an_elastic_gas_keeps_its_energy),
        IN_2D_AND_3D(a_few_elastic_balls_keep_their_energy_under_gravity),
        IN_2D_AND_3D(a_ricochet_loses_none_of_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

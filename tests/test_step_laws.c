/* What holds at every step of seeded random scenes, at any scale and in any company. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

enum { COUNT = 27, SEEDS = 48, STEPS = 40 };

static const float RESTITUTIONS[] = {0, 0.5F, 1}, STEP_TIMES[] = {0.05F, TICK, 1.0F / 240};

/* Balls, boxes and capsules that start apart and converge. */
static void scatter(stage s, int seed, float unit, swath_id *ids) {
    generator random = {(uint64_t)seed};
    SET_RULE(s, 0, 0, .actions = SWATH_REPORT | SWATH_SEPARATE | (seed & 1 ? SWATH_SWEPT : 0),
             .restitution = RESTITUTIONS[seed % 3]);
    const float half = 0.3F * unit;
    const swath_shape shapes[] = {0, stage_box(s, half, half, half),
                                  stage_segment(s, -half / 2, 0, half / 2, 0)};
    const int across = s.dimensions == 2 ? 5 : 3;
    for (int i = 0; i < COUNT; i++) {
        const int cell[] = {i % across, s.dimensions == 2 ? i / across : i / across % across,
                            i / 9};
        body added = {.shape = shapes[i % 3],
                      .radius = i % 3 == 1 ? 0 : half,
                      .mass = (float)random_between(&random, 1, 10)};
        for (uint32_t axis = 0; axis < s.dimensions && axis < 3; axis++) {
            const float place = (float)cell[axis] - (float)(across - 1) / 2;
            added.position[axis] =
                unit * (1.4F * place + (float)random_between(&random, -0.2, 0.2));
            added.velocity[axis] = unit * ((float)random_between(&random, -2, 2) - 2 * place);
        }
        ids[i] = stage_add(s, added);
    }
}

static void kinetic_energy_never_grows(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        const stage s = stage_open(state);
        swath_id ids[COUNT];
        scatter(s, seed, 1, ids);
        double before = stage_energy(s, ids, COUNT, 0);
        for (int step = 0; step < STEPS; step++) {
            assert_ok(swath_step(s.world, STEP_TIMES[seed / 6 % 3]));
            const double after = stage_energy(s, ids, COUNT, 0);
            assert_near(after / before, 0, 1.0001);
            before = after;
        }
        stage_close(s);
    }
}

/* Gives the number of contacts. */
static size_t check_impulses(stage s, const swath_id *ids, float dt) {
    double momentum[COUNT][3];
    for (int i = 0; i < COUNT; i++) {
        const body found = stage_get(s, ids[i]);
        for (int axis = 0; axis < 3; axis++)
            momentum[i][axis] = (double)found.mass * found.velocity[axis];
    }
    assert_ok(swath_step(s.world, dt));
    const swath_contacts *contacts = swath_get_contacts(s.world);
    const float *normals[] = {contacts->normal_x, contacts->normal_y, contacts->normal_z};
    for (size_t i = 0; i < contacts->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double passed =
                normals[axis] ? (double)normals[axis][i] * contacts->impulse[i] : 0;
            momentum[contacts->a[i]][axis] -= passed;
            momentum[contacts->b[i]][axis] += passed;
        }
    }
    for (int i = 0; i < COUNT; i++) {
        const body found = stage_get(s, ids[i]);
        for (int axis = 0; axis < 3; axis++)
            assert_near((double)found.mass * found.velocity[axis], momentum[i][axis], 0.01);
    }
    return contacts->count;
}

/* Even seeds do not sweep. */
static void listed_impulses_are_the_change_of_momentum(void **state) {
    size_t contacts = 0;
    for (int seed = 0; seed < SEEDS; seed += 2) {
        const stage s = stage_open(state);
        swath_id ids[COUNT];
        scatter(s, seed, 1, ids);
        for (int step = 0; step < STEPS; step++)
            contacts += check_impulses(s, ids, STEP_TIMES[seed / 6 % 3]);
        stage_close(s);
    }
    assert_true(contacts > 1000);
}

static void swept_balls_on_a_line_keep_their_order(void **state) {
    generator random = {1};
    for (int k = 0; k < 300; k++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_SWEPT,
                 .restitution = RESTITUTIONS[k % 3]);
        swath_id ids[8];
        const int count = 4 + k % 5;
        for (int i = 0; i < count; i++)
            ids[i] = ADD(s, .position = {(float)i}, .radius = 0.25F,
                         .velocity = {(float)random_between(&random, -120, 120)});
        for (int step = 0; step < 10; step++) {
            stage_run(s, 1);
            for (int i = 0; i < count - 1; i++)
                assert_true(stage_get(s, ids[i]).position[0] <
                            stage_get(s, ids[i + 1]).position[0]);
        }
        stage_close(s);
    }
}

static void metres_and_pixels_behave_alike(void **state) {
    for (int seed = 0; seed < 6; seed++) {
        const stage metres = stage_open(state), pixels = stage_open(state);
        swath_id small[COUNT], large[COUNT];
        scatter(metres, seed, 1, small);
        scatter(pixels, seed, 32, large);
        stage_run(metres, STEPS);
        stage_run(pixels, STEPS);
        for (int i = 0; i < COUNT; i++) {
            const body a = stage_get(metres, small[i]), b = stage_get(pixels, large[i]);
            for (int axis = 0; axis < 3; axis++)
                assert_near(b.position[axis] / 32, a.position[axis], 0.01);
        }
        stage_close(metres);
        stage_close(pixels);
    }
}

static void a_far_crowd_does_not_spoil_a_small_group(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 1, 1, .restitution = 1);
    for (int row = 0; row < 50; row++) {
        for (int place = 0; place < 50; place++)
            ADD(s, .position = {0.99F * (float)place, 500 + 0.99F * (float)row}, .radius = 0.5F,
                .velocity = {2.5F - 0.1F * (float)place});
    }
    const swath_id cue = ADD(s, .position = {-1.3F}, .radius = 0.5F, .velocity = {5}, .layer = 1);
    swath_id last = 0;
    for (int i = 0; i < 5; i++) last = ADD(s, .position = {(float)i}, .radius = 0.5F, .layer = 1);
    stage_block(s, -1, 20, 1, 5);
    ADD(s, .position = {0.495F, 20}, .radius = 0.5F);
    const swath_id heavy =
        ADD(s, .position = {2, 20}, .radius = 0.5F, .mass = 100, .velocity = {-5});
    stage_run(s, 60);
    assert_near(stage_get(s, cue).velocity[0], 0, 0.25);
    assert_near(stage_get(s, last).velocity[0], 5, 0.25);
    assert_near(stage_get(s, heavy).velocity[0], 0, 0.5);
    assert_near(stage_get(s, heavy).position[0], 1.5, 0.1);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(kinetic_energy_never_grows),
        IN_2D_AND_3D(listed_impulses_are_the_change_of_momentum),
        IN_2D_AND_3D(swept_balls_on_a_line_keep_their_order),
        IN_2D_AND_3D(metres_and_pixels_behave_alike),
        IN_2D_AND_3D(a_far_crowd_does_not_spoil_a_small_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

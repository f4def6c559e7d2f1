/* swath_tune with a `dt`: it times steps, and the world must not notice. */
#include "support/jobs.h"
#include "support/scene.h"
#include "support/snapshots.h"
#include "support/state_digest.h"

#include <math.h>
#include <stdlib.h>

#define DT (1.0F / 60)

static swath_status tune(swath_world *world, double dt, const swath_tuning **tuning) {
    return swath_tune(
        world,
        SWATH_ARGS(swath_tune_options, .max_threads = 3, .frames = 1, .period = 1e-6, .dt = dt),
        tuning);
}

static void assert_alike(const model *tuned, const model *plain) {
    assert_int_equal(hash_of(tuned->world), hash_of(plain->world));
    assert_int_equal(digest_state(tuned->world, tuned->dimensions),
                     digest_state(plain->world, plain->dimensions));
    const saved_world saved = save_world(plain->world);
    assert_saves_as(tuned->world, saved);
    free(saved.bytes);
}

/* The tuned step has another length, so that anything it left behind would show in the real one. */
static void tune_one_and_step_both(const model *tuned, const model *plain) {
    const swath_tuning *tuning = NULL;
    assert_ok(tune(tuned->world, 3 * DT, &tuning));
    assert_int_equal(tuning->count, 3);
    assert_true(tuning->seconds[0] > 0 && tuning->paced_seconds[2] > 0);
    assert_alike(tuned, plain);
    assert_ok(swath_step(tuned->world, DT));
    assert_ok(swath_step(plain->world, DT));
    assert_alike(tuned, plain);
}

static void set_gravity(const model *m) {
    assert_ok(swath_set_physics(m->world, SWATH_ARGS(swath_physics, .gravity_y = -9)));
}

static scene start_game(const recipe *wanted) {
    const swath_options options = {
        .struct_size = sizeof options, .threads = 2, .parallel_for = run_backwards};
    scene s = scene_create(wanted, 41, &options);
    set_gravity(s.model);
    model_set_rule(s.model, 0, 0, SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS | SWATH_POINTS, 0);
    model_set_rule(s.model, 0, 1, SWATH_REPORT | SWATH_SEPARATE | SWATH_SWEPT, 0);
    return s;
}

static void remove_one(model *m) {
    size_t index = 0;
    while (!m->ids[index]) index++;
    const swath_id id = m->ids[index];
    model_remove(m, 1, &id);
}

/* A removal leaves end events and a free index for the next real frame to deal with. */
static void a_game_goes_on_as_without_tuning(void **state) {
    scene tuned = start_game(*state), plain = start_game(*state);
    for (int frame = 0; frame < 4; frame++) {
        tune_one_and_step_both(tuned.model, plain.model);
        remove_one(tuned.model);
        remove_one(plain.model);
    }
    assert_true(swath_get_contacts(tuned.model->world)->count > 0);
    assert_int_equal(stats_of(tuned.model->world).threads, 2);
    model_destroy(tuned.model);
    model_destroy(plain.model);
}

/* A row of balls that overlap. Its world has no columns for velocities until it is stepped. */
static model *make_row(uint32_t dimensions, size_t count) {
    model *m = model_create(SWATH_ARGS(swath_options, .dimensions = dimensions));
    set_gravity(m);
    for (size_t i = 0; i < count; i++) {
        const body ball = {.position = {0.9F * (float)i}, .radius = 0.5F};
        model_add(m, 1, &ball, COLUMN_POSITION | COLUMN_RADIUS, NULL);
    }
    return m;
}

static void check_row(uint32_t dimensions, size_t count, bool detects_first) {
    model *tuned = make_row(dimensions, count), *plain = make_row(dimensions, count);
    if (detects_first) {
        assert_ok(swath_detect(tuned->world));
        assert_ok(swath_detect(plain->world));
    }
    for (int frame = 0; frame < 2; frame++) tune_one_and_step_both(tuned, plain);
    model_destroy(tuned);
    model_destroy(plain);
}

static void a_world_that_never_moved_stays_as_it_was(void **state) {
    (void)state;
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        check_row(dimensions, 0, false);
        check_row(dimensions, 100, false);
        check_row(dimensions, 100, true);
    }
}

static void bad_lengths_are_refused(void **state) {
    const model *m = *state;
    const double lengths[] = {-DT, 2.0 * SWATH_MAX_VALUE, NAN, INFINITY, -INFINITY};
    const swath_tuning *tuning = NULL;
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        assert_refused(tune(m->world, lengths[i], &tuning), SWATH_INVALID_ARGUMENT, "dt");
    assert_null(tuning);
}

/* Detection would succeed here, so this also shows that steps are what is timed. */
static void a_step_that_would_fail_fails_the_tuning(void **state) {
    model *m = *state;
    model_add_one(m, (body){.velocity = {1e6F}, .radius = 1});
    const uint64_t before = digest_state(m->world, m->dimensions);
    const swath_tuning *tuning = NULL;
    assert_int_equal(tune(m->world, 1e6, &tuning), SWATH_LIMIT_EXCEEDED);
    assert_null(tuning);
    assert_int_equal(digest_state(m->world, m->dimensions), before);
    assert_ok(tune(m->world, 0, &tuning));
}

int main(void) {
    static const recipe games[] = {
        {"a game in 2D", 1500, .statics = 0.2, .layers = 2, .dimensions = 2, .driven = true},
        {"a game in 3D", 400, .statics = 0.2, .layers = 2, .dimensions = 3, .driven = true}};
    const struct CMUnitTest tests[] = {
        recipe_test(&games[0], a_game_goes_on_as_without_tuning),
        recipe_test(&games[1], a_game_goes_on_as_without_tuning),
        cmocka_unit_test(a_world_that_never_moved_stays_as_it_was),
        MODEL_TEST(bad_lengths_are_refused),
        MODEL_TEST(a_step_that_would_fail_fails_the_tuning),
        MODEL_TEST_3D(a_step_that_would_fail_fails_the_tuning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

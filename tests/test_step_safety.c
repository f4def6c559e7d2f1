/* A step fails cleanly, makes no NaN, gives the same bytes everywhere, and reuses its memory. */
#include "support/heap.h"
#include "support/jobs.h"
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

#define ALL_ACTIONS (SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS)

/* A crowd with some of everything, among walls and bullets. */
static void populate(stage s, int count) {
    SET_RULE(s, 0, 0, .actions = ALL_ACTIONS, .same_owner = ALL_ACTIONS,
             .same_owner_softness = 0.5F);
    SET_RULE(s, 0, 1, .actions = ALL_ACTIONS | SWATH_SWEPT, .restitution = 0.5F);
    stage_set_gravity(s, 1, -10);
    const swath_shape box = stage_box(s, 0.4F, 0.3F, 0.3F);
    const double side = s.dimensions == 2 ? sqrt(count) : cbrt(count);
    generator random = {9};
    for (int i = 0; i < count; i++) {
        body added = {.shape = i % 7 ? 0 : box, .layer = i % 50 == 1, .owner = (uint32_t)i % 3};
        added.radius = i == 3 ? (float)side / 8 : i % 7 ? 0.5F : 0;
        added.motion = i % 20 < 18 ? SWATH_DYNAMIC : 1 + (uint32_t)i % 2;
        added.mass = (float)random_between(&random, 0.5, 4);
        for (uint32_t axis = 0; axis < s.dimensions; axis++) {
            added.position[axis] = (float)random_between(&random, 0, floor(side));
            added.velocity[axis] =
                (float)random_between(&random, -2, 2) * (added.layer ? 50.0F : 1);
        }
        stage_add(s, added);
    }
}

static void a_step_of_zero_moves_nothing(void **state) {
    const stage s = stage_open(state);
    populate(s, 200);
    stage_run(s, 2);
    assert_ok(swath_detect(s.world));
    assert_ok(swath_detect(s.world));
    const uint64_t before = stage_digest(s);
    assert_ok(swath_step(s.world, 0));
    assert_ok(swath_step(s.world, -0.0F));
    assert_ok(swath_detect(s.world));
    assert_int_equal(stage_digest(s), before);
    stage_close(s);
}

static void a_refused_step_leaves_no_trace(void **state) {
    const stage s = stage_open(state), twin = stage_open(state);
    populate(s, 200);
    populate(twin, 200);
    const body runaway = {.position = {9e8F}, .velocity = {1e8F}};
    stage_add(s, runaway);
    stage_add(twin, runaway);
    for (int step = 0; step < 4; step++) {
        assert_refused(swath_step(s.world, -1), SWATH_INVALID_ARGUMENT, "dt");
        assert_refused(swath_step(s.world, NAN), SWATH_INVALID_ARGUMENT, "dt");
        assert_refused(swath_step(s.world, INFINITY), SWATH_INVALID_ARGUMENT, "dt");
        assert_refused(swath_step(s.world, 2), SWATH_LIMIT_EXCEEDED, "index 200,overflow");
        assert_refused(swath_step(s.world, 1e9F), SWATH_LIMIT_EXCEEDED, "overflow");
        assert_int_equal(stage_digest(s), stage_digest(twin));
        stage_run(s, 1);
        stage_run(twin, 1);
    }
    assert_int_equal(stage_digest(s), stage_digest(twin));
    stage_close(s);
    stage_close(twin);
}

static void a_step_without_memory_leaves_no_trace(void **state) {
    heap counts = {0};
    const stage s = stage_open_with(state, heap_options(&counts)), twin = stage_open(state);
    populate(s, 200);
    populate(twin, 200);
    int failures = 0;
    for (int step = 0; step < 4; step++) {
        /* What a failed step got it keeps, so each try gets one allocation further. */
        for (size_t allowed = 0;; allowed = 1, failures++) {
            counts.failing_request = counts.requests + allowed + 1;
            const swath_status status = swath_step(s.world, TICK);
            if (status == SWATH_OK) break;
            assert_refused(status, SWATH_OUT_OF_MEMORY, "");
            assert_int_equal(stage_digest(s), stage_digest(twin));
            assert_true(failures < 1000);
        }
        stage_run(twin, 1);
        assert_int_equal(stage_digest(s), stage_digest(twin));
    }
    assert_true(failures > 20);
    stage_close(s);
    stage_close(twin);
    assert_int_equal(counts.bytes, 0);
}

static float pick(generator *random, const float *values, size_t count) {
    return values[random_below(random, count)];
}

static void add_extreme_body(stage s, generator *random) {
    static const float lengths[] = {0, 0, 1e-42F, 1e-30F, 1e-6F, 1, 1, 1e6F};
    static const float masses[] = {1 / SWATH_MAX_MASS, 1, SWATH_MAX_MASS};
    body added = {.motion = random_below(random, 5) % 3};
    float half[3];
    added.mass = pick(random, masses, COUNT_OF(masses));
    added.radius = pick(random, lengths, COUNT_OF(lengths));
    for (uint32_t axis = 0; axis < 3; axis++) {
        half[axis] = pick(random, lengths, COUNT_OF(lengths));
        added.position[axis] = pick(random, lengths, COUNT_OF(lengths) - 1);
        added.velocity[axis] = -pick(random, lengths, COUNT_OF(lengths));
    }
    if (random_chance(random, 0.4)) added.shape = stage_box(s, half[0], half[1], half[2]);
    stage_add(s, added);
}

static void assert_all_finite(stage s) {
    const swath_contacts *contacts = swath_get_contacts(s.world);
    const swath_impacts *hits = swath_get_impacts(s.world);
    for (size_t i = 0; i < contacts->count; i++) assert_true(isfinite(contacts->impulse[i]));
    for (size_t i = 0; i < hits->count; i++)
        assert_true(isfinite(hits->time[i] + hits->normal_x[i] + hits->normal_y[i]));
    for (uint32_t index = 0; index < swath_index_limit(s.world); index++) {
        swath_id id;
        assert_ok(swath_get_ids(s.world, 1, &index, &id));
        const body now = stage_get(s, id);
        assert_true(isfinite(length_of(now.position) + length_of(now.velocity)));
    }
}

static void extreme_bodies_step_without_failure_or_nan(void **state) {
    static const float steps[] = {TICK, TICK, 1, 1e-42F, 1e-20F};
    for (uint64_t seed = 0; seed < 200; seed++) {
        const stage s = stage_open(state);
        generator random = {seed};
        SET_RULE(s, 0, 0, .actions = ALL_ACTIONS | (seed & 1 ? SWATH_SWEPT : 0),
                 .restitution = seed & 2 ? 1.0F : 0, .softness = seed & 4 ? 0.5F : 0);
        stage_set_gravity(s, 0, seed & 8 ? -10.0F : 0);
        for (int i = 0; i < 12; i++) add_extreme_body(s, &random);
        for (int step = 0; step < 8; step++) {
            assert_ok(swath_step(s.world, pick(&random, steps, COUNT_OF(steps))));
            assert_all_finite(s);
        }
        stage_close(s);
    }
}

static uint64_t play(void **state, swath_options options) {
    const stage s = stage_open_with(state, options);
    populate(s, 30000);
    stage_run(s, 3);
    assert_true(swath_get_impacts(s.world)->count > 0);
    assert_true(swath_get_end_events(s.world)->count > 0);
    const uint64_t digest = stage_digest(s);
    stage_close(s);
    return digest;
}

static void count_and_run_backwards(void *calls, uint32_t count, uint32_t workers, swath_task *task,
                                    void *context) {
    ++*(size_t *)calls;
    run_backwards(NULL, count, workers, task, context);
}

static void every_instruction_set_and_thread_count_gives_the_same_bytes(void **state) {
    const uint64_t wanted = play(state, (swath_options){.threads = 1});
    size_t calls = 0;
    assert_int_equal(wanted, play(state, (swath_options){.threads = 5,
                                                         .user = &calls,
                                                         .parallel_for = count_and_run_backwards}));
    assert_true(calls > 50);
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        const swath_options options = {
            .isa = isa, .threads = 1 + isa, .parallel_for = isa % 2 ? run_on_threads : NULL};
        if (isa_runs(isa)) assert_int_equal(play(state, options), wanted);
    }
}

static void a_settled_step_allocates_nothing(void **state) {
    heap counts = {0};
    const stage s = stage_open_with(state, heap_options(&counts));
    SET_RULE(s, 0, 0, .actions = ALL_ACTIONS | SWATH_SWEPT);
    stage_set_gravity(s, 0, -10);
    stage_wall(s, stage_box(s, 500, 1, 5), 0, -1, 0);
    for (int x = 0; x < 200; x++)
        for (int y = 0; y < 4; y++)
            ADD(s, .position = {2 * (float)x, 0.5F + (float)y}, .radius = 0.5F);
    stage_run(s, 30);
    const size_t requests = counts.requests;
    stage_run(s, 30);
    assert_int_equal(swath_get_contacts(s.world)->count, 800);
    assert_int_equal(counts.requests, requests);
    stage_close(s);
}

enum { NO_DETOUR, REFUSED_STEP, TUNING };

static uint64_t digest_after_detour(void **state, int detour) {
    stage s = stage_open(state);
    populate(s, 2000);
    const swath_id wall = ADD(s, .position = {4, 4}, .radius = 3, .motion = SWATH_STATIC);
    const swath_id runaway = ADD(s, .position = {-100}, .velocity = {1e9F});
    const swath_tuning *tuning;
    if (detour == REFUSED_STEP) assert_int_equal(swath_step(s.world, 100), SWATH_LIMIT_EXCEEDED);
    if (detour == TUNING)
        assert_ok(swath_tune(s.world, SWATH_ARGS(swath_tune_options, .max_threads = 1, .frames = 1),
                             &tuning));
    stage_set_velocity(s, runaway, 0, 0);
    assert_ok(swath_set_bodies(s.world, 1, &wall, SWATH_ARGS(swath_bodies, .x = &(float){5})));
    stage_run(s, 2);
    const uint64_t digest = stage_digest(s);
    stage_close(s);
    return digest;
}

/* Both sort the static bodies, and which of those count as changed decides the contacts' order. */
static void a_refusal_or_tuning_does_not_show_when_statics_change(void **state) {
    const uint64_t plain = digest_after_detour(state, NO_DETOUR);
    assert_int_equal(digest_after_detour(state, REFUSED_STEP), plain);
    assert_int_equal(digest_after_detour(state, TUNING), plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_step_of_zero_moves_nothing),
        IN_2D_AND_3D(a_refused_step_leaves_no_trace),
        IN_2D_AND_3D(a_refusal_or_tuning_does_not_show_when_statics_change),
        IN_2D_AND_3D(a_step_without_memory_leaves_no_trace),
        IN_2D_AND_3D(extreme_bodies_step_without_failure_or_nan),
        IN_2D_AND_3D(every_instruction_set_and_thread_count_gives_the_same_bytes),
        IN_2D_AND_3D(a_settled_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The same calls give the same bytes, whatever runs them. Worlds are large, since small ones stay
 * on one thread. */
#include "support/digest.h"
#include "support/jobs.h"
#include "support/odd_mode.h"
#include "support/scene.h"

#include <stdlib.h>

enum { FRAMES = 2 };

static const recipe recipes[] = {
    {.name = "circles", .count = 70000, .shapes = CIRCLES},
    {.name = "a corridor", .count = 45000, .shapes = CIRCLES, .layout = ROW, .details = true},
    {.name = "everything",
     .count = 45000,
     .layers = 3,
     .statics = 0.2,
     .giants = 0.0001,
     .strays = 0.001,
     .details = true},
    {.name = "spheres", .dimensions = 3, .count = 45000, .shapes = CIRCLES},
    {.name = "everything in 3D",
     .dimensions = 3,
     .count = 20000,
     .layers = 3,
     .statics = 0.2,
     .giants = 0.0001,
     .strays = 0.001,
     .details = true},
};

static uint64_t play(const recipe *wanted, const swath_options *options) {
    scene s = scene_create(wanted, 31, options);
    uint64_t digest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame > 0) scene_churn(&s);
        assert_ok(swath_detect(s.model->world));
        assert_true(swath_get_contacts(s.model->world)->count > wanted->count / 10);
        digest = digest_contacts(digest, s.model->world);
    }
    model_destroy(s.model);
    return digest;
}

static void count_and_run_backwards(void *calls, uint32_t count, uint32_t workers, swath_task *task,
                                    void *context) {
    ++*(size_t *)calls;
    assert_between(workers, 1, 5);
    run_backwards(NULL, count, workers, task, context);
}

static void check_recipe(void **state) {
    static const uint32_t thread_counts[] = {1, 2, 3, 8};
    size_t calls = 0;
    const uint64_t wanted = play(*state, SWATH_ARGS(swath_options, .threads = 5, .user = &calls,
                                                    .parallel_for = count_and_run_backwards));
    assert_true(calls > 0);
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        for (size_t i = 0; isa_runs(isa) && i < COUNT_OF(thread_counts); i++) {
            const swath_options options = {.struct_size = sizeof options,
                                           .isa = isa,
                                           .threads = thread_counts[i],
                                           .parallel_for =
                                               thread_counts[i] > 2 ? run_on_threads : NULL};
            if (play(*state, &options) != wanted)
                fail_msg("%s on %u threads gives other bytes", swath_isa_name(isa),
                         options.threads);
        }
    }
}

static void threads_may_change_between_frames(void **state) {
    (void)state;
    scene steady = scene_create(&recipes[2], 32, SWATH_ARGS(swath_options, .threads = 1));
    scene varied =
        scene_create(&recipes[2], 32, SWATH_ARGS(swath_options, .parallel_for = run_on_threads));
    for (uint32_t frame = 0; frame < 5; frame++) {
        assert_ok(swath_set_threads(varied.model->world, 1 + frame * 5 % 8));
        assert_ok(swath_detect(steady.model->world));
        assert_ok(swath_detect(varied.model->world));
        assert_int_equal(digest_contacts(0, varied.model->world),
                         digest_contacts(0, steady.model->world));
        scene_churn(&steady);
        scene_churn(&varied);
    }
    model_destroy(steady.model);
    model_destroy(varied.model);
}

/* Like a job system whose workers have a mode of their own. */
static void run_in_odd_mode(void *user, uint32_t count, uint32_t workers, swath_task *task,
                            void *context) {
    const fenv_t before = odd_mode_enter();
    const bool flushed = flushes_denormals();
    run_backwards(user, count, workers, task, context);
    const bool kept = rounds_upwards() && flushes_denormals() == flushed;
    fesetenv(&before);
    assert_true(kept);
}

/* Callbacks that count the calls made in another mode than the caller's, and leave yet another. */
static void note_mode_and_spoil_it(void *user) {
    *(size_t *)user += !rounds_upwards();
    fesetround(FE_DOWNWARD);
}

static void run_and_spoil(void *user, uint32_t count, uint32_t workers, swath_task *task,
                          void *context) {
    note_mode_and_spoil_it(user);
    run_backwards(user, count, workers, task, context);
}

static void *allocate_and_spoil(void *user, size_t size, size_t alignment) {
    note_mode_and_spoil_it(user);
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release_and_spoil(void *user, void *memory, size_t size) {
    (void)size;
    note_mode_and_spoil_it(user);
    free(memory);
}

/* Gives a new world the shapes and bodies of `source`, and does no arithmetic of its own. */
static uint64_t replay(const model *source, const swath_options *options) {
    swath_options chosen = *options;
    chosen.dimensions = source->dimensions;
    model *m = model_create(&chosen);
    body *bodies = zeroed(source->index_limit, sizeof *bodies);
    for (size_t i = 0; i < source->outline_count; i++)
        model_add_shape(m, source->outlines[i].count, source->outlines[i].vertices);
    for (size_t i = 0; i < source->index_limit; i++) {
        bodies[i] = source->bodies[i];
        if (!bodies[i].shape) continue;
        bodies[i].shape =
            m->outlines[model_outline(source, bodies[i].shape) - source->outlines].handle;
    }
    model_set_rule(m, 0, 0, SWATH_REPORT | SWATH_CONTAINMENT | SWATH_POINTS, 0);
    model_add(m, source->index_limit, bodies, COLUMN_ALL, NULL);
    assert_ok(swath_detect(m->world));
    uint64_t digest = digest_contacts(0, m->world);
    for (size_t i = 0; i < 100; i++) {
        const swath_bodies a = body_view(&bodies[i], m->dimensions, COLUMN_ALL);
        const swath_bodies b = body_view(&bodies[i + 1], m->dimensions, COLUMN_ALL);
        swath_touch touch = {.struct_size = sizeof touch};
        assert_ok(swath_test_pair(m->world, &a, &b, &touch));
        digest = digest_bytes(digest, &touch.depth, sizeof touch.depth);
        digest = digest_bytes(digest, &touch.normal_x, sizeof touch.normal_x);
    }
    free(bodies);
    model_destroy(m);
    return digest;
}

static void check_float_modes(const recipe *wanted) {
    const scene s = scene_create(wanted, 33, NULL);
    const uint64_t plain = replay(s.model, SWATH_ARGS(swath_options, .threads = 1));
    assert_int_equal(
        replay(s.model, SWATH_ARGS(swath_options, .threads = 3, .parallel_for = run_in_odd_mode)),
        plain);
    for (uint32_t threads = 1; threads <= 2; threads++) {
        const fenv_t before = odd_mode_enter();
        const bool flushed = flushes_denormals();
        const uint64_t odd = replay(s.model, SWATH_ARGS(swath_options, .threads = threads));
        const bool kept = rounds_upwards() && flushes_denormals() == flushed;
        fesetenv(&before);
        assert_true(kept);
        assert_int_equal(odd, plain);
    }
    size_t in_other_modes = 0;
    const fenv_t before = odd_mode_enter();
    const uint64_t spoilt =
        replay(s.model, SWATH_ARGS(swath_options, .threads = 3, .user = &in_other_modes,
                                   .parallel_for = run_and_spoil, .allocate = allocate_and_spoil,
                                   .release = release_and_spoil));
    fesetenv(&before);
    assert_int_equal(in_other_modes, 0);
    assert_int_equal(spoilt, plain);
    model_destroy(s.model);
}

static void the_callers_rounding_is_ignored_and_kept(void **state) {
    (void)state;
    check_float_modes(&(recipe){.count = 40000, .shapes = SMALL_SHAPES, .statics = 0.2});
    check_float_modes(&(recipe){.dimensions = 3, .count = 5000, .statics = 0.2});
}

/* At this scale, most depths are denormal. */
static void the_callers_flush_to_zero_is_ignored_and_kept(void **state) {
    (void)state;
    check_float_modes(&(recipe){.count = 40000, .shapes = CIRCLES, .scale = 1e-38});
}

int main(void) {
    struct CMUnitTest tests[3 + COUNT_OF(recipes)] = {
        cmocka_unit_test(threads_may_change_between_frames),
        cmocka_unit_test(the_callers_rounding_is_ignored_and_kept),
        cmocka_unit_test(the_callers_flush_to_zero_is_ignored_and_kept),
    };
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        tests[3 + i] = recipe_test(&recipes[i], check_recipe);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

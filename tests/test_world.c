/* Options, names, statistics and tuning. */
#include "support/digest.h"
#include "support/jobs.h"
#include "support/scene.h"
#include "support/verify.h"

#include <stdio.h>
#include <string.h>

static void the_version_matches_the_header(void **state) {
    (void)state;
    char wanted[32];
    snprintf(wanted, sizeof wanted, "%d.%d.%d", SWATH_VERSION_MAJOR, SWATH_VERSION_MINOR,
             SWATH_VERSION_PATCH);
    assert_string_equal(swath_version(), wanted);
}

static void every_status_has_its_own_text(void **state) {
    (void)state;
    for (swath_status a = SWATH_OK; a <= SWATH_UNSUPPORTED; a++)
        for (swath_status b = SWATH_OK; b < a; b++)
            assert_string_not_equal(swath_status_text(a), swath_status_text(b));
    assert_string_equal(swath_status_text(SWATH_OUT_OF_MEMORY), "out of memory");
    assert_non_null(swath_status_text((swath_status)99));
    assert_non_null(swath_last_error());
}

static void instruction_sets_are_named_and_obeyed(void **state) {
    static const char *const names[] = {"best", "portable", "sse2", "avx2", "avx512", "neon"};
    uint32_t widest = 0;
    for (uint32_t isa = 0; isa < COUNT_OF(names); isa++) {
        assert_string_equal(swath_isa_name(isa), names[isa]);
        if (isa == SWATH_ISA_BEST || !isa_runs(isa)) continue;
        model *m = model_create(SWATH_ARGS(swath_options, .isa = isa));
        assert_int_equal(stats_of(m->world).isa, isa);
        model_destroy(m);
        widest = isa;
    }
    assert_null(swath_isa_name(COUNT_OF(names)));
    assert_true(isa_runs(SWATH_ISA_PORTABLE));
    assert_false(isa_runs(SWATH_ISA_SSE2) && isa_runs(SWATH_ISA_NEON));
    const uint32_t chosen = stats_of(((model *)*state)->world).isa;
    assert_true(chosen == widest || (chosen == SWATH_ISA_AVX2 && widest == SWATH_ISA_AVX512));
}

static void must_not_be_called(void *user, uint32_t count, uint32_t workers, swath_task *task,
                               void *context) {
    (void)user, (void)task, (void)context;
    fail_msg("a small job became %u tasks for %u workers", count, workers);
}

static void a_small_world_stays_on_the_calling_thread(void **state) {
    (void)state;
    scene s =
        scene_create(&(recipe){.count = 200, .statics = 0.3}, 71,
                     SWATH_ARGS(swath_options, .threads = 8, .parallel_for = must_not_be_called));
    assert_true(verify_detect(s.model) > 0);
    model_destroy(s.model);
}

static void the_thread_count_can_be_set_and_reset(void **state) {
    (void)state;
    model *m = model_create(SWATH_ARGS(swath_options, .parallel_for = run_backwards));
    const uint32_t usual = stats_of(m->world).threads;
    assert_between(usual, 1, SWATH_MAX_THREADS);
    assert_ok(swath_set_threads(m->world, SWATH_MAX_THREADS));
    assert_refused(swath_set_threads(m->world, SWATH_MAX_THREADS + 1), SWATH_LIMIT_EXCEEDED,
                   "threads");
    assert_int_equal(stats_of(m->world).threads, SWATH_MAX_THREADS);
    assert_ok(swath_set_threads(m->world, 0));
    assert_int_equal(stats_of(m->world).threads, usual);
    model_destroy(m);
}

static void stats_describe_the_last_frame(void **state) {
    (void)state;
    scene s = scene_create(&(recipe){.count = 3000, .statics = 0.3}, 72, NULL);
    const size_t contacts = verify_detect(s.model);
    const swath_stats stats = stats_of(s.model->world);
    assert_int_equal(stats.struct_size, sizeof stats);
    assert_int_equal(stats.bodies, 3000);
    assert_int_equal(stats.shapes, s.model->outline_count);
    assert_int_equal(stats.contacts, contacts);
    assert_between(stats.candidates, contacts, 20 * contacts);
    double total = 0;
    for (size_t i = 0; i < stats.phase_count; i++) {
        assert_true(strlen(stats.phase_names[i]) > 0 && stats.phase_seconds[i] >= 0);
        total += stats.phase_seconds[i];
    }
    assert_true(total > 0);
    model_destroy(s.model);
}

static void check_tuning(const swath_tuning *tuning) {
    static const uint32_t tried[] = {1, 2, 3, 4, 6};
    assert_int_equal(tuning->count, COUNT_OF(tried));
    assert_memory_equal(tuning->threads, tried, sizeof tried);
    double best = tuning->paced_seconds[0];
    for (size_t i = 0; i < tuning->count; i++) {
        assert_true(tuning->seconds[i] > 0 && tuning->paced_seconds[i] > 0);
        assert_true(tuning->paced_cpu_seconds[i] >= 0);
        if (tuning->paced_seconds[i] < best) best = tuning->paced_seconds[i];
    }
    size_t fewest = 0;
    while (tuning->paced_seconds[fewest] > 1.1 * best) fewest++;
    assert_int_equal(tuning->recommended, tuning->threads[fewest]);
}

static void tuning_recommends_and_changes_nothing(void **state) {
    (void)state;
    const recipe game = {.count = 2000, .statics = 0.3, .layers = 2};
    const swath_options options = {
        .struct_size = sizeof options, .threads = 5, .parallel_for = run_backwards};
    scene tuned = scene_create(&game, 73, &options), plain = scene_create(&game, 73, &options);
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(swath_detect(tuned.model->world));
        assert_ok(swath_detect(plain.model->world));
        scene_churn(&tuned);
        scene_churn(&plain);
        const swath_tuning *tuning = NULL;
        assert_ok(swath_tune(
            tuned.model->world,
            SWATH_ARGS(swath_tune_options, .max_threads = 6, .frames = 3, .period = 1e-3),
            &tuning));
        check_tuning(tuning);
        assert_int_equal(digest_contacts(0, tuned.model->world),
                         digest_contacts(0, plain.model->world));
        assert_int_equal(stats_of(tuned.model->world).contacts,
                         stats_of(plain.model->world).contacts);
        assert_int_equal(stats_of(tuned.model->world).threads, 5);
    }
    verify_bodies(tuned.model);
    model_destroy(tuned.model);
    model_destroy(plain.model);
}

static void an_empty_world_can_be_tuned(void **state) {
    const swath_tuning *tuning = NULL;
    assert_ok(swath_tune(((model *)*state)->world,
                         SWATH_ARGS(swath_tune_options, .frames = 1, .period = 1e-4), &tuning));
    assert_true(tuning->count >= 1 && tuning->threads[0] == 1);
    assert_between(tuning->recommended, 1, tuning->threads[tuning->count - 1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_matches_the_header),
        cmocka_unit_test(every_status_has_its_own_text),
        MODEL_TEST(instruction_sets_are_named_and_obeyed),
        cmocka_unit_test(a_small_world_stays_on_the_calling_thread),
        cmocka_unit_test(the_thread_count_can_be_set_and_reset),
        cmocka_unit_test(stats_describe_the_last_frame),
        cmocka_unit_test(tuning_recommends_and_changes_nothing),
        MODEL_TEST(an_empty_world_can_be_tuned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

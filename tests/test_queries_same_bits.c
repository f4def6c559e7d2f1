/* Queries give the same bytes however they are run, and leave frames alone. */
#include "support/digest.h"
#include "support/inquiry.h"
#include "support/jobs.h"
#include "support/odd_mode.h"

/* Enough queries in a call for three workers. */
enum { MANY = 1600, ASKERS = 4 };

static const recipe mixed[] = {
    {.count = 1500, .shapes = SMALL_SHAPES, .layers = 3, .statics = 0.3},
    {.count = 300, .shapes = SMALL_SHAPES, .layers = 3, .statics = 0.3, .dimensions = 3},
    {.count = 30000, .shapes = CIRCLES},
};

static uint64_t digest_queries(const recipe *wanted, swath_options options, bool in_odd_mode) {
    options.struct_size = sizeof options;
    scene s = scene_create(wanted, 3, &options);
    swath_query *query;
    uint64_t digest = 0;
    assert_ok(swath_create_query(s.model->world, &query));
    for (inquiry_kind kind = 0; kind < INQUIRY_KINDS; kind++) {
        inquiry asked = inquiry_draw(&s, kind, MANY);
        asked.filter.max_hits = 3;
        const swath_hits *hits;
        fenv_t usual;
        fegetenv(&usual);
        if (in_odd_mode) odd_mode_enter();
        const swath_status status = inquiry_run(&asked, s.model->world, query, &hits);
        const bool is_odd = rounds_upwards();
        fesetenv(&usual);
        assert_ok(status);
        assert_true(is_odd == in_odd_mode);
        assert_true(hits->count > MANY / 4);
        digest = digest_hits(digest, hits, MANY);
        inquiry_free(&asked);
        model_add_one(s.model, scene_body(&s));
    }
    swath_destroy_query(query);
    model_destroy(s.model);
    return digest;
}

static void on_any_threads_and_instructions(void **state) {
    (void)state;
    const swath_options crews[] = {{.threads = 2},
                                   {.threads = 3, .parallel_for = run_on_threads},
                                   {.threads = 7, .parallel_for = run_backwards}};
    for (const recipe *r = mixed; r < mixed + COUNT_OF(mixed); r++) {
        const uint64_t wanted = digest_queries(r, (swath_options){.threads = 1}, false);
        for (size_t i = 0; i < COUNT_OF(crews); i++)
            assert_int_equal(digest_queries(r, crews[i], i == 1), wanted);
        for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++)
            if (isa_runs(isa))
                assert_int_equal(
                    digest_queries(r, (swath_options){.threads = 1, .isa = isa}, false), wanted);
    }
}

typedef struct asker {
    const swath_world *world;
    swath_query *query;
    inquiry asked;
    uint64_t digest; /* Zero if the call failed. */
} asker;

static void ask(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    asker *own = (asker *)context + index;
    const swath_hits *hits;
    own->digest = inquiry_run(&own->asked, own->world, own->query, &hits) == SWATH_OK
                      ? digest_hits(1, hits, own->asked.count)
                      : 0;
}

/* Each round starts with tiles that are out of date, so the threads race to refresh them. */
static void from_several_threads_at_once(void **state) {
    (void)state;
    scene s = scene_create(&mixed[0], 4, NULL);
    asker askers[ASKERS];
    for (uint32_t i = 0; i < ASKERS; i++) {
        askers[i] = (asker){.world = s.model->world, .asked = inquiry_draw(&s, i, 30)};
        assert_ok(swath_create_query(s.model->world, &askers[i].query));
    }
    for (int round = 0; round < 12; round++) {
        if (round % 2) scene_churn(&s);
        model_add_one(s.model, scene_body(&s));
        run_on_threads(NULL, ASKERS, ASKERS, ask, askers);
        for (uint32_t i = 0; i < ASKERS; i++) {
            const uint64_t together = askers[i].digest;
            ask(askers, i, 0);
            assert_true(together != 0 && together == askers[i].digest);
        }
    }
    for (uint32_t i = 0; i < ASKERS; i++) {
        inquiry_free(&askers[i].asked);
        swath_destroy_query(askers[i].query);
    }
    model_destroy(s.model);
}

/* A job system that, while it waits, runs another query on the waiting thread. */
static void run_with_a_query(void *user, uint32_t count, uint32_t workers, swath_task *task,
                             void *context) {
    asker *other = user;
    if (other->query) ask(other, 0, 0);
    run_backwards(NULL, count, workers, task, context);
}

static void from_within_a_job_system(void **state) {
    (void)state;
    asker inner = {0};
    scene s = scene_create(
        &mixed[2], 5,
        SWATH_ARGS(swath_options, .threads = 4, .user = &inner, .parallel_for = run_with_a_query));
    asker outer = {.world = s.model->world, .asked = inquiry_draw(&s, BY_SHAPE, MANY)};
    inner = (asker){.world = s.model->world, .asked = inquiry_draw(&s, BY_SHAPE, 5)};
    assert_ok(swath_create_query(s.model->world, &outer.query));
    assert_ok(swath_create_query(s.model->world, &inner.query));
    ask(&outer, 0, 0);
    assert_true(outer.digest != 0 && inner.digest != 0);
    for (asker *each = &inner; each; each = each == &inner ? &outer : NULL) {
        inquiry_free(&each->asked);
        swath_destroy_query(each->query);
    }
    model_destroy(s.model);
}

static uint64_t digest_frames(bool with_queries) {
    scene s = scene_create(&mixed[0], 6, NULL);
    asker own = {.world = s.model->world, .asked = inquiry_draw(&s, BY_CAST, 10)};
    uint64_t digest = 0;
    assert_ok(swath_create_query(s.model->world, &own.query));
    for (int frame = 0; frame < 10; frame++) {
        for (int spawn = 0; spawn < 40; spawn++) {
            model_add_one(s.model, scene_body(&s));
            if (with_queries) ask(&own, 0, 0);
        }
        assert_ok(swath_step(s.model->world, 0.02f));
        if (with_queries) ask(&own, 0, 0);
        digest = digest_contacts(digest, s.model->world);
    }
    assert_true(with_queries == (own.digest != 0));
    inquiry_free(&own.asked);
    swath_destroy_query(own.query);
    model_destroy(s.model);
    return digest;
}

static void frames_are_unchanged_by_queries(void **state) {
    (void)state;
    assert_int_equal(digest_frames(true), digest_frames(false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_any_threads_and_instructions),
        cmocka_unit_test(from_several_threads_at_once),
        cmocka_unit_test(from_within_a_job_system),
        cmocka_unit_test(frames_are_unchanged_by_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

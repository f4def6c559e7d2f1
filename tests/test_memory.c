/* The caller's allocator: what is asked of it, and what happens when it has nothing. */
#include "support/digest.h"
#include "support/heap.h"
#include "support/jobs.h"
#include "support/scene.h"
#include "support/verify.h"

static const recipe mixed = {
    .count = 400, .layers = 3, .statics = 0.3, .giants = 0.005, .details = true};

static void stats_match_the_allocator_and_nothing_leaks(void **state) {
    (void)state;
    heap counts = {0};
    const swath_options options = heap_options(&counts);
    scene s = scene_create(&mixed, 81, &options);
    for (int frame = 0; frame < 10; frame++) {
        verify_detect(s.model);
        scene_churn(&s);
        assert_int_equal(stats_of(s.model->world).memory, counts.bytes);
        assert_int_equal(stats_of(s.model->world).allocations, counts.requests);
    }
    model_destroy(s.model);
    assert_int_equal(counts.bytes, 0);
}

/* Bodies shake about their places, as a crowd at rest does. */
static void shake(scene *s, int frame) {
    model *m = s->model;
    for (size_t i = 0; i < m->index_limit; i++) {
        if (m->bodies[i].motion == SWATH_STATIC) continue;
        body moved = m->bodies[i];
        moved.position[i % 2] += (frame + (int)(i / 2)) % 2 ? 0.0625F : -0.0625F;
        model_set(m, 1, &m->ids[i], &moved, COLUMN_POSITION);
    }
    assert_ok(swath_detect(m->world));
}

static void check_settles(recipe wanted, size_t count, uint32_t threads) {
    heap counts = {0};
    swath_options options = heap_options(&counts);
    options.threads = threads;
    options.parallel_for = run_on_threads;
    wanted.count = count;
    scene s = scene_create(&wanted, 82, &options);
    s.model->strided = true;
    for (int frame = 0; frame < 4; frame++) shake(&s, frame);
    const size_t requests = counts.requests;
    for (int frame = 4; frame < 10; frame++) shake(&s, frame);
    assert_int_equal(counts.requests, requests);
    model_destroy(s.model);
}

static void a_settled_frame_allocates_nothing(void **state) {
    (void)state;
    check_settles(mixed, 1000, 1);
    check_settles((recipe){.shapes = CIRCLES}, 50000, 1);
    check_settles((recipe){.shapes = SMALL_SHAPES, .statics = 0.1, .layers = 2}, 50000, 3);
}

/* Runs a frame in which the n-th request for memory fails; false if it makes fewer. */
static bool check_failing_frame(size_t n, uint64_t *digest) {
    heap counts = {0};
    const swath_options options = heap_options(&counts);
    scene s = scene_create(&mixed, 83, &options);
    swath_world *world = s.model->world;
    assert_ok(swath_detect(world));
    s.recipe.count = 600;
    for (int i = 0; i < 600; i++) model_add_one(s.model, scene_body(&s));
    const uint64_t before = digest_contacts(0, world);

    counts.failing_request = counts.requests + n;
    const swath_status status = swath_detect(world);
    const bool reached = counts.requests >= counts.failing_request;
    if (reached) {
        assert_refused(status, SWATH_OUT_OF_MEMORY, "memory");
        assert_int_equal(digest_contacts(0, world), before);
        verify_bodies(s.model);
    }
    assert_ok(reached ? swath_detect(world) : status);
    *digest = digest_contacts(0, world);
    model_destroy(s.model);
    assert_int_equal(counts.bytes, 0);
    return reached;
}

static void a_frame_without_memory_changes_nothing(void **state) {
    (void)state;
    uint64_t wanted, digest;
    assert_false(check_failing_frame(1000000, &wanted));
    size_t n = 1;
    for (; check_failing_frame(n, &digest); n++) assert_int_equal(digest, wanted);
    assert_true(n > 1);
}

static void adding_without_memory_changes_nothing(void **state) {
    (void)state;
    static body bodies[5000];
    heap counts = {0};
    const swath_options options = heap_options(&counts);
    model *m = model_create(&options);
    for (int i = 0; i < 10; i++) model_add_circle(m, (float)i, 0, 0.75F);
    for (size_t i = 0; i < COUNT_OF(bodies); i++) bodies[i] = body_default();
    const swath_bodies columns = body_view(bodies, 2, COLUMN_ALL);

    for (size_t n = 1;; n++) {
        counts.failing_request = counts.requests + n;
        const swath_status status = swath_add_bodies(m->world, COUNT_OF(bodies), &columns, NULL);
        if (status == SWATH_OK && n > 1) break;
        assert_refused(status, SWATH_OUT_OF_MEMORY, "memory");
        counts.failing_request = 0;
        verify_bodies(m);
        assert_int_equal(verify_detect(m), 9);
    }
    assert_int_equal(stats_of(m->world).bodies, 10 + COUNT_OF(bodies));
    model_destroy(m);
    assert_int_equal(counts.bytes, 0);
}

static void creating_without_memory_leaks_nothing(void **state) {
    (void)state;
    swath_world *world = NULL;
    for (size_t n = 1; !world; n++) {
        heap counts = {.failing_request = n};
        const swath_options options = heap_options(&counts);
        const swath_status status = swath_create(&options, &world);
        assert_int_equal(status, counts.requests < n ? SWATH_OK : SWATH_OUT_OF_MEMORY);
        assert_int_equal(world != NULL, status == SWATH_OK);
        swath_destroy(world);
        assert_int_equal(counts.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stats_match_the_allocator_and_nothing_leaks),
        cmocka_unit_test(a_settled_frame_allocates_nothing),
        cmocka_unit_test(a_frame_without_memory_changes_nothing),
        cmocka_unit_test(adding_without_memory_changes_nothing),
        cmocka_unit_test(creating_without_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

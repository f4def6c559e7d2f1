/* Memory after a peak. */
#include "support/model.h"
#include "support/snapshots.h"
#include "support/state_digest.h"

#include <stdlib.h>

enum { PILE = 700, MEGABYTE = 1000000 };

/* Each letter is a frame: d detects, and s steps. */
static void run_frames(swath_world *world, const char *frames) {
    for (; *frames; frames++)
        assert_ok(*frames == 's' ? swath_step(world, 1e-4F) : swath_detect(world));
}

static void check_trim_keeps_results(swath_world *world, uint32_t dimensions) {
    const swath_contacts *contacts = swath_get_contacts(world), held = *contacts;
    const uint64_t before = digest_state(world, dimensions);
    assert_ok(swath_trim(world));
    assert_int_equal(digest_state(world, dimensions), before);
    assert_ptr_equal(contacts->a, held.a);
    assert_ptr_equal(contacts->points, held.points);
    assert_ptr_equal(contacts->impulse, held.impulse);
}

static void check_pile(uint32_t dimensions, uint32_t actions, const char *during,
                       const char *after) {
    model *m = model_create(SWATH_ARGS(swath_options, .dimensions = dimensions));
    swath_world *world = m->world;
    swath_id pile[PILE];
    model_set_rule(m, 0, 0, actions, 0);
    assert_ok(swath_set_physics(world, SWATH_ARGS(swath_physics, .iterations = 1)));
    for (int i = 0; i < 2; i++) model_add_one(m, (body){.position = {99, (float)i}, .radius = 1});
    for (int i = 0; i < PILE; i++)
        pile[i] = model_add_one(m, (body){.position = {(float)i / PILE}, .radius = 1});
    run_frames(world, during);
    const size_t peak = stats_of(world).memory;
    assert_true(peak > (size_t)4 * MEGABYTE);
    assert_ok(swath_remove_bodies(world, PILE, pile));
    run_frames(world, after);
    /* End events take memory of their own. */
    if (!(actions & SWATH_EVENTS)) assert_between(stats_of(world).memory, 1, peak + MEGABYTE);
    check_trim_keeps_results(world, dimensions);
    assert_between(stats_of(world).memory, 1, MEGABYTE / 2);
    assert_int_equal(swath_get_contacts(world)->count, 1);

    run_frames(world, "ssddssdd");
    const size_t settled = stats_of(world).allocations;
    run_frames(world, "sdssdd");
    assert_int_equal(stats_of(world).allocations, settled);
    model_destroy(m);
}

static void a_pile_leaves_no_memory_behind(void **state) {
    const uint32_t dimensions = ((model *)*state)->dimensions;
    static const char *const frames[] = {"d", "dd", "ddd", "s", "ss", "sss"};
    for (size_t during = 0; during < COUNT_OF(frames); during++)
        for (size_t after = 0; after < COUNT_OF(frames); after += dimensions - 1)
            check_pile(dimensions, SWATH_REPORT | SWATH_SEPARATE, frames[during], frames[after]);
    const uint32_t all =
        SWATH_REPORT | SWATH_POINTS | SWATH_CONTAINMENT | SWATH_EVENTS | SWATH_SWEPT;
    check_pile(dimensions, all, "ss", "dd");
    check_pile(dimensions, all, "ds", "sss");
}

/* Room for events goes by the pairs that might have one, which is far more than those that do. */
static void many_open_events_allocate_nothing(void **state) {
    model *m = *state;
    model_set_rule(m, 0, 0, SWATH_EVENTS, 0);
    for (int i = 0; i < PILE; i++) model_add_circle(m, 0, 0, 1);
    run_frames(m->world, "dddd");
    const size_t settled = stats_of(m->world).allocations;
    run_frames(m->world, "ddd");
    assert_int_equal(stats_of(m->world).allocations, settled);
}

static void a_large_world_that_was_replaced_is_given_back(void **state) {
    enum { COUNT = 40000 };
    model *m = *state;
    model_add_one(m, (body){.radius = 1});
    model_add_one(m, (body){.radius = 1, .motion = SWATH_STATIC});
    const saved_world small = save_world(m->world);
    body *bodies = zeroed(COUNT, sizeof *bodies);
    for (int i = 0; i < COUNT; i++) {
        bodies[i] =
            (body){.position = {(float)i}, .radius = 0.6F, .motion = i % 2 ? SWATH_STATIC : 0};
        if (i % 4 == 0)
            assert_ok(swath_add_shape(m->world, 1, (const float[3]){0}, &bodies[i].shape));
    }
    const swath_bodies columns = body_view(
        bodies, m->dimensions, COLUMN_POSITION | COLUMN_RADIUS | COLUMN_MOTION | COLUMN_SHAPE);
    assert_ok(swath_add_bodies(m->world, COUNT, &columns, NULL));
    swath_query *query = NULL;
    const swath_hits *hits = NULL;
    const swath_bodies origin = {.struct_size = sizeof origin};
    assert_ok(swath_create_query(m->world, &query));
    run_frames(m->world, "ss");
    assert_ok(swath_query_shapes(m->world, query, 1, &origin, NULL, &hits));

    assert_ok(swath_restore(m->world, small.size, small.bytes));
    assert_ok(swath_trim(m->world));
    assert_between(stats_of(m->world).memory, 1, MEGABYTE / 2);
    assert_saves_as(m->world, small);
    assert_ok(swath_query_shapes(m->world, query, 1, &origin, NULL, &hits));
    assert_int_equal(hits->count, 2);
    run_frames(m->world, "s");
    assert_int_equal(swath_get_contacts(m->world)->count, 1);
    swath_destroy_query(query);
    free(bodies);
    free(small.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(a_pile_leaves_no_memory_behind),
        MODEL_TEST_3D(a_pile_leaves_no_memory_behind),
        MODEL_TEST(many_open_events_allocate_nothing),
        MODEL_TEST(a_large_world_that_was_replaced_is_given_back),
        MODEL_TEST_3D(a_large_world_that_was_replaced_is_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

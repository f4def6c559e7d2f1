/* A program written against Swath 1.0. It must keep passing, unedited, with every later 1.x. */
#include "../support/assertions.h"
#include "abi/swath_1_0.h"

#include <string.h>

/* A struct of 1.0's size, followed by bytes that a newer library must neither read nor write. */
typedef union fenced {
    size_t struct_size;
    unsigned char bytes[1024];
    swath_stats stats;
    swath_touch touch;
} fenced;

enum { FENCE = 0xa5 };

static void *fence(fenced *room, const void *value) {
    memset(room, FENCE, sizeof *room);
    memcpy(room, value, *(const size_t *)value);
    return room;
}

#define OLD(type, ...) fence(&(fenced){0}, SWATH_ARGS(type, __VA_ARGS__))

static void assert_fence_stands(const fenced *room, size_t size) {
    for (size_t i = size; i < sizeof *room; i++) assert_int_equal(room->bytes[i], FENCE);
}

static swath_id ids[3];

/* Two circles that overlap by a half, and a bullet on its way to the first. */
static int create(void **state) {
    const float x[] = {0, 1.5f, 0}, y[] = {0, 0, -10}, radius[] = {1, 1, 0};
    const float velocity_y[] = {0, 0, 18};
    const uint32_t layer[] = {0, 0, 1};
    swath_world *world = NULL;
    assert_int_equal(swath_create(OLD(swath_options, .dimensions = 2, .threads = 1), &world), 0);
    *state = world;
    return (int)swath_add_bodies(world, 3,
                                 OLD(swath_bodies, .x = x, .y = y, .radius = radius, .layer = layer,
                                     .velocity_y = velocity_y),
                                 ids);
}

static int destroy(void **state) {
    swath_destroy(*state);
    return 0;
}

static void detects(void **state) {
    const uint32_t actions = SWATH_REPORT | SWATH_POINTS | SWATH_CONTAINMENT | SWATH_EVENTS;
    assert_int_equal(swath_set_rule(*state, 0, 0, OLD(swath_rule, .actions = actions)), SWATH_OK);
    assert_int_equal(swath_detect(*state), SWATH_OK);
    const swath_contacts *contacts = swath_get_contacts(*state);
    assert_int_equal(contacts->count, 1);
    assert_int_equal(contacts->b[0], SWATH_INDEX(ids[1]));
    assert_float_equal(contacts->depth[0], 0.5f, 1e-6f);
    assert_float_equal(contacts->normal_x[0], 1, 1e-6f);
    assert_int_equal(contacts->containment[0], 0);
    assert_int_equal(contacts->point_count[0], 1);
    assert_float_equal(contacts->points[0].x, 0.75f, 1e-6f);
    swath_range range;
    assert_int_equal(swath_get_range(*state, SWATH_BEGIN_EVENTS, 0, 0, &range), SWATH_OK);
    assert_int_equal(range.end - range.first, 1);

    assert_int_equal(swath_remove_bodies(*state, 1, &ids[1]), SWATH_OK);
    assert_int_equal(swath_remove_bodies(*state, 1, &ids[1]), SWATH_STALE_ID);
    assert_int_equal(swath_detect(*state), SWATH_OK);
    assert_int_equal(swath_get_end_events(*state)->count, 1);
    assert_int_equal(swath_get_end_events(*state)->flags[0], SWATH_B_REMOVED);
}

static void steps(void **state) {
    assert_int_equal(swath_set_rule(*state, 0, 0, OLD(swath_rule, .actions = SWATH_IGNORE)), 0);
    assert_int_equal(swath_set_rule(*state, 0, 1, OLD(swath_rule, .actions = SWATH_SWEPT)), 0);
    assert_int_equal(swath_set_physics(*state, OLD(swath_physics, .gravity_y = -2)), SWATH_OK);
    assert_int_equal(swath_step(*state, 1), SWATH_OK);
    const swath_impacts *impacts = swath_get_impacts(*state);
    assert_int_equal(impacts->count, 1);
    assert_float_equal(impacts->time[0], 0.5f, 1e-3f);
    float speed = 0;
    assert_int_equal(
        swath_get_bodies(*state, 1, &ids[2], OLD(swath_bodies_out, .velocity_y = &speed)), 0);
    assert_float_equal(speed, 16, 1e-5f);
}

static void runs_each_half(void **state) {
    const float low[] = {0, 1, 5}, high[] = {2, 3, 6};
    const swath_boxes *boxes =
        OLD(swath_boxes, .min_x = low, .min_y = low, .max_x = high, .max_y = high);
    const swath_pairs *pairs = NULL;
    assert_int_equal(swath_find_pairs(*state, 3, boxes, 0, NULL, &pairs), SWATH_OK);
    assert_int_equal(pairs->count, 1);
    assert_int_equal(pairs->b[0], 1);

    fenced room;
    swath_touch *touch = fence(&room, SWATH_ARGS(swath_touch, .touching = 0));
    assert_int_equal(swath_test_pair(*state, OLD(swath_bodies, .radius = &high[0]),
                                     OLD(swath_bodies, .x = &low[1]), touch),
                     SWATH_OK);
    assert_int_equal(touch->containment, SWATH_B_IN_A);
    assert_float_equal(touch->depth, 1, 1e-6f);
    assert_fence_stands(&room, sizeof *touch);
}

static void queries(void **state) {
    const float x = -5, reach = 10;
    const swath_bodies *ray = OLD(swath_bodies, .x = &x, .velocity_x = &reach);
    swath_query *query = NULL;
    const swath_hits *hits = NULL;
    assert_int_equal(swath_create_query(*state, &query), SWATH_OK);
    assert_int_equal(
        swath_query_casts(*state, query, 1, ray, OLD(swath_filter, .max_hits = 1), &hits), 0);
    assert_int_equal(hits->first[1], 1);
    assert_float_equal(hits->fraction[0], 0.4f, 1e-4f);
    assert_float_equal(hits->normal_x[0], -1, 1e-4f);
    assert_int_equal(swath_query_nearest(*state, query, 1,
                                         OLD(swath_bodies, .x = &x, .radius = &reach),
                                         OLD(swath_filter, .skip = ids), &hits),
                     SWATH_OK);
    assert_int_equal(hits->body[0], 1);
    assert_float_equal(hits->distance[0], 5.5f, 1e-5f);
    swath_destroy_query(query);
}

static void reports(void **state) {
    fenced room;
    swath_stats *stats = fence(&room, SWATH_ARGS(swath_stats, .bodies = 0));
    assert_int_equal(swath_get_stats(*state, stats), SWATH_OK);
    assert_int_equal(stats->bodies, 3);
    assert_int_equal(stats->threads, 1);
    assert_fence_stands(&room, sizeof *stats);

    const swath_tuning *tuning = NULL;
    assert_int_equal(
        swath_tune(*state, OLD(swath_tune_options, .max_threads = 1, .frames = 1), &tuning), 0);
    assert_int_equal(tuning->recommended, 1);
    assert_string_equal(swath_isa_name(SWATH_ISA_NEON), "neon");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(detects, create, destroy),
        cmocka_unit_test_setup_teardown(steps, create, destroy),
        cmocka_unit_test_setup_teardown(runs_each_half, create, destroy),
        cmocka_unit_test_setup_teardown(queries, create, destroy),
        cmocka_unit_test_setup_teardown(reports, create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

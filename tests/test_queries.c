/* Queries with known answers, bad input, and memory. */
#include "support/heap.h"
#include "support/inquiry.h"

#include <math.h>
#include <stdlib.h>

#define ONE(value) (&(const float){value})
#define AT(px, py, ...) SWATH_ARGS(swath_bodies, .x = ONE(px), .y = ONE(py), __VA_ARGS__)
#define RAY(px, py, dx, dy) AT(px, py, .velocity_x = ONE(dx), .velocity_y = ONE(dy))
#define BOX(left, bottom, right, top)                                                              \
    SWATH_ARGS(swath_boxes, .min_x = ONE(left), .min_y = ONE(bottom), .max_x = ONE(right),         \
               .max_y = ONE(top))
#define FIRST_HIT SWATH_ARGS(swath_filter, .max_hits = 1)

static swath_query *query_for(const model *m) {
    swath_query *query;
    assert_ok(swath_create_query(m->world, &query));
    return query;
}

static void touching_counts_and_bounds_alone_do_not(void **state) {
    model *m = *state;
    model_add_circle(m, 0, 0, 5);
    model_add_one(m, (body){.shape = model_add_shape(m, 3, (const float[]){0, 0, 4, 0, 0, 4}),
                            .position = {20, 0}});
    swath_query *query = query_for(m);
    const swath_hits *hits;
    const struct {
        float x, y;
        size_t count;
    } corners[] = {{3, 4, 1}, {3, 4.001f, 0}, {22, 2, 1}, {22, 2.001f, 0}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float x = corners[i].x, y = corners[i].y;
        assert_ok(swath_query_boxes(m->world, query, 1, BOX(x, y, x + 9, y + 9), NULL, &hits));
        assert_int_equal(hits->count, corners[i].count);
        assert_ok(swath_query_shapes(m->world, query, 1, AT(x, y, .radius = NULL), NULL, &hits));
        assert_int_equal(hits->count, corners[i].count);
        assert_true(!hits->distance && !hits->fraction && !hits->point_x && !hits->normal_x);
    }
    swath_destroy_query(query);
}

static void ties_go_by_index_and_stale_ids_skip_nothing(void **state) {
    model *m = *state;
    swath_id stale = model_add_circle(m, 9, 9, 1);
    model_remove(m, 1, &stale);
    for (int frame = 0; frame < 2; frame++) assert_ok(swath_detect(m->world));
    const swath_id first = model_add_circle(m, 3, 0, 1);
    assert_int_equal(SWATH_INDEX(first), SWATH_INDEX(stale));
    model_add_circle(m, -3, 0, 1);
    swath_query *query = query_for(m);
    const swath_hits *hits;
    const swath_id skips[] = {0, stale, first};
    for (size_t i = 0; i < COUNT_OF(skips); i++) {
        assert_ok(swath_query_nearest(m->world, query, 1, AT(0, 0, .radius = ONE(2)),
                                      SWATH_ARGS(swath_filter, .max_hits = 1, .skip = &skips[i]),
                                      &hits));
        assert_int_equal(hits->count, 1);
        assert_int_equal(hits->body[0], skips[i] == first);
        assert_near(hits->distance[0], 2, 0);
    }
    swath_destroy_query(query);
}

static void the_longest_ray_finds_a_thin_wall_and_a_speck(void **state) {
    model *m = *state;
    model_add_one(m, (body){.shape = model_add_shape(m, 2, (const float[]){0, -1, 0, 1}),
                            .position = {7, 0},
                            .motion = SWATH_STATIC});
    model_add_circle(m, 4e8f, 0, 0);
    for (int i = 0; i < 100; i++) model_add_circle(m, (float)i, 3, 0.001f);
    swath_query *query = query_for(m);
    const swath_hits *hits;
    assert_ok(swath_query_casts(m->world, query, 1, RAY(-5e8f, 0, 1e9f, 0), NULL, &hits));
    assert_int_equal(hits->count, 2);
    for (uint32_t h = 0; h < 2; h++) {
        assert_int_equal(hits->body[h], h);
        assert_near(hits->fraction[h], h ? 0.9 : 0.5, 1e-7);
        assert_near(hits->point_x[h], h ? 4e8 : 7, 1e-5);
        assert_near(hits->normal_x[h], -1, 0);
    }
    assert_true(!hits->point_z && !hits->normal_z && !hits->distance);
    swath_destroy_query(query);
}

/* The casts' stretches have grown far too long when they reach the crowd, and must shrink. */
static void a_crowd_seen_from_afar(void **state) {
    enum { SIDE = 200 };
    model *m = *state;
    body *crowd = zeroed((size_t)SIDE * SIDE, sizeof *crowd);
    for (int i = 0; i < SIDE * SIDE; i++)
        crowd[i] =
            (body){.position = {(float)(i % SIDE), floorf((float)i / SIDE)}, .radius = 0.25f};
    model_add(m, (size_t)SIDE * SIDE, crowd, COLUMN_POSITION | COLUMN_RADIUS, NULL);
    free(crowd);
    model_add_circle(m, -2e4f, -3e4f, 1);
    swath_query *query = query_for(m);
    const swath_hits *hits;
    const float start[] = {-1e4f, -9e3f}, way[] = {2e4f, 2e4f}, far[] = {1e9f, 1e9f};
    const swath_bodies *rays =
        SWATH_ARGS(swath_bodies, .x = start, .y = start, .velocity_x = way, .velocity_y = way);
    assert_ok(swath_query_casts(m->world, query, 2, rays, NULL, &hits));
    assert_int_equal(hits->count, 2 * SIDE);
    for (size_t h = 0; h < hits->count; h++) assert_int_equal(hits->body[h], h % SIDE * (SIDE + 1));

    assert_ok(swath_query_nearest(m->world, query, 2,
                                  SWATH_ARGS(swath_bodies, .x = start, .y = start, .radius = far),
                                  SWATH_ARGS(swath_filter, .max_hits = 3), &hits));
    assert_int_equal(hits->count, 6);
    assert_memory_equal(hits->body, ((const uint32_t[]){0, 1, SIDE, 0, 1, SIDE}), 24);
    swath_destroy_query(query);
}

static void assert_nearest(const model *m, swath_query *query, float x, swath_id wanted) {
    const swath_hits *hits;
    /* Often enough that the world finds a tree worth building. */
    for (int repeat = 0; repeat < 20; repeat++) {
        assert_ok(swath_query_nearest(m->world, query, 1, AT(x, x, .radius = ONE(1e9f)), FIRST_HIT,
                                      &hits));
        assert_int_equal(hits->count, 1);
        assert_int_equal(hits->body[0], SWATH_INDEX(wanted));
        assert_ok(swath_query_casts(m->world, query, 1, RAY(x, x, -1e6f, -1e6f), FIRST_HIT, &hits));
        assert_int_equal(hits->count, 1);
        assert_int_equal(hits->body[0], SWATH_INDEX(wanted));
    }
}

static void searches_across_a_gap_see_changes(void **state) {
    enum { SIDE = 20, COUNT = SIDE * SIDE };
    model *m = *state;
    swath_id ids[COUNT];
    for (int i = 0; i < COUNT; i++)
        ids[i] = model_add_circle(m, (float)(i % SIDE), floorf((float)i / SIDE), 0.25f);
    model_add_circle(m, 1e6f, 1e6f, 0.25f);
    swath_query *query = query_for(m);
    assert_nearest(m, query, 1e4f, ids[COUNT - 1]);
    for (int i = 0; i < 3; i++) {
        const float place = 100 * (float)(i + 1);
        model_set(m, 1, &ids[i], &(body){.position = {place, place}}, COLUMN_POSITION);
        assert_nearest(m, query, 1e4f, ids[i]);
    }
    model_remove(m, 3, ids);
    model_remove(m, SIDE, &ids[COUNT - SIDE]);
    for (int row = 0; row < SIDE - 1; row++) model_remove(m, 1, &ids[row * SIDE + SIDE - 1]);
    assert_nearest(m, query, 1e4f, ids[COUNT - SIDE - 2]);
    model_set(m, 1, &ids[5], &(body){.position = {900, 900}}, COLUMN_POSITION);
    assert_ok(swath_step(m->world, 0));
    assert_nearest(m, query, 1e4f, ids[5]);
    swath_destroy_query(query);
}

static void bad_input_keeps_the_last_hits(void **state) {
    model *m = *state, *other = model_create(NULL);
    const swath_world *world = m->world;
    const swath_shape gone = model_add_box(m, 1, 1);
    assert_ok(swath_remove_shape(m->world, gone));
    model_add_circle(m, 0, 0, 1);
    swath_query *query = query_for(m);
    const swath_hits *kept, *hits = NULL;
    assert_ok(swath_query_casts(world, query, 1, RAY(-3, 0, 4, 0), NULL, &kept));
    const uint64_t before = digest_hits(0, kept, 1);

    const swath_status bad = SWATH_INVALID_ARGUMENT;
    const swath_boxes *box = BOX(0, 0, 1, 1);
    assert_refused(swath_create_query(NULL, &query), bad, "world");
    assert_refused(swath_create_query(world, NULL), bad, "query");
    assert_refused(swath_query_boxes(NULL, query, 1, box, NULL, &hits), bad, "world");
    assert_refused(swath_query_boxes(world, NULL, 1, box, NULL, &hits), bad, "query");
    assert_refused(swath_query_boxes(world, query, 1, NULL, NULL, &hits), bad, "boxes");
    assert_refused(swath_query_boxes(world, query, 1, box, NULL, NULL), bad, "hits");
    assert_refused(swath_query_boxes(other->world, query, 1, box, NULL, &hits), bad, "another");
    assert_refused(swath_query_boxes(world, query, 1, box, &(swath_filter){0}, &hits), bad,
                   "filter,struct_size");
    assert_refused(swath_query_boxes(world, query, 1, BOX(2, 0, 1, 1), NULL, &hits), bad,
                   "box 0,min_x");
    assert_refused(swath_query_boxes(world, query, SIZE_MAX, box, NULL, &hits),
                   SWATH_LIMIT_EXCEEDED, "boxes");
    assert_refused(swath_query_shapes(world, query, 1, NULL, NULL, &hits), bad, "shapes");
    assert_refused(swath_query_shapes(world, query, 1, AT(0, 0, .z = ONE(0)), NULL, &hits), bad,
                   "z,3D");
    assert_refused(swath_query_shapes(world, query, 1, AT(0, 0, .shape = &gone), NULL, &hits),
                   SWATH_STALE_ID, "query 0,shape");
    assert_refused(swath_query_nearest(world, query, 1, RAY(0, 0, 0, 0), NULL, &hits), bad,
                   "radius");
    assert_refused(swath_query_nearest(world, query, 1, AT(0, 0, .radius = ONE(-1)), NULL, &hits),
                   bad, "query 0,negative");
    assert_refused(swath_query_nearest(world, query, 1, AT(0, 0, .radius = ONE(1), .shape = &gone),
                                       NULL, &hits),
                   bad, "shape");
    assert_refused(swath_query_casts(world, query, 1, RAY(0, 0, NAN, 0), NULL, &hits), bad,
                   "query 0,velocity_x");
    assert_null(hits);
    assert_int_equal(digest_hits(0, kept, 1), before);

    assert_ok(swath_query_nearest(world, query, 0, NULL, NULL, &hits));
    assert_true(hits->count == 0 && hits->first[0] == 0);
    swath_destroy_query(query);
    swath_destroy_query(NULL);
    model_destroy(other);
}

static void too_many_hits_are_refused(void **state) {
    (void)state;
    model *m = model_create(SWATH_ARGS(swath_options, .max_contacts = 3000));
    for (int i = 0; i < 3000; i++) model_add_circle(m, (float)i, 0, 0.25f);
    swath_query *query = query_for(m);
    const swath_hits *hits;
    const swath_bodies *everything = AT(0, 0, .radius = ONE(1e9f));
    assert_ok(swath_query_shapes(m->world, query, 1, everything, NULL, &hits));
    const uint64_t before = digest_hits(0, hits, 1);
    model_add_circle(m, 0, 0, 0);
    assert_refused(swath_query_shapes(m->world, query, 1, everything, NULL, &hits),
                   SWATH_LIMIT_EXCEEDED, "hits,3000");
    assert_refused(swath_query_casts(m->world, query, 1, RAY(0, 0, 4000, 0), NULL, &hits),
                   SWATH_LIMIT_EXCEEDED, "hits,3000");
    assert_int_equal(hits->count, 3000);
    assert_int_equal(digest_hits(0, hits, 1), before);
    assert_ok(swath_query_nearest(m->world, query, 1, everything, FIRST_HIT, &hits));
    assert_int_equal(hits->count, 1);
    swath_destroy_query(query);
    model_destroy(m);
}

/* Returns whether the call got as far as the request that fails. */
static bool survives_failure(inquiry_kind kind, size_t request, uint64_t *digest) {
    heap counts = {0};
    const swath_options options = heap_options(&counts);
    scene s = scene_create(&(recipe){.count = 300, .shapes = CIRCLES, .statics = 0.3}, 1, &options);
    const inquiry few = inquiry_draw(&s, BY_BOX, 3), many = inquiry_draw(&s, kind, 300);
    swath_query *query = query_for(s.model);
    const swath_hits *hits;
    assert_ok(inquiry_run(&few, s.model->world, query, &hits));
    const uint64_t before = digest_hits(0, hits, few.count);
    scene_churn(&s);

    counts.failing_request = counts.requests + request;
    const swath_status status = inquiry_run(&many, s.model->world, query, &hits);
    const bool failed = counts.requests >= counts.failing_request;
    assert_int_equal(status, failed ? SWATH_OUT_OF_MEMORY : SWATH_OK);
    if (failed) assert_int_equal(digest_hits(0, hits, few.count), before);
    counts.failing_request = 0;
    for (int repeat = 0; repeat < 3; repeat++)
        assert_ok(inquiry_run(&many, s.model->world, query, &hits));
    const size_t settled = counts.requests;
    assert_ok(inquiry_run(&many, s.model->world, query, &hits));
    assert_int_equal(counts.requests, settled);

    /* The hits and the query outlive the world. */
    model_destroy(s.model);
    *digest = digest_hits(0, hits, many.count);
    swath_destroy_query(query);
    assert_int_equal(counts.bytes, 0);
    inquiry_free(&few);
    inquiry_free(&many);
    return failed;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    for (inquiry_kind kind = 0; kind < INQUIRY_KINDS; kind++) {
        uint64_t wanted, digest;
        assert_false(survives_failure(kind, 1000, &wanted));
        size_t request = 1;
        for (; survives_failure(kind, request, &digest); request++)
            assert_int_equal(digest, wanted);
        assert_true(request > 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(touching_counts_and_bounds_alone_do_not),
        MODEL_TEST(ties_go_by_index_and_stale_ids_skip_nothing),
        MODEL_TEST(the_longest_ray_finds_a_thin_wall_and_a_speck),
        MODEL_TEST(a_crowd_seen_from_afar),
        MODEL_TEST(searches_across_a_gap_see_changes),
        MODEL_TEST(bad_input_keeps_the_last_hits),
        cmocka_unit_test(too_many_hits_are_refused),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

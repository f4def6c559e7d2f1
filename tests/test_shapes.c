/* Which rings are shapes, and how long a shape lives. */
#include "support/verify.h"

#include <math.h>

typedef struct ring {
    size_t count;
    float vertices[16];
} ring;

/* Probes a shape all over with a small circle. */
static void check_outline(model *m, size_t count, const float *vertices) {
    const body shape = {.shape = model_add_shape(m, count, vertices), .angle = 0.25F};
    for (int x = -5; x <= 5; x++)
        for (int y = -5; y <= 5; y++)
            verify_pair(m, &shape, &(body){.position = {(float)x, (float)y}, .radius = 0.4F});
}

static void untidy_convex_rings_are_fine(void **state) {
    static const ring rings[] = {
        {1, {1, 2}},
        {3, {1, 2, 1, 2, 1, 2}},
        {3, {-2, -2, 0, 0, 3, 3}},
        {3, {0, 0, 3, 3, -2, -2}},
        {3, {0, 0, 0, 3, 4, 0}},
        {5, {0, 0, 4, 0, 4, 0, 0, 3, 0, 0}},
        {8, {0, -2, 2, -2, 2, 0, 2, 2, 0, 2, -2, 2, -2, 0, -2, -2}},
        {4, {-3, 0, 0.1F, 0.031F, 3, 0.06F, 0, -2}},
        {3, {-4, 0, 4, 0, 0, 1e-5F}},
    };
    for (size_t i = 0; i < COUNT_OF(rings); i++)
        check_outline(*state, rings[i].count, rings[i].vertices);
}

static void expect_refusal(const model *m, size_t count, const float *vertices, swath_status status,
                           const char *phrases) {
    swath_shape shape = 77;
    const size_t before = stats_of(m->world).shapes;
    assert_refused(swath_add_shape(m->world, count, vertices, &shape), status, phrases);
    assert_int_equal(shape, 77);
    assert_int_equal(stats_of(m->world).shapes, before);
}

static void concave_and_crossing_rings_are_refused(void **state) {
    static const ring rings[] = {
        {4, {0, 0, 4, 0, 1, 1, 0, 4}},              /* A dart. */
        {4, {0, 0, 2, 2, 2, 0, 0, 2}},              /* A bow tie. */
        {5, {0, 10, 6, -8, -10, 3, 10, 3, -6, -8}}, /* A star. */
        {6, {0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4}},  /* Twice round. */
        {6, {0, 0, 3, 0, 1, 0, 4, 0, 4, 4, 0, 4}},  /* Back along an edge. */
        {5, {0, 0, 2, 0.001F, 4, 0, 4, 4, 0, 4}},   /* A shallow dent. */
        {6, {0, 0, 2, 1, 2, 1, 4, 0, 4, 4, 0, 4}},  /* A dent, repeated. */
    };
    static const float scales[] = {1, 1e-8F, 1e7F};
    for (size_t i = 0; i < COUNT_OF(rings) * COUNT_OF(scales); i++) {
        ring scaled = rings[i / COUNT_OF(scales)];
        for (size_t j = 0; j < 2 * scaled.count; j++)
            scaled.vertices[j] *= scales[i % COUNT_OF(scales)];
        expect_refusal(*state, scaled.count, scaled.vertices, SWATH_INVALID_ARGUMENT, "concave");
    }
}

static void bad_vertices_are_named(void **state) {
    const swath_status invalid = SWATH_INVALID_ARGUMENT;
    expect_refusal(*state, 3, (const float[]){0, 0, 1, 0, 0, NAN}, invalid, "vertex 2,not finite");
    expect_refusal(*state, 2, (const float[]){0, 0, -INFINITY, 0}, invalid, "vertex 1,not finite");
    expect_refusal(*state, 2, (const float[]){0, 0, 2e9F, 0}, SWATH_LIMIT_EXCEEDED, "vertex 1");
    expect_refusal(*state, 0, (const float[]){0, 0}, invalid, "");
    expect_refusal(*state, 3, NULL, invalid, "vertices,NULL");
}

static void fill_regular(float *vertices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double angle = 6.283185307179586 * (double)i / (double)count;
        vertices[2 * i] = (float)(4 * cos(angle));
        vertices[2 * i + 1] = (float)(4 * sin(angle));
    }
}

static void the_vertex_limit_counts_corners(void **state) {
    enum { MANY = 4 * SWATH_MAX_VERTICES };
    float vertices[2 * MANY] = {0};
    for (size_t i = 0; i < MANY - 1; i++) vertices[2 * i] = (float)i / SWATH_MAX_VERTICES;
    vertices[2 * MANY - 1] = 3;
    check_outline(*state, MANY, vertices);
    fill_regular(vertices, SWATH_MAX_VERTICES + 1);
    expect_refusal(*state, SWATH_MAX_VERTICES + 1, vertices, SWATH_LIMIT_EXCEEDED, "");
    fill_regular(vertices, SWATH_MAX_VERTICES);
    model_add_shape(*state, SWATH_MAX_VERTICES, vertices);
    /* The reference is slow beyond a few hundred; test_many_corners.c goes on from here. */
    fill_regular(vertices, 300);
    check_outline(*state, 300, vertices);

    model *m = *state;
    const swath_shape largest = m->outlines[m->outline_count - 1].handle;
    model_set_rule(m, 0, 0, SWATH_REPORT | SWATH_CONTAINMENT | SWATH_POINTS, 0);
    model_add_one(m, (body){.shape = largest});
    model_add_one(m, (body){.shape = largest, .position = {5, 3}, .angle = 1});
    assert_int_equal(verify_detect(m), 1);
}

static void an_outline_lives_until_its_last_body_goes(void **state) {
    model *m = *state;
    const body box = {.shape = model_add_box(m, 2, 2)};
    const swath_id first = model_add_one(m, box), second = model_add_one(m, box);
    model_add_circle(m, 2, 2, 0.5F);
    assert_ok(swath_remove_shape(m->world, box.shape));
    assert_int_equal(stats_of(m->world).shapes, 1);

    /* A new shape must not take the place of one that is still in use. */
    model_add_box(m, 0.25F, 0.25F);
    assert_int_equal(verify_detect(m), 3);
    model_remove(m, 2, (const swath_id[]){first, first});
    assert_int_equal(stats_of(m->world).shapes, 2);
    assert_int_equal(verify_detect(m), 1);
    model_set(m, 1, &second, &(body){0}, COLUMN_SHAPE);
    assert_int_equal(stats_of(m->world).shapes, 1);
    assert_int_equal(verify_detect(m), 0);
}

static void a_removed_handle_is_stale_for_good(void **state) {
    model *m = *state;
    const swath_shape shape = model_add_box(m, 1, 1);
    const swath_id id = model_add_one(m, (body){.shape = shape});
    const swath_bodies columns = {.struct_size = sizeof columns, .shape = &shape};
    swath_touch touch = {.struct_size = sizeof touch};
    assert_ok(swath_remove_shape(m->world, shape));
    for (int round = 0; round < 2; round++) {
        assert_refused(swath_remove_shape(m->world, shape), SWATH_STALE_ID, "shape");
        assert_refused(swath_add_bodies(m->world, 1, &columns, NULL), SWATH_STALE_ID, "shape");
        assert_refused(swath_test_pair(m->world, &columns, &columns, &touch), SWATH_STALE_ID,
                       "shape");
        model_set(m, 1, &id, &(body){0}, COLUMN_SHAPE);
        assert_int_not_equal(model_add_box(m, 3, 3), shape);
    }
    assert_ok(swath_remove_shape(m->world, 0));
    assert_refused(swath_remove_shape(m->world, UINT64_MAX), SWATH_STALE_ID, "shape");
}

static void shapes_that_come_and_go_take_no_more_memory(void **state) {
    model *m = *state;
    const swath_id id = model_add_circle(m, 0, 0, 0);
    model_add_one(m, (body){.shape = model_add_box(m, 1, 1), .position = {4, 0}});
    size_t settled = 0;
    for (size_t round = 0; round < 2000; round++) {
        float vertices[2 * 40];
        const size_t count = 3 + round % 37;
        fill_regular(vertices, count);
        const body changed = {.shape = model_add_shape(m, count, vertices)};
        model_set(m, 1, &id, &changed, COLUMN_SHAPE);
        assert_ok(swath_remove_shape(m->world, changed.shape));
        assert_int_equal(verify_detect(m), 1);
        if (round == 500) settled = stats_of(m->world).memory;
    }
    assert_int_equal(stats_of(m->world).shapes, 2);
    assert_true(stats_of(m->world).memory <= settled + 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(untidy_convex_rings_are_fine),
        MODEL_TEST(concave_and_crossing_rings_are_refused),
        MODEL_TEST(bad_vertices_are_named),
        MODEL_TEST(the_vertex_limit_counts_corners),
        MODEL_TEST(an_outline_lives_until_its_last_body_goes),
        MODEL_TEST(a_removed_handle_is_stale_for_good),
        MODEL_TEST(shapes_that_come_and_go_take_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

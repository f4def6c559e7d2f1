/* Bad input gets its status and a message that names element and cause, and changes nothing. */
#include "support/digest.h"
#include "support/heap.h"
#include "support/scene.h"
#include "support/verify.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define assert_invalid(call, phrases) assert_refused(call, SWATH_INVALID_ARGUMENT, phrases)

enum { BATCH = 37 };

static scene make_scene(void) {
    return scene_create(
        &(recipe){.count = 60, .layers = 2, .statics = 0.3, .details = true, .driven = true}, 91,
        NULL);
}

/* Every test here starts from this world, and must leave it as it was. */
static int set_up(void **state) {
    *state = make_scene().model;
    verify_detect(*state);
    return 0;
}

static int tear_down(void **state) {
    model *m = *state, *untouched = make_scene().model;
    verify_detect(untouched);
    assert_int_equal(digest_contacts(0, m->world), digest_contacts(0, untouched->world));
    verify_bodies(m);
    verify_detect(m);
    model_destroy(m);
    model_destroy(untouched);
    return 0;
}

static void expect_refused_batch(const model *m, const swath_bodies *columns, swath_status status,
                                 const char *phrases) {
    swath_id ids[BATCH] = {0};
    assert_refused(swath_add_bodies(m->world, BATCH, columns, ids), status, phrases);
    assert_memory_equal(ids, (swath_id[BATCH]){0}, sizeof ids);
    assert_refused(swath_set_bodies(m->world, BATCH, m->ids, columns), status, phrases);
}

/* Tries the value in the first, a middle and the last place, both packed and strided. */
static void expect_refused_value(const model *m, const column *entry, const void *value,
                                 swath_status status, const char *cause) {
    for (size_t place = 0; place < BATCH; place += BATCH / 2) {
        body bodies[BATCH];
        char phrases[100];
        for (size_t i = 0; i < BATCH; i++) bodies[i] = body_default();
        memcpy((char *)&bodies[place] + entry->in_body, value, entry->size);
        snprintf(phrases, sizeof phrases, "body %zu:,%s,%s", place, entry->name, cause);
        const swath_bodies strided = body_view(bodies, m->dimensions, COLUMN_WHOLE);
        const swath_bodies packed = body_pack(bodies, BATCH, m->dimensions, entry->set);
        expect_refused_batch(m, &strided, status, phrases);
        expect_refused_batch(m, &packed, status, phrases);
        body_free_packed(&packed);
    }
}

static const column *column_named(const char *name) {
    const column *entry = body_columns;
    while (strcmp(entry->name, name) != 0) entry++;
    return entry;
}

static void values_that_are_not_finite(void **state) {
    const float values[] = {NAN, -NAN, INFINITY, -INFINITY};
    for (const column *c = body_columns; c < body_columns + body_column_count; c++) {
        if (!column_holds_floats(c) || !column_is_in(c, 2, COLUMN_WHOLE)) continue;
        for (size_t i = 0; i < COUNT_OF(values); i++)
            expect_refused_value(*state, c, &values[i], SWATH_INVALID_ARGUMENT, "not finite");
    }
}

static void values_past_the_limit(void **state) {
    const float above = nextafterf(SWATH_MAX_VALUE, INFINITY), below = -above;
    for (const column *c = body_columns; c < body_columns + body_column_count; c++) {
        if (!column_holds_floats(c) || !column_is_in(c, 2, COLUMN_WHOLE - COLUMN_MASS)) continue;
        expect_refused_value(*state, c, &above, SWATH_LIMIT_EXCEEDED, "");
        if (c->set != COLUMN_RADIUS && c != column_named("max_acceleration") &&
            c != column_named("grip"))
            expect_refused_value(*state, c, &below, SWATH_LIMIT_EXCEEDED, "");
    }
}

static void values_out_of_their_range(void **state) {
    const swath_status invalid = SWATH_INVALID_ARGUMENT;
    expect_refused_value(*state, column_named("radius"), &(float){-2}, invalid, "negative,-2");
    expect_refused_value(*state, column_named("radius"), &(float){-1e-42F}, invalid, "negative");
    expect_refused_value(*state, column_named("mass"), &(float){0}, invalid, "positive");
    expect_refused_value(*state, column_named("mass"), &(float){-1}, invalid, "");
    expect_refused_value(*state, column_named("max_acceleration"), &(float){-3}, invalid,
                         "negative,-3");
    expect_refused_value(*state, column_named("inertia"), &(float){-1}, invalid, "negative");
    expect_refused_value(*state, column_named("angular_damping"), &(float){-1}, invalid,
                         "negative");
    expect_refused_value(*state, column_named("grip"), &(float){-1}, invalid, "negative");
    expect_refused_value(*state, column_named("layer"), &(uint32_t){SWATH_LAYERS}, invalid, "32");
    expect_refused_value(*state, column_named("layer"), &(uint32_t){UINT32_MAX}, invalid, "");
    expect_refused_value(*state, column_named("motion"), &(uint32_t){3}, invalid, "");
    expect_refused_value(*state, column_named("shape"), &(swath_shape){123456}, SWATH_STALE_ID, "");
}

static void columns_of_the_other_dimension(void **state) {
    const model *m = *state;
    float values[BATCH] = {0};
    for (const column *c = body_columns; c < body_columns + body_column_count; c++) {
        if (column_is_in(c, 2, COLUMN_WHOLE)) continue;
        swath_bodies columns = {.struct_size = sizeof columns};
        column_point(c, &columns, values);
        expect_refused_batch(m, &columns, SWATH_INVALID_ARGUMENT, c->name);
    }
    assert_invalid(swath_get_bodies(m->world, 1, m->ids, SWATH_ARGS(swath_bodies_out, .z = values)),
                   "z,2D");
    assert_invalid(swath_get_bodies(m->world, 1, m->ids,
                                    SWATH_ARGS(swath_bodies_out, .target_velocity_z = values)),
                   "target_velocity_z,2D");
}

static void stale_ids(void **state) {
    model *m = *state;
    const swath_id removed = model_add_circle(m, 0, 0, 1);
    model_remove(m, 1, &removed);
    const swath_id stale[] = {removed,          0,
                              UINT64_MAX,       SWATH_INDEX(m->ids[5]),
                              m->ids[5] + 1000, m->ids[5] ^ (swath_id)1 << 40};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        const swath_id ids[] = {m->ids[0], m->ids[1], stale[i]};
        float x[] = {7, 7, 7};
        assert_refused(swath_set_bodies(m->world, 3, ids, SWATH_ARGS(swath_bodies, .x = x)),
                       SWATH_STALE_ID, " 2");
        assert_refused(swath_get_bodies(m->world, 3, ids, SWATH_ARGS(swath_bodies_out, .x = x)),
                       SWATH_STALE_ID, " 2");
        assert_true(x[0] == 7 && x[1] == 7);
        assert_refused(swath_remove_bodies(m->world, 3, ids), SWATH_STALE_ID, " 2");
    }
}

static void a_null_world(void **state) {
    const model *m = *state;
    const swath_bodies *none = SWATH_ARGS(swath_bodies, .stride = 0);
    const swath_tuning *tuning = NULL;
    const char *named = "world,NULL";
    assert_invalid(swath_create(NULL, NULL), named);
    assert_invalid(swath_set_threads(NULL, 1), named);
    assert_invalid(swath_add_shape(NULL, 1, (const float[]){0, 0}, &(swath_shape){0}), named);
    assert_invalid(swath_remove_shape(NULL, 0), named);
    assert_invalid(swath_add_bodies(NULL, 1, none, NULL), named);
    assert_invalid(swath_set_bodies(NULL, 1, m->ids, none), named);
    assert_invalid(swath_get_bodies(NULL, 1, m->ids, SWATH_ARGS(swath_bodies_out, .stride = 0)),
                   named);
    assert_invalid(swath_remove_bodies(NULL, 1, m->ids), named);
    assert_invalid(swath_get_ids(NULL, 1, &(uint32_t){0}, &(swath_id){0}), named);
    assert_invalid(swath_set_rule(NULL, 0, 0, SWATH_ARGS(swath_rule, .actions = 0)), named);
    assert_invalid(swath_detect(NULL), named);
    assert_invalid(swath_get_range(NULL, SWATH_CONTACTS, 0, 0, &(swath_range){0}), named);
    assert_invalid(swath_test_pair(NULL, none, none, SWATH_ARGS(swath_touch, .depth = 0)), named);
    assert_invalid(swath_get_stats(NULL, SWATH_ARGS(swath_stats, .isa = 0)), named);
    assert_invalid(swath_tune(NULL, NULL, &tuning), named);
    assert_null(swath_get_contacts(NULL));
    assert_int_equal(swath_index_limit(NULL), 0);
    swath_destroy(NULL);
}

static void null_arguments(void **state) {
    const model *m = *state;
    swath_world *world = m->world;
    const swath_bodies *none = SWATH_ARGS(swath_bodies, .stride = 0);
    assert_invalid(swath_add_shape(world, 1, (const float[]){0, 0}, NULL), "shape,NULL");
    assert_invalid(swath_add_bodies(world, 1, NULL, NULL), "bodies,NULL");
    assert_invalid(swath_set_bodies(world, 1, NULL, none), "ids,NULL");
    assert_invalid(swath_set_bodies(world, 1, m->ids, NULL), "bodies,NULL");
    assert_invalid(swath_get_bodies(world, 1, NULL, SWATH_ARGS(swath_bodies_out, .stride = 0)),
                   "ids,NULL");
    assert_invalid(swath_get_bodies(world, 1, m->ids, NULL), "out,NULL");
    assert_invalid(swath_remove_bodies(world, 1, NULL), "ids,NULL");
    assert_invalid(swath_get_ids(world, 1, NULL, &(swath_id){0}), "indices,NULL");
    assert_invalid(swath_get_ids(world, 1, &(uint32_t){0}, NULL), "ids,NULL");
    assert_invalid(swath_set_rule(world, 0, 0, NULL), "rule,NULL");
    assert_invalid(swath_get_range(world, SWATH_CONTACTS, 0, 0, NULL), "range,NULL");
    assert_invalid(swath_test_pair(world, NULL, none, SWATH_ARGS(swath_touch, .depth = 0)), "NULL");
    assert_invalid(swath_test_pair(world, none, NULL, SWATH_ARGS(swath_touch, .depth = 0)), "NULL");
    assert_invalid(swath_test_pair(world, none, none, NULL), "touch,NULL");
    assert_invalid(swath_get_stats(world, NULL), "stats,NULL");
    assert_invalid(swath_tune(world, NULL, NULL), "tuning,NULL");
}

static void too_many_bodies(void **state) {
    swath_world *world = ((model *)*state)->world;
    const swath_bodies *none = SWATH_ARGS(swath_bodies, .stride = 0);
    assert_refused(swath_add_bodies(world, SWATH_MAX_BODIES, none, NULL), SWATH_LIMIT_EXCEEDED,
                   "bodies");
    assert_refused(swath_add_bodies(world, SIZE_MAX, none, NULL), SWATH_LIMIT_EXCEEDED, "bodies");
}

static void bad_rules_and_ranges(void **state) {
    swath_world *world = ((model *)*state)->world;
    const swath_rule *ignore = SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE);
    const uint32_t both = SWATH_IGNORE | SWATH_REPORT, unknown = 1U << 20;
    assert_invalid(swath_set_rule(world, SWATH_LAYERS, 0, ignore), "layer,32");
    assert_invalid(swath_set_rule(world, 0, SWATH_LAYERS, ignore), "layer,32");
    assert_invalid(swath_set_rule(world, 0, 0, SWATH_ARGS(swath_rule, .actions = both)),
                   "SWATH_IGNORE");
    assert_invalid(swath_set_rule(world, 0, 0, SWATH_ARGS(swath_rule, .same_owner = both)),
                   "same_owner");
    assert_refused(swath_set_rule(world, 0, 0, SWATH_ARGS(swath_rule, .actions = unknown)),
                   SWATH_UNSUPPORTED, "action");
    assert_refused(
        swath_set_rule(world, 0, 0,
                       SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE, .same_owner = unknown)),
        SWATH_UNSUPPORTED, "same_owner");

    swath_range range = {7, 9};
    assert_invalid(swath_get_range(world, SWATH_CONTACTS, SWATH_LAYERS, 0, &range), "layer,32");
    assert_invalid(swath_get_range(world, SWATH_CONTACTS, 0, SWATH_LAYERS, &range), "layer,32");
    assert_int_not_equal(swath_get_range(world, 99, 0, 0, &range), SWATH_OK);
    assert_true(range.first == 7 && range.end == 9);
}

static void a_bad_single_pair(void **state) {
    const swath_world *world = ((model *)*state)->world;
    const swath_bodies *good = SWATH_ARGS(swath_bodies, .stride = 0);
    const float not_a_number = NAN, negative = -1;
    swath_touch touch = {.struct_size = sizeof touch, .depth = 7};
    assert_invalid(
        swath_test_pair(world, SWATH_ARGS(swath_bodies, .angle = &not_a_number), good, &touch),
        "angle,not finite");
    assert_invalid(
        swath_test_pair(world, good, SWATH_ARGS(swath_bodies, .radius = &negative), &touch),
        "radius,negative");
    assert_invalid(swath_test_pair(world, good, SWATH_ARGS(swath_bodies, .z = &negative), &touch),
                   "z,2D");
    assert_near(touch.depth, 7, 0);
}

static void bad_options(void **state) {
    swath_world *const existing = ((model *)*state)->world, *world = existing;
    const swath_options full = heap_options(NULL);
    assert_invalid(swath_create(SWATH_ARGS(swath_options, .dimensions = 1), &world), "dimensions");
    assert_invalid(swath_create(SWATH_ARGS(swath_options, .dimensions = 4), &world), "dimensions");
    assert_invalid(swath_create(SWATH_ARGS(swath_options, .allocate = full.allocate), &world),
                   "release");
    assert_invalid(swath_create(SWATH_ARGS(swath_options, .release = full.release), &world),
                   "allocate");
    assert_refused(
        swath_create(SWATH_ARGS(swath_options, .threads = SWATH_MAX_THREADS + 1), &world),
        SWATH_LIMIT_EXCEEDED, "threads");
    const uint32_t foreign = isa_runs(SWATH_ISA_NEON) ? SWATH_ISA_AVX2 : SWATH_ISA_NEON;
    assert_refused(swath_create(SWATH_ARGS(swath_options, .isa = foreign), &world),
                   SWATH_UNSUPPORTED, swath_isa_name(foreign));
    assert_int_not_equal(swath_create(SWATH_ARGS(swath_options, .isa = 99), &world), SWATH_OK);
    assert_ptr_equal(world, existing);
}

static void bad_tune_options(void **state) {
    swath_world *world = ((model *)*state)->world;
    const double periods[] = {-1, 1.5, NAN, INFINITY};
    const swath_tuning *tuning = NULL;
    for (size_t i = 0; i < COUNT_OF(periods); i++)
        assert_invalid(
            swath_tune(world, SWATH_ARGS(swath_tune_options, .period = periods[i]), &tuning),
            "period");
    assert_invalid(swath_tune(world, SWATH_ARGS(swath_tune_options, .frames = 1001), &tuning),
                   "frames");
    assert_refused(swath_tune(world,
                              SWATH_ARGS(swath_tune_options, .max_threads = SWATH_MAX_THREADS + 1),
                              &tuning),
                   SWATH_LIMIT_EXCEEDED, "threads");
    assert_null(tuning);
}

static void a_message_outlasts_calls_that_succeed(void **state) {
    assert_invalid(swath_detect(NULL), "world");
    const char *message = swath_last_error();
    assert_ok(swath_set_threads(((model *)*state)->world, 1));
    assert_non_null(strstr(message, "world"));
    assert_string_equal(swath_last_error(), message);
}

#define UNCHANGING_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        UNCHANGING_TEST(values_that_are_not_finite),
        UNCHANGING_TEST(values_past_the_limit),
        UNCHANGING_TEST(values_out_of_their_range),
        UNCHANGING_TEST(columns_of_the_other_dimension),
        UNCHANGING_TEST(stale_ids),
        UNCHANGING_TEST(a_null_world),
        UNCHANGING_TEST(null_arguments),
        UNCHANGING_TEST(too_many_bodies),
        UNCHANGING_TEST(bad_rules_and_ranges),
        UNCHANGING_TEST(a_bad_single_pair),
        UNCHANGING_TEST(bad_options),
        UNCHANGING_TEST(bad_tune_options),
        UNCHANGING_TEST(a_message_outlasts_calls_that_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Programs built with older and newer headers. */
#include "support/model.h"

#include <stdlib.h>
#include <string.h>

#define END_OF(type, member) (offsetof(type, member) + sizeof(((type *)NULL)->member))

enum { EXTRA = 24 };

static const float zero = 0;
static const swath_bodies one_point = {.struct_size = sizeof one_point};

static swath_status pass_options(model *m, void *options) {
    (void)m;
    swath_world *world = NULL;
    const swath_status status = swath_create(options, &world);
    swath_destroy(world);
    return status;
}

static swath_status pass_new_bodies(model *m, void *bodies) {
    return swath_add_bodies(m->world, 1, bodies, NULL);
}

static swath_status pass_changes(model *m, void *bodies) {
    return swath_set_bodies(m->world, 1, m->ids, bodies);
}

static swath_status pass_placed_shape(model *m, void *bodies) {
    return swath_test_pair(m->world, &one_point, bodies, SWATH_ARGS(swath_touch, .depth = 0));
}

static swath_status pass_bodies_out(model *m, void *out) {
    return swath_get_bodies(m->world, 1, m->ids, out);
}

static swath_status pass_rule(model *m, void *rule) {
    return swath_set_rule(m->world, 0, 0, rule);
}

static swath_status pass_boxes(model *m, void *boxes) {
    const swath_pairs *pairs = NULL;
    return swath_find_pairs(m->world, 1, boxes, 0, NULL, &pairs);
}

static swath_status pass_touch(model *m, void *touch) {
    return swath_test_pair(m->world, &one_point, &one_point, touch);
}

static swath_status pass_stats(model *m, void *stats) {
    return swath_get_stats(m->world, stats);
}

static swath_status pass_tune_options(model *m, void *options) {
    const swath_tuning *tuning = NULL;
    return swath_tune(m->world, options, &tuning);
}

static swath_status pass_filter(model *m, void *filter) {
    swath_query *query = NULL;
    const swath_hits *hits = NULL;
    assert_ok(swath_create_query(m->world, &query));
    const swath_status status = swath_query_casts(m->world, query, 1, &one_point, filter, &hits);
    swath_destroy_query(query);
    return status;
}

static swath_joint new_joint(model *m) {
    swath_id ids[2];
    swath_joint id = 0;
    assert_ok(swath_add_bodies(m->world, 2, &one_point, ids));
    assert_ok(swath_add_joints(m->world, 1, SWATH_ARGS(swath_joints, .a = ids, .b = ids + 1), &id));
    return id;
}

static swath_status pass_new_joints(model *m, void *joints) {
    return swath_add_joints(m->world, 0, joints, NULL);
}

static swath_status pass_joint_changes(model *m, void *joints) {
    return swath_set_joints(m->world, 1, &(swath_joint){new_joint(m)}, joints);
}

static swath_status pass_joints_out(model *m, void *out) {
    return swath_get_joints(m->world, 1, &(swath_joint){new_joint(m)}, out);
}

typedef struct sized {
    swath_status (*pass)(model *m, void *value);
    size_t first_size; /* In the first release; it must work for good. */
    size_t size;
    const void *valid; /* NULL where all zero is valid. */
    bool is_output;
} sized;

static const swath_boxes one_box = {.min_x = &zero, .min_y = &zero, .max_x = &zero, .max_y = &zero};
static const swath_tune_options brief = {.max_threads = 1, .frames = 1, .period = 1e-6};

static const sized structs[] = {
    {pass_options, END_OF(swath_options, release), sizeof(swath_options), NULL, false},
    {pass_new_bodies, END_OF(swath_bodies, mass), sizeof(swath_bodies), NULL, false},
    {pass_changes, END_OF(swath_bodies, mass), sizeof(swath_bodies), NULL, false},
    {pass_placed_shape, END_OF(swath_bodies, mass), sizeof(swath_bodies), NULL, false},
    {pass_bodies_out, END_OF(swath_bodies_out, mass), sizeof(swath_bodies_out), NULL, false},
    {pass_new_joints, END_OF(swath_joints, upper), sizeof(swath_joints), NULL, false},
    {pass_joint_changes, END_OF(swath_joints, upper), sizeof(swath_joints), NULL, false},
    {pass_joints_out, END_OF(swath_joints_out, upper), sizeof(swath_joints_out), NULL, false},
    {pass_rule, END_OF(swath_rule, same_owner), sizeof(swath_rule), NULL, false},
    {pass_boxes, END_OF(swath_boxes, max_z), sizeof(swath_boxes), &one_box, false},
    {pass_tune_options, END_OF(swath_tune_options, period), sizeof brief, &brief, false},
    {pass_filter, END_OF(swath_filter, skip), sizeof(swath_filter), NULL, false},
    {pass_touch, END_OF(swath_touch, points), sizeof(swath_touch), NULL, true},
    {pass_stats, END_OF(swath_stats, phase_seconds), sizeof(swath_stats), NULL, true},
};

/* Passes a struct of `size` bytes that claims to have `claimed`. The bytes after it are not zero,
 * so they must be neither read as members nor written. */
static swath_status pass_sized(model *m, const sized *kind, size_t size, size_t claimed,
                               uint8_t last_byte) {
    uint8_t *bytes = zeroed(size + EXTRA, 1);
    if (kind->valid) memcpy(bytes, kind->valid, size < kind->size ? size : kind->size);
    memcpy(bytes, &claimed, sizeof claimed);
    if (last_byte) bytes[size - 1] = last_byte;
    memset(bytes + size, 0xff, EXTRA);
    if (m->index_limit == 0) model_add_circle(m, 0, 0, 1);

    const swath_status status = kind->pass(m, bytes);
    assert_memory_equal(bytes, &claimed, sizeof claimed);
    for (size_t i = 0; i < EXTRA; i++) assert_int_equal(bytes[size + i], 0xff);
    free(bytes);
    return status;
}

static void first_and_present_sizes_work(void **state) {
    for (const sized *kind = structs; kind < structs + COUNT_OF(structs); kind++) {
        assert_ok(pass_sized(*state, kind, kind->first_size, kind->first_size, 0));
        assert_ok(pass_sized(*state, kind, kind->size, kind->size, 0));
    }
}

static void a_newer_struct_works_while_its_extra_bytes_are_zero(void **state) {
    for (const sized *kind = structs; kind < structs + COUNT_OF(structs); kind++) {
        const size_t size = kind->size + EXTRA;
        assert_ok(pass_sized(*state, kind, size, size, 0));
        if (!kind->is_output)
            assert_refused(pass_sized(*state, kind, size, size, 1), SWATH_UNSUPPORTED, "newer");
    }
}

static void small_and_absurd_sizes_are_refused(void **state) {
    for (const sized *kind = structs; kind < structs + COUNT_OF(structs); kind++) {
        const size_t claims[] = {0, sizeof(size_t), kind->first_size - 4, 1U << 30, SIZE_MAX};
        for (size_t i = 0; i < COUNT_OF(claims); i++)
            assert_refused(pass_sized(*state, kind, kind->size, claims[i], 0),
                           SWATH_INVALID_ARGUMENT, "struct_size");
    }
}

static void user_data_is_touched_only_if_the_struct_has_it(void **state) {
    swath_world *world = ((model *)*state)->world;
    uint64_t given = 77, found = 5;
    swath_id id = 0;
    swath_bodies in = {.struct_size = offsetof(swath_bodies, user_data), .user_data = &given};
    swath_bodies_out out = {.struct_size = offsetof(swath_bodies_out, user_data),
                            .user_data = &found};
    assert_ok(swath_add_bodies(world, 1, &in, &id));
    assert_ok(swath_get_bodies(world, 1, &id, &out));
    assert_int_equal(found, 5);
    out.struct_size = END_OF(swath_bodies_out, user_data);
    assert_ok(swath_get_bodies(world, 1, &id, &out));
    assert_int_equal(found, 0);
    in.struct_size = END_OF(swath_bodies, user_data);
    assert_ok(swath_set_bodies(world, 1, &id, &in));
    assert_ok(swath_get_bodies(world, 1, &id, &out));
    assert_int_equal(found, given);
}

/* A program may have been built when any of them was the last member. */
static void drives_are_touched_only_if_the_struct_has_them(void **state) {
    model *m = *state;
    const body given = {.target_velocity = {2, 3, 4},
                        .max_acceleration = 5,
                        .gravity_scale = 6,
                        .rank = 7,
                        .flags = SWATH_ONE_WAY,
                        .grip = 8};
    for (const column *c = body_columns; c < body_columns + body_column_count; c++) {
        if (!column_is_in(c, m->dimensions, COLUMN_DRIVES)) continue;
        const body plain = body_default(), blank = {.target_velocity = {9, 9, 9},
                                                    .max_acceleration = 9,
                                                    .gravity_scale = 9,
                                                    .rank = 9,
                                                    .flags = 9,
                                                    .grip = 9};
        body found = blank;
        swath_bodies in = body_view(&given, m->dimensions, COLUMN_DRIVES);
        swath_bodies_out out = body_view_out(&found, m->dimensions);
        const char *value = (const char *)&found + c->in_body;
        swath_id id = 0;
        in.struct_size = c->in_columns;
        out.struct_size = c->in_out;
        assert_ok(swath_add_bodies(m->world, 1, &in, &id));
        assert_ok(swath_get_bodies(m->world, 1, &id, &out));
        assert_memory_equal(value, (const char *)&blank + c->in_body, c->size);
        out.struct_size += sizeof(void *);
        assert_ok(swath_get_bodies(m->world, 1, &id, &out));
        assert_memory_equal(value, (const char *)&plain + c->in_body, c->size);
        in.struct_size += sizeof(void *);
        assert_ok(swath_set_bodies(m->world, 1, &id, &in));
        assert_ok(swath_get_bodies(m->world, 1, &id, &out));
        assert_memory_equal(value, (const char *)&given + c->in_body, c->size);
    }
}

/* A `dt` that is read is refused. */
static void dt_is_read_only_if_the_struct_has_it(void **state) {
    swath_tune_options options = brief;
    options.dt = -1;
    options.struct_size = END_OF(swath_tune_options, period);
    assert_ok(pass_tune_options(*state, &options));
    options.struct_size = END_OF(swath_tune_options, dt);
    assert_refused(pass_tune_options(*state, &options), SWATH_INVALID_ARGUMENT, "dt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(first_and_present_sizes_work),
        MODEL_TEST(a_newer_struct_works_while_its_extra_bytes_are_zero),
        MODEL_TEST(user_data_is_touched_only_if_the_struct_has_it),
        MODEL_TEST(drives_are_touched_only_if_the_struct_has_them),
        MODEL_TEST_3D(drives_are_touched_only_if_the_struct_has_them),
        MODEL_TEST(dt_is_read_only_if_the_struct_has_it),
        MODEL_TEST(small_and_absurd_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

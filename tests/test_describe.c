/* Reading back shapes, rules and physics. */
#include "support/testing.h"

#include <string.h>

static const float triangle[] = {0, 0, 2, 0, 0, 1};

static swath_world *make_world(uint32_t dimensions) {
    swath_world *world = NULL;
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = dimensions), &world));
    return world;
}

static swath_shape make_shape(swath_world *world, size_t count, const float *vertices) {
    swath_shape shape = 0;
    assert_ok(swath_add_shape(world, count, vertices, &shape));
    return shape;
}

/* The ring may start at any of its corners. */
static void assert_ring(const swath_world *world, swath_shape shape, size_t count,
                        const float *ring) {
    float corners[2 * SWATH_MAX_VERTICES] = {0};
    size_t found = 0, first = 0;
    assert_ok(swath_get_shape(world, shape, count, corners, &found));
    assert_int_equal(found, count);
    while (first < count && (corners[2 * first] != ring[0] || corners[2 * first + 1] != ring[1]))
        first++;
    for (size_t i = 0; i < 2 * count; i++)
        assert_near(corners[(2 * first + i) % (2 * count)], ring[i], 0);
}

static void a_polygon_comes_back_as_its_corners(void **state) {
    (void)state;
    swath_world *world = make_world(2);
    const float clockwise_with_extras[] = {0, 1, 2, 0, 2, 0, 1, 0, 0, 0};
    assert_ring(world, make_shape(world, 5, clockwise_with_extras), 3, triangle);
    assert_ring(world, make_shape(world, 2, triangle), 2, triangle);
    assert_ring(world, make_shape(world, 1, triangle + 2), 1, triangle + 2);
    assert_ring(world, 0, 1, triangle);

    float parabola[SWATH_MAX_VERTICES][2];
    for (int i = 0; i < SWATH_MAX_VERTICES; i++) {
        parabola[i][0] = (float)i;
        parabola[i][1] = (float)(i * i);
    }
    const float *ring = (const float *)parabola;
    assert_ring(world, make_shape(world, SWATH_MAX_VERTICES, ring), SWATH_MAX_VERTICES, ring);
    swath_destroy(world);
}

static void a_hull_comes_back_as_its_corners(void **state) {
    (void)state;
    swath_world *world = make_world(3);
    const float points[] = {1, 1, 1, 9, 1, 1, 1, 8, 1, 1, 1, 7, 2, 2, 2};
    float corners[12] = {0};
    size_t count = 0;
    assert_ok(swath_get_shape(world, make_shape(world, 5, points), 4, corners, &count));
    assert_int_equal(count, 4);
    for (const float *point = points; point < points + 12; point += 3) {
        int matches = 0;
        for (const float *at = corners; at < corners + 12; at += 3)
            matches += at[0] == point[0] && at[1] == point[1] && at[2] == point[2];
        assert_int_equal(matches, 1);
    }
    assert_ok(swath_get_shape(world, 0, 1, corners, &count));
    assert_int_equal(count, 1);
    for (size_t axis = 0; axis < 3; axis++) assert_near(corners[axis], 0, 0);
    swath_destroy(world);
}

static void a_removed_shape_is_read_until_its_last_body_goes(void **state) {
    (void)state;
    swath_world *world = make_world(2);
    const swath_shape shape = make_shape(world, 3, triangle);
    swath_id id = 0;
    assert_ok(swath_add_bodies(world, 1, SWATH_ARGS(swath_bodies, .shape = &shape), &id));
    assert_ok(swath_remove_shape(world, shape));
    swath_shape stale = 0;
    assert_ok(swath_get_bodies(world, 1, &id, SWATH_ARGS(swath_bodies_out, .shape = &stale)));
    assert_ring(world, stale, 3, triangle);

    size_t count = 0;
    assert_ok(swath_remove_bodies(world, 1, &id));
    assert_refused(swath_get_shape(world, stale, 0, NULL, &count), SWATH_STALE_ID, "shape,gone");
    assert_ring(world, make_shape(world, 2, triangle), 2, triangle);
    assert_refused(swath_get_shape(world, stale, 0, NULL, &count), SWATH_STALE_ID, "shape,gone");
    swath_destroy(world);
}

static void a_shape_is_not_written_without_room(void **state) {
    (void)state;
    swath_world *world = make_world(2);
    const swath_shape shape = make_shape(world, 3, triangle);
    float corners[4] = {7, 7, 7, 7};
    size_t count = 7;
    assert_refused(swath_get_shape(world, shape, 2, corners, &count), SWATH_LIMIT_EXCEEDED,
                   "capacity of 2,3 corners");
    assert_int_equal(count, 7);
    assert_near(corners[0], 7, 0);
    assert_ok(swath_get_shape(world, shape, 0, NULL, &count));
    assert_int_equal(count, 3);
    swath_destroy(world);
}

static void assert_rule(const swath_world *world, uint32_t a, uint32_t b, const swath_rule *rule) {
    swath_rule got;
    memset(&got, 0xff, sizeof got);
    got.struct_size = sizeof got;
    assert_ok(swath_get_rule(world, a, b, &got));
    assert_memory_equal(&got, rule, sizeof got);
}

static void a_rule_comes_back_as_it_was_set(void **state) {
    (void)state;
    const swath_rule *const rules[] = {
        SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE),
        SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE, .same_owner = SWATH_EVENTS),
        SWATH_ARGS(swath_rule, .actions = SWATH_SWEPT, .same_owner = SWATH_IGNORE),
        SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE, .restitution = 0.5f, .softness = 0.25f),
        SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE, .same_owner = SWATH_SEPARATE,
                   .same_owner_restitution = 0.75f, .same_owner_softness = 0.125f)};
    const swath_rule *usual = SWATH_ARGS(swath_rule, .actions = SWATH_REPORT | SWATH_SEPARATE);
    swath_world *world = make_world(2);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        assert_ok(swath_set_rule(world, 31, 2, rules[i]));
        assert_rule(world, 31, 2, rules[i]);
        assert_rule(world, 2, 31, rules[i]);
        assert_rule(world, 2, 2, usual);
    }
    assert_ok(swath_set_rule(world, 31, 2, SWATH_ARGS(swath_rule, .same_owner = usual->actions)));
    assert_rule(world, 31, 2, usual);
    swath_destroy(world);
}

static void physics_comes_back_as_it_was_set(void **state) {
    (void)state;
    swath_world *world = make_world(3);
    swath_physics got = {.struct_size = sizeof got, .gravity_y = 7};
    assert_ok(swath_get_physics(world, &got));
    assert_near(got.gravity_y, 0, 0);
    assert_true(got.iterations > 0);
    const swath_physics *set =
        SWATH_ARGS(swath_physics, .gravity_x = 1, .gravity_y = -2, .gravity_z = 3, .iterations = 5);
    assert_ok(swath_set_physics(world, set));
    assert_ok(swath_get_physics(world, &got));
    assert_memory_equal(&got, set, sizeof got);
    swath_destroy(world);
}

static void structs_of_other_versions_are_filled_to_their_size(void **state) {
    (void)state;
    swath_world *world = make_world(2);
    swath_rule older = {.struct_size = offsetof(swath_rule, restitution), .restitution = 7};
    assert_ok(swath_get_rule(world, 0, 0, &older));
    assert_int_equal(older.actions, SWATH_REPORT | SWATH_SEPARATE);
    assert_near(older.restitution, 7, 0);
    struct {
        swath_physics known;
        size_t unknown;
    } newer = {{.struct_size = sizeof newer}, 7};
    assert_ok(swath_get_physics(world, &newer.known));
    assert_int_equal(newer.unknown, 0);
    swath_destroy(world);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    const swath_status invalid = SWATH_INVALID_ARGUMENT;
    swath_world *world = make_world(2);
    size_t count = 0;
    assert_refused(swath_get_shape(NULL, 0, 0, NULL, &count), invalid, "world");
    assert_refused(swath_get_shape(world, 0, 0, NULL, NULL), invalid, "count");
    const swath_shape unknown[] = {1, UINT64_C(1) << 32, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        assert_refused(swath_get_shape(world, unknown[i], 0, NULL, &count), SWATH_STALE_ID,
                       "shape");

    swath_rule rule = {0};
    assert_refused(swath_get_rule(NULL, 0, 0, &rule), invalid, "world");
    assert_refused(swath_get_rule(world, 0, 0, NULL), invalid, "rule is NULL");
    assert_refused(swath_get_rule(world, 0, 0, &rule), invalid, "struct_size");
    assert_refused(swath_get_rule(world, 0, SWATH_LAYERS, &rule), invalid, "layer 32");

    swath_physics physics = {0};
    assert_refused(swath_get_physics(NULL, &physics), invalid, "world");
    assert_refused(swath_get_physics(world, NULL), invalid, "physics is NULL");
    assert_refused(swath_get_physics(world, &physics), invalid, "struct_size");
    swath_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_comes_back_as_its_corners),
        cmocka_unit_test(a_hull_comes_back_as_its_corners),
        cmocka_unit_test(a_removed_shape_is_read_until_its_last_body_goes),
        cmocka_unit_test(a_shape_is_not_written_without_room),
        cmocka_unit_test(a_rule_comes_back_as_it_was_set),
        cmocka_unit_test(physics_comes_back_as_it_was_set),
        cmocka_unit_test(structs_of_other_versions_are_filled_to_their_size),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The tool on snapshots. */
#include "harness.h"

#include <swath/swath.h>

#include <string.h>

#define AS_JSON WORDS("contacts", "--json", "-")
#define AS_SVG WORDS("draw", "-", "-o", "-")
#define assert_ok(call) assert_int_equal(call, SWATH_OK)

typedef struct snapshot {
    char bytes[1 << 16];
    size_t size;
} snapshot;

static swath_world *make_world(uint32_t dimensions) {
    swath_world *world = NULL;
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = dimensions), &world));
    return world;
}

/* Returns the same storage each time. */
static snapshot *save_and_destroy(swath_world *world) {
    static snapshot saved;
    assert_ok(swath_save(world, sizeof saved.bytes, saved.bytes, &saved.size));
    swath_destroy(world);
    return &saved;
}

static const outcome *run_on(const char *const *words, const snapshot *saved) {
    return run_on_bytes(words, saved->bytes, saved->size);
}

/* Bodies 1 and 3: a small circle inside a large one. Those between them are removed. */
static snapshot *save_nested(uint32_t dimensions, uint32_t actions, uint32_t same_owner) {
    swath_world *world = make_world(dimensions);
    const float x[] = {0, 0, 0, 2}, radius[] = {1, 4, 1, 1};
    const uint32_t layer[] = {0, 5, 0, 2}, owner[] = {0, 7, 0, 7};
    swath_id ids[4] = {0};
    assert_ok(swath_add_bodies(
        world, 4,
        SWATH_ARGS(swath_bodies, .x = x, .radius = radius, .layer = layer, .owner = owner), ids));
    assert_ok(swath_remove_bodies(world, 2, (const swath_id[]){ids[0], ids[2]}));
    assert_ok(swath_set_rule(world, 2, 5,
                             SWATH_ARGS(swath_rule, .actions = actions, .same_owner = same_owner)));
    return save_and_destroy(world);
}

static const char nested_contact[] =
    "{'contacts': [\n"
    "  {'a': 1, 'b': 3, 'depth': 3, 'normal': [1, 0], 'a_in_b': false, 'b_in_a': true}\n"
    "]}\n";

static void bodies_are_numbered_by_index(void **state) {
    (void)state;
    const snapshot *saved = save_nested(2, 0, 0);
    assert_prints(run_on(AS_JSON, saved), nested_contact);
    const char *svg = run_on(AS_SVG, saved)->out;
    assert_int_equal(count_occurrences(svg, "<title>body "), 2);
    assert_contains(svg, "<title>body 1: circle, layer 5<");
    assert_contains(svg, "<title>body 3: circle, layer 2<");
    assert_contains(svg, "<title>contact 1 to 3: depth 3<");
    assert_contains(svg, ">3</text>");
}

static void the_name_does_not_matter(void **state) {
    (void)state;
    const snapshot *saved = save_nested(3, 0, 0);
    FILE *stream = fopen("frame.json", "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(saved->bytes, 1, saved->size, stream), saved->size);
    assert_int_equal(fclose(stream), 0);
    assert_prints(run_on_scene(WORDS("contacts", "frame.json", "--isa=portable"), ""),
                  "      a       b        depth  normal x  normal y  normal z  inside\n"
                  "      1       3            3   1.00000   0.00000   0.00000  b in a\n"
                  "2 bodies, 1 contact\n");
}

static void every_pair_that_is_not_ignored_is_listed(void **state) {
    (void)state;
    static const char none[] = "{'contacts': []}\n";
    assert_prints(run_on(AS_JSON, save_nested(2, SWATH_SEPARATE, 0)), nested_contact);
    assert_prints(run_on(AS_JSON, save_nested(2, SWATH_IGNORE, SWATH_EVENTS)), nested_contact);
    assert_prints(run_on(AS_JSON, save_nested(2, SWATH_IGNORE, 0)), none);
    assert_prints(run_on(AS_JSON, save_nested(2, SWATH_REPORT, SWATH_IGNORE)), none);
    assert_contains(run_on(AS_JSON, save_nested(2, SWATH_REPORT | SWATH_POINTS, 0))->out,
                    "'points': [{'position': [2.5, 0], 'depth': 3}]}");
}

static void assert_same_picture(const snapshot *saved, const char *scene) {
    static outcome of_scene;
    of_scene = *run_on_scene(AS_SVG, scene);
    assert_contains(of_scene.out, "<title>contact ");
    assert_string_equal(run_on(AS_SVG, saved)->out, of_scene.out);
}

static void shared_and_removed_shapes_are_drawn(void **state) {
    (void)state;
    swath_world *world = make_world(2);
    swath_shape shape[3] = {0};
    assert_ok(swath_add_shape(world, 3, (const float[]){0, 0, 4, 0, 1, 2}, &shape[0]));
    assert_ok(swath_add_shape(world, 2, (const float[]){-1, 0, 1, 0}, &shape[1]));
    shape[2] = shape[0];
    const float y[] = {0, 1, 5}, angle[] = {0, 0.5f, 2}, radius[] = {0, 0.25f, 0},
                scale[] = {1, 3, 0.5f};
    const uint32_t motion[] = {SWATH_STATIC, SWATH_DYNAMIC, SWATH_KINEMATIC};
    assert_ok(swath_add_bodies(world, 3,
                               SWATH_ARGS(swath_bodies, .y = y, .angle = angle, .radius = radius,
                                          .shape = shape, .scale = scale, .motion = motion),
                               NULL));
    assert_ok(swath_remove_shape(world, shape[0]));
    assert_same_picture(
        save_and_destroy(world),
        "{'bodies': [{'shape': 'polygon', 'vertices': [[0, 0], [4, 0], [1, 2]], 'static': true},"
        "{'shape': 'capsule', 'vertices': [[-1, 0], [1, 0]], 'y': 1, 'angle': 0.5, 'radius': 0.25,"
        "'scale': 3},"
        "{'shape': 'polygon', 'vertices': [[0, 0], [4, 0], [1, 2]], 'y': 5, 'angle': 2, 'scale': "
        "0.5}]}");
}

static void a_turned_hull_is_drawn(void **state) {
    (void)state;
    swath_world *world = make_world(3);
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 4}, half = 0.5f, z = 10, scale = 2;
    swath_shape shape = 0;
    assert_ok(swath_add_shape(world, 4, corners, &shape));
    assert_ok(swath_add_bodies(world, 1,
                               SWATH_ARGS(swath_bodies, .z = &z, .shape = &shape, .scale = &scale,
                                          .qx = &half, .qy = &half, .qz = &half, .qw = &half),
                               NULL));
    const char *svg = run_on(AS_SVG, save_and_destroy(world))->out;
    assert_contains(svg, "<title>body 0: hull, layer 0<");
    assert_contains(svg, "x from 0 to 8, y from 0 to 2, z from 10 to 14<");
}

static void an_empty_world_opens(void **state) {
    (void)state;
    assert_prints(run_on(WORDS("contacts", "-"), save_and_destroy(make_world(3))),
                  "0 bodies, 0 contacts\n");
}

static void assert_refused_as_by_library(const snapshot *saved, uint32_t dimensions) {
    swath_world *world = make_world(dimensions);
    assert_int_not_equal(swath_restore(world, saved->size, saved->bytes), SWATH_OK);
    swath_destroy(world);
    char message[1024];
    snprintf(message, sizeof message, "swath: standard input: %s\n", swath_last_error());
    const outcome *result = run_on(AS_SVG, saved);
    assert_refused(result, 1, "snapshot");
    assert_string_equal(result->errors, message);
}

static void damage_gets_the_message_of_the_library(void **state) {
    (void)state;
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        snapshot *saved = save_nested(dimensions, 0, 0);
        saved->bytes[saved->size / 2] ^= 1;
        assert_refused_as_by_library(saved, dimensions);
        for (saved->size = 64; saved->size >= 8; saved->size--)
            assert_refused_as_by_library(saved, dimensions);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_are_numbered_by_index),
        cmocka_unit_test(the_name_does_not_matter),
        cmocka_unit_test(every_pair_that_is_not_ignored_is_listed),
        cmocka_unit_test(shared_and_removed_shapes_are_drawn),
        cmocka_unit_test(a_turned_hull_is_drawn),
        cmocka_unit_test(an_empty_world_opens),
        cmocka_unit_test(damage_gets_the_message_of_the_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Usage: test_snapshot_files FOLDER
 * Snapshots that earlier versions wrote still open, whole. The files are never edited. This checks
 * what they hold, and not the bits of later steps, which may change from version to version. */
#include "support/model.h"

#include <stdio.h>

#define HANDLE(generation, number) ((uint64_t)(generation) << 32 | (number))

static const char *folder;

typedef struct whole_body {
    body plain;
    float damping, spin[3];
    uint64_t user_data;
} whole_body;

/* Shape slot 1 has lost its handle but has a body, 2 is free and 3 has a handle. Index 3 is free.
 * Index 4 was removed after the last frame, while it touched index 0. Indices 0 and 1 touch. */
static const swath_id ids[] = {HANDLE(1, 0), HANDLE(1, 1), HANDLE(1, 2), HANDLE(1, 5)};
static const whole_body bodies[] = {
    {{.position = {1, 2, 3},
      .rotation = {0, 0, 0, 1},
      .radius = 1,
      .owner = 7,
      .velocity = {4, 5, 6},
      .mass = 2},
     0.5F,
     {0},
     11},
    {{.shape = HANDLE(1, 1),
      .position = {2, 2, 3},
      .angle = 0.75F,
      .rotation = {0.5F, -0.5F, 0.5F, 0.5F},
      .radius = 0.25F,
      .layer = 1,
      .mass = 1},
     0,
     {1, 2, 3},
     0xFEDCBA9876543210U},
    {{.shape = HANDLE(1, 3),
      .position = {-50, 0, 0},
      .angle = -2,
      .rotation = {0, 1, 0, 0},
      .layer = 31,
      .motion = SWATH_STATIC,
      .mass = 1},
     0,
     {0},
     13},
    {{.position = {50, 0, 0},
      .rotation = {0, 0, 0, 1},
      .radius = 3,
      .layer = 2,
      .motion = SWATH_KINEMATIC,
      .velocity = {-1, 0, 0},
      .mass = 1},
     0,
     {0},
     0},
};
static const float triangle[] = {0, 0, 1, 0, 0, 1};
static const float tetrahedron[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
static const float segment[] = {-4, -3, -2, 2, 3, 4};

static swath_bodies_out whole_view(whole_body *into, uint32_t dimensions) {
    swath_bodies_out out = body_view_out(&into->plain, dimensions);
    out.damping = &into->damping;
    out.user_data = &into->user_data;
    *(dimensions == 2 ? &out.angular_velocity : &out.angular_velocity_z) = into->spin + 2;
    if (dimensions == 3)
        out.angular_velocity_x = into->spin, out.angular_velocity_y = into->spin + 1;
    return out;
}

static void check_bodies(const model *m) {
    assert_int_equal(stats_of(m->world).bodies, COUNT_OF(ids));
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        whole_body found = {.user_data = 0};
        body wanted = {.gravity_scale = 1, .grip = 1}; /* The files are older than these. */
        body_copy(&wanted, &bodies[i].plain, m->dimensions, COLUMN_ALL);
        const swath_bodies_out out = whole_view(&found, m->dimensions);
        assert_ok(swath_get_bodies(m->world, 1, &ids[i], &out));
        assert_memory_equal(&found.plain, &wanted, sizeof wanted);
        assert_near(found.damping, bodies[i].damping, 0);
        for (size_t k = m->dimensions == 2 ? 2 : 0; k < 3; k++)
            assert_near(found.spin[k], bodies[i].spin[k], 0);
        assert_int_equal(found.user_data, bodies[i].user_data);
    }
}

/* In any order. */
static void check_corners(const model *m, swath_shape shape, size_t count, const float *wanted) {
    float found[12];
    size_t found_count = 0, matches = 0;
    assert_ok(swath_get_shape(m->world, shape, 4, found, &found_count));
    assert_int_equal(found_count, count);
    for (size_t pair = 0; pair < count * count; pair++) {
        bool same = true;
        for (size_t k = 0; k < m->dimensions; k++)
            same &=
                found[pair / count * m->dimensions + k] == wanted[pair % count * m->dimensions + k];
        matches += same;
    }
    assert_int_equal(matches, count);
}

static void check_shapes(const model *m) {
    assert_int_equal(stats_of(m->world).shapes, 2);
    check_corners(m, HANDLE(1, 1), m->dimensions + 1, m->dimensions == 2 ? triangle : tetrahedron);
    check_corners(m, HANDLE(1, 3), 2, segment);
    assert_refused(swath_remove_shape(m->world, HANDLE(1, 1)), SWATH_STALE_ID, "stale");
    assert_ok(swath_remove_shape(m->world, HANDLE(1, 3)));
    swath_shape next = 0;
    assert_ok(swath_add_shape(m->world, 1, segment, &next));
    assert_int_equal(next, HANDLE(2, 2));
}

static void check_rules_and_physics(const model *m) {
    swath_rule rule = {.struct_size = sizeof rule};
    assert_ok(swath_get_rule(m->world, 1, 0, &rule));
    assert_int_equal(rule.actions, SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS | SWATH_SWEPT);
    assert_int_equal(rule.same_owner, SWATH_SEPARATE);
    assert_true(rule.restitution == 0.5F && rule.softness == 0.25F);
    assert_true(rule.same_owner_restitution == 0.125F && rule.same_owner_softness == 0.75F);
    assert_ok(swath_get_rule(m->world, 2, 31, &rule));
    assert_int_equal(rule.actions, SWATH_IGNORE);
    assert_ok(swath_get_rule(m->world, 2, 2, &rule));
    assert_int_equal(rule.actions, SWATH_REPORT | SWATH_SEPARATE);

    swath_physics physics = {.struct_size = sizeof physics};
    assert_ok(swath_get_physics(m->world, &physics));
    assert_true(physics.gravity_x == 1 && physics.gravity_y == -10 && physics.iterations == 5);
    assert_near(physics.gravity_z, m->dimensions == 3 ? 2 : 0, 0);
}

static void check_one_end(swath_world *world, uint32_t b, uint32_t flags) {
    assert_ok(swath_detect(world));
    const swath_events *ended = swath_get_end_events(world);
    assert_int_equal(swath_get_begin_events(world)->count, 0);
    assert_int_equal(ended->count, 1);
    assert_true(ended->a[0] == 0 && ended->b[0] == b && ended->flags[0] == flags);
}

static void version_1_opens(void **state) {
    model *m = *state;
    char path[4096];
    uint8_t bytes[4096];
    (void)snprintf(path, sizeof path, "%s/version-1-%ud.snapshot", folder, m->dimensions);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_ok(swath_restore(m->world, size, bytes));
    check_bodies(m);
    check_shapes(m);
    check_rules_and_physics(m);

    swath_id next = 0;
    assert_ok(swath_add_bodies(m->world, 1, SWATH_ARGS(swath_bodies, .y = &(float){99}), &next));
    assert_int_equal(next, HANDLE(2, 3));
    check_one_end(m->world, 4, SWATH_B_REMOVED);
    assert_ok(swath_set_bodies(m->world, 1, &ids[1], SWATH_ARGS(swath_bodies, .y = &(float){30})));
    check_one_end(m->world, 1, 0);
    assert_ok(swath_step(m->world, 1.0F / 60));
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    folder = argv[1];
    const struct CMUnitTest tests[] = {MODEL_TEST(version_1_opens), MODEL_TEST_3D(version_1_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* 3D bodies: answers known in closed form, quaternions, and the columns of each dimension. */
#include "support/verify.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const double tight = 1e-6;

static void expect_normal(const swath_touch *touch, double x, double y, double z) {
    assert_near(touch->normal_x, x, tight);
    assert_near(touch->normal_y, y, tight);
    assert_near(touch->normal_z, z, tight);
}

static void rounded_corners_have_their_true_distance(void **state) {
    const body a = {.shape = model_add_box_3d(*state, 1, 1, 1), .radius = 2};
    const body b = {.shape = a.shape, .position = {4, -5, 8}, .radius = 1};
    const swath_touch touch = verify_pair(*state, &a, &b);
    assert_near(touch.depth, -4, tight);
    expect_normal(&touch, 2.0 / 7, -3.0 / 7, 6.0 / 7);
}

/* The points must be the corners of a rectangle at the height 0.875, each once. */
static void expect_resting_patch(const model *m, body ground, body load, size_t count,
                                 const float low[2], const float high[2]) {
    const swath_touch touch = verify_pair(m, &ground, &load);
    expect_normal(&touch, 0, 0, 1);
    assert_int_equal(touch.point_count, count);
    unsigned seen = 0;
    for (size_t i = 0; i < count; i++) {
        const swath_point point = touch.points[i];
        const bool right = point.x > low[0] + tight, far = point.y > low[1] + tight;
        assert_near(point.x, right ? high[0] : low[0], tight);
        assert_near(point.y, far ? high[1] : low[1], tight);
        assert_near(point.z, 0.875, tight);
        assert_near(point.depth, 0.25, tight);
        seen |= 1U << (right + 2 * far);
    }
    assert_int_equal(seen, (1U << count) - 1);
}

static void flat_sides_give_their_patch(void **state) {
    const swath_shape rod = model_add_shape(*state, 2, (const float[]){-1, 0, 0, 1, 0, 0});
    const swath_shape cube = model_add_box_3d(*state, 1, 1, 1);
    const body slab = {.shape = model_add_box_3d(*state, 4, 4, 1)};
    const body capsule = {.shape = rod, .position = {1, 0, 1.75F}, .radius = 1};
    expect_resting_patch(*state, slab, (body){.shape = cube, .position = {1, 0, 1.75F}}, 4,
                         (const float[]){0, -1}, (const float[]){2, 1});
    expect_resting_patch(*state, slab, (body){.shape = cube, .position = {4, -4, 1.75F}}, 4,
                         (const float[]){3, -4}, (const float[]){4, -3});
    expect_resting_patch(*state, slab, capsule, 2, (const float[]){0, 0}, (const float[]){2, 0});
    expect_resting_patch(*state, (body){.shape = rod, .radius = 1}, capsule, 2,
                         (const float[]){0, 0}, (const float[]){1, 0});
    expect_resting_patch(*state, slab, (body){.position = {2, 3, 1.75F}, .radius = 1}, 1,
                         (const float[]){2, 3}, (const float[]){2, 3});
}

/* Its neighbours touch by a face, an edge or a corner, until they move by the least step. */
static void a_cube_touches_26_neighbours(void **state) {
    model *m = *state;
    const swath_shape cube = model_add_box_3d(m, 1, 1, 1);
    body bodies[27];
    model_set_rule(m, 0, 0, SWATH_IGNORE, 0);
    for (int i = 0; i < 27; i++) {
        const int cell[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        bodies[i] = (body){.shape = cube, .layer = i == 13};
        for (size_t axis = 0; axis < 3; axis++) bodies[i].position[axis] = 2 * (float)cell[axis];
        model_add_one(m, bodies[i]);
    }
    assert_int_equal(verify_detect(m), 26);
    for (size_t i = 0; i < 26; i++) assert_near(swath_get_contacts(m->world)->depth[i], 0, 0);
    for (size_t i = 0; i < 27; i++)
        for (size_t axis = 0; axis < 3; axis++) bodies[i].position[axis] *= 1 + FLT_EPSILON;
    model_set(m, 27, m->ids, bodies, COLUMN_POSITION);
    assert_int_equal(verify_detect(m), 0);
}

static void inner_points_are_not_corners(void **state) {
    enum { SIDE = 11, COUNT = SIDE * SIDE * SIDE };
    const model *m = *state;
    float *points = zeroed(COUNT, 3 * sizeof *points);
    for (size_t i = 0; i < COUNT; i++)
        for (size_t axis = 0, rest = i; axis < 3; axis++, rest /= SIDE)
            points[3 * i + axis] = (float)(rest % SIDE);
    swath_shape block;
    assert_ok(swath_add_shape(m->world, COUNT, points, &block));
    const float x = 4, y = 5, z = 9;
    swath_touch touch = {.struct_size = sizeof touch};
    assert_ok(swath_test_pair(m->world, SWATH_ARGS(swath_bodies, .shape = &block),
                              SWATH_ARGS(swath_bodies, .x = &x, .y = &y, .z = &z), &touch));
    assert_near(touch.depth, 1, 0);
    expect_normal(&touch, 0, 0, 1);
    points[3 * 7 + 2] = NAN;
    assert_refused(swath_add_shape(m->world, COUNT, points, &block), SWATH_INVALID_ARGUMENT,
                   "vertex 7,not finite");
    free(points);
}

/* A quarter turn about z takes x to y, whatever the quaternion's length and sign. */
static void quaternions_are_normalised(void **state) {
    static const float lengths[] = {1, -3, 1e-20F, 1e-44F, 1e20F, FLT_MAX};
    model *m = *state;
    body arm = {.shape = model_add_shape(m, 2, (const float[]){0, 0, 0, 2, 0, 0})};
    const body ball = {.position = {0, 2.5F, 0}, .radius = 1};
    const swath_id id = model_add_one(m, arm);
    model_add_one(m, ball);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        arm.rotation[2] = arm.rotation[3] = lengths[i];
        assert_near(verify_pair(m, &arm, &ball).depth, 0.5, tight);
        model_set(m, 1, &id, &arm, COLUMN_TURN);
        assert_int_equal(verify_detect(m), 1);
        verify_bodies(m);
    }
}

static void expect_invalid_columns(const model *m, const swath_bodies *columns, const char *cause) {
    const swath_status invalid = SWATH_INVALID_ARGUMENT;
    swath_touch touch = {.struct_size = sizeof touch};
    assert_refused(swath_add_bodies(m->world, 1, columns, NULL), invalid, cause);
    assert_refused(swath_set_bodies(m->world, 1, m->ids, columns), invalid, cause);
    assert_refused(swath_test_pair(m->world, columns, columns, &touch), invalid, cause);
    verify_bodies(m);
}

static void bad_quaternions_change_nothing(void **state) {
    const float zero = 0, minus_zero = -0.0F, one = 1, nan = NAN;
    model_add_one(*state, (body){.rotation = {1, 2, 3, 4}});
    swath_bodies columns = {
        .struct_size = sizeof columns, .x = &one, .qx = &zero, .qy = &minus_zero, .qz = &zero};
    expect_invalid_columns(*state, &columns, "all of qx");
    columns.qw = &minus_zero;
    expect_invalid_columns(*state, &columns, "quaternion is zero");
    columns.qw = &nan;
    expect_invalid_columns(*state, &columns, "qw,not finite");
    expect_invalid_columns(*state, SWATH_ARGS(swath_bodies, .qw = &one), "all of qx");
}

static void columns_of_2d_are_refused(void **state) {
    model *m = *state;
    float value = 0;
    model_add_circle(m, 0, 0, 1);
    expect_invalid_columns(m, SWATH_ARGS(swath_bodies, .angle = &value), "angle,3D");
    expect_invalid_columns(m, SWATH_ARGS(swath_bodies, .angular_velocity = &value),
                           "angular_velocity,3D");
    assert_refused(
        swath_get_bodies(m->world, 1, m->ids, SWATH_ARGS(swath_bodies_out, .angle = &value)),
        SWATH_INVALID_ARGUMENT, "angle,3D");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST_3D(rounded_corners_have_their_true_distance),
        MODEL_TEST_3D(flat_sides_give_their_patch),
        MODEL_TEST_3D(a_cube_touches_26_neighbours),
        MODEL_TEST_3D(inner_points_are_not_corners),
        MODEL_TEST_3D(quaternions_are_normalised),
        MODEL_TEST_3D(bad_quaternions_change_nothing),
        MODEL_TEST_3D(columns_of_2d_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

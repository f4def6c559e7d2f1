/* The reference itself, on cases whose answers are known in closed form. */
#include "support/reference.h"

#include <math.h>

static const double tight = 1e-7;

typedef struct answer {
    double depth, room, depth_along_x;
} answer;

static answer measure(const model *m, body a, body b) {
    const figure first = figure_place(m, &a), second = figure_place(m, &b);
    const answer found = {reference_depth(&first, &second), reference_room(&second, &first),
                          reference_depth_along(&first, &second, (vector){{1, 0, 0}})};
    figure_free(&first);
    figure_free(&second);
    return found;
}

static void circles(void **state) {
    const body big = {.radius = 6};
    answer found = measure(*state, big, (body){.position = {3, 4}, .radius = 0.5F});
    assert_near(found.depth, 1.5, tight);
    assert_near(found.room, 0.5, tight);
    assert_near(found.depth_along_x, 3.5, tight);
    found = measure(*state, big, (body){.position = {-6, 8}, .radius = 1});
    assert_near(found.depth, -3, tight);
    assert_near(found.room, -5, tight);
}

static void boxes(void **state) {
    const body box = {.shape = model_add_box(*state, 2, 1)};
    const swath_shape square = model_add_box(*state, 0.5F, 0.5F);
    const answer inside = measure(*state, box, (body){.shape = square, .position = {1, 0.25F}});
    assert_near(inside.depth, 1.25, tight);
    assert_near(inside.room, 0.25, tight);
    assert_near(inside.depth_along_x, 1.5, tight);
    const body off_corner = {.shape = square, .position = {5.5F, 5.5F}};
    assert_near(measure(*state, box, off_corner).depth, -5, tight);
    const body diamond = {.shape = square, .position = {0, 1.5F}, .angle = 0.78539816F};
    assert_near(measure(*state, box, diamond).depth, sqrt(0.5) - 0.5, tight);
}

static void segments(void **state) {
    const swath_shape arm = model_add_shape(*state, 2, (const float[]){0, 0, 4, 0});
    const body flat = {.shape = arm};
    const body upright = {.shape = arm, .position = {2, -1}, .angle = 1.57079633F};
    assert_near(measure(*state, flat, upright).depth, 1, tight);
    assert_near(measure(*state, flat, (body){.shape = arm, .position = {1, 0}}).depth, 0, tight);
    assert_near(measure(*state, flat, (body){.shape = arm, .position = {7, 0}}).depth, -3, tight);
}

static void solids(void **state) {
    const body box = {.shape = model_add_box_3d(*state, 2, 1, 3)};
    const swath_shape cube = model_add_box_3d(*state, 0.5F, 0.5F, 0.5F);
    const answer inside = measure(*state, box, (body){.shape = cube, .position = {1, 0.25F, 2}});
    assert_near(inside.depth, 1.25, tight);
    assert_near(inside.room, 0.25, tight);
    assert_near(inside.depth_along_x, 1.5, tight);
    const body off_corner = {.shape = cube, .position = {4.5F, 4.5F, 9.5F}};
    assert_near(measure(*state, box, off_corner).depth, -7, tight);
    const body on_x = {.shape = cube, .rotation = {0.41421356F, 0, 0, 1}};
    const body on_z = {.shape = cube, .position = {0, 1, 0}, .rotation = {0, 0, 0.41421356F, 1}};
    assert_near(measure(*state, on_x, on_z).depth, sqrt(2) - 1, tight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(circles),
        MODEL_TEST(boxes),
        MODEL_TEST(segments),
        MODEL_TEST_3D(solids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

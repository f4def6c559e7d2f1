/* The narrow phase, through swath_test_pair. */
#include "support/scene.h"
#include "support/verify.h"

#include <math.h>

static const double tight = 1e-6;

static void check_random_pairs(double scale, double origin, double size_decades) {
    const recipe crowded = {
        .count = 3, .scale = scale, .origin = {origin, -origin}, .size_decades = size_decades};
    size_t touching = 0, apart = 0, contained = 0, two_points = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        scene s = scene_create(&crowded, seed, NULL);
        for (int i = 0; i < 1000; i++) {
            const body a = scene_body(&s), b = scene_body(&s);
            const swath_touch touch = verify_pair(s.model, &a, &b);
            touching += touch.touching;
            apart += !touch.touching;
            contained += touch.containment != 0;
            two_points += touch.point_count == 2;
        }
        model_destroy(s.model);
    }
    assert_true(touching > 100 && apart > 100 && contained > 10 && two_points > 10);
}

static void random_pairs_in_any_unit(void **state) {
    (void)state;
    check_random_pairs(1, 0, 0);
    check_random_pairs(1e-6, 0, 0);
    check_random_pairs(500, 0, 0);
    check_random_pairs(1e8, 0, 0);
}

static void random_pairs_far_from_the_origin(void **state) {
    (void)state;
    check_random_pairs(1, 1e5, 0);
}

static void random_pairs_of_unlike_sizes(void **state) {
    (void)state;
    check_random_pairs(1, 0, 4);
}

/* Stacked and resting bodies have faces that are parallel, or all but. */
static void nearly_identical_poses(void **state) {
    (void)state;
    scene s = scene_create(&(recipe){.count = 1}, 11, NULL);
    for (int i = 0; i < 5000; i++) {
        const body a = scene_body(&s);
        body b = a;
        const double turn = pow(10, random_between(&s.random, -9, -2));
        const double shift = pow(10, random_between(&s.random, -8, 0.3));
        b.angle += (float)turn;
        b.position[i % 2] += (float)shift;
        verify_pair(s.model, &a, &b);
    }
    model_destroy(s.model);
}

static void two_circles(void **state) {
    const body a = {.position = {1, 1}, .radius = 4}, b = {.position = {4, 5}, .radius = 2};
    const swath_touch touch = verify_pair(*state, &a, &b);
    assert_near(touch.depth, 1, tight);
    assert_near(touch.normal_x, 0.6, tight);
    assert_near(touch.normal_y, 0.8, tight);
    assert_int_equal(touch.point_count, 1);
    assert_near(touch.points[0].x, 3.1, tight);
    assert_near(touch.points[0].y, 3.8, tight);
    assert_near(touch.points[0].z, 0, 0);
}

static void apart_gives_the_distance(void **state) {
    const body a = {.shape = model_add_box(*state, 1, 1)};
    const body b = {.shape = a.shape, .position = {-5, 6}};
    const swath_touch touch = verify_pair(*state, &a, &b);
    assert_false(touch.touching);
    assert_near(touch.depth, -5, tight);
    assert_near(touch.normal_x, -0.6, tight);
    assert_near(touch.normal_y, 0.8, tight);
}

static void expect_resting_span(const model *m, body ground, body load, double left, double right) {
    const swath_touch touch = verify_pair(m, &ground, &load);
    assert_near(touch.normal_y, 1, tight);
    assert_int_equal(touch.point_count, 2);
    assert_near(fminf(touch.points[0].x, touch.points[1].x), left, tight);
    assert_near(fmaxf(touch.points[0].x, touch.points[1].x), right, tight);
    for (size_t i = 0; i < 2; i++) {
        assert_near(touch.points[i].y, 0.875, tight);
        assert_near(touch.points[i].depth, 0.25, tight);
    }
}

static void flat_sides_give_two_points(void **state) {
    const swath_shape rod = model_add_shape(*state, 2, (const float[]){-1, 0, 1, 0});
    const swath_shape square = model_add_box(*state, 1, 1);
    const body slab = {.shape = model_add_box(*state, 4, 1)};
    expect_resting_span(*state, slab, (body){.shape = square, .position = {1, 1.75F}}, 0, 2);
    expect_resting_span(*state, slab, (body){.shape = square, .position = {4, 1.75F}}, 3, 4);
    const body capsule = {.shape = rod, .position = {1, 1.75F}, .radius = 1};
    expect_resting_span(*state, slab, capsule, 0, 2);
    expect_resting_span(*state, (body){.shape = rod, .radius = 1}, capsule, 0, 1);
}

static void equal_bodies_contain_each_other(void **state) {
    (void)state;
    scene s = scene_create(&(recipe){.count = 1}, 12, NULL);
    for (int i = 0; i < 500; i++) {
        body a = scene_body(&s);
        a.angle = 0;
        assert_int_equal(verify_pair(s.model, &a, &a).containment, SWATH_A_IN_B | SWATH_B_IN_A);
    }
    model_destroy(s.model);
}

static void large_angles_turn_truly(void **state) {
    static const float angles[] = {100, -3000.5F, 123456.7F, 1e7F, -SWATH_MAX_VALUE};
    const body dot = {.position = {0.3F, 0.4F}, .radius = 0.25F};
    body arm = {.shape = model_add_shape(*state, 2, (const float[]){0, 0, 1, 0})};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        arm.angle = angles[i];
        verify_pair(*state, &arm, &dot);
    }
}

static void missing_columns_mean_a_point_at_the_origin(void **state) {
    const model *m = *state;
    const float x = 3, radius = 5;
    swath_touch touch = {.struct_size = sizeof touch};
    assert_ok(swath_test_pair(m->world, SWATH_ARGS(swath_bodies, .stride = 0),
                              SWATH_ARGS(swath_bodies, .x = &x, .radius = &radius), &touch));
    assert_near(touch.depth, 2, tight);
    assert_int_equal(touch.containment, SWATH_A_IN_B);
    assert_int_equal(swath_index_limit(m->world), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_in_any_unit),
        cmocka_unit_test(random_pairs_far_from_the_origin),
        cmocka_unit_test(random_pairs_of_unlike_sizes),
        cmocka_unit_test(nearly_identical_poses),
        cmocka_unit_test(equal_bodies_contain_each_other),
        MODEL_TEST(two_circles),
        MODEL_TEST(apart_gives_the_distance),
        MODEL_TEST(flat_sides_give_two_points),
        MODEL_TEST(large_angles_turn_truly),
        MODEL_TEST(missing_columns_mean_a_point_at_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

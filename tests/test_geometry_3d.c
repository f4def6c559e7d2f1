/* The 3D narrow phase on random and awkward pairs, through both swath_test_pair and a frame. */
#include "support/reference.h"
#include "support/scene.h"
#include "support/solids.h"
#include "support/verify.h"

#include <math.h>

static scene empty_scene(recipe wanted, uint64_t seed) {
    wanted.dimensions = 3;
    wanted.count = 2;
    wanted.details = true;
    return scene_create(&wanted, seed, NULL);
}

/* A frame finds some answers in float vectors and a single test never does, so both are checked. */
static swath_touch verify_both_ways(model *m, body a, body b) {
    const uint32_t sets = COLUMN_POSITION | COLUMN_TURN | COLUMN_RADIUS | COLUMN_SHAPE;
    model_set(m, 2, m->ids, (const body[]){a, b}, sets);
    verify_detect(m);
    return verify_pair(m, &a, &b);
}

static void check_random_pairs(recipe wanted, uint64_t seed) {
    size_t touching = 0, apart = 0, contained = 0, many_points = 0;
    for (uint64_t round = 0; round < 4; round++) {
        scene s = empty_scene(wanted, 10 * seed + round);
        for (int i = 0; i < 200; i++) {
            const body a = scene_body(&s), b = scene_body(&s);
            const swath_touch touch = verify_both_ways(s.model, a, b);
            touching += touch.touching;
            apart += !touch.touching;
            contained += touch.containment != 0;
            many_points += touch.point_count > 1;
        }
        model_destroy(s.model);
    }
    assert_true(touching > 10 && (apart > 10 || contained > 10) && many_points > 0);
}

static void random_pairs_in_any_unit(void **state) {
    (void)state;
    check_random_pairs((recipe){.scale = 1}, 1);
    check_random_pairs((recipe){.scale = 1e-6}, 2);
    check_random_pairs((recipe){.scale = 1e-19}, 3);
    check_random_pairs((recipe){.scale = 1e8}, 4);
}

static void random_pairs_far_from_the_origin(void **state) {
    (void)state;
    check_random_pairs((recipe){.origin = {1e5, -1e5, 3e4}}, 5);
}

static void random_pairs_of_unlike_sizes(void **state) {
    (void)state;
    check_random_pairs((recipe){.size_decades = 3, .layout = ONE_SPOT}, 6);
}

static double small_amount(scene *s, double least_power, double most_power) {
    const double size = pow(10, random_between(&s->random, least_power, most_power));
    return random_chance(&s->random, 0.5) ? size : -size;
}

/* Every edge and face of one is all but parallel to one of the other. */
static void nearly_identical_poses(void **state) {
    (void)state;
    scene s = empty_scene((recipe){.shapes = SMALL_SHAPES}, 11);
    for (int i = 0; i < 1500; i++) {
        const body a = scene_body(&s);
        body b = a;
        b.rotation[i % 4] += (float)small_amount(&s, -9, -2);
        b.position[i % 3] += (float)small_amount(&s, -6, 0.3);
        verify_both_ways(s.model, a, b);
    }
    model_destroy(s.model);
}

/* Pairs are moved along their normal until they all but touch, or all but part. */
static void grazing_pairs(void **state) {
    (void)state;
    scene s = empty_scene((recipe){.shapes = SMALL_SHAPES}, 12);
    for (int i = 0; i < 1500; i++) {
        const body a = scene_body(&s);
        body b = scene_body(&s);
        const swath_touch touch = verify_pair(s.model, &a, &b);
        const float move = touch.depth + (float)small_amount(&s, -8, -3);
        b.position[0] += touch.normal_x * move;
        b.position[1] += touch.normal_y * move;
        b.position[2] += touch.normal_z * move;
        verify_both_ways(s.model, a, b);
    }
    model_destroy(s.model);
}

/* Turns the whole of a body about the origin. */
static body turned_by(body b, const float q[4]) {
    const body turn = {.rotation = {q[0], q[1], q[2], q[3]}}, before = b;
    const float *r = before.rotation;
    const vector at = space_3d.turn(&turn, (vector){{b.position[0], b.position[1], b.position[2]}});
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        b.position[i] = (float)at.at[i];
        b.rotation[i] = q[3] * r[i] + q[i] * r[3] + q[j] * r[k] - q[k] * r[j];
    }
    b.rotation[3] = q[3] * r[3] - q[0] * r[0] - q[1] * r[1] - q[2] * r[2];
    return b;
}

/* Two long bodies, ridge on ridge, that cross at angles from a right one down to none. */
static void nearly_parallel_edges(void **state) {
    (void)state;
    static const float ridge[] = {-4, 0, 1, 4, 0, 1, -4, 1, 0, 4, 1, 0, -4, -1, 0, 4, -1, 0};
    scene s = empty_scene((recipe){.shapes = CIRCLES}, 13);
    const float half = sqrtf(0.5F);
    const body kinds[] = {
        {.shape = model_add_shape(s.model, 6, ridge), .rotation = {0, 0, 0, 1}},
        {.shape = model_add_shape(s.model, 2, ridge), .rotation = {0, 0, 0, 1}},
        {.shape = model_add_shape(s.model, 2, (const float[]){-4, 0, 0.5F, 4, 0, 0.5F}),
         .rotation = {0, 0, 0, 1},
         .radius = 0.5F},
        {.shape = model_add_box_3d(s.model, 4, half, half),
         .rotation = {0.38268343F, 0, 0, 0.92387953F}},
    };
    size_t touching = 0;
    for (size_t i = 0; i < 1600; i++) {
        const double angle = small_amount(&s, -9, 0.2);
        const float over[] = {(float)cos(angle / 2), (float)sin(angle / 2), 0, 0};
        body upper = turned_by(kinds[i / 4 % 4], over);
        upper.position[0] = (float)random_between(&s.random, -2, 2);
        upper.position[2] = 2 + (float)small_amount(&s, -7, -1);
        float pose[4];
        scene_rotation(&s, pose);
        touching += verify_both_ways(s.model, turned_by(kinds[i % 4], pose), turned_by(upper, pose))
                        .touching;
    }
    assert_between(touching, 400, 1200);
    model_destroy(s.model);
}

/* Here a frame's normal, found in floats, leans sideways by far more than the depth's error. */
static void a_point_stays_on_a_segment_beside_a_capsule(void **state) {
    (void)state;
    const scene s = empty_scene((recipe){.shapes = CIRCLES}, 19);
    const body capsule = {.shape =
                              model_add_shape(s.model, 2, (const float[]){-4, 0, 0.5F, 4, 0, 0.5F}),
                          .rotation = {-1.40473211F, 1.95679367F, -0.96631813F, -0.36116457F},
                          .radius = 0.5F};
    const body segment = {.shape = model_add_shape(s.model, 2, (const float[]){-4, 0, 1, 4, 0, 1}),
                          .position = {0.743982494F, -0.738333941F, -1.94660187F},
                          .rotation = {-0.361105889F, -0.966340065F, -1.95687902F, 1.40461326F}};
    assert_true(verify_both_ways(s.model, capsule, segment).touching);
    assert_true(verify_both_ways(s.model, segment, capsule).touching);
    model_destroy(s.model);
}

/* Hulls of a few whole-numbered points are full of repeated, collinear and coplanar ones, and meet
 * exactly. Any gap or overlap between two is far above rounding, so the verdict must be exact. */
static void hulls_on_a_lattice(void **state) {
    (void)state;
    size_t exact_touches = 0;
    scene s = empty_scene((recipe){.shapes = CIRCLES}, 14);
    for (int i = 0; i < 1500; i++) {
        body pair[2] = {body_default(), body_default()};
        for (size_t side = 0; side < 2; side++) {
            float points[3 * 9];
            const size_t count = 1 + random_below(&s.random, 9);
            const uint32_t flat_axes = random_below(&s.random, 16);
            for (size_t k = 0; k < 3 * count; k++)
                points[k] = flat_axes < 8 && flat_axes >> k % 3 & 1
                                ? 0
                                : (float)random_integer(&s.random, -1, 1);
            pair[side].shape = model_add_shape(s.model, count, points);
            pair[side].position[i % 3] = (float)random_integer(&s.random, 0, 2);
        }
        const figure a = figure_place(s.model, &pair[0]), b = figure_place(s.model, &pair[1]);
        const double depth = reference_depth(&a, &b);
        figure_free(&a);
        figure_free(&b);
        assert_int_equal(verify_both_ways(s.model, pair[0], pair[1]).touching, depth > -1e-9);
        assert_int_equal(swath_get_contacts(s.model->world)->count, depth > -1e-9);
        exact_touches += fabs(depth) < 1e-9;
    }
    assert_true(exact_touches > 200);
    model_destroy(s.model);
}

/* Needles and wafers, whose thin sides are near or below the rounding of their long ones. */
static void all_but_degenerate_hulls(void **state) {
    (void)state;
    scene s = empty_scene((recipe){.shapes = SMALL_SHAPES}, 15);
    for (int i = 0; i < 800; i++) {
        body pose = body_default(), thin = scene_body(&s);
        scene_rotation(&s, pose.rotation);
        const double thickness = small_amount(&s, -9, -3);
        const double sides[] = {1, i % 2 ? 1 : thickness, thickness};
        float points[3 * 7];
        for (size_t k = 0; k < 7; k++) {
            vector at;
            for (size_t axis = 0; axis < 3; axis++)
                at.at[axis] = sides[axis] * random_between(&s.random, -1, 1);
            at = space_3d.turn(&pose, at);
            for (size_t axis = 0; axis < 3; axis++) points[3 * k + axis] = (float)at.at[axis];
        }
        thin.shape = model_add_shape(s.model, 7, points);
        body other = scene_body(&s);
        if (i % 3 == 0) other.shape = thin.shape;
        verify_both_ways(s.model, thin, other);
    }
    model_destroy(s.model);
}

static void hulls_of_many_corners(void **state) {
    (void)state;
    float points[3 * (SWATH_MAX_VERTICES + 1)];
    scene s = empty_scene((recipe){.shapes = SMALL_SHAPES}, 16);
    fill_globe(64, points);
    const swath_shape globe = model_add_shape(s.model, 64, points);
    model_set_rule(s.model, 0, 0, SWATH_REPORT | SWATH_POINTS, 0);
    for (int i = 0; i < 12; i++) {
        body pair[] = {scene_body(&s), scene_body(&s)};
        pair[0].shape = globe;
        if (i % 3 == 0) pair[1].shape = globe;
        model_set(s.model, 2, s.model->ids, pair, COLUMN_POSITION | COLUMN_TURN | COLUMN_SHAPE);
        verify_detect(s.model);
    }
    swath_shape shape;
    fill_globe(SWATH_MAX_VERTICES, points);
    assert_ok(swath_add_shape(s.model->world, SWATH_MAX_VERTICES, points, &shape));
    fill_globe(SWATH_MAX_VERTICES + 1, points);
    assert_refused(swath_add_shape(s.model->world, SWATH_MAX_VERTICES + 1, points, &shape),
                   SWATH_LIMIT_EXCEEDED, "4096");
    model_destroy(s.model);
}

/* Cylinders and cones have large faces, and many edges that are parallel or meet at one corner. */
static void cylinders_and_cones(void **state) {
    (void)state;
    scene s = empty_scene((recipe){.shapes = SMALL_SHAPES}, 18);
    swath_shape shapes[4];
    for (size_t kind = 0; kind < COUNT_OF(shapes); kind++) {
        const size_t sides = 6 + kind;
        float points[3 * 2 * 9];
        fill_drum(sides, kind % 2 ? 0 : 0.75, points);
        shapes[kind] = model_add_shape(s.model, 2 * sides, points);
    }
    for (size_t i = 0; i < 160; i++) {
        body a = scene_body(&s), b = scene_body(&s);
        a.shape = shapes[i % 4];
        b.shape = shapes[i / 4 % 4];
        for (size_t k = 0; i % 3 && k < 4; k++)
            b.rotation[k] = a.rotation[k] + (float)small_amount(&s, -9, -3);
        verify_both_ways(s.model, a, b);
    }
    model_destroy(s.model);
}

static void equal_bodies_contain_each_other(void **state) {
    (void)state;
    scene s = empty_scene((recipe){.shapes = SMALL_SHAPES}, 17);
    for (int i = 0; i < 300; i++) {
        const body a = scene_body(&s);
        assert_int_equal(verify_both_ways(s.model, a, a).containment, SWATH_A_IN_B | SWATH_B_IN_A);
        assert_int_equal(swath_get_contacts(s.model->world)->containment[0],
                         SWATH_A_IN_B | SWATH_B_IN_A);
    }
    model_destroy(s.model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_in_any_unit),
        cmocka_unit_test(random_pairs_far_from_the_origin),
        cmocka_unit_test(random_pairs_of_unlike_sizes),
        cmocka_unit_test(nearly_identical_poses),
        cmocka_unit_test(grazing_pairs),
        cmocka_unit_test(nearly_parallel_edges),
        cmocka_unit_test(a_point_stays_on_a_segment_beside_a_capsule),
        cmocka_unit_test(hulls_on_a_lattice),
        cmocka_unit_test(all_but_degenerate_hulls),
        cmocka_unit_test(hulls_of_many_corners),
        cmocka_unit_test(cylinders_and_cones),
        cmocka_unit_test(equal_bodies_contain_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

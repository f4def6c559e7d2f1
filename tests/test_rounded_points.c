/* Where a rounded shape lies tilted on another, every contact point is between the two surfaces. */
#include "support/random.h"
#include "support/reference.h"
#include "support/verify.h"

#include <math.h>

static void assert_on_surface(const model *m, const body *b, const swath_touch *touch,
                              const swath_point *point, double side) {
    const figure placed = figure_place(m, b);
    const vector at = vector_step((vector){{point->x, point->y, point->z}},
                                  (vector){{touch->normal_x, touch->normal_y, touch->normal_z}},
                                  side * point->depth / 2);
    const double distance = reference_distance(&placed, at);
    figure_free(&placed);
    assert_near(distance, 0, 1e-4);
}

static void points_are_on_both_surfaces(void **state) {
    model *m = *state;
    const bool flat = m->dimensions == 2;
    const swath_shape post = flat ? model_add_box(m, 0.2F, 1) : model_add_box_3d(m, 0.2F, 1, 0.3F),
                      rod = model_add_shape(m, 2,
                                            flat ? (const float[]){-2, 0, 2, 0}
                                                 : (const float[]){-2, 0, 0, 2, 0, 0}),
                      plank = flat ? model_add_box(m, 2, 0.1F) : model_add_box_3d(m, 2, 0.1F, 1);
    generator random = {1};
    size_t second_points = 0;
    for (int round = 0; round < 600; round++) {
        const float tilt = (float)random_between(&random, -0.5, 0.5),
                    x = (float)random_between(&random, -2.5, 2.5);
        const body under = body_completed((body){post, {0, -1}, .radius = round % 3 ? 0 : 0.1F});
        body over = body_completed((body){round % 2 ? rod : plank,
                                          {x, 0.3F + x * tanf(tilt)},
                                          .angle = flat ? tilt : 0,
                                          .radius = 0.5F});
        if (!flat) over.rotation[2] = sinf(tilt / 2), over.rotation[3] = cosf(tilt / 2);
        const body *a = round % 4 < 2 ? &under : &over, *b = round % 4 < 2 ? &over : &under;
        const swath_touch touch = verify_pair(m, a, b);
        for (const swath_point *point = touch.points; point < touch.points + touch.point_count;
             point++) {
            assert_on_surface(m, a, &touch, point, 1);
            assert_on_surface(m, b, &touch, point, -1);
        }
        second_points += touch.point_count > 1;
    }
    assert_true(second_points > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {MODEL_TEST(points_are_on_both_surfaces),
                                       MODEL_TEST_3D(points_are_on_both_surfaces)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Regular hulls in regular poses, where many axes tie and the width of a vector could pick among
 * them. They have too many corners for the reference, so frames are held to swath_test_pair, which
 * shares no code with the kernels. */
#include "support/digest.h"
#include "support/pair_set.h"
#include "support/reference.h"
#include "support/scene.h"
#include "support/solids.h"
#include "support/verify.h"

#include <math.h>
#include <stdlib.h>

enum { BODIES = 400, KINDS = 8, KERNEL_CORNERS = 256 /* The most that the kernels test. */ };

static void add_shapes(model *m, swath_shape shapes[KINDS]) {
    float points[3 * KERNEL_CORNERS];
    fill_globe(KERNEL_CORNERS, points);
    shapes[0] = model_add_shape(m, KERNEL_CORNERS, points);
    fill_drum(32, 0.75, points);
    shapes[1] = model_add_shape(m, 64, points);
    shapes[2] = model_add_shape(m, 32, points);
    fill_drum(20, 0, points);
    shapes[3] = model_add_shape(m, 40, points);
    fill_drum(4, 0.25, points);
    shapes[4] = model_add_shape(m, 8, points);
    shapes[5] = model_add_shape(m, 2, points);
    shapes[6] = model_add_box_3d(m, 0.5F, 0.5F, 0.5F);
    shapes[7] = 0;
}

static model *make_crowd(uint32_t isa, double jitter) {
    const recipe empty = {.dimensions = 3, .shapes = CIRCLES};
    scene s = scene_create(&empty, 21, SWATH_ARGS(swath_options, .isa = isa));
    swath_shape shapes[KINDS];
    add_shapes(s.model, shapes);
    for (size_t i = 0; i < BODIES; i++) {
        body added = {.shape = shapes[i % KINDS], .radius = i % 3 ? 0 : 0.25F};
        for (size_t axis = 0; axis < 3; axis++)
            added.position[axis] = (float)random_integer(&s.random, 0, 12) / 2;
        for (size_t k = 0; k < 4; k++) added.rotation[k] = (float)random_integer(&s.random, -1, 1);
        added = body_completed(added);
        for (size_t k = 0; k < 4; k++)
            added.rotation[k] += (float)random_between(&s.random, -jitter, jitter);
        model_add_one(s.model, added);
    }
    assert_ok(swath_detect(s.model->world));
    return s.model;
}

static swath_touch test_alone(const model *m, size_t a, size_t b) {
    const swath_bodies first = body_view(&m->bodies[a], 3, COLUMN_ALL);
    const swath_bodies second = body_view(&m->bodies[b], 3, COLUMN_ALL);
    swath_touch touch = {.struct_size = sizeof touch};
    assert_ok(swath_test_pair(m->world, &first, &second, &touch));
    return touch;
}

static void check_against_single_tests(const model *m) {
    const swath_contacts *contacts = swath_get_contacts(m->world);
    figure figures[BODIES];
    for (size_t i = 0; i < BODIES; i++) figures[i] = figure_place(m, &m->bodies[i]);
    assert_true(contacts->count > BODIES);
    for (size_t i = 0; i < contacts->count; i++) {
        const figure *a = &figures[contacts->a[i]], *b = &figures[contacts->b[i]];
        const vector normal = {
            {contacts->normal_x[i], contacts->normal_y[i], contacts->normal_z[i]}};
        const double depth = test_alone(m, contacts->a[i], contacts->b[i]).depth;
        assert_near(contacts->depth[i], depth, reference_slack(a, b));
        assert_near(reference_depth_along(a, b, normal), depth, 2 * reference_slack(a, b));
    }
    const pair_set listed = pair_set_of(contacts->count, contacts->a, contacts->b);
    for (size_t a = 0; a < BODIES; a++)
        for (size_t b = a + 1; b < BODIES; b++)
            if (!reference_far_apart(&figures[a], &figures[b]) && !pair_set_has(&listed, a, b))
                assert_true(test_alone(m, a, b).depth < reference_slack(&figures[a], &figures[b]));
    for (size_t i = 0; i < BODIES; i++) figure_free(&figures[i]);
    free(listed.keys);
}

static void check_crowd(double jitter) {
    model *m = make_crowd(SWATH_ISA_BEST, jitter);
    check_against_single_tests(m);
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        if (!isa_runs(isa)) continue;
        model *other = make_crowd(isa, jitter);
        assert_int_equal(digest_contacts(0, other->world), digest_contacts(0, m->world));
        model_destroy(other);
    }
    model_destroy(m);
}

static void exact_ties(void **state) {
    (void)state;
    check_crowd(0);
}

static void near_ties(void **state) {
    (void)state;
    check_crowd(1e-6);
    check_crowd(1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(exact_ties), cmocka_unit_test(near_ties)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

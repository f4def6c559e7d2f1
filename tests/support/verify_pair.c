/* One pair against the reference. */
#include "reference.h"
#include "verify.h"

#include <float.h>
#include <math.h>

static void print_body(const model *m, const char *name, const body *b) {
    const outline *shape = model_outline(m, b->shape);
    print_error("%s: at (%.9g, %.9g, %.9g), ", name, b->position[0], b->position[1],
                b->position[2]);
    if (m->dimensions == 2)
        print_error("angle %.9g", b->angle);
    else
        print_error("rotation (%.9g, %.9g, %.9g, %.9g)", b->rotation[0], b->rotation[1],
                    b->rotation[2], b->rotation[3]);
    print_error(", radius %.9g, layer %u, owner %u, motion %u, vertices", b->radius, b->layer,
                b->owner, b->motion);
    for (size_t i = 0; i < shape->count * m->dimensions; i++)
        print_error(" %.9g,", shape->vertices[i]);
    print_error("\n");
}

void fail_pair(const model *m, const body *a, const body *b, const swath_touch *touch,
               const char *fault) {
    const figure first = figure_place(m, a), second = figure_place(m, b);
    print_body(m, "a", a);
    print_body(m, "b", b);
    print_error("reference: depth %.9g, slack %.3g\n", reference_depth(&first, &second),
                reference_slack(&first, &second));
    figure_free(&first);
    figure_free(&second);
    if (touch)
        print_error("got: touching %u, depth %.9g, normal (%.9g, %.9g, %.9g), containment %u\n",
                    touch->touching, touch->depth, touch->normal_x, touch->normal_y,
                    touch->normal_z, touch->containment);
    for (size_t i = 0; touch && i < touch->point_count && i < SWATH_CONTACT_POINTS; i++)
        print_error("point (%.9g, %.9g, %.9g), depth %.9g\n", touch->points[i].x,
                    touch->points[i].y, touch->points[i].z, touch->points[i].depth);
    fail_msg("%s", fault);
}

static vector normal_of(const swath_touch *touch) {
    return (vector){{touch->normal_x, touch->normal_y, touch->normal_z}};
}

/* Comparisons here are written so that NaN is a fault. Where several normals tie, any will do: a
 * normal is right if moving b along it by the depth parts the two. */
static const char *depth_fault(const figure *a, const figure *b, const swath_touch *touch) {
    const double slack = reference_slack(a, b), depth = reference_depth(a, b);
    const vector normal = normal_of(touch);
    if (touch->touching > 1) return "touching is neither 0 nor 1";
    if (!(fabs(touch->depth - depth) <= slack)) return "the depth is wrong";
    if (touch->touching != (touch->depth >= 0)) return "touching and depth disagree";
    if (!(fabs(vector_dot(normal, normal) - 1) <= ROUNDING)) return "the normal is not of length 1";
    if (!(reference_depth_along(a, b, normal) <= depth + 2 * slack)) return "the normal is wrong";
    return NULL;
}

static bool flag_fits(bool flag, const figure *inner, const figure *outer) {
    const double room = reference_room(inner, outer);
    return flag == (room >= 0) || fabs(room) <= reference_slack(inner, outer);
}

static const char *containment_fault(const figure *a, const figure *b, uint32_t flags) {
    if (flags > (SWATH_A_IN_B | SWATH_B_IN_A)) return "containment has unknown bits";
    if (!flag_fits(flags & SWATH_A_IN_B, a, b)) return "SWATH_A_IN_B is wrong";
    if (!flag_fits(flags & SWATH_B_IN_A, b, a)) return "SWATH_B_IN_A is wrong";
    return NULL;
}

/* Half a point's depth along the normal lies a, and half of it back lies b. The deepest point has
 * the contact's depth, which puts those two places on the surfaces. */
static const char *points_fault(const figure *a, const figure *b, const swath_touch *touch,
                                size_t most_points) {
    if (touch->point_count < 1 || touch->point_count > most_points) return "wrong point count";
    const double slack = 2 * reference_slack(a, b);
    double deepest = 0;
    for (size_t i = 0; i < touch->point_count; i++) {
        const swath_point point = touch->points[i];
        const vector middle = {{point.x, point.y, point.z}};
        const double stored = slack + 2 * FLT_EPSILON * sqrt(vector_dot(middle, middle));
        if (!(point.depth >= 0)) return "a point's depth is negative";
        if (!(reference_distance(a, vector_step(middle, normal_of(touch), point.depth / 2)) <=
              stored))
            return "a point is off body a";
        if (!(reference_distance(b, vector_step(middle, normal_of(touch), -point.depth / 2)) <=
              stored))
            return "a point is off body b";
        deepest = fmax(deepest, point.depth);
    }
    return fabs(deepest - touch->depth) <= slack ? NULL : "no point has the contact's depth";
}

static const char *touch_fault(const figure *a, const figure *b, const swath_touch *touch,
                               uint32_t actions, size_t most_points) {
    const bool containment = touch->touching && (actions & SWATH_CONTAINMENT);
    const bool points = touch->touching && (actions & SWATH_POINTS);
    if (!containment && touch->containment) return "containment where none belongs";
    if (!points && touch->point_count) return "points where none belong";
    const char *fault = depth_fault(a, b, touch);
    if (!fault && containment) fault = containment_fault(a, b, touch->containment);
    if (!fault && points) fault = points_fault(a, b, touch, most_points);
    return fault;
}

void verify_touch(const model *m, const body *a, const body *b, const swath_touch *touch,
                  uint32_t actions) {
    const figure first = figure_place(m, a), second = figure_place(m, b);
    const size_t most_points = m->dimensions == 2 ? 2 : SWATH_CONTACT_POINTS;
    const char *fault = touch_fault(&first, &second, touch, actions, most_points);
    figure_free(&first);
    figure_free(&second);
    if (fault) fail_pair(m, a, b, touch, fault);
}

swath_touch verify_pair(const model *m, const body *a, const body *b) {
    const uint32_t sets = COLUMN_POSITION | COLUMN_TURN | COLUMN_RADIUS | COLUMN_SHAPE;
    const body whole_a = body_completed(*a), whole_b = body_completed(*b);
    const swath_bodies first = body_view(&whole_a, m->dimensions, sets);
    const swath_bodies second = body_view(&whole_b, m->dimensions, sets);
    swath_touch touch = {.struct_size = sizeof touch};
    assert_ok(swath_test_pair(m->world, &first, &second, &touch));
    verify_touch(m, a, b, &touch, SWATH_CONTAINMENT | SWATH_POINTS);
    return touch;
}

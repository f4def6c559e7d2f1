/* The geometry table for 3D. */
#include "distance/pair_3d.h"
#include "points/points.h"
#include "shapes/polyhedron.h"

/* A distance below this share of the lengths involved may be rounding alone, and counts as none. */
#define ROUNDING_3D 0x1p-47

static gap3 pair3_signed_distance(const pair3 *pair) {
    if (pair->a->is_box && pair->b->corner_count == 1)
        return box_point_distance(pair->a, pair3_place(pair, pair->b->corners[0]));
    if (pair->a->is_box && pair->b->is_box) {
        gap3 gap = pair3_box_box(pair);
        if (gap.width <= 0) return gap;
    }
    closest3 closest = pair3_closest_points(pair);
    if (closest.converged) return closest.gap;
    gap3 widest = pair3_widest_gap(pair);
    bool nearer = closest.gap.width > widest.width + pair->size * ROUNDING_3D;
    return nearer ? closest.gap : widest;
}

static separation separate_3d(const solid *a, const solid *b) {
    /* A sphere is quickest seen from the other's frame. */
    bool swapped = !a->core && b->core;
    mat3 frame = solid_rotation(swapped ? b : a);
    pair3 pair = pair3_relate(swapped ? b : a, swapped ? a : b, &frame);
    gap3 gap = pair3_signed_distance(&pair);
    if (swapped) gap.normal = vec3_negate(gap.normal);
    double radii = a->radius + b->radius;
    separation between = {.distance = gap.width - radii};
    if (fabs(between.distance) <= (pair.size + radii) * ROUNDING_3D) between.distance = 0;
    vec3_to_doubles(mat3_apply(&frame, gap.normal), between.normal);
    return between;
}

/* A convex solid holds another if it holds the sphere round each of the other's corners. */
static bool contains_3d(const solid *outer, const solid *inner) {
    mat3 frame = solid_rotation(outer);
    pair3 pair = pair3_relate(outer, inner, &frame), corner = pair;
    corner.b = point_hull();
    double rounding = (pair.size + outer->radius + inner->radius) * ROUNDING_3D;
    for (uint32_t i = 0; i < pair.b->corner_count; i++) {
        corner.shift = pair3_place(&pair, pair.b->corners[i]);
        if (pair3_signed_distance(&corner).width > outer->radius - inner->radius + rounding)
            return false;
    }
    return true;
}

static void core_bounds_3d(const solid *body, double low[MAX_AXES], double high[MAX_AXES]) {
    const hull *core = solid_hull(body);
    mat3 turn = solid_rotation(body);
    vec3 least = mat3_apply(&turn, core->corners[0]), most = least;
    for (uint32_t i = 1; i < core->corner_count; i++) {
        vec3 corner = mat3_apply(&turn, core->corners[i]);
        least = vec3_min(least, corner);
        most = vec3_max(most, corner);
    }
    vec3 position = vec3_from_doubles(body->position);
    vec3_to_doubles(vec3_add(position, least), low);
    vec3_to_doubles(vec3_add(position, most), high);
}

const geometry *geometry_3d(void) {
    static const geometry table = {.axes = 3,
                                   .build = polyhedron_build,
                                   .separate = separate_3d,
                                   .contains = contains_3d,
                                   .contact_points = contact_points_3d,
                                   .core_bounds = core_bounds_3d};
    return &table;
}

/* The geometry table for 3D. */
#include "../core/numbers.h"
#include "distance/pair_3d.h"
#include "points/points.h"
#include "shapes/polyhedron.h"

/* A distance below this share of the lengths involved may be rounding alone, and counts as none. */
#define ROUNDING_3D 0x1p-47

static gap3 pair3_signed_distance(const pair3 *pair) {
    if (pair->a->is_box && pair->b->corner_count == 1) return pair3_box_point(pair);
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

/* Whether b is nowhere higher than `limit` over a face of a. */
static bool stays_under_faces(const pair3 *pair, double limit) {
    for (uint32_t i = 0; i < pair->a->face_count; i++) {
        const hull_face face = pair->a->faces[i];
        const double ceiling = face.offset * pair->scale_a + limit;
        if (vec3_dot(face.normal, pair->shift) + pair->b->reach * pair->scale_b > ceiling &&
            vec3_dot(face.normal, pair3_lowest_of_b(pair, vec3_negate(face.normal))) > ceiling)
            return false;
    }
    return true;
}

/* A convex solid holds another if it holds the sphere round each of the other's corners. */
static bool contains_3d(const solid *outer, const solid *inner) {
    mat3 frame = solid_rotation(outer);
    pair3 pair = pair3_relate(outer, inner, &frame), corner = pair;
    corner.b = point_hull();
    double rounding = (pair.size + outer->radius + inner->radius) * ROUNDING_3D;
    const double room = outer->radius - inner->radius;
    /* The faces decide, unless b reaches into a's rounding. */
    if (pair.a->face_count > 2 && (hull_is_large(pair.a) || hull_is_large(pair.b))) {
        if (stays_under_faces(&pair, real_min(room, 0) + rounding)) return true;
        if (room <= 0 || !stays_under_faces(&pair, room + rounding)) return false;
    }
    for (uint32_t i = 0; i < pair.b->corner_count; i++) {
        corner.shift = pair3_place(&pair, pair.b->corners[i]);
        if (pair3_signed_distance(&corner).width > room + rounding) return false;
    }
    return true;
}

static void core_bounds_3d(const solid *body, double low[MAX_AXES], double high[MAX_AXES]) {
    const hull *core = solid_hull(body);
    mat3 turn = solid_rotation(body);
    vec3 least = mat3_apply(&turn, core->corners[0]), most = least;
    /* Of a large hull, only the farthest corners along the axes are turned. */
    static const vec3 ways[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const bool is_large = hull_is_large(core);
    for (uint32_t i = !is_large; i < (is_large ? 6 : core->corner_count); i++) {
        vec3 corner =
            mat3_apply(&turn, is_large ? hull_support(core, mat3_apply_inverse(&turn, ways[i]))
                                       : core->corners[i]);
        least = vec3_min(least, corner);
        most = vec3_max(most, corner);
    }
    vec3 position = vec3_from_doubles(body->position);
    vec3_to_doubles(vec3_step(position, least, body->scale), low);
    vec3_to_doubles(vec3_step(position, most, body->scale), high);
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

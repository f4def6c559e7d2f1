/* The geometry of solids in 3D. */
#include "space.h"

/* A distance below this share of the lengths involved may be rounding alone, and counts as none. */
#define SPACE_ROUNDING 0x1p-47

static space_gap space_signed_distance(const space_pair *pair) {
    if (pair->a->is_box && pair->b->corner_count == 1)
        return space_box_point(pair->a, space_place(pair, pair->b->corners[0]));
    if (pair->a->is_box && pair->b->is_box) {
        space_gap gap = space_box_box(pair);
        if (gap.width <= 0) return gap;
    }
    space_approach approach = space_nearest(pair);
    if (approach.settled) return approach.gap;
    space_gap widest = space_widest_gap(pair);
    bool nearer = approach.gap.width > widest.width + pair->size * SPACE_ROUNDING;
    return nearer ? approach.gap : widest;
}

static separation space_separate(const solid *a, const solid *b) {
    /* A ball is quickest seen from the other's frame. */
    bool swapped = !a->core && b->core;
    mat3 frame = space_rotation(swapped ? b : a);
    space_pair pair = space_relate(swapped ? b : a, swapped ? a : b, &frame);
    space_gap gap = space_signed_distance(&pair);
    if (swapped) gap.normal = vec3_negate(gap.normal);
    double radii = a->radius + b->radius;
    separation between = {.distance = gap.width - radii};
    if (fabs(between.distance) <= (pair.size + radii) * SPACE_ROUNDING) between.distance = 0;
    vec3_to_doubles(mat3_apply(&frame, gap.normal), between.normal);
    return between;
}

/* A convex solid holds another if it holds the ball round each of the other's corners. */
static bool space_contains(const solid *outer, const solid *inner) {
    mat3 frame = space_rotation(outer);
    space_pair pair = space_relate(outer, inner, &frame), corner = pair;
    corner.b = space_point();
    double rounding = (pair.size + outer->radius + inner->radius) * SPACE_ROUNDING;
    for (uint32_t i = 0; i < pair.b->corner_count; i++) {
        corner.shift = space_place(&pair, pair.b->corners[i]);
        if (space_signed_distance(&corner).width > outer->radius - inner->radius + rounding)
            return false;
    }
    return true;
}

static void space_core_bounds(const solid *body, double low[MAX_AXES], double high[MAX_AXES]) {
    const hull *core = space_core(body);
    mat3 turn = space_rotation(body);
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
                                   .build = hull_build,
                                   .separate = space_separate,
                                   .contains = space_contains,
                                   .touch_points = space_touch_points,
                                   .core_bounds = space_core_bounds};
    return &table;
}

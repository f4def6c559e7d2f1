/* The geometry table for 2D. */
#include "distance/pair_2d.h"
#include "points/points.h"
#include "shapes/polygon.h"

static separation separate_2d(const solid *a, const solid *b) {
    poly2 poly_a, poly_b;
    poly2_place(a, a->position, &poly_a);
    poly2_place(b, a->position, &poly_b);
    return poly2_separate(&poly_a, &poly_b, a->radius + b->radius);
}

/* Whether `within` is nowhere higher than `limit` over an edge of `around`. */
static bool stays_under_edges(const poly2 *around, const poly2 *within, double limit) {
    for (uint32_t i = 0; i < around->count; i++) {
        const point2 outward = point2_outward(poly2_edge(around, i)),
                     highest = poly2_corner(within, poly2_support(within, outward));
        if (point2_dot(outward, point2_sub(highest, poly2_corner(around, i))) >
            limit * point2_length(outward))
            return false;
    }
    return true;
}

static bool contains_2d(const solid *outer, const solid *inner) {
    poly2 around, within;
    poly2_place(outer, outer->position, &around);
    poly2_place(inner, outer->position, &within);
    const double room = outer->radius - inner->radius;
    /* The edges decide, unless `within` reaches into the other's rounding or just to its rim. */
    if (around.count > 2 && (poly2_is_large(&around) || poly2_is_large(&within))) {
        if (stays_under_edges(&around, &within, real_min(room, 0))) return true;
        if (!stays_under_edges(&around, &within, room + 0x1p-30 * (around.size + within.size)))
            return false;
    }
    /* `within` stands for each of its corners in turn. */
    const uint32_t count = within.count;
    for (uint32_t i = 0; i < count; i++) {
        within.count = count;
        within.corner[0] = poly2_corner(&within, i);
        within.count = 1;
        if (poly2_separate(&around, &within, room).distance > 0) return false;
    }
    return true;
}

static void core_bounds_2d(const solid *body, double low[MAX_AXES], double high[MAX_AXES]) {
    poly2 placed;
    poly2_place(body, (const double[MAX_AXES]){0}, &placed);
    if (poly2_is_large(&placed)) {
        static const point2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
        for (int k = 0; k < 4; k++)
            placed.corner[k] = poly2_corner(&placed, poly2_support(&placed, ways[k]));
        placed.count = 4;
    }
    low[0] = high[0] = placed.corner[0].x;
    low[1] = high[1] = placed.corner[0].y;
    low[2] = high[2] = 0;
    for (uint32_t i = 1; i < placed.count; i++) {
        low[0] = real_min(low[0], placed.corner[i].x);
        high[0] = real_max(high[0], placed.corner[i].x);
        low[1] = real_min(low[1], placed.corner[i].y);
        high[1] = real_max(high[1], placed.corner[i].y);
    }
}

const geometry *geometry_2d(void) {
    static const geometry table = {.axes = 2,
                                   .build = polygon_build,
                                   .separate = separate_2d,
                                   .contains = contains_2d,
                                   .contact_points = contact_points_2d,
                                   .core_bounds = core_bounds_2d};
    return &table;
}

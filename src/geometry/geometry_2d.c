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

static bool contains_2d(const solid *outer, const solid *inner) {
    poly2 around, within, corner;
    poly2_place(outer, outer->position, &around);
    poly2_place(inner, outer->position, &within);
    corner.count = 1;
    corner.size = within.size;
    for (uint32_t i = 0; i < within.count; i++) {
        corner.corner[0] = within.corner[i];
        if (poly2_separate(&around, &corner, outer->radius - inner->radius).distance > 0)
            return false;
    }
    return true;
}

static void core_bounds_2d(const solid *body, double low[MAX_AXES], double high[MAX_AXES]) {
    poly2 placed;
    poly2_place(body, (const double[MAX_AXES]){0}, &placed);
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

/* The signed distance between two polygons: the separating axis test if they overlap, and the
 * closest edge and corner if they do not. */
#include "pair_2d.h"

#include <float.h>

/* Double precision cannot tell a gap of this share of the coordinates from a touch. */
#define ROUNDING_2D 0x1p-46

/* As poly2_support, for a direction a little counter-clockwise of one for which `from` was
 * farthest. */
static uint32_t poly2_climb(const poly2 *shape, uint32_t from, point2 direction) {
    for (uint32_t steps = 1;
         steps < shape->count && point2_dot(poly2_edge(shape, from), direction) >= 0; steps++)
        from = poly2_next(shape, from);
    return from;
}

/* What the edges seen so far say about two cores. Directions go from a to b, at any length. */
typedef struct sat2_best {
    double gap; /* The widest, across an edge. */
    point2 normal;
    double square; /* The shortest offset from an edge to a corner. */
    point2 closest;
} sat2_best;

static void sat2_test_corner(sat2_best *best, point2 edge, point2 offset, double sign) {
    double along = point2_dot(offset, edge), length_square = point2_dot(edge, edge);
    point2 closest = along <= 0 ? offset : point2_sub(offset, edge);
    double square = point2_dot(closest, closest);
    if (along > 0 && along < length_square) {
        double across = point2_cross(offset, edge);
        square = across * across / length_square;
        closest = point2_scale(point2_outward(edge), across < 0 ? -1 : 1);
    }
    if (square < best->square) best->square = square, best->closest = point2_scale(closest, sign);
}

/* Each edge, against the other polygon's deepest corner, is an edge of their Minkowski difference.
 */
static void sat2_test_edges(sat2_best *best, const poly2 *own, const poly2 *other, double sign) {
    uint32_t deepest = 0;
    point2 last_edge = {0, 0};
    for (uint32_t i = 0; own->count > 1 && i < own->count; i++) {
        point2 edge = poly2_edge(own, i), inward = {-edge.y, edge.x};
        double length = point2_length(edge);
        if (length == 0) continue;
        bool gentle = other->count > POLYGON_CORNERS && point2_dot(last_edge, edge) > 0;
        deepest = gentle ? poly2_climb(other, deepest, inward) : poly2_support(other, inward);
        last_edge = edge;

        point2 offset = point2_sub(other->corner[deepest], own->corner[i]);
        double gap = point2_cross(offset, edge) / length;
        if (gap > best->gap) best->gap = gap, best->normal = point2_scale(inward, -sign);
        sat2_test_corner(best, edge, offset, sign);
        if (other->count == 1) continue;
        /* Beside a parallel edge, two corners are equally deep. */
        sat2_test_corner(best, edge,
                         point2_sub(other->corner[poly2_next(other, deepest)], own->corner[i]),
                         sign);
        sat2_test_corner(best, edge,
                         point2_sub(other->corner[poly2_previous(other, deepest)], own->corner[i]),
                         sign);
    }
}

separation poly2_separate(const poly2 *a, const poly2 *b, double grown) {
    point2 offset = point2_sub(b->corner[0], a->corner[0]);
    sat2_best best = {-DBL_MAX, {1, 0}, point2_dot(offset, offset), offset};
    sat2_test_edges(&best, a, b, 1);
    sat2_test_edges(&best, b, a, -1);

    double noise = ROUNDING_2D * (a->size + b->size), distance = sqrt(best.square);
    point2 normal = best.normal;
    if (best.gap > -DBL_MAX && best.gap < -noise)
        distance = best.gap;
    else if (distance > 2 * noise)
        normal = best.closest;
    else
        distance = 0;

    distance -= grown;
    normal = point2_unit(normal);
    return (separation){distance > 0 && distance <= noise ? 0 : distance, {normal.x, normal.y, 0}};
}

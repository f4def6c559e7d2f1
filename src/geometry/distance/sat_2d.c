/* The signed distance between two polygons: the separating axis test if they overlap, and the
 * closest edge and corner if they do not. */
#include "pair_2d.h"

#include <float.h>

/* Double precision cannot tell a gap of this share of the coordinates from a touch. */
#define ROUNDING_2D 0x1p-46

/* As ring_farthest, for a direction a little counter-clockwise of one for which `from` was
 * farthest. */
static uint32_t ring_climb(const ring *shape, uint32_t from, point2 direction) {
    for (uint32_t steps = 1;
         steps < shape->count && point2_dot(ring_edge(shape, from), direction) >= 0; steps++)
        from = ring_next(shape, from);
    return from;
}

/* What the edges seen so far say about two cores. Directions go from a to b, at any length. */
typedef struct ring_search {
    double gap; /* The widest, across an edge. */
    point2 normal;
    double square; /* The shortest way from an edge to a corner. */
    point2 way;
} ring_search;

static void ring_try_corner(ring_search *best, point2 edge, point2 offset, double sign) {
    double along = point2_dot(offset, edge), length_square = point2_dot(edge, edge);
    point2 way = along <= 0 ? offset : point2_sub(offset, edge);
    double square = point2_dot(way, way);
    if (along > 0 && along < length_square) {
        double across = point2_cross(offset, edge);
        square = across * across / length_square;
        way = point2_scale(point2_outward(edge), across < 0 ? -1 : 1);
    }
    if (square < best->square) best->square = square, best->way = point2_scale(way, sign);
}

/* Each edge, against the other ring's deepest corner, is an edge of their Minkowski difference. */
static void ring_try_edges(ring_search *best, const ring *own, const ring *other, double sign) {
    uint32_t deepest = 0;
    point2 last_edge = {0, 0};
    for (uint32_t i = 0; own->count > 1 && i < own->count; i++) {
        point2 edge = ring_edge(own, i), inward = {-edge.y, edge.x};
        double length = point2_length(edge);
        if (length == 0) continue;
        bool gentle = other->count > POLYGON_CORNERS && point2_dot(last_edge, edge) > 0;
        deepest = gentle ? ring_climb(other, deepest, inward) : ring_farthest(other, inward);
        last_edge = edge;

        point2 offset = point2_sub(other->corner[deepest], own->corner[i]);
        double gap = point2_cross(offset, edge) / length;
        if (gap > best->gap) best->gap = gap, best->normal = point2_scale(inward, -sign);
        ring_try_corner(best, edge, offset, sign);
        if (other->count == 1) continue;
        /* Beside a parallel edge, two corners are equally deep. */
        ring_try_corner(best, edge,
                        point2_sub(other->corner[ring_next(other, deepest)], own->corner[i]), sign);
        ring_try_corner(best, edge,
                        point2_sub(other->corner[ring_previous(other, deepest)], own->corner[i]),
                        sign);
    }
}

separation separate_rings(const ring *a, const ring *b, double grown) {
    point2 offset = point2_sub(b->corner[0], a->corner[0]);
    ring_search best = {-DBL_MAX, {1, 0}, point2_dot(offset, offset), offset};
    ring_try_edges(&best, a, b, 1);
    ring_try_edges(&best, b, a, -1);

    double noise = ROUNDING_2D * (a->size + b->size), distance = sqrt(best.square);
    point2 normal = best.normal;
    if (best.gap > -DBL_MAX && best.gap < -noise)
        distance = best.gap;
    else if (distance > 2 * noise)
        normal = best.way;
    else
        distance = 0;

    distance -= grown;
    normal = point2_unit(normal);
    return (separation){distance > 0 && distance <= noise ? 0 : distance, {normal.x, normal.y, 0}};
}

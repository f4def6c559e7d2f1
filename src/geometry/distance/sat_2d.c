/* The signed distance between two polygons: the separating axis test if they overlap, and the
 * closest edge and corner if they do not. */
#include "pair_2d.h"

#include <float.h>

/* Double precision cannot tell a gap of this share of the coordinates from a touch. */
#define ROUNDING_2D 0x1p-46

enum { MOST_EDGE_RANGES = 16 };
_Static_assert(SWATH_MAX_VERTICES < 1 << (MOST_EDGE_RANGES - 1), "A range waits for each halving.");

/* As small_poly2_support, for a direction a little counter-clockwise of one for which `from` was
 * farthest. */
static uint32_t poly2_climb(const poly2 *shape, uint32_t from, point2 direction) {
    for (uint32_t steps = 1;
         steps < shape->count && point2_dot(small_poly2_edge(shape, from), direction) >= 0; steps++)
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

static inline void sat2_test_corner(sat2_best *best, point2 edge, point2 offset, double sign) {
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
static inline void sat2_test_edge(sat2_best *best, point2 edge, double length, point2 offset,
                                  double sign) {
    double gap = point2_cross(offset, edge) / length;
    if (gap > best->gap)
        best->gap = gap, best->normal = point2_scale((point2){-edge.y, edge.x}, -sign);
    sat2_test_corner(best, edge, offset, sign);
}

static void sat2_scan_edges(sat2_best *best, const poly2 *own, const poly2 *other, double sign) {
    uint32_t deepest = 0;
    point2 last_edge = {0, 0};
    for (uint32_t i = 0; own->count > 1 && i < own->count; i++) {
        point2 edge = small_poly2_edge(own, i), inward = {-edge.y, edge.x};
        double length = point2_length(edge);
        if (length == 0) continue;
        bool gentle = other->count > POLYGON_CORNERS && point2_dot(last_edge, edge) > 0;
        deepest = gentle ? poly2_climb(other, deepest, inward) : small_poly2_support(other, inward);
        last_edge = edge;

        sat2_test_edge(best, edge, length, point2_sub(other->corner[deepest], own->corner[i]),
                       sign);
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

/* As one round of sat2_scan_edges. Returns the offset to the deepest corner. */
static point2 sat2_probe_edge(sat2_best *best, const poly2 *own, const poly2 *other, uint32_t i,
                              double sign) {
    const point2 edge = poly2_edge(own, i), start = poly2_corner(own, i);
    const uint32_t deepest = poly2_support(other, (point2){-edge.y, edge.x}),
                   beside[] = {poly2_next(other, deepest), poly2_previous(other, deepest)};
    const point2 offset = point2_sub(poly2_corner(other, deepest), start);
    const double length = point2_length(edge);
    if (length == 0) return offset;
    sat2_test_edge(best, edge, length, offset, sign);
    for (int k = 0; k < 2 && other->count > 1; k++)
        sat2_test_corner(best, edge, point2_sub(poly2_corner(other, beside[k]), start), sign);
    return offset;
}

/* No gap along a normal between those of two edges is wider than this, given any offset from
 * their polygon to the other. */
static double sat2_bound(point2 first, point2 last, point2 offset) {
    if (point2_dot(first, last) <= 0 || point2_cross(first, last) <= 0) return DBL_MAX;
    if (point2_dot(offset, first) >= 0 && point2_dot(offset, last) <= 0)
        return point2_length(offset);
    return real_max(point2_cross(offset, first) / point2_length(first),
                    point2_cross(offset, last) / point2_length(last));
}

/* The edges from `first` up to `end`, and a bound on the gaps at them and at their ends. */
typedef struct edge_range {
    uint32_t first, end;
    double bound;
} edge_range;

static edge_range sat2_range(const poly2 *own, uint32_t first, uint32_t end, point2 offset) {
    if (!poly2_is_large(own) || first == end) return (edge_range){first, end, DBL_MAX};
    return (edge_range){first, end,
                        sat2_bound(poly2_edge(own, poly2_previous(own, first)),
                                   poly2_edge(own, poly2_next(own, end - 1)), offset)};
}

/* Branch and bound, for pairs with a large polygon. The more promising half of a range goes first.
 */
static void sat2_search_edges(sat2_best *best, const poly2 *own, const poly2 *other, double sign) {
    const double noise = ROUNDING_2D * (own->size + other->size);
    edge_range waiting[MOST_EDGE_RANGES];
    waiting[0] = (edge_range){0, own->count, DBL_MAX};
    for (uint32_t depth = own->count > 1; depth > 0;) {
        const edge_range range = waiting[--depth];
        if (range.first == range.end || range.bound < best->gap - noise) continue;
        const uint32_t middle = (range.first + range.end) / 2;
        const point2 offset = sat2_probe_edge(best, own, other, middle, sign);
        const bool rises = point2_dot(offset, poly2_edge(own, middle)) > 0;
        waiting[depth + !rises] = sat2_range(own, range.first, middle, offset);
        waiting[depth + rises] = sat2_range(own, middle + 1, range.end, offset);
        depth += 2;
    }
}

/* For a point that is clearly outside, no gap is needed, nor any edge that faces away from it.
 * Returns whether it is. */
static inline bool sat2_scan_point(sat2_best *best, const poly2 *own, point2 point, double sign,
                                   double noise) {
    bool is_outside = false;
    for (uint32_t i = 0; i < own->count; i++) {
        const point2 edge = small_poly2_edge(own, i), offset = point2_sub(point, own->corner[i]);
        const double across = point2_cross(offset, edge),
                     doubt = 4 * noise * (fabs(edge.x) + fabs(edge.y));
        if (across < -doubt) continue;
        is_outside |= across > doubt;
        sat2_test_corner(best, edge, offset, sign);
    }
    return is_outside;
}

static inline separation sat2_result(double distance, point2 normal, double noise) {
    normal = point2_unit(normal);
    return (separation){distance > 0 && distance <= noise ? 0 : distance, {normal.x, normal.y, 0}};
}

separation poly2_separate(const poly2 *a, const poly2 *b, double grown) {
    const double noise = ROUNDING_2D * (a->size + b->size);
    point2 offset = point2_sub(b->corner[0], a->corner[0]);
    sat2_best best = {-DBL_MAX, {1, 0}, point2_dot(offset, offset), offset};
    if (poly2_is_large(a) || poly2_is_large(b)) {
        sat2_search_edges(&best, a, b, 1);
        sat2_search_edges(&best, b, a, -1);
    } else {
        sat2_best outside = best;
        if (b->count == 1 ? sat2_scan_point(&outside, a, b->corner[0], 1, noise)
                          : a->count == 1 && sat2_scan_point(&outside, b, a->corner[0], -1, noise))
            return sat2_result(sqrt(outside.square) - grown, outside.closest, noise);
        sat2_scan_edges(&best, a, b, 1);
        sat2_scan_edges(&best, b, a, -1);
    }

    double distance = sqrt(best.square);
    point2 normal = best.normal;
    if (best.gap > -DBL_MAX && best.gap < -noise)
        distance = best.gap;
    else if (distance > 2 * noise)
        normal = best.closest;
    else
        distance = 0;

    return sat2_result(distance - grown, normal, noise);
}

/* The geometry table for 2D. Everything is placed relative to the first solid's position. */
#include "geometry.h"

#include "../core/numbers.h"
#include "point2.h"
#include "shapes/polygon.h"

#include <float.h>

/* Double precision cannot tell a gap of this share of the coordinates from a touch. */
#define ROUNDING_2D 0x1p-46

typedef struct ring {
    uint32_t count;
    double size; /* The largest number that went into a corner. */
    point2 corner[SWATH_MAX_VERTICES];
} ring;

static void ring_place(const solid *body, const double origin[MAX_AXES], ring *placed) {
    point2 at = {body->position[0] - origin[0], body->position[1] - origin[1]};
    placed->count = 1;
    placed->corner[0] = at;
    placed->size = fabs(at.x) + fabs(at.y);
    if (!body->core) return;

    double cosine = body->rotation[0], sine = body->rotation[1], size = 0;
    const float *vertex = body->core->vertices;
    placed->count = body->core->count;
    for (uint32_t i = 0; i < placed->count; i++, vertex += 2) {
        double x = vertex[0], y = vertex[1];
        placed->corner[i] =
            (point2){at.x + (cosine * x - sine * y), at.y + (sine * x + cosine * y)};
        size = real_max(size, fabs(x) + fabs(y));
    }
    placed->size += size;
}

static uint32_t ring_next(const ring *shape, uint32_t i) {
    return i + 1 == shape->count ? 0 : i + 1;
}

static uint32_t ring_previous(const ring *shape, uint32_t i) {
    return (i ? i : shape->count) - 1;
}

static point2 ring_edge(const ring *shape, uint32_t i) {
    return point2_sub(shape->corner[ring_next(shape, i)], shape->corner[i]);
}

static uint32_t ring_farthest(const ring *shape, point2 direction) {
    uint32_t best = 0;
    double most = point2_dot(shape->corner[0], direction);
    for (uint32_t i = 1; i < shape->count; i++) {
        double height = point2_dot(shape->corner[i], direction);
        if (height > most) most = height, best = i;
    }
    return best;
}

/* The same, for a direction a little counter-clockwise of one for which `from` was farthest. */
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

/* `grown` is taken off the distance between the cores. */
static separation separate_rings(const ring *a, const ring *b, double grown) {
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

static separation separate_2d(const solid *a, const solid *b) {
    ring ring_a, ring_b;
    ring_place(a, a->position, &ring_a);
    ring_place(b, a->position, &ring_b);
    return separate_rings(&ring_a, &ring_b, a->radius + b->radius);
}

static bool contains_2d(const solid *outer, const solid *inner) {
    ring around, within, corner;
    ring_place(outer, outer->position, &around);
    ring_place(inner, outer->position, &within);
    corner.count = 1;
    corner.size = within.size;
    for (uint32_t i = 0; i < within.count; i++) {
        corner.corner[0] = within.corner[i];
        if (separate_rings(&around, &corner, outer->radius - inner->radius).distance > 0)
            return false;
    }
    return true;
}

/* The edge or corner that a ring shows in a direction. x runs across the contact's normal and y
 * along it, and `from` has the lower x. */
typedef struct ring_face {
    point2 from, to;
} ring_face;

static ring_face ring_facing(const ring *shape, point2 normal, double sign) {
    point2 direction = point2_scale(normal, sign);
    uint32_t tip = ring_farthest(shape, direction), beside = ring_next(shape, tip);
    if (shape->count > 2) {
        point2 after = ring_edge(shape, tip), before = ring_edge(shape, ring_previous(shape, tip));
        if (fabs(point2_dot(before, normal)) * point2_length(after) <
            fabs(point2_dot(after, normal)) * point2_length(before))
            beside = ring_previous(shape, tip);
    }
    point2 p = {point2_cross(normal, shape->corner[tip]), point2_dot(normal, shape->corner[tip])};
    point2 q = {point2_cross(normal, shape->corner[beside]),
                point2_dot(normal, shape->corner[beside])};
    /* An edge seen nearly end on is only its tip. */
    if (fabs(q.x - p.x) <= 0x1p-10 * fabs(q.y - p.y)) q = p;
    return p.x <= q.x ? (ring_face){p, q} : (ring_face){q, p};
}

static double ring_height(ring_face face, double x) {
    if (x <= face.from.x) return face.from.y;
    if (x >= face.to.x) return face.to.y;
    return face.from.y + (face.to.y - face.from.y) * (x - face.from.x) / (face.to.x - face.from.x);
}

/* Clips the two facing edges to each other, and keeps the ends at which the solids overlap. */
static uint32_t contact_points_2d(const solid *a, const solid *b, const separation *between,
                                  swath_point points[SWATH_CONTACT_POINTS]) {
    ring ring_a, ring_b;
    ring_place(a, a->position, &ring_a);
    ring_place(b, a->position, &ring_b);
    point2 normal = point2_unit((point2){between->normal[0], between->normal[1]});
    ring_face face_a = ring_facing(&ring_a, normal, 1), face_b = ring_facing(&ring_b, normal, -1);
    double ends[2] = {real_max(face_a.from.x, face_b.from.x), real_min(face_a.to.x, face_b.to.x)};
    /* The normal may come from single precision. */
    double slack = 0x1p-21 * (ring_a.size + ring_b.size), depths[2];
    bool one_place = ends[1] - ends[0] <= slack;
    if (one_place && ring_a.count == 1)
        ends[0] = face_a.from.x;
    else if (one_place && ring_b.count == 1)
        ends[0] = face_b.from.x;
    else if (one_place)
        ends[0] = (ends[0] + ends[1]) / 2;

    double tops[2] = {ring_height(face_a, ends[0]), ring_height(face_a, ends[1])};
    double bottoms[2] = {ring_height(face_b, ends[0]), ring_height(face_b, ends[1])};
    /* The deeper end is where the tips are. A steep edge would magnify the normal's rounding. */
    int deeper = !one_place && tops[1] - bottoms[1] > tops[0] - bottoms[0];
    tops[deeper] = real_max(face_a.from.y, face_a.to.y);
    bottoms[deeper] = real_min(face_b.from.y, face_b.to.y);

    for (int end = 0; end < 2; end++) {
        double top = tops[end] + a->radius, bottom = bottoms[end] - b->radius;
        double middle = (top + bottom) / 2;
        depths[end] = top - bottom;
        points[end] =
            (swath_point){(float)(a->position[0] + (middle * normal.x - ends[end] * normal.y)),
                          (float)(a->position[1] + (middle * normal.y + ends[end] * normal.x)), 0,
                          (float)real_clamp(depths[end], 0, real_max(-between->distance, 0))};
    }
    if (one_place) return 1;
    if (depths[0] >= -slack && depths[1] >= -slack) return 2;
    if (depths[1] > depths[0]) points[0] = points[1];
    return 1;
}

static void core_bounds_2d(const solid *body, double low[MAX_AXES], double high[MAX_AXES]) {
    ring placed;
    ring_place(body, (const double[MAX_AXES]){0}, &placed);
    low[0] = high[0] = placed.corner[0].x;
    low[1] = high[1] = placed.corner[0].y;
    low[2] = high[2] = 0;
    for (uint32_t i = 1; i < placed.count; i++) {
        low[0] = real_min(low[0], placed.corner[i].x),
        high[0] = real_max(high[0], placed.corner[i].x);
        low[1] = real_min(low[1], placed.corner[i].y),
        high[1] = real_max(high[1], placed.corner[i].y);
    }
}

const geometry *geometry_2d(void) {
    static const geometry table = {2,           polygon_build,     separate_2d,
                                   contains_2d, contact_points_2d, core_bounds_2d};
    return &table;
}

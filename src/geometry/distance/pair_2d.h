/* Pairs of convex cores in 2D, placed relative to a common origin. */
#ifndef GEOMETRY_DISTANCE_PAIR_2D_H
#define GEOMETRY_DISTANCE_PAIR_2D_H

#include "../../core/numbers.h"
#include "../geometry.h"
#include "../ring.h"

/* A core's corners, counter-clockwise. Those of a large one are placed when they are asked for. */
typedef struct poly2 {
    uint32_t count;
    double size; /* No less than the largest number that went into a corner. */
    const float *vertices;
    double scale;
    point2 at, turn; /* The turn is a cosine and a sine. */
    point2 corner[SMALL_RING_CORNERS];
} poly2;

static inline bool poly2_is_large(const poly2 *shape) {
    return shape->count > SMALL_RING_CORNERS;
}

static inline point2 poly2_place_point(const poly2 *shape, point2 local) {
    const point2 turned = point2_turn(local, shape->turn);
    return (point2){shape->at.x + turned.x, shape->at.y + turned.y};
}

static inline void poly2_place(const solid *body, const double origin[MAX_AXES], poly2 *placed) {
    point2 at = {body->position[0] - origin[0], body->position[1] - origin[1]};
    placed->count = 1;
    placed->corner[0] = placed->at = at;
    placed->size = fabs(at.x) + fabs(at.y);
    if (!body->core) return;

    placed->count = body->core->count;
    placed->vertices = body->core->vertices;
    placed->scale = body->scale;
    placed->turn = (point2){body->rotation[0], body->rotation[1]};
    const bool is_large = poly2_is_large(placed);
    double size = 0;
    for (uint32_t i = 0, count = is_large ? 1 : placed->count; i < count; i++) {
        const point2 local = point2_scale(ring_corner(placed->vertices, i), body->scale);
        placed->corner[i] = poly2_place_point(placed, local);
        size = real_max(size, fabs(local.x) + fabs(local.y));
    }
    placed->size += is_large ? size + 3 * body->scale * body->core->extent : size;
}

static inline point2 poly2_corner(const poly2 *shape, uint32_t i) {
    return poly2_is_large(shape)
               ? poly2_place_point(shape,
                                   point2_scale(ring_corner(shape->vertices, i), shape->scale))
               : shape->corner[i];
}

static inline uint32_t poly2_next(const poly2 *shape, uint32_t i) {
    return i + 1 == shape->count ? 0 : i + 1;
}

static inline uint32_t poly2_previous(const poly2 *shape, uint32_t i) {
    return (i ? i : shape->count) - 1;
}

static inline point2 small_poly2_edge(const poly2 *shape, uint32_t i) {
    return point2_sub(shape->corner[poly2_next(shape, i)], shape->corner[i]);
}

static inline uint32_t small_poly2_support(const poly2 *shape, point2 direction) {
    uint32_t best = 0;
    double most = point2_dot(shape->corner[0], direction);
    for (uint32_t i = 1; i < shape->count; i++) {
        double height = point2_dot(shape->corner[i], direction);
        if (height > most) most = height, best = i;
    }
    return best;
}

static inline point2 poly2_edge(const poly2 *shape, uint32_t i) {
    if (!poly2_is_large(shape)) return small_poly2_edge(shape, i);
    return point2_turn(point2_scale(ring_run(shape->vertices, shape->count, i), shape->scale),
                       shape->turn);
}

static inline uint32_t poly2_support(const poly2 *shape, point2 direction) {
    if (!poly2_is_large(shape)) return small_poly2_support(shape, direction);
    return ring_support(shape->vertices, shape->count,
                        point2_turn(direction, (point2){shape->turn.x, -shape->turn.y}));
}

/* `grown` is taken off the distance between the cores. */
INTERNAL separation poly2_separate(const poly2 *a, const poly2 *b, double grown);

#endif

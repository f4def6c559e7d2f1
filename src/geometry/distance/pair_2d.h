/* Pairs of convex cores in 2D, placed relative to a common origin. */
#ifndef GEOMETRY_DISTANCE_PAIR_2D_H
#define GEOMETRY_DISTANCE_PAIR_2D_H

#include "../../core/numbers.h"
#include "../geometry.h"
#include "../point2.h"

/* A core's corners, counter-clockwise. */
typedef struct poly2 {
    uint32_t count;
    double size; /* The largest number that went into a corner. */
    point2 corner[SWATH_MAX_VERTICES];
} poly2;

static inline void poly2_place(const solid *body, const double origin[MAX_AXES], poly2 *placed) {
    point2 at = {body->position[0] - origin[0], body->position[1] - origin[1]};
    placed->count = 1;
    placed->corner[0] = at;
    placed->size = fabs(at.x) + fabs(at.y);
    if (!body->core) return;

    double cosine = body->rotation[0], sine = body->rotation[1], size = 0;
    const float *vertex = body->core->vertices;
    placed->count = body->core->count;
    for (uint32_t i = 0; i < placed->count; i++, vertex += 2) {
        double x = vertex[0] * body->scale, y = vertex[1] * body->scale;
        placed->corner[i] =
            (point2){at.x + (cosine * x - sine * y), at.y + (sine * x + cosine * y)};
        size = real_max(size, fabs(x) + fabs(y));
    }
    placed->size += size;
}

static inline uint32_t poly2_next(const poly2 *shape, uint32_t i) {
    return i + 1 == shape->count ? 0 : i + 1;
}

static inline uint32_t poly2_previous(const poly2 *shape, uint32_t i) {
    return (i ? i : shape->count) - 1;
}

static inline point2 poly2_edge(const poly2 *shape, uint32_t i) {
    return point2_sub(shape->corner[poly2_next(shape, i)], shape->corner[i]);
}

static inline uint32_t poly2_support(const poly2 *shape, point2 direction) {
    uint32_t best = 0;
    double most = point2_dot(shape->corner[0], direction);
    for (uint32_t i = 1; i < shape->count; i++) {
        double height = point2_dot(shape->corner[i], direction);
        if (height > most) most = height, best = i;
    }
    return best;
}

/* `grown` is taken off the distance between the cores. */
INTERNAL separation poly2_separate(const poly2 *a, const poly2 *b, double grown);

#endif

/* Searches in the corners of a polygon, as its outline holds them: counter-clockwise from the
 * lowest of the leftmost. */
#ifndef GEOMETRY_RING_H
#define GEOMETRY_RING_H

#include "../core/internal.h"
#include "point2.h"

/* A polygon with more corners is large: it is searched, where a small one is scanned. */
enum { SMALL_RING_CORNERS = 256 };

static inline point2 ring_corner(const float *vertices, size_t i) {
    return (point2){vertices[2 * i], vertices[2 * i + 1]};
}

static inline point2 ring_run(const float *vertices, uint32_t count, uint32_t i) {
    return point2_sub(ring_corner(vertices, i + 1 == count ? 0 : i + 1), ring_corner(vertices, i));
}

/* Whether an edge belongs to the second half of a ring's turn. */
static inline bool ring_runs_back(point2 edge) {
    return edge.x < 0 || (edge.x == 0 && edge.y < 0);
}

/* A corner that lies farthest in a direction. The edges are in order of their angles. */
static inline uint32_t ring_support(const float *vertices, uint32_t count, point2 direction) {
    const point2 tangent = {-direction.y, direction.x};
    const bool back = ring_runs_back(tangent);
    uint32_t low = 0, high = count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const point2 edge = ring_run(vertices, count, middle);
        if (ring_runs_back(edge) == back ? point2_cross(edge, tangent) > 0 : back)
            low = middle + 1;
        else
            high = middle;
    }
    return low == count ? 0 : low;
}

#endif

/* From a caller's rings to triangles in 2D. */
#ifndef GEOMETRY_SHAPES_TRIANGULATE_H
#define GEOMETRY_SHAPES_TRIANGULATE_H

#include "../../core/radix.h"
#include "../point2.h"

#define NO_LINK UINT32_MAX

/* A corner of a ring, and the edge from it to the next. */
typedef struct ring_edge {
    uint32_t ring, previous;
    uint32_t left, right; /* Its ends, as points. */
    bool runs_right;
    bool is_floor; /* The polygon lies just above it. */
} ring_edge;

/* Between a floor and the edge above it, a chain of points parts the triangles from the rest. */
typedef struct chain_link {
    uint32_t point, down, up;
} chain_link;

typedef struct sweep_chain {
    uint32_t bottom, top, rightmost;
} sweep_chain;

typedef struct triangulation {
    ARRAY(point2) points; /* Distinct, and sorted by x, then y. */
    word_array triangles; /* Three points each, counter-clockwise. */
    size_t triangle_count;

    keyed_array keys, sort_scratch;
    ARRAY(point2) corners;
    ARRAY(ring_edge) edges;
    ARRAY(sweep_chain) chains; /* By edge, for floors. */
    ARRAY(chain_link) links;
    ARRAY(int8_t) windings; /* By ring: 1 if floors run right, -1 if left, 0 until it is met. */
    word_array active;      /* The edges on the sweep line, from the lowest. */
    word_array starting;    /* The edges that leave the sweep's point, from the lowest. */
    uint32_t edge_count, link_count, active_count, starting_count;
} triangulation;

/* `total` is the sum of the sizes, and every value is in range. Refuses what is no polygon. */
INTERNAL swath_status triangulate(heap *memory, triangulation *mesh, size_t ring_count,
                                  const size_t *ring_sizes, size_t total, const float *vertices);

#endif

/* From triangles to few convex pieces that the vector kernels take. */
#ifndef GEOMETRY_SHAPES_DECOMPOSE_H
#define GEOMETRY_SHAPES_DECOMPOSE_H

#include "../geometry.h"
#include "triangulate.h"

/* A side of a piece, which lies to its left. */
typedef struct piece_side {
    uint32_t from; /* A point. */
    uint32_t next, previous;
    uint32_t twin;   /* The same diagonal from the other piece; NO_LINK on a ring. */
    uint32_t piece;  /* A union-find forest: a side of the same piece. */
    uint8_t corners; /* Of the piece, at its root. */
    bool is_queued, is_gone;
} piece_side;

typedef struct decomposition {
    triangulation mesh;
    ARRAY(piece_side) sides;
    word_array queue;
    word_array pieces; /* A side of each. */
    uint32_t side_count, queue_count, piece_count;
} decomposition;

/* Makes pieces of the triangles in `mesh`. */
INTERNAL swath_status decompose(heap *memory, decomposition *parts);

/* Writes a piece's corners, and returns their number. */
INTERNAL size_t decomposition_piece(const decomposition *parts, size_t piece,
                                    float corners[2 * POLYGON_CORNERS]);

#endif

/* How a 3D shape looks to the kernels. */
#ifndef KERNELS_NARROW_HULL_DATA_H
#define KERNELS_NARROW_HULL_DATA_H

#include "../body_data.h"

/* Traits. A shape with neither is a general hull. */
enum {
    HULL_BOX = 1,    /* It fills its box. */
    HULL_SEGMENT = 2 /* It is a diagonal of its box, or a point. */
};

/* The words of a line. */
enum {
    HULL_LINE_FROM = 0,  /* A corner of the shape's box: x, y, z. For a segment, one end. */
    HULL_LINE_REACH = 3, /* No corner is further than this from the body's position. */
    HULL_LINE_TO = 4,    /* The opposite corner. */
    HULL_LINE_TABLES = 8 /* The address of its hull_tables. */
};

/* The words of an edge: four vectors, all but the first of unit length, and its length. Seen from
 * outside, it has the face with normal HULL_EDGE_LEFT on its left. */
enum {
    HULL_EDGE_START = 0,
    HULL_EDGE_ALONG = 3,
    HULL_EDGE_LEFT = 6,
    HULL_EDGE_RIGHT = 9,
    HULL_EDGE_LENGTH = 12,
    HULL_EDGE_WORDS = 16
};

/* The most that a small hull has; Euler's formula bounds the faces and edges. A hull with more
 * corners is large: its tables hold only those, and its pairs are left to the exact geometry. */
enum {
    HULL_MAX_CORNERS = 256,
    HULL_MAX_FACES = 2 * HULL_MAX_CORNERS,
    HULL_MAX_EDGES = 3 * HULL_MAX_CORNERS
};

/* An edge as a part of one face's boundary. */
typedef struct hull_side {
    uint16_t edge, face_beyond;
} hull_side;

/* A flat hull has two faces, back to back. So has a segment, with an edge for either half of the
 * directions round it. A point has none. The last corner, face and edge are each repeated up to a
 * multiple of BLOCK. */
typedef struct hull_tables {
    uint32_t corner_count, face_count, edge_count;
    const float *corner[3];
    const float *normal[3], *offset; /* A face's plane is normal . point = offset. */
    const float *edges;
    const uint16_t *first_side; /* Face f has the sides from first_side[f] to first_side[f + 1]. */
    const hull_side *sides;
} hull_tables;

#endif

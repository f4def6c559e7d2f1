/* Finds the corners, faces and edges of a small hull. */
#ifndef GEOMETRY_SHAPES_GIFT_WRAP_H
#define GEOMETRY_SHAPES_GIFT_WRAP_H

#include "../hull.h"

enum { HULL_MAX_POINTS = 2 * HULL_MAX_CORNERS, HULL_MAX_SIDES = 2 * HULL_MAX_EDGES };

/* A side of a face, counter-clockwise from one point to another. */
typedef struct half_edge {
    uint16_t from, to, face;
} half_edge;

/* A hull in the making. */
typedef struct hull_draft {
    uint32_t point_count, corner_count, face_count, edge_count, side_count;
    vec3 points[HULL_MAX_POINTS];        /* Distinct, in the order of vec3_precedes. */
    uint16_t corner_of[HULL_MAX_POINTS]; /* For each point, one more than its corner, or zero. */
    half_edge half_edges[HULL_MAX_SIDES];
    vec3 corners[HULL_MAX_CORNERS];
    hull_face faces[HULL_MAX_FACES];
    hull_edge edges[HULL_MAX_EDGES];
    hull_side sides[HULL_MAX_SIDES];
    uint16_t first_side[HULL_MAX_FACES + 1];
} hull_draft;

/* Fills in a draft of all zeros. False if the hull has too many corners. */
INTERNAL bool gift_wrap(hull_draft *draft, size_t count, const float *points);

#endif

/* 3D geometry by brute force, in double precision. The nearest part of the rim of two cores'
 * Minkowski difference is a corner, an edge or a face, so it tries the direction of every one. */
#ifndef TESTS_REFERENCE3_H
#define TESTS_REFERENCE3_H

#include <stddef.h>

/* The convex hull of some points, turned, moved, and grown by a radius. */
typedef struct reference3_body {
    size_t count;        /* Zero for a ball. The time taken grows with its cube, or worse. */
    const float *points; /* x, y, z for each. */
    double position[3];
    double rotation[4]; /* A quaternion x, y, z, w of any length. A ball needs none. */
    double radius;
} reference3_body;

/* Between the surfaces; minus the shortest move that parts them if they overlap. */
double reference3_distance(const reference3_body *a, const reference3_body *b);

/* The same for the hulls of two sets of points, of three numbers each. */
double reference3_core_distance(size_t count_a, const double *a, size_t count_b, const double *b);

/* The room between the two along a direction from a to b. At best it equals their distance. */
double reference3_gap_along(const reference3_body *a, const reference3_body *b,
                            const double direction[3]);

/* How far `inner` could grow and still lie in `outer`; negative if it sticks out. */
double reference3_room(const reference3_body *outer, const reference3_body *inner);

#endif

/* 3D geometry by brute force, in double precision. The nearest part of the rim of two cores'
 * Minkowski difference is a corner, an edge or a face, so it tries the direction of every one. */
#ifndef TESTS_REFERENCE3_H
#define TESTS_REFERENCE3_H

#include <stddef.h>

/* Between the convex hulls of two sets of points, of three numbers each; minus the shortest move
 * that parts them if they overlap. The time taken grows with the cube of a count, or worse. */
double reference3_core_distance(size_t count_a, const double *a, size_t count_b, const double *b);

#endif

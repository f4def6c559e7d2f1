/* How the area of a rounded polygon is spread. */
#ifndef GEOMETRY_MOMENTS_H
#define GEOMETRY_MOMENTS_H

#include "geometry.h"
#include "point2.h"

typedef struct spread {
    point2 centre;
    double gyration_square; /* The mean square of the distance from the centre. */
} spread;

/* In the shape's own frame. `core` is NULL for a disc. A bare segment counts as a thin rod. */
INTERNAL spread outline_spread(const outline *core, double scale, double radius);

#endif

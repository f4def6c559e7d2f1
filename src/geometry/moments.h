/* How the area of a rounded polygon is spread. */
#ifndef GEOMETRY_MOMENTS_H
#define GEOMETRY_MOMENTS_H

#include "geometry.h"
#include "point2.h"

typedef struct mass_spread {
    point2 centre;
    double gyration_square; /* The mean square of the distance from the centre. */
} mass_spread;

/* In the shape's own frame. `core` is NULL for a disc. A bare segment counts as a thin rod. */
INTERNAL mass_spread outline_spread(const outline *core, double scale, double radius);

#endif

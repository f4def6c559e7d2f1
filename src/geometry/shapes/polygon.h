/* From a caller's ring of points to a convex outline in 2D. */
#ifndef GEOMETRY_SHAPES_POLYGON_H
#define GEOMETRY_SHAPES_POLYGON_H

#include "../geometry.h"
#include "../point2.h"

/* 1 for a turn to the left, -1 to the right, 0 for none. Exact for points that floats hold. */
INTERNAL int polygon_turn(point2 a, point2 b, point2 c);

INTERNAL swath_status polygon_build(heap *memory, size_t count, const float *points,
                                    outline **built, shape_line *line);

#endif

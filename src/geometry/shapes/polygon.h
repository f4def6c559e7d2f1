/* From a caller's ring of points to a convex outline in 2D. */
#ifndef GEOMETRY_SHAPES_POLYGON_H
#define GEOMETRY_SHAPES_POLYGON_H

#include "../geometry.h"

INTERNAL swath_status polygon_build(heap *memory, size_t count, const float *points,
                                    outline **built, shape_line *line);

#endif

/* From a caller's cloud of points to a convex outline in 3D. */
#ifndef GEOMETRY_SHAPES_POLYHEDRON_H
#define GEOMETRY_SHAPES_POLYHEDRON_H

#include "../geometry.h"

INTERNAL swath_status polyhedron_build(heap *memory, size_t count, const float *points,
                                       outline **built, shape_line *line);

#endif

/* Questions about points whose coordinates are floats, answered without error. */
#ifndef GEOMETRY_SHAPES_PREDICATES_H
#define GEOMETRY_SHAPES_PREDICATES_H

#include "../../core/internal.h"
#include "../vec3.h"

/* (b - a) x (c - a). Each component has the right sign, and is right to its last few bits. */
INTERNAL vec3 exact_normal(vec3 a, vec3 b, vec3 c);

/* Positive if `point` is on the side from which a, b, c go counter-clockwise, and zero if it is
 * in their plane. */
INTERNAL double exact_side(vec3 a, vec3 b, vec3 c, vec3 point);

#endif

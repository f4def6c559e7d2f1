/* The depth and normal of two figures as wholes. Those of a piece may lead into the next piece. */
#ifndef CLI_PENETRATION_H
#define CLI_PENETRATION_H

#include "figure.h"

typedef struct penetration {
    double depth;
    vec2 normal;
} penetration;

/* The shortest move of `b` that leaves it just touching `a`. One of the two must be concave.
 * `*found` starts as that of their deepest pieces. False if memory ran out. */
bool find_penetration(const figure *a, const figure *b, penetration *found);

#endif

/* When a solid that moves in a straight line first comes within some distance of another. */
#ifndef GEOMETRY_ADVANCE_H
#define GEOMETRY_ADVANCE_H

#include "solid.h"

typedef struct approach {
    double fraction;    /* Of the way; zero if they start that near. */
    separation between; /* Then, from the one that stands to the one that moves. */
    double nearest;     /* The least distance that was seen on the way. */
} approach;

/* `start` is their separation before the move. `target` may be negative, for a depth. */
INTERNAL bool solid_advance(const geometry *exact, const solid *standing, const solid *moving,
                            const double travel[MAX_AXES], const separation *start, double target,
                            approach *found);

static inline solid solid_moved(const solid *body, const double travel[MAX_AXES], double fraction) {
    solid moved = *body;
    for (int axis = 0; axis < MAX_AXES; axis++) moved.position[axis] += travel[axis] * fraction;
    return moved;
}

#endif

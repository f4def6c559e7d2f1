/* Walls that stop only what comes from their own +y side. */
#ifndef DYNAMICS_ONE_WAY_H
#define DYNAMICS_ONE_WAY_H

#include "measures.h"

/* The least cosine between a normal and +y: steeper sides let bodies by. */
#define ONE_WAY_COSINE 0.1
/* A step takes a body a quarter of its thickness into a wall at most, before it is stopped. */
#define ONE_WAY_DEPTH 0.3

static inline bool is_one_way(const scene *bodies, uint32_t ref) {
    return scene_word(bodies, ref, COLUMN_FLAGS) & SWATH_ONE_WAY &&
           scene_word(bodies, ref, COLUMN_MOTION) != SWATH_DYNAMIC;
}

/* Whether one of two bodies is such a wall, and lets the other by. The normal points from the first
 * to the second. The other is taken to have come from the side that it is on, unless it is deeper
 * than it could have landed. */
INTERNAL bool passes_one_way(const scene *bodies, const uint32_t ref[2],
                             const double normal[MAX_AXES], double depth, float dt);

#endif

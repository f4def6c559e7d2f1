/* Walls are the bodies that are never pushed. Those that move as one rigid body, or not at all, act
 * as one solid, in a step and in a cast. */
#ifndef COLLIDE_WALLS_H
#define COLLIDE_WALLS_H

#include "scene.h"

/* As shares of a body's size. One that rests on a wall is sunk by no more than this... */
#define RESTING_DEPTH 0.1
/* ...and slides over steps of this height. */
#define RESTING_STEP 0.0025

static inline bool is_wall_body(const scene *bodies, uint32_t ref) {
    return scene_word(bodies, ref, COLUMN_MOTION) != SWATH_DYNAMIC;
}

/* Whether both are walls, and move together. */
INTERNAL bool walls_join(const scene *bodies, uint32_t ref_a, uint32_t ref_b);

#endif

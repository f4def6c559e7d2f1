/* The settings of a world's steps. */
#ifndef WORLD_FRAME_H
#define WORLD_FRAME_H

#include "state.h"

/* As swath_set_physics, within a call that has entered the world. */
INTERNAL swath_status set_physics(swath_world *world, const swath_physics *input);

#endif

/* A heap with friction, joints and bodies that turn, beside sleepers. It is one island, large
 * enough for slabs and threads. As in the crowd, every input is exact. */
#ifndef SHIP_YARD_H
#define SHIP_YARD_H

#include "crowd.h"

enum { YARD_SIDE = 72, YARD_BODIES = YARD_SIDE * YARD_SIDE };

swath_world *yard_create(const swath_options *options);

/* Strikes some bodies, one of them a sleeper, and steps. */
void yard_step(swath_world *world, uint32_t dimensions, uint32_t number);

#endif

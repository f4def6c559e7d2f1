/* A body that a pusher crushes slides out sideways. Curves and slopes see to that themselves; this
 * is for flat faces, and for bodies exactly in line. */
#ifndef DYNAMICS_CRUSH_H
#define DYNAMICS_CRUSH_H

#include "islands.h"

/* A pusher gives way by this share of its impulse, or a crush would have no solution. */
#define PUSHER_COMPLIANCE 0.001

/* Adds to the travel of such bodies, once they have been solved. */
INTERNAL void free_crushed_bodies(const step_context *step, const island_set *islands);

#endif

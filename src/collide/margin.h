/* A step also finds the pairs that are a little apart, so that a hairline gap does not lose its
 * impulse, and so that bodies stop at each other and not in each other. */
#ifndef COLLIDE_MARGIN_H
#define COLLIDE_MARGIN_H

#include "search.h"

/* As shares of a body's size. A mover's box grows by more than its part of any margin, so which
 * pairs are found never depends on what else the broad phase offers. */
#define MARGIN_GROWTH 0.11f
#define MARGIN_TO_STATIC 0.1f
#define MARGIN_TO_MOVER 0.2f

/* Grows the boxes of all the movers, as bound_bodies has just described them. */
INTERNAL void grow_boxes(const frame_context *frame, const scene *bodies, item_columns *items);

#endif

/* Keeps wholes together when a call changes or removes some of their bodies. */
#ifndef WORLD_WHOLES_H
#define WORLD_WHOLES_H

#include "state.h"

/* The columns that parts need data in. */
INTERNAL column_mask columns_for_parts(const scene *bodies);

/* The most parts that can change tables when these columns are set. */
INTERNAL size_t parts_that_may_transfer(const scene *bodies, column_mask given);

/* These go before and after the writing of a call's columns. The parts that it lists move on their
 * parents, and the others follow theirs. */
INTERNAL void mark_wholes(swath_world *world, const swath_id *ids, size_t count);
INTERNAL void settle_wholes(swath_world *world, const swath_id *ids, size_t count,
                            column_mask given);

/* For a body that has lost a part, or NO_BODY. */
INTERNAL void release_parent(scene *bodies, uint32_t index);

/* Removes the parts of these bodies, and detaches the bodies. */
INTERNAL void remove_parts(swath_world *world, size_t count, const swath_id *ids);

#endif

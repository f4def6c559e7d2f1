/* The boxes round the first paths of swept movers, as items for the broad phase. */
#ifndef DYNAMICS_PATH_BOXES_H
#define DYNAMICS_PATH_BOXES_H

#include "path.h"

/* Takes the movers on `layers`, but may leave out some that can meet nothing. The items' columns
 * are in `boxes`. */
INTERNAL swath_status box_paths(const step_context *step, uint32_t layers, word_array *boxes,
                                item_columns *items);

#endif

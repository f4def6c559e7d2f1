/* Orders one block's pairs into rows, so that neighbours can share a vector. */
#ifndef DYNAMICS_COLOURING_H
#define DYNAMICS_COLOURING_H

#include "solver_state.h"

/* Where a block's pairs are listed before it is coloured. */
static inline uint32_t *uncoloured_pairs(const contact_rows *rows) {
    return (uint32_t *)rows->mass;
}

/* Fills in the block's `colour_start`, and its rows' `pair`, `a` and `b`; and the same of its wide
 * rows. A wall is body a. */
INTERNAL void colour_block(const solving *job, block *own, uint32_t worker);

#endif

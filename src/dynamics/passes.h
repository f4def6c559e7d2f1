/* How many passes each kind of block gets, and in which order. */
#ifndef DYNAMICS_PASSES_H
#define DYNAMICS_PASSES_H

#include "solver_state.h"

/* For a filled block of whole islands, on the calling thread. */
INTERNAL void solve_block(const solving *job, block *own);

/* For the filled blocks of an island in slabs, of which this is the first. */
INTERNAL void solve_slabs(const solving *job, block *first, uint32_t workers);

#endif

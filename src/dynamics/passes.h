/* How many passes each kind of island gets, and in which order. */
#ifndef DYNAMICS_PASSES_H
#define DYNAMICS_PASSES_H

#include "solver_state.h"

/* Solves a filled block of whole islands, or all the blocks of one in slabs, from its first. */
INTERNAL void solve_island(const solving *job, block *first, uint32_t workers);

#endif

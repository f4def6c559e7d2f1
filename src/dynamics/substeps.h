/* How far the bodies of an island with joints have got. wide_data.h explains substeps. */
#ifndef DYNAMICS_SUBSTEPS_H
#define DYNAMICS_SUBSTEPS_H

#include "solver_state.h"

INTERNAL uint32_t count_substeps(float dt);

INTERNAL substep substep_at(const solving *job, uint32_t number);

/* Before the first. Gravity acts all through the step, so that a chain's tension does too. */
INTERNAL void start_substeps(const solving *job, const block *own);

/* After each, for a block's own slots. After the last, the pushes of joined bodies start with what
 * their substeps added to their travels, so that contacts make up for it. */
INTERNAL void end_substep(const solving *job, const block *own, uint32_t number);

#endif

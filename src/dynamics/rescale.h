/* Multiplies all of an island's impulses by the one factor that is best for it. Passes spread a
 * change of load by a few bodies each; this answers it everywhere at once. So a blow into a heavy
 * stack stops dead, a stack that loses its top does not jump, and no kept impulse adds energy. */
#ifndef DYNAMICS_RESCALE_H
#define DYNAMICS_RESCALE_H

#include "solver_state.h"

/* For a block of whole islands. */
INTERNAL void rescale_islands(const solving *job, block *own);

/* For an island in slabs: each block is measured, and then scaled by the gain for the sums. */
INTERNAL void measure_block(const solving *job, block *own);
INTERNAL float best_gain(double rise, double curve);
INTERNAL void scale_block(const solving *job, const block *own, float gain);

#endif

/* Multiplies all of an island's impulses by the one factor that is best for it. Passes spread a
 * change of load by a few bodies each; this answers it everywhere at once. So a blow into a heavy
 * stack stops dead, a stack that loses its top does not jump, and no kept impulse adds energy.
 * It is not for islands with joints, whose substeps spend impulses as they go. */
#ifndef DYNAMICS_RESCALE_H
#define DYNAMICS_RESCALE_H

#include "solver_state.h"

typedef struct rescaling {
    float gain;
    double unrest; /* The share by which the last pass changed the impulses. */
} rescaling;

/* For a batch of small islands. */
INTERNAL void rescale_batch(const solving *job, const block *own);

/* For a larger island, each block is measured, and then scaled by the gain for all of them. */
INTERNAL void measure_block(const solving *job, block *own);
INTERNAL void scale_block(const solving *job, const block *own, float gain);

/* Leaves this share of the speed with which its rows remove overlap. */
INTERNAL void shrink_bias(const solving *job, const block *own, float share);

INTERNAL rescaling best_rescaling(const block *blocks, size_t count);

#endif

/* Restitution. Each bounce is a blow between two bodies alone, so none can add energy; a bounce
 * puts the bodies' other pairs up for one, which carries a blow down a row. The passes absorb the
 * rest. */
#ifndef DYNAMICS_BOUNCES_H
#define DYNAMICS_BOUNCES_H

#include "step_context.h"

typedef struct bounce_scratch {
    ARRAY(struct bouncy_pair) pairs;
    word_array heads; /* Each mover's bouncy pairs, as a chain. */
    byte_array bounced;
} bounce_scratch;

/* Changes velocities and travels, adds to `impulses`, and sets `bounced`. */
INTERNAL swath_status bounce_pairs(bounce_scratch *scratch, step_context *step);

#endif

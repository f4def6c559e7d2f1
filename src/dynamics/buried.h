/* A body that is deep among static ones leaves them as it would leave one solid. Each contact knows
 * only the shortest way out of its own wall, which may lead into the next. */
#ifndef DYNAMICS_BURIED_H
#define DYNAMICS_BURIED_H

#include "seams.h"

/* Replaces the travel of such bodies. It comes after the continuous pass, which would stop them. */
INTERNAL swath_status free_buried_bodies(const seam_scratch *seams, const step_context *step,
                                         const island_set *islands);

#endif

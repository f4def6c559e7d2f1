/* Results cannot move once the caller has seen them, so swath_trim cannot shrink them. The frame
 * after a peak does it instead, before it publishes them. */
#ifndef WORLD_REFIT_H
#define WORLD_REFIT_H

#include "state.h"

/* Moves the results that lie in scratch, if they take a tiny part of their memory. */
INTERNAL swath_status refit_results(swath_world *world, list *contacts, bool stepped);

#endif

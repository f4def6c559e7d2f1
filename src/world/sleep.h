/* How a step puts islands to sleep. */
#ifndef WORLD_SLEEP_H
#define WORLD_SLEEP_H

#include "state.h"

/* Finds the islands that a frame leaves asleep, and makes room for them. `pairs` is complete. */
INTERNAL swath_status plan_sleep(swath_world *world, const frame_pairs *pairs, bool takes_time);

/* Once the bodies have moved and the pair table is rewritten, and after commit_waking. */
INTERNAL void commit_sleep(swath_world *world, const frame_pairs *pairs);

#endif

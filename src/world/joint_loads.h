/* What a step leaves in the joints, and the joints that it breaks. */
#ifndef WORLD_JOINT_LOADS_H
#define WORLD_JOINT_LOADS_H

#include "state.h"

/* Before commit_joint_loads. It changes no state and no results. */
INTERNAL swath_status reserve_broken_joints(swath_world *world);

/* Stores a load for each row, removes the joints that these break, and publishes the list of them.
 * Every step calls it, so that the last list goes; with no joints, `loads` may be NULL. */
INTERNAL void commit_joint_loads(swath_world *world, const joint_load *loads);

#endif

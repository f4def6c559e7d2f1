/* A body that is deep among walls that move together leaves them as it would leave one solid. Each
 * contact knows only the shortest way out of its own wall, which may lead into the next. */
#ifndef DYNAMICS_BURIED_H
#define DYNAMICS_BURIED_H

#include "box_grid.h"
#include "seams.h"

/* How one such body moves in this step. */
typedef struct way_of_exit {
    uint32_t row;
    float travel[MAX_AXES], velocity[MAX_AXES];
} way_of_exit;

typedef struct burial_scratch {
    box_grid kinematics; /* Filled only in a step that needs it. */
    ARRAY(way_of_exit) exits;
    size_t count;
} burial_scratch;

/* Adds the kinematic bodies to an empty grid. */
INTERNAL swath_status index_kinematics(box_grid *grid, const step_context *step);

/* It comes before the solver, in which hidden faces would take the bodies' speed. */
INTERNAL swath_status find_buried_bodies(burial_scratch *scratch, const seam_scratch *seams,
                                         const step_context *step, const island_set *islands);

/* Replaces their motion. It comes after the continuous pass, which would stop them. */
INTERNAL void free_buried_bodies(const burial_scratch *scratch, const step_context *step);

#endif

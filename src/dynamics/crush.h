/* A body that a pusher crushes slides out sideways. Curves and slopes see to that themselves; this
 * is for flat faces, and for bodies exactly in line. */
#ifndef DYNAMICS_CRUSH_H
#define DYNAMICS_CRUSH_H

#include "box_grid.h"
#include "islands.h"

/* A pusher gives way by this share of its impulse, or a crush would have no solution. */
#define PUSHER_COMPLIANCE 0.001

/* A press is a pusher, and the walls that move with it and are linked to it by touching. */
typedef struct press_middle {
    double position[MAX_AXES];
} press_middle;

typedef struct crush_scratch {
    word_array press_of_row; /* One more than its number; zero until it is needed. */
    word_array members;      /* Refs, of the press that is being found. */
    ARRAY(press_middle) middles;
    size_t press_count;
} crush_scratch;

/* Adds to the travel of such bodies, once they have been solved. `kinematics` is of this step, or
 * empty. */
INTERNAL swath_status free_crushed_bodies(crush_scratch *scratch, box_grid *kinematics,
                                          const step_context *step, const island_set *islands);

#endif

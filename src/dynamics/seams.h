/* A body that slides along a wall of tiles meets each next tile by its hidden side. Such a tile
 * lies wholly behind the face that the body is on, so that face alone keeps the body out of both.
 */
#ifndef DYNAMICS_SEAMS_H
#define DYNAMICS_SEAMS_H

#include "islands.h"

typedef struct seam_scratch {
    word_array heads, next; /* Each mover's walls, as a chain. */
    ARRAY(wall_depths) sunk;
} seam_scratch;

/* Takes the pairs with such walls from the solver, and sets `sunk`. */
INTERNAL swath_status hide_seams(seam_scratch *scratch, step_context *step,
                                 const island_set *islands);

#endif

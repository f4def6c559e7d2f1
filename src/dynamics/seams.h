/* A body that slides along a wall of tiles meets each next tile by its hidden side. Such a tile
 * lies wholly behind the face that the body is on, so that face alone keeps the body out of both.
 */
#ifndef DYNAMICS_SEAMS_H
#define DYNAMICS_SEAMS_H

#include "islands.h"

typedef struct seam_scratch {
    word_array heads, next; /* Each mover's walls, as a chain. */
    word_array rows;        /* For each link of those, its mover. */
    byte_array covers;      /* Also for each link. */
    ARRAY(wall_depths) sunk;
} seam_scratch;

/* Whether one of two touching solids is round, and on a face of the other, a wall. Even if it is
 * about to leave that face, the solver needs it, to hide the corner of the next tile. */
INTERNAL bool rolls_on_face(const scene *bodies, const uint32_t ref[2], const solid *a,
                            const solid *b, const separation *between);

/* Takes the pairs with such walls from the solver, and sets `sunk`. */
INTERNAL swath_status hide_seams(seam_scratch *scratch, step_context *step,
                                 const island_set *islands);

#endif

/* Walls hold. Whatever the solver decided, a body that touches one, or goes far enough to get deep
 * into one, is swept against the static bodies, and stops or slides where it meets them. */
#ifndef DYNAMICS_WALLS_H
#define DYNAMICS_WALLS_H

#include "solver.h"

/* How far from a wall a sweep stops this body: a small depth, or for a thin body a small gap. */
INTERNAL double wall_clearance(const solid *body, double travel);

/* Whether a change of course is so large that a body on a swept layer must halt at it, since the
 * rest of its way would otherwise go untested. `change` is in travel over a whole step. */
static inline bool is_deflection(double change, const solid *a, const solid *b) {
    return change > 0.25 * real_max(solid_thickness(a), solid_thickness(b));
}

/* `sunk` is scratch. */
INTERNAL swath_status hold_at_walls(buffer *sunk, frame_context *frame, const scene *bodies,
                                    const tile_cache *statics, motion *moves, const list *contacts,
                                    const solver *solved);

/* After hold_at_walls, for dynamic movers whose travel has changed since. */
INTERNAL void hold_again(const buffer *sunk, const frame_context *frame, const scene *bodies,
                         const tile_cache *statics, const motion *moves, const uint32_t *rows,
                         size_t count);

#endif

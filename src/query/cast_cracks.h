/* Rounding leaves cracks between walls that are turned, or whose size is not exact in a float. A
 * cast that is thin enough to go into one hits at its mouth. */
#ifndef QUERY_CAST_CRACKS_H
#define QUERY_CAST_CRACKS_H

#include "../geometry/advance.h"
#include "cast_walls.h"

/* A cast that meets a crack's side at a larger sine is no deeper in it than walls are uneven. */
#define CRACK_SINE 0.125

/* Part of a cast's way, and a body that it may meet there. */
typedef struct cast_leg {
    uint32_t query, index;
    const solid *body, *mover;
    const double *way;
    const separation *start;
} cast_leg;

/* Whether the cast grazed the body, given what solid_advance found. Few do. */
static inline bool cast_grazes(const cast_leg *leg, bool meets, const approach *found) {
    if (!meets) return found->nearest <= flush_tolerance(leg->body, leg->mover);
    const double closing = dot3(found->between.normal, leg->way);
    return found->fraction > 0 &&
           closing * closing < CRACK_SINE * CRACK_SINE * dot3(leg->way, leg->way);
}

/* Writes `found` only if the cast goes into a crack beside the body. */
INTERNAL bool find_crack_mouth(const query_batch *batch, const cast_leg *leg, approach *found);

#endif

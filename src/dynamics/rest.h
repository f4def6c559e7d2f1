/* Which bodies a step leaves at rest, and which islands of them fall asleep. These islands are
 * wider than the solver's: they are joined by whatever would wake one body from another. */
#ifndef DYNAMICS_REST_H
#define DYNAMICS_REST_H

#include "events.h"
#include "motion.h"

/* The seconds for which all of an island must have been still. */
#define TIME_TO_SLEEP 0.5f

#define STAYS_AWAKE UINT32_MAX

typedef struct resting_islands {
    word_array of_row; /* A mover's island, or STAYS_AWAKE. Valid if `count` is not zero. */
    word_array parents;
    byte_array traits;
    size_t count, bodies;
} resting_islands;

/* Whether a mover wakes the sleepers that it pushes: it is dynamic, or it moves. */
INTERNAL bool wakes_sleepers(const scene *bodies, uint32_t ref);

/* Takes the indices of two bodies. */
typedef void touch_visitor(void *context, uint32_t a, uint32_t b);

/* Visits the contacts and the swept meetings of a step whose rule separates them. */
INTERNAL void visit_solid_touches(const scene *bodies, const frame_pairs *pairs,
                                  touch_visitor *visit, void *context);

/* For a step that has been worked out, in a scene that has COLUMN_REST_TIME. It adds that column to
 * those that the step rewrites. */
INTERNAL swath_status find_resting_islands(resting_islands *found, heap *memory,
                                           const scene *bodies, const frame_pairs *pairs,
                                           motion *moves);

#endif

/* The continuous pass. It takes the encounters of fast bodies with static ones, and of swept pairs,
 * together in the order of time. A body that a blow deflects goes on for the rest of the step, and
 * its new path has encounters of its own. */
#ifndef DYNAMICS_CONTINUOUS_H
#define DYNAMICS_CONTINUOUS_H

#include "box_grid.h"
#include "encounter_queue.h"
#include "first_encounters.h"
#include "meetings.h"

typedef struct continuous_scratch {
    encounter_finder finder;
    encounter_queue queue;
    ARRAY(path) paths;     /* Of the bodies that have been deflected. */
    word_array path_links; /* By row: one more than its number there, or zero. */
    box_grid grid;         /* Those paths, on swept layers. */
} continuous_scratch;

/* Changes velocities and travels, and logs each meeting. */
INTERNAL swath_status follow_paths(continuous_scratch *scratch, const step_context *step,
                                   meeting_log *log);

#endif

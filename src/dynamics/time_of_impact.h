/* When two paths first touch, and when they first need a blow to keep them apart. */
#ifndef DYNAMICS_TIME_OF_IMPACT_H
#define DYNAMICS_TIME_OF_IMPACT_H

#include "path.h"

/* Two paths from some time on. */
typedef struct path_pair {
    const step_context *step;
    const path *way[2];
    double now;
    solid pose[2]; /* Now. */
    separation start;
    double travel[MAX_AXES]; /* Of b, as a sees it, to the end of the step. */
} path_pair;

typedef struct impact_time {
    double time;
    double normal[MAX_AXES];
    bool crushed; /* The body is as deep in a wall as it may ever be. */
} impact_time;

INTERNAL path_pair pair_paths(const step_context *step, const path *a, const path *b, double now);

INTERNAL bool find_touch(const path_pair *pair, impact_time *found);

/* For a pair whose rule separates it. */
INTERNAL bool find_blow(const path_pair *pair, const rule_terms *terms, impact_time *found);

/* How much a blow must add to the pair's travel to give back the gap that rounding has taken. */
INTERNAL double lost_clearance(const path_pair *pair);

#endif

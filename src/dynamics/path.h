/* A body's way through the rest of a step: straight, and turning at a steady rate. Times are
 * fractions of the step. */
#ifndef DYNAMICS_PATH_H
#define DYNAMICS_PATH_H

#include "step_context.h"

typedef struct path {
    uint32_t ref, index;
    solid body; /* As it is at `from`. */
    double from;
    double rate[MAX_AXES]; /* How far its pivot would go in a whole step. */
    double gone[MAX_AXES],
        turned; /* How far that has gone by `from`, and in 2D how far it has turned. */
    turn turning;
    wall_depths sunk; /* As far as is known. */
    uint32_t version; /* How often it has been deflected. */
    uint32_t effort;  /* What those blows have cost. */
    bool halted;
} path;

/* As the solver left it. */
INTERNAL path first_path(const step_context *step, uint32_t ref);

/* Of a static body's record. */
INTERNAL path wall_path(const scene *bodies, const uint32_t *item);

INTERNAL solid path_pose(const step_context *step, const path *way, double time);

/* A box that holds the body from `time` on. If not `travels`, it is as if the body only turned. */
INTERNAL box path_box(const step_context *step, const path *way, double time, bool travels);

/* How far the body goes from `time` on. */
static inline void path_travel(const path *way, double time, double travel[MAX_AXES]) {
    for (int axis = 0; axis < MAX_AXES; axis++) travel[axis] = way->rate[axis] * (1 - time);
}

/* Whether one box, going this way, may overlap another that stands. */
INTERNAL bool box_may_reach(const box *moving, const double travel[MAX_AXES], const box *standing,
                            uint32_t axes);

#endif

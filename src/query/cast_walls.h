/* The walls that are near some place on a cast's way. */
#ifndef QUERY_CAST_WALLS_H
#define QUERY_CAST_WALLS_H

#include "query_batch.h"

#include <math.h>

enum { MOST_NEIGHBOURS = 16 };

/* Walls are flush within this share of their coordinates: several times their rounding. */
#define FLUSH 0x1p-20
/* But never beyond this share of their size. */
#define MOST_UNEVENNESS 0x1p-10

static inline double solid_span(const solid *body) {
    return fabs(body->position[0]) + fabs(body->position[1]) + fabs(body->position[2]) +
           body->radius + (body->core ? body->scale * body->core->extent : 0);
}

/* Far from the origin, rounding must not swallow a real step. */
static inline double small_beside(const solid *wall, double length) {
    return real_min(length,
                    MOST_UNEVENNESS *
                        (wall->radius + (wall->core ? wall->scale * wall->core->extent : 0)));
}

static inline double flush_tolerance(const solid *wall, const solid *other) {
    return small_beside(wall, FLUSH * (solid_span(wall) + solid_span(other)));
}

/* The walls of lowest index, from `least` on, that a cast may find and that are near a solid. */
typedef struct wall_search {
    const query_batch *batch;
    const solid *around;
    double gap, depth; /* They are no farther from it, and no deeper in it. */
    uint32_t query, least;
    uint32_t joined; /* The index of a near wall that they must join, or NO_BODY. */
    uint32_t count, index[MOST_NEIGHBOURS];
} wall_search;

/* It may run within the batch's own probe. */
INTERNAL void find_near_walls(wall_search *search);

static inline solid near_wall(const wall_search *search, uint32_t i) {
    const scene *bodies = search->batch->shared.bodies;
    return scene_solid(bodies, scene_ref(bodies, search->index[i]));
}

#endif

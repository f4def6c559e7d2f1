/* Swath, driven as a game drives it. */
#ifndef PERF_RUNNER_H
#define PERF_RUNNER_H

#include "contestants/contestant.h"

#include <swath/swath.h>

typedef struct runner {
    const scene *scene;
    swath_world *world;
    swath_id *ids, *reborn_ids; /* by mover, and by place in the list of the reborn */
    uint32_t *number_at;        /* a body's number in the scene, by its index */
    contact *contacts;
    size_t number_capacity, contact_capacity;
} runner;

/* Fills in `struct_size`, and a limit on contacts that suits the scene if none is given. */
runner runner_create(const scene *s, swath_options options);
void runner_destroy(runner *r);

/* The first part of a frame: removals, additions and poses. swath_detect is the second. */
void runner_update(runner *r, const playback *p);

answer runner_answer(runner *r);

swath_stats stats_of(const swath_world *world);

#endif

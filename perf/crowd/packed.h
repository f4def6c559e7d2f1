/* The siege once its crowd has closed in, for commands that time the step alone. */
#ifndef PERF_PACKED_H
#define PERF_PACKED_H

#include "crowd/siege.h"

typedef struct packed_siege {
    siege crowd;
    void *engine;
    swath_world *world; /* with the default threads */
    swath_id *ids;
    size_t steps; /* that packed it */
} packed_siege;

/* Shrinks a new crowd to about its packed density, which saves most of the walk. */
void siege_tighten(siege *s);

/* Takes the crowd over, and steps it until it stops closing in, or for `most_steps`. */
packed_siege packed_create(siege crowd, size_t most_steps);
void packed_destroy(packed_siege *p);

/* A world in the same state, with these options. The caller destroys it. */
swath_world *packed_copy(const packed_siege *p, swath_options options);

/* Gives the world, or a copy, the velocities of the last siege_steer. */
void packed_set_velocities(const packed_siege *p, swath_world *world);

/* After a step of the world, or of a copy: reads its positions into the crowd, and quits with
 * EXIT_FAULT on a wrong answer. */
void packed_check(packed_siege *p, const swath_world *world);

uint64_t world_hash(const swath_world *world);

#endif

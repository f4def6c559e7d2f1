/* A mixed crowd among walls. Every input is a small integer over a power of two, so no compiler
 * flag and no C library can change it. */
#ifndef SHIP_CROWD_H
#define SHIP_CROWD_H

#include "../../support/random.h"

#include <stdbool.h>
#include <swath/swath.h>

enum { CROWD_BODIES = 18000, CROWD_SHAPES = 8 }; /* Enough bodies for two threads. */
enum { CROWD_ALONE = CROWD_BODIES - 1800 };      /* The bodies after these are in wholes. */
enum { LAYER_WALKERS, LAYER_CELLS, LAYER_BULLETS, LAYER_WALLS };

/* The members that swath_bodies reads, as columns with a stride. */
typedef struct placed {
    float at[3], velocity[3], spin[3], rotation[4], target[3];
    float radius, mass, damping, max_acceleration, gravity_scale, scale;
    uint32_t layer, owner, motion, rank;
    swath_shape shape;
} placed;

typedef struct crowd {
    swath_world *world;
    uint32_t dimensions;
    generator random;
    swath_shape shapes[CROWD_SHAPES];
    swath_id ids[CROWD_BODIES];
} crowd;

/* Ends the program with the library's message unless the call succeeded. */
void must(swath_status status);
void *must_allocate(size_t count, size_t size);
bool isa_runs(uint32_t isa);

crowd *crowd_create(const swath_options *options);
void crowd_destroy(crowd *self);

/* Bodies of every kind, anywhere in the crowd's field. The caller frees them. */
placed *crowd_draw(crowd *self, size_t count);
swath_bodies crowd_columns(const crowd *self, const placed *bodies);

#endif

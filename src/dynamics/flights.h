/* When two bodies meet on their ways through a step. */
#ifndef DYNAMICS_FLIGHTS_H
#define DYNAMICS_FLIGHTS_H

#include "swept.h"

/* In a found row's first column, above the index: the two were as good as touching at the start. */
#define BEGAN_NEAR 0x80000000u
#define NEVER 2.0f
#define GAP_MARGIN 1.25

typedef struct sweeping {
    sweeper *state;
    const scene *bodies;
    const motion *moves;
    item_columns from, to;
} sweeping;

typedef struct flight {
    uint32_t ref;
    solid body;
    double travel[MAX_AXES], until;
} flight;

static inline const rule *rule_between(const scene *bodies, uint32_t a, uint32_t b) {
    return &bodies->rules.pair[scene_layer(bodies, a)][scene_layer(bodies, b)];
}

INTERNAL flight flight_of(const sweeping *job, uint32_t index);

/* How far from what it separates from this mover may have been stopped: negative for a depth. It
 * goes by the way that the mover set out on, which a wall may have cut short since. */
INTERNAL double stopping_gap(const sweeping *job, uint32_t ref, const solid *body);

/* Fills in the time and normal of a row, or sets its time to NEVER. Returns BEGAN_NEAR or zero. */
INTERNAL uint32_t test_flights(const sweeping *job, uint32_t a, uint32_t b, const rule_terms *terms,
                               float *const columns[], size_t row);

#endif

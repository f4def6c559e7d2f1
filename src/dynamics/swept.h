/* Swept tests: which pairs with a swept rule meet during a step, and when. */
#ifndef DYNAMICS_SWEPT_H
#define DYNAMICS_SWEPT_H

#include "../collide/contacts.h"
#include "events.h"
#include "motion.h"
#include "pair_set.h"

/* The columns of a list of impacts. The bodies are indices. */
enum { IMPACT_A, IMPACT_B, IMPACT_TIME, IMPACT_NORMAL };

typedef struct sweeper {
    buffer boxes;
    tile_set tiles;
    collector found;
    pair_set by_time;
    const frame_pairs *last;
    ARRAY(pair_entry) met;
    size_t met_count;
    list impacts;    /* This step's new ones, in time order. */
    buffer rerouted; /* The rows of movers with a new travel, which walls have yet to see. */
    size_t rerouted_count;
} sweeper;

/* Fills `met` and `impacts`, and stops the bodies whose rule separates them. */
INTERNAL swath_status sweep_fast_bodies(sweeper *state, frame_context *frame, const scene *bodies,
                                        const tile_cache *statics, motion *moves, size_t limit);

#endif

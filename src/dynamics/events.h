/* Makes the next pair table from a frame's pairs, and lists the events by which it differs. */
#ifndef DYNAMICS_EVENTS_H
#define DYNAMICS_EVENTS_H

#include "../collide/contacts.h"
#include "pair_table.h"

/* The columns of a list of events, which is grouped by layer pair. */
enum { EVENT_A, EVENT_B, EVENT_FLAGS, EVENT_COLUMNS };

typedef struct pair_update {
    pair_table table;
    pair_lookup lookup;
    keyed_array changes;
    list begins, ends;
} pair_update;

typedef struct frame_pairs {
    const pair_table *last;
    const pair_lookup *lookup; /* Of `last`. */
    const list *contacts;
    /* The rest is from a step. Without one, what the last step left is carried over. */
    bool stepped;
    const list *solved;    /* The pairs that the solver had... */
    const float *kept;     /* ...and the impulse that each starts from next time. */
    const pair_entry *met; /* The swept pairs that touched. They may come more than once. */
    size_t met_count;
} frame_pairs;

INTERNAL swath_status update_pairs(pair_update *next, frame_context *frame, const scene *bodies,
                                   const frame_pairs *pairs);

#endif

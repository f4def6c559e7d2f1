/* Lists the events by which a frame's pairs differ from the pair table, and then rewrites it. */
#ifndef DYNAMICS_EVENTS_H
#define DYNAMICS_EVENTS_H

#include "../collide/contacts.h"
#include "pair_table.h"

/* The columns of a list of events, which is grouped by layer pair. */
enum { EVENT_A, EVENT_B, EVENT_FLAGS, EVENT_COLUMNS };

typedef struct pair_update {
    ARRAY(pair_entry) flagged; /* The pairs that will be open, or have met. One may come twice. */
    size_t flagged_count;
    size_t contact_count;  /* The first so many are contacts, in order, with their kept impulses. */
    byte_array still_open; /* For each entry of the table. */
    keyed_array changes;
    list begins, ends;
} pair_update;

typedef struct frame_pairs {
    pair_table *last;
    pair_lookup *lookup; /* Of `last`. */
    const list *contacts;
    /* The impulse that each contact starts from next time. If NULL, what the last step left is
     * carried over. */
    const float *kept;
    const float *extras[EXTRA_WORDS]; /* With `kept`; or NULL. */
    const pair_entry *met; /* The swept pairs that touched, with their layer pair for flags. */
    size_t met_count;
} frame_pairs;

/* Also makes room for the rewriting, after which the lookup may not be used. */
INTERNAL swath_status find_events(pair_update *next, frame_context *frame, const scene *bodies,
                                  const frame_pairs *pairs);

INTERNAL void rewrite_pair_table(const pair_update *next, const scene *bodies,
                                 const frame_pairs *pairs);

#endif

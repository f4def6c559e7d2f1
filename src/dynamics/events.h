/* Begin and end events: the difference between this frame's pairs and the last's. */
#ifndef DYNAMICS_EVENTS_H
#define DYNAMICS_EVENTS_H

#include "../collide/contacts.h"
#include "pair_set.h"

/* The columns of a list of events, which is grouped by layer pair. */
enum { EVENT_A, EVENT_B, EVENT_FLAGS, EVENT_COLUMNS };

typedef struct event_tracker {
    pair_set touching;     /* In this frame. */
    pair_set open, opened; /* Begun and not ended: as of the last frame, and of this one. */
    list begins, ends;
} event_tracker;

/* `swept` holds the pairs that met during a step, and may be NULL. */
INTERNAL swath_status find_events(event_tracker *tracker, frame_context *frame, const scene *bodies,
                                  const list *contacts, const pair_set *swept);

static inline void events_commit(event_tracker *tracker) {
    pair_set_swap(&tracker->open, &tracker->opened);
}

INTERNAL void events_release(event_tracker *tracker, heap *memory);

#endif

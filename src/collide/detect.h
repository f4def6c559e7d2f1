/* Finds a scene's contacts: the phases of a frame, up to the join. */
#ifndef COLLIDE_DETECT_H
#define COLLIDE_DETECT_H

#include "../core/clock.h"
#include "static_order.h"

enum {
    PHASE_STATICS,
    PHASE_BOUNDS,
    PHASE_PARTITION,
    PHASE_SWEEP,
    PHASE_JOIN,
    PHASE_MOTION,
    PHASE_PAIRS,
    PHASE_ISLANDS,
    PHASE_SOLVE,
    PHASE_CONTINUOUS,
    PHASE_DETAILS,
    PHASE_EVENTS,
    PHASE_COUNT
};

typedef struct stopwatch {
    double last, seconds[PHASE_COUNT];
} stopwatch;

/* Charges the time since the last lap to a phase. */
static inline void stopwatch_lap(stopwatch *watch, int phase) {
    double now = clock_seconds();
    watch->seconds[phase] += now - watch->last;
    watch->last = now;
}

typedef struct detector {
    size_t candidates;
    tile_set movers;
    collector found;
    order_scratch order;
} detector;

/* What a frame's phases share. */
typedef struct frame_inputs {
    frame_context *frame;
    const scene *bodies;
    tile_cache *statics;
    size_t max_contacts;
    stopwatch *watch;
} frame_inputs;

/* With `margin`, pairs that are a little apart come too, with minus their gap for a depth; the
 * caller must then hold the number that touch to max_contacts.
 * The detector owns `*contacts` until it runs again, and lets the list be swapped. */
INTERNAL swath_status detect_contacts(detector *finder, const frame_inputs *in, bool margin,
                                      list **contacts);

#endif

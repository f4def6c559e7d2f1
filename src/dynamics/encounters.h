/* An encounter is a moment at which two paths touch, or need a blow. It holds only while neither
 * body has been deflected since it was found. */
#ifndef DYNAMICS_ENCOUNTERS_H
#define DYNAMICS_ENCOUNTERS_H

#include "../geometry/band.h"
#include "time_of_impact.h"

enum { KEPT_BANDS = 16 };

typedef struct wall_band {
    uint32_t tag; /* Zero for none: a wall with a shape has another. */
    bool exists;
    band within;
} wall_band;

/* In a batch, above the index of body a. */
#define ENCOUNTER_BLOW 0x80000000u
#define ENCOUNTER_CRUSHED 0x40000000u
#define ENCOUNTER_FLAGS (ENCOUNTER_BLOW | ENCOUNTER_CRUSHED)

/* Encounters gather in a contact batch, with the time for a depth. `drain` takes them all. */
typedef struct encounter_sink {
    contact_batch *batch;
    bool (*drain)(struct encounter_sink *sink);
    wall_band bands[KEPT_BANDS]; /* Of the long walls that its paths came near. */
} encounter_sink;

/* These return false once `drain` has. */
INTERNAL bool drain_encounters(encounter_sink *sink);

/* For two movers. It adds nothing unless their rule is swept. */
INTERNAL bool find_mover_encounters(const step_context *step, const path *a, const path *b,
                                    double now, encounter_sink *sink);

/* For up to MOST_PROBED_PATHS movers: each one's first blow against a static body, and its touches
 * with those that are swept. */
enum { MOST_PROBED_PATHS = 12 };
INTERNAL bool find_static_encounters(const step_context *step, const path *ways, size_t count,
                                     double now, worker_scratch *own, encounter_sink *sink);

#endif

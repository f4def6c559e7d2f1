/* Hashes of all that the library computes for a crowd, in parts that show where a change lies. */
#ifndef SHIP_STATE_H
#define SHIP_STATE_H

#include "crowd.h"

enum {
    PART_CONTACTS,
    PART_STEP_CONTACTS,
    PART_BEGIN_EVENTS,
    PART_END_EVENTS,
    PART_IMPACTS,
    PART_BODIES,
    PART_PAIRS,
    PART_TOUCHES,
    PART_OVERLAPS,
    PART_NEAREST,
    PART_CASTS,
    PART_DENORMALS,
    PART_SNAPSHOT,
    PART_WORLD_HASH,
    PART_YARD,
    PART_COUNT
};

typedef struct part {
    uint64_t hash, rows;
} part;

typedef struct state {
    part parts[PART_COUNT];
} state;

const char *part_name(int index);

/* Each of these adds to the hashes in `sum`. */
void state_detect(state *sum, crowd *scene);
void state_step(state *sum, crowd *scene);
void state_find_pairs(state *sum, crowd *scene);
void state_test_pairs(state *sum, crowd *scene);
/* Changes nothing in the crowd, so threads that each have a `sum` may call it at once. */
void state_query(state *sum, const crowd *scene);

/* All of the above, on a new crowd. */
state state_of_run(const swath_options *options);

#endif

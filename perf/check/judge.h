/* Compares an answer with the expected one, contact by contact, in time linear in their number.
 * Where they differ the referee decides, so a pair that grazes within rounding may go either way,
 * and either of two equally short ways out will do. */
#ifndef PERF_JUDGE_H
#define PERF_JUDGE_H

#include "contestants/contestant.h"

/* Starts as {0}, with the scene filled in. */
typedef struct judge {
    const scene *scene;
    int frame;
    answer expected;
    uint32_t *slots; /* a hash table by pair: one more than a position in `expected`, or zero */
    uint8_t *seen;
    contact *extras;
    size_t slot_mask, slot_capacity, seen_capacity, extra_count, extra_capacity;
    char fault[160];
} judge;

/* The contacts must stay as they are while answers are judged. */
void judge_expect(judge *j, int frame, answer expected);

/* Describes the first fault, or returns NULL. See `contestant` for the tolerance. */
const char *judge_find_fault(judge *j, answer given, float tolerance);

void judge_destroy(judge *j);

#endif

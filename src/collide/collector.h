/* Gathers the rows that tasks produce into one list, in an order that depends on neither timing nor
 * thread count: by group, then by task, then as each task added them.
 *
 * Rows go into an unordered list, and the join copies them into order. Those of the group that had
 * most of them last time go straight to their place instead, where the placer can manage it.
 *
 * Tasks cannot allocate. If the unordered list runs out they go on counting, and are run again in a
 * larger one. */
#ifndef COLLIDE_COLLECTOR_H
#define COLLIDE_COLLECTOR_H

#include "placer.h"

/* What a fill is to gather. */
typedef struct collection {
    uint32_t columns;
    size_t limit;
    const char *noun; /* Names the rows in the error for passing the limit. */
    /* Runs every task that adds rows. It may be called again, and must then add the same. */
    void (*run_tasks)(void *context);
    void *context;
    /* If not zero: the tasks are numbered below this, and each calls collector_end_task. */
    size_t tasks;
    uint32_t workers;
    size_t inputs;    /* About how many things the rows come from. */
    size_t allowance; /* Rows past the limit that are let through. */
} collection;

typedef struct collector {
    const kernels *kernels;
    uint32_t columns;
    size_t limit;
    list unordered, joined;
    ARRAY(struct added_run) runs;
    keyed_array order;
    size_t room, run_room;
    placer direct;
    bool places, was_shuffled;
    uint32_t main_group;
    size_t headroom; /* Rows of `joined` that are left for the groups below the main one. */
    char apart[CACHE_LINE];
    size_t rows, run_count; /* Shared counters; they may pass the room. */
    char apart_again[CACHE_LINE];
} collector;

INTERNAL swath_status collector_fill(collector *into, frame_context *frame,
                                     const collection *wanted);

/* Adds rows `first` up to `end` of the columns. False once the limit is passed: stop then. */
INTERNAL bool collector_add(collector *into, row_source from, uint32_t group_key,
                            const void *const columns[], size_t first, size_t end);

INTERNAL void collector_end_task(collector *into, row_source from);

INTERNAL bool collector_is_past_limit(const collector *into);

/* Orders the rows. The collector owns `*result` until its next fill, and lets it be swapped. */
INTERNAL swath_status collector_join(collector *from, frame_context *frame, list **result);

#endif

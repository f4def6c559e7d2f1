/* Writes the rows of numbered tasks end to end, in task order, while the tasks still run. That
 * spares them a trip through main memory and a copy afterwards.
 *
 * A task's place is known once all before it have ended. Until then its rows wait in its worker's
 * buffers, which stay in cache. No worker ever waits: rows that find no buffer are refused, and a
 * gap is left for them. */
#ifndef COLLIDE_PLACER_H
#define COLLIDE_PLACER_H

#include "frame_context.h"
#include "list.h"

/* Who adds rows. A worker ends one task before it starts another. */
typedef struct row_source {
    uint32_t task, worker;
} row_source;

typedef struct placer {
    const kernels *kernels;
    uint32_t columns, workers;
    size_t tasks, pending_each;
    uint32_t *to[LIST_COLUMNS];
    size_t room; /* Rows past this are dropped. */
    /* Shared, for each task: zero until it ends, then one more than its rows. */
    ARRAY(size_t) task_rows;
    ARRAY(struct placer_worker) worker_states;
    word_array pending_rows;
} placer;

/* Readies it for `workers` to fill `room` rows of a list, from row `first` on. */
INTERNAL swath_status placer_open(placer *self, frame_context *frame, const list *into,
                                  uint32_t columns, size_t first, size_t room, size_t tasks,
                                  uint32_t workers);

/* Takes rows `first` up to `end` of the columns. False if it has only left a gap for them. */
INTERNAL bool placer_add(placer *self, row_source from, const void *const columns[], size_t first,
                         size_t end);

INTERNAL void placer_end_task(placer *self, row_source from);

/* Places the rows that still wait, once every task has ended. */
INTERNAL void placer_finish(placer *self);

#endif

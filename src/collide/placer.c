#include "placer.h"

#include "../core/atomic.h"
#include "../core/numbers.h"

/* Enough for two tasks of a dense pile. */
enum { MOST_PENDING = 32, PENDING_ROWS = BATCH_ROOM };

typedef struct pending_run {
    size_t task;
    size_t skip, count; /* The task's rows before these, and these. */
} pending_run;

/* One worker's state. */
typedef struct placer_worker {
    size_t next_task,
        place;          /* The first task that it has not seen end, and that task's first row. */
    size_t rows;        /* Of the task that it is running. */
    size_t oldest, end; /* The pending runs, as a ring, by rising task. */
    pending_run pending[MOST_PENDING];
    char apart[CACHE_LINE];
} placer_worker;

static placer_worker *worker_state(const placer *self, uint32_t worker) {
    return self->worker_states.data + worker;
}

static pending_run *pending_run_of(const placer *self, uint32_t worker, size_t position) {
    return &worker_state(self, worker)->pending[position % self->pending_each];
}

static uint32_t *pending_column(const placer *self, uint32_t worker, size_t position,
                                uint32_t column) {
    size_t buffer_number = worker * self->pending_each + position % self->pending_each;
    return self->pending_rows.data + (buffer_number * self->columns + column) * PENDING_ROWS;
}

swath_status placer_open(placer *self, frame_context *frame, const list *into, uint32_t columns,
                         size_t first, size_t room, size_t tasks, uint32_t workers) {
    self->kernels = frame->kernels;
    self->columns = columns;
    self->workers = workers;
    self->tasks = tasks;
    self->room = room;
    for (uint32_t c = 0; c < columns; c++) self->to[c] = list_words(into, c) + first;
    /* Together the buffers never take more memory than the list. */
    self->pending_each = workers == 1 ? 0 : size_min(room / workers / PENDING_ROWS, MOST_PENDING);
    TRY(ARRAY_RESERVE(frame->memory, &self->pending_rows,
                      workers * self->pending_each * columns * PENDING_ROWS));
    TRY(ARRAY_RESERVE(frame->memory, &self->worker_states, workers));
    TRY(ARRAY_RESERVE(frame->memory, &self->task_rows, tasks));
    memset(self->worker_states.data, 0, workers * sizeof(placer_worker));
    memset(self->task_rows.data, 0, tasks * sizeof(size_t));
    return SWATH_OK;
}

static void place_words(const placer *self, uint32_t column, size_t place, const uint32_t *words,
                        size_t count) {
    if (place + count <= self->room)
        self->kernels->copy_words(self->to[column] + place, words, count);
}

/* Places the pending rows of `next_task`. */
static void flush_pending(const placer *self, uint32_t worker) {
    placer_worker *own = worker_state(self, worker);
    for (; own->oldest < own->end; own->oldest++) {
        const pending_run *run = pending_run_of(self, worker, own->oldest);
        if (run->task != own->next_task) return;
        for (uint32_t c = 0; c < self->columns; c++)
            place_words(self, c, own->place + run->skip,
                        pending_column(self, worker, own->oldest, c), run->count);
    }
    /* The first buffers are the likeliest to be in cache. */
    own->oldest = own->end = 0;
}

static void catch_up(const placer *self, uint32_t worker) {
    placer_worker *own = worker_state(self, worker);
    for (; own->next_task < self->tasks; own->next_task++) {
        flush_pending(self, worker);
        const size_t published = shared_load(self->task_rows.data + own->next_task);
        if (published == 0) return;
        own->place += published - 1;
    }
}

/* A job system may give a worker its tasks in any order. */
static bool can_hold_pending(const placer *self, row_source from, size_t count) {
    const placer_worker *own = worker_state(self, from.worker);
    if (count > PENDING_ROWS || own->end - own->oldest == self->pending_each) return false;
    return own->oldest == own->end ||
           pending_run_of(self, from.worker, own->end - 1)->task <= from.task;
}

bool placer_add(placer *self, row_source from, const void *const columns[], size_t first,
                size_t end) {
    placer_worker *own = worker_state(self, from.worker);
    const size_t count = end - first, skip = own->rows;
    own->rows += count;
    catch_up(self, from.worker);
    if (own->next_task == from.task) {
        for (uint32_t c = 0; c < self->columns; c++)
            place_words(self, c, own->place + skip, (const uint32_t *)columns[c] + first, count);
        return true;
    }
    if (!can_hold_pending(self, from, count)) return false;
    for (uint32_t c = 0; c < self->columns; c++)
        memcpy(pending_column(self, from.worker, own->end, c), (const uint32_t *)columns[c] + first,
               count * sizeof(uint32_t));
    *pending_run_of(self, from.worker, own->end++) = (pending_run){from.task, skip, count};
    return true;
}

void placer_end_task(placer *self, row_source from) {
    placer_worker *own = worker_state(self, from.worker);
    ASSERT(from.task < self->tasks && shared_load(self->task_rows.data + from.task) == 0);
    shared_store(self->task_rows.data + from.task, own->rows + 1);
    own->rows = 0;
}

void placer_finish(placer *self) {
    for (uint32_t worker = 0; worker < self->workers; worker++) {
        if (worker_state(self, worker)->end) catch_up(self, worker);
        ASSERT(worker_state(self, worker)->end == 0);
    }
}

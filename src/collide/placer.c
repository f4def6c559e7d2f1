#include "placer.h"

#include "../core/atomic.h"
#include "../core/numbers.h"

/* Enough for two tasks of a crush. */
enum { MOST_TRAYS = 32, TRAY_ROWS = BATCH_ROOM };

typedef struct tray_label {
    size_t task;
    size_t skip, count; /* The task's rows before these, and these. */
} tray_label;

/* One worker's state. */
typedef struct hand {
    size_t turn, place; /* The first task that it has not seen end, and that task's first row. */
    size_t rows;        /* Of the task that it is running. */
    size_t oldest, end; /* The trays in use, as a ring, by rising task. */
    tray_label labels[MOST_TRAYS];
    char apart[CACHE_LINE];
} hand;

static hand *hand_of(const placer *self, uint32_t worker) {
    return self->hands.data + worker;
}

static tray_label *label_of(const placer *self, uint32_t worker, size_t tray) {
    return &hand_of(self, worker)->labels[tray % self->trays_each];
}

static uint32_t *tray_column(const placer *self, uint32_t worker, size_t tray, uint32_t column) {
    size_t number = worker * self->trays_each + tray % self->trays_each;
    return self->trays.data + (number * self->columns + column) * TRAY_ROWS;
}

swath_status placer_open(placer *self, frame_context *frame, const list *into, uint32_t columns,
                         size_t first, size_t room, size_t tasks, uint32_t workers) {
    self->kernels = frame->kernels;
    self->columns = columns;
    self->workers = workers;
    self->tasks = tasks;
    self->room = room;
    for (uint32_t c = 0; c < columns; c++) self->to[c] = list_words(into, c) + first;
    /* Together the trays never take more memory than the list. */
    self->trays_each = workers == 1 ? 0 : size_min(room / workers / TRAY_ROWS, MOST_TRAYS);
    TRY(ARRAY_RESERVE(frame->memory, &self->trays,
                      workers * self->trays_each * columns * TRAY_ROWS));
    TRY(ARRAY_RESERVE(frame->memory, &self->hands, workers));
    TRY(ARRAY_RESERVE(frame->memory, &self->tallies, tasks));
    memset(self->hands.data, 0, workers * sizeof(hand));
    memset(self->tallies.data, 0, tasks * sizeof(size_t));
    return SWATH_OK;
}

static void place_words(const placer *self, uint32_t column, size_t place, const uint32_t *words,
                        size_t count) {
    if (place + count <= self->room)
        self->kernels->copy_words(self->to[column] + place, words, count);
}

/* Empties the trays of the task whose turn it is. */
static void serve_trays(const placer *self, uint32_t worker) {
    hand *own = hand_of(self, worker);
    for (; own->oldest < own->end; own->oldest++) {
        const tray_label *label = label_of(self, worker, own->oldest);
        if (label->task != own->turn) return;
        for (uint32_t c = 0; c < self->columns; c++)
            place_words(self, c, own->place + label->skip,
                        tray_column(self, worker, own->oldest, c), label->count);
    }
    /* The first trays are the likeliest to be in cache. */
    own->oldest = own->end = 0;
}

static void catch_up(const placer *self, uint32_t worker) {
    hand *own = hand_of(self, worker);
    for (; own->turn < self->tasks; own->turn++) {
        serve_trays(self, worker);
        const size_t tally = shared_load(self->tallies.data + own->turn);
        if (tally == 0) return;
        own->place += tally - 1;
    }
}

/* A job system may hand a worker its tasks in any order. */
static bool has_tray_for(const placer *self, row_source from, size_t count) {
    const hand *own = hand_of(self, from.worker);
    if (count > TRAY_ROWS || own->end - own->oldest == self->trays_each) return false;
    return own->oldest == own->end || label_of(self, from.worker, own->end - 1)->task <= from.task;
}

bool placer_add(placer *self, row_source from, const void *const columns[], size_t first,
                size_t end) {
    hand *own = hand_of(self, from.worker);
    const size_t count = end - first, skip = own->rows;
    own->rows += count;
    catch_up(self, from.worker);
    if (own->turn == from.task) {
        for (uint32_t c = 0; c < self->columns; c++)
            place_words(self, c, own->place + skip, (const uint32_t *)columns[c] + first, count);
        return true;
    }
    if (!has_tray_for(self, from, count)) return false;
    for (uint32_t c = 0; c < self->columns; c++)
        memcpy(tray_column(self, from.worker, own->end, c), (const uint32_t *)columns[c] + first,
               count * sizeof(uint32_t));
    *label_of(self, from.worker, own->end++) = (tray_label){from.task, skip, count};
    return true;
}

void placer_end_task(placer *self, row_source from) {
    hand *own = hand_of(self, from.worker);
    shared_store(self->tallies.data + from.task, own->rows + 1);
    own->rows = 0;
}

void placer_finish(placer *self) {
    for (uint32_t worker = 0; worker < self->workers; worker++)
        if (hand_of(self, worker)->end) catch_up(self, worker);
}

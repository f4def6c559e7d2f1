#include "collector.h"

#include "../core/atomic.h"
#include "../core/numbers.h"

/* Rows that were added together. */
typedef struct added_run {
    size_t from, to;
    uint32_t count;
    bool is_placed;
} added_run;

/* The most rows for each input that are reserved before they are known to be needed. */
enum { MOST_ROWS_AN_INPUT = 8 };

/* With many layers, most runs have a row or two. */
static inline void copy_run(const kernels *table, uint32_t *to, const uint32_t *from,
                            size_t count) {
    if (count > 2) {
        table->copy_words(to, from, count);
        return;
    }
    memcpy(to, from, sizeof *to);
    memcpy(to + count - 1, from + count - 1, sizeof *to);
}

/* Makes room for the rows and runs last counted, and a few more: running out repeats a frame. */
static swath_status make_room(collector *into, frame_context *frame, const collection *wanted) {
    heap *memory = frame->memory;
    size_t rows = into->rows + into->rows / 16, runs = into->run_count + into->run_count / 16;
    into->rows = into->run_count = 0;
    TRY(list_reserve(&into->unordered, memory, into->columns, rows, 0));
    TRY(ARRAY_RESERVE(memory, &into->runs, runs));
    TRY(ARRAY_RESERVE(memory, &into->order, runs));
    into->room = list_room(&into->unordered, into->columns);
    into->run_room = size_min(ARRAY_ROOM(&into->runs), ARRAY_ROOM(&into->order));
    if (!into->places) return SWATH_OK;

    TRY(list_reserve(&into->joined, memory, into->columns, into->headroom + rows, 0));
    into->room = size_min(into->room, list_room(&into->joined, into->columns) - into->headroom);
    return placer_open(&into->direct, frame, &into->joined, into->columns, into->headroom,
                       into->room, wanted->tasks, wanted->workers);
}

swath_status collector_fill(collector *into, frame_context *frame, const collection *wanted) {
    into->kernels = frame->kernels;
    into->columns = wanted->columns;
    into->limit = wanted->limit + wanted->allowance;
    /* One thread often fills the unordered list in order, and then needs no second list. */
    into->places = wanted->tasks && (frame->team.threads > 1 || into->was_shuffled);
    /* The last fill says little about this one if its inputs have gone. */
    if (into->rows / MOST_ROWS_AN_INPUT > wanted->inputs)
        into->rows = into->run_count = into->headroom = 0;
    do {
        TRY(make_room(into, frame, wanted));
        wanted->run_tasks(wanted->context);
        if (into->rows > into->limit) {
            into->rows = into->run_count = 0;
            return FAIL(SWATH_LIMIT_EXCEEDED, "too many %s: more than max_contacts (%zu)",
                        wanted->noun, wanted->limit);
        }
    } while (into->rows > into->room || into->run_count > into->run_room);
    if (into->places) placer_finish(&into->direct);
    return SWATH_OK;
}

bool collector_add(collector *into, row_source from, uint32_t group_key,
                   const void *const columns[], size_t first, size_t end) {
    if (first == end) return true;
    const bool is_placed = into->places && group_key == into->main_group &&
                           placer_add(&into->direct, from, columns, first, end);
    size_t count = end - first, at = shared_add(&into->rows, count),
           number = shared_add(&into->run_count, 1);
    if (at + count <= into->room && number < into->run_room) {
        for (uint32_t c = 0; !is_placed && c < into->columns; c++)
            copy_run(into->kernels, list_words(&into->unordered, c) + at,
                     (const uint32_t *)columns[c] + first, count);
        into->runs.data[number] =
            (added_run){.from = at, .count = (uint32_t)count, .is_placed = is_placed};
        into->order.data[number] =
            (keyed){.key = (uint64_t)group_key << 32 | from.task, .value = (uint32_t)number};
    }
    return at + count <= into->limit;
}

void collector_end_task(collector *into, row_source from) {
    if (into->places) placer_end_task(&into->direct, from);
}

bool collector_is_past_limit(const collector *into) {
    return shared_load(&into->rows) > into->limit;
}

static void copy_runs(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const collector *from = context;
    const added_run *runs = from->runs.data;
    for (size_t r = first; r < end; r++) {
        for (uint32_t c = 0; !runs[r].is_placed && c < from->columns; c++) {
            copy_run(from->kernels, list_words(&from->joined, c) + runs[r].to,
                     list_words(&from->unordered, c) + runs[r].from, runs[r].count);
        }
    }
}

/* Gives each run its place among the rows, and returns how many rows are still in the unordered
 * list. */
static size_t lay_out_runs(const collector *from, list *rows) {
    const keyed *order = from->order.data;
    size_t unplaced = 0;
    for (size_t r = 0; r < from->run_count; r++) {
        added_run *run = from->runs.data + order[r].value;
        run->to = rows->count;
        list_append(rows, (uint32_t)(order[r].key >> 32), run->count);
        unplaced += run->is_placed ? 0 : run->count;
    }
    return unplaced;
}

/* Starts the list so that the placed rows are where they belong. Only if the lower groups have
 * outgrown the headroom must they move. */
static void align_to_placed_rows(collector *from) {
    list *rows = &from->joined;
    const list_group placed = list_find(rows, from->main_group);
    for (uint32_t c = 0; c < from->columns; c++) {
        if (placed.first <= from->headroom)
            rows->words[c] += from->headroom - placed.first;
        else
            memmove(rows->words[c] + placed.first, rows->words[c] + from->headroom,
                    (placed.end - placed.first) * sizeof(uint32_t));
    }
}

/* Headroom is memory, so only a group with most of the rows is worth any. */
static void choose_main_group(collector *from, const list *rows) {
    const list_group *groups = rows->groups.data;
    list_group chosen = {0};
    for (size_t g = 0; g < rows->group_count; g++)
        if (groups[g].end - groups[g].first > rows->count / 2) chosen = groups[g];
    from->main_group = chosen.key;
    from->headroom = chosen.key ? chosen.first + chosen.first / 4 + rows->count / 64 : 0;
}

swath_status collector_join(collector *from, frame_context *frame, list **result) {
    keyed *order = from->order.data;
    TRY(frame_sort(frame, order, from->run_count));
    size_t group_count = 0;
    bool in_order = true;
    for (size_t r = 0; r < from->run_count; r++) {
        group_count += r == 0 || order[r].key >> 32 != order[r - 1].key >> 32;
        in_order &= order[r].value == r;
    }
    from->was_shuffled |= !in_order;
    /* With threads, an unordered list in order would be luck, and so would be the frame that first
     * allocates the other list. */
    const bool copy = from->places || !in_order || frame->team.threads > 1;
    list *rows = copy ? &from->joined : &from->unordered;
    /* A list that holds placed rows already has room, and so keeps them. */
    TRY(list_reserve(rows, frame->memory, from->columns, from->rows, group_count));
    const size_t unplaced = lay_out_runs(from, rows);
    ASSERT(rows->count == from->rows);
    if (from->places) align_to_placed_rows(from);
    if (copy && unplaced)
        threads_split(&frame->team, threads_for_work(&frame->team, unplaced / 2), from->run_count,
                      1, copy_runs, from);
    choose_main_group(from, rows);
    *result = rows;
    return SWATH_OK;
}

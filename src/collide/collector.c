#include "collector.h"

#include "../core/atomic.h"
#include "../core/numbers.h"

/* Rows that were added together. */
typedef struct pool_run {
    size_t from, to;
    uint32_t count;
    bool is_placed;
} pool_run;

/* Grows the pool for the rows and runs last counted, a little early: running out repeats a frame.
 */
static swath_status make_room(collector *into, workshop *shop, const collection *wanted) {
    heap *memory = shop->memory;
    size_t rows = into->rows + into->rows / 16, runs = into->run_count + into->run_count / 16;
    into->rows = into->run_count = 0;
    TRY(list_reserve(&into->pool, memory, into->columns, rows, 0));
    TRY(buffer_reserve(memory, &into->runs, runs, sizeof(pool_run)));
    TRY(buffer_reserve(memory, &into->order, runs, sizeof(keyed)));
    into->room = list_room(&into->pool, into->columns);
    into->run_room = size_min(into->runs.size / sizeof(pool_run), into->order.size / sizeof(keyed));
    if (!into->places) return SWATH_OK;

    TRY(list_reserve(&into->joined, memory, into->columns, into->headroom + rows, 0));
    into->room = size_min(into->room, list_room(&into->joined, into->columns) - into->headroom);
    return placer_open(&into->direct, shop, &into->joined, into->columns, into->headroom,
                       into->room, wanted->tasks, wanted->workers);
}

swath_status collector_fill(collector *into, workshop *shop, const collection *wanted) {
    into->kernels = shop->kernels;
    into->columns = wanted->columns;
    into->limit = wanted->limit;
    /* One thread often fills the pool in order, and then needs no second list. */
    into->places = wanted->tasks && (shop->team.threads > 1 || into->was_shuffled);
    do {
        TRY(make_room(into, shop, wanted));
        wanted->run_tasks(wanted->context);
        if (into->rows > into->limit) {
            into->rows = into->run_count = 0;
            return FAIL(SWATH_LIMIT_EXCEEDED, "too many %s: more than max_contacts (%zu)",
                        wanted->noun, into->limit);
        }
    } while (into->rows > into->room || into->run_count > into->run_room);
    if (into->places) placer_finish(&into->direct);
    return SWATH_OK;
}

bool collector_add(collector *into, row_source from, uint32_t slot, const void *const columns[],
                   size_t first, size_t end) {
    if (first == end) return true;
    const bool is_placed = into->places && slot == into->main_slot &&
                           placer_add(&into->direct, from, columns, first, end);
    size_t count = end - first, at = shared_add(&into->rows, count),
           number = shared_add(&into->run_count, 1);
    if (at + count <= into->room && number < into->run_room) {
        for (uint32_t c = 0; !is_placed && c < into->columns; c++)
            into->kernels->copy_words(list_words(&into->pool, c) + at,
                                      (const uint32_t *)columns[c] + first, count);
        ((pool_run *)into->runs.data)[number] =
            (pool_run){.from = at, .count = (uint32_t)count, .is_placed = is_placed};
        ((keyed *)into->order.data)[number] =
            (keyed){.key = (uint64_t)slot << 32 | from.task, .value = (uint32_t)number};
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
    const pool_run *runs = from->runs.data;
    for (uint32_t c = 0; c < from->columns; c++) {
        for (size_t r = first; r < end; r++) {
            if (runs[r].is_placed) continue;
            from->kernels->copy_words(list_words(&from->joined, c) + runs[r].to,
                                      list_words(&from->pool, c) + runs[r].from, runs[r].count);
        }
    }
}

/* Gives each run its place among the rows, and returns how many rows are still in the pool. */
static size_t lay_out_runs(const collector *from, list *rows) {
    const keyed *order = from->order.data;
    size_t pooled = 0;
    for (size_t r = 0; r < from->run_count; r++) {
        pool_run *run = (pool_run *)from->runs.data + order[r].value;
        run->to = rows->count;
        list_grow_slot(rows, (uint32_t)(order[r].key >> 32), run->count);
        pooled += run->is_placed ? 0 : run->count;
    }
    return pooled;
}

/* Starts the list so that the placed rows are where they belong. Only if the lower slots have
 * outgrown the headroom must they move. */
static void fit_round_placed_rows(collector *from) {
    list *rows = &from->joined;
    const list_group placed = list_find(rows, from->main_slot);
    for (uint32_t c = 0; c < from->columns; c++) {
        if (placed.first <= from->headroom)
            rows->words[c] += from->headroom - placed.first;
        else
            memmove(rows->words[c] + placed.first, rows->words[c] + from->headroom,
                    (placed.end - placed.first) * sizeof(uint32_t));
    }
}

/* Headroom is memory, so only a slot with most of the rows is worth any. */
static void foresee_next_fill(collector *from, const list *rows) {
    const list_group *groups = rows->groups.data;
    list_group chosen = {0};
    for (size_t g = 0; g < rows->group_count; g++)
        if (groups[g].end - groups[g].first > rows->count / 2) chosen = groups[g];
    from->main_slot = chosen.slot;
    from->headroom = chosen.slot ? chosen.first + chosen.first / 4 + rows->count / 64 : 0;
}

swath_status collector_join(collector *from, workshop *shop, list **result) {
    keyed *order = from->order.data;
    TRY(workshop_sort(shop, order, from->run_count));
    size_t slots = 0;
    bool in_order = true;
    for (size_t r = 0; r < from->run_count; r++) {
        slots += r == 0 || order[r].key >> 32 != order[r - 1].key >> 32;
        in_order &= order[r].value == r;
    }
    from->was_shuffled |= !in_order;
    /* With threads, a pool in order would be luck, and so would be the frame that first allocates
     * the other list. */
    const bool copy = from->places || !in_order || shop->team.threads > 1;
    list *rows = copy ? &from->joined : &from->pool;
    /* A list that holds placed rows already has room, and so keeps them. */
    TRY(list_reserve(rows, shop->memory, from->columns, from->rows, slots));
    const size_t pooled = lay_out_runs(from, rows);
    if (from->places) fit_round_placed_rows(from);
    if (copy && pooled)
        crew_split(&shop->team, crew_workers(&shop->team, pooled / 2), from->run_count, 1,
                   copy_runs, from);
    foresee_next_fill(from, rows);
    *result = rows;
    return SWATH_OK;
}

void collector_release(collector *from, heap *memory) {
    list_release(&from->pool, memory);
    list_release(&from->joined, memory);
    buffer_release(memory, &from->runs);
    buffer_release(memory, &from->order);
    placer_release(&from->direct, memory);
}

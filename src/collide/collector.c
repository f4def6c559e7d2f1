#include "collector.h"

#include "../core/atomic.h"
#include "../core/numbers.h"

/* Rows that were added together. */
typedef struct pool_run {
    size_t from, to;
    uint32_t count;
} pool_run;

list_group list_find(const list *rows, uint32_t slot) {
    const list_group *groups = rows->groups.data;
    size_t low = 0, high = rows->group_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (groups[middle].slot < slot)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == rows->group_count) return (list_group){slot, rows->count, rows->count};
    return groups[low].slot == slot ? groups[low]
                                    : (list_group){slot, groups[low].first, groups[low].first};
}

swath_status list_reserve(list *rows, heap *memory, uint32_t columns, size_t count, size_t groups) {
    list_clear(rows);
    for (uint32_t c = 0; c < columns; c++)
        TRY(buffer_reserve(memory, &rows->column[c], count, sizeof(uint32_t)));
    return buffer_reserve(memory, &rows->groups, groups, sizeof(list_group));
}

void list_grow_slot(list *rows, uint32_t slot, size_t count) {
    list_group *groups = rows->groups.data;
    if (rows->group_count == 0 || groups[rows->group_count - 1].slot != slot)
        groups[rows->group_count++] = (list_group){slot, rows->count, rows->count};
    groups[rows->group_count - 1].end = rows->count += count;
}

void list_release(list *rows, heap *memory) {
    buffers_release(memory, rows->column, LIST_COLUMNS);
    buffer_release(memory, &rows->groups);
}

/* Grows the pool for the rows and runs last counted, a little early: running out repeats a frame.
 */
static swath_status grow_pool(collector *into, heap *memory) {
    size_t rows = into->rows + into->rows / 16, runs = into->run_count + into->run_count / 16;
    into->rows = into->run_count = 0;
    TRY(list_reserve(&into->pool, memory, into->columns, rows, 0));
    TRY(buffer_reserve(memory, &into->runs, runs, sizeof(pool_run)));
    TRY(buffer_reserve(memory, &into->order, runs, sizeof(keyed)));
    into->room = SIZE_MAX;
    for (uint32_t c = 0; c < into->columns; c++)
        into->room = size_min(into->room, into->pool.column[c].size / sizeof(uint32_t));
    into->run_room = size_min(into->runs.size / sizeof(pool_run), into->order.size / sizeof(keyed));
    return SWATH_OK;
}

swath_status collector_fill(collector *into, workshop *shop, uint32_t columns, size_t limit,
                            const char *noun, collector_source *source, void *context) {
    into->kernels = shop->kernels;
    into->columns = columns;
    into->limit = limit;
    do {
        TRY(grow_pool(into, shop->memory));
        source(context);
        if (into->rows > limit) {
            into->rows = into->run_count = 0;
            return FAIL(SWATH_LIMIT_EXCEEDED, "too many %s: more than max_contacts (%zu)", noun,
                        limit);
        }
    } while (into->rows > into->room || into->run_count > into->run_room);
    return SWATH_OK;
}

bool collector_add(collector *into, uint32_t task, uint32_t slot, const void *const columns[],
                   size_t first, size_t end) {
    if (first == end) return true;
    size_t count = end - first, at = shared_add(&into->rows, count),
           number = shared_add(&into->run_count, 1);
    if (at + count <= into->room && number < into->run_room) {
        for (uint32_t c = 0; c < into->columns; c++)
            into->kernels->copy_words(list_words(&into->pool, c) + at,
                                      (const uint32_t *)columns[c] + first, count);
        ((pool_run *)into->runs.data)[number] = (pool_run){.from = at, .count = (uint32_t)count};
        ((keyed *)into->order.data)[number] =
            (keyed){.key = (uint64_t)slot << 32 | task, .value = (uint32_t)number};
    }
    return at + count <= into->limit;
}

bool collector_is_past_limit(const collector *into) {
    return shared_load(&into->rows) > into->limit;
}

static void copy_runs(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const collector *from = context;
    const pool_run *runs = from->runs.data;
    for (uint32_t c = 0; c < from->columns; c++) {
        for (size_t r = first; r < end; r++)
            from->kernels->copy_words(list_words(&from->joined, c) + runs[r].to,
                                      list_words(&from->pool, c) + runs[r].from, runs[r].count);
    }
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
    /* One thread often fills the pool in order. With more it would be luck, and so would be the
     * frame that first allocates the other list. */
    bool copy = !in_order || shop->team.threads > 1;
    list *rows = copy ? &from->joined : &from->pool;
    TRY(list_reserve(rows, shop->memory, from->columns, from->rows, slots));
    for (size_t r = 0; r < from->run_count; r++) {
        pool_run *run = (pool_run *)from->runs.data + order[r].value;
        run->to = rows->count;
        list_grow_slot(rows, (uint32_t)(order[r].key >> 32), run->count);
    }
    if (copy)
        crew_split(&shop->team, crew_workers(&shop->team, from->rows / 2), from->run_count, 1,
                   copy_runs, from);
    *result = rows;
    return SWATH_OK;
}

void collector_release(collector *from, heap *memory) {
    list_release(&from->pool, memory);
    list_release(&from->joined, memory);
    buffer_release(memory, &from->runs);
    buffer_release(memory, &from->order);
}

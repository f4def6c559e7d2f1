/* Gathers the rows that tasks produce into one list, in an order that depends on neither timing nor
 * thread count: by slot, then by task, then as each task added them.
 *
 * Tasks cannot allocate. If the pool runs out they go on counting, and are run again in a larger.
 */
#ifndef COLLIDE_COLLECTOR_H
#define COLLIDE_COLLECTOR_H

#include "workshop.h"

enum { LIST_COLUMNS = 8 };

/* The rows of one slot. */
typedef struct list_group {
    uint32_t slot;
    size_t first, end;
} list_group;

/* Columns of 32-bit words, in groups by rising slot. */
typedef struct list {
    size_t count, group_count;
    buffer column[LIST_COLUMNS], groups;
} list;

typedef struct collector {
    const kernels *kernels;
    uint32_t columns;
    size_t limit;
    list pool, joined;
    buffer runs, order;
    size_t room, run_room;
    char apart[CACHE_LINE];
    size_t rows, run_count; /* Shared counters; they may pass the room. */
    char apart_again[CACHE_LINE];
} collector;

/* Runs every task that adds rows. It may be called again, and must then add the same. */
typedef void collector_source(void *context);

/* Fills the pool. `noun` names the rows in the error for passing `limit`. */
INTERNAL swath_status collector_fill(collector *into, workshop *shop, uint32_t columns,
                                     size_t limit, const char *noun, collector_source *source,
                                     void *context);

/* Adds rows `first` up to `end` of the columns. False once the limit is passed: stop then. */
INTERNAL bool collector_add(collector *into, uint32_t task, uint32_t slot,
                            const void *const columns[], size_t first, size_t end);

INTERNAL bool collector_is_past_limit(const collector *into);

/* Orders the rows. The collector owns `*result` until its next fill, and lets it be swapped. */
INTERNAL swath_status collector_join(collector *from, workshop *shop, list **result);

INTERNAL void collector_release(collector *from, heap *memory);

static inline void list_swap(list *a, list *b) {
    list held = *a;
    *a = *b;
    *b = held;
}

static inline void list_clear(list *rows) {
    rows->count = rows->group_count = 0;
}

static inline uint32_t *list_words(const list *rows, uint32_t column) {
    return rows->column[column].data;
}

static inline float *list_floats(const list *rows, uint32_t column) {
    return rows->column[column].data;
}

/* The group with this slot; an empty one, where it would be, if there is none. */
INTERNAL list_group list_find(const list *rows, uint32_t slot);

/* Makes room for `count` rows and `groups` groups, and empties the list. */
INTERNAL swath_status list_reserve(list *rows, heap *memory, uint32_t columns, size_t count,
                                   size_t groups);

/* Counts `count` more rows, in a slot no lower than the last. */
INTERNAL void list_grow_slot(list *rows, uint32_t slot, size_t count);

INTERNAL void list_release(list *rows, heap *memory);

#endif

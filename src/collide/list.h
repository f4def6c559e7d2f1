/* Columns of 32-bit words, in groups by rising group: the form of every result. */
#ifndef COLLIDE_LIST_H
#define COLLIDE_LIST_H

#include "../core/heap.h"

enum { LIST_COLUMNS = 8 };

/* The rows of one group. */
typedef struct list_group {
    uint32_t key;
    size_t first, end;
} list_group;

typedef struct list {
    size_t count, group_count;
    size_t reserved;               /* The rows that list_reserve last asked for. */
    uint32_t *words[LIST_COLUMNS]; /* Each column's first row, within its buffer. */
    word_array column[LIST_COLUMNS];
    ARRAY(list_group) groups;
} list;

INTERNAL void list_swap(heap *memory, list *a, list *b);

static inline void list_clear(list *rows) {
    rows->count = rows->group_count = 0;
}

/* NULL for a column that has no memory. */
static inline uint32_t *list_words(const list *rows, uint32_t column) {
    return rows->words[column];
}

static inline float *list_floats(const list *rows, uint32_t column) {
    return (float *)list_words(rows, column);
}

/* The group with this group; an empty one, where it would be, if there is none. */
INTERNAL list_group list_find(const list *rows, uint32_t group_key);

/* Makes room for `count` rows and `groups` groups, and empties the list. */
INTERNAL swath_status list_reserve(list *rows, heap *memory, uint32_t columns, size_t count,
                                   size_t groups);

/* Moves the columns that are vastly larger than the rows last reserved. Going by those, and not by
 * the rows there are, the next list_reserve of as many allocates nothing. */
INTERNAL swath_status list_refit(list *rows, heap *memory);

/* Makes room for more rows and groups, and keeps those that it has. */
INTERNAL swath_status list_extend(list *rows, heap *memory, uint32_t columns, size_t count,
                                  size_t groups);

/* Counts more rows at the end of any group, which the caller has put there. */
INTERNAL void list_widen_group(list *rows, uint32_t group_key, size_t count);

/* The rows that all of the first `columns` columns can hold. */
INTERNAL size_t list_room(const list *rows, uint32_t columns);

/* Counts `count` more rows, in a group no lower than the last. */
INTERNAL void list_append(list *rows, uint32_t group_key, size_t count);

#endif

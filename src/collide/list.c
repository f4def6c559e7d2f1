#include "list.h"

#include "../core/numbers.h"

list_group list_find(const list *rows, uint32_t group_key) {
    const list_group *groups = rows->groups.data;
    size_t low = 0, high = rows->group_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (groups[middle].key < group_key)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == rows->group_count) return (list_group){group_key, rows->count, rows->count};
    return groups[low].key == group_key
               ? groups[low]
               : (list_group){group_key, groups[low].first, groups[low].first};
}

swath_status list_reserve(list *rows, heap *memory, uint32_t columns, size_t count, size_t groups) {
    list_clear(rows);
    rows->reserved = count;
    for (uint32_t c = 0; c < columns; c++) {
        TRY(ARRAY_RESERVE(memory, &rows->column[c], count));
        rows->words[c] = rows->column[c].data;
    }
    return ARRAY_RESERVE(memory, &rows->groups, groups);
}

swath_status list_extend(list *rows, heap *memory, uint32_t columns, size_t count, size_t groups) {
    for (uint32_t c = 0; c < columns; c++) {
        const size_t first = (size_t)(rows->words[c] - rows->column[c].data);
        TRY(ARRAY_EXTEND(memory, &rows->column[c], first + count));
        rows->words[c] = rows->column[c].data + first;
    }
    return ARRAY_EXTEND(memory, &rows->groups, groups);
}

void list_widen_group(list *rows, uint32_t group_key, size_t count) {
    list_group *groups = rows->groups.data, widened = list_find(rows, group_key);
    const size_t is_new = widened.first == widened.end;
    size_t at = rows->group_count;
    for (; at && groups[at - 1].key > group_key; at--)
        groups[at - 1 + is_new] = (list_group){groups[at - 1].key, groups[at - 1].first + count,
                                               groups[at - 1].end + count};
    widened.end += count;
    groups[at + is_new - 1] = widened;
    rows->group_count += is_new;
    rows->count += count;
}

swath_status list_refit(list *rows, heap *memory) {
    for (uint32_t c = 0; c < LIST_COLUMNS && rows->words[c]; c++) {
        const size_t first = (size_t)(rows->words[c] - rows->column[c].data);
        TRY(ARRAY_REFIT(memory, &rows->column[c], first + size_max(rows->reserved, rows->count)));
        rows->words[c] = rows->column[c].data + first;
    }
    return SWATH_OK;
}

size_t list_room(const list *rows, uint32_t columns) {
    size_t room = SIZE_MAX;
    for (uint32_t c = 0; c < columns; c++) room = size_min(room, ARRAY_ROOM(&rows->column[c]));
    return room;
}

void list_append(list *rows, uint32_t group_key, size_t count) {
    list_group *groups = rows->groups.data;
    ASSERT(rows->group_count == 0 || groups[rows->group_count - 1].key <= group_key);
    if (rows->group_count == 0 || groups[rows->group_count - 1].key != group_key)
        groups[rows->group_count++] = (list_group){group_key, rows->count, rows->count};
    groups[rows->group_count - 1].end = rows->count += count;
}

void list_swap(heap *memory, list *a, list *b) {
    const list held = *a;
    a->count = b->count, a->group_count = b->group_count;
    b->count = held.count, b->group_count = held.group_count;
    a->reserved = b->reserved, b->reserved = held.reserved;
    memcpy(a->words, b->words, sizeof a->words);
    memcpy(b->words, held.words, sizeof b->words);
    for (uint32_t c = 0; c < LIST_COLUMNS; c++) ARRAY_SWAP(memory, &a->column[c], &b->column[c]);
    ARRAY_SWAP(memory, &a->groups, &b->groups);
}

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
    for (uint32_t c = 0; c < columns; c++) {
        TRY(buffer_reserve(memory, &rows->column[c], count, sizeof(uint32_t)));
        rows->words[c] = rows->column[c].data;
    }
    return buffer_reserve(memory, &rows->groups, groups, sizeof(list_group));
}

size_t list_room(const list *rows, uint32_t columns) {
    size_t room = SIZE_MAX;
    for (uint32_t c = 0; c < columns; c++)
        room = size_min(room, rows->column[c].size / sizeof(uint32_t));
    return room;
}

void list_append(list *rows, uint32_t group_key, size_t count) {
    list_group *groups = rows->groups.data;
    if (rows->group_count == 0 || groups[rows->group_count - 1].key != group_key)
        groups[rows->group_count++] = (list_group){group_key, rows->count, rows->count};
    groups[rows->group_count - 1].end = rows->count += count;
}

void list_release(list *rows, heap *memory) {
    buffers_release(memory, rows->column, LIST_COLUMNS);
    buffer_release(memory, &rows->groups);
    *rows = (list){0};
}

#include "box_grid.h"

#include "../core/numbers.h"

#include <math.h>

/* From the least float to more than any box. */
enum { LEAST_CELL_EXPONENT = -149, LEAST_HEADS = 64 };

static int64_t cell_of(double coordinate, uint32_t level) {
    return (int64_t)real_clamp(floor(coordinate * power_of_two(-LEAST_CELL_EXPONENT - (int)level)),
                               -0x1p60, 0x1p60);
}

static uint32_t *cell_head(const box_grid *grid, uint32_t level, const int64_t cell[MAX_AXES]) {
    uint64_t hash = level;
    for (int axis = 0; axis < MAX_AXES; axis++)
        hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15u + (uint64_t)cell[axis];
    return grid->heads.data + (scramble(hash) & (grid->head_count - 1));
}

static void link_entry(const box_grid *grid, size_t number) {
    grid_entry *entry = &grid->entries.data[number];
    int64_t cell[MAX_AXES];
    for (int axis = 0; axis < MAX_AXES; axis++)
        cell[axis] = cell_of(entry->bounds.low[axis], entry->level);
    uint32_t *head = cell_head(grid, entry->level, cell);
    entry->next_in_cell = *head;
    *head = (uint32_t)number + 1;
}

void grid_clear(box_grid *grid, uint32_t axes) {
    grid->axes = axes;
    grid->count = grid->head_count = grid->used_count = 0;
    memset(grid->level_heads, 0, sizeof grid->level_heads);
    memset(grid->level_counts, 0, sizeof grid->level_counts);
}

swath_status grid_add(box_grid *grid, heap *memory, const box *bounds, uint32_t index,
                      uint32_t version) {
    TRY(ARRAY_EXTEND(memory, &grid->entries, grid->count + 1));
    if (grid->count == grid->head_count) {
        grid->head_count = size_max(4 * grid->head_count, LEAST_HEADS);
        TRY(ARRAY_RESERVE(memory, &grid->heads, grid->head_count));
        memset(grid->heads.data, 0, grid->head_count * sizeof *grid->heads.data);
        for (size_t k = 0; k < grid->count; k++) link_entry(grid, k);
    }
    double longest = 0;
    for (int axis = 0; axis < MAX_AXES; axis++)
        longest = real_max(longest, (double)bounds->high[axis] - bounds->low[axis] +
                                        0x1p-30 * fabsf(bounds->low[axis]));
    const uint32_t level =
        (uint32_t)real_clamp(exponent_above(longest) - LEAST_CELL_EXPONENT, 0, GRID_LEVELS - 1);
    grid->entries.data[grid->count] =
        (grid_entry){*bounds, index, version, level, 0, grid->level_heads[level]};
    link_entry(grid, grid->count++);
    grid->level_heads[level] = (uint32_t)grid->count;
    if (grid->level_counts[level]++ == 0) grid->used_levels[grid->used_count++] = (uint8_t)level;
    return SWATH_OK;
}

typedef struct grid_walk {
    const box_grid *grid;
    const box *bounds;
    grid_finder *found;
    void *context;
} grid_walk;

static bool walk_chain(const grid_walk *walk, uint32_t link, uint32_t level, bool of_cell) {
    while (link) {
        const grid_entry *entry = &walk->grid->entries.data[link - 1];
        if (entry->level == level &&
            boxes_overlap(&entry->bounds, walk->bounds, walk->grid->axes) &&
            !walk->found(walk->context, entry))
            return false;
        link = of_cell ? entry->next_in_cell : entry->next_in_level;
    }
    return true;
}

static bool search_level(const grid_walk *walk, uint32_t level) {
    const box_grid *grid = walk->grid;
    int64_t low[MAX_AXES] = {0}, high[MAX_AXES] = {0}, cell[MAX_AXES];
    double cells = 1;
    for (uint32_t axis = 0; axis < size_min(grid->axes, MAX_AXES); axis++) {
        low[axis] = cell_of(walk->bounds->low[axis], level) - 1;
        high[axis] = cell_of(walk->bounds->high[axis], level);
        cells *= (double)(high[axis] - low[axis] + 1);
    }
    if (cells >= grid->level_counts[level])
        return walk_chain(walk, grid->level_heads[level], level, false);
    for (cell[2] = low[2]; cell[2] <= high[2]; cell[2]++)
        for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++)
                if (!walk_chain(walk, *cell_head(grid, level, cell), level, true)) return false;
    return true;
}

bool grid_search(const box_grid *grid, const box *bounds, grid_finder *found, void *context) {
    const grid_walk walk = {grid, bounds, found, context};
    for (size_t k = 0; k < grid->used_count; k++)
        if (!search_level(&walk, grid->used_levels[k])) return false;
    return true;
}

/* Boxes that arrive one by one, between searches. Each lies in one cell of the grid whose cells are
 * just larger than it, and all the grids share one hash table. */
#ifndef DYNAMICS_BOX_GRID_H
#define DYNAMICS_BOX_GRID_H

#include "../../kernels/broad/tile_data.h"
#include "../core/heap.h"

enum { GRID_LEVELS = 192 };

/* Links are one more than an entry's number. */
typedef struct grid_entry {
    box bounds;
    uint32_t index, version;
    uint32_t level, next_in_cell, next_in_level;
} grid_entry;

typedef struct box_grid {
    uint32_t axes;
    size_t count, head_count;
    ARRAY(grid_entry) entries;
    word_array heads;
    uint32_t level_heads[GRID_LEVELS], level_counts[GRID_LEVELS];
    uint8_t used_levels[GRID_LEVELS];
    size_t used_count;
} box_grid;

INTERNAL void grid_clear(box_grid *grid, uint32_t axes);
INTERNAL swath_status grid_add(box_grid *grid, heap *memory, const box *bounds, uint32_t index,
                               uint32_t version);

/* Gives `found` each entry that overlaps the box, perhaps twice. False stops the search. */
typedef bool grid_finder(void *context, const grid_entry *entry);
INTERNAL bool grid_search(const box_grid *grid, const box *bounds, grid_finder *found,
                          void *context);

#endif

/* Items sorted into tiles. Items of like size, on layers that meet the same layers, make a group
 * with a tiling of its own; so other sizes and piles of ignored bodies never slow a group's sweep.
 */
#ifndef COLLIDE_TILE_SET_H
#define COLLIDE_TILE_SET_H

#include "frame_context.h"

typedef struct tile_group {
    tiling plan;
    box bounds;
    size_t first_tile, entries;
    uint32_t first_record; /* A word. Its tiles' records follow each other. */
    bool kept;             /* Its sorted order is stored, for probes. */
} tile_group;

typedef struct tile_set {
    item_layout layout;
    size_t group_count, tile_count, entries;
    ARRAY(tile_group) groups;
    ARRAY(tile) tiles;
    word_array records;
    byte_array kept;
    sorted_columns sorted;
    size_t worker_entries; /* The most that a worker has room to sort. */
} tile_set;

static inline tile_group *tile_set_group(const tile_set *set, size_t group) {
    return set->groups.data + group;
}

static inline tile *group_tiles(const tile_set *set, const tile_group *group) {
    return set->tiles.data + group->first_tile;
}

/* The radix sort's top digit. `classes` and `meets` are as for plan_group. Failure leaves the set
 * unusable. */
INTERNAL swath_status tile_set_partition(tile_set *set, frame_context *frame,
                                         const item_columns *items,
                                         const uint32_t classes[SWATH_LAYERS],
                                         const uint32_t *meets);

/* Makes room for the sorted order of the groups marked `kept`, and for workers to sort in. */
INTERNAL swath_status tile_set_make_room(tile_set *set, frame_context *frame, uint32_t workers);

/* The lower digit, for a tile that is not empty. Unless kept, the columns last until the worker's
 * next tile. */
INTERNAL sorted_columns tile_set_sort(const tile_set *set, const frame_context *frame,
                                      uint32_t worker, tile *piece, bool kept);

/* Partitions and sorts, and keeps every group. */
INTERNAL swath_status tile_set_build(tile_set *set, frame_context *frame, const item_columns *items,
                                     const uint32_t classes[SWATH_LAYERS]);

/* Moves a built set's records into their sorted order, so that what one probe finds shares cache
 * lines. It pays only for a set that lasts. */
INTERNAL swath_status tile_set_reorder_records(tile_set *set, frame_context *frame);

INTERNAL probe_target tile_set_target(const tile_set *set, const tile_group *group);

#endif

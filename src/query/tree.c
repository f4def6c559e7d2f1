#include "tree.h"

#include "../core/numbers.h"

#include <float.h>

/* From this depth on, entries are halved as they lie, which ends within TREE_DEPTH. */
enum { DEEPEST_CUT = TREE_DEPTH - 32 };

typedef struct tree_builder {
    box_tree *tree;
    heap *memory;
    const tile_set *tiles;
} tree_builder;

static box empty_bounds(void) {
    return (box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static void widen_to(box *all, const float low[MAX_AXES], const float high[MAX_AXES]) {
    for (int axis = 0; axis < MAX_AXES; axis++) {
        all->low[axis] = all->low[axis] < low[axis] ? all->low[axis] : low[axis];
        all->high[axis] = all->high[axis] > high[axis] ? all->high[axis] : high[axis];
    }
}

void widen_bounds(box *all, const box *some) {
    widen_to(all, some->low, some->high);
}

static box bounds_of_record(const tile_set *tiles, uint32_t record) {
    return item_box(&tiles->layout, tiles->records.data + record + tiles->layout.axes);
}

/* Takes each item of a group once, and returns how many there are. */
static uint32_t list_entries(const tile_set *tiles, const tile_group *group, tree_entry *entries) {
    uint32_t count = 0, record = group->first_record;
    for (size_t i = 0; i < group->entries; i++, record += record_words(&tiles->layout)) {
        const box bounds = bounds_of_record(tiles, record);
        entries[count].record = record;
        for (int axis = 0; axis < MAX_AXES; axis++)
            entries[count].centre[axis] = (bounds.low[axis] + bounds.high[axis]) / 2;
        count += record_is_home(tiles->records.data + record, tiles->layout.axes);
    }
    return count;
}

/* Cuts the longest side of the centres' bounds in half, and returns how many lie below. */
static uint32_t cut_entries(tree_entry *entries, uint32_t count) {
    box span = empty_bounds();
    for (uint32_t i = 0; i < count; i++) widen_to(&span, entries[i].centre, entries[i].centre);
    int longest = 0;
    for (int axis = 1; axis < MAX_AXES; axis++)
        if (span.high[axis] - span.low[axis] > span.high[longest] - span.low[longest])
            longest = axis;
    const float middle = (span.low[longest] + span.high[longest]) / 2;
    uint32_t below = 0;
    /* Swapping every entry leaves no branch to mispredict. */
    for (uint32_t i = 0; i < count; i++) {
        const tree_entry moving = entries[i];
        const bool is_below = entries[i].centre[longest] < middle;
        entries[i] = entries[below];
        entries[below] = moving;
        below += is_below;
    }
    return below;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than TREE_DEPTH. */
static swath_status grow_node(const tree_builder *job, size_t number, uint32_t first,
                              uint32_t count, int depth) {
    box_tree *tree = job->tree;
    tree_entry *entries = tree->entries.data + first;
    tree_node node = {empty_bounds(), first, count};
    if (count <= TREE_LEAF) {
        for (uint32_t i = 0; i < count; i++) {
            const box bounds = bounds_of_record(job->tiles, entries[i].record);
            widen_bounds(&node.bounds, &bounds);
        }
    } else {
        uint32_t below = depth < DEEPEST_CUT ? cut_entries(entries, count) : 0;
        if (below == 0 || below == count) below = count / 2;
        node.first = (uint32_t)tree->node_count;
        node.count = 0;
        tree->node_count += 2;
        TRY(ARRAY_EXTEND(job->memory, &tree->nodes, tree->node_count));
        TRY(grow_node(job, node.first, first, below, depth + 1));
        TRY(grow_node(job, node.first + 1, first + below, count - below, depth + 1));
        for (uint32_t side = 0; side < 2; side++)
            widen_bounds(&node.bounds, &tree->nodes.data[node.first + side].bounds);
    }
    tree->nodes.data[number] = node;
    return SWATH_OK;
}

swath_status tree_build(box_tree *tree, heap *memory, const tile_set *tiles) {
    tree->node_count = tiles->group_count;
    TRY(ARRAY_RESERVE(memory, &tree->entries, tiles->entries));
    TRY(ARRAY_RESERVE(memory, &tree->nodes, tree->node_count + tiles->entries / 5));
    uint32_t first = 0;
    for (size_t g = 0; g < tiles->group_count; g++) {
        const uint32_t count =
            list_entries(tiles, tile_set_group(tiles, g), tree->entries.data + first);
        TRY(grow_node(&(tree_builder){tree, memory, tiles}, g, first, count, 0));
        first += count;
    }
    tree->built = true;
    return SWATH_OK;
}

#include "least_index.h"

#include "../core/numbers.h"

static uint32_t tree_entry_index(const box_tree *tree, const tile_set *tiles, size_t entry) {
    const uint32_t *item =
        tiles->records.data + tree->entries.data[entry].record + tiles->layout.axes;
    return tag_index(item[tiles->layout.tag]);
}

static uint32_t least_under(const least_indices *least, const box_tree *tree,
                            const tile_cache *cache, const tile_set *tiles, uint32_t number) {
    const tree_node *node = tree->nodes.data + number;
    if (node->count == 0)
        return (uint32_t)size_min(least->of_node.data[node->first],
                                  least->of_node.data[node->first + 1]);
    uint32_t lowest = NO_BODY;
    for (uint32_t i = 0; i < node->count; i++) {
        const uint32_t index = tree_entry_index(tree, tiles, node->first + i);
        if (index < lowest && !(tiles == &cache->bulk && tile_cache_is_stale(cache, index)))
            lowest = index;
    }
    return lowest;
}

static void link_to_node(least_indices *least, const box_tree *tree, const tile_set *tiles,
                         bool is_bulk, uint32_t number) {
    const tree_node *node = tree->nodes.data + number;
    if (node->count == 0) {
        ASSERT(node->first > number);
        least->parent.data[node->first] = least->parent.data[node->first + 1] = number;
    }
    for (uint32_t i = 0; is_bulk && i < node->count; i++)
        least->leaf.data[tree_entry_index(tree, tiles, node->first + i)] = number;
}

swath_status least_indices_build(least_indices *least, heap *memory, const box_tree *tree,
                                 const tile_cache *cache, const tile_set *tiles) {
    const bool is_bulk = tiles == &cache->bulk;
    TRY(ARRAY_RESERVE(memory, &least->of_node, tree->node_count));
    TRY(ARRAY_RESERVE(memory, &least->parent, tree->node_count));
    if (is_bulk) {
        TRY(ARRAY_RESERVE(memory, &least->leaf, cache->index_room));
        memset(least->leaf.data, 0, cache->index_room * sizeof(uint32_t));
    }
    /* Children come after their parents. */
    for (uint32_t number = (uint32_t)tree->node_count; number--;) {
        least->parent.data[number] = number;
        link_to_node(least, tree, tiles, is_bulk, number);
        least->of_node.data[number] = least_under(least, tree, cache, tiles, number);
    }
    least->changes_seen = cache->changed_count;
    return SWATH_OK;
}

void least_indices_update(least_indices *least, const box_tree *tree, const tile_cache *cache) {
    for (; least->changes_seen < cache->changed_count; least->changes_seen++) {
        const uint32_t index = cache->changed.data[least->changes_seen];
        for (uint32_t number = least->leaf.data[index]; least->of_node.data[number] == index;
             number = least->parent.data[number])
            least->of_node.data[number] = least_under(least, tree, cache, &cache->bulk, number);
    }
}

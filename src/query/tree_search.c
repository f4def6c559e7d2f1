#include "tree_search.h"

#include "../core/atomic.h"

typedef struct tree_walk {
    query_batch *batch;
    const search_rules *rules;
    uint32_t query;
    size_t set; /* Of the query index. */
} tree_walk;

static bool is_in_reach(const tree_walk *walk, const item_layout *layout, const uint32_t *item) {
    if (!walk->rules->needs_overlap) return true;
    const box bounds = item_box(layout, item);
    return boxes_overlap(&bounds, &walk->batch->probes[walk->query], layout->axes);
}

static bool search_leaf(const tree_walk *walk, const tree_node *leaf) {
    const query_index *cache = walk->batch->shared.cache;
    const tile_set *tiles = query_index_tiles(cache, walk->set);
    const tree_entry *entries = cache->trees[walk->set].entries.data;
    pair_batch *pairs = &walk->batch->scratch->pairs;
    pairs->records_b = tiles->records.data + tiles->layout.axes;
    pairs->count = leaf->count;
    for (uint32_t i = 0; i < leaf->count; i++) {
        pairs->a[i] = 0;
        pairs->b[i] = entries[leaf->first + i].record;
    }
    if (walk->set % 2 == 0) tile_cache_drop_stale(&cache->table[walk->set / 2], pairs, false);
    for (size_t i = 0; i < pairs->count; i++) {
        const uint32_t *item = pairs->records_b + pairs->b[i];
        if (is_in_reach(walk, &tiles->layout, item) && !walk->rules->test(walk->batch, 0, item))
            return false;
    }
    return true;
}

/* Above the key of any hit. */
#define NO_KEY UINT64_MAX

typedef struct branch {
    const tree_node *node;
    uint64_t least; /* No hit under it has a lower key. NO_KEY if none is wanted. */
} branch;

static branch open_branch(const tree_walk *walk, size_t number) {
    const query_index *cache = walk->batch->shared.cache;
    const tree_node *node = cache->trees[walk->set].nodes.data + number;
    const uint32_t index = cache->least[walk->set].of_node.data[number];
    const float measure = walk->rules->least_measure(walk->batch, walk->query, &node->bounds);
    if (index == NO_BODY || measure > walk->batch->state[walk->query].end)
        return (branch){node, NO_KEY};
    /* Adding zero turns -0 into +0. */
    return (branch){node, hit_key(walk->query, measure + 0.0f, index)};
}

/* The child with the lower key goes first, as its hits may rule the other out. */
static bool search_tree(const tree_walk *walk, size_t root) {
    branch waiting[TREE_DEPTH + 1];
    waiting[0] = open_branch(walk, root);
    for (size_t count = 1; count;) {
        const branch next = waiting[--count];
        if (next.least >= walk->batch->state[walk->query].last_key) continue;
        if (next.node->count) {
            if (!search_leaf(walk, next.node)) return false;
            continue;
        }
        const branch a = open_branch(walk, next.node->first),
                     b = open_branch(walk, next.node->first + 1);
        ASSERT(count < TREE_DEPTH);
        waiting[count++] = a.least < b.least ? b : a;
        waiting[count++] = a.least < b.least ? a : b;
    }
    return true;
}

/* Searches the groups that are, or are not, where the query starts. */
static bool search_groups(query_batch *batch, const search_rules *rules, uint32_t query,
                          bool at_start) {
    for (size_t set = 0; set < QUERY_INDEX_SETS; set++) {
        const tile_set *tiles = query_index_tiles(batch->shared.cache, set);
        const tree_walk walk = {batch, rules, query, set};
        for (size_t g = 0; g < tiles->group_count; g++) {
            const tile_group *group = tile_set_group(tiles, g);
            if (!(group->plan.layers & batch->shared.layers) || group->entries == 0) continue;
            const float least = rules->least_measure(batch, query, &group->bounds);
            if ((least == 0) == at_start && !search_tree(&walk, g)) return false;
        }
    }
    return true;
}

/* From afar, all of a dense group are equally near, so it waits until others may rule it out. */
void finish_in_trees(query_batch *batch, const search_rules *rules, const uint32_t *query) {
    ASSERT(batch->shared.has_trees);
    batch->state[*query].until = batch->state[*query].end;
    batch->probing = query;
    if (search_groups(batch, rules, *query, true)) search_groups(batch, rules, *query, false);
}

bool note_waste(query_batch *batch, size_t records) {
    if (records && !batch->shared.trees_only)
        batch->wants_trees |=
            shared_add(&batch->shared.cache->waste, records) + records > batch->shared.tree_cost;
    return !batch->wants_trees;
}

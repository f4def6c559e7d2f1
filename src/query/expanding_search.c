#include "expanding_search.h"

#include "../core/atomic.h"

#include <math.h>

typedef struct tree_walk {
    query_batch *batch;
    const round_rules *rules;
    uint32_t query;
    size_t set; /* Of the query index. */
} tree_walk;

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
    for (size_t i = 0; i < pairs->count; i++)
        if (!walk->rules->test(walk->batch, 0, pairs->records_b + pairs->b[i])) return false;
    return true;
}

typedef struct branch {
    const tree_node *node;
    float least;
} branch;

static branch open_branch(const tree_walk *walk, size_t number) {
    const tree_node *node = walk->batch->shared.cache->trees[walk->set].nodes.data + number;
    return (branch){node, walk->rules->least_measure(walk->batch, walk->query, &node->bounds)};
}

/* The nearer child goes first, as its hits may rule the other out. */
static bool search_tree(const tree_walk *walk, size_t root) {
    branch waiting[TREE_DEPTH + 1];
    waiting[0] = open_branch(walk, root);
    for (size_t count = 1; count;) {
        const branch next = waiting[--count];
        if (next.least > walk->batch->state[walk->query].end) continue;
        if (next.node->count) {
            if (!search_leaf(walk, next.node)) return false;
            continue;
        }
        const branch a = open_branch(walk, next.node->first),
                     b = open_branch(walk, next.node->first + 1);
        waiting[count++] = a.least < b.least ? b : a;
        waiting[count++] = a.least < b.least ? a : b;
    }
    return true;
}

/* Searches the groups that are, or are not, where the query starts. */
static bool search_groups(query_batch *batch, const round_rules *rules, uint32_t query,
                          bool at_start) {
    for (size_t set = 0; set < QUERY_INDEX_SETS; set++) {
        const tile_set *tiles = query_index_tiles(batch->shared.cache, set);
        const tree_walk walk = {batch, rules, query, set};
        for (size_t g = 0; g < tiles->group_count; g++) {
            const tile_group *group = tile_set_group(tiles, g);
            if (group->plan.layers & batch->shared.layers && group->entries &&
                (open_branch(&walk, g).least == 0) == at_start && !search_tree(&walk, g))
                return false;
        }
    }
    return true;
}

/* From afar, all of a dense group are equally near, so it waits until others may rule it out. */
static void finish_in_trees(query_batch *batch, const round_rules *rules, const uint32_t *query) {
    batch->state[*query].until = batch->state[*query].end;
    batch->probing = query;
    if (search_groups(batch, rules, *query, true)) search_groups(batch, rules, *query, false);
}

/* Returns the time that the round will waste. */
static size_t open_round(query_batch *batch, const round_rules *rules) {
    const double entries = (double)batch->shared.occupied.entries;
    double waste = 0;
    size_t kept = 0;
    for (size_t i = 0; i < batch->active_count; i++) {
        const uint32_t query = batch->active[i];
        query_progress *state = &batch->state[query];
        double cost = rules->next_window(batch, query, &batch->probes[kept]);
        if (batch->shared.trees_only || (cost > 0 && batch->shared.has_trees)) {
            finish_in_trees(batch, rules, &batch->active[i]);
            continue;
        }
        state->waste += cost;
        /* One look at every body is now cheaper than going on. */
        if (state->waste > entries) {
            state->step = HUGE_VAL;
            rules->next_window(batch, query, &batch->probes[kept]);
            cost = entries;
        }
        waste += cost;
        batch->active[kept++] = query;
    }
    batch->active_count = kept;
    return (size_t)real_min(waste, 0x1p28);
}

static void close_round(query_batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < batch->active_count; i++) {
        const uint32_t query = batch->active[i];
        query_progress *state = &batch->state[query];
        state->from = state->until;
        batch->active[kept] = query;
        kept += state->hit_count < batch->shared.most && state->from < state->end;
    }
    batch->active_count = kept;
}

bool note_waste(query_batch *batch, size_t records) {
    if (records && !batch->shared.trees_only)
        batch->wants_trees |=
            shared_add(&batch->shared.cache->waste, records) + records > batch->shared.tree_cost;
    return !batch->wants_trees;
}

void run_rounds(query_batch *batch, const round_rules *rules) {
    for (; batch->active_count; close_round(batch)) {
        if (!note_waste(batch, open_round(batch, rules)) || query_batch_is_past_limit(batch) ||
            !query_batch_probe(batch, rules->test, 0, batch->active_count))
            return;
    }
}

#include "rounds.h"

#include "../core/atomic.h"

#include <math.h>

typedef struct tree_walk {
    query_batch *work;
    const round_rules *rules;
    uint32_t query;
    size_t set; /* Of the query index. */
} tree_walk;

static bool search_leaf(const tree_walk *walk, const tree_node *leaf) {
    const query_index *map = walk->work->shared.map;
    const tile_set *tiles = query_index_tiles(map, walk->set);
    const tree_entry *entries = map->trees[walk->set].entries.data;
    pair_batch *pairs = &walk->work->at->pairs;
    pairs->records_b = tiles->records.data + tiles->layout.axes;
    pairs->count = leaf->count;
    for (uint32_t i = 0; i < leaf->count; i++) {
        pairs->a[i] = 0;
        pairs->b[i] = entries[leaf->first + i].record;
    }
    if (walk->set % 2 == 0) tile_cache_drop_stale(&map->table[walk->set / 2], pairs, false);
    for (size_t i = 0; i < pairs->count; i++)
        if (!walk->rules->test(walk->work, 0, pairs->records_b + pairs->b[i])) return false;
    return true;
}

typedef struct branch {
    const tree_node *node;
    float least;
} branch;

static branch open_branch(const tree_walk *walk, size_t number) {
    const tree_node *node = walk->work->shared.map->trees[walk->set].nodes.data + number;
    return (branch){node, walk->rules->least_measure(walk->work, walk->query, &node->bounds)};
}

/* The nearer child goes first, as its hits may rule the other out. */
static bool search_tree(const tree_walk *walk, size_t root) {
    branch waiting[TREE_DEPTH + 1];
    waiting[0] = open_branch(walk, root);
    for (size_t count = 1; count;) {
        const branch next = waiting[--count];
        if (next.least > walk->work->state[walk->query].end) continue;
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
static bool search_groups(query_batch *work, const round_rules *rules, uint32_t query,
                          bool at_start) {
    for (size_t set = 0; set < QUERY_INDEX_SETS; set++) {
        const tile_set *tiles = query_index_tiles(work->shared.map, set);
        const tree_walk walk = {work, rules, query, set};
        for (size_t g = 0; g < tiles->group_count; g++) {
            const tile_group *group = tile_set_group(tiles, g);
            if (group->plan.layers & work->shared.layers && group->entries &&
                (open_branch(&walk, g).least == 0) == at_start && !search_tree(&walk, g))
                return false;
        }
    }
    return true;
}

/* From afar, all of a dense group are equally near, so it waits until others may rule it out. */
static void finish_in_trees(query_batch *work, const round_rules *rules, const uint32_t *query) {
    work->state[*query].until = work->state[*query].end;
    work->probing = query;
    if (search_groups(work, rules, *query, true)) search_groups(work, rules, *query, false);
}

/* Returns the time that the round will waste. */
static size_t aim_round(query_batch *work, const round_rules *rules) {
    const double entries = (double)work->shared.land.entries;
    double waste = 0;
    size_t kept = 0;
    for (size_t i = 0; i < work->active_count; i++) {
        const uint32_t query = work->active[i];
        progress *state = &work->state[query];
        double cost = rules->aim(work, query, &work->probes[kept]);
        if (work->shared.trees_only || (cost > 0 && work->shared.has_trees)) {
            finish_in_trees(work, rules, &work->active[i]);
            continue;
        }
        state->waste += cost;
        /* One look at every body is now cheaper than going on. */
        if (state->waste > entries) {
            state->step = HUGE_VAL;
            rules->aim(work, query, &work->probes[kept]);
            cost = entries;
        }
        waste += cost;
        work->active[kept++] = query;
    }
    work->active_count = kept;
    return (size_t)real_min(waste, 0x1p28);
}

static void close_round(query_batch *work) {
    size_t kept = 0;
    for (size_t i = 0; i < work->active_count; i++) {
        const uint32_t query = work->active[i];
        progress *state = &work->state[query];
        state->from = state->until;
        work->active[kept] = query;
        kept += state->held < work->shared.most && state->from < state->end;
    }
    work->active_count = kept;
}

bool note_waste(query_batch *work, size_t records) {
    if (records && !work->shared.trees_only)
        work->wants_trees |=
            shared_add(&work->shared.map->waste, records) + records > work->shared.tree_price;
    return !work->wants_trees;
}

void run_rounds(query_batch *work, const round_rules *rules) {
    for (; work->active_count; close_round(work)) {
        if (!note_waste(work, aim_round(work, rules)) || query_batch_is_past_limit(work) ||
            !query_batch_probe(work, rules->test, 0, work->active_count))
            return;
    }
}

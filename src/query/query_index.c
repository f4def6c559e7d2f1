#include "query_index.h"

#include "../core/atomic.h"

#include <math.h>

/* A strip is about this many bodies high, or more. */
enum { BODIES_A_STRIP = 4 };

static void query_index_lock(query_index *cache, const float_mode *caller) {
    lock_acquire(&cache->guard);
    cache->frame.memory->caller = cache->frame.team.caller = caller;
}

static void query_index_unlock(query_index *cache) {
    cache->frame.memory->caller = cache->frame.team.caller = NULL;
    lock_release(&cache->guard);
}

static swath_status refresh_tables(query_index *cache, const frame_context *like,
                                   const scene *bodies) {
    frame_share_threads(&cache->frame, like);
    /* While it waits, a job system may start another query on this thread, which holds the lock. */
    if (like->team.parallel_for) cache->frame.team.threads = 1;

    /* A class for each layer, so that a mask skips whole groups. */
    uint32_t classes[SWATH_LAYERS];
    for (uint32_t layer = 0; layer < SWATH_LAYERS; layer++) classes[layer] = 1u << layer;
    for (size_t t = MOVERS; t <= STATICS; t++) {
        tile_cache *set = &cache->table[t];
        if (set->built && set->recent_built) continue;
        cache->trees[2 * t + 1].built = false;
        TRY(tile_cache_refresh(set, &cache->frame, bodies, (uint32_t)t, classes));
        if (set->changed_count == 0) {
            /* All were sorted again. */
            cache->trees[2 * t].built = false;
            shared_store(&cache->waste, 0);
        } else if (cache->trees[2 * t].built) {
            least_indices_update(&cache->least[2 * t], &cache->trees[2 * t], set);
        }
    }
    return SWATH_OK;
}

swath_status query_index_refresh(query_index *cache, const frame_context *like, const scene *bodies,
                                 size_t *without_trees) {
    query_index_lock(cache, like->team.caller);
    swath_status status = refresh_tables(cache, like, bodies);
    *without_trees = 0;
    for (size_t set = 0; set < QUERY_INDEX_SETS; set++)
        *without_trees += cache->trees[set].built ? 0 : query_index_tiles(cache, set)->entries;
    query_index_unlock(cache);
    return status;
}

static swath_status build_query_tree(query_index *cache, size_t set) {
    box_tree *tree = &cache->trees[set];
    const tile_set *tiles = query_index_tiles(cache, set);
    TRY(tree_build(tree, cache->frame.memory, tiles));
    const swath_status status = least_indices_build(&cache->least[set], cache->frame.memory, tree,
                                                    &cache->table[set / 2], tiles);
    tree->built = status == SWATH_OK;
    return status;
}

swath_status query_index_build_trees(query_index *cache, const float_mode *caller) {
    swath_status status = SWATH_OK;
    query_index_lock(cache, caller);
    for (size_t set = 0; set < QUERY_INDEX_SETS && status == SWATH_OK; set++)
        if (!cache->trees[set].built && query_index_tiles(cache, set)->entries)
            status = build_query_tree(cache, set);
    query_index_unlock(cache);
    return status;
}

/* Strips go by where most bodies are, but only to a power of two; the bounds are finer, but one
 * outlier spoils them. Too small a guess costs less than too large a one. */
static double group_spacing(const tile_group *group, uint32_t axes) {
    double spacing = (1 << STRIP_BITS) / group->plan.scale[1] / BODIES_A_STRIP;
    for (int halving = 0; halving < 4; halving++) {
        double cells = 1;
        for (uint32_t axis = 0; axis < axes; axis++)
            cells *= 1 + ((double)group->bounds.high[axis] - group->bounds.low[axis]) / spacing;
        if (cells >= (double)group->entries / 2) break;
        spacing /= 2;
    }
    return spacing;
}

body_extent query_index_extent(const query_index *cache, uint32_t layers) {
    body_extent occupied = {0};
    const tile_group *largest = NULL;
    uint32_t axes = 0;
    for (size_t set = 0; set < QUERY_INDEX_SETS; set++) {
        const tile_set *tiles = query_index_tiles(cache, set);
        for (size_t g = 0; g < tiles->group_count; g++) {
            const tile_group *group = tile_set_group(tiles, g);
            if (!(group->plan.layers & layers) || group->entries == 0) continue;
            if (!largest) occupied.bounds = group->bounds;
            if (!largest || group->entries > largest->entries) largest = group;
            if (tiles->layout.words > occupied.shaped.words) occupied.shaped = tiles->layout;
            widen_bounds(&occupied.bounds, &group->bounds);
            occupied.entries += group->entries;
            axes = tiles->layout.axes;
        }
    }
    double extent = 0;
    for (uint32_t axis = 0; axis < axes; axis++)
        extent = real_max(extent, (double)occupied.bounds.high[axis] - occupied.bounds.low[axis]);
    /* A few bodies are quickest taken all at once, and so are any number on one spot. */
    occupied.spacing = !largest || occupied.entries <= BLOCK || extent == 0
                           ? HUGE_VAL
                           : real_max(group_spacing(largest, axes), 0x1p-40 * extent);
    return occupied;
}

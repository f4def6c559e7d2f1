#include "tile_cache.h"

#include "bounds.h"

/* What sorting even an empty set costs, in bodies. */
enum { SORT_OVERHEAD = 64 };
/* At most one in so many bodies may change before all are sorted again. */
enum { CHANGED_SHARE = 4 };

void tile_cache_note(tile_cache *set, uint32_t index) {
    if (!set->built) return;
    set->recent_built = false;
    if (index < set->index_room && tile_cache_is_stale(set, index)) return;
    if (index >= set->index_room || set->changed_count == set->changed_room) {
        tile_cache_discard(set);
        return;
    }
    set->stale.data[index / 8] |= (uint8_t)(1 << index % 8);
    set->changed.data[set->changed_count++] = index;
}

static bool mixes_classes(const tile_set *tiles, const uint32_t classes[SWATH_LAYERS]) {
    for (size_t g = 0; g < tiles->group_count; g++) {
        const uint32_t layers = tile_set_group(tiles, g)->plan.layers;
        if (layers & ~classes[lowest_bit(layers)]) return true;
    }
    return false;
}

void tile_cache_note_classes(tile_cache *set, const uint32_t classes[SWATH_LAYERS]) {
    if (set->built && mixes_classes(&set->bulk, classes)) tile_cache_discard(set);
    if (set->built && set->recent_built && mixes_classes(&set->recent, classes))
        set->recent_built = false;
}

static swath_status sort_all(tile_cache *set, frame_context *frame, const scene *bodies,
                             uint32_t table, const uint32_t classes[SWATH_LAYERS]) {
    set->built = false;
    set->changed_count = set->spent = set->recent.group_count = set->recent.entries = 0;
    size_t count = bodies->table[table].count;
    set->changed_room = count / CHANGED_SHARE;
    set->index_room = count ? round_up(bodies->index_limit + bodies->index_limit / 4 + 1, 8) : 0;
    if (count) {
        TRY(ARRAY_RESERVE(frame->memory, &set->changed, set->changed_room));
        TRY(ARRAY_RESERVE(frame->memory, &set->stale, set->index_room / 8));
        memset(set->stale.data, 0, set->index_room / 8);
    }
    item_columns items;
    TRY(bound_bodies(frame, bodies, table, NULL, 0, &items));
    TRY(tile_set_build(&set->bulk, frame, &items, classes));
    if (table == STATICS) TRY(tile_set_reorder_records(&set->bulk, frame));
    set->built = set->recent_built = true;
    return SWATH_OK;
}

static size_t recent_cost(const tile_cache *set) {
    return set->changed_count > SORT_OVERHEAD ? set->changed_count - SORT_OVERHEAD : 0;
}

/* Sort everything once the small set has cost as much, which is at worst twice the best that
 * knowing the future could do. A few doors that move every frame never get that far. */
static bool must_sort_all(const tile_cache *set) {
    return !set->built || (!set->recent_built &&
                           set->spent + recent_cost(set) > CHANGED_SHARE * set->changed_room);
}

swath_status tile_cache_refresh(tile_cache *set, frame_context *frame, const scene *bodies,
                                uint32_t table, const uint32_t classes[SWATH_LAYERS]) {
    if (set->built && set->recent_built) return SWATH_OK;
    if (must_sort_all(set)) return sort_all(set, frame, bodies, table, classes);

    item_columns items;
    TRY(bound_bodies(frame, bodies, table, set->changed.data, set->changed_count, &items));
    TRY(tile_set_build(&set->recent, frame, &items, classes));
    set->spent += recent_cost(set);
    set->recent_built = true;
    return SWATH_OK;
}

void tile_cache_drop_stale(const tile_cache *set, pair_batch *pairs, bool on_a) {
    if (set->changed_count == 0) return;
    const uint32_t *tags = (on_a ? pairs->records_a : pairs->records_b) + set->bulk.layout.tag;
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = pairs->a[i], b = pairs->b[i];
        pairs->a[kept] = a;
        pairs->b[kept] = b;
        kept += !tile_cache_is_stale(set, tag_index(tags[on_a ? a : b]));
    }
    pairs->count = kept;
}

typedef struct tile_cache_sink {
    pair_sink sink;
    const tile_cache *set;
    const tile_set *tiles;
    const tile_cache_search *wanted;
} tile_cache_sink;

/* An outline is two cache misses away from its record: the pointer to it, then its first lines. */
static void prefetch_outlines(const scene *bodies, const pair_batch *pairs, const bool *wanted,
                              size_t count) {
    outline *const *outlines = bodies->outlines.data;
    uint32_t slots[BATCH_ROOM];
    size_t shaped = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *item = pairs->records_b + pairs->b[i];
        slots[shaped] = item[record_shape(bodies->axes)] >> SHAPE_SLOT_SHIFT;
        shaped += wanted[i] & (slots[shaped] != 0);
    }
    for (size_t i = 0; i < shaped; i++) PREFETCH(outlines + slots[i]);
    for (size_t i = 0; i < shaped; i++) {
        PREFETCH(outlines[slots[i]]);
        PREFETCH((const char *)outlines[slots[i]] + CACHE_LINE);
    }
}

/* Marks first and reports after, so that the records' cache misses overlap. */
static inline bool report_overlaps(const tile_cache_search *wanted, item_layout layout,
                                   const pair_batch *pairs, size_t count, uint32_t axes) {
    bool overlaps[BATCH_ROOM];
    layout.axes = axes;
    for (size_t i = 0; i < count; i++) PREFETCH(pairs->records_b + pairs->b[i] + layout.tag);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *item = pairs->records_b + pairs->b[i];
        box bounds = item_box(&layout, item);
        overlaps[i] = wanted->layers >> tag_layer(item[layout.tag]) &
                      boxes_overlap(&bounds, &wanted->boxes[pairs->a[i]], axes);
    }
    if (wanted->shapes && scene_has_many_shapes(wanted->shapes) && layout_has_shapes(&layout))
        prefetch_outlines(wanted->shapes, pairs, overlaps, count);
    for (size_t i = 0; i < count; i++)
        if (overlaps[i] &&
            !wanted->found(wanted->context, pairs->a[i], pairs->records_b + pairs->b[i]))
            return false;
    return true;
}

static bool drain_to_callback(pair_sink *sink) {
    const tile_cache_sink *self = (const tile_cache_sink *)sink;
    const item_layout layout = self->tiles->layout;
    pair_batch *pairs = sink->batch;
    if (self->tiles == &self->set->bulk) tile_cache_drop_stale(self->set, pairs, false);
    const size_t count = pairs->count;
    pairs->count = 0;
    return layout.axes == 2 ? report_overlaps(self->wanted, layout, pairs, count, 2)
                            : report_overlaps(self->wanted, layout, pairs, count, 3);
}

bool tile_cache_probe(const tile_cache *set, const kernels *table, const tile_cache_search *wanted,
                      worker_scratch *own) {
    ASSERT(set->built && set->recent_built);
    pair_batch *batch = &own->pairs;
    const tile_set *const both[] = {&set->bulk, &set->recent};
    batch->count = 0;
    for (size_t s = 0; s < 2; s++) {
        tile_cache_sink out = {{batch, drain_to_callback}, set, both[s], wanted};
        for (size_t g = 0; g < both[s]->group_count; g++) {
            const tile_group *group = tile_set_group(both[s], g);
            if (!(group->plan.layers & wanted->layers)) continue;
            const probe_target target = tile_set_target(both[s], group);
            batch->records_b = target.records + target.layout->axes;
            if (!table->probe_tiles(&(probe_job){&target, wanted->count, wanted->boxes, NULL,
                                                 &own->run, 0, 1, NULL, NULL},
                                    &out.sink) ||
                !drain_to_callback(&out.sink))
                return false;
        }
    }
    return true;
}

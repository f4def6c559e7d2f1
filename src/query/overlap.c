/* What touches a box or a placed shape. With a cap, the lowest indices are kept, so the hits do not
 * depend on the order of the search. A batch probes the tiles together, unless a query there has
 * far more candidates than it may keep: then each goes alone, through the trees if they pay. */
#include "box_solid.h"
#include "tree_search.h"

/* So many candidates past its cap make a query crowded. */
enum { SURPLUS_CANDIDATES = 256 };

static bool sphere_touches_box(const uint32_t *item, uint32_t axes, const box *region) {
    double square = 0;
    for (uint32_t axis = 0; axis < axes; axis++) {
        const double centre = word_to_float(item[axis]),
                     gap = centre - real_clamp(centre, region->low[axis], region->high[axis]);
        square += gap * gap;
    }
    return square <= item_radius(item, axes) * item_radius(item, axes);
}

static bool item_touches_box(const query_batch *batch, uint32_t query, const uint32_t *item) {
    const scene *bodies = batch->shared.bodies;
    const box *region = &batch->inputs.boxes[query];
    if (!(item[record_tag(bodies->axes)] & TAG_SHAPED))
        return bodies->axes == 2 ? sphere_touches_box(item, 2, region)
                                 : sphere_touches_box(item, 3, region);
    const solid body = record_solid(bodies, item);
    const box bounds = item_box(&batch->shared.occupied.shaped, item);
    return box_touches(bodies->exact, region, &body, &bounds);
}

static bool item_touches_shape(const query_batch *batch, uint32_t query, const uint32_t *item) {
    const scene *bodies = batch->shared.bodies;
    const solid *shape = &batch->inputs.shapes[query];
    if (shape->core || item[record_tag(bodies->axes)] & TAG_SHAPED) {
        const solid body = record_solid(bodies, item);
        return bodies->exact->separate(&body, shape).distance <= 0;
    }
    double offset[MAX_AXES], reach = shape->radius + item_radius(item, bodies->axes);
    item_offset(item, bodies->axes, shape->position, offset);
    return dot3(offset, offset) <= reach * reach;
}

static inline bool item_touches(const query_batch *batch, uint32_t query, const uint32_t *item) {
    return batch->shared.asks_boxes ? item_touches_box(batch, query, item)
                                    : item_touches_shape(batch, query, item);
}

/* The item's key if it is a hit that may be kept, or else UINT64_MAX. */
static inline uint64_t overlap_key(const query_batch *batch, uint32_t query, const uint32_t *item) {
    const uint32_t index = tag_index(item[record_tag(batch->shared.bodies->axes)]);
    const uint64_t key = hit_key(query, 0, index);
    const bool is_hit = key < batch->state[query].last_key && !query_skips(batch, query, index) &&
                        item_touches(batch, query, item);
    return is_hit ? key : UINT64_MAX;
}

/* Stops the whole batch once a query is crowded. */
static bool test_overlap_together(void *context, uint32_t number, const uint32_t *item) {
    query_batch *batch = context;
    const uint32_t query = batch->probing[number];
    query_progress *state = &batch->state[query];
    if (state->hit_count >= batch->shared.most && ++state->candidates == SURPLUS_CANDIDATES)
        return false;
    const hit found = {overlap_key(batch, query, item), item};
    return found.key == UINT64_MAX || offer_hit(batch, query, 0, hit_index(&found), item);
}

/* The query's hits are the last of the batch's, and a max-heap once it has all that it may keep. */
static bool test_overlap_alone(void *context, uint32_t number, const uint32_t *item) {
    query_batch *batch = context;
    const uint32_t query = batch->probing[number], most = batch->shared.most;
    query_progress *state = &batch->state[query];
    const bool is_full = state->hit_count == most;
    if (is_full && ++state->candidates % SURPLUS_CANDIDATES == 0 && !batch->shared.has_trees &&
        !note_waste(batch, SURPLUS_CANDIDATES))
        return false;
    const hit found = {overlap_key(batch, query, item), item};
    if (found.key == UINT64_MAX) return true;
    if (!is_full && !query_batch_add(batch, query, found.key, item)) return false;
    if (state->hit_count < most) return true;
    if (batch->overflowed) return false; /* Only the count matters. */

    ASSERT(batch->hit_count >= most);
    hit *kept = batch->hits + batch->hit_count - most;
    if (is_full)
        hits_replace_greatest(kept, most, found);
    else
        hits_make_heap(kept, most);
    state->last_key = kept[0].key;
    return true;
}

static float least_overlap_measure(const query_batch *batch, uint32_t query, const box *bounds) {
    return boxes_overlap(bounds, &batch->probes[query], batch->shared.bodies->axes) ? 0 : 1;
}

static void open_overlaps(query_batch *batch) {
    for (uint32_t query = 0; query < batch->count; query++) {
        batch->state[query] = query_progress_open(0);
        batch->active[query] = query;
    }
    batch->hit_count = batch->wanted = 0;
    batch->overflowed = false;
}

static void find_overlaps(query_batch *batch) {
    static const search_rules alone = {test_overlap_alone, least_overlap_measure, true};
    open_overlaps(batch);
    if (query_batch_probe(batch, test_overlap_together, 0, batch->count) ||
        query_batch_is_past_limit(batch))
        return;
    open_overlaps(batch);
    for (size_t query = 0; query < batch->count; query++) {
        if (batch->shared.has_trees)
            finish_in_trees(batch, &alone, &batch->active[query]);
        else
            query_batch_probe(batch, alone.test, query, 1);
        if (batch->wants_trees || query_batch_is_past_limit(batch)) return;
    }
}

void find_in_boxes(query_batch *batch) {
    memcpy(batch->probes, batch->inputs.boxes, batch->count * sizeof(box));
    find_overlaps(batch);
}

void find_in_shapes(query_batch *batch) {
    static const double still[MAX_AXES] = {0};
    for (size_t query = 0; query < batch->count; query++)
        batch->probes[query] =
            solid_swept_box(batch->shared.bodies->exact, &batch->inputs.shapes[query], still, 0);
    find_overlaps(batch);
}

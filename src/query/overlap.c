/* What touches a box or a placed shape. It takes one round. */
#include "box_solid.h"
#include "query_batch.h"

/* A query that has enough puts up with this many more candidates for the sake of the others. */
enum { IDLE_CANDIDATES = 256 };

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

static inline bool test_overlap(query_batch *batch, uint32_t query, const uint32_t *item,
                                bool is_box) {
    query_progress *state = &batch->state[query];
    if (state->hit_count == batch->shared.most) return ++state->candidates < IDLE_CANDIDATES;
    const uint32_t index = tag_index(item[record_tag(batch->shared.bodies->axes)]);
    if (index == batch->inputs.skip[query] ||
        !(is_box ? item_touches_box(batch, query, item) : item_touches_shape(batch, query, item)))
        return true;
    return query_batch_add(batch, query, hit_key(query, 0, index), item);
}

static bool test_against_box(void *context, uint32_t number, const uint32_t *item) {
    query_batch *batch = context;
    return test_overlap(batch, batch->probing[number], item, true);
}

static bool test_against_shape(void *context, uint32_t number, const uint32_t *item) {
    query_batch *batch = context;
    return test_overlap(batch, batch->probing[number], item, false);
}

static void open_overlaps(query_batch *batch) {
    for (uint32_t query = 0; query < batch->count; query++) {
        batch->state[query].hit_count = batch->state[query].candidates = 0;
        batch->active[query] = query;
    }
    batch->hit_count = batch->wanted = 0;
}

static void find_overlaps(query_batch *batch, candidate_test *test) {
    open_overlaps(batch);
    if (query_batch_probe(batch, test, 0, batch->count) || batch->count == 1 ||
        query_batch_is_past_limit(batch))
        return;
    /* One query can stop a probe only for all, so each goes again by itself. */
    open_overlaps(batch);
    for (size_t query = 0; query < batch->count && !query_batch_is_past_limit(batch); query++)
        query_batch_probe(batch, test, query, 1);
}

void find_in_boxes(query_batch *batch) {
    memcpy(batch->probes, batch->inputs.boxes, batch->count * sizeof(box));
    find_overlaps(batch, test_against_box);
}

void find_in_shapes(query_batch *batch) {
    static const double still[MAX_AXES] = {0};
    for (size_t query = 0; query < batch->count; query++)
        batch->probes[query] =
            solid_swept_box(batch->shared.bodies->exact, &batch->inputs.shapes[query], still, 0);
    find_overlaps(batch, test_against_shape);
}

/* What touches a box or a placed shape. It takes one round. */
#include "box_overlap.h"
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

static bool item_touches_box(const query_batch *work, uint32_t query, const uint32_t *item) {
    const scene *bodies = work->shared.bodies;
    const box *region = &work->asked.boxes[query];
    if (!(item[record_tag(bodies->axes)] & TAG_SHAPED))
        return bodies->axes == 2 ? sphere_touches_box(item, 2, region)
                                 : sphere_touches_box(item, 3, region);
    const solid body = record_solid(bodies, item);
    const box bounds = item_box(&work->shared.land.shaped, item);
    return box_touches(bodies->exact, region, &body, &bounds);
}

static bool item_touches_shape(const query_batch *work, uint32_t query, const uint32_t *item) {
    const scene *bodies = work->shared.bodies;
    const solid *shape = &work->asked.shapes[query];
    if (shape->core || item[record_tag(bodies->axes)] & TAG_SHAPED) {
        const solid body = record_solid(bodies, item);
        return bodies->exact->separate(&body, shape).distance <= 0;
    }
    double offset[MAX_AXES], reach = shape->radius + item_radius(item, bodies->axes);
    item_offset(item, bodies->axes, shape->position, offset);
    return dot3(offset, offset) <= reach * reach;
}

static inline bool test_overlap(query_batch *work, uint32_t query, const uint32_t *item,
                                bool is_box) {
    progress *state = &work->state[query];
    if (state->held == work->shared.most) return ++state->seen < IDLE_CANDIDATES;
    const uint32_t index = tag_index(item[record_tag(work->shared.bodies->axes)]);
    if (index == work->asked.skip[query] ||
        !(is_box ? item_touches_box(work, query, item) : item_touches_shape(work, query, item)))
        return true;
    return query_batch_add(work, query, hit_key(query, 0, index), item);
}

static bool test_against_box(void *context, uint32_t number, const uint32_t *item) {
    query_batch *work = context;
    return test_overlap(work, work->probing[number], item, true);
}

static bool test_against_shape(void *context, uint32_t number, const uint32_t *item) {
    query_batch *work = context;
    return test_overlap(work, work->probing[number], item, false);
}

static void open_overlaps(query_batch *work) {
    for (uint32_t query = 0; query < work->count; query++) {
        work->state[query].held = work->state[query].seen = 0;
        work->active[query] = query;
    }
    work->hit_count = work->wanted = 0;
}

static void find_overlaps(query_batch *work, candidate_test *test) {
    open_overlaps(work);
    if (query_batch_probe(work, test, 0, work->count) || work->count == 1 ||
        query_batch_is_past_limit(work))
        return;
    /* One query can stop a probe only for all, so each goes again by itself. */
    open_overlaps(work);
    for (size_t query = 0; query < work->count && !query_batch_is_past_limit(work); query++)
        query_batch_probe(work, test, query, 1);
}

void find_in_boxes(query_batch *work) {
    memcpy(work->probes, work->asked.boxes, work->count * sizeof(box));
    find_overlaps(work, test_against_box);
}

void find_in_shapes(query_batch *work) {
    static const double still[MAX_AXES] = {0};
    for (size_t query = 0; query < work->count; query++)
        work->probes[query] =
            solid_swept_box(work->shared.bodies->exact, &work->asked.shapes[query], still, 0);
    find_overlaps(work, test_against_shape);
}

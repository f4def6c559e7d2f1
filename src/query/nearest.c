/* The nearest bodies. Each round looks twice as far past the edge of the bodies' bounds. */
#include "expanding_search.h"

#include <math.h>

/* A measure is rounded to a float, so a round looks a little past its window. */
#define NEAREST_MARGIN (1 + 0x1p-22)

/* A search is far past this many of its first radius. Empty space takes as long as one record for
 * every so many bodies that it has room for. */
enum { NEAR_RADII = 4, CELLS_A_RECORD = 8 };

enum { MANY_CANDIDATES = 512, CANDIDATES_A_HIT = 16 };

/* How far a point is outside a box on each axis; returns the square of its distance. */
static double gaps_to_box(const double point[MAX_AXES], const box *bounds, uint32_t axes,
                          double gaps[MAX_AXES]) {
    double square = 0;
    for (uint32_t axis = 0; axis < axes; axis++) {
        /* The bounds were rounded, and may be a hair small. */
        const double low = bounds->low[axis] - 0x1p-23 * fabsf(bounds->low[axis]),
                     high = bounds->high[axis] + 0x1p-23 * fabsf(bounds->high[axis]);
        gaps[axis] = point[axis] - real_clamp(point[axis], low, high);
        square += gaps[axis] * gaps[axis];
    }
    return square;
}

static float least_distance(const query_batch *batch, uint32_t query, const box *bounds) {
    double gaps[MAX_AXES];
    const double square =
        gaps_to_box(batch->inputs.shapes[query].position, bounds, batch->shared.bodies->axes, gaps);
    return (float)(sqrt(square) / NEAREST_MARGIN);
}

static bool test_distance(void *context, uint32_t number, const uint32_t *item) {
    query_batch *batch = context;
    const scene *bodies = batch->shared.bodies;
    const uint32_t query = batch->probing[number], tag = item[record_tag(bodies->axes)];
    const solid *place = &batch->inputs.shapes[query];
    if (query_skips(batch, query, tag_index(tag))) return true;
    /* The first radius suits most bodies, and may be far too large for a denser crowd. */
    const uint32_t candidates = ++batch->state[query].candidates;
    if (candidates % MANY_CANDIDATES == 0 && candidates / CANDIDATES_A_HIT > batch->shared.most &&
        !note_waste(batch, MANY_CANDIDATES))
        return false;
    double distance, offset[MAX_AXES];
    if (tag & TAG_SHAPED) {
        const box bounds = item_box(&batch->shared.occupied.shaped, item);
        if (least_distance(batch, query, &bounds) > batch->state[query].end) return true;
        const solid body = record_solid(bodies, item);
        distance = bodies->exact->separate(&body, place).distance;
    } else {
        item_offset(item, bodies->axes, place->position, offset);
        distance = sqrt(dot3(offset, offset)) - item_radius(item, bodies->axes);
    }
    return offer_hit(batch, query, (float)real_max(distance, 0), tag_index(tag), item);
}

static double next_nearest_window(query_batch *batch, uint32_t query, box *probe) {
    const uint32_t axes = batch->shared.bodies->axes;
    const box *all = &batch->shared.occupied.bounds;
    const double *centre = batch->inputs.shapes[query].position;
    query_progress *state = &batch->state[query];
    double gaps[MAX_AXES], outside = gaps_to_box(centre, all, axes, gaps), farthest = 0;
    for (uint32_t axis = 0; axis < axes; axis++)
        farthest = real_max(
            farthest, real_max(centre[axis] - all->low[axis], all->high[axis] - centre[axis]));
    const double goal = (outside > 0 ? sqrt(outside) : 0) + state->step;
    state->until = window_end(state, state->step >= farthest ? HUGE_VAL : goal);
    const bool is_far = state->step > NEAR_RADII * state->least_step;
    state->step *= 2;

    const double reach = state->until * NEAREST_MARGIN + 0x1p-149;
    double cells = 1;
    *probe = (box){{0}, {0}};
    for (uint32_t axis = 0; axis < axes; axis++) {
        /* From outside, only a cap of the sphere reaches into the bounds. */
        const double across = outside - gaps[axis] * gaps[axis],
                     half = across > 0 ? sqrt(real_max(reach * reach - across, 0)) : reach;
        probe->low[axis] = (float)(centre[axis] - half);
        probe->high[axis] = (float)(centre[axis] + half);
        const double side = real_min(2 * half, (double)all->high[axis] - all->low[axis]);
        cells *= 1 + side / batch->shared.occupied.spacing;
    }
    return is_far ? cells / CELLS_A_RECORD : 0;
}

/* A radius that is likely to hold the hits that are wanted. */
static double first_radius(const query_context *shared) {
    if (shared->most >= shared->occupied.entries) return HUGE_VAL;
    const double root = sqrt(shared->most);
    return 0.6 * shared->occupied.spacing * (shared->bodies->axes == 2 ? root : sqrt(root));
}

void find_nearest(query_batch *batch) {
    const double radius = first_radius(&batch->shared);
    for (uint32_t query = 0; query < batch->count; query++) {
        solid *place = &batch->inputs.shapes[query];
        batch->state[query] = query_progress_open((float)place->radius + 0.0f);
        batch->state[query].step = batch->state[query].least_step = radius;
        batch->active[query] = query;
        place->radius = 0;
    }
    batch->active_count = batch->count;
    run_rounds(batch, &(round_rules){next_nearest_window, {test_distance, least_distance, false}});
}

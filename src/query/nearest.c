/* The nearest bodies. Each round looks twice as far past the edge of the bodies' bounds. */
#include "sheaf.h"

#include <math.h>

/* A measure is rounded to a float, so a round looks a little past its window. */
#define NEAREST_MARGIN (1 + 0x1p-22)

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

static bool test_distance(void *context, uint32_t number, const uint32_t *item) {
    sheaf *work = context;
    const scene *bodies = work->shared.bodies;
    const uint32_t query = work->probing[number], tag = item[record_tag(bodies->axes)];
    const solid *place = &work->asked.shapes[query];
    if (tag_index(tag) == work->asked.skip[query]) return true;
    double distance, offset[MAX_AXES];
    if (tag & TAG_SHAPED) {
        const box bounds = item_box(&work->shared.land.shaped, item);
        const double end = work->state[query].end * NEAREST_MARGIN;
        if (gaps_to_box(place->position, &bounds, bodies->axes, offset) > end * end) return true;
        const solid body = record_solid(bodies, item);
        distance = bodies->space->separate(&body, place).distance;
    } else {
        item_offset(item, bodies->axes, place->position, offset);
        distance = sqrt(dot3(offset, offset)) - item_radius(item, bodies->axes);
    }
    return sheaf_offer(work, query, (float)real_max(distance, 0), tag_index(tag), item);
}

/* Sets a query's next window, and returns the box that holds it. */
static box aim_nearest(sheaf *work, uint32_t query) {
    const uint32_t axes = work->shared.bodies->axes;
    const box *all = &work->shared.land.bounds;
    const double *centre = work->asked.shapes[query].position;
    progress *state = &work->state[query];
    double gaps[MAX_AXES], outside = gaps_to_box(centre, all, axes, gaps), farthest = 0;
    for (uint32_t axis = 0; axis < axes; axis++)
        farthest = real_max(
            farthest, real_max(centre[axis] - all->low[axis], all->high[axis] - centre[axis]));
    const double goal = (outside > 0 ? sqrt(outside) : 0) + state->step;
    state->until = window_end(state, state->step >= farthest ? HUGE_VAL : goal);
    state->step *= 2;

    const double reach = state->until * NEAREST_MARGIN + 0x1p-149;
    box probe = {{0}, {0}};
    for (uint32_t axis = 0; axis < axes; axis++) {
        /* From outside, only a cap of the ball reaches into the bounds. */
        const double across = outside - gaps[axis] * gaps[axis],
                     half = across > 0 ? sqrt(real_max(reach * reach - across, 0)) : reach;
        probe.low[axis] = (float)(centre[axis] - half);
        probe.high[axis] = (float)(centre[axis] + half);
    }
    return probe;
}

/* A radius that is likely to hold the hits that are wanted. */
static double first_radius(const quest *shared) {
    if (shared->most >= shared->land.entries) return HUGE_VAL;
    const double root = sqrt(shared->most);
    return 0.6 * shared->land.spacing * (shared->bodies->axes == 2 ? root : sqrt(root));
}

void find_nearest(sheaf *work) {
    const double radius = first_radius(&work->shared);
    for (uint32_t query = 0; query < work->count; query++) {
        solid *place = &work->asked.shapes[query];
        work->state[query] = progress_open((float)place->radius + 0.0f);
        work->state[query].step = radius;
        work->active[query] = query;
        place->radius = 0;
    }
    for (work->active_count = work->count; work->active_count; sheaf_end_round(work)) {
        for (size_t i = 0; i < work->active_count; i++)
            work->probes[i] = aim_nearest(work, work->active[i]);
        sheaf_probe(work, test_distance, false);
    }
}

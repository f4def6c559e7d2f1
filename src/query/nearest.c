/* The nearest bodies. Each round looks twice as far past the edge of the bodies' bounds. */
#include "rounds.h"

#include <math.h>

/* A measure is rounded to a float, so a round looks a little past its window. */
#define NEAREST_MARGIN (1 + 0x1p-22)

/* A search is far past this many of its first radius. Empty space takes as long as one record for
 * every so many bodies that it has room for. */
enum { NEAR_RADII = 4, CELLS_A_RECORD = 8 };

enum { CROWD = 512, CANDIDATES_A_HIT = 16 };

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

static float least_distance(const query_batch *work, uint32_t query, const box *bounds) {
    double gaps[MAX_AXES];
    const double square =
        gaps_to_box(work->asked.shapes[query].position, bounds, work->shared.bodies->axes, gaps);
    return (float)(sqrt(square) / NEAREST_MARGIN);
}

static bool test_distance(void *context, uint32_t number, const uint32_t *item) {
    query_batch *work = context;
    const scene *bodies = work->shared.bodies;
    const uint32_t query = work->probing[number], tag = item[record_tag(bodies->axes)];
    const solid *place = &work->asked.shapes[query];
    if (tag_index(tag) == work->asked.skip[query]) return true;
    /* The first radius suits most bodies, and may be far too large for a denser crowd. */
    const uint32_t seen = ++work->state[query].seen;
    if (seen % CROWD == 0 && seen / CANDIDATES_A_HIT > work->shared.most &&
        !note_waste(work, CROWD))
        return false;
    double distance, offset[MAX_AXES];
    if (tag & TAG_SHAPED) {
        const box bounds = item_box(&work->shared.land.shaped, item);
        if (least_distance(work, query, &bounds) > work->state[query].end) return true;
        const solid body = record_solid(bodies, item);
        distance = bodies->exact->separate(&body, place).distance;
    } else {
        item_offset(item, bodies->axes, place->position, offset);
        distance = sqrt(dot3(offset, offset)) - item_radius(item, bodies->axes);
    }
    return offer_hit(work, query, (float)real_max(distance, 0), tag_index(tag), item);
}

static double aim_nearest(query_batch *work, uint32_t query, box *probe) {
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
        cells *= 1 + side / work->shared.land.spacing;
    }
    return is_far ? cells / CELLS_A_RECORD : 0;
}

/* A radius that is likely to hold the hits that are wanted. */
static double first_radius(const query_context *shared) {
    if (shared->most >= shared->land.entries) return HUGE_VAL;
    const double root = sqrt(shared->most);
    return 0.6 * shared->land.spacing * (shared->bodies->axes == 2 ? root : sqrt(root));
}

void find_nearest(query_batch *work) {
    const double radius = first_radius(&work->shared);
    for (uint32_t query = 0; query < work->count; query++) {
        solid *place = &work->asked.shapes[query];
        work->state[query] = progress_open((float)place->radius + 0.0f);
        work->state[query].step = work->state[query].least_step = radius;
        work->active[query] = query;
        place->radius = 0;
    }
    work->active_count = work->count;
    run_rounds(work, &(round_rules){aim_nearest, test_distance, least_distance});
}

/* Casts. Each marches through the bodies' bounds in intervals, which grow through empty space and
 * shrink in a crowd. */
#include "../geometry/advance.h"
#include "cast_cracks.h"
#include "cast_seams.h"
#include "expanding_search.h"

#include <math.h>

/* Candidates in one interval. */
enum { SPARSE_INTERVAL = 8, DENSE_INTERVAL = 48 };
/* The box round a longer interval than this many of the least would mostly be off the path. Such an
 * interval takes about as long as so many records. */
enum { LONGEST_INTERVAL = 16, RECORDS_AN_INTERVAL = 32 };

/* Bounds and fractions are rounded to floats, so whatever is held against them has this margin. */
#define CAST_MARGIN 0x1p-22

typedef struct interval {
    double enter, leave;
} interval;

/* The fractions between which a box that travels may overlap one that stands. */
static interval boxes_meet(const box *moving, const double travel[MAX_AXES], const box *standing,
                           uint32_t axes) {
    interval both = {0, 1};
    for (uint32_t axis = 0; axis < axes; axis++) {
        const double margin = CAST_MARGIN * (real_max(-moving->low[axis], moving->high[axis]) +
                                             real_max(-standing->low[axis], standing->high[axis])),
                     least = standing->low[axis] - margin - moving->high[axis],
                     most = standing->high[axis] + margin - moving->low[axis];
        if (travel[axis] == 0) {
            if (least > 0 || most < 0) return (interval){1, 0};
            continue;
        }
        const double pace = 1 / travel[axis];
        both.enter = real_max(both.enter, real_min(least * pace, most * pace));
        both.leave = real_min(both.leave, real_max(least * pace, most * pace));
    }
    return both;
}

/* The fraction at which a sphere meets a record that is one, or more than 1. */
static inline double spheres_meet(const solid *sphere, const double travel[MAX_AXES],
                                  const uint32_t *item, uint32_t axes) {
    double offset[MAX_AXES], reach = sphere->radius + item_radius(item, axes);
    item_offset(item, axes, sphere->position, offset);
    const double excess = dot3(offset, offset) - reach * reach, closing = -dot3(offset, travel);
    /* By the cross product, which loses nothing to a far start. */
    const double aside[MAX_AXES] = {offset[1] * travel[2] - offset[2] * travel[1],
                                    offset[2] * travel[0] - offset[0] * travel[2],
                                    offset[0] * travel[1] - offset[1] * travel[0]};
    const double room = reach * reach * dot3(travel, travel) - dot3(aside, aside);
    if (excess <= 0) return 0;
    return ((closing > 0) & (room >= 0)) ? excess / (closing + sqrt(room)) : 2;
}

static box bounds_of_item(const query_context *shared, const uint32_t *item) {
    static const double still[MAX_AXES] = {0};
    if (item[record_tag(shared->bodies->axes)] & TAG_SHAPED)
        return item_box(&shared->occupied.shaped, item);
    const solid body = record_solid(shared->bodies, item);
    return solid_swept_box(shared->bodies->exact, &body, still, 0);
}

/* Advancing over only the interval where the boxes meet keeps a long cast as exact as a short one.
 * It finds nothing if that interval begins past `end`. */
static bool solids_meet(const query_batch *batch, uint32_t query, const uint32_t *item, double end,
                        approach *found) {
    const scene *bodies = batch->shared.bodies;
    const double *travel = batch->inputs.travel[query];
    const box bounds = bounds_of_item(&batch->shared, item);
    const interval near = boxes_meet(&batch->inputs.boxes[query], travel, &bounds, bodies->axes);
    if (near.enter > near.leave || (float)near.enter > end) return false;

    /* Starting a little early tells the side of a body that has no thickness. */
    const double first = real_max(near.enter - (near.leave - near.enter) / 16, 0),
                 length = near.leave - first;
    const double way[MAX_AXES] = {travel[0] * length, travel[1] * length, travel[2] * length};
    const solid body = record_solid(bodies, item),
                mover = solid_moved(&batch->inputs.shapes[query], travel, first);
    const separation start = solids_separate(bodies->exact, &body, &mover);
    bool meets = solid_advance(bodies->exact, &body, &mover, way, &start, 0, found);
    const cast_leg leg = {query, tag_index(item[record_tag(bodies->axes)]), &body, &mover, way,
                          &start};
    if (body.core && cast_grazes(&leg, meets, found)) meets |= find_crack_mouth(batch, &leg, found);
    if (!meets) return false;
    found->fraction = real_clamp(first + found->fraction * length, near.enter, near.leave);
    return true;
}

static bool test_cast(void *context, uint32_t number, const uint32_t *item) {
    query_batch *batch = context;
    const uint32_t axes = batch->shared.bodies->axes, query = batch->probing[number],
                   tag = item[record_tag(axes)];
    const solid *shape = &batch->inputs.shapes[query];
    query_progress *state = &batch->state[query];
    state->candidates++;
    if (query_skips(batch, query, tag_index(tag))) return true;
    double fraction = 2;
    approach found;
    if (!shape->core && !(tag & TAG_SHAPED)) {
        fraction = spheres_meet(shape, batch->inputs.travel[query], item, axes);
    } else if (solids_meet(batch, query, item, real_min(state->until, state->end), &found)) {
        earliest_touch *earliest = &batch->earliest[query];
        fraction = found.fraction;
        if (!earliest->item || fraction < earliest->found.fraction)
            *earliest = (earliest_touch){item, found};
    }
    if (fraction > 1) return true;
    if (batch->shared.entering && cast_passes_over(batch, query, item, fraction == 0)) return true;
    return offer_hit(batch, query, (float)fraction, tag_index(tag), item);
}

/* Returns false for a cast that misses the bodies' bounds. */
static bool open_cast(query_batch *batch, uint32_t query) {
    static const double still[MAX_AXES] = {0};
    const query_context *shared = &batch->shared;
    const double *travel = batch->inputs.travel[query];
    box *own = &batch->inputs.boxes[query];
    *own = solid_swept_box(shared->bodies->exact, &batch->inputs.shapes[query], still, 0);
    const interval within = boxes_meet(own, travel, &shared->occupied.bounds, shared->bodies->axes);

    double length = 0, width = 0;
    for (int axis = 0; axis < MAX_AXES; axis++) {
        length = real_max(length, fabs(travel[axis]));
        width = real_max(width, (double)own->high[axis] - own->low[axis]);
    }
    query_progress *state = &batch->state[query];
    *state = query_progress_open((float)real_clamp(within.leave * (1 + CAST_MARGIN), 0, 1));
    state->start = within.enter;
    batch->earliest[query].item = NULL;
    state->step = state->least_step =
        length > 0 ? real_min(real_max(1.5 * shared->occupied.spacing, width) / length, 1) : 1;
    return within.enter <= within.leave;
}

static float least_fraction(const query_batch *batch, uint32_t query, const box *bounds) {
    const interval near = boxes_meet(&batch->inputs.boxes[query], batch->inputs.travel[query],
                                     bounds, batch->shared.bodies->axes);
    return near.enter <= near.leave ? (float)(near.enter * (1 - CAST_MARGIN)) : 2;
}

static double next_cast_window(query_batch *batch, uint32_t query, box *probe) {
    query_progress *state = &batch->state[query];
    const bool is_longest = state->step >= LONGEST_INTERVAL * state->least_step;
    if (state->candidates > DENSE_INTERVAL)
        state->step = real_max(state->step / 2, state->least_step);
    else if (state->candidates < SPARSE_INTERVAL && state->from >= 0 && !is_longest)
        state->step *= 2;
    state->candidates = 0;
    const double from = real_max(state->from, state->start);
    state->until = window_end(state, from + state->step);

    const box *own = &batch->inputs.boxes[query];
    *probe = (box){{0}, {0}};
    for (uint32_t axis = 0; axis < batch->shared.bodies->axes; axis++) {
        const double travel = batch->inputs.travel[query][axis], first = travel * from,
                     last = travel * state->until,
                     margin =
                         CAST_MARGIN * (fabs(last) + real_max(-own->low[axis], own->high[axis]));
        probe->low[axis] = (float)(own->low[axis] + real_min(first, last) - margin);
        probe->high[axis] = (float)(own->high[axis] + real_max(first, last) + margin);
    }
    return is_longest ? RECORDS_AN_INTERVAL : 0;
}

void find_casts(query_batch *batch) {
    batch->active_count = 0;
    for (uint32_t query = 0; query < batch->count; query++) {
        batch->active[batch->active_count] = query;
        batch->active_count += open_cast(batch, query);
    }
    for (size_t i = 0; batch->shared.entering && i < batch->active_count; i++)
        find_footing(batch, batch->active[i]);
    run_rounds(batch, &(round_rules){next_cast_window, {test_cast, least_fraction, false}});
}

void describe_cast(query_batch *batch, const hit *found, double point[MAX_AXES],
                   double normal[MAX_AXES]) {
    const scene *bodies = batch->shared.bodies;
    const uint32_t query = hit_query(found);
    const double *travel = batch->inputs.travel[query];
    const solid body = record_solid(bodies, found->item), *shape = &batch->inputs.shapes[query];
    const bool spheres = !body.core && !shape->core;
    approach touch = {0};
    if (spheres)
        touch.fraction = spheres_meet(shape, travel, found->item, bodies->axes);
    else if (batch->earliest[query].item == found->item)
        touch = batch->earliest[query].found;
    else
        solids_meet(batch, query, found->item, 1, &touch);
    const solid mover = solid_moved(shape, travel, touch.fraction);
    /* Two points that meet have no normal but the way they came. */
    if (spheres)
        touch.between =
            solids_separate(bodies->exact, &body, body.radius + shape->radius > 0 ? &mover : shape);
    memcpy(normal, touch.between.normal, sizeof touch.between.normal);

    if (shape->core || (touch.fraction == 0 && shape->radius > 0))
        mean_contact_point(bodies->exact, &body, &mover, &touch.between, point);
    else
        for (int axis = 0; axis < MAX_AXES; axis++)
            point[axis] = mover.position[axis] - normal[axis] * shape->radius;
    mend_seam_normal(batch,
                     &(cast_touch){query, hit_index(found), &body, &mover, touch.fraction, point},
                     normal);
}

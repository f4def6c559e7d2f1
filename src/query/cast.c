/* Casts. Each marches through the bodies' bounds in stretches, which grow through empty space and
 * shrink in a crowd. */
#include "../geometry/advance.h"
#include "rounds.h"

#include <math.h>

/* Candidates in one stretch. */
enum { SPARSE_STRETCH = 8, DENSE_STRETCH = 48 };
/* The box round a longer stretch than this many of the least would mostly be off the path. Such a
 * stretch takes about as long as so many records. */
enum { LONGEST_STRETCH = 16, RECORDS_A_STRETCH = 32 };

/* Bounds and fractions are rounded to floats, so whatever is held against them has this margin. */
#define CAST_MARGIN 0x1p-22

typedef struct stretch {
    double enter, leave;
} stretch;

/* The fractions between which a box that travels may overlap one that stands. */
static stretch boxes_meet(const box *moving, const double travel[MAX_AXES], const box *standing,
                          uint32_t axes) {
    stretch both = {0, 1};
    for (uint32_t axis = 0; axis < axes; axis++) {
        const double margin = CAST_MARGIN * (real_max(-moving->low[axis], moving->high[axis]) +
                                             real_max(-standing->low[axis], standing->high[axis])),
                     least = standing->low[axis] - margin - moving->high[axis],
                     most = standing->high[axis] + margin - moving->low[axis];
        if (travel[axis] == 0) {
            if (least > 0 || most < 0) return (stretch){1, 0};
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

static box bounds_of_item(const query_context *shared, const uint32_t *item, const solid *body) {
    static const double still[MAX_AXES] = {0};
    return body->core ? item_box(&shared->land.shaped, item)
                      : solid_swept_box(shared->bodies->exact, body, still, 0);
}

/* Advancing over only the stretch where the boxes meet keeps a long cast as exact as a short one.
 * It finds nothing if that stretch begins past `end`. */
static bool solids_meet(const query_batch *work, uint32_t query, const uint32_t *item, double end,
                        approach *found) {
    const scene *bodies = work->shared.bodies;
    const double *travel = work->asked.travel[query];
    const solid body = record_solid(bodies, item);
    const box bounds = bounds_of_item(&work->shared, item, &body);
    const stretch near = boxes_meet(&work->asked.boxes[query], travel, &bounds, bodies->axes);
    if (near.enter > near.leave || (float)near.enter > end) return false;

    /* A run-up tells the side of a body that has no thickness. */
    const double first = real_max(near.enter - (near.leave - near.enter) / 16, 0),
                 length = near.leave - first;
    const double way[MAX_AXES] = {travel[0] * length, travel[1] * length, travel[2] * length};
    const solid mover = solid_moved(&work->asked.shapes[query], travel, first);
    const separation start = solids_separate(bodies->exact, &body, &mover);
    if (!solid_advance(bodies->exact, &body, &mover, way, &start, 0, found)) return false;
    found->fraction = real_clamp(first + found->fraction * length, near.enter, near.leave);
    return true;
}

static bool test_cast(void *context, uint32_t number, const uint32_t *item) {
    query_batch *work = context;
    const uint32_t axes = work->shared.bodies->axes, query = work->probing[number],
                   tag = item[record_tag(axes)];
    const solid *shape = &work->asked.shapes[query];
    progress *state = &work->state[query];
    state->seen++;
    if (tag_index(tag) == work->asked.skip[query]) return true;
    double fraction = 2;
    approach found;
    if (!shape->core && !(tag & TAG_SHAPED))
        fraction = spheres_meet(shape, work->asked.travel[query], item, axes);
    else if (solids_meet(work, query, item, real_min(state->until, state->end), &found))
        fraction = found.fraction;
    return fraction > 1 || offer_hit(work, query, (float)fraction, tag_index(tag), item);
}

/* Returns false for a cast that misses the bodies' bounds. */
static bool open_cast(query_batch *work, uint32_t query) {
    static const double still[MAX_AXES] = {0};
    const query_context *shared = &work->shared;
    const double *travel = work->asked.travel[query];
    box *own = &work->asked.boxes[query];
    *own = solid_swept_box(shared->bodies->exact, &work->asked.shapes[query], still, 0);
    const stretch within = boxes_meet(own, travel, &shared->land.bounds, shared->bodies->axes);

    double length = 0, width = 0;
    for (int axis = 0; axis < MAX_AXES; axis++) {
        length = real_max(length, fabs(travel[axis]));
        width = real_max(width, (double)own->high[axis] - own->low[axis]);
    }
    progress *state = &work->state[query];
    *state = progress_open((float)real_clamp(within.leave * (1 + CAST_MARGIN), 0, 1));
    state->start = within.enter;
    state->step = state->least_step =
        length > 0 ? real_min(real_max(1.5 * shared->land.spacing, width) / length, 1) : 1;
    return within.enter <= within.leave;
}

static float least_fraction(const query_batch *work, uint32_t query, const box *bounds) {
    const stretch near = boxes_meet(&work->asked.boxes[query], work->asked.travel[query], bounds,
                                    work->shared.bodies->axes);
    return near.enter <= near.leave ? (float)(near.enter * (1 - CAST_MARGIN)) : 2;
}

static double aim_cast(query_batch *work, uint32_t query, box *probe) {
    progress *state = &work->state[query];
    const bool is_longest = state->step >= LONGEST_STRETCH * state->least_step;
    if (state->seen > DENSE_STRETCH)
        state->step = real_max(state->step / 2, state->least_step);
    else if (state->seen < SPARSE_STRETCH && state->from >= 0 && !is_longest)
        state->step *= 2;
    state->seen = 0;
    const double from = real_max(state->from, state->start);
    state->until = window_end(state, from + state->step);

    const box *own = &work->asked.boxes[query];
    *probe = (box){{0}, {0}};
    for (uint32_t axis = 0; axis < work->shared.bodies->axes; axis++) {
        const double travel = work->asked.travel[query][axis], first = travel * from,
                     last = travel * state->until,
                     margin =
                         CAST_MARGIN * (fabs(last) + real_max(-own->low[axis], own->high[axis]));
        probe->low[axis] = (float)(own->low[axis] + real_min(first, last) - margin);
        probe->high[axis] = (float)(own->high[axis] + real_max(first, last) + margin);
    }
    return is_longest ? RECORDS_A_STRETCH : 0;
}

void find_casts(query_batch *work) {
    work->active_count = 0;
    for (uint32_t query = 0; query < work->count; query++) {
        work->active[work->active_count] = query;
        work->active_count += open_cast(work, query);
    }
    run_rounds(work, &(round_rules){aim_cast, test_cast, least_fraction});
}

/* The middle of where two solids touch. */
static void middle_of_touch(const geometry *exact, const solid *body, const solid *mover,
                            const separation *between, double point[MAX_AXES]) {
    swath_point points[SWATH_CONTACT_POINTS];
    const uint32_t count = exact->contact_points(body, mover, between, points);
    point[0] = point[1] = point[2] = 0;
    for (uint32_t i = 0; i < count; i++) {
        point[0] += (double)points[i].x / count;
        point[1] += (double)points[i].y / count;
        point[2] += (double)points[i].z / count;
    }
}

void describe_cast(const query_batch *work, const hit *found, double point[MAX_AXES],
                   double normal[MAX_AXES]) {
    const scene *bodies = work->shared.bodies;
    const uint32_t query = hit_query(found);
    const double *travel = work->asked.travel[query];
    const solid body = record_solid(bodies, found->item), *shape = &work->asked.shapes[query];
    const bool spheres = !body.core && !shape->core;
    approach touch = {0};
    if (spheres)
        touch.fraction = spheres_meet(shape, travel, found->item, bodies->axes);
    else
        solids_meet(work, query, found->item, 1, &touch);
    const solid mover = solid_moved(shape, travel, touch.fraction);
    /* Two points that meet have no normal but the way they came. */
    if (spheres)
        touch.between =
            solids_separate(bodies->exact, &body, body.radius + shape->radius > 0 ? &mover : shape);
    memcpy(normal, touch.between.normal, sizeof touch.between.normal);

    if (shape->core || (touch.fraction == 0 && shape->radius > 0))
        middle_of_touch(bodies->exact, &body, &mover, &touch.between, point);
    else
        for (int axis = 0; axis < MAX_AXES; axis++)
            point[axis] = mover.position[axis] - normal[axis] * shape->radius;
}

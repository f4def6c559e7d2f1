#include "flights.h"

#include "../geometry/advance.h"
#include "walls.h"

#include <math.h>

double stopping_gap(const sweeping *job, uint32_t ref, const solid *body) {
    double way = 0;
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++) {
        const double velocity = scene_float(job->bodies, ref, COLUMN_VELOCITY + axis);
        way += real_max(fabs(velocity + job->moves->gain[axis]) * job->moves->dt,
                        fabsf(motion_travel(job->moves, axis)[ref_row(ref)]));
    }
    return wall_clearance(body, way);
}

flight flight_of(const sweeping *job, uint32_t index) {
    const uint32_t ref = scene_ref(job->bodies, index);
    flight way = {.ref = ref, .body = scene_solid(job->bodies, ref), .until = 1};
    if (ref_table(ref) == STATICS) return way;
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        way.travel[axis] = motion_travel(job->moves, axis)[ref_row(ref)];
    way.until = ((const float *)job->moves->until.data)[ref_row(ref)];
    return way;
}

/* A wall stops a thin body just short of it, which must still count as meeting it. Two movers with
 * no thickness stop short of each other too, since once they touched they would have no sides. */
static double rule_terms_distance(const sweeping *job, const flight *a, const flight *b,
                                  const rule_terms *terms) {
    if (!(terms->actions & SWATH_SEPARATE)) return 0;
    if (!((a->ref | b->ref) & STATICS) && solid_thickness(&a->body) + solid_thickness(&b->body) > 0)
        return 0;
    const double of_a = a->ref & STATICS ? 0 : stopping_gap(job, a->ref, &a->body),
                 of_b = b->ref & STATICS ? 0 : stopping_gap(job, b->ref, &b->body);
    return real_max(0, GAP_MARGIN * (of_a + of_b));
}

/* In two legs: while both move, and once one has halted. */
static bool find_rule_terms(const geometry *exact, const flight *a, const flight *b, double target,
                            separation start, approach *found) {
    const double both = real_min(a->until, b->until), last = real_max(a->until, b->until);
    double travel[MAX_AXES];
    for (int axis = 0; axis < MAX_AXES; axis++)
        travel[axis] = (b->travel[axis] - a->travel[axis]) * both;
    if (solid_advance(exact, &a->body, &b->body, travel, &start, target, found)) {
        found->fraction *= both;
        return true;
    }
    if (last == both) return false;
    solid moved = solid_moved(&b->body, travel, 1);
    start = solids_separate(exact, &a->body, &moved);
    for (int axis = 0; axis < MAX_AXES; axis++)
        travel[axis] = (b->until > both ? b->travel[axis] : -a->travel[axis]) * (last - both);
    if (!solid_advance(exact, &a->body, &moved, travel, &start, target, found)) return false;
    found->fraction = both + found->fraction * (last - both);
    return true;
}

uint32_t test_flights(const sweeping *job, uint32_t a, uint32_t b, const rule_terms *terms,
                      float *const columns[], size_t row) {
    const scene *bodies = job->bodies;
    flight of_a = flight_of(job, a), of_b = flight_of(job, b);
    separation start = solids_separate(bodies->exact, &of_a.body, &of_b.body);
    double target = rule_terms_distance(job, &of_a, &of_b, terms);
    approach found;
    columns[0][row] = NEVER;
    if (!find_rule_terms(bodies->exact, &of_a, &of_b, target, start, &found)) return 0;
    columns[0][row] = (float)found.fraction;
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        columns[1 + axis][row] = (float)found.between.normal[axis] + 0.0f;
    return start.distance <=
                   target + resting_gap(bodies, of_a.ref, of_b.ref, &of_a.body, &of_b.body)
               ? BEGAN_NEAR
               : 0;
}

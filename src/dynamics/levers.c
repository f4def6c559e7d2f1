#include "levers.h"

#include "../geometry/advance.h"

/* A second point counts if it is within this share of the pair's size of touching. */
#define LEVEL_SHARE 0.02

static lever_pair levers_within(const step_context *step, const uint32_t ref[2],
                                const solid pose[2], const turn turns[2], const separation *between,
                                double overlap) {
    const scene *bodies = step->bodies;
    lever_pair pair = {.normal = {between->normal[0], between->normal[1]}};
    inverse_masses(bodies, ref[0], ref[1], pair.inverse_mass);
    /* Against a wall, friction acts on the body's own surface, whatever the gap or depth. */
    const int to_surface = (ref_table(ref[0]) == STATICS) - (ref_table(ref[1]) == STATICS);
    const double shift = real_max(between->distance + overlap, 0),
                 lift = (shift + to_surface * between->distance) / 2;
    /* From b's position, so that the points keep their digits far from the origin. */
    const solid a = solid_moved(&pose[0], pose[1].position, -1),
                b = solid_moved(&pose[1], pose[1].position, -1),
                sunk = solid_moved(&b, between->normal, -shift);
    swath_point points[SWATH_CONTACT_POINTS];
    pair.count = bodies->exact->contact_points(
        &a, &sunk, &(separation){between->distance - shift, {pair.normal.x, pair.normal.y}},
        points);
    for (int side = 0; side < 2; side++) {
        const double inverse =
            body_turns(bodies, ref[side])
                ? scene_float(bodies, moved_by(bodies, ref[side]), COLUMN_INVERSE_GYRATION)
                : 0;
        const vec3 pivot = turn_pivot(2, &turns[side], side ? &b : &a);
        pair.inverse_inertia[side] = pair.inverse_mass[side] * inverse * inverse;
        for (uint32_t k = 0; k < pair.count && k < 2; k++)
            pair.arm[k][side] = (point2){points[k].x + pair.normal.x * lift - pivot.x,
                                         points[k].y + pair.normal.y * lift - pivot.y};
    }
    for (uint32_t k = 0; k < pair.count && k < 2; k++) pair.depth[k] = points[k].depth;
    return pair;
}

lever_pair find_levers_of(const step_context *step, const uint32_t ref[2], const solid pose[2],
                          const turn turns[2], const separation *between) {
    return levers_within(step, ref, pose, turns, between,
                         LEVEL_SHARE * pair_size(step->bodies, ref[0], ref[1]));
}

double find_far_lever(const step_context *step, const uint32_t ref[2], const solid pose[2],
                      const turn turns[2], const separation *between, double reach,
                      lever_pair *far_pair) {
    *far_pair = levers_within(step, ref, pose, turns, between, reach);
    if (far_pair->count < 2) return -1;
    if (far_pair->depth[1] < far_pair->depth[0])
        memcpy(far_pair->arm[0], far_pair->arm[1], sizeof far_pair->arm[0]);
    far_pair->count = 1;
    return fabs(far_pair->depth[0] - far_pair->depth[1]);
}

static double response_of(const lever_pair *pair, const lever_push *a, const lever_push *b) {
    return pair->inverse_mass[0] + pair->inverse_mass[1] +
           pair->inverse_inertia[0] * a->lever[0] * b->lever[0] +
           pair->inverse_inertia[1] * a->lever[1] * b->lever[1];
}

/* `share` is how far its place is from the first point to the second. */
static lever_push push_at(const lever_pair *pair, const pair_rates *rates, point2 along,
                          double share) {
    lever_push push = {.along = along};
    for (int side = 0; side < 2; side++) {
        push.lever[side] = (1 - share) * point2_cross(pair->arm[0][side], along) +
                           share * point2_cross(pair->arm[1][side], along);
        push.closing +=
            (side ? -1 : 1) * (along.x * rates->linear[side][0] + along.y * rates->linear[side][1] +
                               push.lever[side] * rates->spin[side]);
    }
    push.response = response_of(pair, &push, &push);
    return push;
}

lever_push push_on_points(const lever_pair *pair, const pair_rates *rates) {
    const lever_push first = push_at(pair, rates, pair->normal, 0);
    if (pair->count < 2) return first;
    const lever_push second = push_at(pair, rates, pair->normal, 1);
    const double coupling = response_of(pair, &first, &second),
                 at_first = second.response * first.closing - coupling * second.closing,
                 at_second = first.response * second.closing - coupling * first.closing;
    if (at_first > 0 && at_second > 0)
        return push_at(pair, rates, pair->normal, at_second / (at_first + at_second));
    return first.closing * sqrt(second.response) >= second.closing * sqrt(first.response) ? first
                                                                                          : second;
}

lever_push push_on_surfaces(const lever_pair *pair, const pair_rates *rates) {
    return push_at(pair, rates, (point2){-pair->normal.y, pair->normal.x}, 0);
}

void apply_push(const lever_pair *pair, const lever_push *push, double momentum,
                pair_rates *rates) {
    for (int side = 0; side < 2; side++) {
        const double signed_momentum = side ? momentum : -momentum;
        rates->linear[side][0] += signed_momentum * pair->inverse_mass[side] * push->along.x;
        rates->linear[side][1] += signed_momentum * pair->inverse_mass[side] * push->along.y;
        rates->spin[side] += signed_momentum * pair->inverse_inertia[side] * push->lever[side];
    }
}

#include "box_solid.h"

#include "../core/numbers.h"
#include "../geometry/distance/pair_3d.h"
#include "../geometry/point2.h"

/* Separating axes: the box's own, then the polygon's edges. Returns 1 if the core clearly overlaps
 * the box, -1 if a gap is clearly wider than the radius, and 0 for the exact test to decide. */
static int rectangle_sat(const box *region, const solid *body) {
    const point2 low = {region->low[0] - body->position[0], region->low[1] - body->position[1]},
                 high = {region->high[0] - body->position[0], region->high[1] - body->position[1]};
    const double cosine = body->rotation[0] * body->scale, sine = body->rotation[1] * body->scale;
    const uint32_t count = body->core->count;
    const float *vertex = body->core->vertices, *last = vertex + 2 * (size_t)(count - 1);
    point2 from = {cosine * last[0] - sine * last[1], sine * last[0] + cosine * last[1]},
           least = from, most = from;
    const double noise = 0x1p-40 * (fabs(from.x) + fabs(from.y) + body->scale * body->core->extent);
    double deepest = -DBL_MAX, widest = -DBL_MAX;
    for (uint32_t i = 0; i < count; i++, vertex += 2) {
        const point2 to = {cosine * vertex[0] - sine * vertex[1],
                           sine * vertex[0] + cosine * vertex[1]};
        const point2 normal = point2_outward(point2_sub(to, from)), near = point2_sub(low, to),
                     far = point2_sub(high, to);
        /* Both are scaled by the edge's length, which `length` does not fall short of. */
        const double gap = real_min(normal.x * near.x, normal.x * far.x) +
                           real_min(normal.y * near.y, normal.y * far.y);
        const double length = fabs(normal.x) + fabs(normal.y);
        deepest = real_max(deepest, gap + noise * length);
        widest = real_max(widest, gap - (body->radius + noise) * length);
        least = (point2){real_min(least.x, to.x), real_min(least.y, to.y)};
        most = (point2){real_max(most.x, to.x), real_max(most.y, to.y)};
        from = to;
    }
    const double gap = real_max(real_max(low.x - most.x, least.x - high.x),
                                real_max(low.y - most.y, least.y - high.y));
    return (deepest < 0 && gap < -noise) - (widest > 0 || gap > body->radius + noise);
}

static bool rectangle_touches(const geometry *exact, const box *region, const solid *body) {
    const int side = rectangle_sat(region, body);
    if (side) return side > 0;
    const float *low = region->low, *high = region->high;
    const float corners[] = {low[0], low[1], high[0], low[1], high[0], high[1], low[0], high[1]};
    const outline core = {.count = 4, .vertices = corners};
    return exact->separate(body, &(solid){.core = &core, .rotation = {1, 0}, .scale = 1})
               .distance <= 0;
}

static bool cuboid_touches(const box *region, const solid *body) {
    const vec3 origin = vec3_from_doubles(body->position);
    const vec3 low = vec3_sub((vec3){region->low[0], region->low[1], region->low[2]}, origin),
               high = vec3_sub((vec3){region->high[0], region->high[1], region->high[2]}, origin);
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    const hull cuboid = {
        .corner_count = 8, .is_box = true, .low = low, .high = high, .corners = corners};
    const pair3 pair = {.a = &cuboid,
                        .b = body->core->hull,
                        .scale_a = 1,
                        .scale_b = body->scale,
                        .turn = solid_rotation(body),
                        .size = vec3_length(low) + vec3_length(high) +
                                body->core->hull->reach * body->scale};
    return pair3_closest_points(&pair).gap.width <=
           body->radius + 0x1p-46 * (pair.size + body->radius);
}

bool box_touches(const geometry *exact, const box *region, const solid *body,
                 const box *body_bounds) {
    box near = *region;
    bool holds_body = true;
    for (uint32_t axis = 0; axis < exact->axes; axis++) {
        const float low = body_bounds->low[axis], high = body_bounds->high[axis];
        holds_body &= region->low[axis] < low && high < region->high[axis];
        /* The far parts of a huge box would only cost precision. */
        const double margin = ((double)high - low) + 0x1p-22 * real_max(-low, high);
        near.low[axis] = (float)real_max(region->low[axis], low - margin);
        near.high[axis] = (float)real_min(region->high[axis], high + margin);
    }
    return holds_body ||
           (exact->axes == 2 ? rectangle_touches(exact, &near, body) : cuboid_touches(&near, body));
}

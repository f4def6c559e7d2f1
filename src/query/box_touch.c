#include "box_touch.h"

#include "../core/numbers.h"
#include "../geometry/space.h"

static bool rectangle_touches(const geometry *space, const box *region, const solid *body) {
    const float *low = region->low, *high = region->high;
    /* Most that touch have a corner inside, which is far quicker to find. */
    const double cosine = body->rotation[0], sine = body->rotation[1];
    const float *vertex = body->core->vertices;
    bool inside = false;
    for (uint32_t i = 0; i < body->core->count; i++, vertex += 2) {
        const double x = body->position[0] + (cosine * vertex[0] - sine * vertex[1]),
                     y = body->position[1] + (sine * vertex[0] + cosine * vertex[1]);
        inside |= (low[0] < x) & (x < high[0]) & (low[1] < y) & (y < high[1]);
    }
    if (inside) return true;
    const float corners[] = {low[0], low[1], high[0], low[1], high[0], high[1], low[0], high[1]};
    const outline core = {.count = 4, .vertices = corners};
    return space->separate(body, &(solid){.core = &core, .rotation = {1, 0}}).distance <= 0;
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
    const space_pair pair = {.a = &cuboid,
                             .b = body->core->hull,
                             .turn = space_rotation(body),
                             .size =
                                 vec3_length(low) + vec3_length(high) + body->core->hull->reach};
    return space_nearest(&pair).gap.width <= body->radius + 0x1p-46 * (pair.size + body->radius);
}

bool box_touches(const geometry *space, const box *region, const solid *body,
                 const box *body_bounds) {
    box near = *region;
    bool holds_body = true;
    for (uint32_t axis = 0; axis < space->axes; axis++) {
        const float low = body_bounds->low[axis], high = body_bounds->high[axis];
        holds_body &= region->low[axis] < low && high < region->high[axis];
        /* The far parts of a huge box would only cost precision. */
        const double margin = ((double)high - low) + 0x1p-22 * real_max(-low, high);
        near.low[axis] = (float)real_max(region->low[axis], low - margin);
        near.high[axis] = (float)real_min(region->high[axis], high + margin);
    }
    return holds_body ||
           (space->axes == 2 ? rectangle_touches(space, &near, body) : cuboid_touches(&near, body));
}

/* Shortcuts for boxes, which most walls are. */
#include "pair_3d.h"

gap3 pair3_box_point(const pair3 *pair) {
    const vec3 low = vec3_scale(pair->a->low, pair->scale_a),
               high = vec3_scale(pair->a->high, pair->scale_a),
               point = pair3_place(pair, pair->b->corners[0]);
    vec3 outside = vec3_sub(point, vec3_min(vec3_max(point, low), high));
    double distance = vec3_length(outside);
    if (distance > 0x1p-500) return (gap3){distance, vec3_unit(outside)};
    vec3 over = vec3_sub(point, high), under = vec3_sub(low, point);
    const gap3 faces[] = {{over.x, {1, 0, 0}},   {over.y, {0, 1, 0}},   {over.z, {0, 0, 1}},
                          {under.x, {-1, 0, 0}}, {under.y, {0, -1, 0}}, {under.z, {0, 0, -1}}};
    size_t best = 0;
    for (size_t i = 1; i < sizeof faces / sizeof *faces; i++)
        if (faces[i].width > faces[best].width) best = i;
    return faces[best];
}

gap3 pair3_box_box(const pair3 *pair) {
    const hull *a = pair->a, *b = pair->b;
    vec3 half_a = vec3_scale(vec3_sub(a->high, a->low), 0.5);
    vec3 half_b = vec3_scale(vec3_sub(b->high, b->low), 0.5);
    vec3 between = vec3_sub(pair3_place(pair, vec3_add(b->low, half_b)),
                            vec3_scale(vec3_add(a->low, half_a), pair->scale_a));
    half_a = vec3_scale(half_a, pair->scale_a);
    half_b = vec3_scale(half_b, pair->scale_b);
    const vec3 sides[] = {{1, 0, 0},    {0, 1, 0},    {0, 0, 1},
                          pair->turn.x, pair->turn.y, pair->turn.z};
    gap3 best = {-HUGE_VAL, {1, 0, 0}};
    /* Six face normals, then nine pairs of edges. */
    for (uint32_t i = 0; i < 15 && best.width <= 0; i++) {
        vec3 axis = i < 6 ? sides[i] : vec3_cross(sides[i % 3], sides[1 + i / 3]);
        double length = vec3_length(axis), ahead = vec3_dot(axis, between);
        if (length < 0x1p-60) continue;
        double reach = vec3_dot(half_a, vec3_abs(axis)) +
                       vec3_dot(half_b, vec3_abs(mat3_apply_inverse(&pair->turn, axis)));
        pair3_keep_wider(pair, &best, (fabs(ahead) - reach) / length,
                         vec3_scale(axis, (ahead < 0 ? -1 : 1) / length));
    }
    return best;
}

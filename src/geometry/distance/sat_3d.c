/* The separating axis test, over face normals and the pairs of edges whose arcs cross on the Gauss
 * map, after Gregorius, "The Separating Axis Test between Convex Polyhedra". */
#include "pair_3d.h"

static void sat_test_faces(const pair3 *pair, gap3 *best) {
    for (uint32_t i = 0; i < pair->a->face_count; i++) {
        hull_face face = pair->a->faces[i];
        double lowest = vec3_dot(face.normal, pair3_lowest_of_b(pair, face.normal));
        pair3_keep_wider(pair, best, lowest - face.offset * pair->scale_a, face.normal);
    }
    for (uint32_t i = 0; i < pair->b->face_count; i++) {
        hull_face face = pair->b->faces[i];
        vec3 normal = vec3_negate(mat3_apply(&pair->turn, face.normal));
        double ahead = vec3_dot(normal, vec3_sub(pair->shift, pair3_highest_of_a(pair, normal)));
        pair3_keep_wider(pair, best, ahead - face.offset * pair->scale_b, normal);
    }
}

/* Tries the direction u x v, where `between` runs from a's edge along u to b's along v. */
static void sat_test_cross_product(const pair3 *pair, gap3 *best, vec3 u, vec3 v, vec3 between) {
    /* Making v perpendicular to u first keeps the axis so to both, however nearly parallel. */
    vec3 axis = vec3_cross(u, vec3_step(v, u, -vec3_dot(u, v) / vec3_dot(u, u)));
    double length = vec3_length(axis);
    if (length == 0 || vec3_dot(axis, between) <= best->width * length) return;
    /* Rounding can let through edges that are not the outermost, so the corners decide. */
    vec3 normal = vec3_unit(axis);
    vec3 across = vec3_sub(pair3_lowest_of_b(pair, normal), pair3_highest_of_a(pair, normal));
    pair3_keep_wider(pair, best, vec3_dot(normal, across), normal);
}

/* Tries one edge of b with every edge of a. */
static void sat_test_edge(const pair3 *pair, gap3 *best, hull_edge of_b) {
    const hull *a = pair->a, *b = pair->b;
    vec3 start = pair3_place(pair, b->corners[of_b.from]);
    vec3 v = mat3_apply(&pair->turn, vec3_sub(b->corners[of_b.to], b->corners[of_b.from]));
    vec3 left = mat3_apply(&pair->turn, b->faces[of_b.left].normal);
    vec3 right = mat3_apply(&pair->turn, b->faces[of_b.right].normal);
    for (uint32_t i = 0; i < a->edge_count; i++) {
        hull_edge of_a = a->edges[i];
        double sense = vec3_dot(v, a->faces[of_a.left].normal);
        if (sense * vec3_dot(v, a->faces[of_a.right].normal) >= 0) continue;
        vec3 u = vec3_sub(a->corners[of_a.to], a->corners[of_a.from]);
        if (sense * vec3_dot(u, left) <= 0 || sense * vec3_dot(u, right) >= 0) continue;
        sat_test_cross_product(pair, best, u, sense > 0 ? v : vec3_negate(v),
                               vec3_sub(start, pair3_corner_of_a(pair, of_a.from)));
    }
}

gap3 pair3_widest_gap(const pair3 *pair) {
    if (hull_is_large(pair->a) || hull_is_large(pair->b)) return pair3_search_widest_gap(pair);
    gap3 best = {-HUGE_VAL, {1, 0, 0}};
    if (!pair->a->face_count && !pair->b->face_count)
        best.width = pair3_place(pair, pair->b->corners[0]).x - pair3_corner_of_a(pair, 0).x;
    sat_test_faces(pair, &best);
    for (uint32_t i = 0; pair->a->edge_count && i < pair->b->edge_count; i++)
        sat_test_edge(pair, &best, pair->b->edges[i]);
    return best;
}

/* The distance between two cores, after Gilbert, Johnson and Keerthi: a simplex of differences
 * between their corners closes in on the origin. */
#include "pair_3d.h"

/* The share of a pair's size within which the search has converged. */
#define GJK_TOLERANCE 0x1p-44

enum { GJK_MOST_ROUNDS = 96 };

typedef struct gjk_vertex {
    vec3 at; /* A corner of b, less `on_a`. */
    vec3 on_a;
} gjk_vertex;

/* The part of a simplex that holds its nearest point to the origin. */
typedef struct gjk_simplex {
    uint32_t count;
    gjk_vertex vertices[3];
    double weights[3];
    /* That point. Cross products find it, so its direction holds even if it is tiny. */
    vec3 nearest;
} gjk_simplex;

static void simplex_of_vertex(gjk_simplex *out, const gjk_vertex *a) {
    out->count = 1;
    out->vertices[0] = *a;
    out->weights[0] = 1;
    out->nearest = a->at;
}

static void simplex_of_segment(gjk_simplex *out, const gjk_vertex *a, const gjk_vertex *b) {
    vec3 along = vec3_sub(b->at, a->at);
    double past_a = -vec3_dot(a->at, along), before_b = vec3_dot(b->at, along);
    if (past_a <= 0 || before_b <= 0) {
        simplex_of_vertex(out, past_a <= 0 ? a : b);
        return;
    }
    double scale = 1 / vec3_dot(along, along);
    out->count = 2;
    out->vertices[0] = *a;
    out->vertices[1] = *b;
    out->weights[0] = before_b * scale;
    out->weights[1] = past_a * scale;
    out->nearest = vec3_scale(vec3_cross(along, vec3_cross(a->at, along)), scale);
}

static void keep_nearer_simplex(gjk_simplex *best, const gjk_simplex *other) {
    if (!best->count ||
        vec3_dot(other->nearest, other->nearest) < vec3_dot(best->nearest, best->nearest))
        *best = *other;
}

/* The nearest point is known to involve `fresh`, the vertex that was found last. */
static void simplex_of_triangle(gjk_simplex *out, const gjk_vertex *fresh, const gjk_vertex *b,
                                const gjk_vertex *c) {
    vec3 to_b = vec3_sub(b->at, fresh->at), to_c = vec3_sub(c->at, fresh->at);
    /* Making the sides perpendicular first keeps a sliver's normal perpendicular to both. */
    double length2 = vec3_dot(to_b, to_b);
    vec3 aside = length2 > 0 ? vec3_step(to_c, to_b, -vec3_dot(to_b, to_c) / length2) : to_c;
    vec3 normal = vec3_cross(to_b, aside);
    double whole = vec3_dot(normal, normal);
    double share_b = vec3_dot(normal, vec3_cross(to_c, fresh->at));
    double share_c = vec3_dot(normal, vec3_cross(fresh->at, to_b));
    /* Rounding would decide the weights in a sliver, and its sides serve as well. */
    bool sliver = vec3_dot(aside, aside) <= vec3_dot(to_c, to_c) * 0x1p-64;
    if (!sliver && share_b > 0 && share_c > 0 && share_b + share_c <= whole) {
        *out = (gjk_simplex){3,
                             {*fresh, *b, *c},
                             {1 - (share_b + share_c) / whole, share_b / whole, share_c / whole},
                             vec3_scale(normal, vec3_dot(normal, fresh->at) / whole)};
        return;
    }
    gjk_simplex other;
    simplex_of_segment(out, fresh, b);
    simplex_of_segment(&other, fresh, c);
    keep_nearer_simplex(out, &other);
}

/* Leaves `out` empty if the origin is inside. */
static void simplex_of_tetrahedron(gjk_simplex *out, const gjk_vertex *fresh,
                                   const gjk_vertex base[3]) {
    out->count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const gjk_vertex *b = &base[i], *c = &base[(i + 1) % 3], *opposite = &base[(i + 2) % 3];
        vec3 normal = vec3_cross(vec3_sub(b->at, fresh->at), vec3_sub(c->at, fresh->at));
        double inward = vec3_dot(normal, vec3_sub(opposite->at, fresh->at));
        if (inward * vec3_dot(normal, fresh->at) < 0) continue;
        gjk_simplex face;
        simplex_of_triangle(&face, fresh, b, c);
        keep_nearer_simplex(out, &face);
    }
}

/* False, and no change, if the vertex is not new, or the simplex would hold the origin, or it would
 * be further away than `limit`, as happens once rounding alone is choosing the vertices. */
static bool simplex_grow(gjk_simplex *simplex, const gjk_vertex *fresh, double limit) {
    const gjk_vertex *old = simplex->vertices;
    for (uint32_t i = 0; i < simplex->count; i++)
        if (old[i].at.x == fresh->at.x && old[i].at.y == fresh->at.y && old[i].at.z == fresh->at.z)
            return false;
    gjk_simplex grown;
    switch (simplex->count) {
    case 1: simplex_of_segment(&grown, fresh, &old[0]); break;
    case 2: simplex_of_triangle(&grown, fresh, &old[0], &old[1]); break;
    default: simplex_of_tetrahedron(&grown, fresh, old); break;
    }
    if (!grown.count || vec3_dot(grown.nearest, grown.nearest) > limit * limit) return false;
    *simplex = grown;
    return true;
}

static gjk_vertex gjk_support(const pair3 *pair, vec3 direction) {
    vec3 on_a = pair3_highest_of_a(pair, direction);
    return (gjk_vertex){vec3_sub(pair3_lowest_of_b(pair, direction), on_a), on_a};
}

closest3 pair3_closest_points(const pair3 *pair) {
    closest3 found = {.gap = {-HUGE_VAL, {1, 0, 0}}};
    const double tolerance = pair->size * GJK_TOLERANCE;
    gjk_vertex fresh = gjk_support(pair, pair->shift);
    gjk_simplex simplex;
    simplex_of_vertex(&simplex, &fresh);
    for (uint32_t round = 0; round < GJK_MOST_ROUNDS; round++) {
        double distance = vec3_length(simplex.nearest);
        if (distance <= tolerance) break;
        vec3 normal = vec3_scale(simplex.nearest, 1 / distance);
        fresh = gjk_support(pair, normal);
        double width = vec3_dot(fresh.at, normal);
        found.converged = distance - width <= tolerance;
        if (found.converged || width > found.gap.width) found.gap = (gap3){width, normal};
        if (found.converged || !simplex_grow(&simplex, &fresh, distance + tolerance)) break;
    }
    for (uint32_t i = 0; i < simplex.count; i++)
        found.on_a = vec3_step(found.on_a, simplex.vertices[i].on_a, simplex.weights[i]);
    found.on_b = vec3_add(found.on_a, simplex.nearest);
    return found;
}

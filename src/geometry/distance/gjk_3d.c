/* The distance between two cores, after Gilbert, Johnson and Keerthi: a simplex of differences
 * between their corners closes in on the origin. */
#include "pair_3d.h"

/* The share of a pair's size within which the search has arrived. */
#define PAIR3_ARRIVED 0x1p-44

enum { PAIR3_MOST_ROUNDS = 96 };

typedef struct pair3_vertex {
    vec3 at; /* A corner of b, less `on_a`. */
    vec3 on_a;
} pair3_vertex;

/* The part of a simplex that holds its nearest point to the origin. */
typedef struct pair3_simplex {
    uint32_t count;
    pair3_vertex vertices[3];
    double weights[3];
    /* That point. Cross products find it, so its direction holds even if it is tiny. */
    vec3 nearest;
} pair3_simplex;

static void pair3_on_vertex(pair3_simplex *out, const pair3_vertex *a) {
    out->count = 1;
    out->vertices[0] = *a;
    out->weights[0] = 1;
    out->nearest = a->at;
}

static void pair3_on_segment(pair3_simplex *out, const pair3_vertex *a, const pair3_vertex *b) {
    vec3 along = vec3_sub(b->at, a->at);
    double past_a = -vec3_dot(a->at, along), before_b = vec3_dot(b->at, along);
    if (past_a <= 0 || before_b <= 0) {
        pair3_on_vertex(out, past_a <= 0 ? a : b);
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

static void pair3_keep_nearer(pair3_simplex *best, const pair3_simplex *other) {
    if (!best->count ||
        vec3_dot(other->nearest, other->nearest) < vec3_dot(best->nearest, best->nearest))
        *best = *other;
}

/* The nearest point is known to involve `fresh`, the vertex that was found last. */
static void pair3_on_triangle(pair3_simplex *out, const pair3_vertex *fresh, const pair3_vertex *b,
                              const pair3_vertex *c) {
    vec3 to_b = vec3_sub(b->at, fresh->at), to_c = vec3_sub(c->at, fresh->at);
    /* Squaring one side to the other first keeps a sliver's normal square to both. */
    double length2 = vec3_dot(to_b, to_b);
    vec3 aside = length2 > 0 ? vec3_step(to_c, to_b, -vec3_dot(to_b, to_c) / length2) : to_c;
    vec3 normal = vec3_cross(to_b, aside);
    double whole = vec3_dot(normal, normal);
    double share_b = vec3_dot(normal, vec3_cross(to_c, fresh->at));
    double share_c = vec3_dot(normal, vec3_cross(fresh->at, to_b));
    /* Rounding would decide the weights in a sliver, and its sides serve as well. */
    bool sliver = vec3_dot(aside, aside) <= vec3_dot(to_c, to_c) * 0x1p-64;
    if (!sliver && share_b > 0 && share_c > 0 && share_b + share_c <= whole) {
        *out = (pair3_simplex){3,
                               {*fresh, *b, *c},
                               {1 - (share_b + share_c) / whole, share_b / whole, share_c / whole},
                               vec3_scale(normal, vec3_dot(normal, fresh->at) / whole)};
        return;
    }
    pair3_simplex other;
    pair3_on_segment(out, fresh, b);
    pair3_on_segment(&other, fresh, c);
    pair3_keep_nearer(out, &other);
}

/* Leaves `out` empty if the origin is inside. */
static void pair3_on_tetrahedron(pair3_simplex *out, const pair3_vertex *fresh,
                                 const pair3_vertex base[3]) {
    out->count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const pair3_vertex *b = &base[i], *c = &base[(i + 1) % 3], *opposite = &base[(i + 2) % 3];
        vec3 normal = vec3_cross(vec3_sub(b->at, fresh->at), vec3_sub(c->at, fresh->at));
        double inward = vec3_dot(normal, vec3_sub(opposite->at, fresh->at));
        if (inward * vec3_dot(normal, fresh->at) < 0) continue;
        pair3_simplex face;
        pair3_on_triangle(&face, fresh, b, c);
        pair3_keep_nearer(out, &face);
    }
}

/* False, and no change, if the vertex is not new, or the simplex would hold the origin, or it would
 * be further away than `limit`, as happens once rounding alone is choosing the vertices. */
static bool pair3_grow(pair3_simplex *simplex, const pair3_vertex *fresh, double limit) {
    const pair3_vertex *old = simplex->vertices;
    for (uint32_t i = 0; i < simplex->count; i++)
        if (old[i].at.x == fresh->at.x && old[i].at.y == fresh->at.y && old[i].at.z == fresh->at.z)
            return false;
    pair3_simplex grown;
    switch (simplex->count) {
    case 1: pair3_on_segment(&grown, fresh, &old[0]); break;
    case 2: pair3_on_triangle(&grown, fresh, &old[0], &old[1]); break;
    default: pair3_on_tetrahedron(&grown, fresh, old); break;
    }
    if (!grown.count || vec3_dot(grown.nearest, grown.nearest) > limit * limit) return false;
    *simplex = grown;
    return true;
}

static pair3_vertex pair3_lowest_vertex(const pair3 *pair, vec3 direction) {
    vec3 on_a = hull_support(pair->a, direction);
    return (pair3_vertex){vec3_sub(pair3_lowest_of_b(pair, direction), on_a), on_a};
}

closest3 pair3_nearest(const pair3 *pair) {
    closest3 found = {.gap = {-HUGE_VAL, {1, 0, 0}}};
    const double arrived = pair->size * PAIR3_ARRIVED;
    pair3_vertex fresh = pair3_lowest_vertex(pair, pair->shift);
    pair3_simplex simplex;
    pair3_on_vertex(&simplex, &fresh);
    for (uint32_t round = 0; round < PAIR3_MOST_ROUNDS; round++) {
        double distance = vec3_length(simplex.nearest);
        if (distance <= arrived) break;
        vec3 normal = vec3_scale(simplex.nearest, 1 / distance);
        fresh = pair3_lowest_vertex(pair, normal);
        double width = vec3_dot(fresh.at, normal);
        found.settled = distance - width <= arrived;
        if (found.settled || width > found.gap.width) found.gap = (gap3){width, normal};
        if (found.settled || !pair3_grow(&simplex, &fresh, distance + arrived)) break;
    }
    for (uint32_t i = 0; i < simplex.count; i++)
        found.on_a = vec3_step(found.on_a, simplex.vertices[i].on_a, simplex.weights[i]);
    found.on_b = vec3_add(found.on_a, simplex.nearest);
    return found;
}

/* The distance between two cores, after Gilbert, Johnson and Keerthi: a simplex of differences
 * between their corners closes in on the origin. */
#include "space.h"

/* The share of a pair's size within which the search has arrived. */
#define SPACE_ARRIVED 0x1p-44

enum { SPACE_MOST_ROUNDS = 96 };

typedef struct space_vertex {
    vec3 at; /* A corner of b, less `on_a`. */
    vec3 on_a;
} space_vertex;

/* The part of a simplex that holds its nearest point to the origin. */
typedef struct space_simplex {
    uint32_t count;
    space_vertex vertices[3];
    double weights[3];
    /* That point. Cross products find it, so its direction holds even if it is tiny. */
    vec3 nearest;
} space_simplex;

static void space_on_vertex(space_simplex *out, const space_vertex *a) {
    out->count = 1;
    out->vertices[0] = *a;
    out->weights[0] = 1;
    out->nearest = a->at;
}

static void space_on_segment(space_simplex *out, const space_vertex *a, const space_vertex *b) {
    vec3 along = vec3_sub(b->at, a->at);
    double past_a = -vec3_dot(a->at, along), before_b = vec3_dot(b->at, along);
    if (past_a <= 0 || before_b <= 0) {
        space_on_vertex(out, past_a <= 0 ? a : b);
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

static void space_keep_nearer(space_simplex *best, const space_simplex *other) {
    if (!best->count ||
        vec3_dot(other->nearest, other->nearest) < vec3_dot(best->nearest, best->nearest))
        *best = *other;
}

/* The nearest point is known to involve `fresh`, the vertex that was found last. */
static void space_on_triangle(space_simplex *out, const space_vertex *fresh, const space_vertex *b,
                              const space_vertex *c) {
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
        *out = (space_simplex){3,
                               {*fresh, *b, *c},
                               {1 - (share_b + share_c) / whole, share_b / whole, share_c / whole},
                               vec3_scale(normal, vec3_dot(normal, fresh->at) / whole)};
        return;
    }
    space_simplex other;
    space_on_segment(out, fresh, b);
    space_on_segment(&other, fresh, c);
    space_keep_nearer(out, &other);
}

/* Leaves `out` empty if the origin is inside. */
static void space_on_tetrahedron(space_simplex *out, const space_vertex *fresh,
                                 const space_vertex base[3]) {
    out->count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const space_vertex *b = &base[i], *c = &base[(i + 1) % 3], *opposite = &base[(i + 2) % 3];
        vec3 normal = vec3_cross(vec3_sub(b->at, fresh->at), vec3_sub(c->at, fresh->at));
        double inward = vec3_dot(normal, vec3_sub(opposite->at, fresh->at));
        if (inward * vec3_dot(normal, fresh->at) < 0) continue;
        space_simplex face;
        space_on_triangle(&face, fresh, b, c);
        space_keep_nearer(out, &face);
    }
}

/* False, and no change, if the vertex is not new, or the simplex would hold the origin, or it would
 * be further away than `limit`, as happens once rounding alone is choosing the vertices. */
static bool space_grow(space_simplex *simplex, const space_vertex *fresh, double limit) {
    const space_vertex *old = simplex->vertices;
    for (uint32_t i = 0; i < simplex->count; i++)
        if (old[i].at.x == fresh->at.x && old[i].at.y == fresh->at.y && old[i].at.z == fresh->at.z)
            return false;
    space_simplex grown;
    switch (simplex->count) {
    case 1: space_on_segment(&grown, fresh, &old[0]); break;
    case 2: space_on_triangle(&grown, fresh, &old[0], &old[1]); break;
    default: space_on_tetrahedron(&grown, fresh, old); break;
    }
    if (!grown.count || vec3_dot(grown.nearest, grown.nearest) > limit * limit) return false;
    *simplex = grown;
    return true;
}

static space_vertex space_lowest_vertex(const space_pair *pair, vec3 direction) {
    vec3 on_a = hull_support(pair->a, direction);
    return (space_vertex){vec3_sub(space_lowest_of_b(pair, direction), on_a), on_a};
}

space_approach space_nearest(const space_pair *pair) {
    space_approach found = {.gap = {-HUGE_VAL, {1, 0, 0}}};
    const double arrived = pair->size * SPACE_ARRIVED;
    space_vertex fresh = space_lowest_vertex(pair, pair->shift);
    space_simplex simplex;
    space_on_vertex(&simplex, &fresh);
    for (uint32_t round = 0; round < SPACE_MOST_ROUNDS; round++) {
        double distance = vec3_length(simplex.nearest);
        if (distance <= arrived) break;
        vec3 normal = vec3_scale(simplex.nearest, 1 / distance);
        fresh = space_lowest_vertex(pair, normal);
        double width = vec3_dot(fresh.at, normal);
        found.settled = distance - width <= arrived;
        if (found.settled || width > found.gap.width) found.gap = (space_gap){width, normal};
        if (found.settled || !space_grow(&simplex, &fresh, distance + arrived)) break;
    }
    for (uint32_t i = 0; i < simplex.count; i++)
        found.on_a = vec3_step(found.on_a, simplex.vertices[i].on_a, simplex.weights[i]);
    found.on_b = vec3_add(found.on_a, simplex.nearest);
    return found;
}

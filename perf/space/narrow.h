/* The octree's narrow phase, inlined into it: separating axes, with the pruning of edge pairs from
 * Dirk Gregorius's "The Separating Axis Test between Convex Polyhedra". */
#ifndef PERF_NARROW_H
#define PERF_NARROW_H

#include "space/solids.h"
#include "space/vector.h"

#include <float.h>

typedef struct basis {
    vec3 axes[3];
} basis;

typedef struct placed {
    vec3 centre;
    basis basis;
    float half[3];
    uint32_t outline;
} placed;

/* The shortest way out so far, from a to b. A negative depth: they are apart. */
typedef struct way_out {
    vec3 normal;
    float depth;
} way_out;

static inline basis basis_of(const float *q) {
    float x = q[0], y = q[1], z = q[2], w = q[3];
    return (basis){{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                    {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                    {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}}};
}

static inline vec3 from_basis(const basis *b, vec3 v) {
    return vec3_plus(vec3_plus(vec3_times(b->axes[0], v.x), vec3_times(b->axes[1], v.y)),
                     vec3_times(b->axes[2], v.z));
}

static inline vec3 into_basis(const basis *b, vec3 v) {
    return (vec3){vec3_dot(b->axes[0], v), vec3_dot(b->axes[1], v), vec3_dot(b->axes[2], v)};
}

static inline way_out collide_spheres(vec3 offset, float radii) {
    float squared = vec3_dot(offset, offset);
    if (squared > radii * radii) return (way_out){.depth = -1};
    float distance = sqrtf(squared);
    return (way_out){distance > 0 ? vec3_times(offset, 1 / distance) : (vec3){1, 0, 0},
                     radii - distance};
}

static inline float box_reach(const placed *box, vec3 axis) {
    vec3 v = into_basis(&box->basis, axis);
    return box->half[0] * fabsf(v.x) + box->half[1] * fabsf(v.y) + box->half[2] * fabsf(v.z);
}

/* Whether they still overlap. `reach` is that of both along the unit axis. */
static inline bool try_axis(way_out *best, vec3 axis, vec3 offset, float reach) {
    float along = vec3_dot(axis, offset), depth = reach - fabsf(along);
    if (depth < best->depth) *best = (way_out){vec3_times(axis, along < 0 ? -1.0F : 1.0F), depth};
    return depth >= 0;
}

static inline way_out collide_boxes(const placed *a, const placed *b, bool are_turned) {
    vec3 offset = vec3_minus(b->centre, a->centre);
    way_out best = {.depth = FLT_MAX};
    for (int i = 0; i < 3; i++)
        if (!try_axis(&best, a->basis.axes[i], offset, a->half[i] + box_reach(b, a->basis.axes[i])))
            return best;
    if (!are_turned) return best;
    for (int i = 0; i < 3; i++)
        if (!try_axis(&best, b->basis.axes[i], offset, b->half[i] + box_reach(a, b->basis.axes[i])))
            return best;
    for (int i = 0; i < 9; i++) {
        vec3 axis = vec3_cross(a->basis.axes[i / 3], b->basis.axes[i % 3]);
        float squared = vec3_dot(axis, axis);
        if (squared < 1e-10F) continue;
        axis = vec3_times(axis, 1 / sqrtf(squared));
        if (!try_axis(&best, axis, offset, box_reach(a, axis) + box_reach(b, axis))) break;
    }
    return best;
}

/* A hull in some frame, in columns for the vectoriser. */
typedef struct hull_columns {
    float corners[3][HULL_CORNERS], normals[3][HULL_FACES], offsets[HULL_FACES];
} hull_columns;

static inline void put(float *x, float *y, float *z, vec3 v) {
    *x = v.x;
    *y = v.y;
    *z = v.z;
}

static inline vec3 corner_of(const hull_columns *h, int i) {
    return (vec3){h->corners[0][i], h->corners[1][i], h->corners[2][i]};
}

static inline vec3 normal_of(const hull_columns *h, int i) {
    return (vec3){h->normals[0][i], h->normals[1][i], h->normals[2][i]};
}

static inline void place_hull(hull_columns *restrict out, const hull_columns *restrict h,
                              basis turn, vec3 shift) {
    for (int i = 0; i < HULL_CORNERS; i++)
        put(&out->corners[0][i], &out->corners[1][i], &out->corners[2][i],
            vec3_plus(from_basis(&turn, corner_of(h, i)), shift));
    for (int i = 0; i < HULL_FACES; i++) {
        vec3 normal = from_basis(&turn, normal_of(h, i));
        put(&out->normals[0][i], &out->normals[1][i], &out->normals[2][i], normal);
        out->offsets[i] = h->offsets[i] + vec3_dot(normal, shift);
    }
}

static inline bool try_faces(way_out *best, const hull_columns *h, const hull_columns *other,
                             float sign) {
    float depths[HULL_FACES];
    for (int face = 0; face < HULL_FACES; face++) depths[face] = -FLT_MAX;
    for (int i = 0; i < HULL_CORNERS; i++)
        for (int face = 0; face < HULL_FACES; face++)
            depths[face] = greater(
                depths[face], h->offsets[face] - vec3_dot(normal_of(h, face), corner_of(other, i)));
    for (int face = 0; face < HULL_FACES; face++)
        if (depths[face] < best->depth)
            *best = (way_out){vec3_times(normal_of(h, face), sign), depths[face]};
    return best->depth >= 0;
}

/* Bit f: face f of the hull looks along the direction. */
static inline uint32_t faces_along(const hull_columns *h, vec3 direction) {
    uint32_t faces = 0;
    for (int face = 0; face < HULL_FACES; face++)
        faces |= (uint32_t)(vec3_dot(normal_of(h, face), direction) > 0) << face;
    return faces;
}

/* Two edges matter only if each is on its hull's outline as seen along the other. */
static inline void try_edges(way_out *best, const hull *a, const hull_columns *at_a, const hull *b,
                             const hull_columns *at_b) {
    vec3 runs[HULL_EDGES];
    uint32_t faces_of_a[HULL_EDGES];
    for (int j = 0; j < HULL_EDGES; j++) {
        runs[j] = vec3_minus(corner_of(at_b, b->edges[j].to), corner_of(at_b, b->edges[j].from));
        faces_of_a[j] = faces_along(at_a, runs[j]);
    }
    for (int i = 0; i < HULL_EDGES && best->depth >= 0; i++) {
        vec3 start = corner_of(at_a, a->edges[i].from);
        vec3 run = vec3_minus(corner_of(at_a, a->edges[i].to), start);
        uint32_t faces_of_b = faces_along(at_b, run);
        for (int j = 0; j < HULL_EDGES; j++) {
            uint32_t a_left = faces_of_a[j] >> a->edges[i].left;
            uint32_t b_left = faces_of_b >> b->edges[j].left;
            if (!((a_left ^ faces_of_a[j] >> a->edges[i].right) &
                  (b_left ^ faces_of_b >> b->edges[j].right) & ~(a_left ^ b_left) & 1))
                continue;
            vec3 axis = vec3_cross(run, runs[j]);
            float squared = vec3_dot(axis, axis);
            if (squared < 1e-10F) continue;
            axis = vec3_times(axis, (vec3_dot(axis, start) < 0 ? -1.0F : 1.0F) / sqrtf(squared));
            float depth = vec3_dot(axis, vec3_minus(start, corner_of(at_b, b->edges[j].from)));
            if (depth < best->depth) *best = (way_out){axis, depth};
        }
    }
}

/* Works in a's frame. */
static inline way_out collide_hulls(const placed *a, const placed *b, const hull *hulls,
                                    const hull_columns *columns) {
    basis turn;
    for (int i = 0; i < 3; i++) turn.axes[i] = into_basis(&a->basis, b->basis.axes[i]);
    hull_columns at_b;
    const hull_columns *at_a = &columns[a->outline];
    place_hull(&at_b, &columns[b->outline], turn,
               into_basis(&a->basis, vec3_minus(b->centre, a->centre)));
    way_out best = {.depth = FLT_MAX};
    if (try_faces(&best, at_a, &at_b, 1) && try_faces(&best, &at_b, at_a, -1))
        try_edges(&best, &hulls[a->outline], at_a, &hulls[b->outline], &at_b);
    best.normal = from_basis(&a->basis, best.normal);
    return best;
}

#endif

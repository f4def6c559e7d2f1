/* Convex hulls in 3D. */
#ifndef GEOMETRY_HULL_H
#define GEOMETRY_HULL_H

#include "../../kernels/narrow/hull_data.h"
#include "geometry.h"
#include "hull_tree.h"
#include "vec3.h"

typedef struct hull_face {
    vec3 normal; /* Outward, of unit length. */
    double offset;
} hull_face;

/* Seen from outside, it has face `left` on its left. */
typedef struct hull_edge {
    uint16_t from, to, left, right;
} hull_edge;

/* hull_tables says which faces and edges a flat hull, a segment and a point have. */
typedef struct hull {
    uint32_t corner_count, face_count, edge_count;
    bool is_box; /* It fills the box from `low` to `high`. */
    vec3 low, high;
    double reach; /* From the origin to the farthest corner. */
    double arcs;  /* The chords of its edges on the Gauss map, summed. */
    const vec3 *corners;
    const hull_face *faces;
    const hull_edge *edges;
    /* Only a large hull has these. The last two hold normals. */
    hull_tree corner_tree, face_tree, edge_tree;
} hull;

static inline bool hull_is_large(const hull *shape) {
    return shape->corner_count > HULL_MAX_CORNERS;
}

/* The normal midway between those of an edge's faces, even if they are back to back. */
static inline vec3 hull_edge_outward(const hull *shape, hull_edge edge) {
    const vec3 left = shape->faces[edge.left].normal, right = shape->faces[edge.right].normal,
               along = vec3_unit(vec3_sub(shape->corners[edge.to], shape->corners[edge.from]));
    return vec3_unit(vec3_add(vec3_add(left, right), vec3_cross(along, vec3_sub(left, right))));
}

/* A corner that lies farthest in a direction. */
static inline vec3 hull_support(const hull *shape, vec3 direction) {
    if (shape->is_box)
        return (vec3){direction.x > 0 ? shape->high.x : shape->low.x,
                      direction.y > 0 ? shape->high.y : shape->low.y,
                      direction.z > 0 ? shape->high.z : shape->low.z};
    if (shape->corner_tree.boxes)
        return shape->corners[hull_tree_farthest(&shape->corner_tree, shape->corner_count,
                                                 shape->corners, direction)];
    uint32_t best = 0;
    double most = vec3_dot(shape->corners[0], direction);
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        double along = vec3_dot(shape->corners[i], direction);
        best = along > most ? i : best;
        most = along > most ? along : most;
    }
    return shape->corners[best];
}

#endif

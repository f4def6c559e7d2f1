/* Finds the corners, faces and edges of a hull of any size, in about n log n steps. */
#ifndef GEOMETRY_SHAPES_QUICKHULL_H
#define GEOMETRY_SHAPES_QUICKHULL_H

#include "../../core/radix.h"
#include "../hull.h"

typedef struct mesh_point {
    uint32_t next;   /* In the list of a triangle that it is outside of. */
    uint32_t fan;    /* The latest triangle whose first side starts here. */
    uint32_t degree; /* The hull's edges that meet here. */
} mesh_point;

/* Counter-clockwise from outside. Side k runs from point k to the next. */
typedef struct mesh_triangle {
    uint32_t point[3], beyond[3];
    uint32_t outside; /* The first of its list of points. */
    uint32_t next;    /* In a flood fill. */
    uint32_t face;
    bool is_buried;
} mesh_triangle;

/* It starts as all zeros but for `memory`. heap_release_within frees it. */
typedef struct hull_mesh {
    heap *memory;
    uint32_t point_count, triangle_count, face_count, edge_count;
    bool is_stale;      /* Points have gone since the triangles were made. */
    float_array points; /* Distinct, in the order of vec3_precedes. */
    ARRAY(mesh_point) links;
    ARRAY(mesh_triangle) triangles;
    keyed_array keys, sort_scratch;
    word_array ring; /* The corners of a flat hull, in order. */
    ARRAY(vec3) corners;
    ARRAY(hull_face) faces;
    ARRAY(hull_edge) edges;
} hull_mesh;

/* Leaves the corners of the hull of `count` > 0 points as the mesh's points. */
INTERNAL swath_status mesh_find_corners(hull_mesh *mesh, size_t count, const float *points);

/* Then, for 3 to SWATH_MAX_VERTICES corners, gives the counts and arrays of `parts`. They follow
 * from the set of corners alone, and last as long as the mesh. */
INTERNAL swath_status mesh_find_faces(hull_mesh *mesh, hull *parts);

#endif

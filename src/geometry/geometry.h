/* Exact geometry, one pair at a time, in double precision. It decides what the kernels cannot,
 * and answers what a frame asks only on request. Each number of dimensions fills in one table. */
#ifndef GEOMETRY_GEOMETRY_H
#define GEOMETRY_GEOMETRY_H

#include "../../kernels/body_data.h"
#include "../core/heap.h"

#include <stdbool.h>
#include <swath/frames.h>

/* A convex core. It starts one allocation of `bytes`, which holds all that it points to. */
typedef struct outline {
    size_t bytes;
    uint32_t count;          /* Corners: one for a point, two for a segment. */
    uint32_t traits;         /* The low bits of its shape word. */
    float thickness;         /* Half of its least width. */
    float extent;            /* Half of the diagonal of its box. */
    const float *vertices;   /* Two or three floats a corner. Counter-clockwise in 2D. */
    const struct hull *hull; /* 3D: its faces and edges. */
} outline;

/* A placed shape. */
typedef struct solid {
    const outline *core;       /* NULL for a sphere. */
    double position[MAX_AXES]; /* z is zero in 2D. */
    float rotation[4];         /* Cosine and sine, or a unit quaternion as x, y, z, w. */
    double radius;
    double scale; /* Of the core, if it has one. */
} solid;

typedef struct separation {
    double distance;         /* Between the surfaces; minus the depth if they overlap. */
    double normal[MAX_AXES]; /* Unit length, from a to b. Moving b along it parts them fastest. */
} separation;

typedef struct geometry {
    uint32_t axes;
    /* Makes an outline, and the kernels' line for it, from `count` > 0 finite points. */
    swath_status (*build)(heap *memory, size_t count, const float *points, outline **built,
                          shape_line *line);
    /* Two solids that touch exactly never come out apart. */
    separation (*separate)(const solid *a, const solid *b);
    bool (*contains)(const solid *outer, const solid *inner);
    /* At least one point, given the two solids' separation, even if they are a hair apart. */
    uint32_t (*contact_points)(const solid *a, const solid *b, const separation *between,
                               swath_point points[SWATH_CONTACT_POINTS]);
    /* The box round the solid's core, without its radius. */
    void (*core_bounds)(const solid *body, double low[MAX_AXES], double high[MAX_AXES]);
} geometry;

INTERNAL const geometry *geometry_2d(void);
INTERNAL const geometry *geometry_3d(void);

#endif

/* A scene file or a snapshot in memory. docs/scene-format.md describes the file. */
#ifndef CLI_SCENE_H
#define CLI_SCENE_H

#include "array.h"
#include "problem.h"

#include <swath/swath.h>

enum { SCENE_VERSION = 2, SCENE_MAX_DIMENSIONS = 3 };

/* The library's default, which is also the file's. */
enum { SCENE_DEFAULT_ACTIONS = SWATH_REPORT | SWATH_SEPARATE };

typedef struct scene_body {
    const char *shape_name; /* The tool's own spelling, never the file's text. */
    uint32_t number;        /* Its position in a scene file, or its index in a snapshot. */
    float position[SCENE_MAX_DIMENSIONS];
    float angle;       /* 2D. */
    float rotation[4]; /* 3D: a quaternion x, y, z, w of any length but zero. */
    float radius, scale;
    uint32_t layer, owner, motion;
    size_t first_vertex, vertex_count; /* A point, circle or sphere has no vertices. */
    size_t first_ring, ring_count; /* Only a concave body has rings; they share out its vertices. */
} scene_body;

typedef struct scene {
    uint32_t dimensions;
    scene_body *bodies;
    size_t body_count;
    float *vertices; /* `dimensions` floats each. */
    size_t vertex_count, vertex_capacity;
    size_t *ring_sizes;
    size_t ring_count, ring_capacity;
    struct scene_rule *rules; /* No two are for the same layers. */
    size_t rule_count;
    swath_world *world; /* A snapshot's, which has its rules. NULL for a scene file. */
} scene;

typedef struct scene_rule {
    uint32_t layers[2]; /* The lower first. */
    swath_rule rule;    /* Its `actions` are never zero. */
} scene_rule;

/* Reads any bytes at all. Whether a ring is convex, or crosses another, is left to the library.
 * On failure `*out` is empty, and needs no scene_free. */
bool scene_parse(const char *bytes, size_t size, scene *out, problem *why);

void scene_free(scene *input);

/* Room for `count` more vertices, which become the body's. They follow any that it has, which
 * must be the scene's last. NULL on failure. */
static inline float *scene_claim_vertices(scene *out, scene_body *body, size_t count,
                                          problem *why) {
    float *vertices = array_grow(out->vertices, &out->vertex_capacity, out->vertex_count + count,
                                 out->dimensions * sizeof *vertices);
    if (!vertices) {
        problem_set(why, "out of memory");
        return NULL;
    }
    out->vertices = vertices;
    body->first_vertex = out->vertex_count - body->vertex_count;
    body->vertex_count += count;
    out->vertex_count += count;
    return vertices + (out->vertex_count - count) * out->dimensions;
}

/* The body's first vertex. It must have some. */
static inline const float *scene_vertices(const scene *input, const scene_body *body) {
    return input->vertices + body->first_vertex * input->dimensions;
}

/* The sizes of a concave body's rings: the outside, then the holes. */
static inline const size_t *scene_rings(const scene *input, const scene_body *body) {
    return input->ring_sizes + body->first_ring;
}

#endif

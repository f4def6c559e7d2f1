#include "snapshot.h"

#include <stdlib.h>
#include <string.h>

/* A snapshot's header starts with these bytes, then has its version and its dimensions, each as a
 * little-endian word. */
static const char magic[] = "SWTHSNAP";
enum { MAGIC_SIZE = sizeof magic - 1, DIMENSIONS_AT = MAGIC_SIZE + 4 };

bool is_snapshot(const char *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

/* Only picks the world to restore into: the library checks the header. */
static uint32_t saved_dimensions(const char *bytes, size_t size) {
    return size > DIMENSIONS_AT && bytes[DIMENSIONS_AT] == 3 ? 3 : 2;
}

typedef struct shape_use {
    swath_shape shape;
    scene_body *body;
} shape_use;

static bool read_saved_body(const scene *input, swath_id id, shape_use *use, problem *why) {
    scene_body *body = use->body;
    swath_bodies_out columns = {.struct_size = sizeof columns,
                                .x = &body->position[0],
                                .y = &body->position[1],
                                .radius = &body->radius,
                                .scale = &body->scale,
                                .shape = &use->shape,
                                .layer = &body->layer,
                                .owner = &body->owner,
                                .motion = &body->motion};
    if (input->dimensions == 2) {
        columns.angle = &body->angle;
    } else {
        columns.z = &body->position[2];
        columns.qx = &body->rotation[0];
        columns.qy = &body->rotation[1];
        columns.qz = &body->rotation[2];
        columns.qw = &body->rotation[3];
    }
    body->number = SWATH_INDEX(id);
    return succeeded(swath_get_bodies(input->world, 1, &id, &columns), why);
}

static bool read_saved_bodies(scene *out, shape_use *uses, problem *why) {
    for (uint32_t index = 0; index < swath_index_limit(out->world); index++) {
        swath_id id = 0;
        if (!succeeded(swath_get_ids(out->world, 1, &index, &id), why)) return false;
        if (!id) continue;
        shape_use *use = &uses[out->body_count];
        use->body = &out->bodies[out->body_count++];
        if (!read_saved_body(out, id, use, why)) return false;
    }
    return true;
}

static bool read_corners(scene *out, const shape_use *use, problem *why) {
    if (!use->shape) return true;
    size_t count = 0;
    if (!succeeded(swath_get_shape(out->world, use->shape, 0, NULL, &count), why)) return false;
    float *corners = scene_claim_vertices(out, use->body, count, why);
    return corners &&
           succeeded(swath_get_shape(out->world, use->shape, count, corners, &count), why);
}

static const char *name_shape(const scene_body *body, uint32_t dimensions) {
    if (body->vertex_count > 2) return dimensions == 2 ? "polygon" : "hull";
    if (body->vertex_count == 2) return body->radius > 0 ? "capsule" : "segment";
    if (body->radius > 0) return dimensions == 2 ? "circle" : "sphere";
    return "point";
}

static int compare_shapes(const void *left, const void *right) {
    const shape_use *p = left, *q = right;
    return (p->shape > q->shape) - (p->shape < q->shape);
}

/* Bodies of one shape share its corners, or a small file could need gigabytes. */
static bool read_shapes(scene *out, shape_use *uses, problem *why) {
    qsort(uses, out->body_count, sizeof *uses, compare_shapes);
    for (size_t i = 0; i < out->body_count; i++) {
        scene_body *body = uses[i].body;
        if (i > 0 && uses[i].shape == uses[i - 1].shape) {
            body->first_vertex = uses[i - 1].body->first_vertex;
            body->vertex_count = uses[i - 1].body->vertex_count;
        } else if (!read_corners(out, &uses[i], why)) {
            return false;
        }
        body->shape_name = name_shape(body, out->dimensions);
    }
    return true;
}

static bool list_bodies(scene *out, problem *why) {
    swath_stats stats = {.struct_size = sizeof stats};
    if (!succeeded(swath_get_stats(out->world, &stats), why)) return false;
    if (stats.bodies == 0) return true;
    out->bodies = calloc(stats.bodies, sizeof *out->bodies);
    shape_use *uses = calloc(stats.bodies, sizeof *uses);
    const bool listed = out->bodies && uses
                            ? read_saved_bodies(out, uses, why) && read_shapes(out, uses, why)
                            : problem_set(why, "out of memory");
    free(uses);
    return listed;
}

bool snapshot_parse(const char *bytes, size_t size, uint32_t isa, uint32_t threads, scene *out,
                    problem *why) {
    *out = (scene){.dimensions = saved_dimensions(bytes, size)};
    const swath_options options = {.struct_size = sizeof options,
                                   .dimensions = out->dimensions,
                                   .threads = threads,
                                   .isa = isa};
    if (succeeded(swath_create(&options, &out->world), why) &&
        succeeded(swath_restore(out->world, size, bytes), why) && list_bodies(out, why))
        return true;
    scene_free(out);
    return false;
}

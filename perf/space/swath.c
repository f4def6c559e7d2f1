/* Swath in 3D: whole frames, and the broad phase alone. */
#include "space/detector.h"

#include "common/support.h"

#include <stdlib.h>

enum { PAIRS_A_BODY = 64 };

typedef struct driver {
    swath_world *world;
    swath_id *ids;
    const swath_pairs *pairs;
} driver;

static void *create_empty(const solid_scene *s, uint32_t threads) {
    driver *d = allocate(1, sizeof *d);
    must(swath_create(SWATH_ARGS(swath_options, .dimensions = 3, .threads = threads,
                                 .max_contacts = (size_t)PAIRS_A_BODY * s->count),
                      &d->world));
    return d;
}

static swath_bodies poses_of(const solid_scene *s) {
    const float *at = s->poses->position, *q = s->poses->rotation;
    swath_bodies columns = {.struct_size = sizeof columns,
                            .stride = sizeof *s->poses,
                            .x = at,
                            .y = at + 1,
                            .z = at + 2};
    if (!s->spins) return columns;
    columns.qx = q;
    columns.qy = q + 1;
    columns.qz = q + 2;
    columns.qw = q + 3;
    return columns;
}

static void give_shapes(const driver *d, const solid_scene *s) {
    swath_shape *outlines = allocate(s->outline_count, sizeof *outlines);
    swath_shape *shapes = allocate(s->count, sizeof *shapes);
    for (uint32_t i = 0; i < s->count; i++) {
        swath_shape *outline = &outlines[s->bodies[i].outline];
        float corners[HULL_CORNERS][3];
        size_t count = (size_t)solid_corners(s, i, corners);
        if (!*outline) must(swath_add_shape(d->world, count, *corners, outline));
        shapes[i] = *outline;
    }
    must(swath_set_bodies(d->world, s->count, d->ids, SWATH_ARGS(swath_bodies, .shape = shapes)));
    free(shapes);
    free(outlines);
}

static void *create(const solid_scene *s, uint32_t threads) {
    driver *d = create_empty(s, threads);
    d->ids = allocate(s->count, sizeof *d->ids);
    swath_bodies poses = poses_of(s);
    must(swath_add_bodies(d->world, s->count, &poses, d->ids));
    if (s->form == FORM_SPHERE)
        must(swath_set_bodies(
            d->world, s->count, d->ids,
            SWATH_ARGS(swath_bodies, .stride = sizeof *s->bodies, .radius = s->bodies->half)));
    else
        give_shapes(d, s);
    return d;
}

static void *create_with_points(const solid_scene *s, uint32_t threads) {
    driver *d = create(s, threads);
    must(swath_set_rule(d->world, 0, 0,
                        SWATH_ARGS(swath_rule, .actions = SWATH_REPORT | SWATH_POINTS)));
    return d;
}

static void detect(void *state, const solid_scene *s, touch_list *out) {
    (void)out;
    const driver *d = state;
    swath_bodies poses = poses_of(s);
    must(swath_set_bodies(d->world, s->count, d->ids, &poses));
    must(swath_detect(d->world));
}

static const swath_world *world(void *state) {
    return ((const driver *)state)->world;
}

static void list_contacts(void *state, touch_list *out) {
    const swath_contacts *c = swath_get_contacts(world(state));
    for (size_t i = 0; i < c->count; i++)
        *touch_list_add(out, 0, 0) = (touch){
            c->a[i], c->b[i], {c->normal_x[i], c->normal_y[i], c->normal_z[i]}, c->depth[i]};
}

static void find_pairs(void *state, const solid_scene *s, touch_list *out) {
    (void)out;
    driver *d = state;
    const float *low = s->bounds->low, *high = s->bounds->high;
    must(swath_find_pairs(d->world, s->count,
                          SWATH_ARGS(swath_boxes, .stride = sizeof *s->bounds, .min_x = low,
                                     .min_y = low + 1, .min_z = low + 2, .max_x = high,
                                     .max_y = high + 1, .max_z = high + 2),
                          0, NULL, &d->pairs));
}

static void list_pairs(void *state, touch_list *out) {
    const swath_pairs *pairs = ((const driver *)state)->pairs;
    for (size_t i = 0; i < pairs->count; i++) touch_list_add(out, pairs->a[i], pairs->b[i]);
}

static void destroy(void *state) {
    driver *d = state;
    swath_destroy(d->world);
    free(d->ids);
    free(d);
}

const detector swath_contact_detector = {"swath", 0, create, detect, list_contacts, world, destroy};
const detector swath_point_detector = {
    "swath-points", 0, create_with_points, detect, list_contacts, world, destroy};
const detector swath_pair_detector = {"swath",    0,    create_empty, find_pairs,
                                      list_pairs, NULL, destroy};

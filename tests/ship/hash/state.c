#include "state.h"

#include "yard.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 3, REPLACED = 200, BOXES = 34000, TESTED_PAIRS = 300, QUERIES = 1000 };

const char *part_name(int index) {
    static const char *const names[] = {"contacts", "step-contacts", "begin-events", "end-events",
                                        "impacts",  "bodies",        "pairs",        "touches",
                                        "overlaps", "nearest",       "casts",        "denormals",
                                        "snapshot", "world-hash",    "yard"};
    return names[index];
}

/* FNV-1a. Every target that Swath supports is little-endian. */
static void mix(part *into, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; bytes && i < size; i++)
        into->hash = (into->hash ^ bytes[i]) * 0x100000001b3U + 1;
}

/* Columns of four-byte values; any may be NULL. */
static void mix_columns(part *into, size_t rows, const void *const *columns, size_t size) {
    for (size_t i = 0; i < size / sizeof *columns; i++) mix(into, columns[i], 4 * rows);
    into->rows += rows;
}

static void mix_contacts(part *into, const swath_contacts *list) {
    const void *columns[] = {list->a,        list->b,     list->normal_x, list->normal_y,
                             list->normal_z, list->depth, list->impulse};
    mix_columns(into, list->count, columns, sizeof columns);
    mix(into, list->containment, list->count);
    mix(into, list->point_count, list->count);
    for (size_t i = 0; list->point_count && i < list->count; i++)
        mix(into, &list->points[i * SWATH_CONTACT_POINTS],
            list->point_count[i] * sizeof(swath_point));
}

static void mix_events(part *into, const swath_events *list) {
    const void *columns[] = {list->a, list->b, list->flags};
    mix_columns(into, list->count, columns, sizeof columns);
}

static void mix_impacts(part *into, const swath_impacts *list) {
    const void *columns[] = {list->a,        list->b,        list->time,    list->normal_x,
                             list->normal_y, list->normal_z, list->impulse, list->point_x,
                             list->point_y,  list->point_z};
    mix_columns(into, list->count, columns, sizeof columns);
    mix(into, list->layer_a, list->count);
    mix(into, list->layer_b, list->count);
}

static void mix_bodies(part *into, const crowd *scene) {
    float(*rows)[10] = must_allocate(CROWD_BODIES, sizeof *rows), *first = rows[0];
    swath_bodies_out out = {.struct_size = sizeof out, .stride = sizeof *rows};
    out.x = &first[0], out.y = &first[1], out.velocity_x = &first[2], out.velocity_y = &first[3];
    if (scene->dimensions == 2) {
        out.angle = &first[4];
    } else {
        out.z = &first[4], out.velocity_z = &first[5];
        out.qx = &first[6], out.qy = &first[7], out.qz = &first[8], out.qw = &first[9];
    }
    must(swath_get_bodies(scene->world, CROWD_BODIES, scene->ids, &out));
    mix(into, rows, CROWD_BODIES * sizeof *rows);
    swath_id *parents = must_allocate(CROWD_BODIES, sizeof *parents);
    must(swath_get_parents(scene->world, CROWD_BODIES, scene->ids, parents));
    mix(into, parents, CROWD_BODIES * sizeof *parents);
    into->rows += CROWD_BODIES;
    free(parents);
    free(rows);
}

void state_detect(state *sum, crowd *scene) {
    must(swath_detect(scene->world));
    mix_contacts(&sum->parts[PART_CONTACTS], swath_get_contacts(scene->world));
    mix_events(&sum->parts[PART_BEGIN_EVENTS], swath_get_begin_events(scene->world));
}

static void replace_some(crowd *scene) {
    swath_id *ids = scene->ids + random_below(&scene->random, CROWD_ALONE - REPLACED);
    placed *bodies = crowd_draw(scene, REPLACED);
    const swath_bodies columns = crowd_columns(scene, bodies);
    must(swath_remove_bodies(scene->world, REPLACED, ids));
    must(swath_add_bodies(scene->world, REPLACED, &columns, ids));
    free(bodies);
}

void state_step(state *sum, crowd *scene) {
    replace_some(scene);
    must(swath_step(scene->world, 0x1p-6f));
    mix_contacts(&sum->parts[PART_STEP_CONTACTS], swath_get_contacts(scene->world));
    mix_events(&sum->parts[PART_BEGIN_EVENTS], swath_get_begin_events(scene->world));
    mix_events(&sum->parts[PART_END_EVENTS], swath_get_end_events(scene->world));
    mix_impacts(&sum->parts[PART_IMPACTS], swath_get_impacts(scene->world));
    mix_bodies(&sum->parts[PART_BODIES], scene);
}

/* Makes each body's velocity the far corner of a box that starts at its position. */
static swath_boxes as_boxes(const crowd *scene, placed *bodies, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            bodies[i].velocity[axis] = bodies[i].at[axis] + bodies[i].damping;
    const swath_bodies columns = crowd_columns(scene, bodies);
    return (swath_boxes){sizeof(swath_boxes), columns.stride,    columns.x,
                         columns.y,           columns.z,         columns.velocity_x,
                         columns.velocity_y,  columns.velocity_z};
}

static void mix_pairs(part *into, const swath_pairs *list) {
    const void *columns[] = {list->a, list->b};
    mix_columns(into, list->count, columns, sizeof columns);
}

void state_find_pairs(state *sum, crowd *scene) {
    placed *bodies = crowd_draw(scene, BOXES + QUERIES);
    const swath_boxes many = as_boxes(scene, bodies, BOXES);
    const swath_boxes few = as_boxes(scene, bodies + BOXES, QUERIES);
    const swath_pairs *pairs = NULL;
    must(swath_find_pairs(scene->world, BOXES, &many, 0, NULL, &pairs));
    mix_pairs(&sum->parts[PART_PAIRS], pairs);
    must(swath_find_pairs(scene->world, BOXES, &many, QUERIES, &few, &pairs));
    mix_pairs(&sum->parts[PART_PAIRS], pairs);
    free(bodies);
}

void state_test_pairs(state *sum, crowd *scene) {
    part *into = &sum->parts[PART_TOUCHES];
    for (int i = 0; i < TESTED_PAIRS; i++) {
        placed *two = crowd_draw(scene, 2);
        for (int axis = 0; axis < 3; axis++)
            two[1].at[axis] = two[0].at[axis] + two[1].spin[axis] * 0.5f;
        const swath_bodies a = crowd_columns(scene, two), b = crowd_columns(scene, two + 1);
        swath_touch touch = {.struct_size = sizeof touch};
        must(swath_test_pair(scene->world, &a, &b, &touch));
        const float found[] = {touch.depth, touch.normal_x, touch.normal_y, touch.normal_z};
        mix(into, found, sizeof found);
        mix(into, &touch.containment, sizeof touch.containment);
        mix(into, touch.points, touch.point_count * sizeof *touch.points);
        into->rows += touch.touching;
        free(two);
    }
}

static void mix_hits(part *into, const swath_hits *list) {
    const void *columns[] = {list->body,     list->distance, list->fraction,
                             list->point_x,  list->point_y,  list->point_z,
                             list->normal_x, list->normal_y, list->normal_z};
    mix_columns(into, list->count, columns, sizeof columns);
    mix(into, list->first, (QUERIES + 1) * sizeof *list->first);
}

void state_query(state *sum, const crowd *scene) {
    crowd *copy = must_allocate(1, sizeof *copy); /* For a generator of its own. */
    *copy = *scene;
    placed *bodies = crowd_draw(copy, QUERIES);
    const swath_world *world = scene->world;
    const swath_bodies shapes = crowd_columns(scene, bodies);
    const swath_bodies places = {.struct_size = sizeof places,
                                 .stride = shapes.stride,
                                 .x = shapes.x,
                                 .y = shapes.y,
                                 .z = shapes.z,
                                 .radius = shapes.mass};
    const swath_filter capped = {.struct_size = sizeof capped, .max_hits = 3};
    swath_query *query = NULL;
    const swath_hits *hits = NULL;
    must(swath_create_query(world, &query));
    must(swath_query_shapes(world, query, QUERIES, &shapes, NULL, &hits));
    mix_hits(&sum->parts[PART_OVERLAPS], hits);
    must(swath_query_nearest(world, query, QUERIES, &places, &capped, &hits));
    mix_hits(&sum->parts[PART_NEAREST], hits);
    must(swath_query_casts(world, query, QUERIES, &shapes, &capped, &hits));
    mix_hits(&sum->parts[PART_CASTS], hits);
    const swath_boxes boxes = as_boxes(scene, bodies, QUERIES);
    must(swath_query_boxes(world, query, QUERIES, &boxes, &capped, &hits));
    mix_hits(&sum->parts[PART_OVERLAPS], hits);
    swath_destroy_query(query);
    free(bodies);
    free(copy);
}

/* Some vector units flush these to zero whatever their mode. */
static void mix_denormals(part *into, const swath_options *options) {
    enum { COUNT = 64 };
    float x[COUNT], radius[COUNT];
    swath_id ids[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t words[] = {i * 1000, 400 + i * 7};
        memcpy(&x[i], &words[0], sizeof *x);
        memcpy(&radius[i], &words[1], sizeof *radius);
    }
    swath_world *world = NULL;
    must(swath_create(options, &world));
    must(swath_add_bodies(
        world, COUNT, SWATH_ARGS(swath_bodies, .x = x, .radius = radius, .velocity_y = x), ids));
    must(swath_step(world, 0.5f));
    mix_contacts(into, swath_get_contacts(world));
    must(swath_get_bodies(world, COUNT, ids, SWATH_ARGS(swath_bodies_out, .y = x)));
    mix(into, x, sizeof x);
    swath_destroy(world);
}

static void mix_world_hash(part *into, const swath_world *world) {
    uint64_t hash = 0;
    must(swath_get_hash(world, &hash));
    mix(into, &hash, sizeof hash);
    into->rows++;
}

/* The crowd goes on in a new world, from a snapshot. */
static void move_to_new_world(state *sum, crowd *scene, const swath_options *options) {
    size_t size = 0;
    must(swath_save(scene->world, 0, NULL, &size));
    void *bytes = must_allocate(size, 1);
    must(swath_save(scene->world, size, bytes, &size));
    mix(&sum->parts[PART_SNAPSHOT], bytes, size);
    sum->parts[PART_SNAPSHOT].rows += size;
    mix_world_hash(&sum->parts[PART_WORLD_HASH], scene->world);
    swath_destroy(scene->world);
    must(swath_create(options, &scene->world));
    must(swath_restore(scene->world, size, bytes));
    must(swath_trim(scene->world));
    free(bytes);
}

static void mix_yard(part *into, const swath_options *options) {
    swath_world *world = yard_create(options);
    for (uint32_t step = 0; step < STEPS; step++) {
        yard_step(world, options->dimensions, step);
        mix_contacts(into, swath_get_contacts(world));
        const swath_broken_joints *broken = swath_get_broken_joints(world);
        mix(into, broken->ids, broken->count * sizeof *broken->ids);
    }
    mix_world_hash(into, world);
    swath_destroy(world);
}

state state_of_run(const swath_options *options) {
    state sum = {0};
    crowd *scene = crowd_create(options);
    state_detect(&sum, scene);
    for (int i = 1; i < STEPS; i++) state_step(&sum, scene);
    move_to_new_world(&sum, scene, options);
    state_step(&sum, scene);
    mix_world_hash(&sum.parts[PART_WORLD_HASH], scene->world);
    state_query(&sum, scene);
    state_find_pairs(&sum, scene);
    state_test_pairs(&sum, scene);
    crowd_destroy(scene);
    mix_denormals(&sum.parts[PART_DENORMALS], options);
    mix_yard(&sum.parts[PART_YARD], options);
    return sum;
}

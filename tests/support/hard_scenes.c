#include "hard_scenes.h"

#include <math.h>
#include <stdlib.h>

enum { CLUSTER_COUNT = 64, ANY_AXIS = 3 };

static double draw(site *on, double low, double high) {
    return random_between(&on->random, low, high);
}

/* The width of a square or cube with one body to a unit. */
static double side_of(const site *on) {
    return pow((double)on->count, 1.0 / on->model->dimensions);
}

static void scatter(site *on, body *b, double origin, double side) {
    for (uint32_t axis = 0; axis < on->model->dimensions; axis++)
        b->position[axis] = (float)(origin + side * draw(on, 0, 1));
}

static void even(site *on, size_t number, body *b) {
    (void)number;
    scatter(on, b, 0, side_of(on));
    b->radius = 0.4F;
}

static void on_line(const site *on, uint32_t along, double distance, body *b) {
    for (uint32_t axis = 0; axis < on->model->dimensions; axis++)
        if (axis == along || along == ANY_AXIS) b->position[axis] = (float)distance;
    b->radius = 1;
}

static void first_axis(site *on, size_t number, body *b) {
    on_line(on, 0, 1.5 * (double)number, b);
}

static void second_axis(site *on, size_t number, body *b) {
    on_line(on, 1, -1.5 * (double)number, b);
}

static void last_axis(site *on, size_t number, body *b) {
    (void)number;
    on_line(on, on->model->dimensions - 1, draw(on, 0, 2) * (double)on->count, b);
}

static void diagonal(site *on, size_t number, body *b) {
    on_line(on, ANY_AXIS, (double)number, b);
}

static void cross_of_points(site *on, size_t number, body *b) {
    const size_t spot = number / 2, axes = on->model->dimensions;
    b->position[spot % axes] = (float)spot - (float)on->count / 4 + 0.25F;
}

/* Two bodies on each point of a lattice, so every coordinate is shared by very many. */
static void on_lattice(const site *on, size_t number, float spacing, body *b) {
    const size_t side = (size_t)1 << (int)ceil(log2(side_of(on)));
    size_t rest = number / 2;
    for (uint32_t axis = 0; axis < on->model->dimensions; axis++, rest /= side)
        b->position[axis] = (float)(rest % side) * spacing;
}

static void equal_coordinates(site *on, size_t number, body *b) {
    on_lattice(on, number, 3, b);
    b->radius = 1;
}

static void sparse_lattice(site *on, size_t number, body *b) {
    on_lattice(on, number, 65536, b);
    b->radius = 0.5F;
}

static void denormals(site *on, size_t number, body *b) {
    on_lattice(on, number, 0x1p-143F, b);
    b->radius = 0x1p-146F;
}

/* Each power of ten has as many bodies as the next, in a region that suits their size. */
static void sizes_apart(site *on, size_t number, body *b) {
    (void)number;
    const double size = pow(10, draw(on, -3, 4));
    scatter(on, b, size * side_of(on), size * side_of(on));
    b->radius = (float)(size / 2);
}

/* Sizes from 0.001 to 10,000 in one region, with ever fewer of the large ones. */
static void sizes_together(site *on, size_t number, body *b) {
    const double large = 1e4 / pow((double)number + 1, 1.0 / on->model->dimensions);
    scatter(on, b, 0, 4e4);
    b->radius = (float)(number % 2 ? pow(10, draw(on, -3, 0)) : large) / 2;
}

/* Dense specks, and a few more giants of many sizes: the median is one or the other by a hair. */
static void specks_and_giants(site *on, size_t number, body *b) {
    const double size = number % 20 < 8 ? 0.001 : pow(10, draw(on, 1, 4));
    scatter(on, b, size * side_of(on), size * side_of(on));
    b->radius = (float)(size / 2);
}

static void add_wall(site *on, float x, float y, float z) {
    const uint32_t axes = on->model->dimensions;
    float ends[6] = {0};
    ends[axes] = x, ends[axes + 1] = y, ends[axes + 2] = z;
    on->wall = model_add_shape(on->model, 2, ends);
}

static void add_diagonal_wall(site *on) {
    const float length = on->model->dimensions == 2 ? 32 : 9;
    add_wall(on, length, length, length);
}

static void diagonal_walls(site *on, size_t number, body *b) {
    even(on, number, b);
    if (number % 50) return;
    b->shape = on->wall;
    b->radius = 0.05F;
    b->motion = SWATH_STATIC;
}

static void add_long_wall(site *on) {
    add_wall(on, 1e5F, 0, 0);
}

/* Every other body is a wall as long as the world, with a ball that rests on it. */
static void stacked_beams(site *on, size_t number, body *b) {
    b->position[1] = (float)(number - number % 2);
    b->radius = 0.25F;
    if (number % 2 == 0) {
        b->shape = on->wall;
        return;
    }
    b->position[0] = (float)draw(on, 0, 1e5);
    b->position[1] += 0.375F;
}

static void stacked_walls(site *on, size_t number, body *b) {
    stacked_beams(on, number, b);
    if (b->shape) b->motion = SWATH_STATIC;
}

static void near_the_limit(site *on, size_t number, body *b) {
    scatter(on, b, 0.999 * SWATH_MAX_VALUE, -512 * side_of(on));
    b->position[number % 2] *= -1;
    b->radius = 256;
}

static void far_clusters(site *on, size_t number, body *b) {
    generator cluster = {number % CLUSTER_COUNT};
    const double width = side_of(on) / 256;
    for (uint32_t axis = 0; axis < on->model->dimensions; axis++) {
        const double centre = random_between(&cluster, -3e4, 3e4);
        b->position[axis] = (float)(centre + draw(on, 0, width));
    }
    b->radius = 0.005F;
}

/* Half the bodies are a thousand times smaller, and as much closer together. */
static void dust_in_a_crowd(site *on, size_t number, body *b) {
    even(on, number, b);
    if (number % 2) return;
    scatter(on, b, -2, side_of(on) / 1000);
    b->radius /= 1000;
}

/* Points have no size that could tell the two densities apart. */
static void points_in_a_knot(site *on, size_t number, body *b) {
    on_lattice(on, number, number / 2 % 8 ? 1000 : 0x1p-20F, b);
}

static void crowd_beside_a_lattice(site *on, size_t number, body *b) {
    even(on, number, b);
    if (number / 2 % 2) on_lattice(on, number, -4096, b);
}

/* Rooms of fifty, on the points of a lattice. */
static void copied_rooms(site *on, size_t number, body *b) {
    on_lattice(on, number / 25, 1024, b);
    for (uint32_t axis = 0; axis < on->model->dimensions; axis++)
        b->position[axis] += (float)draw(on, 0, 6);
    b->radius = 0.4F;
}

static void ignore_within_layer_one(site *on) {
    model_set_rule(on->model, 1, 1, SWATH_IGNORE, 0);
}

static void pile_of_ghosts(site *on, size_t number, body *b) {
    if (number % 10) {
        b->layer = 1;
        b->position[0] = -3;
    } else if (number) {
        even(on, number, b);
    } else {
        b->position[0] = -3.5F;
        b->radius = 1;
    }
}

static void ignore_all_but_layer_zero(site *on) {
    for (uint32_t a = 1; a < 4; a++)
        for (uint32_t b = a; b < 4; b++) model_set_rule(on->model, a, b, SWATH_IGNORE, 0);
}

static void dense_layers(site *on, size_t number, body *b) {
    b->layer = number < 2 ? 0 : 1 + (uint32_t)(number % 3);
    b->radius = 1;
    scatter(on, b, 0, 4);
}

static void set_distinct_rules(site *on) {
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++)
            if (random_chance(&on->random, 0.5)) model_set_rule(on->model, a, b, SWATH_IGNORE, 0);
}

static void every_layer(site *on, size_t number, body *b) {
    even(on, number, b);
    b->layer = (uint32_t)(number % SWATH_LAYERS);
    b->motion = number % 5 ? SWATH_DYNAMIC : SWATH_STATIC;
}

static void under_a_giant(site *on, size_t number, body *b) {
    even(on, number, b);
    if (number == 0) b->radius = 2 * (float)side_of(on);
}

static void pile_of_statics(site *on, size_t number, body *b) {
    pile_of_ghosts(on, number, b);
    if (b->layer) b->motion = SWATH_STATIC;
}

/* Ghosts lie in a pile of walls that stop only the other movers, with which they alternate. */
static void ghosts_in_walls(site *on, size_t number, body *b) {
    even(on, number, b);
    b->layer = (uint32_t)(number % 3);
    if (b->layer) scatter(on, b, -5, 1);
    if (b->layer == 2) b->motion = SWATH_STATIC;
}

const hard_scene hard_scenes[] = {
    {"even", even, 3, 0, NULL, false},
    {"first axis", first_axis, 1, 0, NULL, false},
    {"second axis", second_axis, 1, 0, NULL, false},
    {"last axis", last_axis, 2, 0, NULL, false},
    {"diagonal", diagonal, 2, 0, NULL, false},
    {"cross of points", cross_of_points, 1, 0, NULL, false},
    {"equal coordinates", equal_coordinates, 1, 0, NULL, false},
    {"sparse lattice", sparse_lattice, 1, 0, NULL, false},
    {"denormals", denormals, 1, 0, NULL, false},
    {"sizes apart", sizes_apart, 3, 0, NULL, false},
    {"sizes together", sizes_together, 3, 0, NULL, false},
    {"specks and giants", specks_and_giants, 3, 0, NULL, false},
    {"diagonal walls", diagonal_walls, 25, 0, add_diagonal_wall, false},
    {"stacked walls", stacked_walls, 1, 0, add_long_wall, false},
    {"stacked beams", stacked_beams, 1, 0, add_long_wall, false},
    {"near the limit", near_the_limit, 3, 0, NULL, false},
    {"far clusters", far_clusters, 6, 0, NULL, false},
    {"dust in a crowd", dust_in_a_crowd, 2, 0, NULL, false},
    {"points in a knot", points_in_a_knot, 1, 0, NULL, true},
    {"crowd beside a lattice", crowd_beside_a_lattice, 2, 0, NULL, true},
    {"copied rooms", copied_rooms, 2, 0, NULL, true},
    {"pile of ghosts", pile_of_ghosts, 2, 1 << 1, ignore_within_layer_one, false},
    {"pile of statics", pile_of_statics, 2, 1 << 1, NULL, false},
    {"dense layers", dense_layers, 2, 7 << 1, ignore_all_but_layer_zero, false},
    {"ghosts in walls", ghosts_in_walls, 2, 3 << 1, ignore_all_but_layer_zero, false},
    {"every layer", every_layer, 3, 0, set_distinct_rules, false},
    {"under a giant", under_a_giant, 4, 0, NULL, false},
};
const size_t hard_scene_count = COUNT_OF(hard_scenes);

void hard_scene_fill(const hard_scene *wanted, model *m, size_t count) {
    site on = {.model = m, .count = count, .random = {count}};
    if (wanted->prepare) wanted->prepare(&on);
    body *bodies = zeroed(count, sizeof *bodies);
    for (size_t i = 0; i < count; i++) {
        bodies[i] = body_default();
        wanted->place(&on, i, &bodies[i]);
    }
    model_add(m, count, bodies, COLUMN_ALL, NULL);
    free(bodies);
}

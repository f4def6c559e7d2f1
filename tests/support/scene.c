#include "scene.h"

#include <math.h>
#include <stdlib.h>

#define TURN 6.283185307179586

enum { MOST_CORNERS = 64, MOST_HULL_CORNERS = 20, CLUSTER_COUNT = 5 };

static double draw(scene *s, double low, double high) {
    return random_between(&s->random, low, high);
}

static bool chance(scene *s, double share) {
    return random_chance(&s->random, share);
}

static bool in_3d(const scene *s) {
    return s->model->dimensions == 3;
}

/* The width of a square or cube in which each body meets a few others. */
static double side_of(const scene *s) {
    const double count = (double)s->recipe.count;
    return in_3d(s) && s->recipe.layout != FLAT ? 1.1 * cbrt(count) : 1.2 * sqrt(count);
}

static double draw_size(scene *s) {
    return s->recipe.scale * pow(10, s->recipe.size_decades * draw(s, -0.8, 0.2));
}

/* Corners on an ellipse, either way round, and sometimes not around the body's position. */
static swath_shape add_polygon(scene *s, size_t corners, double size) {
    float vertices[2 * MOST_CORNERS];
    const double wide = size * draw(s, 0.2, 1), high = size * draw(s, 0.2, 1);
    const double shift = chance(s, 0.25) ? size * draw(s, -2, 2) : 0;
    const double step = (chance(s, 0.5) ? TURN : -TURN) / (double)corners;
    for (size_t i = 0; i < corners; i++) {
        const double angle = step * ((double)i + draw(s, 0, 0.6));
        vertices[2 * i] = (float)(shift + wide * cos(angle));
        vertices[2 * i + 1] = (float)(high * sin(angle));
    }
    return model_add_shape(s->model, corners, vertices);
}

/* Corners on an ellipsoid, which is sometimes flat, and sometimes not around the body's position.
 */
static swath_shape add_hull(scene *s, size_t corners, double size) {
    float vertices[3 * MOST_HULL_CORNERS];
    double half[3];
    for (size_t axis = 0; axis < 3; axis++) half[axis] = size * draw(s, 0.2, 1);
    if (chance(s, 0.15)) half[random_below(&s->random, 3)] = 0;
    const double shift = chance(s, 0.25) ? size * draw(s, -2, 2) : 0;
    for (size_t i = 0; i < corners; i++) {
        const double height = draw(s, -1, 1), angle = draw(s, 0, TURN);
        const double ring = sqrt(1 - height * height);
        vertices[3 * i] = (float)(shift + half[0] * ring * cos(angle));
        vertices[3 * i + 1] = (float)(half[1] * ring * sin(angle));
        vertices[3 * i + 2] = (float)(half[2] * height);
    }
    return model_add_shape(s->model, corners, vertices);
}

static swath_shape add_box(scene *s, double size) {
    float half[3] = {0};
    for (size_t axis = 0; axis < s->model->dimensions; axis++)
        half[axis] =
            (float)(size * (s->recipe.layout == LATTICE ? 0.5 : draw(s, 0.1, axis ? 0.6 : 1)));
    return in_3d(s) ? model_add_box_3d(s->model, half[0], half[1], half[2])
                    : model_add_box(s->model, half[0], half[1]);
}

static swath_shape add_shape(scene *s, size_t number, double size) {
    static const size_t corners[] = {0, 2, 3, 0, 4, 5, 2, 8, 1, 6, 7, 3, 9, 12, 17, 4};
    if (s->recipe.shapes == CIRCLES) return 0;
    size_t count = number == SCENE_SHAPES - 1 ? MOST_CORNERS : corners[number % COUNT_OF(corners)];
    if (s->recipe.shapes == SMALL_SHAPES && count > 8) count = 4;
    if (count == 0 || s->recipe.shapes == BOXES) return add_box(s, size);
    if (!in_3d(s)) return add_polygon(s, count, size);
    return add_hull(s, count < MOST_HULL_CORNERS ? count : MOST_HULL_CORNERS, size);
}

static void draw_position(scene *s, float *position) {
    const double side = side_of(s), line = 0.6 * (double)s->recipe.count;
    const double u = draw(s, -0.5, 0.5), v = draw(s, -0.5, 0.5);
    const double w = in_3d(s) ? draw(s, -0.5, 0.5) : 0;
    double x = 0, y = 0, z = 0;
    switch (s->recipe.layout) {
    case UNIFORM: x = side * u, y = side * v, z = side * w; break;
    case FLAT: x = side * u, z = side * w; break;
    case STACK: x = v / 2, y = w / 2, z = line * u; break;
    case ROW: x = line * u; break;
    case COLUMN: y = line * u; break;
    case DIAGONAL: x = line * u / 2, y = v - x, z = w + x; break;
    case RING: x = (line / 8 + v) * cos(TURN * u), y = (line / 8 + v) * sin(TURN * u), z = w; break;
    case LATTICE: x = floor(side * u), y = floor(side * v), z = floor(side * w); break;
    case ONE_SPOT: break;
    case CLUSTERS: {
        const double cluster = random_below(&s->random, CLUSTER_COUNT);
        x = side * (7 * cluster * cluster + u / 3);
        y = side * (40 * fmod(cluster, 2) + v / 3);
        z = side * (11 * fmod(cluster, 3) + w / 3);
    }
    }
    if (chance(s, s->recipe.strays)) {
        const double distance = pow(10, draw(s, 3, 6));
        double *far = in_3d(s) && chance(s, 0.3) ? &z : chance(s, 0.5) ? &x : &y;
        *far = chance(s, 0.5) ? distance : -distance;
    }
    position[0] = (float)((x + s->recipe.origin[0]) * s->recipe.scale);
    position[1] = (float)((y + s->recipe.origin[1]) * s->recipe.scale);
    if (in_3d(s)) position[2] = (float)((z + s->recipe.origin[2]) * s->recipe.scale);
}

void scene_rotation(scene *s, float rotation[4]) {
    const bool square = chance(s, 0.15), about_axis = chance(s, 0.15);
    const size_t kept = random_below(&s->random, 3);
    for (size_t i = 0; i < 4; i++) {
        rotation[i] = (float)(square ? random_integer(&s->random, -1, 1) : draw(s, -2, 2));
        if (about_axis && i < 3 && i != kept) rotation[i] = 0;
    }
    if (rotation[3] == 0 && rotation[kept] == 0) rotation[3] = 1;
}

static void draw_geometry(scene *s, body *b) {
    const bool giant = chance(s, s->recipe.giants), exact = s->recipe.layout == LATTICE;
    const bool boxes = s->recipe.shapes == BOXES;
    const double size = giant ? s->recipe.scale * side_of(s) / 2 : draw_size(s);
    if (boxes || chance(s, 0.7))
        b->shape = giant ? s->giant_shapes[random_below(&s->random, SCENE_GIANT_SHAPES)]
                         : s->shapes[random_below(&s->random, SCENE_SHAPES)];
    if (boxes) return;
    const bool turned = !exact && chance(s, 0.8);
    if (turned && in_3d(s)) scene_rotation(s, b->rotation);
    if (turned && !in_3d(s)) b->angle = (float)draw(s, -7, 7);
    if (chance(s, b->shape ? 0.3 : 0.95))
        b->radius = (float)(size * (exact ? 0.5 : draw(s, 0.05, 0.7)));
}

/* Spread over the whole range, so that layer 31 is used too. */
static uint32_t draw_layer(scene *s) {
    const uint32_t layers = s->recipe.layers;
    return layers > 1 ? random_below(&s->random, layers) * (SWATH_LAYERS - 1) / (layers - 1) : 0;
}

static void draw_drives(scene *s, body *b) {
    for (size_t axis = 0; axis < s->model->dimensions; axis++)
        b->target_velocity[axis] = (float)draw(s, -5, 5);
    if (chance(s, 0.5)) b->max_acceleration = (float)draw(s, 0, 100);
    if (chance(s, 0.5)) b->gravity_scale = (float)random_integer(&s->random, -1, 2);
    if (chance(s, 0.2)) b->rank = random_below(&s->random, 4) * 0x55555555U;
}

body scene_body(scene *s) {
    body b = body_default();
    draw_position(s, b.position);
    draw_geometry(s, &b);
    b.layer = draw_layer(s);
    b.owner = random_below(&s->random, 4) * 0x55555555U;
    if (chance(s, 0.1)) b.motion = SWATH_KINEMATIC;
    if (chance(s, s->recipe.statics)) b.motion = SWATH_STATIC;
    for (size_t axis = 0; axis < s->model->dimensions; axis++)
        b.velocity[axis] = (float)draw(s, -1, 1);
    b.mass = (float)draw(s, 0.5, 2);
    if (s->recipe.driven) draw_drives(s, &b);
    return b;
}

/* A column that a world never gets is never allocated, which is a path of its own. */
static uint32_t columns_of(const recipe *r) {
    uint32_t sets = COLUMN_POSITION;
    if (r->shapes != BOXES) sets |= COLUMN_RADIUS;
    if (r->shapes != CIRCLES) sets |= COLUMN_SHAPE;
    if (r->shapes != BOXES && r->shapes != CIRCLES) sets |= COLUMN_TURN;
    if (r->layers) sets |= COLUMN_LAYER | COLUMN_OWNER | COLUMN_VELOCITY | COLUMN_MASS;
    if (r->statics > 0) sets |= COLUMN_MOTION;
    if (r->driven) sets |= COLUMN_DRIVES;
    return sets;
}

static void set_random_rule(scene *s) {
    static const uint32_t choices[] = {
        0,
        SWATH_IGNORE,
        SWATH_IGNORE,
        SWATH_SEPARATE,
        SWATH_REPORT,
        SWATH_REPORT | SWATH_CONTAINMENT,
        SWATH_REPORT | SWATH_POINTS,
        SWATH_REPORT | SWATH_SEPARATE | SWATH_CONTAINMENT | SWATH_POINTS,
    };
    const uint32_t layer_a = draw_layer(s), layer_b = draw_layer(s);
    const uint32_t actions = choices[random_below(&s->random, COUNT_OF(choices))];
    const uint32_t same_owner = choices[random_below(&s->random, COUNT_OF(choices))];
    model_set_rule(s->model, layer_a, layer_b, actions, chance(s, 0.5) ? same_owner : 0);
}

static body *draw_bodies(scene *s, size_t count) {
    body *bodies = zeroed(count, sizeof *bodies);
    for (size_t i = 0; i < count; i++) bodies[i] = scene_body(s);
    return bodies;
}

static void add_bodies(scene *s, size_t count) {
    body *bodies = draw_bodies(s, count);
    model_add(s->model, count, bodies, columns_of(&s->recipe), NULL);
    free(bodies);
}

scene scene_create(const recipe *wanted, uint64_t seed, const swath_options *options) {
    swath_options chosen = options ? *options : (swath_options){.struct_size = sizeof chosen};
    if (wanted->dimensions) chosen.dimensions = wanted->dimensions;
    scene s = {.recipe = *wanted, .model = model_create(&chosen), .random = {seed}};
    if (s.recipe.scale == 0) s.recipe.scale = 1;
    for (size_t i = 0; i < SCENE_SHAPES; i++) s.shapes[i] = add_shape(&s, i, draw_size(&s));
    for (size_t i = 0; i < SCENE_GIANT_SHAPES; i++)
        s.giant_shapes[i] = add_shape(&s, i, s.recipe.scale * side_of(&s));
    for (uint32_t i = 0; i < wanted->layers * wanted->layers / 2; i++) set_random_rule(&s);
    if (wanted->details)
        model_set_rule(s.model, 0, 0, SWATH_REPORT | SWATH_CONTAINMENT | SWATH_POINTS, 0);
    add_bodies(&s, wanted->count);
    return s;
}

/* Picks a share of the bodies, in index order, and returns how many. */
static size_t pick(scene *s, double share, bool statics_too, swath_id *ids) {
    size_t count = 0;
    for (size_t i = 0; i < s->model->index_limit; i++) {
        const bool eligible = statics_too || s->model->bodies[i].motion != SWATH_STATIC;
        if (s->model->ids[i] && eligible && chance(s, share)) ids[count++] = s->model->ids[i];
    }
    return count;
}

static void nudge_movers(scene *s, swath_id *ids) {
    const size_t count = pick(s, chance(s, 0.5) ? 1 : 0.7, false, ids);
    const bool keeps_layout = s->recipe.layout != UNIFORM && s->recipe.layout != CLUSTERS;
    body *bodies = zeroed(count, sizeof *bodies);
    for (size_t i = 0; i < count; i++) {
        bodies[i] = s->model->bodies[SWATH_INDEX(ids[i])];
        for (size_t axis = 0; axis < s->model->dimensions; axis++)
            bodies[i].position[axis] += (float)(s->recipe.scale * draw(s, -0.5, 0.5));
        if (keeps_layout) draw_position(s, bodies[i].position);
    }
    model_set(s->model, count, ids, bodies, COLUMN_POSITION);
    free(bodies);
}

/* From a handful of bodies to a third of them: few and many changes take different paths. */
static double draw_share(scene *s) {
    return chance(s, 0.5) ? 3 / ((double)s->recipe.count + 9) : draw(s, 0, 0.3);
}

static void alter_bodies(scene *s, swath_id *ids) {
    const size_t count = pick(s, draw_share(s), true, ids);
    for (size_t i = 1; i < count; i++) {
        const size_t other = random_below(&s->random, i + 1);
        const swath_id moved = ids[i];
        ids[i] = ids[other];
        ids[other] = moved;
    }
    body *bodies = draw_bodies(s, count);
    const uint32_t sets = random_below(&s->random, COLUMN_WHOLE + 1) & columns_of(&s->recipe);
    model_set(s->model, count, ids, bodies, sets);
    free(bodies);
}

void scene_churn(scene *s) {
    swath_id *ids = zeroed(s->model->index_limit, sizeof *ids);
    s->model->strided = chance(s, 0.3);
    if (chance(s, 0.9)) nudge_movers(s, ids);
    if (chance(s, 0.6)) alter_bodies(s, ids);
    if (chance(s, 0.6)) model_remove(s->model, pick(s, draw_share(s), true, ids), ids);
    if (chance(s, 0.6)) add_bodies(s, (size_t)(draw_share(s) * (double)s->recipe.count + 0.8));
    if (s->recipe.layers && chance(s, 0.4)) set_random_rule(s);
    free(ids);
}

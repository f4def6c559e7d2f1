/* Where each scene puts its bodies. Figures are comparable only while these stay as they are. */
#include "scenes/scenes.h"

#include <math.h>

/* What a layout knows: body i of n, and two draws from [0, 1). */
typedef struct draw {
    int i;
    double n, bearing, roll, u;
    uint64_t *rng;
} draw;

double scene_random(uint64_t *state, double low, double high) {
    uint64_t z = (*state += 0x9E3779B97F4A7C15U);
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return low + (high - low) * (double)((z ^ (z >> 31)) >> 11) / 9007199254740992.0;
}

static void make_polygon(scene_body *body, int count, double rx, double ry) {
    body->vertex_count = count;
    body->radius = 0;
    for (int i = 0; i < count; i++) {
        body->vertices[i][0] = (float)(rx * cos(2 * SCENE_PI * (i + 0.5) / count));
        body->vertices[i][1] = (float)(ry * sin(2 * SCENE_PI * (i + 0.5) / count));
    }
}

static void set_spinning(scene_body *body, const draw *d) {
    body->angle = d->bearing;
    body->spin = scene_random(d->rng, -0.03, 0.03);
}

static void place_in_square(scene_body *body, uint64_t *rng, double area) {
    for (int axis = 0; axis < 2; axis++)
        body->home[axis] = scene_random(rng, -0.5, 0.5) * sqrt(area);
}

static void place_on_ring(scene_body *body, uint64_t *rng, double distance) {
    double bearing = scene_random(rng, 0, 2 * SCENE_PI);
    body->home[0] += distance * cos(bearing);
    body->home[1] += distance * sin(bearing);
}

static void head_along(scene_body *body, int axis) {
    body->heading[axis] = 1;
    body->heading[!axis] = 0;
}

static void make_bullet(scene_body *body, double speed_up) {
    body->radius = 0.15F;
    body->speed *= speed_up;
    body->travel = 8 * speed_up;
}

/* Circles cover 30% of a square. */
static void uniform(scene_body *body, const draw *d) {
    place_in_square(body, d->rng, 2.6 * d->n);
}

/* A crowd, densest at its centre, and fast bullets. */
static void horde(scene_body *body, const draw *d) {
    place_on_ring(body, d->rng, sqrt(1.3 * d->n / SCENE_PI) * pow(d->u, 0.6));
    if (d->roll < 0.05) {
        make_bullet(body, 8);
        body->layer = 1;
    } else if (d->roll < 0.35) {
        double size = 0.425 + 0.05 * (d->i % 4);
        body->outline = 1 + d->i % 12;
        make_polygon(body, 4 + d->i % 3, 1.3 * size, size);
        set_spinning(body, d);
    }
}

/* Still points of food, and cells of radius 1 to 100. */
static void arena(scene_body *body, const draw *d) {
    place_in_square(body, d->rng, 12.0 * d->n);
    if (d->roll < 0.9) {
        body->radius = 0;
        body->is_static = true;
        body->layer = 1;
    } else {
        body->radius = (float)fmin(100, pow(1 - d->u, -0.5));
    }
}

/* 32 packs on a nearly empty map, and 8 far strays. */
static void clusters(scene_body *body, const draw *d) {
    uint64_t pack = 1000 + (uint64_t)(d->roll * 32);
    place_in_square(body, &pack, 2000.0 * d->n);
    place_on_ring(body, d->rng, 0.06 * sqrt(d->n) * sqrt(-2 * log(1 - d->u)));
    if (d->i < 8) place_on_ring(body, d->rng, 1e6);
}

static void place_in_corridor(scene_body *body, const draw *d, int along, double length) {
    body->home[along] = (d->u - 0.5) * length;
    body->home[!along] = (d->roll - 0.5) * 8;
    head_along(body, along);
}

/* Two corridors, so that no one axis is good, and 4 long walls. */
static void cross(scene_body *body, const draw *d) {
    int along = d->i % 2;
    double length = d->n / 8.0;
    place_in_corridor(body, d, along, length);
    if (d->i >= 4) return;
    double half_x = along ? 0.5 : length / 2, half_y = along ? length / 2 : 0.5;
    make_polygon(body, 4, half_x * sqrt(2), half_y * sqrt(2));
    body->home[along] = 0;
    body->home[!along] = d->i < 2 ? -4.5 : 4.5;
    body->is_static = true;
}

/* 95% static boxes of scenery, 5% movers. */
static void calm(scene_body *body, const draw *d) {
    place_in_square(body, d->rng, 4.0 * d->n);
    if (d->roll >= 0.95) return;
    double size = 0.425 + 0.05 * (d->i % 4);
    body->outline = 1 + d->i % 4;
    make_polygon(body, 4, 1.4 * size, 1.4 * size);
    body->is_static = true;
}

/* Spinning 3- to 8-gons, no two alike. */
static void polygons(scene_body *body, const draw *d) {
    double size = body->radius;
    place_in_square(body, d->rng, 1.6 * d->n);
    make_polygon(body, 3 + d->i % 6, 1.4 * size, size);
    set_spinning(body, d);
}

/* A crush: every circle touches about ten others. */
static void pile(scene_body *body, const draw *d) {
    place_on_ring(body, d->rng, sqrt(0.3 * d->n / SCENE_PI * d->u));
}

/* As uniform, but 1 body in 32 is replaced each frame. */
static void churn(scene_body *body, const draw *d) {
    uniform(body, d);
    body->birthday = 1 + (int)(d->u * 32);
}

/* A band 8 wide round an empty middle, patrolled along its length. */
static void ring(scene_body *body, const draw *d) {
    double distance = 8 + d->n / (8 * SCENE_PI) + (d->roll - 0.5) * 8;
    body->home[0] = distance * body->heading[1];
    body->home[1] = -distance * body->heading[0];
}

/* One upright corridor. */
static void column(scene_body *body, const draw *d) {
    place_in_corridor(body, d, 1, d->n / 4);
}

/* Equal circles that just touch their four neighbours, and move as one in exact steps. */
static void lattice(scene_body *body, const draw *d) {
    int side = (int)ceil(sqrt(d->n)), row = d->i / side;
    body->home[0] = d->i % side;
    body->home[1] = row;
    body->radius = 0.5F;
    body->speed = 0.125;
    body->phase = 0;
    head_along(body, 0);
}

/* A sparse cloud whose bodies cross many times their own width each frame. */
static void bullets(scene_body *body, const draw *d) {
    place_in_square(body, d->rng, 25.0 * d->n);
    make_bullet(body, 32);
}

const char *const scene_names[] = {"uniform", "horde",    "arena",   "clusters", "cross",
                                   "calm",    "polygons", "pile",    "churn",    "ring",
                                   "column",  "lattice",  "bullets", NULL};

static void (*const layouts[])(scene_body *body, const draw *d) = {
    uniform, horde, arena, clusters, cross,   calm,   polygons,
    pile,    churn, ring,  column,   lattice, bullets};

_Static_assert(sizeof scene_names / sizeof *scene_names == sizeof layouts / sizeof *layouts + 1,
               "each name has its layout");

/* Unless its layout says otherwise, a body is a circle about 1 across that patrols a line 16 long
 * at 0.05 to 0.15 a frame. */
scene_body scene_make_body(const scene_recipe *recipe, uint32_t number, uint64_t *rng) {
    draw d = {.i = (int)number, .n = recipe->count, .rng = rng};
    d.bearing = scene_random(rng, 0, 2 * SCENE_PI);
    scene_body body = {.travel = 16, .heading = {cos(d.bearing), sin(d.bearing)}};
    body.radius = (float)scene_random(rng, 0.4, 0.6);
    body.speed = scene_random(rng, 0.05, 0.15);
    body.phase = scene_random(rng, 0, 2);
    d.roll = scene_random(rng, 0, 1);
    d.u = scene_random(rng, 0, 1);
    layouts[recipe->kind](&body, &d);
    return body;
}

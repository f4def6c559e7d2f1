/* Figures are comparable only while these scenes stay as they are. */
#include "space/solids.h"

#include "common/support.h"
#include "scenes/scenes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BOX_OUTLINES = 64, FRAMES_A_LAP = 160 };

typedef struct draw {
    uint32_t i;
    double n;
    uint64_t rng;
    uint32_t terdiman_state;
} draw;

static void draw_direction(draw *d, double direction[3]) {
    double height = scene_random(&d->rng, -1, 1), bearing = scene_random(&d->rng, 0, 2 * SCENE_PI);
    direction[0] = sqrt(1 - height * height) * cos(bearing);
    direction[1] = height;
    direction[2] = sqrt(1 - height * height) * sin(bearing);
}

static void place_in_cube(solid *body, draw *d, double volume_a_body) {
    for (int axis = 0; axis < 3; axis++)
        body->home[axis] = scene_random(&d->rng, -0.5, 0.5) * cbrt(volume_a_body * d->n);
}

static void make_sphere(solid *body, draw *d) {
    body->half[0] = body->half[1] = body->half[2] = (float)scene_random(&d->rng, 0.4, 0.6);
}

static void make_box(solid *body, const draw *d) {
    body->outline = d->i % BOX_OUTLINES;
    for (int axis = 0; axis < 3; axis++)
        body->half[axis] = 0.3F + 0.1F * (float)(body->outline >> 2 * axis & 3);
}

static void set_tumbling(solid *body, draw *d) {
    draw_direction(d, body->axis);
    body->angle = scene_random(&d->rng, 0, 2 * SCENE_PI);
    body->spin = scene_random(&d->rng, -0.03, 0.03);
}

static int terdiman_random(draw *d) {
    d->terdiman_state = d->terdiman_state * 214013U + 2531011U;
    return (int)(d->terdiman_state >> 16 & 0x7FFF);
}

/* From Pierre Terdiman's "Box pruning revisited": frame 0 of 10,000 with seed 1 is his test. */
static void terdiman(solid *body, draw *d) {
    for (int axis = 0; axis < 3; axis++)
        body->home[axis] = ((terdiman_random(d) & 4095) - 2048) * cbrt(d->n / 10000);
    for (int axis = 0; axis < 3; axis++) body->half[axis] = (float)(terdiman_random(d) & 127);
    body->outline = d->i;
}

static void swarm(solid *body, draw *d) {
    make_sphere(body, d);
    place_in_cube(body, d, 3);
}

static void tumbling(solid *body, draw *d) {
    make_box(body, d);
    place_in_cube(body, d, 8);
    set_tumbling(body, d);
}

static void hulls(solid *body, draw *d) {
    body->outline = d->i % HULL_OUTLINES;
    place_in_cube(body, d, 4);
    set_tumbling(body, d);
}

/* Spheres that stand on the ground, densest at the centre. */
static void plane(solid *body, draw *d) {
    make_sphere(body, d);
    double distance = sqrt(1.3 * d->n / SCENE_PI) * pow(scene_random(&d->rng, 0, 1), 0.6);
    double bearing = scene_random(&d->rng, 0, 2 * SCENE_PI);
    double course = scene_random(&d->rng, 0, 2 * SCENE_PI);
    memcpy(body->home, (double[]){distance * cos(bearing), body->half[1], distance * sin(bearing)},
           sizeof body->home);
    memcpy(body->heading, (double[]){cos(course), 0, sin(course)}, sizeof body->heading);
}

/* Storeys of 8 by 8 boxes, each turned about the upright and sunk a little into the one below. */
static void stack(solid *body, draw *d) {
    uint32_t column = d->i % 8, row = d->i / 8 % 8, storey = d->i / 64;
    make_box(body, d);
    body->half[1] = 0.5F;
    memcpy(body->home, (double[]){1.25 * column, 0.9 * storey, 1.25 * row}, sizeof body->home);
    body->heading[1] = 0;
    body->speed /= 32;
    body->axis[1] = 1;
    body->angle = scene_random(&d->rng, -0.3, 0.3);
    body->spin = scene_random(&d->rng, -0.003, 0.003);
}

const char *const solid_scene_names[] = {"terdiman", "swarm", "tumbling", "hulls",
                                         "plane",    "stack", NULL};

static const struct {
    void (*lay_out)(solid *body, draw *d);
    solid_form form;
    float unit;
} layouts[] = {{terdiman, FORM_BOX, 128}, {swarm, FORM_SPHERE, 1}, {tumbling, FORM_BOX, 1},
               {hulls, FORM_HULL, 1},     {plane, FORM_SPHERE, 1}, {stack, FORM_BOX, 1}};

solid_scene *solid_scene_create(uint32_t kind, uint32_t count, uint64_t seed) {
    solid_scene *s = allocate(1, sizeof *s);
    *s = (solid_scene){.name = solid_scene_names[kind],
                       .form = layouts[kind].form,
                       .count = count,
                       .unit = layouts[kind].unit,
                       .bodies = allocate(count, sizeof(solid)),
                       .poses = allocate(count, sizeof(solid_pose)),
                       .bounds = allocate(count, sizeof(solid_box))};
    draw d = {.n = count, .rng = seed, .terdiman_state = (uint32_t)(41 + seed)};
    for (int i = 0; s->form == FORM_HULL && i < HULL_OUTLINES; i++)
        s->hulls[i] = hull_create(&d.rng);
    for (; d.i < count; d.i++) {
        solid *body = &s->bodies[d.i];
        draw_direction(&d, body->heading);
        body->speed = s->unit * scene_random(&d.rng, 0.05, 0.15);
        layouts[kind].lay_out(body, &d);
        if (body->outline >= s->outline_count) s->outline_count = body->outline + 1;
        if (body->spin != 0) s->spins = true;
    }
    solid_scene_go_to(s, 0);
    return s;
}

void solid_scene_destroy(solid_scene *s) {
    free(s->bodies);
    free(s->poses);
    free(s->bounds);
    free(s);
}

int solid_corners(const solid_scene *s, uint32_t body, float corners[HULL_CORNERS][3]) {
    const solid *b = &s->bodies[body];
    if (s->form == FORM_HULL) {
        memcpy(corners, s->hulls[b->outline].corners, sizeof s->hulls->corners);
        return HULL_CORNERS;
    }
    for (int i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = i >> axis & 1 ? b->half[axis] : -b->half[axis];
    return 8;
}

void solid_rotate(const solid_pose *pose, const float local[3], double turned[3]) {
    double q[4], swing[3], squared = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = pose->rotation[i];
        squared += q[i] * q[i];
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        swing[i] = q[j] * local[k] - q[k] * local[j] + q[3] * local[i];
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        turned[i] = local[i] + 2 / squared * (q[j] * swing[k] - q[k] * swing[j]);
    }
}

static solid_box bounds_of(const solid_scene *s, uint32_t body) {
    const solid_pose *pose = &s->poses[body];
    float corners[HULL_CORNERS][3];
    solid_box box = {{0}, {0}}; /* every shape covers its position */
    for (int i = solid_corners(s, body, corners); i--;) {
        double turned[3] = {corners[i][0], corners[i][1], corners[i][2]};
        if (s->spins) solid_rotate(pose, corners[i], turned);
        for (int axis = 0; axis < 3; axis++) {
            if (turned[axis] < box.low[axis]) box.low[axis] = (float)turned[axis];
            if (turned[axis] > box.high[axis]) box.high[axis] = (float)turned[axis];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] += pose->position[axis];
        box.high[axis] += pose->position[axis];
    }
    return box;
}

void solid_scene_go_to(solid_scene *s, int frame) {
    /* To and fro about home, at a steady speed. */
    double paces = asin(sin(2 * SCENE_PI * frame / FRAMES_A_LAP)) * FRAMES_A_LAP / (2 * SCENE_PI);
    for (uint32_t i = 0; i < s->count; i++) {
        const solid *b = &s->bodies[i];
        double half_angle = (b->angle + frame * b->spin) / 2;
        for (int axis = 0; axis < 3; axis++) {
            s->poses[i].position[axis] =
                (float)(b->home[axis] + paces * b->speed * b->heading[axis]);
            s->poses[i].rotation[axis] = (float)(b->axis[axis] * sin(half_angle));
        }
        s->poses[i].rotation[3] = (float)cos(half_angle);
        s->bounds[i] = bounds_of(s, i);
    }
}

#include "crowd.h"

#include <stdio.h>
#include <stdlib.h>

enum { BOX = 2, WALL = 3 }; /* In crowd.shapes. */

void must(swath_status status) {
    if (status == SWATH_OK) return;
    fprintf(stderr, "%s: %s\n", swath_status_text(status), swath_last_error());
    exit(1);
}

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) abort();
    return memory;
}

bool isa_runs(uint32_t isa) {
    swath_world *world = NULL;
    const swath_status status = swath_create(SWATH_ARGS(swath_options, .isa = isa), &world);
    swath_destroy(world);
    if (status != SWATH_UNSUPPORTED) must(status);
    return status == SWATH_OK;
}

/* From `low` to `high` sixteenths. */
static float draw(crowd *self, int low, int high) {
    return (float)random_integer(&self->random, low * 256, high * 256) * 0x1p-12f;
}

static swath_shape add_box(crowd *self, float half_length, float half_width) {
    float corners[8 * 3], *next = corners;
    const uint32_t count = 1U << self->dimensions;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t signs = i ^ i >> 1; /* A Gray code goes round the box. */
        *next++ = signs & 1 ? half_length : -half_length;
        for (uint32_t axis = 1; axis < self->dimensions; axis++)
            *next++ = signs >> axis & 1 ? half_width : -half_width;
    }
    swath_shape shape = 0;
    must(swath_add_shape(self->world, count, corners, &shape));
    return shape;
}

/* Points on a parabola are convex in 2D; in 3D a random third coordinate makes them a solid. */
static swath_shape add_arch(crowd *self, int count) {
    float corners[16 * 3], *next = corners;
    for (int i = 0; i < count; i++) {
        const int along = 14 * i / (count - 1) - 7;
        *next++ = (float)along * 0x1p-4f;
        *next++ = (float)(along * along - 30) * 0x1p-6f;
        if (self->dimensions == 3) *next++ = draw(self, -7, 7);
    }
    swath_shape shape = 0;
    must(swath_add_shape(self->world, (size_t)count, corners, &shape));
    return shape;
}

static void add_shapes(crowd *self) {
    self->shapes[1] = add_arch(self, 2);
    self->shapes[BOX] = add_box(self, 0.5f, 0.375f);
    self->shapes[WALL] = add_box(self, 4, 0.5f);
    self->shapes[4] = add_arch(self, 3);
    self->shapes[5] = add_arch(self, 5);
    self->shapes[6] = add_arch(self, 8);
    self->shapes[7] = add_arch(self, 13);
}

static void set_rules(const crowd *self) {
    const uint32_t solid = SWATH_REPORT | SWATH_SEPARATE;
    const uint32_t detailed = solid | SWATH_CONTAINMENT | SWATH_POINTS | SWATH_EVENTS;
    const uint32_t piercing = SWATH_SWEPT | SWATH_EVENTS;
    const struct {
        uint32_t a, b;
        swath_rule rule;
    } rules[] = {
        {LAYER_WALKERS, LAYER_CELLS, {.actions = detailed, .restitution = 0.25f}},
        {LAYER_WALKERS, LAYER_WALLS, {.actions = detailed}},
        {LAYER_CELLS,
         LAYER_CELLS,
         {.actions = SWATH_REPORT | SWATH_CONTAINMENT,
          .same_owner = solid,
          .same_owner_softness = 0.5f}},
        {LAYER_BULLETS, LAYER_WALKERS, {.actions = piercing}},
        {LAYER_BULLETS, LAYER_CELLS, {.actions = solid | SWATH_SWEPT}},
        {LAYER_BULLETS, LAYER_WALLS, {.actions = solid | piercing, .restitution = 0.75f}},
        {LAYER_BULLETS, LAYER_BULLETS, {.actions = SWATH_IGNORE}},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        swath_rule rule = rules[i].rule;
        rule.struct_size = sizeof rule;
        must(swath_set_rule(self->world, rules[i].a, rules[i].b, &rule));
    }
    must(swath_set_physics(self->world,
                           SWATH_ARGS(swath_physics, .gravity_y = -9.75f, .iterations = 4)));
}

static void draw_role(crowd *self, placed *body) {
    const uint32_t role = random_below(&self->random, 100);
    body->layer = role < 70 ? LAYER_WALKERS : LAYER_CELLS;
    body->owner = random_below(&self->random, 3);
    if (role == 0) {
        body->layer = LAYER_WALLS;
        body->motion = SWATH_STATIC;
        body->shape = self->shapes[WALL];
    } else if (role == 1) {
        body->motion = SWATH_KINEMATIC;
    } else if (role < 5) {
        body->layer = LAYER_BULLETS;
        for (int axis = 0; axis < 3; axis++) body->velocity[axis] *= 64;
    }
}

static void draw_drives(crowd *self, placed *body) {
    for (int axis = 0; axis < 3; axis++) body->target[axis] = draw(self, -48, 48);
    if (random_below(&self->random, 2)) body->max_acceleration = draw(self, 0, 4096);
    body->gravity_scale = draw(self, -16, 32);
    if (random_below(&self->random, 16) == 0) body->rank = random_below(&self->random, 4);
}

static void draw_body(crowd *self, placed *body) {
    const int reach = 16 * (self->dimensions == 2 ? 80 : 19);
    for (int axis = 0; axis < 3; axis++) {
        body->at[axis] = draw(self, -reach, reach);
        body->velocity[axis] = draw(self, -48, 48);
        body->spin[axis] = draw(self, -32, 32);
        body->rotation[axis] = draw(self, -64, 64);
    }
    body->rotation[3] = draw(self, 1, 64);
    body->mass = draw(self, 4, 64);
    body->damping = draw(self, 0, 16);
    const uint32_t kind = random_below(&self->random, 2 * (size_t)CROWD_SHAPES);
    body->shape = kind < CROWD_SHAPES ? self->shapes[kind == WALL ? BOX : kind] : 0;
    /* So there are points, segments and sharp corners as well as rounded ones. */
    if (random_below(&self->random, body->shape ? 2 : 16))
        body->radius = draw(self, 1, body->shape ? 3 : 10);
    body->scale = random_below(&self->random, 4) ? 1 : draw(self, 6, 26);
    draw_role(self, body);
    draw_drives(self, body);
}

placed *crowd_draw(crowd *self, size_t count) {
    placed *bodies = must_allocate(count, sizeof *bodies);
    for (size_t i = 0; i < count; i++) draw_body(self, &bodies[i]);
    return bodies;
}

swath_bodies crowd_columns(const crowd *self, const placed *bodies) {
    swath_bodies columns = {.struct_size = sizeof columns,
                            .stride = sizeof *bodies,
                            .x = &bodies->at[0],
                            .y = &bodies->at[1],
                            .radius = &bodies->radius,
                            .shape = &bodies->shape,
                            .layer = &bodies->layer,
                            .owner = &bodies->owner,
                            .motion = &bodies->motion,
                            .velocity_x = &bodies->velocity[0],
                            .velocity_y = &bodies->velocity[1],
                            .mass = &bodies->mass,
                            .damping = &bodies->damping,
                            .target_velocity_x = &bodies->target[0],
                            .target_velocity_y = &bodies->target[1],
                            .max_acceleration = &bodies->max_acceleration,
                            .gravity_scale = &bodies->gravity_scale,
                            .rank = &bodies->rank,
                            .scale = &bodies->scale};
    if (self->dimensions == 2) {
        columns.angle = &bodies->rotation[0];
        columns.angular_velocity = &bodies->spin[0];
        return columns;
    }
    columns.z = &bodies->at[2];
    columns.velocity_z = &bodies->velocity[2];
    columns.target_velocity_z = &bodies->target[2];
    columns.qx = &bodies->rotation[0];
    columns.qy = &bodies->rotation[1];
    columns.qz = &bodies->rotation[2];
    columns.qw = &bodies->rotation[3];
    columns.angular_velocity_x = &bodies->spin[0];
    columns.angular_velocity_y = &bodies->spin[1];
    columns.angular_velocity_z = &bodies->spin[2];
    return columns;
}

/* Wholes of three bodies side by side, each the parent of the next. */
static void gather_wholes(placed *bodies) {
    for (size_t i = CROWD_ALONE; i < CROWD_BODIES; i++)
        for (size_t axis = 0; (i - CROWD_ALONE) % 3 && axis < 3; axis++)
            bodies[i].at[axis] = bodies[i - 1].at[axis] + bodies[i].spin[axis] * 0.25f;
}

crowd *crowd_create(const swath_options *options) {
    crowd *self = must_allocate(1, sizeof *self);
    self->dimensions = options->dimensions;
    self->random.state = options->dimensions;
    must(swath_create(options, &self->world));
    add_shapes(self);
    set_rules(self);
    placed *bodies = crowd_draw(self, CROWD_BODIES);
    gather_wholes(bodies);
    const swath_bodies columns = crowd_columns(self, bodies);
    must(swath_add_bodies(self->world, CROWD_BODIES, &columns, self->ids));
    for (size_t i = CROWD_ALONE; i < CROWD_BODIES; i += 3)
        must(swath_attach(self->world, 2, self->ids + i + 1, self->ids + i));
    free(bodies);
    return self;
}

void crowd_destroy(crowd *self) {
    swath_destroy(self->world);
    free(self);
}

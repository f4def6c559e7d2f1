/* Rigid bodies on Swath, with default settings. */
#include "rigid/scenes.h"

#include "common/support.h"

#include <stdlib.h>

typedef struct engine {
    swath_world *world;
    swath_id *ids;
    size_t count;
} engine;

static void add_bodies(engine *e, const rigid_scene *s) {
    const uint32_t flags = SWATH_TURNS | (s->sleeps ? SWATH_SLEEPS : 0);
    swath_shape shapes[RIGID_SHAPES] = {0};
    for (size_t i = 0; i < s->shape_count; i++)
        if (s->shapes[i].count > 1)
            must(swath_add_shape(e->world, s->shapes[i].count, s->shapes[i].corners, &shapes[i]));
    for (size_t i = 0; i < s->count; i++) {
        const rigid_body *b = &s->bodies[i];
        must(swath_add_bodies(
            e->world, 1,
            SWATH_ARGS(swath_bodies, .x = &b->x, .y = &b->y, .radius = &s->shapes[b->shape].radius,
                       .shape = &shapes[b->shape], .angular_velocity = &b->spin,
                       .motion = &b->motion, .flags = b->motion == SWATH_DYNAMIC ? &flags : NULL),
            &e->ids[i]));
    }
}

static void add_pin(const engine *e, const rigid_pin *pin) {
    must(
        swath_add_joints(e->world, 1,
                         SWATH_ARGS(swath_joints, .a = &e->ids[pin->a], .b = &e->ids[pin->b],
                                    .anchor_b_x = &pin->anchor_b_x, .anchor_b_y = &pin->anchor_b_y),
                         NULL));
}

static void *create(const rigid_scene *s, uint32_t threads) {
    engine *e = allocate(1, sizeof *e);
    *e = (engine){.ids = allocate(s->count, sizeof(swath_id)), .count = s->count};
    must(swath_create(SWATH_ARGS(swath_options, .threads = threads), &e->world));
    must(swath_set_physics(e->world, SWATH_ARGS(swath_physics, .gravity_y = RIGID_GRAVITY)));
    must(swath_set_rule(
        e->world, 0, 0,
        SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE, .friction = RIGID_FRICTION)));
    add_bodies(e, s);
    for (size_t i = 0; i < s->pin_count; i++) add_pin(e, &s->pins[i]);
    return e;
}

static swath_world *world(void *state) {
    return ((const engine *)state)->world;
}

static void step(void *state) {
    must(swath_step(world(state), RIGID_DT));
}

static void read_bodies(const void *state, rigid_state *bodies) {
    const engine *e = state;
    must(swath_get_bodies(e->world, e->count, e->ids,
                          SWATH_ARGS(swath_bodies_out, .stride = sizeof *bodies, .x = &bodies->x,
                                     .y = &bodies->y, .velocity_x = &bodies->velocity_x,
                                     .velocity_y = &bodies->velocity_y)));
}

static void destroy(void *state) {
    engine *e = state;
    swath_destroy(e->world);
    free(e->ids);
    free(e);
}

const rigid_engine swath_rigid = {"swath", create, step, read_bodies, world, destroy};

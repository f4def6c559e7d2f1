/* The siege on Swath, with default physics. */
#include "crowd/siege.h"

#include "common/support.h"

#include <stdlib.h>

typedef struct engine {
    swath_world *world;
    swath_id *ids;
} engine;

static void add_wall(swath_world *world, const siege_wall *wall) {
    float w = wall->half_width, h = wall->half_height;
    const float corners[] = {-w, -h, w, -h, w, h, -w, h};
    uint32_t motion = SWATH_STATIC;
    swath_shape shape = 0;
    must(swath_add_shape(world, 4, corners, &shape));
    must(swath_add_bodies(
        world, 1,
        SWATH_ARGS(swath_bodies, .x = &wall->x, .y = &wall->y, .shape = &shape, .motion = &motion),
        NULL));
}

static void *create(const siege *s, uint32_t threads) {
    engine *e = allocate(1, sizeof *e);
    e->ids = allocate(s->count, sizeof *e->ids);
    must(swath_create(SWATH_ARGS(swath_options, .threads = threads), &e->world));
    float *radius = allocate(s->count, sizeof *radius);
    for (uint32_t i = 0; i < s->count; i++) radius[i] = SIEGE_RADIUS;
    must(swath_add_bodies(e->world, s->count,
                          SWATH_ARGS(swath_bodies, .x = s->x, .y = s->y, .radius = radius),
                          e->ids));
    free(radius);
    for (size_t i = 0; i < SIEGE_WALLS; i++) add_wall(e->world, &siege_walls[i]);
    return e;
}

static void step(void *state, siege *s) {
    const engine *e = state;
    must(swath_set_bodies(
        e->world, s->count, e->ids,
        SWATH_ARGS(swath_bodies, .velocity_x = s->velocity_x, .velocity_y = s->velocity_y)));
    must(swath_step(e->world, SIEGE_DT));
    must(swath_get_bodies(e->world, s->count, e->ids,
                          SWATH_ARGS(swath_bodies_out, .x = s->x, .y = s->y)));
}

static swath_world *world(void *state) {
    return ((const engine *)state)->world;
}

static void destroy(void *state) {
    engine *e = state;
    swath_destroy(e->world);
    free(e->ids);
    free(e);
}

const siege_engine swath_siege = {"swath", create, step, world, destroy};

#include "yard.h"

#include <stdlib.h>

enum { SLEEPERS = 64 };

typedef struct crate {
    float x, y, radius, speed, grip;
    uint32_t flags, motion;
    swath_shape shape;
} crate;

static void add_crates(swath_world *world, size_t count, const crate *c, swath_id *ids) {
    must(
        swath_add_bodies(world, count,
                         SWATH_ARGS(swath_bodies, .stride = sizeof *c, .x = &c->x, .y = &c->y,
                                    .radius = &c->radius, .velocity_x = &c->speed, .grip = &c->grip,
                                    .flags = &c->flags, .motion = &c->motion, .shape = &c->shape),
                         ids));
}

/* They come first, and so have the lowest indices. */
static void add_sleepers(swath_world *world) {
    for (uint32_t i = 0; i < SLEEPERS; i++)
        add_crates(world, 1,
                   &(crate){.x = -8 - 2 * (float)i, .radius = 0.5f, .flags = SWATH_SLEEPS}, NULL);
    must(swath_step(world, 1));
}

static void add_heap(swath_world *world, uint32_t dimensions, swath_id *ids) {
    static const float square[] = {-0.5f, -0.5f, 0.5f, -0.5f, 0.5f, 0.5f, -0.5f, 0.5f};
    swath_shape box = 0;
    if (dimensions == 2) must(swath_add_shape(world, 4, square, &box));
    generator random = {dimensions};
    crate *crates = must_allocate(YARD_BODIES, sizeof *crates);
    for (uint32_t i = 0; i < YARD_BODIES; i++) {
        const uint32_t row = i / YARD_SIDE, kind = random_below(&random, 8);
        crate *c = &crates[i];
        *c = (crate){.x = (float)(i % YARD_SIDE),
                     .y = (float)row,
                     .shape = kind & 1 ? box : 0,
                     .motion = row ? SWATH_DYNAMIC : SWATH_STATIC};
        c->radius = c->shape ? 0x1p-7f : 0x1.04p-1f;
        c->flags = SWATH_SLEEPS | (dimensions == 2 && kind > 1 ? SWATH_TURNS : 0U);
        c->speed = (float)random_integer(&random, -16, 16) * 0x1p-4f;
        c->grip = (float)random_below(&random, 8) * 0.25f;
    }
    add_crates(world, YARD_BODIES, crates, ids);
    free(crates);
}

/* Every kind, plain and with a motor, a spring or a breaking force. */
static void add_joints(swath_world *world, const swath_id *ids) {
    for (uint32_t n = 0; 5 * n + YARD_SIDE < YARD_BODIES; n++) {
        const uint32_t kind = n % 4, extra = n / 4 % 4;
        const float up = 0.25f, down = -0.25f, zero = 0, four = 4;
        const swath_id *below = ids + 5 * (size_t)n;
        must(swath_add_joints(
            world, 1,
            SWATH_ARGS(swath_joints, .kind = &kind, .a = below, .b = below + YARD_SIDE,
                       .anchor_a_y = &up, .anchor_b_y = &down, .lower = &zero, .upper = &four,
                       .motor_speed = &up, .max_motor_force = extra == 1 ? &four : NULL,
                       .spring_frequency = extra == 2 ? &four : NULL,
                       .breaking_force = extra == 3 ? &four : NULL),
            NULL));
    }
}

swath_world *yard_create(const swath_options *options) {
    swath_world *world = NULL;
    swath_id *ids = must_allocate(YARD_BODIES, sizeof *ids);
    must(swath_create(options, &world));
    must(swath_set_rule(world, 0, 0,
                        SWATH_ARGS(swath_rule, .friction = 0.5f, .restitution = 0.125f)));
    add_sleepers(world);
    add_heap(world, options->dimensions, ids);
    if (options->dimensions == 2) add_joints(world, ids);
    /* Gravity would wake the sleepers, so the heap steers down. */
    for (uint32_t i = 0; i < YARD_BODIES; i++)
        must(swath_set_bodies(world, 1, ids + i,
                              SWATH_ARGS(swath_bodies, .target_velocity_y = &(float){-64},
                                         .max_acceleration = &(float){8})));
    free(ids);
    return world;
}

void yard_step(swath_world *world, uint32_t dimensions, uint32_t number) {
    const uint32_t indices[] = {number % SLEEPERS, SLEEPERS + (1000 + 397 * number) % YARD_BODIES};
    const float along[] = {1, 16}, across[] = {2, -8};
    swath_id ids[2];
    must(swath_get_ids(world, 2, indices, ids));
    must(swath_apply_impulses(world, 2, ids,
                              SWATH_ARGS(swath_impulses, .x = along, .y = across,
                                         .angular = dimensions == 2 ? across : NULL)));
    must(swath_step(world, 0x1p-6f));
}

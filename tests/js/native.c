/* Usage: js_native 2|3
 * Plays the scene of native.test.js, and prints its hash and its snapshot, in hexadecimal. */
#include <swath/swath.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 600, ROW = 30, STEPS = 90 };

static void must(swath_status status) {
    if (status == SWATH_OK) return;
    (void)fprintf(stderr, "%s\n", swath_last_error());
    exit(1);
}

static void add_floor(swath_world *world) {
    const float y = -1001, radius = 1000;
    const uint32_t motion = SWATH_STATIC;
    must(swath_add_bodies(
        world, 1, SWATH_ARGS(swath_bodies, .y = &y, .radius = &radius, .motion = &motion), NULL));
}

static void add_pile(swath_world *world, bool is_3d, swath_id *ids) {
    static const float corners[] = {-.25F, -.25F, .25F, -.25F, .25F,  .25F,
                                    -.25F, .25F,  0,    .5F,   -.25F, 0};
    static float x[COUNT], y[COUNT], z[COUNT], radius[COUNT], speed[COUNT];
    static uint32_t layer[COUNT], flags[COUNT];
    static uint64_t shapes[COUNT], user_data[COUNT];
    swath_shape shape = 0;
    must(swath_add_shape(world, 4, corners, &shape));
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t row = i / ROW;
        x[i] = (float)(i % ROW) + (float)(i % 7) / 16;
        y[i] = (float)row;
        z[i] = (float)(i % 3) / 8;
        radius[i] = i % 2 ? .125F : .5F;
        shapes[i] = i % 2 ? shape : 0;
        speed[i] = i % 50 ? 0 : 40;
        layer[i] = i % 50 == 0;
        flags[i] = SWATH_SLEEPS | (is_3d ? 0 : SWATH_TURNS);
        user_data[i] = UINT64_MAX - i;
    }
    must(swath_add_bodies(world, COUNT,
                          SWATH_ARGS(swath_bodies, .x = x, .y = y, .z = is_3d ? z : NULL,
                                     .radius = radius, .shape = shapes, .velocity_x = speed,
                                     .layer = layer, .flags = flags, .user_data = user_data),
                          ids));
}

static void play(swath_world *world, bool is_3d) {
    static swath_id ids[COUNT];
    const float push = 3;
    must(swath_set_physics(world, SWATH_ARGS(swath_physics, .gravity_y = -10, .iterations = 8)));
    must(swath_set_rule(
        world, 0, 0,
        SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE | SWATH_EVENTS, .friction = .5F)));
    must(swath_set_rule(
        world, 0, 1,
        SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE | SWATH_SWEPT, .restitution = .25F)));
    add_floor(world);
    add_pile(world, is_3d, ids);
    must(swath_attach(world, 1, &ids[2], &ids[1]));
    if (!is_3d)
        must(swath_add_joints(world, 5, SWATH_ARGS(swath_joints, .a = &ids[10], .b = &ids[40]),
                              NULL));
    for (int step = 0; step < STEPS; step++) {
        must(swath_apply_impulses(world, 1, &ids[step], SWATH_ARGS(swath_impulses, .y = &push)));
        must(swath_remove_bodies(world, 1, &ids[COUNT - 1 - step]));
        must(swath_step(world, 1.0F / 60));
    }
}

static void print_state(const swath_world *world) {
    static unsigned char bytes[1 << 20];
    uint64_t hash = 0;
    size_t size = 0;
    must(swath_get_hash(world, &hash));
    must(swath_save(world, sizeof bytes, bytes, &size));
    printf("%" PRIx64 " ", hash);
    for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
}

int main(int argc, char **argv) {
    const bool is_3d = argc > 1 && argv[1][0] == '3';
    swath_world *world = NULL;
    must(swath_create(SWATH_ARGS(swath_options, .dimensions = is_3d ? 3 : 2), &world));
    play(world, is_3d);
    print_state(world);
    swath_destroy(world);
    return 0;
}

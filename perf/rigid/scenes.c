#include "rigid/scenes.h"

#include "common/support.h"

#include <math.h>
#include <stdlib.h>

const char *const rigid_scene_names[] = {"pyramid", "drum", "rubble", "net", "asleep", NULL};

static float draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(*seed >> 40) * 0x1p-24F;
}

static uint32_t add_shape(rigid_scene *s, rigid_shape shape) {
    s->shapes[s->shape_count] = shape;
    return s->shape_count++;
}

static uint32_t add_box(rigid_scene *s, float left, float low, float right, float high) {
    return add_shape(s, (rigid_shape){4, {left, low, right, low, right, high, left, high}, 0});
}

static void add(rigid_scene *s, rigid_body body) {
    s->bodies = reserve(s->bodies, &s->capacity, s->count + 1, sizeof body);
    s->bodies[s->count++] = body;
    s->wall_count += body.motion != SWATH_DYNAMIC;
}

static void add_wall(rigid_scene *s, float left, float low, float right, float high) {
    const bool turns = s->kind == RIGID_DRUM;
    add(s, (rigid_body){.shape = add_box(s, left, low, right, high),
                        .spin = turns ? DRUM_SPIN : 0,
                        .motion = turns ? SWATH_KINEMATIC : SWATH_STATIC});
}

/* Discs, boxes, capsules and pentagons, about 0.8 across, on a loose grid. */
static void scatter(rigid_scene *s, uint32_t rows, float low, uint64_t seed) {
    rigid_shape pentagon = {.count = 5};
    for (size_t i = 0; i < 5; i++) {
        pentagon.corners[2 * i] = 0.42F * cosf(1.25664F * (float)i);
        pentagon.corners[2 * i + 1] = 0.42F * sinf(1.25664F * (float)i);
    }
    const uint32_t first = add_shape(s, (rigid_shape){.count = 1, .radius = 0.4F});
    add_box(s, -0.35F, -0.3F, 0.35F, 0.3F);
    add_shape(s, (rigid_shape){2, {-0.2F, 0, 0.2F, 0}, 0.24F});
    add_shape(s, pentagon);
    const float left = 0.5F - 0.5F * (float)s->columns;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t i = 0; i < s->columns; i++) {
            rigid_body body = {.shape = first + (uint32_t)(4 * draw(&seed))};
            body.x = left + (float)i + 0.1F * draw(&seed);
            body.y = low + (float)row * 0.9F;
            add(s, body);
        }
}

static void stack(rigid_scene *s, uint32_t crate, uint32_t base, float left) {
    for (uint32_t row = 0; row < base; row++)
        for (uint32_t i = 0; i < base - row; i++)
            add(s, (rigid_body){.x = left + (float)i + 0.5F * (float)row,
                                .y = (float)row + 0.5F,
                                .shape = crate});
}

static void build_pyramid(rigid_scene *s) {
    const float width = (float)s->columns;
    add_wall(s, -width, -2, width, 0);
    stack(s, add_box(s, -0.5F, -0.5F, 0.5F, 0.5F), s->columns, 0.5F - 0.5F * width);
}

static void build_drum(rigid_scene *s, uint64_t seed) {
    const float in = s->half_width = 0.5F * (float)s->columns + 2, out = in + 1;
    add_wall(s, -out, -out, out, -in);
    add_wall(s, -out, in, out, out);
    add_wall(s, -out, -out, -in, out);
    add_wall(s, in, -out, out, out);
    scatter(s, s->columns, 1 - in, seed);
}

/* The bin's width is in proportion to the bodies, so the heap is as high at every size. */
static void build_rubble(rigid_scene *s, uint64_t seed) {
    const float in = s->half_width = (float)s->columns * 251 / 500, out = in + 2;
    add_wall(s, -out, -2, out, 0);
    add_wall(s, -out, 0, -in, 80);
    add_wall(s, in, 0, out, 80);
    scatter(s, 40, 0.5F, seed);
}

static void pin_to_last(rigid_scene *s, size_t back, float x, float y) {
    s->pins = reserve(s->pins, &s->pin_capacity, s->pin_count + 1, sizeof *s->pins);
    s->pins[s->pin_count++] = (rigid_pin){s->count - 1 - back, s->count - 1, x, y};
}

static void build_net(rigid_scene *s) {
    const uint32_t disc = add_shape(s, (rigid_shape){.count = 1, .radius = 0.3F});
    for (uint32_t row = 0; row <= s->columns; row++)
        for (uint32_t i = 0; i < s->columns; i++) {
            add(s, (rigid_body){.x = (float)i + NET_SLANT * (float)row,
                                .y = -(float)row,
                                .shape = disc,
                                .motion = row ? SWATH_DYNAMIC : SWATH_STATIC});
            if (row) pin_to_last(s, s->columns, -NET_SLANT, 1);
            if (row && i) pin_to_last(s, 1, -1, 0);
        }
}

static void build_sleepers(rigid_scene *s) {
    const float half = 6 * (float)s->columns;
    s->sleeps = true;
    s->steps = 400;
    add_wall(s, -half - 20, -2, half + 20, 0);
    const uint32_t crate = add_box(s, -0.5F, -0.5F, 0.5F, 0.5F);
    for (uint32_t i = 0; i < s->columns; i++) stack(s, crate, 10, 12 * (float)i - half);
}

rigid_scene rigid_scene_create(uint32_t kind, uint32_t percent, uint64_t seed) {
    static const uint32_t columns[RIGID_SCENES] = {100, 64, 500, 100, 180};
    rigid_scene s = {.kind = kind, .columns = columns[kind] * percent / 100, .steps = 600};
    switch (kind) {
    case RIGID_PYRAMID: build_pyramid(&s); break;
    case RIGID_DRUM: build_drum(&s, seed); break;
    case RIGID_RUBBLE: build_rubble(&s, seed); break;
    case RIGID_NET: build_net(&s); break;
    default: build_sleepers(&s);
    }
    return s;
}

void rigid_scene_destroy(rigid_scene *s) {
    free(s->bodies);
    free(s->pins);
}

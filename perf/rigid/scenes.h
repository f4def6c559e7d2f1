/* Scenes of rigid bodies, as data from which every engine builds its own world. */
#ifndef PERF_RIGID_SCENES_H
#define PERF_RIGID_SCENES_H

#include <stdbool.h>
#include <swath/swath.h>

#define RIGID_DT (1.0F / 60)
#define RIGID_GRAVITY (-10.0F)
#define RIGID_FRICTION 0.6F
#define DRUM_SPIN 0.2F
#define NET_SLANT 0.6F /* Each row of the net starts this far to the right of the one above. */

enum { RIGID_PYRAMID, RIGID_DRUM, RIGID_RUBBLE, RIGID_NET, RIGID_ASLEEP, RIGID_SCENES };
extern const char *const rigid_scene_names[RIGID_SCENES + 1];

enum { RIGID_CORNERS = 5, RIGID_SHAPES = 8 };

/* A disc, a capsule, or a sharp polygon that runs counter-clockwise. */
typedef struct rigid_shape {
    uint32_t count;
    float corners[2 * RIGID_CORNERS], radius;
} rigid_shape;

/* A dynamic one turns, and has a mass of 1. */
typedef struct rigid_body {
    float x, y, spin;
    uint32_t shape, motion;
} rigid_body;

/* Joins two bodies at the position of the first. */
typedef struct rigid_pin {
    size_t a, b;
    float anchor_b_x, anchor_b_y;
} rigid_pin;

typedef struct rigid_scene {
    uint32_t kind, columns;
    size_t steps;
    bool sleeps;
    float half_width; /* Inside the drum or the bin. */
    rigid_shape shapes[RIGID_SHAPES];
    uint32_t shape_count;
    rigid_body *bodies; /* The walls come first. */
    size_t count, wall_count, capacity;
    rigid_pin *pins;
    size_t pin_count, pin_capacity;
} rigid_scene;

/* `percent` scales the number of columns, and that of rows too, but in `rubble` and `asleep`. */
rigid_scene rigid_scene_create(uint32_t kind, uint32_t percent, uint64_t seed);
void rigid_scene_destroy(rigid_scene *s);

typedef struct rigid_state {
    float x, y, velocity_x, velocity_y;
} rigid_state;

typedef struct rigid_engine {
    const char *name;
    void *(*create)(const rigid_scene *s, uint32_t threads);
    void (*step)(void *state);
    void (*read)(const void *state, rigid_state *bodies); /* All of them, walls included. */
    swath_world *(*world)(void *state);                   /* NULL for a rival. */
    void (*destroy)(void *state);
} rigid_engine;

extern const rigid_engine swath_rigid, box2d_rigid, box2d3_rigid;

#endif

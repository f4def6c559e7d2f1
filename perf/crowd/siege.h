/* The siege: circles, 1 across, walk towards a closed pen with thin walls. */
#ifndef PERF_SIEGE_H
#define PERF_SIEGE_H

#include "check/bins.h"

#include <swath/swath.h>

#define SIEGE_RADIUS 0.5F
#define SIEGE_DT (1.0F / 60)

enum { SIEGE_WALLS = 4 };

typedef struct siege_wall {
    float x, y, half_width, half_height;
} siege_wall;

extern const siege_wall siege_walls[SIEGE_WALLS];

/* One contestant's crowd. */
typedef struct siege {
    uint32_t count;
    float *x, *y, *old_x, *old_y, *velocity_x, *velocity_y;
    struct bins bins;
} siege;

siege siege_create(uint32_t count, uint32_t seed);
void siege_destroy(siege *s);

/* Before a step: notes where the bodies are, and points them at the pen. */
void siege_steer(siege *s);

typedef struct siege_quality {
    double mean_overlap; /* of the pairs that overlap, as a share of a body's width */
    size_t deep;         /* pairs more than half sunk into each other */
    double mean_radius;  /* how far the crowd has closed in */
} siege_quality;

siege_quality siege_measure(siege *s);
size_t siege_count_inside(const siege *s);

/* The last step's mean movement, as a share of walking speed. */
double siege_jitter(const siege *s);

/* Each describes a fault of the last step, or returns NULL. */
const char *siege_check_positions(const siege *s);
const char *siege_check_contacts(siege *s, const swath_contacts *contacts);

/* A step runs from the caller's velocities to the caller's positions. */
typedef struct siege_engine {
    const char *name;
    void *(*create)(const siege *s, uint32_t threads);
    void (*step)(void *state, siege *s);
    swath_world *(*world)(void *state); /* NULL for a rival. The walls are its last bodies. */
    void (*destroy)(void *state);
} siege_engine;

extern const siege_engine swath_siege, box2d_siege, box2d3_siege;

#endif

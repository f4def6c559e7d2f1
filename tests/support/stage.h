/* Short words for setting up and watching a world that is stepped, in 2D or 3D. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "body.h"

#define TICK (1.0F / 60)

typedef struct stage {
    swath_world *world;
    uint32_t dimensions;
} stage;

/* Two entries of a cmocka list. The test's state is what stage_open takes. */
#define IN_2D_AND_3D(test)                                                                         \
    {#test " in 2D", test, NULL, NULL, &(uint32_t){2}}, {                                          \
#test " in 3D", test, NULL, NULL, &(uint32_t) {                                            \
            3                                                                                      \
        }                                                                                          \
    }

#define IN_2D(test)                                                                                \
    {                                                                                              \
#test, test, NULL, NULL, &(uint32_t) {                                                     \
            2                                                                                      \
        }                                                                                          \
    }

/* On one thread. */
stage stage_open(void **state);
stage stage_open_with(void **state, swath_options options);
void stage_close(stage s);

/* A box with these half sides, any of which may be zero. 2D has no use for the third. */
swath_shape stage_box(stage s, float x, float y, float z);

/* A mass of zero, and a rotation of all zeros, stand for the defaults. */
swath_id stage_add(stage s, body added);
#define ADD(s, ...) stage_add((s), (body){__VA_ARGS__})

/* A static box, turned about the z axis, with its centre at (x, y). */
swath_id stage_wall(stage s, swath_shape shape, float x, float y, float angle);

/* An upright static box on WALL_LAYER, by its centre and half sides. */
enum { WALL_LAYER = 9 };
swath_id stage_block(stage s, float x, float y, float half_x, float half_y);

/* A segment in the plane z = 0. */
swath_shape stage_segment(stage s, float from_x, float from_y, float to_x, float to_y);

#define SET_BODY(s, id, ...)                                                                       \
    assert_ok(swath_set_bodies((s).world, 1, &(id), SWATH_ARGS(swath_bodies, __VA_ARGS__)))

body stage_get(stage s, swath_id id);
void stage_set_velocity(stage s, swath_id id, float x, float y);
void stage_set_gravity(stage s, float x, float y);
#define SET_RULE(s, a, b, ...)                                                                     \
    assert_ok(swath_set_rule((s).world, (a), (b), SWATH_ARGS(swath_rule, __VA_ARGS__)))

/* Steps of one TICK. */
void stage_run(stage s, int steps);

/* `rate` steps a second. */
void stage_run_for(stage s, float seconds, float rate);

/* Kinetic, and potential above y = 0 under this downward gravity. */
double stage_energy(stage s, const swath_id *ids, size_t count, double gravity);

/* Every body, and all of the last frame's results. */
uint64_t stage_digest(stage s);

double length_of(const float values[3]);
double distance_between(const body *a, const body *b);

#endif

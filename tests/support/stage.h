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

body stage_get(stage s, swath_id id);
void stage_set_velocity(stage s, swath_id id, float x, float y);
void stage_set_gravity(stage s, float x, float y);
#define SET_RULE(s, a, b, ...)                                                                     \
    assert_ok(swath_set_rule((s).world, (a), (b), SWATH_ARGS(swath_rule, __VA_ARGS__)))

/* Steps of one TICK. */
void stage_run(stage s, int steps);

/* Every body, and all of the last frame's results. */
uint64_t stage_digest(stage s);

double length_of(const float values[3]);
double distance_between(const body *a, const body *b);

#endif

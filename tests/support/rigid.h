/* Short words for tests of friction, turning and joints, at several paces and units of length. */
#ifndef TESTS_RIGID_H
#define TESTS_RIGID_H

#include "stage.h"

#define PI 3.14159265358979323846
#define F(value) (&(float){(float)(value)})
#define U(value) (&(uint32_t){value})
#define JOINTS(...) SWATH_ARGS(swath_joints, __VA_ARGS__)
#define JOIN(s, first, second, ...) join(s, JOINTS(.a = &(first), .b = &(second), __VA_ARGS__))
#define SET_JOINT(s, id, ...) assert_ok(swath_set_joints((s).world, 1, &(id), JOINTS(__VA_ARGS__)))
#define TURNING(s, ...) ADD(s, .flags = SWATH_TURNS, __VA_ARGS__)
#define IMPULSES(...) SWATH_ARGS(swath_impulses, __VA_ARGS__)
#define PUSH(s, id, ...) assert_ok(swath_apply_impulses((s).world, 1, &(id), IMPULSES(__VA_ARGS__)))

/* A test's state, which stage_open takes too. */
typedef struct pace {
    uint32_t dimensions;
    float rate, metre;
    float jitter; /* Steps are longer and shorter by up to this share. */
    uint32_t steps;
} pace;

#define AT_PACE(test, words, ...)                                                                  \
    {                                                                                              \
#test words, test, NULL, NULL, &(pace) {                                                   \
            __VA_ARGS__, 0                                                                         \
        }                                                                                          \
    }
#define AT_EVERY_PACE(test)                                                                        \
    AT_PACE(test, "", 2, 60, 1, 0), AT_PACE(test, " at 30 Hz", 2, 30, 1, 0),                       \
        AT_PACE(test, " at 240 Hz", 2, 240, 1, 0), AT_PACE(test, " unevenly", 2, 60, 1, 0.4F),     \
        AT_PACE(test, " in pixels", 2, 60, 64, 0)
#define AT_EVERY_PACE_AND_IN_3D(test) AT_EVERY_PACE(test), AT_PACE(test, " in 3D", 3, 60, 1, 0)

static inline const pace *pace_of(void **state) {
    return *state;
}

/* These return the time that they stepped. */
double pace_step(stage s, void **state);
double pace_run(stage s, void **state, double seconds);

/* With a gravity of ten metres a second squared, and this friction on layer zero. */
stage rigid_open(void **state, float friction);

/* A static box on layer zero, whose top passes through the origin at this angle. */
swath_id rigid_ground(stage s, float half_length, double angle);

/* Of a 2D body's whole, at its centre of mass. */
typedef struct rigid_state {
    double x, y, vx, vy, angle, spin, mass, inertia;
} rigid_state;

rigid_state rigid_get(stage s, swath_id root);

/* Summed over wholes. The angular momentum is about the origin, and the energy is kinetic. */
typedef struct momenta {
    double x, y, angular, energy;
} momenta;

momenta rigid_momenta(stage s, const swath_id *roots, size_t count);

typedef struct joint_reading {
    float force_x, force_y, torque, coordinate;
} joint_reading;

swath_joint join(stage s, const swath_joints *columns);
joint_reading read_joint(stage s, swath_joint id);

#endif

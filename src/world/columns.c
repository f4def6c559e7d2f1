#include "columns.h"

#include "../dynamics/mass.h"
#include "../dynamics/rest.h"

#define MEMBER(name)                                                                               \
    { #name, offsetof(swath_bodies, name) }
#define BOTH(name)                                                                                 \
    { MEMBER(name), MEMBER(name) }
#define ONLY_2D(name)                                                                              \
    {                                                                                              \
        MEMBER(name), {                                                                            \
            NULL, 0                                                                                \
        }                                                                                          \
    }
#define ONLY_3D(name)                                                                              \
    { {NULL, 0}, MEMBER(name) }

#define ROTATION_2D COLUMN_BITS(COLUMN_ROTATION, 2)
#define ROTATION_3D COLUMN_BITS(COLUMN_ROTATION, 4)
#define TURNING_2D (ROTATION_2D | COLUMN_BITS(COLUMN_ANGLE, 1))
#define TURNING_3D (ROTATION_3D | COLUMN_BITS(COLUMN_SPIN, 3))
#define NEEDS_ROTATION .needs = {ROTATION_2D, ROTATION_3D}
#define NEEDS_TURNING .needs = {TURNING_2D, TURNING_3D}

static const column_info column_table[COLUMN_COUNT] = {
    [COLUMN_POSITION] = {1, KIND_FLOAT, BOTH(x), ANY_VALUE, .in_tiles = true},
    [COLUMN_POSITION + 1] = {2, KIND_FLOAT, BOTH(y), ANY_VALUE, .in_tiles = true},
    [COLUMN_POSITION + 2] = {3, KIND_FLOAT, ONLY_3D(z), ANY_VALUE, .in_tiles = true},
    [COLUMN_RADIUS] = {4, KIND_FLOAT, BOTH(radius), NOT_NEGATIVE, .in_tiles = true},
    [COLUMN_TAG] = {5, KIND_LAYER, BOTH(layer), {0, SWATH_LAYERS - 1}, .in_tiles = true},
    [COLUMN_SHAPE] = {6, KIND_SHAPE, BOTH(shape), .in_tiles = true, NEEDS_ROTATION},
    [COLUMN_ROTATION] = {7, KIND_ROTATION, ONLY_3D(qx), ANY_FINITE, {1, 0}, true, NEEDS_ROTATION},
    [COLUMN_ROTATION +
        1] = {8, KIND_ROTATION, ONLY_3D(qy), ANY_FINITE, {0, 0}, true, NEEDS_ROTATION},
    [COLUMN_ROTATION +
        2] = {9, KIND_ROTATION, ONLY_3D(qz), ANY_FINITE, {0, 0}, true, NEEDS_ROTATION},
    [COLUMN_ROTATION +
        3] = {10, KIND_ROTATION, ONLY_3D(qw), ANY_FINITE, {0, 1}, true, NEEDS_ROTATION},
    [COLUMN_ANGLE] = {11, KIND_ANGLE, ONLY_2D(angle), ANY_VALUE, .in_tiles = true, NEEDS_ROTATION},
    [COLUMN_OWNER] = {12, KIND_WORD, .member = BOTH(owner)},
    [COLUMN_MOTION] = {13, KIND_CHOICE, BOTH(motion), .range = {0, SWATH_STATIC}},
    [COLUMN_VELOCITY] = {14, KIND_FLOAT, BOTH(velocity_x), .range = ANY_VALUE},
    [COLUMN_VELOCITY + 1] = {15, KIND_FLOAT, BOTH(velocity_y), .range = ANY_VALUE},
    [COLUMN_VELOCITY + 2] = {16, KIND_FLOAT, ONLY_3D(velocity_z), .range = ANY_VALUE},
    [COLUMN_MASS] =
        {17, KIND_FLOAT, BOTH(mass), {1 / SWATH_MAX_MASS, SWATH_MAX_MASS}, .initial = {1, 1}},
    [COLUMN_DAMPING] = {18, KIND_FLOAT, BOTH(damping), .range = NOT_NEGATIVE},
    [COLUMN_SPIN] = {19, KIND_FLOAT, ONLY_3D(angular_velocity_x), ANY_VALUE, NEEDS_TURNING},
    [COLUMN_SPIN + 1] = {20, KIND_FLOAT, ONLY_3D(angular_velocity_y), ANY_VALUE, NEEDS_TURNING},
    [COLUMN_SPIN + 2] = {21,
                         KIND_FLOAT,
                         {MEMBER(angular_velocity), MEMBER(angular_velocity_z)},
                         ANY_VALUE,
                         NEEDS_TURNING},
    [COLUMN_USER_DATA] = {22, KIND_USER_DATA, .member = BOTH(user_data)},
    [COLUMN_USER_DATA + 1] = {23, KIND_USER_DATA, .member = BOTH(user_data)},
    [COLUMN_TARGET_VELOCITY] = {24, KIND_FLOAT, BOTH(target_velocity_x), .range = ANY_VALUE},
    [COLUMN_TARGET_VELOCITY + 1] = {25, KIND_FLOAT, BOTH(target_velocity_y), .range = ANY_VALUE},
    [COLUMN_TARGET_VELOCITY + 2] = {26, KIND_FLOAT, ONLY_3D(target_velocity_z), .range = ANY_VALUE},
    [COLUMN_MAX_ACCELERATION] = {27, KIND_FLOAT, BOTH(max_acceleration), .range = NOT_NEGATIVE},
    [COLUMN_GRAVITY_SCALE] = {28, KIND_FLOAT, BOTH(gravity_scale), ANY_VALUE, .initial = {1, 1}},
    [COLUMN_RANK] = {29, KIND_WORD, .member = BOTH(rank)},
    [COLUMN_FLAGS] = {30, KIND_CHOICE, BOTH(flags),
                      .range = {0, SWATH_ONE_WAY | SWATH_TURNS | SWATH_SLEEPS}},
    [COLUMN_SCALE] = {31,
                      KIND_FLOAT,
                      BOTH(scale),
                      {1 / SWATH_MAX_VALUE, SWATH_MAX_VALUE},
                      {1, 1},
                      .in_tiles = true},
    [COLUMN_INERTIA] = {32, KIND_FLOAT, ONLY_2D(inertia),
                        .range = {0, SWATH_MAX_MASS *SWATH_MAX_VALUE *SWATH_MAX_VALUE}},
    [COLUMN_ANGULAR_DAMPING] = {33, KIND_FLOAT, BOTH(angular_damping), .range = NOT_NEGATIVE},
    [COLUMN_GRIP] = {34, KIND_FLOAT, BOTH(grip), NOT_NEGATIVE, .initial = {1, 1}},
    [COLUMN_REST_TIME] = {35, KIND_FLOAT, .range = {0, TIME_TO_SLEEP}},
    [COLUMN_INVERSE_GYRATION] = {.initial = {UNWEIGHED, UNWEIGHED},
                                 .needs = {TURNING_2D | COLUMN_BITS(COLUMN_CENTRE, 2) |
                                           COLUMN_BITS(COLUMN_SPIN + 2, 1)}},
};

const column_info *column_properties(uint32_t column) {
    return &column_table[column];
}

void columns_open(scene *bodies) {
    for (uint32_t column = 0; column < COLUMN_COUNT; column++)
        bodies->defaults[column] = float_to_word(column_table[column].initial[bodies->axes - 2]);
}

column_mask columns_closure(uint32_t axes, column_mask columns) {
    column_mask all = columns | COLUMN_BITS(COLUMN_POSITION, axes) | COLUMN_BITS(COLUMN_RADIUS, 1) |
                      COLUMN_BITS(COLUMN_TAG, 1);
    for (; columns; columns &= columns - 1)
        all |= column_table[lowest_bit64(columns)].needs[axes - 2];
    return all;
}

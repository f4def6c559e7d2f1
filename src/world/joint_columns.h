/* The columns of joints: what a call was given, and the values that a joint may have. A new column
 * is one row of the table in joint_columns.c. */
#ifndef WORLD_JOINT_COLUMNS_H
#define WORLD_JOINT_COLUMNS_H

#include "input.h"

/* The parts of one quantity follow each other. */
enum {
    JOINT_BODY, /* Two ids. Every other column holds a word. */
    JOINT_KIND = JOINT_BODY + 2,
    JOINT_FLAGS,
    JOINT_ANCHOR, /* From here on they are floats. */
    JOINT_AXIS = JOINT_ANCHOR + 4,
    JOINT_ANGLE = JOINT_AXIS + 2,
    JOINT_LOWER,
    JOINT_UPPER,
    JOINT_MOTOR_SPEED,
    JOINT_MAX_MOTOR_FORCE,
    JOINT_SPRING_FREQUENCY,
    JOINT_SPRING_DAMPING,
    JOINT_SPRING_REST,
    JOINT_BREAKING_FORCE,
    JOINT_BREAKING_TORQUE,
    JOINT_FORCE, /* From here on they are only in swath_joints_out. */
    JOINT_TORQUE = JOINT_FORCE + 2,
    JOINT_COORDINATE, /* Not stored. */
    JOINT_COLUMNS
};

/* A column that the call lacks has no data. */
typedef struct input_joints {
    size_t count;
    input_column column[JOINT_COLUMNS];
} input_joints;

INTERNAL swath_status open_joints_in(input_joints *input, const swath_joints *columns,
                                     size_t count);
INTERNAL swath_status open_joints_out(input_joints *out, const swath_joints_out *columns,
                                      size_t count);

static inline bool joints_have(const input_joints *input, uint32_t column) {
    return input->column[column].data != NULL;
}

/* Copies the words of entry `i` into a joint, unchecked; and those of a joint out to entry `i`. */
INTERNAL void read_joint_words(const input_joints *input, size_t i, joint *into);
INTERNAL void write_joint_words(const input_joints *out, size_t i, const joint *from);

static inline bool joint_is_known(const joint *checked) {
    return checked->kind <= SWATH_WELD && !(checked->flags & ~(uint32_t)SWATH_JOINED_MEET);
}

/* Checks all of a joint but its bodies. Messages name it by `position`. */
INTERNAL swath_status check_joint_values(const joint *checked, size_t position);

/* Within what rounding leaves. */
static inline bool has_unit_axis(const joint *checked) {
    const double x = checked->axis[0], y = checked->axis[1], square = x * x + y * y;
    return square >= 1 - 0x1p-22 && square <= 1 + 0x1p-22;
}

#endif

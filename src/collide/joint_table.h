/* The joints of a 2D world. */
#ifndef COLLIDE_JOINT_TABLE_H
#define COLLIDE_JOINT_TABLE_H

#include "../core/heap.h"

#include <swath/joints.h>

/* What a step leaves in a joint. */
typedef struct joint_load {
    float kept[3];          /* Where the solver starts from next time. */
    float force[2], torque; /* On body b; the torque is about its anchor. */
} joint_load;

/* Its members mean what those of swath_joints do, with every default filled in. */
typedef struct joint {
    uint32_t kind, flags;
    uint32_t body[2]; /* Indices. */
    float anchor[2][2], axis[2], angle;
    float lower, upper;
    float motor_speed, max_motor_force;
    float spring_frequency, spring_damping, spring_rest;
    float breaking_force, breaking_torque;
    joint_load load;
} joint;

typedef struct joint_table {
    size_t count;
    ARRAY(joint) rows; /* Their order is state, since it reaches the solver. */
} joint_table;

#endif

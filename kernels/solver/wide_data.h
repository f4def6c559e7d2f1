/* How the solver's wide rows look to the kernels: contacts of bodies that turn, and joints, in 2D.
 *
 * The third word of a slot is a turn, times the body's radius of gyration. A body is then a point
 * mass in three dimensions, and a lever is a share of that radius. */
#ifndef KERNELS_SOLVER_WIDE_DATA_H
#define KERNELS_SOLVER_WIDE_DATA_H

#include "solver_data.h"

enum { WIDE_MANIFOLD, WIDE_JOINT, WIDE_KINDS };

/* Rows come in groups of BLOCK, field by field. Each row has three impulses, measured as a lean
 * row's is. A row of zeros that names the anchor does nothing. */
enum {
    WIDE_A, /* Words into the slots. */
    WIDE_B,
    WIDE_SHARE_A, /* Each body's inverse mass, as a share of their sum. */
    WIDE_SHARE_B,
    WIDE_IMPULSE,
    WIDE_BEFORE = WIDE_IMPULSE + 3,
    WIDE_FIELDS = WIDE_BEFORE + 3
};

/* Two points along one normal, and then friction. */
enum {
    MANIFOLD_NORMAL = WIDE_FIELDS,
    MANIFOLD_LEVER_A = MANIFOLD_NORMAL + 2,
    MANIFOLD_LEVER_B = MANIFOLD_LEVER_A + 3,
    MANIFOLD_TARGET = MANIFOLD_LEVER_B + 3,
    MANIFOLD_MASS = MANIFOLD_TARGET + 3,   /* The impulse that changes each speed by one. */
    MANIFOLD_COUPLING = MANIFOLD_MASS + 3, /* What an impulse at one point does at the other. */
    MANIFOLD_INVERSE, /* The first row of the inverse of the two points' matrix. */
    MANIFOLD_COMPLIANCE = MANIFOLD_INVERSE + 2,
    MANIFOLD_FRICTION,
    MANIFOLD_WORK, /* The impulses times the speeds that their last pass left. */
    MANIFOLD_PUSH,
    MANIFOLD_FEATURE = MANIFOLD_PUSH + 2, /* Names the two edges; zero for one point. */
    MANIFOLD_FIELDS = MANIFOLD_FEATURE + 1 + 2
};

/* What fill_manifolds takes, besides the slots, normal, friction and feature. It also takes the
 * kept impulses, with the sum of the two points' in place of the first. */
enum {
    GIVEN_BODY = MANIFOLD_PUSH, /* For each side: words into the placed bodies. */
    GIVEN_DEPTH = MANIFOLD_COUPLING,
    GIVEN_SOFTNESS = MANIFOLD_COMPLIANCE,
    GIVEN_REST = MANIFOLD_WORK,    /* Against a wall: the depth at which the body rests. */
    GIVEN_EDGE = MANIFOLD_LEVER_A, /* For each side with an enclosed shape: its facing edge. */
    GIVEN_EDGE_WORDS = 5           /* Its two ends and its number. */
};

/* Two locked directions, and then the joint's coordinate. With their matrix factored as L D L^T,
 * one visit solves all three. Its impulses are those of the substeps that are left. */
enum {
    JOINT_DIRECTIONS = WIDE_FIELDS,             /* For each: x, y, a's lever and b's. */
    JOINT_LOWER_FACTOR = JOINT_DIRECTIONS + 12, /* L10, L20, L21. */
    JOINT_MASS = JOINT_LOWER_FACTOR + 3,        /* 1 / D, or zero where nothing can move. */
    JOINT_RESPONSE = JOINT_MASS + 3,            /* D of the coordinate. */
    JOINT_TARGET,
    /* These six are speeds of the coordinate, as the slots add to it. */
    JOINT_SPRING_GAIN = JOINT_TARGET + 2, /* The spring adds this, and keeps this share. */
    JOINT_SPRING_KEEP,
    JOINT_MOTOR_TARGET,
    JOINT_MOTOR_GAIN, /* The most that the motor changes it. */
    JOINT_LEAST_SPEED,
    JOINT_MOST_SPEED,
    JOINT_PUSH, /* For the two locks, and then the least and the most for the coordinate. */
    JOINT_SPENT = JOINT_PUSH + 4, /* In the substeps that are over: x, y and a turn. */

    /* The joint as the step began, from which each substep is aimed. */
    START_BODY = JOINT_SPENT + 3, /* For each side, its START_BODY_WORDS. */
    START_ARM = 0,                /* From its centre to its anchor. */
    START_VELOCITY = 2,           /* With the step's forces, and then its spin. */
    START_INVERSE_GYRATION = 5,
    START_BODY_WORDS,
    START_APART = START_BODY + 2 * START_BODY_WORDS,
    START_AXIS = START_APART + 2,
    START_ANGLE = START_AXIS + 2, /* Of a slider, its error. */
    START_KIND,
    START_SIZE,
    START_LOWER,
    START_UPPER,
    START_REST,
    START_SPRING, /* Radians a second. */
    START_DAMPING,
    START_MOTOR_SPEED,
    START_MOTOR_RATE, /* Its force over the reduced mass. */
    JOINT_FIELDS = START_MOTOR_RATE + 1 + 2
};

/* What a joint's directions are. */
enum { JOINT_HINGES, JOINT_SPANS, JOINT_SLIDES };

/* The last two fields of either kind, which no pass reads. */
enum { WIDE_PAIR = -2, WIDE_MASS = -1 };

typedef struct wide_rows {
    uint32_t *words;
    uint32_t fields;
} wide_rows;

static inline uint32_t *wide_words(wide_rows rows, size_t row, int field) {
    const size_t column = (size_t)(field < 0 ? (int)rows.fields + field : field);
    return rows.words + (row / BLOCK * rows.fields + column) * BLOCK + row % BLOCK;
}

static inline float *wide_floats(wide_rows rows, size_t row, int field) {
    return (float *)wide_words(rows, row, field);
}

/* All that a wide row needs of one of its bodies, in a cache line. */
typedef struct placed_body {
    float position[2], rotation[2];
    float radius;
    uint32_t shape;
    float scale, grip;
    float arm[2]; /* From what it turns about to its position. */
    float size;   /* Negative for a body that forces drive. */
    float inverse_mass;
    float velocity[2], spin;
    float inverse_gyration;
} placed_body;

enum { PLACED_WORDS = sizeof(placed_body) / sizeof(uint32_t) };

typedef enum wall_kind { NO_WALL, PUSHER_WALL, STATIC_WALL } wall_kind;

/* Whole groups of rows, whose bodies a are all of one kind. */
typedef struct manifold_job {
    wide_rows rows;
    size_t first, end;
    wall_kind wall;
    const placed_body *bodies;
    const shape_line *lines;
    row_tuning tuning;
} manifold_job;

/* What a group of manifolds passed on, and what it keeps for the next step. */
typedef struct kept_manifolds {
    uint32_t pair[BLOCK];
    float momentum[BLOCK], total[BLOCK], second[BLOCK], friction[BLOCK], feature[BLOCK];
} kept_manifolds;

/* Joints turn too fast for one straight step, so a step with joints has substeps. The slots still
 * hold the velocities that the step is expected to end with, which is all that contacts need. Each
 * substep goes an equal share of the way there, and its joints are aimed anew. */
typedef struct substep {
    uint32_t number, count;
    float dt; /* Of one. */
    uint32_t
        *progress;    /* As the slots: the velocity so far, and what it has added to the travel. */
    uint32_t *before; /* The slots of the pass before. */
} substep;

/* As a relax_job. `first` starts a group. */
typedef struct wide_job {
    wide_rows rows;
    size_t first, end;
    bool in_turn, returns, finds_work;
    pass_kind kind;
    float momentum;
    uint32_t *slots;
    uint32_t anchor;
    /* For joints. */
    substep now;
    float firmness,
        rate; /* The share of its impulses that a joint applies; of an error, a second. */
} wide_job;

#endif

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
    WIDE_WORK = WIDE_BEFORE + 3, /* The impulses times the speeds that their last pass left. */
    WIDE_FIELDS
};

/* Two points along one normal, and then friction. */
enum {
    MANIFOLD_NORMAL = WIDE_FIELDS,
    MANIFOLD_LEVER_A = MANIFOLD_NORMAL + 2,
    MANIFOLD_LEVER_B = MANIFOLD_LEVER_A + 3,
    MANIFOLD_TARGET = MANIFOLD_LEVER_B + 3,
    MANIFOLD_MASS = MANIFOLD_TARGET + 3, /* The impulse that changes each speed by one. */
    MANIFOLD_COUPLING = MANIFOLD_MASS + 3, /* What an impulse at one point does at the other. */
    MANIFOLD_INVERSE, /* The first row of the inverse of the two points' matrix. */
    MANIFOLD_COMPLIANCE = MANIFOLD_INVERSE + 2,
    MANIFOLD_FRICTION,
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
    GIVEN_REST = WIDE_WORK,          /* Against a wall: the depth at which the body rests. */
    GIVEN_EDGE = MANIFOLD_LEVER_A,   /* For each side with an enclosed shape: its facing edge. */
    GIVEN_EDGE_WORDS = 5             /* Its two ends and its number. */
};

/* Two locked directions, and then the joint's coordinate. With their matrix factored as L D L^T,
 * one visit solves all three. */
enum {
    JOINT_DIRECTIONS = WIDE_FIELDS, /* For each: x, y, a's lever and b's. */
    JOINT_LOWER_FACTOR = JOINT_DIRECTIONS + 12, /* L10, L20, L21. */
    JOINT_MASS = JOINT_LOWER_FACTOR + 3,        /* 1 / D, or zero where nothing can move. */
    JOINT_RESPONSE = JOINT_MASS + 3,            /* D of the coordinate. */
    JOINT_COMPLIANCE,                           /* Of the first direction. */
    JOINT_TARGET,
    JOINT_SPEED = JOINT_TARGET + 2, /* Of the coordinate, before any impulse. */
    JOINT_SPRING_GAIN,              /* The spring adds this to the speed, and keeps this share. */
    JOINT_SPRING_KEEP,
    JOINT_MOTOR_TARGET,
    JOINT_MOTOR_GAIN, /* The most that the motor changes the speed. */
    JOINT_LEAST_SPEED,
    JOINT_MOST_SPEED,
    JOINT_PUSH, /* For the two locks, and then the least and the most for the coordinate. */
    JOINT_FIELDS = JOINT_PUSH + 4 + 2
};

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

/* As a relax_job. `first` starts a group. */
typedef struct wide_job {
    wide_rows rows;
    size_t first, end;
    bool in_turn;
    pass_kind kind;
    float momentum;
    uint32_t *slots;
    uint32_t anchor;
} wide_job;

#endif

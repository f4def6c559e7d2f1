/* Where the movers are going in this step. It is worked out beside the world's own columns, which
 * change only when the whole step has succeeded. */
#ifndef DYNAMICS_MOTION_H
#define DYNAMICS_MOTION_H

#include "../collide/frame_context.h"
#include "../collide/scene.h"

enum { DEFAULT_ITERATIONS = 12, MOST_ITERATIONS = 1000 };

typedef struct physics {
    float gravity[MAX_AXES];
    uint32_t iterations;
} physics;

/* Columns by mover's row. */
typedef struct motion {
    float dt, gain[MAX_AXES];      /* Gravity times dt. */
    word_array next[COLUMN_COUNT]; /* Those that the step rewrites. */
    column_mask rewritten;
} motion;

static inline float *motion_velocity(const motion *moves, uint32_t axis) {
    return moves->next[COLUMN_VELOCITY + axis].raw.data;
}

/* It stands in the column of the next positions, until motion_finish makes them of it. */
static inline float *motion_travel(const motion *moves, uint32_t axis) {
    return moves->next[COLUMN_POSITION + axis].raw.data;
}

/* These two need a scene with spin. 2D has only the third angular velocity. */
static inline float *motion_spin(const motion *moves, uint32_t axis) {
    return moves->next[COLUMN_SPIN + axis].raw.data;
}

/* 2D: the radians that it turns. They stand in the column of the next angles. */
static inline float *motion_turn(const motion *moves) {
    return moves->next[COLUMN_ANGLE].raw.data;
}

/* Adds a column of `count` rows to those that the step rewrites. */
INTERNAL swath_status motion_rewrite(motion *moves, heap *memory, size_t count, uint32_t column);

/* Applies steering, gravity and damping. The movers must have velocity columns. */
INTERNAL swath_status motion_begin(motion *moves, frame_context *frame, const scene *bodies,
                                   const physics *settings, float dt);

/* Fails if a velocity or a travel has left the limits. */
INTERNAL swath_status motion_check(const motion *moves, const frame_context *frame,
                                   const scene *bodies);

/* Finds the new positions and rotations, and fails if one has left the limits. */
INTERNAL swath_status motion_finish(motion *moves, frame_context *frame, const scene *bodies);

INTERNAL void motion_commit(motion *moves, heap *memory, scene *bodies);

#endif

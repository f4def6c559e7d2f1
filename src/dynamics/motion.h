/* Where the movers are going in this step. It is worked out beside the world's own columns, which
 * change only when the whole step has succeeded. */
#ifndef DYNAMICS_MOTION_H
#define DYNAMICS_MOTION_H

#include "../collide/frame_context.h"
#include "../collide/scene.h"

typedef struct physics {
    float gravity[MAX_AXES];
    uint32_t iterations;
} physics;

/* Columns by mover's row. */
typedef struct motion {
    float dt, gain[MAX_AXES];  /* Gravity times dt. */
    buffer next[COLUMN_COUNT]; /* Those that the step rewrites. */
    uint32_t rewritten;        /* A bit for each of those. */
    buffer travel[MAX_AXES];   /* A mover goes this far in a whole step... */
    buffer until;              /* ...and halts at this fraction of it. Only with swept rules. */
    bool halts;
} motion;

static inline float *motion_velocity(const motion *moves, uint32_t axis) {
    return moves->next[COLUMN_VELOCITY + axis].data;
}

static inline float *motion_travel(const motion *moves, uint32_t axis) {
    return moves->travel[axis].data;
}

/* Cuts a mover's travel short, unless it halts sooner already. */
static inline void motion_halt(const motion *moves, size_t row, double fraction) {
    float *until = (float *)moves->until.data + row;
    *until = (float)real_min(*until, fraction);
}

/* Applies gravity and damping. The movers must have velocity columns. */
INTERNAL swath_status motion_begin(motion *moves, frame_context *frame, const scene *bodies,
                                   const physics *settings, float dt);

/* Fails if a velocity or a travel has left the limits. */
INTERNAL swath_status motion_check(const motion *moves, const frame_context *frame,
                                   const scene *bodies);

/* Finds the new positions and rotations, and fails if one has left the limits. */
INTERNAL swath_status motion_finish(motion *moves, frame_context *frame, const scene *bodies);

INTERNAL void motion_commit(motion *moves, heap *memory, scene *bodies);

/* Zero for a body that is never pushed. */
static inline float inverse_mass(const scene *bodies, uint32_t ref) {
    return scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC
               ? 1 / scene_float(bodies, ref, COLUMN_MASS)
               : 0;
}

/* Half of a body's least width. */
static inline double solid_thickness(const solid *body) {
    return body->radius + (body->core ? body->core->thickness : 0);
}

/* What slop and gaps are measured against: its thickness, or half its length if it has none. */
static inline float body_size(const scene *bodies, uint32_t ref) {
    const outline *core = scene_outline(bodies, scene_word(bodies, ref, COLUMN_SHAPE));
    float thickness = scene_float(bodies, ref, COLUMN_RADIUS) + (core ? core->thickness : 0);
    return thickness > 0 || !core ? thickness : core->extent;
}

/* A little more than storing this body's position in single precision can move it. */
INTERNAL double position_noise(const solid *body, double travel);

/* Two bodies nearer than this have not really parted. */
INTERNAL double resting_gap(const scene *bodies, uint32_t ref_a, uint32_t ref_b, const solid *a,
                            const solid *b);

#endif

/* Angular velocity: how it turns a body, and how fast it moves its surface. */
#ifndef DYNAMICS_TURNING_H
#define DYNAMICS_TURNING_H

#include "../../kernels/kernels.h"
#include "../geometry/rotation.h"
#include "../geometry/solid.h"
#include "measures.h"

static inline bool scene_has_spin(const scene *bodies) {
    return scene_has(bodies, COLUMN_SPIN + 2);
}

/* Three columns, of which those that 2D lacks are zero. */
static inline vec3 body_vector(const scene *bodies, uint32_t ref, uint32_t column) {
    return (vec3){scene_float(bodies, ref, column), scene_float(bodies, ref, column + 1),
                  scene_float(bodies, ref, column + 2)};
}

/* How one body turns in a step. */
typedef struct turn {
    double spin[MAX_AXES]; /* Radians a step. */
    double most;           /* How far that moves the farthest corner, along its arc. */
    double reach;          /* Of that corner. */
    vec3 pivot;            /* What it turns about, in the body's own frame. */
} turn;

static inline void set_turn(turn *turning, vec3 radians) {
    vec3_to_doubles(radians, turning->spin);
    turning->most = vec3_length(radians) * turning->reach;
}

/* A mover's turn about its pivot. */
INTERNAL turn turn_by(const scene *bodies, uint32_t ref, vec3 radians);

/* By the angular velocity that it had as the step began. All zeros if it had none. */
INTERNAL turn turn_of(const scene *bodies, uint32_t ref, float dt);

/* Turns a rotation, which is as in a solid, by some radians. */
INTERNAL void turn_rotation(const kernels *table, uint32_t axes, vec3 radians, float rotation[4]);

/* Where the pivot is while the body has this pose. */
INTERNAL vec3 turn_pivot(uint32_t axes, const turn *turning, const solid *body);

/* Turns a solid about its pivot by a fraction of a step. */
INTERNAL void turn_solid(const kernels *table, uint32_t axes, const turn *turning, double fraction,
                         solid *body);

/* How far in a step the two turns bring the solids together, where they touch and do so fastest. */
INTERNAL double turns_closing(const geometry *exact, const solid *a, const turn *of_a,
                              const solid *b, const turn *of_b, const separation *between);

/* Writes the angles and rotations that these movers have after the step, from the turns and angular
 * velocities in `next`, and adds to their travels what that moves their positions. */
INTERNAL void turn_movers(const kernels *table, const scene *bodies, float dt,
                          const word_array next[COLUMN_COUNT], size_t first, size_t end);

#endif

/* The one rule for a blow between two bodies, which the solver and the continuous pass share. */
#ifndef DYNAMICS_BLOW_H
#define DYNAMICS_BLOW_H

#include "../../kernels/solver/solver_data.h"
#include "levers.h"

/* How fast a kinematic body's turning brings its surface to the other. A dynamic body's turning
 * gives no speed: no contact can slow it, so it would be a motor. */
static inline double kinematic_closing(const step_context *step, const uint32_t ref[2],
                                       const solid *a, const solid *b, const separation *between) {
    turn turns[2] = {0};
    for (int side = 0; side < 2; side++)
        if (scene_word(step->bodies, ref[side], COLUMN_MOTION) == SWATH_KINEMATIC)
            turns[side] = turn_of(step->bodies, ref[side], 1);
    return turns_closing(step->bodies->exact, a, &turns[0], b, &turns[1], between);
}

/* The same, for a pair where it stands. */
static inline double pair_kinematic_closing(const step_context *step, const near_pair *pair) {
    const scene *bodies = step->bodies;
    if (!scene_has_spin(bodies) ||
        (scene_word(bodies, pair->ref[0], COLUMN_MOTION) != SWATH_KINEMATIC &&
         scene_word(bodies, pair->ref[1], COLUMN_MOTION) != SWATH_KINEMATIC))
        return 0;
    const solid a = scene_solid(bodies, pair->ref[0]), b = scene_solid(bodies, pair->ref[1]);
    return kinematic_closing(step, pair->ref, &a, &b, &pair->between);
}

/* How much of a body's velocity along the normal this step's gravity and steering gave it. */
static inline double gain_along(const step_context *step, uint32_t ref,
                                const double normal[MAX_AXES]) {
    const scene *bodies = step->bodies;
    if (scene_word(bodies, ref, COLUMN_MOTION) != SWATH_DYNAMIC) return 0;
    ref = moved_by(bodies, ref);
    const float *gain = step->moves->gain;
    const double most = (double)scene_float(bodies, ref, COLUMN_MAX_ACCELERATION) * step->moves->dt;
    double change[MAX_AXES] = {0};
    for (uint32_t axis = 0; most > 0 && axis < size_min(bodies->axes, MAX_AXES); axis++)
        change[axis] = (double)scene_float(bodies, ref, COLUMN_TARGET_VELOCITY + axis) -
                       scene_float(bodies, ref, COLUMN_VELOCITY + axis);
    const double steering =
        most > 0 ? dot3(change, normal) * most / real_max(sqrt(dot3(change, change)), most) : 0;
    return steering + scene_float(bodies, ref, COLUMN_GRAVITY_SCALE) *
                          (normal[0] * gain[0] + normal[1] * gain[1] + normal[2] * gain[2]);
}

/* The parting speed that a blow adds, at a fraction of the step. A step adds all of its forces at
 * the start, so the velocity is the true one only halfway. Bouncing the true one keeps the energy
 * of elastic bodies, and leaves one that merely rests with no bounce. */
static inline double blow_speed(const step_context *step, const uint32_t ref[2],
                                const double normal[MAX_AXES], double closing, double fraction,
                                float restitution) {
    if (restitution == 0 || closing <= 0) return real_max(closing, 0);
    const double gain = gain_along(step, ref[0], normal) - gain_along(step, ref[1], normal);
    return real_max((1 + (double)restitution) * (closing + gain * (fraction - 0.5)), closing);
}

static inline float friction_between(const scene *bodies, const uint32_t ref[2], float of_rule) {
    return (float)real_min((double)of_rule * scene_float(bodies, ref[0], COLUMN_GRIP) *
                               scene_float(bodies, ref[1], COLUMN_GRIP),
                           MOST_FRICTION);
}

/* The velocity of b's surface as a's sees it, for two bodies that contacts do not turn. A static
 * body's velocity moves its surface, as a conveyor's. `pose` is NULL for where they stand. */
INTERNAL vec3 sliding_velocity(const step_context *step, const uint32_t ref[2], const solid *pose,
                               const separation *between);

/* What a blow changes in two bodies' velocities and spins. */
typedef struct blow_changes {
    pair_rates of;
    double impulse; /* Along the normal. */
} blow_changes;

/* For two that contacts do not turn: the blow that adds `speed` to their parting, with friction. */
INTERNAL blow_changes plain_blow(const step_context *step, const uint32_t ref[2], const solid *pose,
                                 const separation *between, double speed, const rule_terms *terms);

/* The velocities and spins that a pair has now. */
INTERNAL pair_rates velocities_of(const step_context *step, const uint32_t ref[2]);

/* The same for a pair in which a body turns, along a push. */
INTERNAL blow_changes turning_blow(const step_context *step, const uint32_t ref[2],
                                   const lever_pair *levers, const lever_push *push, double speed,
                                   const rule_terms *terms);

INTERNAL void change_velocities(const step_context *step, const uint32_t ref[2],
                                const pair_rates *changes);

/* One less the softness, which a static body never has. */
static inline double firmness_of(const rule_terms *terms, const uint32_t ref[2]) {
    return ref_table(ref[0]) == STATICS || ref_table(ref[1]) == STATICS
               ? 1
               : 1 - (double)terms->softness;
}

#endif

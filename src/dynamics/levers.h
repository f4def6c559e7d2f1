/* A blow in which a body turns. Its two points act as one at the centre of pressure, so that a flat
 * landing gives no spin and an elastic one keeps its energy. */
#ifndef DYNAMICS_LEVERS_H
#define DYNAMICS_LEVERS_H

#include "step_context.h"

/* How two bodies move at one moment: their velocities, or the rates of their paths. */
typedef struct pair_rates {
    double linear[2][MAX_AXES], spin[2];
} pair_rates;

typedef struct lever_pair {
    double inverse_mass[2], inverse_inertia[2];
    point2 normal;
    uint32_t count;
    point2 arm[2][2]; /* For each point, from what each body turns about. */
    double depth[2];  /* Only their difference means anything. */
} lever_pair;

/* For two bodies at these poses, with these turns. */
INTERNAL lever_pair find_levers_of(const step_context *step, const uint32_t ref[2],
                                   const solid pose[2], const turn turns[2],
                                   const separation *between);

/* The same for the second point alone, if it is within `reach` of the first one's gap. Returns how
 * much wider its gap is, or a negative number if there is none. */
INTERNAL double find_far_lever(const step_context *step, const uint32_t ref[2], const solid pose[2],
                               const turn turns[2], const separation *between, double reach,
                               lever_pair *far_pair);

/* One push on a pair, along any direction. */
typedef struct lever_push {
    point2 along;
    double lever[2];
    double closing;  /* The speed that it works against. */
    double response; /* How much a unit of momentum takes off that. */
} lever_push;

/* The push along the normal that stops both points from closing, if they do. */
INTERNAL lever_push push_on_points(const lever_pair *pair, const pair_rates *rates);

/* The push across the normal that stops the surfaces from sliding. */
INTERNAL lever_push push_on_surfaces(const lever_pair *pair, const pair_rates *rates);

INTERNAL void apply_push(const lever_pair *pair, const lever_push *push, double momentum,
                         pair_rates *rates);

#endif

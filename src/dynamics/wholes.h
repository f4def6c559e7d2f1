/* Wholes in a step. The solver moves a dynamic whole as one body, by its root. A part's velocity
 * and travel are those of its pivot, since its turn does the rest. */
#ifndef DYNAMICS_WHOLES_H
#define DYNAMICS_WHOLES_H

#include "step_context.h"

/* Brings what is derived of the wholes up to date. */
INTERNAL void measure_wholes(scene *bodies);

/* Gives the parts the velocities and travels that follow from their roots'. */
INTERNAL void follow_roots(const step_context *step);

/* Moves the parts, once the step has moved their roots. */
INTERNAL void carry_parts(const frame_context *frame, const scene *bodies, float dt);

#endif

/* The numbers that set contacts up. */
#ifndef DYNAMICS_TUNING_H
#define DYNAMICS_TUNING_H

#include "crush.h"
#include "solver_state.h"

/* The share of an overlap that a tick removes, and the most that it does, in sizes. */
#define BODY_RATE 0.1f
#define UNLOADED_RATE 0.2f /* Added for a pair that bears no load. */
#define WALL_RATE 0.2
#define MOST_PUSH 0.4f
/* A contact in a crowd gives way by this share of its impulse, without which the crowd shakes. That
 * falls with the root of the load, so that a deep crowd keeps its volume. A small island is solved
 * to the end, and needs none. */
#define COMPLIANCE 0.0033f
/* A larger island gets more passes and can be stiffer, which it needs to settle in good time. */
#define VAST_ISLAND 16384.0
/* Of its impulse: the most speed that such a contact parts with, to make up for it. */
#define BIAS_SHARE 0.015f
/* A soft pair has a slop and a rate of its own. */
#define SOFT_SLOP 0.04
#define SOFT_RATE 0.2

static inline float compliance_for(const step_context *step, const block *own) {
    if (own->kind < BLOCK_WHOLE) return 0;
    const double share = sqrt(sqrt(real_clamp(VAST_ISLAND / own->island_bodies, 1.0 / 8, 1)));
    return (float)(share * COMPLIANCE * DEFAULT_ITERATIONS / step->iterations);
}

static inline row_tuning tuning_for(const step_context *step, const block *own) {
    const float dt = step->moves->dt, tick = dt / 3 > TICK ? dt / 3 : TICK;
    return (row_tuning){.dt = dt,
                        .per_dt = (float)real_min(1 / (double)dt, 1e12),
                        .tick = TICK,
                        .per_tick = 1 / tick,
                        .force_scale = step->force_scale,
                        .slop = SLOP,
                        .rate = BODY_RATE,
                        .unloaded_rate = UNLOADED_RATE,
                        .most_push = MOST_PUSH,
                        .bias_share = BIAS_SHARE,
                        .compliance = compliance_for(step, own),
                        .pusher_compliance = (float)PUSHER_COMPLIANCE,
                        .soft_slop = (float)SOFT_SLOP,
                        .soft_rate = (float)SOFT_RATE};
}

#endif

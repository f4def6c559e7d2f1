/* Angular velocity: how it turns a body, and how fast it moves its surface. */
#ifndef DYNAMICS_TURNING_H
#define DYNAMICS_TURNING_H

#include "../../kernels/kernels.h"
#include "../geometry/solid.h"
#include "measures.h"

static inline bool scene_has_spin(const scene *bodies) {
    return (bodies->columns & COLUMN_BITS(COLUMN_SPIN + 2, 1)) != 0;
}

/* How one body turns in a step. All zeros for one whose outline does not move by it. */
typedef struct turn {
    double spin[MAX_AXES]; /* Radians a step. */
    double most;           /* How far that moves the farthest corner, along its arc. */
    double reach;          /* Of that corner. */
} turn;

INTERNAL turn turn_of(const scene *bodies, uint32_t ref, float dt);

/* Turns a solid by a fraction of a step. */
INTERNAL void turn_solid(const kernels *table, uint32_t axes, const turn *turning, double fraction,
                         solid *body);

/* How far in a step the two turns bring the solids together, where they touch and do so fastest. */
INTERNAL double turns_closing(const geometry *exact, const solid *a, const turn *of_a,
                              const solid *b, const turn *of_b, const separation *between);

/* Writes the angles and rotations that these movers have after the step. */
INTERNAL void turn_movers(const kernels *table, const scene *bodies, float dt,
                          const word_array next[COLUMN_COUNT], size_t first, size_t end);

#endif

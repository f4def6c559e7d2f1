/* A part's pose on its parent is state, and its pose and velocity in the world follow from it. So
 * no number of steps lets it slip. */
#ifndef DYNAMICS_PART_POSES_H
#define DYNAMICS_PART_POSES_H

#include "turning.h"

/* Works out a part's pose on its parent from where the two are. */
INTERNAL void fix_part(const scene *bodies, part_node *part);

/* The reverse, for all but the `kept` columns. Returns whether those differ from what it found. */
INTERNAL bool place_part(const kernels *table, const scene *bodies, const part_node *part,
                         column_mask kept);

/* Sets `spin` and `pivot`. Those of its parent must be set. */
INTERNAL void sum_spins(const scene *bodies, part_node *node);

/* Gives `top` and each part under it the velocity that its parent has at its position. */
INTERNAL void pass_velocities_down(const scene *bodies, const part_node *top);

/* Turns a part on its parent by its own angular velocity. */
INTERNAL void turn_part(const kernels *table, const scene *bodies, part_node *part, float dt);

#endif

/* Impulses, and the masses that they act on. */
#ifndef SWATH_IMPULSES_H
#define SWATH_IMPULSES_H

#include "bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Columns of impulses, in mass times speed. A NULL column is zero unless stated. Every value must
 * be finite. */
typedef struct swath_impulses {
    size_t struct_size;
    size_t stride;
    const float *x, *y, *z; /**< Along the world's axes. `z` in 2D is SWATH_INVALID_ARGUMENT. */
    /** Where it acts, in world coordinates; both or neither. Default: at the centre of mass.
     * These and `angular` are SWATH_UNSUPPORTED in 3D. */
    const float *point_x, *point_y;
    const float *angular; /**< Counter-clockwise, in inertia times radians a second. */
} swath_impulses;

/** Changes the bodies' velocities at once. For a force, give it times `dt` before each step.
 *
 * An impulse on a part acts on its whole, and those on one whole add up. It changes the angular
 * velocity only with SWATH_TURNS, which in a whole is the root's. Static and kinematic bodies
 * ignore it. It wakes a sleeper, unless it changes nothing.
 *
 * An entry that takes a speed past SWATH_MAX_VALUE is SWATH_LIMIT_EXCEEDED, and then none acts. */
SWATH_API swath_status swath_apply_impulses(swath_world *world, size_t count, const swath_id *ids,
                                            const swath_impulses *impulses);

/** Where swath_get_masses writes. All but `mass` are SWATH_UNSUPPORTED in 3D. */
typedef struct swath_masses_out {
    size_t struct_size;
    size_t stride;
    float *mass;
    float *centre_x, *centre_y; /**< The centre of mass, in world coordinates. */
    float *inertia;             /**< About that centre. */
} swath_masses_out;

/** Fills the columns of `out` that are not NULL, for the whole that each body belongs to, as it is
 * now and whatever its motion and flags. A body's mass is spread evenly over its shape, with its
 * radius and scale; an `inertia` that it was given replaces the one that follows from that. */
SWATH_API swath_status swath_get_masses(const swath_world *world, size_t count, const swath_id *ids,
                                        const swath_masses_out *out);

#ifdef __cplusplus
}
#endif

#endif

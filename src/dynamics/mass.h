/* The mass, centre of mass and inertia of 2D bodies and wholes. */
#ifndef DYNAMICS_MASS_H
#define DYNAMICS_MASS_H

#include "../../kernels/kernels.h"
#include "../geometry/moments.h"
#include "measures.h"

/* In COLUMN_INVERSE_GYRATION: the body has changed since it was weighed. */
#define UNWEIGHED (-1.0f)

/* Two columns. */
static inline point2 body_point(const scene *bodies, uint32_t ref, uint32_t column) {
    return (point2){scene_float(bodies, ref, column), scene_float(bodies, ref, column + 1)};
}

static inline bool asks_to_turn(const scene *bodies, uint32_t ref) {
    return scene_word(bodies, ref, COLUMN_FLAGS) & SWATH_TURNS &&
           scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC;
}

/* During a step: whether contacts turn the body, or the whole that it is part of. */
static inline bool body_turns(const scene *bodies, uint32_t ref) {
    return bodies->any_turns && ref_table(ref) == MOVERS &&
           scene_float(bodies, moved_by(bodies, ref), COLUMN_INVERSE_GYRATION) > 0;
}

/* A body with a smaller radius of gyration is a point, which nothing can turn. */
static inline bool can_be_turned(mass_spread own) {
    return own.gyration_square > 1e-30;
}

typedef struct mass_properties {
    double mass;
    mass_spread of_mass; /* The centre is from the root's position, along the world's axes. */
} mass_properties;

/* Of a root and all its parts, or of a body that is alone. It needs no derived column. */
INTERNAL mass_properties weigh_whole(const scene *bodies, uint32_t root);

/* Its mass alone, in 3D too. */
INTERNAL double mass_of_whole(const scene *bodies, uint32_t root);

/* Brings the movers' derived columns up to date, and sets `any_turns`. After measure_wholes. */
INTERNAL void weigh_movers(const kernels *table, scene *bodies);

#endif

/* How motion and the contact solver look to the kernels. */
#ifndef KERNELS_SOLVER_SOLVER_DATA_H
#define KERNELS_SOLVER_SOLVER_DATA_H

#include "../body_data.h"

#include <stdbool.h>

/* Gravity and damping for a run of movers. */
typedef struct accelerate_job {
    size_t count;
    uint32_t axes;
    float dt, gain[MAX_AXES]; /* Gravity times dt. */
    const uint32_t *motion;   /* NULL if all are dynamic, which is zero. */
    const float *damping;     /* May be NULL. */
    const float *velocity[MAX_AXES];
    float *next_velocity[MAX_AXES], *travel[MAX_AXES];
} accelerate_job;

/* A body in the solver is its velocity, then how far it is being pushed: in whole quads. */
static inline uint32_t solver_words(uint32_t axes) {
    return axes == 2 ? 4 : 8;
}

/* Contacts, as the solver sees them. Impulses are measured in the relative speed that they give. */
typedef struct constraints {
    uint32_t *a, *b; /* Words into the bodies. */
    float *normal[MAX_AXES];
    float *share_a, *share_b; /* Of a relative change, by mass. */
    float *firmness;          /* One, less the softness. */
    float *speed, *push;      /* The least that the two should part by: a second, and at once. */
    float *impulse, *pushed;  /* So far. */
} constraints;

/* Constraints `first` up to `end`, of which no two share a body unless `in_turn`. */
typedef struct solve_job {
    const constraints *rows;
    size_t first, end;
    bool in_turn;
    bool warm_up; /* Apply the impulses so far, and do not improve them. */
    uint32_t axes;
    uint32_t *bodies;
    uint32_t anchor; /* A body that stays all zeros, for spare lanes and for what cannot move. */
} solve_job;

#endif

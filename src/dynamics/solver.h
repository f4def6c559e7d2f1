/* Keeps apart the bodies that touch, by changing their velocities and their travel. */
#ifndef DYNAMICS_SOLVER_H
#define DYNAMICS_SOLVER_H

#include "bands.h"
#include "events.h"

/* Within a band, contacts of one colour share no body, and so can share a vector. Walls have the
 * last colours, and so the last word. Each kind ends in a colour for what did not fit. */
enum {
    BODY_COLOURS = 24,
    WALL_COLOURS = 8,
    FIRST_WALL_COLOUR = BODY_COLOURS + 1,
    FIRST_STATIC_COLOUR = FIRST_WALL_COLOUR + WALL_COLOURS / 2,
    COLOURS = FIRST_WALL_COLOUR + WALL_COLOURS + 1
};

struct row_pair {
    uint32_t a, b;
};

typedef struct solver {
    band_plan bands;
    const frame_pairs *last;
    bool ran;
    float_array kept; /* By contact. */
    ARRAY(struct row_pair) pairs;
    buffer columns, marks;
    constraints rows;
    uint32_t *contact;   /* Of each row. */
    uint32_t *next_wall; /* The next row in the ring of one body's walls. */
    float *mass;         /* What turns a row's impulse into the contact's; negative for a bounce. */
    uint32_t colour_start[BAND_COUNT][COLOURS + 1];
    float_array impulses; /* By contact. */
} solver;

/* What every part of the solver reads. */
typedef struct solving {
    solver *state;
    const kernels *kernels;
    const scene *bodies;
    const motion *moves;
    const list *contacts;
} solving;

INTERNAL swath_status solve_contacts(solver *state, frame_context *frame, const scene *bodies,
                                     const physics *settings, motion *moves, const list *contacts);

/* Whether this step has any rows. */
static inline bool solver_ran(const solver *state) {
    return state->ran;
}

#endif

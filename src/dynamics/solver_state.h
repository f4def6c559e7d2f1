/* The solver's memory, and what its parts share. */
#ifndef DYNAMICS_SOLVER_STATE_H
#define DYNAMICS_SOLVER_STATE_H

#include "blocks.h"

typedef struct solver {
    block_plan plan;
    contact_rows rows;
    /* By slot. `before` first describes the bodies, and then holds the slots of the pass before. */
    float_array slots, before, masses;
    byte_array numbers; /* Of their islands, within the block. */
    word_array marks;   /* For each worker: the colours that each body has. */
    size_t mark_pitch;
} solver;

typedef struct solving {
    solver *state;
    const step_context *step;
    const island_set *islands;
    bool any_soft;
} solving;

static inline block *block_at(const solving *job, size_t number) {
    return &job->state->plan.blocks.data[number];
}

/* The slots that a block's rows can name. */
static inline uint32_t first_reached_slot(const block *own) {
    return own->kind == BLOCK_SPANS ? (own - own->slab_count)->first_slot : own->first_slot;
}

static inline uint32_t reached_slots(const block *own) {
    const block *last = own->kind == BLOCK_SLAB ? own + 1 : own;
    return last->first_slot + block_slots(last) - first_reached_slot(own);
}

#endif

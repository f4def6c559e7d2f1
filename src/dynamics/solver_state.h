/* The solver's memory, and what its parts share. */
#ifndef DYNAMICS_SOLVER_STATE_H
#define DYNAMICS_SOLVER_STATE_H

#include "blocks.h"

typedef struct solver {
    block_plan plan;
    contact_rows rows;
    friction_rows friction;
    wide_rows wide[WIDE_KINDS];
    word_array wide_words;
    byte_array kinds;
    ARRAY(placed_body) placed; /* By index. */
    byte_array turns;          /* By index: whether the body does. */
    byte_array joined;         /* By index: whether a joint moves the body. */
    float_array frictions;     /* By pair: its rule's. */
    /* By slot. `before` first describes the bodies, and then holds the slots of the pass before. */
    float_array slots, before, masses;
    float_array progress; /* If there are joints: see substep. */
    byte_array numbers;   /* Of their islands, within the block. */
    word_array marks;     /* For each worker: the colours that each body has. */
    size_t mark_pitch;
} solver;

typedef struct solving {
    solver *state;
    const step_context *step;
    const island_set *islands;
    uint32_t substeps;           /* Of an island with joints. */
    uint32_t slot_axes;          /* Three where the third holds a turn. */
    bool any_soft, any_friction; /* The second is of lean rows. */
} solving;

static inline block *block_at(const solving *job, size_t number) {
    return &job->state->plan.blocks.data[number];
}

/* NULL if the block has no such rows. */
static inline wide_set *wide_set_of(const solving *job, const block *own, int kind) {
    const block_plan *plan = &job->state->plan;
    wide_set *set =
        plan->kinds ? &plan->wide.data[(own - plan->blocks.data) * WIDE_KINDS + kind] : NULL;
    return set && set->count ? set : NULL;
}

static inline bool has_wide_rows(const solving *job, const block *own) {
    return wide_set_of(job, own, WIDE_MANIFOLD) || wide_set_of(job, own, WIDE_JOINT);
}

/* The word at which a slot starts, and the reverse. */
static inline uint32_t slot_word(const solving *job, size_t slot) {
    return (uint32_t)slot * slot_words(job->slot_axes);
}

static inline uint32_t word_slot(const solving *job, uint32_t word) {
    return word >> lowest_bit(slot_words(job->slot_axes));
}

static inline bool goes_in_turn(uint32_t colour) {
    return colour + 1 == FIRST_PUSHER_COLOUR || colour + 1 == FIRST_STATIC_COLOUR ||
           colour + 1 == COLOURS;
}

/* The last pass's change is kept this many times over, which carries its momentum into the next
 * step. */
#define CARRY 4.0f

/* What the next step starts from. `scale` undoes that of a forced row. */
static inline float carried_impulse(float now, float before, float scale, float carry) {
    const float next = (now + carry * (now - before)) * scale,
                above = next > -MOST_KEPT ? next : -MOST_KEPT;
    return above < MOST_KEPT ? above : MOST_KEPT;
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

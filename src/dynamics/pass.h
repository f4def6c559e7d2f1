/* One visit to every row of a block. */
#ifndef DYNAMICS_PASS_H
#define DYNAMICS_PASS_H

#include "solver_state.h"

/* A hub is a body with many rows of one kind. Passes that all go one way hand an error round among
 * them, which momentum and kept impulses would make grow. So they go there and back. */
enum { HUB_JOINTS = 6, HUB_CONTACTS = 16 };

static inline bool has_hub(const wide_set *set, int kind) {
    const uint32_t colour = kind == WIDE_JOINT ? HUB_JOINTS : HUB_CONTACTS;
    return set && set->colour_end[colour] > set->colour_start[colour];
}

typedef struct pass {
    pass_kind kind;
    bool is_first;   /* It has no pass before it to take momentum from. */
    bool finds_work; /* A rescaling may follow. */
    uint32_t substep;
} pass;

/* What a pass does to a block's own slots, before any row visits them. */
INTERNAL void open_pass(const solving *job, const block *own, const pass *now);
INTERNAL void relax_block(const solving *job, const block *own, const pass *now);

/* Whether the last pass changed no lean row's impulse by more than a small share of this column. */
INTERNAL bool has_settled(const solving *job, const block *own, const float *scales);
/* The same for friction and the wide rows, by their own impulses. */
INTERNAL bool rest_has_settled(const solving *job, const block *own);

/* The next pass must then be a first. */
INTERNAL void drop_momentum(const solving *job, const block *own);

#endif

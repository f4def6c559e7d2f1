/* Shares the solver's work out. A block is a run of slots and a run of rows, small enough to stay
 * in cache: many small islands, one larger one, or a slab of an island that is large enough for
 * several threads. A slab has its own bodies' pairs with each other, with the next slab's and with
 * walls, so every second slab can be solved at once. Pairs that span more have a block after them.
 */
#ifndef DYNAMICS_BLOCKS_H
#define DYNAMICS_BLOCKS_H

#include "../../kernels/solver/wide_data.h"
#include "islands.h"

/* Rows of one colour share no body, and so can share a vector. Walls have the last colours, and so
 * the last word. Each kind ends in a colour for what did not fit, whose rows go in turn. */
enum {
    BODY_COLOURS = 24,
    WALL_COLOURS = 4,
    FIRST_PUSHER_COLOUR = BODY_COLOURS + 1,
    FIRST_STATIC_COLOUR = FIRST_PUSHER_COLOUR + WALL_COLOURS + 1,
    COLOURS = FIRST_STATIC_COLOUR + WALL_COLOURS + 1
};

/* Tiny islands are batched apart from small ones, since they settle in fewer passes. */
typedef enum block_kind {
    BLOCK_TINY,
    BLOCK_SMALL,
    BLOCK_WHOLE,
    BLOCK_SLAB,
    BLOCK_SPANS
} block_kind;

/* A block's first slots are its anchor, which stands for every wall. */
enum { ANCHOR_SLOTS = 4, BATCH_BODIES = 256 };

typedef struct block {
    block_kind kind;
    uint32_t level, island_count;
    uint32_t island_bodies;          /* Of its first island. */
    uint32_t first_slab, slab_count; /* Of the island, if it is in slabs; else this block, and 0. */
    uint32_t first_slot, body_count, row_count;
    float least_size;
    bool has_friction; /* Among its lean rows. */
    uint32_t colour_start[COLOURS + 1];
    uint64_t load; /* As fill_rows gives it. */
    row_sums sums; /* Its part of a rescaling: of its rows, and of its slots. */
    double energy;
} block;

static inline uint32_t block_slots(const block *own) {
    return (uint32_t)round_up(ANCHOR_SLOTS + own->body_count, ANCHOR_SLOTS);
}

/* A constraint has a lean row, or a wide one of some kind. */
enum { LEAN_ROW, FIRST_WIDE_ROW, ROW_KINDS = FIRST_WIDE_ROW + WIDE_KINDS };

/* One block's wide rows of one kind. Each colour starts a group. */
typedef struct wide_set {
    uint32_t first_listed, count; /* Among the uncoloured constraints. */
    uint32_t colour_start[COLOURS + 1], colour_end[COLOURS];
} wide_set;

typedef struct block_plan {
    ARRAY(block) blocks;
    const uint8_t *kinds; /* Of each constraint's row. NULL if all are lean. */
    ARRAY(wide_set) wide; /* If not: for each block, each kind. */
    size_t wide_rows[WIDE_KINDS];
    size_t count, slot_count;
    word_array movers; /* By slot: their rows. */
    word_array tallies;
    ARRAY(struct slab_plan) slabs;
} block_plan;

/* Gives each body in an island its slot. */
INTERNAL swath_status plan_blocks(block_plan *plan, const step_context *step,
                                  const island_set *islands);

/* The most rows that the blocks can take, with the empty ones after each. */
static inline size_t most_rows(const block_plan *plan, size_t pairs) {
    return pairs + 2 * (size_t)BLOCK * plan->count * (plan->kinds ? ROW_KINDS : 1);
}

/* Lists each block's constraints in `order`, the lean ones from its first row on. The nodes must
 * have their blocks. `keys` is scratch for each pair. */
INTERNAL swath_status sort_pairs_into_blocks(block_plan *plan, const step_context *step,
                                             const island_set *islands, uint32_t *keys,
                                             uint32_t *order);

#endif

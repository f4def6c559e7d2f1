/* Greedy colouring. The rows' own columns serve as scratch. */
#include "colouring.h"

/* Slots are counted from the first that the block reaches, which is an anchor. Its own slots stand
 * for the two kinds of wall. */
enum { PUSHER_SLOT, STATIC_SLOT, WALL_SLOTS };

/* The high bits of a body's marks count its walls of each kind. */
static uint32_t wall_colour(uint32_t *marks, uint32_t kind) {
    const uint32_t shift = BODY_COLOURS + 4 * kind, taken = *marks >> shift & 15;
    if (taken < WALL_COLOURS) *marks += 1u << shift;
    return (kind == STATIC_SLOT ? FIRST_STATIC_COLOUR : FIRST_PUSHER_COLOUR) + taken;
}

/* One block's pairs, before they are put in order. */
typedef struct colouring {
    const uint32_t *pairs;
    uint32_t *at_a, *at_b, *colours;
    uint32_t *ranks; /* Of each among those of its colour. */
    uint32_t count, base;
} colouring;

static void choose_colours(const solving *job, const colouring work, uint32_t *marks,
                           uint32_t counts[COLOURS]) {
    const step_context *step = job->step;
    const body_node *nodes = job->islands->nodes.data;
    const uint32_t *index_a = step->solved[0], *index_b = step->solved[1],
                   all = (1u << BODY_COLOURS) - 1;
    const uint8_t *roles = step->roles;
    for (size_t i = 0; i < work.count; i++) {
        const uint32_t pair = work.pairs[i];
        if (roles[pair] == ROLE_BODIES) {
            work.at_a[i] = nodes[index_a[pair]].slot - work.base;
            work.at_b[i] = nodes[index_b[pair]].slot - work.base;
        } else {
            work.at_a[i] = (roles[pair] & ROLE_KIND) == ROLE_STATIC ? STATIC_SLOT : PUSHER_SLOT;
            work.at_b[i] = nodes[pushed_root(step, pair)].slot - work.base;
        }
    }
    for (size_t i = 0; i < work.count; i++) {
        const uint32_t a = work.at_a[i], b = work.at_b[i];
        uint32_t colour;
        if (a < WALL_SLOTS) {
            colour = wall_colour(marks + b, a);
        } else {
            const uint32_t of_a = marks[a], of_b = marks[b], used = (of_a | of_b) & all,
                           bit = ~used & (used + 1);
            marks[a] = of_a | (bit & all);
            marks[b] = of_b | (bit & all);
            colour = lowest_bit(bit);
        }
        work.colours[i] = colour;
        work.ranks[i] = counts[colour]++;
    }
}

void colour_block(const solving *job, block *own, uint32_t worker) {
    const contact_rows *rows = &job->state->rows;
    const uint32_t first = own->colour_start[0], words = slot_words(job->step->bodies->axes);
    const colouring work = {uncoloured_pairs(rows) + first,
                            (uint32_t *)rows->target + first,
                            (uint32_t *)rows->firmness + first,
                            (uint32_t *)rows->share + first,
                            (uint32_t *)rows->push + first,
                            own->row_count,
                            first_reached_slot(own)};
    uint32_t *marks = job->state->marks.data + worker * job->state->mark_pitch,
             counts[COLOURS] = {0}, start[COLOURS + 1] = {first};
    if (work.count) memset(marks, 0, reached_slots(own) * sizeof *marks);
    choose_colours(job, work, marks, counts);

    for (uint32_t colour = 0; colour < COLOURS; colour++)
        start[colour + 1] = start[colour] + counts[colour];
    memcpy(own->colour_start, start, sizeof start);
    uint32_t *pair = rows->pair, *a = rows->a, *b = rows->b;
    for (size_t i = 0; i < work.count; i++) {
        const uint32_t row = start[work.colours[i]] + work.ranks[i];
        pair[row] = work.pairs[i];
        a[row] = (work.at_a[i] + work.base) * words;
        b[row] = (work.at_b[i] + work.base) * words;
    }
    for (size_t row = start[FIRST_PUSHER_COLOUR]; row < start[COLOURS]; row++)
        a[row] = own->first_slot * words;
}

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

static colouring open_colouring(const solving *job, const block *own, uint32_t first,
                                uint32_t count) {
    const contact_rows *rows = &job->state->rows;
    return (colouring){uncoloured_pairs(rows) + first,
                       (uint32_t *)rows->target + first,
                       (uint32_t *)rows->firmness + first,
                       (uint32_t *)rows->share + first,
                       (uint32_t *)rows->push + first,
                       count,
                       first_reached_slot(own)};
}

static void choose_colours(const solving *job, const block *own, const colouring work,
                           uint32_t worker, uint32_t counts[COLOURS]) {
    uint32_t *marks = job->state->marks.data + worker * job->state->mark_pitch;
    if (work.count) memset(marks, 0, reached_slots(own) * sizeof *marks);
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

static void colour_wide_rows(const solving *job, const block *own, int kind, uint32_t worker) {
    wide_set *set = wide_set_of(job, own, kind);
    if (!set) return;
    const wide_rows rows = job->state->wide[kind];
    const colouring work = open_colouring(job, own, set->first_listed, set->count);
    const uint32_t anchor = slot_word(job, own->first_slot);
    uint32_t counts[COLOURS] = {0};
    choose_colours(job, own, work, worker, counts);
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        const uint32_t end = set->colour_end[colour] = set->colour_start[colour] + counts[colour];
        set->colour_start[colour + 1] = (uint32_t)round_up(end, BLOCK);
        if (end % BLOCK == 0) continue;
        memset(wide_words(rows, end - end % BLOCK, 0), 0, sizeof(uint32_t[BLOCK]) * rows.fields);
        for (uint32_t row = end; row % BLOCK; row++)
            *wide_words(rows, row, WIDE_A) = *wide_words(rows, row, WIDE_B) = anchor;
    }
    for (size_t i = 0; i < work.count; i++) {
        const uint32_t row = set->colour_start[work.colours[i]] + work.ranks[i];
        *wide_words(rows, row, WIDE_PAIR) = work.pairs[i];
        *wide_words(rows, row, WIDE_A) =
            work.at_a[i] < WALL_SLOTS ? anchor : slot_word(job, work.at_a[i] + work.base);
        *wide_words(rows, row, WIDE_B) = slot_word(job, work.at_b[i] + work.base);
    }
}

void colour_block(const solving *job, block *own, uint32_t worker) {
    for (int kind = 0; kind < WIDE_KINDS; kind++) colour_wide_rows(job, own, kind, worker);
    const contact_rows *rows = &job->state->rows;
    const uint32_t first = own->colour_start[0], words = slot_words(job->slot_axes);
    const colouring work = open_colouring(job, own, first, own->row_count);
    uint32_t counts[COLOURS] = {0}, start[COLOURS + 1] = {first};
    choose_colours(job, own, work, worker, counts);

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

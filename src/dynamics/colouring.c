/* Greedy colouring. Each loop does one small thing, so that no store waits long for its address:
 * see kernels/vector/compress.h. The rows' own columns serve as scratch. */
#include "colouring.h"

/* Slots are counted from the first that the block reaches, which is an anchor. Its own slots stand
 * for the two kinds of wall. */
enum { PUSHER_SLOT, STATIC_SLOT, WALL_SLOTS };

static void find_slots(const solving *job, const uint32_t *pairs, size_t count, uint32_t base, uint32_t *at_a, uint32_t *at_b) {
    const step_context *step = job->step;
    const body_node *nodes = job->islands->nodes.data;
    const uint32_t *a = list_words(step->pairs, CONTACT_A), *b = list_words(step->pairs, CONTACT_B);
    const uint8_t *roles = step->roles;
    for (size_t i = 0; i < count; i++) {
        const uint32_t pair = pairs[i];
        if (roles[pair] == ROLE_BODIES) {
            at_a[i] = nodes[a[pair]].slot - base;
            at_b[i] = nodes[b[pair]].slot - base;
        } else {
            at_a[i] = (roles[pair] & ROLE_KIND) == ROLE_STATIC ? STATIC_SLOT : PUSHER_SLOT;
            at_b[i] = nodes[pushed_body(step, pair)].slot - base;
        }
    }
}

/* The high bits of a body's marks count its walls of each kind. */
static uint32_t wall_colour(uint32_t *marks, uint32_t kind) {
    const uint32_t shift = BODY_COLOURS + 4 * kind, taken = *marks >> shift & 15;
    if (taken < WALL_COLOURS) *marks += 1u << shift;
    return (kind == STATIC_SLOT ? FIRST_STATIC_COLOUR : FIRST_PUSHER_COLOUR) + taken;
}

static void choose_colours(uint32_t *marks, const uint32_t *at_a, const uint32_t *at_b, size_t count, uint32_t *colours) {
    const uint32_t all = (1u << BODY_COLOURS) - 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = at_a[i], b = at_b[i];
        if (a < WALL_SLOTS) {
            colours[i] = wall_colour(marks + b, a);
            continue;
        }
        const uint32_t of_a = marks[a], of_b = marks[b], used = (of_a | of_b) & all, bit = ~used & (used + 1);
        marks[a] = of_a | (bit & all);
        marks[b] = of_b | (bit & all);
        colours[i] = lowest_bit(bit);
    }
}

void colour_block(const solving *job, block *own, uint32_t worker) {
    const contact_rows *rows = &job->state->rows;
    const kernels *table = job->step->frame->kernels;
    const uint32_t first = own->colour_start[0], count = own->row_count, base = first_reached_slot(own),
                   words = slot_words(job->step->bodies->axes);
    const uint32_t *pairs = uncoloured_pairs(rows) + first;
    uint32_t *at_a = (uint32_t *)rows->target + first, *at_b = (uint32_t *)rows->firmness + first,
             *colours = (uint32_t *)rows->share + first, *order = (uint32_t *)rows->push + first,
             *marks = job->state->marks.data + worker * job->state->mark_pitch;
    if (count) memset(marks, 0, reached_slots(own) * sizeof *marks);
    find_slots(job, pairs, count, base, at_a, at_b);
    choose_colours(marks, at_a, at_b, count, colours);

    uint32_t cursors[COLOURS] = {0};
    table->count_keys(colours, count, cursors);
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        own->colour_start[colour + 1] = own->colour_start[colour] + cursors[colour];
        cursors[colour] = own->colour_start[colour] - first;
    }
    table->order_by_keys(colours, count, cursors, 0, order);
    uint32_t *pair = rows->pair + first, *a = rows->a + first, *b = rows->b + first;
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = order[i];
        pair[i] = pairs[from];
        a[i] = (at_a[from] + base) * words;
        b[i] = (at_b[from] + base) * words;
    }
    for (size_t i = own->colour_start[FIRST_PUSHER_COLOUR] - first; i < count; i++) a[i] = own->first_slot * words;
}

/* Each loop here does one small thing, so that no store waits long for its address: see
 * kernels/vector/compress.h. The rows' own columns serve as scratch. */
#include "colours.h"

/* In place of the second body's marks. */
enum { KINEMATIC_WALL = 0, STATIC_WALL = 1, WALL_KINDS };

static uint32_t marks_of(const solver_body *body, uint32_t band, uint32_t parity, uint32_t slots) {
    return (band == WIDE_BAND ? 2u : body->band[parity] != band) * slots + body->slot;
}

/* Finds where the marks of each contact's bodies are. */
static void locate_marks(const solving *job, uint32_t band, const uint32_t *contacts, size_t count,
                         uint32_t *at_a, uint32_t *at_b) {
    const band_plan *plan = &job->state->bands;
    const solver_body *bodies = band_body(plan, 0);
    const uint32_t *index_a = list_words(job->contacts, CONTACT_A),
                   *index_b = list_words(job->contacts, CONTACT_B);
    const uint32_t parity = plan->parity, slots = (uint32_t)band_slots(plan);
    for (size_t i = 0; i < count; i++) {
        const solver_body *a = bodies + index_a[contacts[i]], *b = bodies + index_b[contacts[i]];
        if (is_pushed(a) && is_pushed(b)) {
            at_a[i] = marks_of(a, band, parity, slots);
            at_b[i] = marks_of(b, band, parity, slots);
        } else {
            at_a[i] = marks_of(is_pushed(a) ? a : b, band, parity, slots);
            at_b[i] = (is_pushed(a) ? b : a)->slot ? KINEMATIC_WALL : STATIC_WALL;
        }
    }
}

/* The high bits count a body's walls. Kinematic ones go first, since they may push it into one. */
static uint32_t wall_colour(uint32_t *marks, uint32_t kind) {
    const uint32_t shift = BODY_COLOURS + 4 * kind, taken = *marks >> shift & 15;
    if (taken == WALL_COLOURS / 2) return kind == KINEMATIC_WALL ? BODY_COLOURS : COLOURS - 1;
    *marks += 1u << shift;
    return FIRST_WALL_COLOUR + kind * (WALL_COLOURS / 2) + taken;
}

static void choose_colours(uint32_t *marks, const uint32_t *at_a, const uint32_t *at_b,
                           size_t count, uint32_t *colours) {
    const uint32_t all = (1u << BODY_COLOURS) - 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = at_a[i], b = at_b[i];
        if (b < WALL_KINDS) {
            colours[i] = wall_colour(marks + a, b);
            continue;
        }
        const uint32_t of_a = marks[a], of_b = marks[b], used = (of_a | of_b) & all;
        const uint32_t bit = ~used & (used + 1);
        marks[a] = of_a | (bit & all);
        marks[b] = of_b | (bit & all);
        colours[i] = lowest_bit(bit);
    }
}

static void link_walls(const solver *state, uint32_t band, const uint32_t *rows,
                       const uint32_t *at_a, size_t count) {
    const uint32_t first_wall = state->colour_start[band][FIRST_WALL_COLOUR];
    uint32_t *heads = state->marks.data, *next = state->next_wall;
    if (first_wall == state->colour_start[band][COLOURS]) return;
    for (size_t i = 0; i < count; i++)
        if (rows[i] >= first_wall) heads[at_a[i]] = next[rows[i]] = rows[i];
    for (size_t i = 0; i < count; i++) {
        if (rows[i] < first_wall || heads[at_a[i]] == rows[i]) continue;
        next[rows[i]] = next[heads[at_a[i]]];
        next[heads[at_a[i]]] = rows[i];
    }
}

void colour_band(const solving *job, uint32_t band) {
    solver *state = job->state;
    const banded *sorted = &state->bands.contacts;
    const uint32_t *contacts = (const uint32_t *)sorted->order.data + sorted->start[band];
    const size_t count = sorted->start[band + 1] - sorted->start[band];
    const size_t first = band_first_row(&state->bands, band);
    uint32_t *at_a = state->rows.a + first, *at_b = state->rows.b + first;
    uint32_t *colours = state->next_wall + first, *rows = at_b, *contact = state->contact;
    locate_marks(job, band, contacts, count, at_a, at_b);
    choose_colours(state->marks.data, at_a, at_b, count, colours);

    uint32_t tally[COLOURS] = {0}, *start = state->colour_start[band];
    for (size_t i = 0; i < count; i++) rows[i] = tally[colours[i]]++;
    start[0] = (uint32_t)first;
    for (uint32_t colour = 0; colour < COLOURS; colour++)
        start[colour + 1] = start[colour] + tally[colour];
    for (size_t i = 0; i < count; i++) rows[i] += start[colours[i]];
    for (size_t i = 0; i < count; i++) contact[rows[i]] = contacts[i];
    link_walls(state, band, rows, at_a, count);
}

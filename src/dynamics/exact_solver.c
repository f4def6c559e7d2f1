/* Polyak's method: conjugate gradients over the impulses that are free to change, restarted when
 * one reaches zero or leaves it. Every iteration lowers the energy. */
#include "exact_solver.h"

enum { MOST_EXACT_ROWS = 160, MOST_ROW_VISITS = 12000, SLOT_ROOM = BATCH_BODIES + ANCHOR_SLOTS };

/* An island is hard if its masses differ by this factor, or if it is a chain this long. */
#define HARD_RATIO 8
enum { HARD_CHAIN = 6 };

/* Of the largest target: the error at which it is solved. */
#define EXACT_ENOUGH 1e-4
/* And the change in the last pass, below which it is left as it is. */
#define SETTLED_ENOUGH 1e-4f

typedef struct hard_island {
    const contact_rows *rows;
    uint32_t axes, first_word, count;
    uint32_t row[MOST_EXACT_ROWS];
    double target[MOST_EXACT_ROWS]; /* Less what friction and wide rows do for it. */
    double impulse[MOST_EXACT_ROWS], error[MOST_EXACT_ROWS], direction[MOST_EXACT_ROWS],
        effect[MOST_EXACT_ROWS];
    double change[SLOT_ROOM][MAX_AXES]; /* Of each body's velocity. */
} hard_island;

static double *change_at(hard_island *hard, uint32_t word) {
    return hard->change[(word - hard->first_word) >> lowest_bit(slot_words(hard->axes))];
}

/* Finds what some impulses do to the bodies, and so to each row. */
static void apply_exactly(hard_island *hard, const double *impulses) {
    const contact_rows *rows = hard->rows;
    const uint32_t axes = (uint32_t)size_min(hard->axes, MAX_AXES);
    for (uint32_t k = 0; k < hard->count; k++) {
        memset(change_at(hard, rows->a[hard->row[k]]), 0, sizeof *hard->change);
        memset(change_at(hard, rows->b[hard->row[k]]), 0, sizeof *hard->change);
    }
    for (uint32_t k = 0; k < hard->count; k++) {
        const uint32_t row = hard->row[k];
        double *a = change_at(hard, rows->a[row]), *b = change_at(hard, rows->b[row]);
        const double for_a = impulses[k] * rows->share[row], for_b = impulses[k] - for_a;
        for (uint32_t axis = 0; axis < axes; axis++)
            a[axis] -= for_a * rows->normal[axis][row], b[axis] += for_b * rows->normal[axis][row];
    }
    for (uint32_t k = 0; k < hard->count; k++) {
        const uint32_t row = hard->row[k];
        const double *a = change_at(hard, rows->a[row]), *b = change_at(hard, rows->b[row]);
        double parting =
            rows->firmness[row] == 1 ? 0 : impulses[k] * (1 / (double)rows->firmness[row] - 1);
        for (uint32_t axis = 0; axis < axes; axis++)
            parting += rows->normal[axis][row] * (b[axis] - a[axis]);
        hard->effect[k] = parting;
    }
}

static double weighted_dot(const hard_island *hard, const double *a, const double *b) {
    double sum = 0;
    for (uint32_t k = 0; k < hard->count; k++) sum += hard->rows->mass[hard->row[k]] * a[k] * b[k];
    return sum;
}

/* A row with no impulse that is parting anyway has none. */
static double free_error(const hard_island *hard, uint32_t k) {
    return hard->impulse[k] > 0 || hard->error[k] > 0 ? hard->error[k] : 0;
}

/* Goes along the direction as far as is best, or until an impulse is zero. Returns whether all the
 * way. */
static bool follow_direction(hard_island *hard, double curve) {
    double length = weighted_dot(hard, hard->error, hard->direction) / curve;
    uint32_t stopper = hard->count;
    for (uint32_t k = 0; k < hard->count; k++)
        if (hard->direction[k] < 0 && hard->impulse[k] < -length * hard->direction[k])
            length = -hard->impulse[k] / hard->direction[k], stopper = k;
    for (uint32_t k = 0; k < hard->count; k++) {
        hard->impulse[k] =
            k == stopper ? 0 : real_max(hard->impulse[k] + length * hard->direction[k], 0);
        hard->error[k] -= length * hard->effect[k];
    }
    return stopper == hard->count;
}

static void run_conjugate_gradients(hard_island *hard) {
    double enough = 0, last_square = 0;
    apply_exactly(hard, hard->impulse);
    for (uint32_t k = 0; k < hard->count; k++) {
        hard->error[k] = hard->target[k] - hard->effect[k];
        hard->direction[k] = 0;
        enough = real_max(enough, EXACT_ENOUGH * hard->rows->target[hard->row[k]]);
    }
    for (size_t left = size_min(MOST_ROW_VISITS / (hard->count ? hard->count : 1),
                                4 * (size_t)hard->count + 8);
         left; left--) {
        double square = 0, worst = 0;
        for (uint32_t k = 0; k < hard->count; k++) {
            const double error = free_error(hard, k);
            square += hard->rows->mass[hard->row[k]] * error * error;
            worst = real_max(worst, fabs(error));
            if (error > 0 && hard->impulse[k] == 0) last_square = 0;
        }
        if (worst <= enough) return;
        for (uint32_t k = 0; k < hard->count; k++)
            hard->direction[k] = free_error(hard, k) +
                                 (last_square > 0 ? square / last_square * hard->direction[k] : 0);
        apply_exactly(hard, hard->direction);
        /* No curve means that the rows ask for the impossible, as between two walls that close. */
        const double curve = weighted_dot(hard, hard->direction, hard->effect);
        if (!(curve > 0x1p-40 * weighted_dot(hard, hard->direction, hard->direction))) return;
        last_square = follow_direction(hard, curve) ? square : 0;
    }
}

/* Adds what the last impulses applied do to the bodies, once for each. */
static void add_to_slots(const solving *job, hard_island *hard, double sign) {
    for (uint32_t k = 0; k < 2 * hard->count; k++) {
        const uint32_t word = (k % 2 ? hard->rows->b : hard->rows->a)[hard->row[k / 2]];
        double *change = change_at(hard, word);
        for (uint32_t axis = 0; axis < MAX_AXES && axis < hard->axes; axis++) {
            float *slot = &job->state->slots.data[word + axis];
            *slot = (float)(*slot + sign * change[axis]);
            change[axis] = 0;
        }
    }
}

/* The impulses of friction and of wide rows stay as they are. Without any, the slots would be left
 * with rounding alone. */
static void take_out_impulses(const solving *job, hard_island *hard, bool is_alone) {
    const contact_rows *rows = hard->rows;
    float *slots = job->state->slots.data;
    apply_exactly(hard, hard->impulse);
    add_to_slots(job, hard, -1);
    for (uint32_t k = 0; k < hard->count; k++) {
        const uint32_t row = hard->row[k];
        hard->target[k] = rows->target[row];
        for (uint32_t axis = 0; axis < MAX_AXES && axis < hard->axes; axis++) {
            if (is_alone) slots[rows->a[row] + axis] = slots[rows->b[row] + axis] = 0;
            hard->target[k] -= rows->normal[axis][row] *
                               ((double)slots[rows->b[row] + axis] - slots[rows->a[row] + axis]);
        }
    }
}

static void solve_exactly(const solving *job, const block *own, hard_island *hard) {
    const contact_rows *rows = hard->rows;
    for (uint32_t k = 0; k < hard->count; k++) hard->impulse[k] = rows->impulse[hard->row[k]];
    take_out_impulses(job, hard, !own->has_friction && !has_wide_rows(job, own));
    run_conjugate_gradients(hard);
    apply_exactly(hard, hard->impulse);
    add_to_slots(job, hard, 1);
    for (uint32_t k = 0; k < hard->count; k++)
        rows->impulse[hard->row[k]] = (float)hard->impulse[k];
}

typedef struct island_tally {
    uint16_t rows, bodies;
    float lightest, heaviest, unrest, largest_target;
} island_tally;

static bool is_hard(const island_tally *tally) {
    return tally->rows > 1 && tally->rows <= MOST_EXACT_ROWS &&
           tally->unrest > SETTLED_ENOUGH * tally->largest_target &&
           (tally->heaviest >= HARD_RATIO * tally->lightest ||
            (tally->bodies >= HARD_CHAIN && tally->rows <= tally->bodies + 1));
}

void solve_hard_islands(const solving *job, const block *own) {
    const solver *state = job->state;
    const uint32_t axes = job->slot_axes, shift = lowest_bit(slot_words(axes)),
                   first_slot = own->first_slot + ANCHOR_SLOTS;
    const uint8_t *numbers = state->numbers.data;
    island_tally tallies[BATCH_BODIES] = {{0}};
    for (uint32_t slot = first_slot; slot < first_slot + own->body_count; slot++) {
        island_tally *tally = &tallies[numbers[slot]];
        const float mass = state->masses.data[slot];
        tally->lightest = tally->bodies++ && tally->lightest < mass ? tally->lightest : mass;
        tally->heaviest = tally->heaviest > mass ? tally->heaviest : mass;
    }
    for (uint32_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++) {
        island_tally *tally = &tallies[numbers[state->rows.b[row] >> shift]];
        const float change = fabsf(state->rows.impulse[row] - state->rows.before[row]),
                    target = state->rows.target[row];
        tally->rows = (uint16_t)(tally->rows + (tally->rows <= MOST_EXACT_ROWS));
        tally->unrest = change > tally->unrest ? change : tally->unrest;
        tally->largest_target = target > tally->largest_target ? target : tally->largest_target;
    }
    hard_island hard;
    hard.rows = &state->rows, hard.axes = axes, hard.first_word = own->first_slot << shift;
    for (uint32_t number = 0; number < own->island_count; number++) {
        if (!is_hard(&tallies[number])) continue;
        hard.count = 0;
        for (uint32_t row = own->colour_start[0]; hard.count < tallies[number].rows; row++)
            if (numbers[state->rows.b[row] >> shift] == number) hard.row[hard.count++] = row;
        solve_exactly(job, own, &hard);
    }
}

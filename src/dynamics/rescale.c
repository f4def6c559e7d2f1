/* The impulses minimise a quadratic, which along the line through them is a parabola. */
#include "rescale.h"

#define MOST_GAIN 1e4

/* `work` is what the impulses do against their targets, and `curve` how the quadratic bends. */
static float best_gain(double work, double curve) {
    const double gain = curve > 0 ? work / curve - 1 : 0;
    return gain > -1 ? (float)real_min(gain, MOST_GAIN) : gain <= -1 ? -1.0f : 0;
}

rescaling best_rescaling(const block *blocks, size_t count) {
    double work = 0, curve = 0, impulse = 0, change = 0;
    for (const block *own = blocks; own < blocks + count; own++) {
        work += own->sums.target;
        curve += own->sums.give + own->energy;
        impulse += own->sums.impulse;
        change += own->sums.change;
    }
    return (rescaling){best_gain(work, curve), impulse > 0 ? change / impulse : 0};
}

void shrink_bias(const solving *job, const block *own, float share) {
    const contact_rows *rows = &job->state->rows;
    const uint32_t axes = job->step->bodies->axes, shift = lowest_bit(slot_words(job->slot_axes)),
                   *movers = job->state->plan.movers.data;
    for (size_t row = own->colour_start[0]; row < own->colour_start[FIRST_PUSHER_COLOUR]; row++) {
        const uint32_t a = movers[rows->a[row] >> shift], b = movers[rows->b[row] >> shift];
        float bias = rows->target[row];
        for (uint32_t axis = 0; axis < size_min(axes, MAX_AXES); axis++) {
            const float *velocity = motion_velocity(job->step->moves, axis);
            bias += rows->normal[axis][row] * (velocity[b] - velocity[a]);
        }
        rows->target[row] -= (1 - share) * (bias > 0 ? bias : 0);
    }
}

/* Twice the kinetic energy of what the impulses add to a body's velocity. */
static inline double slot_energy(const solver *state, uint32_t axes, size_t slot) {
    const float *change = state->slots.data + slot * slot_words(axes);
    double square = (double)change[0] * change[0] + (double)change[1] * change[1];
    if (axes == 3) square += (double)change[2] * change[2];
    return square * state->masses.data[slot];
}

void measure_block(const solving *job, block *own) {
    const uint32_t axes = job->slot_axes, first = own->first_slot + ANCHOR_SLOTS;
    own->sums = job->step->frame->kernels->measure_rows(&job->state->rows, own->colour_start[0],
                                                        own->colour_start[COLOURS]);
    for (size_t row = own->colour_start[0]; own->has_friction && row < own->colour_start[COLOURS];
         row++)
        own->sums.target += (double)job->state->friction.work[row] * job->state->rows.mass[row];
    const wide_set *set = wide_set_of(job, own, WIDE_MANIFOLD);
    if (set) {
        const row_sums more = job->step->frame->kernels->measure_manifolds(
            job->state->wide[WIDE_MANIFOLD], set->colour_start[0], set->colour_start[COLOURS]);
        own->sums.target += more.target, own->sums.impulse += more.impulse,
            own->sums.change += more.change;
    }
    double energy = 0;
    for (size_t slot = first; slot < first + own->body_count; slot++)
        energy += slot_energy(job->state, axes, slot);
    own->energy = energy;
}

void scale_block(const solving *job, const block *own, float gain) {
    const solver *state = job->state;
    const kernels *table = job->step->frame->kernels;
    const size_t words = slot_words(job->slot_axes), first = own->colour_start[0];
    table->scale_iterates(state->rows.impulse + first, state->rows.before + first, own->row_count,
                          gain);
    for (uint32_t axis = 0; own->has_friction && axis < MAX_AXES && axis < job->slot_axes; axis++)
        table->scale_iterates(state->friction.impulse[axis] + first,
                              state->friction.before[axis] + first, own->row_count, gain);
    const wide_set *set = wide_set_of(job, own, WIDE_MANIFOLD);
    for (size_t row = set ? set->colour_start[0] : 0; set && row < set->colour_start[COLOURS];
         row += BLOCK)
        table->scale_iterates(wide_floats(state->wide[WIDE_MANIFOLD], row, WIDE_IMPULSE),
                              wide_floats(state->wide[WIDE_MANIFOLD], row, WIDE_BEFORE),
                              (size_t)3 * BLOCK, gain);
    table->scale_iterates(state->slots.data + own->first_slot * words,
                          state->before.data + own->first_slot * words, block_slots(own) * words,
                          gain);
}

static void scale_iterate(float *now, float *before, float gain) {
    const float change = *now * gain;
    *now += change;
    *before += change;
}

/* With `gains` it scales each manifold's impulses by its island's, and without it adds to `works`.
 */
static void visit_manifolds(const solving *job, const block *own, double *works,
                            const float *gains) {
    const wide_set *set = wide_set_of(job, own, WIDE_MANIFOLD);
    const wide_rows rows = job->state->wide[WIDE_MANIFOLD];
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row++) {
            const uint8_t number =
                job->state->numbers.data[word_slot(job, *wide_words(rows, row, WIDE_B))];
            if (!gains)
                works[number] += (double)*wide_floats(rows, row, MANIFOLD_WORK) *
                                 *wide_floats(rows, row, WIDE_MASS);
            for (int k = 0; gains && k < 3; k++)
                scale_iterate(wide_floats(rows, row, WIDE_IMPULSE + k),
                              wide_floats(rows, row, WIDE_BEFORE + k), gains[number]);
        }
}

void rescale_batch(const solving *job, const block *own) {
    const solver *state = job->state;
    const contact_rows *rows = &state->rows;
    const uint32_t axes = job->slot_axes, words = slot_words(axes), shift = lowest_bit(words);
    const size_t first_slot = own->first_slot + ANCHOR_SLOTS,
                 end_slot = first_slot + own->body_count;
    const uint8_t *numbers = state->numbers.data;
    double targets[BATCH_BODIES] = {0}, curves[BATCH_BODIES] = {0};
    float gains[BATCH_BODIES] = {0};
    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++) {
        const double impulse = rows->impulse[row], momentum = impulse * rows->mass[row];
        const uint8_t number = numbers[rows->b[row] >> shift];
        targets[number] += momentum * rows->target[row];
        if (own->has_friction)
            targets[number] += (double)state->friction.work[row] * rows->mass[row];
        curves[number] += momentum * impulse * ((1 - rows->firmness[row]) / rows->firmness[row]);
    }
    for (size_t slot = first_slot; slot < end_slot; slot++)
        curves[numbers[slot]] += slot_energy(state, axes, slot);
    visit_manifolds(job, own, targets, NULL);
    for (size_t k = 0; k < own->island_count; k++) gains[k] = best_gain(targets[k], curves[k]);

    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++)
        scale_iterate(rows->impulse + row, rows->before + row,
                      gains[numbers[rows->b[row] >> shift]]);
    for (uint32_t axis = 0; own->has_friction && axis < MAX_AXES && axis < axes; axis++)
        for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++)
            scale_iterate(state->friction.impulse[axis] + row, state->friction.before[axis] + row,
                          gains[numbers[rows->b[row] >> shift]]);
    visit_manifolds(job, own, NULL, gains);
    for (size_t slot = first_slot; slot < end_slot; slot++)
        for (size_t word = slot * words; word < slot * words + axes; word++)
            scale_iterate(state->slots.data + word, state->before.data + word,
                          gains[numbers[slot]]);
}

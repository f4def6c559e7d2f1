/* The impulses minimise a quadratic. Along the line through them, its slope is -rise and its
 * curvature is curve. */
#include "rescale.h"

#define MOST_GAIN 1e4

float best_gain(double rise, double curve) {
    const double gain = curve > 0 ? rise / curve : 0;
    return gain > -1 ? (float)real_min(gain, MOST_GAIN) : gain <= -1 ? -1.0f : 0;
}

/* Twice the kinetic energy of what the impulses add to a body's velocity. */
static inline double slot_energy(const solver *state, uint32_t axes, size_t slot) {
    const float *change = state->slots.data + slot * slot_words(axes);
    double square = (double)change[0] * change[0] + (double)change[1] * change[1];
    if (axes == 3) square += (double)change[2] * change[2];
    return square * state->masses.data[slot];
}

void measure_block(const solving *job, block *own) {
    const uint32_t axes = job->step->bodies->axes, first = own->first_slot + ANCHOR_SLOTS;
    const row_work work = job->step->frame->kernels->measure_rows(&job->state->rows, own->colour_start[0], own->colour_start[COLOURS]);
    double energy = 0;
    for (size_t slot = first; slot < first + own->body_count; slot++) energy += slot_energy(job->state, axes, slot);
    own->curve = energy + work.give;
    own->rise = work.target - own->curve;
}

void scale_block(const solving *job, const block *own, float gain) {
    const solver *state = job->state;
    const kernels *table = job->step->frame->kernels;
    const size_t words = slot_words(job->step->bodies->axes), first = own->colour_start[0];
    table->scale_iterates(state->rows.impulse + first, state->rows.before + first, own->row_count, gain);
    table->scale_iterates(state->slots.data + own->first_slot * words, state->before.data + own->first_slot * words, block_slots(own) * words, gain);
}

static void scale_iterate(float *now, float *before, float gain) {
    const float change = *now * gain;
    *now += change;
    *before += change;
}

static void rescale_batch(const solving *job, const block *own) {
    const solver *state = job->state;
    const contact_rows *rows = &state->rows;
    const uint32_t axes = job->step->bodies->axes, words = slot_words(axes), shift = lowest_bit(words);
    const size_t first_slot = own->first_slot + ANCHOR_SLOTS, end_slot = first_slot + own->body_count;
    const uint8_t *numbers = state->numbers.data;
    double targets[BATCH_BODIES] = {0}, curves[BATCH_BODIES] = {0};
    float gains[BATCH_BODIES] = {0};
    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++) {
        const double impulse = rows->impulse[row], momentum = impulse * rows->mass[row];
        const uint8_t number = numbers[rows->b[row] >> shift];
        targets[number] += momentum * rows->target[row];
        curves[number] += momentum * impulse * ((1 - rows->firmness[row]) / rows->firmness[row]);
    }
    for (size_t slot = first_slot; slot < end_slot; slot++) curves[numbers[slot]] += slot_energy(state, axes, slot);
    for (size_t k = 0; k < own->island_count; k++) gains[k] = best_gain(targets[k] - curves[k], curves[k]);

    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++)
        scale_iterate(rows->impulse + row, rows->before + row, gains[numbers[rows->b[row] >> shift]]);
    for (size_t slot = first_slot; slot < end_slot; slot++)
        for (size_t word = slot * words; word < slot * words + axes; word++)
            scale_iterate(state->slots.data + word, state->before.data + word, gains[numbers[slot]]);
}

void rescale_islands(const solving *job, block *own) {
    if (own->island_count > 1) {
        rescale_batch(job, own);
        return;
    }
    measure_block(job, own);
    scale_block(job, own, best_gain(own->rise, own->curve));
}

#include "substeps.h"

enum { SUBSTEPS_A_TICK = 4, MOST_SUBSTEPS = 16 };

/* A frame that is a little late keeps its count. */
uint32_t count_substeps(float dt) {
    return (uint32_t)real_clamp(SUBSTEPS_A_TICK * (double)dt / TICK + 0.75, 1, MOST_SUBSTEPS);
}

substep substep_at(const solving *job, uint32_t number) {
    return (substep){number, job->substeps, job->step->moves->dt / (float)job->substeps,
                     job->state->progress.raw.data, job->state->before.raw.data};
}

void start_substeps(const solving *job, const block *own) {
    const step_context *step = job->step;
    float *progress = job->state->progress.data;
    memset(progress + slot_word(job, own->first_slot), 0,
           slot_word(job, block_slots(own)) * sizeof *progress);
    for (size_t slot = own->first_slot + ANCHOR_SLOTS, end = slot + own->body_count; slot < end;
         slot++) {
        const float weight =
            scene_float(step->bodies, make_ref(MOVERS, job->state->plan.movers.data[slot]),
                        COLUMN_GRAVITY_SCALE);
        for (uint32_t axis = 0; axis < 2; axis++)
            progress[slot_word(job, slot) + axis] = -weight * step->moves->gain[axis];
    }
}

/* The last leaves what they added to the travel beyond what the final velocity does. */
void end_substep(const solving *job, const block *own, uint32_t number) {
    const substep now = substep_at(job, number);
    const bool is_last = number + 1 == now.count;
    const float share = 1 / (float)(now.count - number),
                dt = is_last ? now.dt - job->step->moves->dt : now.dt;
    const float *slots = job->state->slots.data;
    float *progress = job->state->progress.data;
    for (size_t slot = own->first_slot + ANCHOR_SLOTS, end = slot + own->body_count; slot < end;
         slot++)
        for (size_t word = slot * slot_words(3); word < slot * slot_words(3) + 3; word++) {
            progress[word] += (slots[word] - progress[word]) * share;
            progress[word + slot_push(3)] += progress[word] * dt;
        }
    const uint32_t *tags = table_words(&job->step->bodies->table[MOVERS], COLUMN_TAG);
    for (size_t slot = own->first_slot + ANCHOR_SLOTS, end = slot + own->body_count;
         is_last && slot < end; slot++)
        if (job->state->joined.data[tag_index(tags[job->state->plan.movers.data[slot]])])
            memcpy(job->state->slots.data + slot_word(job, slot) + slot_push(3),
                   progress + slot_word(job, slot) + slot_push(3), 3 * sizeof *progress);
}

#include "pass.h"

#include "substeps.h"

/* Plain passes would need about the square of a crowd's depth. At 1 this is unstable. */
#define MOMENTUM 0.75f
/* A tower sways so slowly that it needs more. Small islands have the passes to settle that. */
#define TOWER_MOMENTUM 0.9f
/* A batch of small islands is done once a pass changes no impulse by more than this share. */
#define SETTLED 0.001f
#define WIDE_SETTLED 0.0002f

/* The share of a joint's error that a substep removes. Passes that lag behind it would make a chain
 * shake ever more, unless joints give way by a share of their impulses: more, the fewer the passes.
 */
#define JOINT_RATE 0.2f
#define SMALL_JOINT_COMPLIANCE 0.01f
#define LARGE_JOINT_COMPLIANCE 0.055f

static float momentum_for(const solving *job, const block *own) {
    return own->kind < BLOCK_WHOLE && wide_set_of(job, own, WIDE_MANIFOLD) &&
                   !wide_set_of(job, own, WIDE_JOINT)
               ? TOWER_MOMENTUM
               : MOMENTUM;
}

static float joint_firmness(const solving *job, const block *own) {
    const float effort = (float)job->step->iterations / DEFAULT_ITERATIONS;
    return 1 / (1 + (own->kind < BLOCK_WHOLE ? SMALL_JOINT_COMPLIANCE / effort
                                             : LARGE_JOINT_COMPLIANCE / (effort > 1 ? effort : 1)));
}

void open_pass(const solving *job, const block *own, const pass *now) {
    const size_t first = slot_word(job, own->first_slot), words = slot_word(job, block_slots(own));
    float *slots = job->state->slots.data + first, *before = job->state->before.data + first;
    if (now->kind == PASS_WARM_START) return;
    if (now->kind == PASS_AIM && now->substep == 0)
        start_substeps(job, own);
    else if (now->kind == PASS_AIM)
        end_substep(job, own, now->substep - 1);
    else if (now->is_first)
        memcpy(before, slots, words * sizeof *slots);
    else
        job->step->frame->kernels->extrapolate_slots(slots, before, words, momentum_for(job, own),
                                                     job->slot_axes);
}

static void relax_lean_rows(const solving *job, const block *own, pass_kind kind,
                            uint32_t first_colour, uint32_t end_colour) {
    relax_job work = {.rows = &job->state->rows,
                      .friction = own->has_friction ? &job->state->friction : NULL,
                      .kind = kind,
                      .axes = job->slot_axes,
                      .momentum = momentum_for(job, own),
                      .slots = job->state->slots.raw.data,
                      .anchor = slot_word(job, own->first_slot)};
    for (uint32_t colour = first_colour; own->row_count && colour < end_colour; colour++) {
        work.first = own->colour_start[colour];
        work.end = own->colour_start[colour + 1];
        work.in_turn = goes_in_turn(colour);
        if (work.first == work.end) continue;
        job->step->frame->kernels->relax_rows(&work);
        if (colour != BODY_COLOURS || kind == PASS_WARM_START) continue;
        relax_job back = work;
        back.returns = true, back.momentum = 0, back.kind = PASS_VELOCITY;
        job->step->frame->kernels->relax_rows(&back);
    }
}

static void relax_wide_rows(const solving *job, const block *own, int row_kind, const pass *now) {
    const wide_set *set = wide_set_of(job, own, row_kind);
    if (!set) return;
    wide_job work = {.rows = job->state->wide[row_kind],
                     .kind = now->kind,
                     .finds_work = now->finds_work,
                     .momentum = momentum_for(job, own),
                     .slots = job->state->slots.raw.data,
                     .anchor = slot_word(job, own->first_slot),
                     .now = substep_at(job, now->substep)};
    work.firmness = joint_firmness(job, own);
    work.rate = JOINT_RATE / (float)real_max(work.now.dt, TICK / 4);
    const bool returns =
        has_hub(set, row_kind) && now->kind != PASS_WARM_START && now->kind != PASS_AIM;
    /* There, back, and the walls once more, so that they keep the last word. */
    for (uint32_t visit = 0; visit < (returns ? 2 * COLOURS : COLOURS); visit++) {
        const uint32_t back = visit - COLOURS, colour = visit < COLOURS ? visit
                                                        : back < FIRST_PUSHER_COLOUR
                                                            ? BODY_COLOURS - back
                                                            : back;
        if (visit == COLOURS) work.returns = true, work.momentum = 0, work.kind = PASS_VELOCITY;
        work.first = set->colour_start[colour];
        work.end = set->colour_end[colour];
        work.in_turn = goes_in_turn(colour);
        if (work.first < work.end) job->step->frame->kernels->relax_wide_rows[row_kind](&work);
    }
}

/* What comes last holds best: joints, then contacts between bodies, then walls. */
void relax_block(const solving *job, const block *own, const pass *now) {
    if (now->kind == PASS_AIM && now->substep == job->substeps) return;
    relax_wide_rows(job, own, WIDE_JOINT, now);
    if (now->kind == PASS_AIM) return;
    relax_lean_rows(job, own, now->kind, 0, FIRST_PUSHER_COLOUR);
    relax_wide_rows(job, own, WIDE_MANIFOLD, now);
    relax_lean_rows(job, own, now->kind, FIRST_PUSHER_COLOUR, COLOURS);
}

bool has_settled(const solving *job, const block *own, const float *scales) {
    return job->step->frame->kernels->rows_have_settled(
        &job->state->rows, own->colour_start[0], own->colour_start[COLOURS], scales, SETTLED);
}

bool rest_has_settled(const solving *job, const block *own) {
    const kernels *table = job->step->frame->kernels;
    for (uint32_t axis = 0; own->has_friction && axis < MAX_AXES && axis < job->slot_axes; axis++) {
        const contact_rows rubbing = {.impulse = job->state->friction.impulse[axis],
                                      .before = job->state->friction.before[axis]};
        if (!table->rows_have_settled(&rubbing, own->colour_start[0], own->colour_start[COLOURS],
                                      job->state->rows.impulse, WIDE_SETTLED))
            return false;
    }
    for (int kind = 0; kind < WIDE_KINDS; kind++) {
        const wide_set *set = wide_set_of(job, own, kind);
        if (set && !table->wide_rows_have_settled(job->state->wide[kind], set->colour_start[0],
                                                  set->colour_start[COLOURS], WIDE_SETTLED))
            return false;
    }
    return true;
}

void drop_momentum(const solving *job, const block *own) {
    const size_t first = own->colour_start[0], bytes = own->row_count * sizeof(float);
    memcpy(job->state->rows.before + first, job->state->rows.impulse + first, bytes);
    for (uint32_t axis = 0; own->has_friction && axis < MAX_AXES && axis < job->slot_axes; axis++)
        memcpy(job->state->friction.before[axis] + first,
               job->state->friction.impulse[axis] + first, bytes);
    for (int kind = 0; kind < WIDE_KINDS; kind++) {
        const wide_set *set = wide_set_of(job, own, kind);
        for (size_t row = set ? set->colour_start[0] : 0; set && row < set->colour_start[COLOURS];
             row += BLOCK)
            memcpy(wide_words(job->state->wide[kind], row, WIDE_BEFORE),
                   wide_words(job->state->wide[kind], row, WIDE_IMPULSE), sizeof(float[3][BLOCK]));
    }
}

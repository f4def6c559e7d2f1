#include "passes.h"

#include "exact_solver.h"
#include "rescale.h"

/* Plain passes would need about the square of a crowd's depth. At 1 this is unstable. */
#define MOMENTUM 0.75f
/* A batch of small islands is done once a pass changes no impulse by more than this share. */
#define SETTLED 0.001f

/* An island whose first pass changes its impulses by more than this share gets all its passes. */
#define RESTLESS 0.01

/* Bias makes up for compliance, and is no reason for an impulse. So it shrinks with the impulses,
 * and a crowd that nothing presses on any more does not spring apart. But only once they fall below
 * this share: a deep pile would drop. */
#define STILL_PRESSED 0.8f

enum { PUSH_PASSES = 1 };

/* Of DEFAULT_ITERATIONS, what a calm island gets with no load, and at least. */
enum { UNLOADED_PASSES = 4, LEAST_PASSES = 6 };

/* The most passes for a batch, as a multiple of `iterations`. */
enum { BATCH_PASSES = 2, BATCH_PUSHES = 2 };

static float momentum_of(const solving *job) {
    (void)job;
    return KNOB(MOM, MOMENTUM);
}

static void extrapolate_block(const solving *job, const block *own, bool is_first_pass) {
    const uint32_t axes = job->slot_axes;
    const size_t first = (size_t)own->first_slot * slot_words(axes),
                 words = (size_t)block_slots(own) * slot_words(axes);
    float *slots = job->state->slots.data + first, *before = job->state->before.data + first;
    if (is_first_pass)
        memcpy(before, slots, words * sizeof *slots);
    else
        job->step->frame->kernels->extrapolate_slots(slots, before, words, momentum_of(job), axes);
}

static void relax_lean_rows(const solving *job, const block *own, pass_kind kind,
                            uint32_t first_colour, uint32_t end_colour) {
    relax_job work = {.rows = &job->state->rows,
                      .friction = own->has_friction ? &job->state->friction : NULL,
                      .kind = kind,
                      .axes = job->slot_axes,
                      .momentum = momentum_of(job),
                      .slots = job->state->slots.raw.data,
                      .anchor = slot_word(job, own->first_slot)};
    for (uint32_t colour = first_colour; own->row_count && colour < end_colour; colour++) {
        work.first = own->colour_start[colour];
        work.end = own->colour_start[colour + 1];
        work.in_turn = goes_in_turn(colour);
        if (work.first < work.end) job->step->frame->kernels->relax_rows(&work);
    }
}

static void relax_wide_rows(const solving *job, const block *own, int row_kind, pass_kind kind,
                            uint32_t first_colour, uint32_t end_colour) {
    const wide_set *set = wide_set_of(job, own, row_kind);
    wide_job work = {.rows = job->state->wide[row_kind],
                     .kind = kind,
                     .momentum = momentum_of(job),
                     .slots = job->state->slots.raw.data,
                     .anchor = slot_word(job, own->first_slot)};
    for (uint32_t colour = first_colour; set && colour < end_colour; colour++) {
        work.first = set->colour_start[colour];
        work.end = set->colour_end[colour];
        work.in_turn = goes_in_turn(colour);
        if (work.first < work.end) job->step->frame->kernels->relax_wide_rows[row_kind](&work);
    }
}

/* What comes last holds best: joints, then contacts between bodies, then walls. */
static void relax_block(const solving *job, const block *own, pass_kind kind) {
    relax_wide_rows(job, own, WIDE_JOINT, kind, 0, COLOURS);
    relax_lean_rows(job, own, kind, 0, FIRST_PUSHER_COLOUR);
    relax_wide_rows(job, own, WIDE_MANIFOLD, kind, 0, COLOURS);
    relax_lean_rows(job, own, kind, FIRST_PUSHER_COLOUR, COLOURS);
}

static void run_pass(const solving *job, const block *own, uint32_t pass, pass_kind kind) {
    extrapolate_block(job, own, pass == 0);
    relax_block(job, own, kind);
}

static bool has_settled(const solving *job, const block *own, const float *scales) {
    return job->step->frame->kernels->rows_have_settled(
        &job->state->rows, own->colour_start[0], own->colour_start[COLOURS], scales, SETTLED);
}

static bool rest_has_settled(const solving *job, const block *own) {
    const kernels *table = job->step->frame->kernels;
    for (uint32_t axis = 0; own->has_friction && axis < MAX_AXES && axis < job->slot_axes; axis++) {
        const contact_rows rubbing = {.impulse = job->state->friction.impulse[axis],
                                      .before = job->state->friction.before[axis]};
        if (!table->rows_have_settled(&rubbing, own->colour_start[0], own->colour_start[COLOURS],
                                      job->state->rows.impulse, KNOB(WSET, 2e-4)))
            return false;
    }
    for (int kind = 0; kind < WIDE_KINDS; kind++) {
        const wide_set *set = wide_set_of(job, own, kind);
        if (set && !table->wide_rows_have_settled(job->state->wide[kind], set->colour_start[0],
                                                  set->colour_start[COLOURS], KNOB(WSET, 2e-4)))
            return false;
    }
    return true;
}

/* Under a heavy body or down a chain, impulses are vast beside the speeds that are at stake, and
 * look settled while far from right. Such islands are finished exactly. */
static void converge_batch(const solving *job, const block *own) {
    const contact_rows *rows = &job->state->rows;
    for (uint32_t pass = 0; pass < (uint32_t)KNOB(BP, BATCH_PASSES) * job->step->iterations;
         pass++) {
        if (pass == 2) rescale_batch(job, own);
        run_pass(job, own, pass, PASS_VELOCITY);
        if (!rest_has_settled(job, own)) continue;
        if (has_settled(job, own, rows->target)) return;
        if (pass >= 2 && has_settled(job, own, rows->impulse)) break;
    }
    rescale_batch(job, own);
    if (own->row_count) solve_hard_islands(job, own);
}

static void drop_momentum(const solving *job, const block *own) {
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

static void solve_batch(const solving *job, const block *own) {
    relax_block(job, own, PASS_WARM_START);
    converge_batch(job, own);
    /* With no momentum, these passes can only do good. */
    for (uint32_t k = 0; k < BATCH_PUSHES; k++) {
        drop_momentum(job, own);
        relax_block(job, own, PASS_VELOCITY_AND_PUSH);
    }
}

/* One pass over a larger island: a whole block, or slabs and their spans. */
typedef struct island_pass {
    const solving *job;
    block *first;
    uint32_t workers, pass;
    pass_kind kind;
    rescaling best;
} island_pass;

/* An even slab's task is the only one to touch its own slots and the next slab's. */
static void relax_even_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const island_pass *work = context;
    const block *own = work->first + 2 * (size_t)number;
    for (int k = 0; work->kind != PASS_WARM_START && k < 2; k++)
        extrapolate_block(work->job, own + k, work->pass == 0);
    relax_block(work->job, own, work->kind);
}

static void relax_odd_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const island_pass *work = context;
    relax_block(work->job, work->first + 2 * (size_t)number + 1, work->kind);
}

static void relax_island(island_pass *work, pass_kind kind) {
    const thread_pool *team = &work->job->step->frame->team;
    const uint32_t slabs = work->first->slab_count;
    work->kind = kind;
    threads_run(team, work->workers, slabs / 2, relax_even_slab, work);
    threads_run(team, work->workers, slabs / 2, relax_odd_slab, work);
    if (slabs == 0 && kind != PASS_WARM_START)
        extrapolate_block(work->job, work->first, work->pass == 0);
    relax_block(work->job, work->first + slabs, kind);
    work->pass += kind != PASS_WARM_START;
}

/* A second measuring comes after a gain that was far below zero. */
static void measure_task(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const island_pass *work = context;
    if (work->best.gain < 0)
        shrink_bias(work->job, work->first + number, (1 + work->best.gain) / STILL_PRESSED);
    measure_block(work->job, work->first + number);
}

static void scale_task(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const island_pass *work = context;
    scale_block(work->job, work->first + number, work->best.gain);
}

/* Returns the island's unrest. */
static double rescale_island(island_pass *work) {
    const thread_pool *team = &work->job->step->frame->team;
    const uint32_t blocks = work->first->slab_count + 1;
    threads_run(team, work->workers, blocks, measure_task, work);
    work->best = best_rescaling(work->first, blocks);
    if (1 + work->best.gain < STILL_PRESSED) {
        threads_run(team, work->workers, blocks, measure_task, work);
        work->best = best_rescaling(work->first, blocks);
    }
    threads_run(team, work->workers, blocks, scale_task, work);
    return work->best.unrest;
}

/* Loaded contacts buckle unless the passes outrun the load. */
static uint32_t passes_for(const solving *job, uint64_t load, double unrest) {
    const uint64_t wanted = unrest > RESTLESS ? DEFAULT_ITERATIONS : UNLOADED_PASSES + load;
    const size_t share = wanted < LEAST_PASSES         ? LEAST_PASSES
                         : wanted > DEFAULT_ITERATIONS ? DEFAULT_ITERATIONS
                                                       : (size_t)wanted;
    return (uint32_t)size_max(divide_up(job->step->iterations * share, DEFAULT_ITERATIONS),
                              PUSH_PASSES + 1);
}

void solve_island(const solving *job, block *first, uint32_t workers) {
    if (first->kind < BLOCK_WHOLE) {
        solve_batch(job, first);
        return;
    }
    uint64_t load = 0, rows = 1;
    for (uint32_t k = 0; k <= first->slab_count; k++)
        load += first[k].load, rows += first[k].row_count;
    island_pass work = {.job = job, .first = first, .workers = workers};
    relax_island(&work, PASS_WARM_START);
    relax_island(&work, PASS_VELOCITY);
    const double unrest = rescale_island(&work);
    uint32_t passes = passes_for(job, load / LOAD_PARTS / rows, unrest);
    bool wide = false;
    for (uint32_t k = 0; k <= first->slab_count; k++) wide |= has_wide_rows(job, first + k);
    if (wide) passes = (uint32_t)(unrest > KNOB(REST, 0.01) ? KNOB(PASSES, 12) : KNOB(CALM, 12));
    /* Where there is next to no load, as among bodies that were spawned in a heap, every pass
     * pushes. Pushes are not linear in the impulses, so none comes before the rescaling. */
    const uint32_t first_push = wide               ? passes - (uint32_t)KNOB(PUSHES, 1)
                                : load < rows / 16 ? 0
                                                   : passes - PUSH_PASSES;
    while (work.pass < passes)
        relax_island(&work, work.pass < first_push ? PASS_VELOCITY : PASS_VELOCITY_AND_PUSH);
}

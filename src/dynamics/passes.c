#include "passes.h"

#include "exact_solver.h"
#include "pass.h"
#include "rescale.h"

/* An island whose first pass changes its impulses by more than this share gets all its passes. */
#define RESTLESS 0.01

/* Bias makes up for compliance, and is no reason for an impulse. So it shrinks with the impulses,
 * and a crowd that nothing presses on any more does not spring apart. But only once they fall below
 * this share: a deep pile would drop. */
#define STILL_PRESSED 0.8f

enum { PUSH_PASSES = 1, LEAST_SUBSTEP_PASSES = 2 };

/* Of DEFAULT_ITERATIONS, what a calm island gets with no load, at least, and if its bodies turn. */
enum { UNLOADED_PASSES = 4, LEAST_PASSES = 6, CALM_TURNING_PASSES = 10 };

/* The most passes for a batch, as a multiple of `iterations`. */
enum { BATCH_PASSES = 2, BATCH_PUSHES = 2 };

/* The passes over a batch of small islands, or over a larger one: a whole block, or slabs and their
 * spans. */
typedef struct island_pass {
    const solving *job;
    block *first;
    uint32_t workers;
    pass now;
    rescaling best;
} island_pass;

/* An even slab's task is the only one to touch its own slots and the next slab's. */
static void relax_even_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const island_pass *work = context;
    const block *own = work->first + 2 * (size_t)number;
    for (int k = 0; k < 2; k++) open_pass(work->job, own + k, &work->now);
    relax_block(work->job, own, &work->now);
}

static void relax_odd_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const island_pass *work = context;
    relax_block(work->job, work->first + 2 * (size_t)number + 1, &work->now);
}

static void relax_island(island_pass *work, pass_kind kind) {
    const thread_pool *team = &work->job->step->frame->team;
    const uint32_t slabs = work->first->slab_count;
    work->now.kind = kind;
    threads_run(team, work->workers, slabs / 2, relax_even_slab, work);
    threads_run(team, work->workers, slabs / 2, relax_odd_slab, work);
    if (slabs == 0 || kind == PASS_AIM) open_pass(work->job, work->first + slabs, &work->now);
    relax_block(work->job, work->first + slabs, &work->now);
    if (kind == PASS_VELOCITY || kind == PASS_VELOCITY_AND_PUSH) work->now.is_first = false;
}

static bool any_block_has(const island_pass *work, int kind) {
    bool has = false;
    for (uint32_t k = 0; k <= work->first->slab_count; k++)
        has |= wide_set_of(work->job, work->first + k, kind) != NULL;
    return has;
}

static void next_substep(island_pass *work) {
    work->now.substep++;
    relax_island(work, PASS_AIM);
}

/* Under a heavy body or down a chain, impulses are vast beside the speeds that are at stake, and
 * look settled while far from right. Such islands are finished exactly. */
static void converge_batch(island_pass *work, uint32_t most) {
    const solving *job = work->job;
    const block *own = work->first;
    const contact_rows *rows = &job->state->rows;
    const bool rescales = work->now.finds_work = !any_block_has(work, WIDE_JOINT);
    for (uint32_t count = 0; count < most; count++) {
        if (count == 2 && rescales) rescale_batch(job, own);
        relax_island(work, PASS_VELOCITY);
        if (!rest_has_settled(job, own)) continue;
        if (has_settled(job, own, rows->target)) return;
        if (count >= 2 && has_settled(job, own, rows->impulse)) break;
    }
    if (rescales) rescale_batch(job, own);
    if (own->row_count == 0) return;
    solve_hard_islands(job, own);
    drop_momentum(job, own);
    work->now.is_first = true;
}

static void solve_batch(island_pass *work, uint32_t substeps) {
    const uint32_t iterations = work->job->step->iterations;
    if (substeps == 0) converge_batch(work, BATCH_PASSES * iterations);
    for (; work->now.substep < substeps; next_substep(work)) converge_batch(work, iterations);
    /* With no momentum, these passes can only do good. */
    for (uint32_t k = 0; k < BATCH_PUSHES; k++) {
        drop_momentum(work->job, work->first);
        work->now.is_first = true;
        relax_island(work, PASS_VELOCITY_AND_PUSH);
    }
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
static uint32_t passes_for(const solving *job, uint64_t when_calm, double unrest) {
    const uint64_t wanted = unrest > RESTLESS ? DEFAULT_ITERATIONS : when_calm;
    const size_t share = wanted < LEAST_PASSES         ? LEAST_PASSES
                         : wanted > DEFAULT_ITERATIONS ? DEFAULT_ITERATIONS
                                                       : (size_t)wanted;
    return (uint32_t)size_max(divide_up(job->step->iterations * share, DEFAULT_ITERATIONS),
                              PUSH_PASSES + 1);
}

static void solve_large_island(island_pass *work) {
    uint64_t load = 0, rows = 1;
    for (uint32_t k = 0; k <= work->first->slab_count; k++)
        load += work->first[k].load, rows += work->first[k].row_count;
    work->now.finds_work = true;
    relax_island(work, PASS_VELOCITY);
    work->now.finds_work = false;
    const double unrest = rescale_island(work);
    const bool is_lean = !any_block_has(work, WIDE_MANIFOLD);
    const uint32_t passes = passes_for(
        work->job, is_lean ? UNLOADED_PASSES + load / LOAD_PARTS / rows : CALM_TURNING_PASSES,
        unrest);
    /* Where there is next to no load, as among bodies that were spawned in a heap, every pass
     * pushes. Pushes are not linear in the impulses, so none comes before the rescaling. */
    const uint32_t first_push = is_lean && load < rows / 16 ? 0 : passes - PUSH_PASSES;
    for (uint32_t done = 1; done < passes; done++)
        relax_island(work, done < first_push ? PASS_VELOCITY : PASS_VELOCITY_AND_PUSH);
}

/* Its contacts get no fewer passes than those of an island without joints, and a hub
 * gets as many as in a batch. */
static void solve_in_substeps(island_pass *work) {
    const solving *job = work->job;
    const uint32_t iterations = job->step->iterations;
    size_t passes = divide_up((size_t)iterations * LEAST_SUBSTEP_PASSES, DEFAULT_ITERATIONS);
    for (const block *own = work->first; own <= work->first + work->first->slab_count; own++) {
        if (own->row_count || wide_set_of(job, own, WIDE_MANIFOLD))
            passes = size_max(passes, divide_up(iterations, job->substeps));
        if (has_hub(wide_set_of(job, own, WIDE_JOINT), WIDE_JOINT))
            passes = size_max(passes, iterations);
    }
    for (; work->now.substep < job->substeps; next_substep(work))
        for (size_t done = 0; done < size_max(passes, LEAST_SUBSTEP_PASSES); done++)
            relax_island(work, PASS_VELOCITY);
    relax_island(work, PASS_VELOCITY_AND_PUSH);
}

void solve_island(const solving *job, block *first, uint32_t workers) {
    island_pass work = {.job = job, .first = first, .workers = workers, .now.is_first = true};
    const uint32_t substeps = any_block_has(&work, WIDE_JOINT) ? job->substeps : 0;
    if (substeps) relax_island(&work, PASS_AIM);
    relax_island(&work, PASS_WARM_START);
    if (first->kind < BLOCK_WHOLE)
        solve_batch(&work, substeps);
    else if (substeps)
        solve_in_substeps(&work);
    else
        solve_large_island(&work);
}

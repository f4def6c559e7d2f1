#include "passes.h"

#include "rescale.h"

/* Plain passes would need about the square of a crowd's depth. At 1 this is unstable. */
#define MOMENTUM 0.8f
/* A batch of small islands is done once a pass changes no impulse by more than this share. */
#define SETTLED 0.001f

enum { PASSES_BEFORE_RESCALING = 3, PUSH_PASSES = 2 };

/* Of DEFAULT_ITERATIONS, what a crowd gets with no load, and at least. */
enum { UNLOADED_PASSES = 5, LEAST_PASSES = 7 };

/* As multiples of `iterations`: the most for a batch. */
enum { TINY_PASSES = 4, SMALL_PASSES = 2 };

static void extrapolate_block(const solving *job, const block *own, bool is_first_pass) {
    const uint32_t axes = job->step->bodies->axes;
    const size_t first = (size_t)own->first_slot * slot_words(axes),
                 words = (size_t)block_slots(own) * slot_words(axes);
    float *slots = job->state->slots.data + first, *before = job->state->before.data + first;
    if (is_first_pass)
        memcpy(before, slots, words * sizeof *slots);
    else
        job->step->frame->kernels->extrapolate_slots(slots, before, words, MOMENTUM, axes);
}

static void relax_block(const solving *job, const block *own, pass_kind kind) {
    const uint32_t axes = job->step->bodies->axes;
    relax_job work = {.rows = &job->state->rows,
                      .kind = kind,
                      .axes = axes,
                      .momentum = MOMENTUM,
                      .slots = job->state->slots.raw.data,
                      .anchor = own->first_slot * slot_words(axes)};
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        work.first = own->colour_start[colour];
        work.end = own->colour_start[colour + 1];
        work.in_turn = colour + 1 == FIRST_PUSHER_COLOUR || colour + 1 == FIRST_STATIC_COLOUR ||
                       colour + 1 == COLOURS;
        if (work.first < work.end) job->step->frame->kernels->relax_rows(&work);
    }
}

static void run_pass(const solving *job, const block *own, uint32_t pass, pass_kind kind) {
    extrapolate_block(job, own, pass == 0);
    relax_block(job, own, kind);
}

/* Pushes are not linear in the impulses, so they come after the rescaling. */
typedef struct schedule {
    uint32_t passes, rescaled, first_push;
} schedule;

/* Loaded contacts buckle unless the passes outrun the load. Where there is next to none, as among
 * bodies that were spawned in a heap, the passes are better spent on pushes. */
static schedule schedule_for(const solving *job, uint64_t load, uint64_t rows) {
    const uint64_t wanted = UNLOADED_PASSES + load / LOAD_PARTS / (rows ? rows : 1);
    const size_t share = wanted < LEAST_PASSES         ? LEAST_PASSES
                         : wanted > DEFAULT_ITERATIONS ? DEFAULT_ITERATIONS
                                                       : (size_t)wanted;
    const uint32_t passes = (uint32_t)size_max(
                       divide_up(job->step->iterations * share, DEFAULT_ITERATIONS),
                       PUSH_PASSES + 1),
                   rescaled = (uint32_t)size_min(PASSES_BEFORE_RESCALING, passes - PUSH_PASSES);
    return (schedule){passes, rescaled, load < rows / 16 ? rescaled : passes - PUSH_PASSES};
}

static pass_kind kind_of_pass(schedule plan, uint32_t pass) {
    return pass < plan.first_push ? PASS_VELOCITY : PASS_VELOCITY_AND_PUSH;
}

static void solve_batch(const solving *job, block *own) {
    const uint32_t most =
        job->step->iterations * (own->kind == BLOCK_TINY ? TINY_PASSES : SMALL_PASSES);
    uint32_t pass = 0;
    while (pass < most) {
        if (pass && pass % PASSES_BEFORE_RESCALING == 0) rescale_islands(job, own);
        run_pass(job, own, pass++, PASS_VELOCITY);
        if (job->step->frame->kernels->rows_have_settled(&job->state->rows, own->colour_start[0],
                                                         own->colour_start[COLOURS], SETTLED))
            break;
    }
    for (uint32_t k = 0; k < PUSH_PASSES; k++) run_pass(job, own, pass++, PASS_VELOCITY_AND_PUSH);
}

void solve_block(const solving *job, block *own) {
    relax_block(job, own, PASS_WARM_START);
    if (own->kind != BLOCK_WHOLE) {
        solve_batch(job, own);
        return;
    }
    const schedule plan = schedule_for(job, own->load, own->row_count);
    for (uint32_t pass = 0; pass < plan.passes; pass++) {
        if (pass == plan.rescaled) rescale_islands(job, own);
        run_pass(job, own, pass, kind_of_pass(plan, pass));
    }
}

typedef struct slab_pass {
    const solving *job;
    block *first;
    uint32_t pass;
    pass_kind kind;
    float gain;
} slab_pass;

/* An even slab's task is the only one to touch its own slots and the next slab's. */
static void relax_even_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const slab_pass *work = context;
    const block *own = work->first + 2 * (size_t)number;
    for (int k = 0; work->kind != PASS_WARM_START && k < 2; k++)
        extrapolate_block(work->job, own + k, work->pass == 0);
    relax_block(work->job, own, work->kind);
}

static void relax_odd_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const slab_pass *work = context;
    relax_block(work->job, work->first + 2 * (size_t)number + 1, work->kind);
}

static void relax_slabs(slab_pass *work, uint32_t workers) {
    const thread_pool *team = &work->job->step->frame->team;
    const uint32_t slabs = work->first->slab_count;
    threads_run(team, workers, slabs / 2, relax_even_slab, work);
    threads_run(team, workers, slabs / 2, relax_odd_slab, work);
    relax_block(work->job, work->first + slabs, work->kind);
}

static void measure_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const slab_pass *work = context;
    measure_block(work->job, work->first + number);
}

static void scale_slab(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const slab_pass *work = context;
    scale_block(work->job, work->first + number, work->gain);
}

static void rescale_slabs(slab_pass *work, uint32_t workers) {
    const thread_pool *team = &work->job->step->frame->team;
    const uint32_t blocks = work->first->slab_count + 1;
    threads_run(team, workers, blocks, measure_slab, work);
    double rise = 0, curve = 0;
    for (uint32_t k = 0; k < blocks; k++)
        rise += work->first[k].rise, curve += work->first[k].curve;
    work->gain = best_gain(rise, curve);
    threads_run(team, workers, blocks, scale_slab, work);
}

void solve_slabs(const solving *job, block *first, uint32_t workers) {
    uint64_t load = 0, rows = 0;
    for (uint32_t k = 0; k <= first->slab_count; k++)
        load += first[k].load, rows += first[k].row_count;
    const schedule plan = schedule_for(job, load, rows);
    slab_pass work = {.job = job, .first = first, .kind = PASS_WARM_START};
    relax_slabs(&work, workers);
    for (; work.pass < plan.passes; work.pass++) {
        if (work.pass == plan.rescaled) rescale_slabs(&work, workers);
        work.kind = kind_of_pass(plan, work.pass);
        relax_slabs(&work, workers);
    }
}

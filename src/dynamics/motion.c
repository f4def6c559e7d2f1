#include "motion.h"

#include "../core/atomic.h"
#include "turning.h"

typedef struct moving {
    const motion *moves;
    const kernels *kernels;
    const scene *bodies;
    size_t faults; /* A shared count. */
} moving;

static void over_movers(const frame_context *frame, moving *job, range_task *task) {
    size_t count = job->bodies->table[MOVERS].count;
    threads_split(&frame->team, threads_for_work(&frame->team, count / 4), count, BLOCK, task, job);
}

swath_status motion_rewrite(motion *moves, heap *memory, size_t count, uint32_t column) {
    moves->rewritten |= COLUMN_BITS(column, 1);
    return ARRAY_EXTEND(memory, &moves->next[column], count);
}

static swath_status rewrite_turning_columns(motion *moves, heap *memory, const scene *bodies) {
    const size_t count = bodies->table[MOVERS].count;
    for (uint32_t k = 0; k < rotation_words(bodies->axes); k++)
        TRY(motion_rewrite(moves, memory, count, COLUMN_ROTATION + k));
    for (uint32_t k = bodies->axes == 2 ? 2 : 0; k < MAX_AXES; k++)
        TRY(motion_rewrite(moves, memory, count, COLUMN_SPIN + k));
    return bodies->axes == 2 ? motion_rewrite(moves, memory, count, COLUMN_ANGLE) : SWATH_OK;
}

static const void *column_from(const body_table *movers, uint32_t column, size_t first) {
    return table_words(movers, column) ? table_words(movers, column) + first : NULL;
}

static void accelerate_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const moving *work = context;
    const body_table *movers = &work->bodies->table[MOVERS];
    accelerate_job job = {.count = end - first,
                          .axes = work->bodies->axes,
                          .dt = work->moves->dt,
                          .motion = column_from(movers, COLUMN_MOTION, first),
                          .damping = column_from(movers, COLUMN_DAMPING, first),
                          .gravity_scale = column_from(movers, COLUMN_GRAVITY_SCALE, first),
                          .max_acceleration = column_from(movers, COLUMN_MAX_ACCELERATION, first)};
    for (uint32_t axis = 0; axis < job.axes; axis++) {
        job.gain[axis] = work->moves->gain[axis];
        job.velocity[axis] = column_from(movers, COLUMN_VELOCITY + axis, first);
        job.target_velocity[axis] = column_from(movers, COLUMN_TARGET_VELOCITY + axis, first);
        job.next_velocity[axis] = motion_velocity(work->moves, axis) + first;
        job.travel[axis] = motion_travel(work->moves, axis) + first;
    }
    job.angular_damping = column_from(movers, COLUMN_ANGULAR_DAMPING, first);
    for (uint32_t k = 0; k < MAX_AXES; k++) {
        if (!scene_has(work->bodies, COLUMN_SPIN + k)) continue;
        job.spin[k] = column_from(movers, COLUMN_SPIN + k, first);
        job.next_spin[k] = motion_spin(work->moves, k) + first;
    }
    job.turn = job.axes == 2 && job.spin[2] ? motion_turn(work->moves) + first : NULL;
    work->kernels->accelerate(&job);
}

swath_status motion_begin(motion *moves, frame_context *frame, const scene *bodies,
                          const physics *settings, float dt) {
    const size_t count = bodies->table[MOVERS].count;
    moves->dt = dt;
    moves->rewritten = 0;
    for (uint32_t axis = 0; axis < bodies->axes; axis++) {
        moves->gain[axis] = settings->gravity[axis] * dt;
        TRY(motion_rewrite(moves, frame->memory, count, COLUMN_VELOCITY + axis));
        TRY(motion_rewrite(moves, frame->memory, count, COLUMN_POSITION + axis));
    }
    if (scene_has_spin(bodies)) TRY(rewrite_turning_columns(moves, frame->memory, bodies));
    over_movers(frame, &(moving){moves, frame->kernels, bodies, 0}, accelerate_range);
    return motion_check(moves, frame, bodies);
}

static bool column_within(const moving *job, const buffer *column, size_t first, size_t end,
                          float limit) {
    return job->kernels->all_within((const float *)column->data + first, end - first, -limit,
                                    limit);
}

/* `positions` says whether they are known yet; until then, no travel may cross the whole range. */
static bool rows_within_limits(const moving *job, size_t first, size_t end, bool positions) {
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++) {
        const buffer *place = &job->moves->next[COLUMN_POSITION + axis].raw;
        if (!column_within(job, &job->moves->next[COLUMN_VELOCITY + axis].raw, first, end,
                           SWATH_MAX_VALUE) ||
            !column_within(job, place, first, end,
                           positions ? SWATH_MAX_VALUE : 2 * SWATH_MAX_VALUE))
            return false;
    }
    return !job->bodies->any_turns ||
           (column_within(job, &job->moves->next[COLUMN_SPIN + 2].raw, first, end,
                          SWATH_MAX_VALUE) &&
            column_within(job, &job->moves->next[COLUMN_ANGLE].raw, first, end, FLT_MAX));
}

static swath_status explain_overflow(const moving *job, bool positions) {
    size_t row = 0;
    while (rows_within_limits(job, row, row + 1, positions)) row++;
    return FAIL(
        SWATH_LIMIT_EXCEEDED,
        "step: the position or velocity of the body with index %u would overflow the range of %g",
        tag_index(table_words(&job->bodies->table[MOVERS], COLUMN_TAG)[row]), SWATH_MAX_VALUE);
}

static void check_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    moving *job = context;
    if (!rows_within_limits(job, first, end, false)) shared_add(&job->faults, 1);
}

swath_status motion_check(const motion *moves, const frame_context *frame, const scene *bodies) {
    moving job = {moves, frame->kernels, bodies, 0};
    over_movers(frame, &job, check_range);
    return job.faults ? explain_overflow(&job, false) : SWATH_OK;
}

static void finish_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    moving *job = context;
    const motion *moves = job->moves;
    if (moves->rewritten & COLUMN_BITS(COLUMN_ROTATION, 1))
        turn_movers(job->kernels, job->bodies, moves->dt, moves->next, first, end);
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++) {
        float *travel = motion_travel(moves, axis);
        job->kernels->add_columns(
            table_floats(&job->bodies->table[MOVERS], COLUMN_POSITION + axis) + first,
            travel + first, end - first, travel + first);
    }
    if (!rows_within_limits(job, first, end, true)) shared_add(&job->faults, 1);
}

swath_status motion_finish(motion *moves, frame_context *frame, const scene *bodies) {
    moving job = {moves, frame->kernels, bodies, 0};
    over_movers(frame, &job, finish_range);
    return job.faults ? explain_overflow(&job, true) : SWATH_OK;
}

void motion_commit(motion *moves, heap *memory, scene *bodies) {
    for (uint32_t column = 0; column < COLUMN_COUNT; column++)
        if (moves->rewritten >> column & 1)
            ARRAY_SWAP(memory, &moves->next[column], &bodies->table[MOVERS].column[column]);
}

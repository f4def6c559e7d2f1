#include "motion.h"

#include "../core/atomic.h"

#include <math.h>

/* A turning body's angle loses whole turns past this, before it loses precision. */
#define LONG_ANGLE 1024.0
#define FULL_TURN 6.283185307179586
/* As a share of the smaller body's size, which is half its width. */
#define RESTING_GAP 0.1

enum { TURN_SLICE = 256 };

double position_noise(const solid *body, double travel) {
    return 0x1p-21 *
           (fabs(body->position[0]) + fabs(body->position[1]) + fabs(body->position[2]) + travel);
}

double resting_gap(const scene *bodies, uint32_t ref_a, uint32_t ref_b, const solid *a,
                   const solid *b) {
    double noise = real_max(position_noise(a, 0), position_noise(b, 0));
    return RESTING_GAP * real_min(body_size(bodies, ref_a), body_size(bodies, ref_b)) + 4 * noise;
}

typedef struct moving {
    const motion *moves;
    const kernels *kernels;
    const scene *bodies;
    size_t faults; /* A shared count. */
} moving;

static void over_movers(const frame_context *frame, moving *job, range_task *task) {
    size_t count = job->bodies->table[MOVERS].count;
    threads_split(&frame->team, threads_for_work(&frame->team, count / 4), count, TURN_SLICE, task,
                  job);
}

static swath_status rewrite_column(motion *moves, heap *memory, size_t count, uint32_t column) {
    moves->rewritten |= 1u << column;
    return buffer_extend(memory, &moves->next[column], count, sizeof(float));
}

static void accelerate_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const moving *work = context;
    const body_table *movers = &work->bodies->table[MOVERS];
    accelerate_job job = {.count = end - first, .axes = work->bodies->axes, .dt = work->moves->dt};
    if (table_words(movers, COLUMN_MOTION)) job.motion = table_words(movers, COLUMN_MOTION) + first;
    if (table_floats(movers, COLUMN_DAMPING))
        job.damping = table_floats(movers, COLUMN_DAMPING) + first;
    for (uint32_t axis = 0; axis < job.axes; axis++) {
        job.gain[axis] = work->moves->gain[axis];
        job.velocity[axis] = table_floats(movers, COLUMN_VELOCITY + axis) + first;
        job.next_velocity[axis] = motion_velocity(work->moves, axis) + first;
        job.travel[axis] = motion_travel(work->moves, axis) + first;
    }
    work->kernels->accelerate(&job);
    for (size_t row = first; work->moves->halts && row < end; row++)
        ((float *)work->moves->until.data)[row] = 1;
}

swath_status motion_begin(motion *moves, frame_context *frame, const scene *bodies,
                          const physics *settings, float dt) {
    const size_t count = bodies->table[MOVERS].count;
    moves->dt = dt;
    moves->rewritten = 0;
    moves->halts = bodies->rules.asked & SWATH_SWEPT;
    for (uint32_t axis = 0; axis < bodies->axes; axis++) {
        moves->gain[axis] = settings->gravity[axis] * dt;
        TRY(rewrite_column(moves, frame->memory, count, COLUMN_VELOCITY + axis));
        TRY(rewrite_column(moves, frame->memory, count, COLUMN_POSITION + axis));
        TRY(buffer_extend(frame->memory, &moves->travel[axis], count, sizeof(float)));
    }
    if (moves->halts) TRY(buffer_reserve(frame->memory, &moves->until, count, sizeof(float)));
    over_movers(frame, &(moving){moves, frame->kernels, bodies, 0}, accelerate_range);
    return SWATH_OK;
}

static bool column_within(const moving *job, const buffer *column, size_t first, size_t end,
                          float limit) {
    return job->kernels->all_within((const float *)column->data + first, end - first, -limit,
                                    limit);
}

/* `positions` says whether they are known yet; until then, no travel may cross the whole range. */
static bool rows_within_limits(const moving *job, size_t first, size_t end, bool positions) {
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++) {
        const buffer *place =
            positions ? &job->moves->next[COLUMN_POSITION + axis] : &job->moves->travel[axis];
        if (!column_within(job, &job->moves->next[COLUMN_VELOCITY + axis], first, end,
                           SWATH_MAX_VALUE) ||
            !column_within(job, place, first, end,
                           positions ? SWATH_MAX_VALUE : 2 * SWATH_MAX_VALUE))
            return false;
    }
    return true;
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

static float without_whole_turns(double angle) {
    return (float)(fabs(angle) > LONG_ANGLE ? fmod(angle, FULL_TURN) : angle);
}

static void turn_angles(const moving *job, size_t first, size_t count) {
    const body_table *movers = &job->bodies->table[MOVERS];
    const float *spin = table_floats(movers, COLUMN_SPIN + 2) + first,
                *angle = table_floats(movers, COLUMN_ANGLE) + first;
    const buffer *next = job->moves->next;
    float *turned = (float *)next[COLUMN_ANGLE].data + first;
    for (size_t i = 0; i < count; i++)
        turned[i] = spin[i] == 0 ? angle[i]
                                 : without_whole_turns(angle[i] + (double)spin[i] * job->moves->dt);
    job->kernels->cosines_and_sines(turned, count, (float *)next[COLUMN_ROTATION].data + first,
                                    (float *)next[COLUMN_ROTATION + 1].data + first);
}

/* Multiplies q on the left by `turn`, and keeps it a unit. */
static void turn_quaternion(const double turn[4], double q[4]) {
    double product[4] = {0, 0, 0, turn[3] * q[3]}, square = 0;
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3, last = (k + 2) % 3;
        product[k] =
            turn[3] * q[k] + turn[k] * q[3] + (turn[next] * q[last] - turn[last] * q[next]);
        product[3] -= turn[k] * q[k];
    }
    for (int k = 0; k < 4; k++) square += product[k] * product[k];
    double scale = 1 / sqrt(square);
    for (int k = 0; k < 4; k++) q[k] = product[k] * scale;
}

static void turn_quaternions(const moving *job, size_t first, size_t count) {
    const body_table *movers = &job->bodies->table[MOVERS];
    float half_angles[TURN_SLICE] = {0}, cosines[TURN_SLICE], sines[TURN_SLICE];
    double rates[TURN_SLICE];
    for (size_t i = 0; i < count; i++) {
        double square = 0;
        for (uint32_t k = 0; k < 3; k++)
            square += (double)table_floats(movers, COLUMN_SPIN + k)[first + i] *
                      table_floats(movers, COLUMN_SPIN + k)[first + i];
        rates[i] = sqrt(square);
        half_angles[i] = without_whole_turns(rates[i] * job->moves->dt / 2);
    }
    job->kernels->cosines_and_sines(half_angles, count, cosines, sines);
    for (size_t i = 0; i < count; i++) {
        double q[4], turn[4] = {0, 0, 0, cosines[i]};
        for (uint32_t k = 0; k < 4; k++)
            q[k] = table_floats(movers, COLUMN_ROTATION + k)[first + i];
        if (half_angles[i] != 0) {
            for (uint32_t k = 0; k < 3; k++)
                turn[k] = table_floats(movers, COLUMN_SPIN + k)[first + i] * (sines[i] / rates[i]);
            turn_quaternion(turn, q);
        }
        for (uint32_t k = 0; k < 4; k++)
            ((float *)job->moves->next[COLUMN_ROTATION + k].data)[first + i] = (float)q[k];
    }
}

static void finish_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    moving *job = context;
    const motion *moves = job->moves;
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++) {
        float *travel = motion_travel(moves, axis);
        for (size_t row = first; moves->halts && row < end; row++)
            travel[row] *= ((const float *)moves->until.data)[row];
        job->kernels->add_columns(
            table_floats(&job->bodies->table[MOVERS], COLUMN_POSITION + axis) + first,
            travel + first, end - first, (float *)moves->next[COLUMN_POSITION + axis].data + first);
    }
    if (!rows_within_limits(job, first, end, true)) shared_add(&job->faults, 1);
    for (; moves->rewritten >> COLUMN_ROTATION & 1 && first < end; first += TURN_SLICE) {
        if (job->bodies->axes == 2)
            turn_angles(job, first, size_min(TURN_SLICE, end - first));
        else
            turn_quaternions(job, first, size_min(TURN_SLICE, end - first));
    }
}

swath_status motion_finish(motion *moves, frame_context *frame, const scene *bodies) {
    const size_t count = bodies->table[MOVERS].count;
    if (bodies->columns >> (COLUMN_SPIN + 2) & 1) {
        for (uint32_t k = 0; k < rotation_words(bodies->axes); k++)
            TRY(rewrite_column(moves, frame->memory, count, COLUMN_ROTATION + k));
        if (bodies->axes == 2) TRY(rewrite_column(moves, frame->memory, count, COLUMN_ANGLE));
    }
    moving job = {moves, frame->kernels, bodies, 0};
    over_movers(frame, &job, finish_range);
    return job.faults ? explain_overflow(&job, true) : SWATH_OK;
}

void motion_commit(motion *moves, heap *memory, scene *bodies) {
    for (uint32_t column = 0; column < COLUMN_COUNT; column++)
        if (moves->rewritten >> column & 1)
            buffer_swap(memory, &moves->next[column], &bodies->table[MOVERS].column[column].raw);
}

#include "colours.h"
#include "constraints.h"

#include <math.h>

/* Solving a contact takes about as long as a frame of this many circles. */
enum { CIRCLES_A_CONTACT = 2, SOLVER_COLUMNS = 12 + MAX_AXES };

static swath_status reserve_rows(solver *state, heap *memory, uint32_t axes) {
    const size_t pitch = column_pitch(band_first_row(&state->bands, BAND_COUNT));
    TRY(buffer_reserve(memory, &state->columns, pitch * (SOLVER_COLUMNS - MAX_AXES + axes),
                       sizeof(float)));
    TRY(buffer_reserve(memory, &state->marks, MARKS_A_BODY * band_slots(&state->bands),
                       sizeof(uint32_t)));
    constraints *rows = &state->rows;
    uint32_t **const words[] = {&rows->a, &rows->b, &state->contact, &state->next_wall};
    float **const floats[] = {&rows->share_a,   &rows->share_b,   &rows->firmness, &rows->speed,
                              &rows->push,      &rows->impulse,   &rows->pushed,   &state->mass,
                              &rows->normal[0], &rows->normal[1], &rows->normal[2]};
    for (size_t c = 0; c < 4; c++) *words[c] = (uint32_t *)state->columns.data + c * pitch;
    for (size_t c = 4; c < SOLVER_COLUMNS - MAX_AXES + axes; c++)
        *floats[c - 4] = (float *)state->columns.data + c * pitch;
    return SWATH_OK;
}

/* Bands in use, then the wide one. */
static uint32_t band_numbered(const solver *state, uint32_t number) {
    return number < state->bands.count ? number : WIDE_BAND;
}

static void clear_marks(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    memset((uint32_t *)((const solving *)context)->state->marks.data + first, 0,
           (end - first) * sizeof(uint32_t));
}

static void prepare_task(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const solving *job = context;
    const solver *state = job->state;
    const uint32_t band = band_numbered(state, number);
    colour_band(job, band);
    fill_band(job, band);
    /* Spare lanes multiply these by zero, which garbage might survive. */
    const size_t end = state->colour_start[band][COLOURS];
    float *const used[] = {state->rows.share_a,  state->rows.share_b,   state->rows.impulse,
                           state->rows.pushed,   state->rows.normal[0], state->rows.normal[1],
                           state->rows.normal[2]};
    for (size_t c = 0; c < 4 + job->bodies->axes; c++)
        memset(used[c] + end, 0, BLOCK * sizeof(float));
}

typedef struct relaxing {
    const solving *job;
    uint32_t first_band;
    bool warm_up;
} relaxing;

static void relax_band(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const relaxing *pass = context;
    const solver *state = pass->job->state;
    const uint32_t band = pass->first_band + 2 * number, axes = pass->job->bodies->axes;
    solve_job job = {.rows = &state->rows,
                     .warm_up = pass->warm_up,
                     .axes = axes,
                     .bodies = state->bands.states.data,
                     .anchor = band_anchor(&state->bands, band) * solver_words(axes)};
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        job.first = state->colour_start[band][colour];
        job.end = state->colour_start[band][colour + 1];
        job.in_turn = colour == BODY_COLOURS || colour == COLOURS - 1;
        if (job.first < job.end) pass->job->kernels->solve(&job);
    }
}

static void relax_all(const solving *job, const thread_pool *team, uint32_t workers, bool warm_up) {
    const uint32_t count = job->state->bands.count;
    relax_band(&(relaxing){job, WIDE_BAND, warm_up}, 0, 0);
    threads_run(team, workers, (count + 1) / 2, relax_band, &(relaxing){job, 0, warm_up});
    threads_run(team, workers, count / 2, relax_band, &(relaxing){job, 1, warm_up});
}

static void keep_impulses(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const solving *job = context;
    const solver *state = job->state;
    const uint32_t *start = state->colour_start[band_numbered(state, number)];
    const size_t first = start[0], end = start[COLOURS];
    const uint32_t *contact = state->contact;
    const float *impulse = state->rows.impulse, *mass = state->mass;
    float *by_contact = state->impulses.data;
    /* A bounce happens once, so it is not carried over. */
    for (size_t row = first; row < end; row++)
        state->kept.data[contact[row]] = mass[row] > 0 ? impulse[row] : 0;
    for (size_t row = first; row < end; row++)
        by_contact[contact[row]] = fabsf(impulse[row] * mass[row]);
}

static void return_motion(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const solving *job = context;
    const band_plan *plan = &job->state->bands;
    const uint32_t axes = job->bodies->axes,
                   *tags = table_words(&job->bodies->table[MOVERS], COLUMN_TAG);
    const float dt = job->moves->dt;
    for (size_t row = first; row < end; row++) {
        const float *state =
            (const float *)plan->states.data +
            (size_t)band_body(plan, tag_index(tags[row]))->slot * solver_words(axes);
        for (uint32_t axis = 0; axis < axes; axis++) {
            motion_velocity(job->moves, axis)[row] = state[axis];
            motion_travel(job->moves, axis)[row] = state[axis] * dt + state[axes + axis];
        }
    }
}

static bool any_separates(const scene *bodies, const list *contacts) {
    const list_group *groups = contacts->groups.data;
    for (size_t g = 0; g < contacts->group_count; g++)
        if (rule_actions(layer_pair_rule(&bodies->rules, groups[g].key)) & SWATH_SEPARATE)
            return true;
    return false;
}

swath_status solve_contacts(solver *state, frame_context *frame, const scene *bodies,
                            const physics *settings, motion *moves, const list *contacts) {
    TRY(ARRAY_RESERVE(frame->memory, &state->impulses, contacts->count));
    TRY(ARRAY_RESERVE(frame->memory, &state->kept, contacts->count));
    memset(state->kept.data, 0, contacts->count * sizeof(float));
    const bool idle = moves->dt == 0 || !any_separates(bodies, contacts);
    state->ran = !idle;
    if (!idle) TRY(plan_bands(&state->bands, frame, bodies, moves, contacts));
    if (idle || state->bands.contacts.start[NO_BAND] < contacts->count)
        memset(state->impulses.data, 0, contacts->count * sizeof(float));
    if (idle) return SWATH_OK;

    TRY(reserve_rows(state, frame->memory, bodies->axes));
    TRY(ARRAY_RESERVE(frame->memory, &state->pairs, band_first_row(&state->bands, BAND_COUNT)));

    const thread_pool *team = &frame->team;
    const size_t movers = bodies->table[MOVERS].count;
    const uint32_t workers =
        threads_for_work(team, CIRCLES_A_CONTACT * state->bands.contacts.start[BAND_COUNT]);
    solving job = {state, frame->kernels, bodies, moves, contacts};
    threads_split(team, workers, MARKS_A_BODY * band_slots(&state->bands), BLOCK, clear_marks,
                  &job);
    threads_run(team, workers, state->bands.count + 1, prepare_task, &job);
    for (uint32_t iteration = 0; iteration <= settings->iterations; iteration++)
        relax_all(&job, team, workers, iteration == 0);
    threads_run(team, workers, state->bands.count + 1, keep_impulses, &job);
    threads_split(team, threads_for_work(team, movers), movers, BLOCK, return_motion, &job);
    return SWATH_OK;
}

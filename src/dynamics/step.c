#include "step.h"

#include "near_pairs.h"
#include "wholes.h"

/* Keeps a kept impulse, scaled to any step, within a float's range. */
#define LEAST_FORCE_SCALE 1e-4
#define MOST_FORCE_SCALE 1e4

static swath_status open_pairs(stepper *state, step_context *step) {
    TRY(reserve_contact_columns(&state->contacts, step, step->pairs->count));
    TRY(clear_joint_loads(&state->constraints, step));
    recall_pairs(step);
    return SWATH_OK;
}

static swath_status solve_pairs(stepper *state, step_context *step, stopwatch *watch) {
    TRY(list_constraints(&state->constraints, step));
    TRY(find_islands(&state->islands, step));
    TRY(hide_seams(&state->seams, step, &state->islands));
    TRY(find_buried_bodies(&state->burials, &state->seams, step, &state->islands));
    stopwatch_lap(watch, PHASE_ISLANDS);

    TRY(bounce_pairs(&state->bounces, step));
    TRY(solve_islands(&state->solver, step, &state->islands));
    TRY(free_crushed_bodies(&state->crushes, &state->burials.kinematics, step, &state->islands));
    follow_roots(step);
    TRY(motion_check(step->moves, step->frame, step->bodies));
    stopwatch_lap(watch, PHASE_SOLVE);
    return SWATH_OK;
}

swath_status plan_step(stepper *state, const frame_inputs *in, const physics *settings, float dt,
                       list *found, frame_pairs *pairs) {
    step_context step = {.frame = in->frame,
                         .bodies = in->bodies,
                         .statics = in->statics,
                         .last = pairs->last,
                         .lookup = pairs->lookup,
                         .moves = &state->moves,
                         .iterations = settings->iterations,
                         .max_contacts = in->max_contacts,
                         .force_scale =
                             (float)real_clamp(dt / TICK, LEAST_FORCE_SCALE, MOST_FORCE_SCALE),
                         .pairs = found};
    TRY(motion_begin(step.moves, in->frame, in->bodies, settings, dt));
    follow_roots(&step);
    stopwatch_lap(in->watch, PHASE_MOTION);

    TRY(open_pairs(state, &step));
    stopwatch_lap(in->watch, PHASE_PAIRS);

    if (dt > 0 && in->bodies->table[MOVERS].count &&
        ((found->count && in->bodies->rules.asked & SWATH_SEPARATE) || in->bodies->joints.count))
        TRY(solve_pairs(state, &step, in->watch));

    TRY(follow_paths(&state->continuous, &step, &state->log));
    free_buried_bodies(&state->burials, &step);
    TRY(sum_meetings(&state->log, &step));
    stopwatch_lap(in->watch, PHASE_CONTINUOUS);

    TRY(settle_contacts(&state->contacts, &step, &state->log));
    stopwatch_lap(in->watch, PHASE_PAIRS);

    TRY(motion_finish(step.moves, in->frame, in->bodies));
    stopwatch_lap(in->watch, PHASE_MOTION);

    /* A step of no time leaves the solver's memory as it is. */
    pairs->kept = dt > 0 ? step.kept : NULL;
    for (int k = 0; k < EXTRA_WORDS; k++) pairs->extras[k] = step.extras[k];
    pairs->met = state->log.met.data;
    pairs->met_count = state->log.met_count;
    return SWATH_OK;
}

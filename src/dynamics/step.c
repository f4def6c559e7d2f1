#include "step.h"

#include "walls.h"

swath_status plan_step(stepper *state, const frame_inputs *in, const physics *settings, float dt,
                       frame_pairs *pairs) {
    frame_context *frame = in->frame;
    const scene *bodies = in->bodies;
    const list *contacts = pairs->contacts;
    stopwatch *watch = in->watch;
    state->contacts.last = state->fast.last = pairs;
    motion *moves = &state->moves;
    TRY(motion_begin(moves, frame, bodies, settings, dt));
    TRY(motion_check(moves, frame, bodies));
    stopwatch_lap(watch, PHASE_MOTION);

    TRY(solve_contacts(&state->contacts, frame, bodies, settings, moves, contacts));
    TRY(motion_check(moves, frame, bodies));
    stopwatch_lap(watch, PHASE_SOLVE);

    TRY(hold_at_walls(&state->sunk, frame, bodies, in->statics, moves, contacts, &state->contacts));
    stopwatch_lap(watch, PHASE_WALLS);

    TRY(sweep_fast_bodies(&state->fast, frame, bodies, in->statics, moves, in->max_contacts));
    hold_again(&state->sunk, frame, bodies, in->statics, moves, state->fast.rerouted.data,
               state->fast.rerouted_count);
    stopwatch_lap(watch, PHASE_IMPACTS);

    TRY(motion_finish(moves, frame, bodies));
    stopwatch_lap(watch, PHASE_MOTION);
    pairs->stepped = true;
    pairs->solved = contacts;
    pairs->kept = state->contacts.kept.data;
    pairs->met = state->fast.met.data;
    pairs->met_count = state->fast.met_count;
    return SWATH_OK;
}

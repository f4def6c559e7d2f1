#include "step.h"

#include "walls.h"

swath_status plan_step(stepper *state, frame_context *frame, const scene *bodies,
                       const detector *finder, const list *contacts, float dt, stopwatch *watch) {
    motion *moves = &state->moves;
    TRY(motion_begin(moves, frame, bodies, &state->settings, dt));
    TRY(motion_check(moves, frame, bodies));
    stopwatch_lap(watch, PHASE_MOTION);

    TRY(solve_contacts(&state->contacts, frame, bodies, &state->settings, moves, contacts));
    TRY(motion_check(moves, frame, bodies));
    stopwatch_lap(watch, PHASE_SOLVE);

    TRY(hold_at_walls(&state->sunk, frame, bodies, &finder->statics, moves, contacts,
                      &state->contacts));
    stopwatch_lap(watch, PHASE_WALLS);

    TRY(sweep_fast_bodies(&state->fast, frame, bodies, &finder->statics, moves,
                          finder->max_contacts));
    hold_again(&state->sunk, frame, bodies, &finder->statics, moves, state->fast.rerouted.data,
               state->fast.rerouted_count);
    stopwatch_lap(watch, PHASE_IMPACTS);

    TRY(motion_finish(moves, frame, bodies));
    stopwatch_lap(watch, PHASE_MOTION);
    return SWATH_OK;
}

void stepper_commit(stepper *state, scene *bodies, bool stepped) {
    sweeper_commit(&state->fast, bodies, stepped);
    if (!stepped) return;
    motion_commit(&state->moves, bodies);
    solver_commit(&state->contacts, state->moves.dt);
}

void stepper_release(stepper *state, heap *memory) {
    motion_release(&state->moves, memory);
    solver_release(&state->contacts, memory);
    buffer_release(memory, &state->sunk);
    sweeper_release(&state->fast, memory);
}

/* A race with a rival that loses one contact in the last timed frame. It must not finish. */
#include "check/trial.h"
#include "commands/race_heat.h"

enum { FRAMES = 5 };

static int frames_run;

static void run_frame(void *state, const playback *p) {
    rival_at(RIVAL_GRID)->run_frame(state, p);
    frames_run++;
}

static answer last_answer(void *state) {
    answer right = rival_at(RIVAL_GRID)->last_answer(state);
    return (answer){right.contacts, right.count - (frames_run == WARM_UP_FRAMES + FRAMES)};
}

int main(void) {
    contestant careless = *rival_at(RIVAL_GRID);
    careless.name = "careless";
    careless.run_frame = run_frame;
    careless.last_answer = last_answer;
    entry only = {.rival = &careless, .most_bodies = UINT32_MAX};
    result figures;
    race r = {.workloads = {.variants = {1, {VARIANT_PLAIN}},
                            .sizes = {1, {1000}},
                            .kinds = {1, {0}},
                            .seed = 1,
                            .count = 1},
              .frames = FRAMES,
              .budget = 1e9,
              .entries = &only,
              .entry_count = 1,
              .results = &figures};
    race_run_heat(&r, 0);
    return 0;
}

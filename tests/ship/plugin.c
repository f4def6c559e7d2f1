/* A game's plug-in that steps a world on threads, for test_dlclose.c to load and unload. */
#include "hash/state.h"

static uint64_t step_a_crowd(void) {
    state sum = {0};
    crowd *scene = crowd_create(SWATH_ARGS(swath_options, .dimensions = 2, .threads = 2));
    state_step(&sum, scene);
    crowd_destroy(scene);
    return sum.parts[PART_BODIES].hash;
}

/* Data, because ISO C cannot turn what dlsym returns into a function. */
uint64_t (*const plugin_run)(void) = step_a_crowd;

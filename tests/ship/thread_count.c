/* Prints the threads that a default world gets before and after a threaded frame, since OpenMP
 * runtimes bind the caller at different times. binding.cmake compares the output. */
#include "hash/state.h"

#include <stdio.h>

static unsigned default_threads(void) {
    swath_world *world = NULL;
    swath_stats stats = {.struct_size = sizeof stats};
    must(swath_create(NULL, &world));
    must(swath_get_stats(world, &stats));
    swath_destroy(world);
    return stats.threads;
}

int main(void) {
    const unsigned before = default_threads();
    crowd *scene = crowd_create(SWATH_ARGS(swath_options, .dimensions = 2, .threads = 2));
    state sum = {0};
    state_detect(&sum, scene);
    crowd_destroy(scene);
    printf("%u %u", before, default_threads());
    return 0;
}

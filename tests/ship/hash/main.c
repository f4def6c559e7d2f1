/* Usage: state_hash [ISA...]
 * Prints hashes that every target must agree on. Fails unless all the instruction sets that run
 * here, and a job system of its own, give the same. With names, exactly those sets must run. */
#include "state.h"

#include <stdio.h>
#include <string.h>

static bool isas_are(int count, char **names) {
    int running = 0, named = 0;
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        if (!isa_runs(isa)) continue;
        running++;
        for (int i = 0; i < count; i++) named += strcmp(names[i], swath_isa_name(isa)) == 0;
    }
    return running == count && named == count;
}

/* Splits work as many threads would, even on a target that has one. */
static void run_backwards(void *user, uint32_t count, uint32_t workers, swath_task *task,
                          void *context) {
    ++*(size_t *)user;
    while (count-- > 0) task(context, count, count % workers);
}

static bool agree(const state *a, const state *b, uint32_t dimensions, uint32_t isa) {
    bool same = true;
    for (int i = 0; i < PART_COUNT; i++) {
        if (a->parts[i].hash == b->parts[i].hash) continue;
        fprintf(stderr, "%ud %s: %s differs\n", dimensions, part_name(i), swath_isa_name(isa));
        same = false;
    }
    return same;
}

static bool print_hashes(uint32_t dimensions) {
    size_t jobs = 0;
    const state first =
        state_of_run(SWATH_ARGS(swath_options, .dimensions = dimensions, .threads = 5,
                                .parallel_for = run_backwards, .user = &jobs));
    bool good = jobs > 0;
    if (!good) fprintf(stderr, "%ud: the crowd is too small for threads\n", dimensions);
    for (int i = 0; i < PART_COUNT; i++) {
        const part *found = &first.parts[i];
        printf("%ud %-13s %6lu %08lx%08lx\n", dimensions, part_name(i), (unsigned long)found->rows,
               (unsigned long)(found->hash >> 32), (unsigned long)(uint32_t)found->hash);
        if (found->rows == 0) fprintf(stderr, "%ud %s: none\n", dimensions, part_name(i));
        good &= found->rows > 0;
    }
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        if (!isa_runs(isa)) continue;
        const state other =
            state_of_run(SWATH_ARGS(swath_options, .dimensions = dimensions, .isa = isa));
        good &= agree(&first, &other, dimensions, isa);
    }
    return good;
}

int main(int argc, char **argv) {
    if (argc > 1 && !isas_are(argc - 1, argv + 1)) {
        fprintf(stderr, "The instruction sets that run here are not the ones named.\n");
        return 1;
    }
    const bool flat = print_hashes(2), solid = print_hashes(3);
    return flat && solid ? 0 : 1;
}

/* The yard has the same bits on every instruction set and thread count, and from a snapshot. */
#include "../support/assertions.h"
#include "hash/yard.h"

#include <stdlib.h>

enum { STEPS = 6 };

static void run_backwards(void *user, uint32_t count, uint32_t workers, swath_task *task,
                          void *context) {
    ++*(size_t *)user;
    while (count-- > 0) task(context, count, count % workers);
}

static swath_world *reopen(swath_world *world, const swath_options *options) {
    size_t size = 0;
    must(swath_save(world, 0, NULL, &size));
    void *bytes = must_allocate(size, 1);
    must(swath_save(world, size, bytes, &size));
    swath_destroy(world);
    must(swath_create(options, &world));
    must(swath_restore(world, size, bytes));
    free(bytes);
    return world;
}

static uint64_t hash_after_run(const swath_options *options, bool reopens) {
    swath_world *world = yard_create(options);
    size_t broken = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        if (reopens) world = reopen(world, options);
        yard_step(world, options->dimensions, step);
        broken += swath_get_broken_joints(world)->count;
    }
    swath_stats stats = {.struct_size = sizeof stats};
    uint64_t hash = 0;
    must(swath_get_stats(world, &stats));
    must(swath_get_hash(world, &hash));
    assert_true(stats.sleeping_bodies && stats.contacts > YARD_BODIES / 2);
    assert_true(options->dimensions == 3 || (broken && stats.joints));
    swath_destroy(world);
    return hash;
}

static void the_yard_has_the_same_bits(void **unused) {
    (void)unused;
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        swath_options options = {
            .struct_size = sizeof options, .dimensions = dimensions, .threads = 1};
        const uint64_t wanted = hash_after_run(&options, false);
        assert_int_equal(hash_after_run(&options, true), wanted);
        for (options.isa = SWATH_ISA_PORTABLE; swath_isa_name(options.isa); options.isa++)
            if (isa_runs(options.isa)) assert_int_equal(hash_after_run(&options, false), wanted);
        options.isa = SWATH_ISA_BEST, options.threads = 2;
        assert_int_equal(hash_after_run(&options, false), wanted);
        size_t jobs = 0;
        options.parallel_for = run_backwards, options.user = &jobs;
        for (options.threads = 3; options.threads <= 7; options.threads += 4)
            assert_int_equal(hash_after_run(&options, false), wanted);
        assert_true(jobs > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_yard_has_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

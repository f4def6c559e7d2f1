/* What a game's own threads may do at once. ThreadSanitizer watches these in CI. */
#include "../support/assertions.h"
#include "hash/state.h"

#include <pthread.h>

enum { THREADS = 3 };

typedef struct job {
    const crowd *shared;
    state sum;
} job;

static void all_threads_find(const state *expected, void *(*work)(void *), const crowd *shared) {
    pthread_t threads[THREADS];
    job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (job){.shared = shared};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < THREADS; i++) assert_memory_equal(&jobs[i].sum, expected, sizeof *expected);
}

static void *run_own_world(void *context) {
    ((job *)context)->sum = state_of_run(SWATH_ARGS(swath_options, .dimensions = 2, .threads = 2));
    return NULL;
}

static void separate_worlds_share_nothing(void **unused) {
    (void)unused;
    const state alone = state_of_run(SWATH_ARGS(swath_options, .dimensions = 2, .threads = 1));
    all_threads_find(&alone, run_own_world, NULL);
}

static void *query_shared_world(void *context) {
    job *mine = context;
    state_query(&mine->sum, mine->shared);
    return NULL;
}

/* The step leaves the tiles stale, so the threads race to refresh them. */
static void queries_share_a_world(void **unused) {
    (void)unused;
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        crowd *twin = crowd_create(SWATH_ARGS(swath_options, .dimensions = dimensions));
        crowd *shared = crowd_create(SWATH_ARGS(swath_options, .dimensions = dimensions));
        state steps = {0}, alone = {0};
        state_step(&steps, twin);
        state_step(&steps, shared);
        state_query(&alone, twin);
        all_threads_find(&alone, query_shared_world, shared);
        crowd_destroy(twin);
        crowd_destroy(shared);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(separate_worlds_share_nothing),
                                       cmocka_unit_test(queries_share_a_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

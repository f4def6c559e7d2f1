/* Swath beside a program's own OpenMP, on a machine that claims 16 CPUs. The clock stands still, so
 * that the real ones do not look busy. */
#define _GNU_SOURCE
#include "../support/assertions.h"
#include "../support/odd_mode.h"
#include "hash/state.h"

#include <dlfcn.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CPUS = 16 };

static int threads_started, own_number;
#pragma omp threadprivate(own_number)

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
 */
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *cpus) {
    (void)process;
    memset(cpus, 0, size);
    for (size_t i = 0; i < CPUS; i++) CPU_SET_S(i, size, cpus);
    return 0;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*start)(void *),
                   void *with) {
    __typeof__(pthread_create) *real;
    const void *found = dlsym(RTLD_NEXT, "pthread_create");
    memcpy((void *)&real, (const void *)&found, sizeof real);
    threads_started++;
    return real(thread, how, start, with);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    (void)clock;
    *time = (struct timespec){.tv_sec = 1000};
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static crowd *threaded_crowd(void) {
    return crowd_create(SWATH_ARGS(swath_options, .dimensions = 2, .threads = CPUS));
}

/* It comes first, so that Swath starts the threads. */
static void its_threads_get_the_programs_float_mode(void **unused) {
    (void)unused;
    const fenv_t before = odd_mode_enter();
    const bool flushed = flushes_denormals();
    crowd *scene = threaded_crowd();
    must(swath_step(scene->world, 0x1p-6f));
    const int started = threads_started;
    int right = 0;
#pragma omp parallel num_threads(CPUS) reduction(+ : right)
    right += rounds_upwards() && flushes_denormals() == flushed;
    fesetenv(&before);
    assert_true(started >= CPUS - 1);
    assert_int_equal(right, CPUS);
    crowd_destroy(scene);
}

static void settled_frames_start_no_threads(void **unused) {
    (void)unused;
    crowd *scene = threaded_crowd();
    state sum = {0};
    state_step(&sum, scene);
    const int started = threads_started;
    for (int frame = 0; frame < 3; frame++) {
        state_step(&sum, scene);
        state_query(&sum, scene);
        state_find_pairs(&sum, scene);
    }
    assert_int_equal(threads_started, started);
    crowd_destroy(scene);
}

static void a_fork_leaves_the_parents_threads_alone(void **unused) {
    (void)unused;
#pragma omp parallel num_threads(CPUS)
    own_number = 1 + omp_get_thread_num();
    crowd *scene = threaded_crowd();
    must(swath_step(scene->world, 0x1p-6f));

    const pid_t child = fork();
    if (child == 0) _exit(0);
    assert_int_equal(waitpid(child, NULL, 0), child);
    int kept = 0;
#pragma omp parallel num_threads(CPUS) reduction(+ : kept)
    kept += own_number == 1 + omp_get_thread_num();
    assert_int_equal(kept, CPUS);
    crowd_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(its_threads_get_the_programs_float_mode),
                                       cmocka_unit_test(settled_frames_start_no_threads),
                                       cmocka_unit_test(a_fork_leaves_the_parents_threads_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A forked child goes on stepping a world that has used threads, and so does its parent. */
#include "../support/assertions.h"
#include "hash/state.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static state step_twice(crowd *scene) {
    state sum = {0};
    state_step(&sum, scene);
    state_step(&sum, scene);
    return sum;
}

static void child_and_parent_go_on(void **unused) {
    (void)unused;
    crowd *alone = crowd_create(SWATH_ARGS(swath_options, .dimensions = 2, .threads = 1));
    crowd *threaded = crowd_create(SWATH_ARGS(swath_options, .dimensions = 2, .threads = 2));
    (void)step_twice(alone);
    const state expected = step_twice(alone);
    (void)step_twice(threaded);
    /* On a busy machine a world gives up its threads for a while, which would hide a hang. */
    sleep(1);

    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) alarm(120); /* Ends a child that hangs. */
    const state found = step_twice(threaded);
    if (child == 0) _exit(memcmp(&found, &expected, sizeof found) == 0 ? 0 : 1);

    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_memory_equal(&found, &expected, sizeof found);
    crowd_destroy(alone);
    crowd_destroy(threaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(child_and_parent_go_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

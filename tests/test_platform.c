/* The platform layer, on Linux. Quotas are read from made-up trees in a temporary folder. */
#include "support/odd_mode.h"
#include "support/testing.h"

#include "core/atomic.h"
#include "core/clock.h"
#include "core/cpu.h"
#include "core/float_mode.h"
#include "core/lock.h"

#include <ftw.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int make_root(void **state) {
    static char root[32];
    snprintf(root, sizeof root, "cgroup-XXXXXX");
    *state = mkdtemp(root);
    return *state ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_root(void **state) {
    return nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *root, const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void version_2_takes_the_tightest_ancestor(void **state) {
    assert_int_equal(cpu_quota(*state), UINT32_MAX);
    put(*state, "proc/self/cgroup", "0::/games/server\n");
    put(*state, "sys/fs/cgroup/games/server/cpu.max", "max 100000\n");
    put(*state, "sys/fs/cgroup/other/cpu.max", "100000 100000\n");
    put(*state, "sys/fs/cpu.max", "100000 100000\n");
    assert_int_equal(cpu_quota(*state), UINT32_MAX);
    put(*state, "sys/fs/cgroup/games/server/cpu.max", "690000 100000\n");
    assert_int_equal(cpu_quota(*state), 6);
    put(*state, "sys/fs/cgroup/games/cpu.max", "200000 50000\n");
    assert_int_equal(cpu_quota(*state), 4);
    put(*state, "sys/fs/cgroup/cpu.max", "5000 100000\n");
    assert_int_equal(cpu_quota(*state), 1);
}

static void version_1_in_a_container_that_sees_the_hosts_names(void **state) {
    put(*state, "proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/a:b\n0::/\n");
    put(*state, "sys/fs/cgroup/cpuset/cpu.cfs_quota_us", "100000\n");
    put(*state, "sys/fs/cgroup/cpuset/cpu.cfs_period_us", "100000\n");
    put(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(cpu_quota(*state), UINT32_MAX);
    put(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "350000\n");
    assert_int_equal(cpu_quota(*state), 3);
}

static void unreadable_quotas_are_no_quota(void **state) {
    static const char *const texts[] = {"", "100000", "100000 0", "x y", "99999999999999999999 1"};
    put(*state, "proc/self/cgroup", "\nnonsense\n1:cpu\n0::/");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        put(*state, "sys/fs/cgroup/cpu.max", texts[i]);
        assert_int_equal(cpu_quota(*state), UINT32_MAX);
    }
    put(*state, "sys/fs/cgroup/cpu.max", "2 1");
    assert_int_equal(cpu_quota(*state), 2);
}

static void the_count_follows_affinity(void **state) {
    (void)state;
    cpu_set_t all, one;
    if (sched_getaffinity(0, sizeof all, &all) != 0) skip();
    assert_between(cpu_count(), 1, CPU_COUNT(&all));
    size_t first = 0;
    while (!CPU_ISSET(first, &all)) first++;
    CPU_ZERO(&one);
    CPU_SET(first, &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    const uint32_t count = cpu_count();
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    assert_int_equal(count, 1);
}

static void features_agree_with_the_compilers_own_check(void **state) {
    (void)state;
    assert_true(cpu_supports(SWATH_ISA_PORTABLE));
    assert_false(cpu_supports(SWATH_ISA_BEST) || cpu_supports(99));
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
    const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
    assert_true(cpu_supports(SWATH_ISA_SSE2) && !cpu_supports(SWATH_ISA_NEON));
    assert_int_equal(cpu_supports(SWATH_ISA_AVX2), avx2);
    assert_int_equal(cpu_supports(SWATH_ISA_AVX512), avx512);
#elif defined(__aarch64__)
    assert_true(cpu_supports(SWATH_ISA_NEON) && !cpu_supports(SWATH_ISA_SSE2));
#endif
}

static void sleeping_moves_the_clock(void **state) {
    (void)state;
    const double start = clock_seconds();
    clock_sleep(-1);
    clock_sleep(0.002);
    assert_true(clock_seconds() - start > 0.0019);
    assert_true(clock_cpu_seconds() > 0);
}

static void the_float_mode_is_set_and_restored(void **state) {
    (void)state;
    const fenv_t before = odd_mode_enter();
    const bool flushed = flushes_denormals();
    const float_mode caller = float_mode_enter();
    const bool plain_inside = !rounds_upwards() && !flushes_denormals();
    float_mode_leave(caller);
    const bool restored = rounds_upwards() && flushes_denormals() == flushed;
    fesetenv(&before);
    assert_true(plain_inside);
    assert_true(restored);
}

enum { CONTENDERS = 4, ROUNDS = 20000 };

typedef struct contest {
    lock guard;
    size_t guarded, shared;
} contest;

static void *contend(void *argument) {
    contest *c = argument;
    for (int i = 0; i < ROUNDS; i++) {
        shared_add(&c->shared, 2);
        lock_acquire(&c->guard);
        const size_t seen = c->guarded;
        if (i % 1000 == 0) sched_yield();
        c->guarded = seen + 1;
        lock_release(&c->guard);
    }
    return NULL;
}

static void locks_and_counters_lose_nothing(void **state) {
    (void)state;
    contest c = {0};
    pthread_t threads[CONTENDERS];
    for (int i = 0; i < CONTENDERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, contend, &c), 0);
    for (int i = 0; i < CONTENDERS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    assert_int_equal(c.guarded, CONTENDERS * ROUNDS);
    assert_int_equal(shared_add(&c.shared, 1), 2 * CONTENDERS * ROUNDS);
    assert_int_equal(shared_load(&c.shared), 2 * CONTENDERS * ROUNDS + 1);
}

#define TREE_TEST(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
    const struct CMUnitTest tests[] = {
        TREE_TEST(version_2_takes_the_tightest_ancestor),
        TREE_TEST(version_1_in_a_container_that_sees_the_hosts_names),
        TREE_TEST(unreadable_quotas_are_no_quota),
        cmocka_unit_test(the_count_follows_affinity),
        cmocka_unit_test(features_agree_with_the_compilers_own_check),
        cmocka_unit_test(sleeping_moves_the_clock),
        cmocka_unit_test(the_float_mode_is_set_and_restored),
        cmocka_unit_test(locks_and_counters_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

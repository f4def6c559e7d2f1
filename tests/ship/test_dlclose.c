/* Usage: test_dlclose PLUGIN
 * Unloading a plug-in must not take code from under OpenMP's idle threads, or leave a fork handler
 * that points nowhere. This program links neither Swath nor OpenMP. */
#include "../support/assertions.h"

#include <dlfcn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static uint64_t load_run_unload(const char *path) {
    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!plugin) {
        fail_msg("%s", dlerror());
        return 0;
    }
    uint64_t (*const *run)(void) = dlsym(plugin, "plugin_run");
    assert_non_null(run);
    const uint64_t hash = run ? (*run)() : 0;
    assert_int_equal(dlclose(plugin), 0);
    /* Lets the idle threads run. */
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    return hash;
}

static void unloading_is_safe(void **path) {
    const uint64_t first = load_run_unload(*path);
    for (int i = 0; i < 3; i++) assert_int_equal(load_run_unload(*path), first);

    const pid_t child = fork();
    if (child == 0) _exit(0);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(unloading_is_safe, argv[1])};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

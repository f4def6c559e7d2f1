#include "libgomp.h"

#if defined(_OPENMP) && defined(__linux__) && defined(__GNUC__) && !defined(__clang__)

#include <dlfcn.h>
#include <pthread.h>
#include <sys/stat.h>

/* Facts about the process, which only fork changes. Ending the parent's team before a fork would
 * need no record, but would wipe the program's threadprivate data. */
static THREAD_LOCAL bool forks_among_threads, lost_threads_in_fork;

static void before_fork(void) {
    /* The folder has a link for each thread, and two of its own. */
    struct stat tasks;
    forks_among_threads = stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink != 3;
}

static void in_forked_child(void) {
    lost_threads_in_fork |= forks_among_threads;
}

__attribute__((constructor)) static void guard_libgomp(void) {
    (void)pthread_atfork(before_fork, NULL, in_forked_child);
    /* Unloading a plug-in that holds the static library must not take libgomp from under its idle
     * threads. */
    (void)dlopen("libgomp.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

bool libgomp_may_hang(void) {
    return lost_threads_in_fork;
}

#else

bool libgomp_may_hang(void) {
    return false;
}

#endif

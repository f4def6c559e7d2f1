#include "clock.h"

#if defined(_WIN32)

#include "win32.h"

double clock_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

static double clock_from_filetime(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 1e-7;
}

double clock_cpu_seconds(void) {
    FILETIME started, ended, in_kernel, in_user;
    if (!GetProcessTimes(GetCurrentProcess(), &started, &ended, &in_kernel, &in_user)) return 0;
    return clock_from_filetime(in_kernel) + clock_from_filetime(in_user);
}

void clock_sleep(double seconds) {
    /* Less than half a millisecond becomes Sleep(0), which yields. */
    if (seconds > 0) Sleep((DWORD)(seconds * 1e3 + 0.5));
}

#elif defined(__wasi__)

#include <wasi/api.h>

double clock_seconds(void) {
    __wasi_timestamp_t time = 0;
    return __wasi_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1, &time) == 0 ? (double)time * 1e-9 : 0;
}

/* Not every host has a CPU clock; with one thread, wall time is an upper bound. */
double clock_cpu_seconds(void) {
    __wasi_timestamp_t time = 0;
    if (__wasi_clock_time_get(__WASI_CLOCKID_PROCESS_CPUTIME_ID, 1, &time) != 0)
        return clock_seconds();
    return (double)time * 1e-9;
}

void clock_sleep(double seconds) {
    if (!(seconds > 0)) return;
    __wasi_subscription_t alarm = {.u.tag = __WASI_EVENTTYPE_CLOCK};
    alarm.u.u.clock.id = __WASI_CLOCKID_MONOTONIC;
    alarm.u.u.clock.timeout = (__wasi_timestamp_t)(seconds * 1e9);
    __wasi_event_t rung;
    __wasi_size_t count;
    (void)__wasi_poll_oneoff(&alarm, &rung, 1, &count);
}

#else

#include <errno.h>
#include <time.h>

static double clock_read(clockid_t id) {
    struct timespec now;
    if (clock_gettime(id, &now) != 0) return 0;
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_seconds(void) {
    return clock_read(CLOCK_MONOTONIC);
}

double clock_cpu_seconds(void) {
    return clock_read(CLOCK_PROCESS_CPUTIME_ID);
}

void clock_sleep(double seconds) {
    if (!(seconds > 0)) return;
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 999999999.0);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}

#endif

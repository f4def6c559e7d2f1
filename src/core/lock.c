#include "lock.h"

#include "clock.h"

#if defined(_MSC_VER) && !defined(__clang__)

#include "win32.h"

static bool lock_try(lock *guard) {
    return *(volatile long *)&guard->held == 0 && InterlockedExchange(&guard->held, 1) == 0;
}

static void lock_relax(void) {
    YieldProcessor();
}

void lock_release(lock *guard) {
    InterlockedExchange(&guard->held, 0);
}

#else

/* Reading first keeps waiters from taking the cache line away from each other. */
static bool lock_try(lock *guard) {
    return __atomic_load_n(&guard->held, __ATOMIC_RELAXED) == 0 &&
           __atomic_exchange_n(&guard->held, 1, __ATOMIC_ACQUIRE) == 0;
}

static void lock_relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __asm__ volatile("pause");
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void lock_release(lock *guard) {
    __atomic_store_n(&guard->held, 0, __ATOMIC_RELEASE);
}

#endif

void lock_acquire(lock *guard) {
    const int spins = 200;
    const double nap_seconds = 50e-6;
    for (int i = 0; i < spins; i++) {
        if (lock_try(guard)) return;
        lock_relax();
    }
    /* The holder has long work, or no CPU: let it have this one. */
    while (!lock_try(guard)) clock_sleep(nap_seconds);
}

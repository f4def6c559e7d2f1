/* Counters that tasks share. They order no other memory. MSVC's C has no dependable stdatomic.h. */
#ifndef SWATH_CORE_ATOMIC_H
#define SWATH_CORE_ATOMIC_H

#include "internal.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

/* Returns the value from before the addition. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it. */
static inline size_t shared_add(size_t *counter, size_t amount) {
#if !defined(_MSC_VER) || defined(__clang__)
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
#elif defined(_WIN64)
    return (size_t)_InterlockedExchangeAdd64((volatile __int64 *)counter, (__int64)amount);
#else
    return (size_t)_InterlockedExchangeAdd((volatile long *)counter, (long)amount);
#endif
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it. */
static inline void shared_store(size_t *counter, size_t value) {
#if !defined(_MSC_VER) || defined(__clang__)
    __atomic_store_n(counter, value, __ATOMIC_RELAXED);
#else
    *(volatile size_t *)counter = value;
#endif
}

/* Sets the counter to `value` if that is higher. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it. */
static inline void shared_raise(size_t *counter, size_t value) {
    for (size_t seen = 0; seen < value;) {
#if !defined(_MSC_VER) || defined(__clang__)
        if (__atomic_compare_exchange_n(counter, &seen, value, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return;
#else
        seen = (size_t)_InterlockedCompareExchangePointer((void *volatile *)counter, (void *)value,
                                                          (void *)seen);
#endif
    }
}

static inline size_t shared_load(const size_t *counter) {
#if !defined(_MSC_VER) || defined(__clang__)
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
#else
    return *(const volatile size_t *)counter;
#endif
}

#endif

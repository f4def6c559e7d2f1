/* What every part of the library needs from the compiler. */
#ifndef SWATH_CORE_INTERNAL_H
#define SWATH_CORE_INTERNAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts the declaration of a function that the library's files share. Built as one translation
 * unit, the library shows none of them to the linker, even in its static form. */
#if !defined(SWATH_UNITY)
#define INTERNAL
#elif defined(__GNUC__) || defined(__clang__)
#define INTERNAL static __attribute__((unused))
#else
#define INTERNAL static
#endif

/* Before 2022, MSVC fuses multiplies and adds even under /fp:precise. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

/* A hint that `address` will be read soon. It never faults. */
#if defined(__GNUC__) || defined(__clang__)
/* Without the asm, gcc deletes calls to a function that does nothing but prefetch. */
#define PREFETCH(address)                                                                          \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
#include <intrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#elif defined(_MSC_VER) && defined(_M_ARM64)
#include <intrin.h>
#define PREFETCH(address) __prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

#endif

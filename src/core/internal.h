/* What every part of the library needs from the compiler. */
#ifndef SWATH_CORE_INTERNAL_H
#define SWATH_CORE_INTERNAL_H

#include "../../kernels/compiler.h"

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

/* Checks one of the library's own invariants. Only a build that asks for it can abort. */
#if defined(SWATH_ASSERTS)
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)(false && (condition)))
#endif

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

#endif

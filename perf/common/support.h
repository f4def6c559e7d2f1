/* Failure and memory. The suite has nothing to save, so it ends at the first fault. */
#ifndef PERF_SUPPORT_H
#define PERF_SUPPORT_H

#include <stddef.h>
#include <stdio.h>
#include <swath/swath.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__MINGW32__)
#define PRINTF_LIKE(at) __attribute__((format(__MINGW_PRINTF_FORMAT, at, (at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at)
#endif

enum { EXIT_FAULT = 1, EXIT_USAGE = 2 };

/* Prints one line on standard error, and exits with `status`. */
_Noreturn void quit(int status, const char *format, ...) PRINTF_LIKE(2);

/* Quits with the library's message unless the call succeeded. */
void must(swath_status status);

/* Zeroed memory; never NULL. */
void *allocate(size_t count, size_t size);

/* Returns `array`, moved if it had no room for `count` elements; never NULL. */
void *reserve(void *array, size_t *capacity, size_t count, size_t size);

char *copy_text(const char *text);

/* Replaces the line of progress, where standard error is a terminal. */
void show_progress(const char *format, ...) PRINTF_LIKE(1);
void clear_progress(void);

#endif

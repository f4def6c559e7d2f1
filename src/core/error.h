/* The calling thread's last error. */
#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include "internal.h"

#include <swath/base.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE __attribute__((format(gnu_printf, 1, 2)))
#elif defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#else
#define PRINTF_LIKE
#endif

enum { ERROR_BYTES = 200 };

/* Never call this from a task: its thread is not the caller's. */
INTERNAL void error_describe(const char *format, ...) PRINTF_LIKE;

/* Records the message, and has the value `status`. */
#define FAIL(status, ...) (error_describe(__VA_ARGS__), (status))

/* Returns from the function unless `call` succeeds. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        swath_status tried = (call);                                                               \
        if (tried != SWATH_OK) return tried;                                                       \
    } while (0)

#endif

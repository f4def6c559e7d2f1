#include "error.h"

#include <stdarg.h>
#include <stdio.h>

static THREAD_LOCAL char last_error[ERROR_BYTES];

void error_describe(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(last_error, sizeof last_error, format, arguments);
    va_end(arguments);
}

const char *swath_last_error(void) {
    return last_error;
}

const char *swath_status_text(swath_status status) {
    switch (status) {
    case SWATH_OK: return "ok";
    case SWATH_INVALID_ARGUMENT: return "invalid argument";
    case SWATH_STALE_ID: return "stale id";
    case SWATH_LIMIT_EXCEEDED: return "limit exceeded";
    case SWATH_OUT_OF_MEMORY: return "out of memory";
    case SWATH_UNSUPPORTED: return "unsupported";
    }
    return "unknown status";
}

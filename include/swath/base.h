/* Versions, limits and errors. */
#ifndef SWATH_BASE_H
#define SWATH_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* C only: points to a struct with its size and the given members set, and the rest zero. The struct
 * lasts until the end of the enclosing block. */
#ifndef __cplusplus
#define SWATH_ARGS(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
#endif

/* Marks what the shared library exports. A program that uses Swath defines nothing. */
#if defined(SWATH_EXPORTING) && defined(_WIN32)
#define SWATH_API __declspec(dllexport)
#elif defined(SWATH_EXPORTING) && defined(__GNUC__)
#define SWATH_API __attribute__((visibility("default")))
#else
#define SWATH_API
#endif

#define SWATH_VERSION_MAJOR 1
#define SWATH_VERSION_MINOR 1
#define SWATH_VERSION_PATCH 0

/** The version of the library that is linked, such as "1.1.0". */
SWATH_API const char *swath_version(void);

/* Limits. Going past one is SWATH_LIMIT_EXCEEDED. Later versions may raise them. */
#define SWATH_MAX_BODIES 33554432 /**< Indices in a world; bodies, boxes or queries in a call. */
#define SWATH_MAX_SHAPES 33554432
#define SWATH_MAX_JOINTS 33554432
#define SWATH_MAX_VERTICES 4096 /**< Corners of a shape, not counting points that add none. */
#define SWATH_MAX_VALUE 1e9f    /**< The magnitude of any coordinate, length, angle or speed. */
#define SWATH_MAX_MASS 1e18f    /**< And no mass is below its reciprocal. */
#define SWATH_MAX_THREADS 256

/** Layers are numbered from 0 to SWATH_LAYERS - 1. */
#define SWATH_LAYERS 32

/** Later versions may add statuses: every one but SWATH_OK is a failure. */
typedef enum swath_status {
    SWATH_OK = 0,
    SWATH_INVALID_ARGUMENT = 1, /**< NULL, not finite, negative, concave, a wrong struct_size... */
    SWATH_STALE_ID = 2,         /**< An id or shape that is not, or no longer, in this world. */
    SWATH_LIMIT_EXCEEDED = 3,   /**< Past a limit above, or past `max_contacts`. */
    SWATH_OUT_OF_MEMORY = 4,    /**< The same call may succeed later. */
    SWATH_UNSUPPORTED = 5       /**< Needs another CPU, or a newer library. */
} swath_status;

/** A few fixed words, such as "out of memory". Never NULL. */
SWATH_API const char *swath_status_text(swath_status status);

/** Why this thread's last failed call failed, such as "body 17: radius is negative (-2)", where 17
 * is a position in the call's arrays. Never NULL; valid until this thread's next failed call. */
SWATH_API const char *swath_last_error(void);

#ifdef __cplusplus
}
#endif

#endif

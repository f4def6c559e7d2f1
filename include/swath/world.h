/* Worlds, and the threads, instructions and memory that they use. */
#ifndef SWATH_WORLD_H
#define SWATH_WORLD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct swath_world swath_world;

enum {
    SWATH_ISA_BEST = 0,
    SWATH_ISA_PORTABLE = 1,
    SWATH_ISA_SSE2 = 2,
    SWATH_ISA_AVX2 = 3,
    SWATH_ISA_AVX512 = 4,
    SWATH_ISA_NEON = 5
};

/** "best", "portable", "sse2", "avx2", "avx512" or "neon"; NULL past the last SWATH_ISA_ value. */
SWATH_API const char *swath_isa_name(uint32_t isa);

/** One piece of parallel work. Tasks never wait for each other, so they may run in any order, or
 * one by one. Each sets the floating-point mode that it needs, and restores the caller's. */
typedef void swath_task(void *context, uint32_t index, uint32_t worker);

typedef struct swath_options {
    size_t struct_size;
    uint32_t dimensions; /**< 2 (the default) or 3. */
    /** The most threads to use; small jobs use fewer. Default: the CPUs this process may use,
     * allowing for its affinity and a container's quota. Without a `parallel_for` of your own, that
     * is also the most it can be, and OMP_NUM_THREADS caps the default. */
    uint32_t threads;
    uint32_t isa; /**< A SWATH_ISA_ value; SWATH_UNSUPPORTED if this CPU or build lacks it. */
    /** The most contacts, listed or not, or impacts in a frame, and the most pairs or hits in a
     * call. More is SWATH_LIMIT_EXCEEDED. Default: 2^25. A value above 2^30 counts as 2^30. */
    size_t max_contacts;
    void
        *user; /**< Passed to the callbacks below, which run in the caller's floating-point mode. */
    /** Replaces OpenMP: run `task` for each index below `count`, and return when all are done.
     * Tasks that run at the same time must get different `worker` numbers, below `workers`.
     * Work too small to share runs on the calling thread, without this callback. Threads that query
     * the world at once may all be in this callback and the two below. */
    void (*parallel_for)(void *user, uint32_t count, uint32_t workers, swath_task *task,
                         void *context);
    /** Replace the heap; give both or neither. Called only on the thread that called Swath.
     * `allocate` returns NULL when it has no memory; `release` gets the size that was asked for. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *memory, size_t size);
} swath_options;

/** Makes an empty world. `options` may be NULL. On failure `*world` is left as it was. */
SWATH_API swath_status swath_create(const swath_options *options, swath_world **world);

/** Frees the world, with its bodies, shapes and results. NULL is ignored. */
SWATH_API void swath_destroy(swath_world *world);

/** Replaces the `threads` option; zero means its default. */
SWATH_API swath_status swath_set_threads(swath_world *world, uint32_t threads);

#ifdef __cplusplus
}
#endif

#endif

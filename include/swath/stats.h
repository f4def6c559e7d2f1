/* What a world holds and costs, and how many threads suit it. */
#ifndef SWATH_STATS_H
#define SWATH_STATS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The caller sets `struct_size`, and swath_get_stats the rest. */
typedef struct swath_stats {
    size_t struct_size;
    uint32_t isa;     /**< The instruction set in use; never SWATH_ISA_BEST. */
    uint32_t threads; /**< The most threads that a call will use. */
    size_t bodies;    /**< Static ones included. */
    size_t static_bodies;
    size_t shapes;      /**< Outlines in memory: those with a handle or a body. */
    size_t memory;      /**< Bytes held now, with results but without any swath_query. */
    size_t allocations; /**< How often the world has asked for memory. */
    size_t contacts;    /**< Of the last frame, listed or not. */
    size_t candidates;  /**< Pairs that the last frame's sweep handed to its narrow phase. */
    /** The last frame's wall time by phase, in arrays that the world owns and each frame rewrites.
     * Other versions may have other phases. */
    size_t phase_count;
    const char *const *phase_names;
    const double *phase_seconds;
    size_t joints;
    size_t sleeping_bodies;
} swath_stats;

SWATH_API swath_status swath_get_stats(const swath_world *world, swath_stats *stats);

typedef struct swath_tune_options {
    size_t struct_size;
    uint32_t max_threads; /**< Default: as for `threads` in swath_options. */
    uint32_t frames;      /**< Timed for each thread count, in each way; to 1000. Default: 15. */
    double period;        /**< Seconds from one paced frame to the next; to 1. Default: 1 / 60. */
    double dt;            /**< If positive, steps of this length are timed. Default: detection. */
} swath_tune_options;

/** One entry for each thread count tried, in rising order from 1. */
typedef struct swath_tuning {
    size_t count;
    const uint32_t *threads;
    const double *seconds;           /**< The median frame, back to back. */
    const double *paced_seconds;     /**< The median frame, with a sleep before each. */
    const double *paced_cpu_seconds; /**< The whole process's CPU time for each paced frame. */
    uint32_t recommended; /**< The fewest threads within a tenth of the best paced frame. */
} swath_tuning;

/** Times this world's next frame on 1, 2, 3, 4, 6, 8, 12... threads. It sleeps between paced
 * frames, so call it from a loading screen. Bodies, results, the hash and the thread count stay as
 * they are: pass `recommended` to swath_set_threads. `options` may be NULL. The world owns
 * `*tuning`, until the next swath_tune on it that succeeds. */
SWATH_API swath_status swath_tune(swath_world *world, const swath_tune_options *options,
                                  const swath_tuning **tuning);

#ifdef __cplusplus
}
#endif

#endif

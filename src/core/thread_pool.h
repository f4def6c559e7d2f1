/* Threads: OpenMP's, or the caller's. */
#ifndef CORE_THREAD_POOL_H
#define CORE_THREAD_POOL_H

#include "float_mode.h"

#include <swath/world.h>

typedef struct thread_pool {
    uint32_t threads; /* The most that a call uses. */
    void *user;
    void (*parallel_for)(void *user, uint32_t count, uint32_t workers, swath_task *task,
                         void *context);
    bool is_awake; /* The call has a long job for the threads anyway, so short ones pay too. */
    const float_mode *caller; /* For other threads; NULL while the thread has that mode. */
    size_t lost_microseconds, alone_until; /* Shared: how OpenMP has fared lately. */
} thread_pool;

INTERNAL uint32_t threads_default_count(const thread_pool *team);

/* Zero asks for the default. */
INTERNAL void threads_set_count(thread_pool *team, uint32_t threads);

/* How many threads pay their way on a job about as long as a frame of this many circles. */
INTERNAL uint32_t threads_for_work(const thread_pool *team, size_t circles);

/* Runs the tasks in Swath's floating-point mode, which the calling thread must already have. A
 * worker starts on the same share of them each time, so that their data stays in its cache. */
INTERNAL void threads_run(const thread_pool *team, uint32_t workers, size_t count, swath_task *task,
                          void *context);

/* The same, but tasks start in the order of their numbers. */
INTERNAL void threads_run_in_order(const thread_pool *team, uint32_t workers, size_t count,
                                   swath_task *task, void *context);

/* Runs a task on pieces of [0, count) that start at multiples of `grain`. Where they end depends
 * on `workers`, so no result may. */
typedef void range_task(void *context, size_t first, size_t end, uint32_t worker);
INTERNAL void threads_split(const thread_pool *team, uint32_t workers, size_t count, size_t grain,
                            range_task *task, void *context);

#endif

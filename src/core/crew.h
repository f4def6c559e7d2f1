/* Threads: OpenMP's, or the caller's. */
#ifndef CORE_CREW_H
#define CORE_CREW_H

#include "float_mode.h"

#include <swath/world.h>

typedef struct crew {
    uint32_t threads; /* The most that a call uses. */
    void *user;
    void (*parallel_for)(void *user, uint32_t count, uint32_t workers, swath_task *task,
                         void *context);
    const float_mode *caller; /* For other threads; NULL while the thread has that mode. */
    size_t lost_microseconds, alone_until; /* Shared: how OpenMP has fared lately. */
} crew;

INTERNAL uint32_t crew_default_threads(const crew *team);

/* Zero asks for the default. */
INTERNAL void crew_set_threads(crew *team, uint32_t threads);

/* How many threads pay their way on a job about as long as a frame of this many circles. */
INTERNAL uint32_t crew_workers(const crew *team, size_t circles);

/* Runs the tasks in Swath's floating-point mode, which the calling thread must already have. */
INTERNAL void crew_run(const crew *team, uint32_t workers, size_t count, swath_task *task,
                       void *context);

/* Runs a task on pieces of [0, count) that start at multiples of `grain`. Where they end depends
 * on `workers`, so no result may. */
typedef void range_task(void *context, size_t first, size_t end, uint32_t worker);
INTERNAL void crew_split(const crew *team, uint32_t workers, size_t count, size_t grain,
                         range_task *task, void *context);

#endif

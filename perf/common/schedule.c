#include "common/schedule.h"

#include "common/support.h"

#include <math.h>

void schedule_tasks(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context) {
    if (workers < 1 || workers > SWATH_MAX_THREADS)
        quit(EXIT_FAULT, "parallel_for was asked for %u workers", (unsigned)workers);
    schedule *s = user;
    double free_at[SWATH_MAX_THREADS] = {0}, span = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t worker = 0;
        for (uint32_t other = 1; other < workers; other++)
            if (free_at[other] < free_at[worker]) worker = other;
        double start = s->clock();
        task(context, index, worker);
        double seconds = s->clock() - start;
        s->task_seconds += seconds;
        free_at[worker] += seconds;
        span = fmax(span, free_at[worker]);
    }
    s->span_seconds += span;
    s->tasks += count;
    s->calls++;
}

/* Lays tasks that were timed one by one onto workers that this machine may not have. */
#ifndef PERF_SCHEDULE_H
#define PERF_SCHEDULE_H

#include <swath/swath.h>

/* Starts as {0}, with the clock filled in. All are sums over the calls so far. */
typedef struct schedule {
    double (*clock)(void);
    double task_seconds; /* all tasks, end to end */
    double span_seconds; /* from each call's first task to its last, on the workers */
    size_t calls, tasks;
} schedule;

/* A parallel_for whose `user` is a schedule. It runs the tasks on this thread, in index order, each
 * as the worker that would be free first. */
void schedule_tasks(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context);

#endif

/* Job systems to give as parallel_for. Swath keeps OpenMP to the CPUs that there are, so these are
 * also how a test gets more workers than that. */
#ifndef TESTS_JOBS_H
#define TESTS_JOBS_H

#include "testing.h"

/* Runs the last task first, on the calling thread, under changing worker numbers. */
void run_backwards(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context);

/* Starts a thread for each worker. Without POSIX threads it is run_backwards. */
void run_on_threads(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context);

#endif

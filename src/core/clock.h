/* Time, for statistics and tuning. No result depends on it. */
#ifndef SWATH_CORE_CLOCK_H
#define SWATH_CORE_CLOCK_H

#include "internal.h"

/* Wall time from some fixed moment. It never goes back. */
INTERNAL double clock_seconds(void);

/* The CPU time that all threads of the process have used. */
INTERNAL double clock_cpu_seconds(void);

/* Sleeps for about this long, through any signals. Returns at once unless `seconds` is positive. */
INTERNAL void clock_sleep(double seconds);

#endif

/* A race's tables. */
#ifndef PERF_RACE_REPORT_H
#define PERF_RACE_REPORT_H

#include "commands/race_data.h"

/* The geomean of an entry's median frame over the scenes that start at this workload. */
double race_geomean_seconds(const race *r, size_t first_workload, size_t position);

void race_report(const race *r, report *out);

#endif

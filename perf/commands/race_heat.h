/* Times every entry of a race on one workload. */
#ifndef PERF_RACE_HEAT_H
#define PERF_RACE_HEAT_H

#include "commands/race_data.h"

/* Fills in the results of one workload. */
void race_run_heat(race *r, size_t workload);

#endif

/* A race's charts: time against bodies for each scene and for their geomean, and time against
 * threads for each size. */
#ifndef PERF_RACE_CHARTS_H
#define PERF_RACE_CHARTS_H

#include "commands/race_data.h"

void race_save_charts(const race *r, const char *folder);

#endif

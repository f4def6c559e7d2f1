/* What `tune` and `project` share: each times swath_detect on scenes, and swath_step on the siege.
 */
#ifndef PERF_CALLS_H
#define PERF_CALLS_H

#include "common/options.h"
#include "common/report.h"
#include "crowd/packed.h"

extern const option calls_option, packing_option;

typedef struct timed_calls {
    bool detect, step;
    size_t packing_steps;
} timed_calls;

timed_calls read_calls(const settings *s);

/* Starts a row with the size of the crowd, and how packed it is. */
void start_siege_row(table *t, const packed_siege *p);

#endif

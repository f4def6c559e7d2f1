/* Summaries of samples. NAN stands for "not measured": it is skipped, and it is the summary of no
 * samples. */
#ifndef PERF_STATISTICS_H
#define PERF_STATISTICS_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

/* As isfinite, which MinGW's headers cannot apply to a double without a warning. */
static inline bool is_measured(double value) {
    return value >= -DBL_MAX && value <= DBL_MAX;
}

/* The smallest sample that at least `percent` in a hundred do not exceed. */
double percentile(const double *samples, size_t count, size_t percent);

double median(const double *samples, size_t count);

/* The median of above[i] / below[i]. Pairing by frame cancels noise that hits both alike. */
double median_ratio(const double *above, const double *below, size_t count);

double geomean(const double *samples, size_t count);

#endif

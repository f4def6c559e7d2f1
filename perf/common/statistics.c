#include "common/statistics.h"

#include "common/support.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *left, const void *right) {
    double p = *(const double *)left, q = *(const double *)right;
    return (p > q) - (p < q);
}

/* A sorted copy without the NANs, for the caller to free. */
static double *sort_measured(const double *samples, size_t *count) {
    double *sorted = allocate(*count, sizeof *sorted);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (is_measured(samples[i])) sorted[kept++] = samples[i];
    qsort(sorted, kept, sizeof *sorted, by_value);
    *count = kept;
    return sorted;
}

double percentile(const double *samples, size_t count, size_t percent) {
    double *sorted = sort_measured(samples, &count);
    size_t rank = (count * percent + 99) / 100;
    double result = count ? sorted[rank ? rank - 1 : 0] : NAN;
    free(sorted);
    return result;
}

double median(const double *samples, size_t count) {
    double *sorted = sort_measured(samples, &count);
    double result = count ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : NAN;
    free(sorted);
    return result;
}

double median_ratio(const double *above, const double *below, size_t count) {
    double *ratios = allocate(count, sizeof *ratios);
    for (size_t i = 0; i < count; i++) ratios[i] = above[i] / below[i];
    double result = median(ratios, count);
    free(ratios);
    return result;
}

double geomean(const double *samples, size_t count) {
    double log_sum = 0, measured = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_measured(samples[i])) continue;
        log_sum += log(samples[i]);
        measured++;
    }
    return measured > 0 ? exp(log_sum / measured) : NAN;
}

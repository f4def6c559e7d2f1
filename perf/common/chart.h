/* Line charts with two logarithmic axes, as SVG. */
#ifndef PERF_CHART_H
#define PERF_CHART_H

#include "common/options.h"

#include <stdio.h>

typedef struct chart_line {
    char name[64];
    double y[MAX_LIST]; /* one for each x; what is not positive is left out */
} chart_line;

/* Starts as {0}, with the words and `x` filled in. */
typedef struct chart {
    const char *title, *subtitle, *x_label, *y_label;
    number_list x; /* positive, in any order */
    chart_line *lines;
    size_t line_count, line_capacity;
} chart;

/* Returns the new line's `y`, which is valid until the next line is added. */
double *chart_add_line(chart *c, const char *name);

void chart_write(const chart *c, FILE *out);

/* Writes FOLDER/NAME.svg, and frees the lines. */
void chart_save(chart *c, const char *folder, const char *name);

#endif

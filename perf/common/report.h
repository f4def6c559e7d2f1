/* Named tables of named columns, written as aligned text, CSV or JSON. */
#ifndef PERF_REPORT_H
#define PERF_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { MAX_COLUMNS = 48 };

typedef struct cell {
    char *text; /* NULL: blank */
    bool is_number;
} cell;

typedef struct table {
    const char *name, *title;
    bool is_record; /* one row: a list in text, and an object in JSON */
    char *columns[MAX_COLUMNS];
    size_t column_count;
    cell **rows;
    size_t row_count, row_capacity;
    struct table *next;
} table;

/* Starts as {0}. */
typedef struct report {
    table *first;
} report;

/* Finds the table of this name, or adds it. The strings must outlive the report. */
table *report_table(report *r, const char *name, const char *title);
void report_free(report *r);

/* Starts a row of blank cells. */
void table_row(table *t);

/* Each fills a cell of the last row. A column stands where it was first named. NULL, and a number
 * that is not finite, leave the cell blank. Strings are copied. */
void table_text(table *t, const char *column, const char *text);
void table_number(table *t, const char *column, double value, int decimals);
void table_count(table *t, const char *column, size_t count);

typedef enum report_format { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } report_format;

/* Writes the table named `only`, or all if that is NULL. CSV has room for just one. */
void report_write(const report *r, report_format format, const char *only, FILE *out);

#endif

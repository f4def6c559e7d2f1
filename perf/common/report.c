#include "common/report.h"

#include "common/statistics.h"
#include "common/support.h"

#include <stdlib.h>
#include <string.h>

table *report_table(report *r, const char *name, const char *title) {
    table **link = &r->first;
    for (; *link; link = &(*link)->next)
        if (!strcmp((*link)->name, name)) return *link;
    *link = allocate(1, sizeof **link);
    (*link)->name = name;
    (*link)->title = title;
    return *link;
}

static void table_free(table *t) {
    for (size_t row = 0; row < t->row_count; row++) {
        for (size_t column = 0; column < t->column_count; column++) free(t->rows[row][column].text);
        free(t->rows[row]);
    }
    for (size_t column = 0; column < t->column_count; column++) free(t->columns[column]);
    free(t->rows);
    free(t);
}

void report_free(report *r) {
    while (r->first) {
        table *t = r->first;
        r->first = t->next;
        table_free(t);
    }
}

void table_row(table *t) {
    t->rows = reserve(t->rows, &t->row_capacity, t->row_count + 1, sizeof(cell *));
    t->rows[t->row_count++] = allocate(MAX_COLUMNS, sizeof(cell));
}

static size_t find_column(table *t, const char *name) {
    for (size_t column = 0; column < t->column_count; column++)
        if (!strcmp(t->columns[column], name)) return column;
    if (t->column_count == MAX_COLUMNS) quit(EXIT_FAULT, "no room for the column %s", name);
    t->columns[t->column_count] = copy_text(name);
    return t->column_count++;
}

static void fill_cell(table *t, const char *column, const char *text, bool is_number) {
    cell *c = &t->rows[t->row_count - 1][find_column(t, column)];
    free(c->text);
    *c = (cell){text ? copy_text(text) : NULL, is_number};
}

void table_text(table *t, const char *column, const char *text) {
    fill_cell(t, column, text, false);
}

void table_number(table *t, const char *column, double value, int decimals) {
    char text[400];
    snprintf(text, sizeof text, "%.*f", decimals, value);
    fill_cell(t, column, is_measured(value) ? text : NULL, true);
}

void table_count(table *t, const char *column, size_t count) {
    table_number(t, column, (double)count, 0);
}

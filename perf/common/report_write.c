#include "common/report.h"

#include <string.h>

/* ---- Aligned text ---- */

/* Zero for a column with nothing in it, which is left out. */
static int column_width(const table *t, size_t column) {
    size_t width = 0;
    for (size_t row = 0; row < t->row_count; row++) {
        const char *text = t->rows[row][column].text;
        if (text && strlen(text) > width) width = strlen(text);
    }
    size_t heading = strlen(t->columns[column]);
    return (int)(width && heading > width ? heading : width);
}

/* Writes the headings if `row` is NULL. */
static void write_text_row(const table *t, const cell *row, const int *widths, FILE *out) {
    int owed = 0; /* spaces are put off, so that no line ends in them */
    for (size_t column = 0; column < t->column_count; column++) {
        if (!widths[column]) continue;
        const char *text = row ? row[column].text : t->columns[column];
        if (!text) text = "-";
        int padding = widths[column] - (int)strlen(text);
        bool to_right = t->rows[0][column].is_number;
        fprintf(out, "%*s%s", owed + (to_right ? padding : 0), "", text);
        owed = 2 + (to_right ? 0 : padding);
    }
    fputc('\n', out);
}

static void write_text(const table *t, FILE *out) {
    fprintf(out, "%s\n", t->title);
    if (t->is_record) {
        for (size_t column = 0; column < t->column_count; column++)
            if (t->rows[0][column].text)
                fprintf(out, "  %s: %s\n", t->columns[column], t->rows[0][column].text);
        return;
    }
    int widths[MAX_COLUMNS] = {0};
    for (size_t column = 0; column < t->column_count; column++)
        widths[column] = column_width(t, column);
    write_text_row(t, NULL, widths, out);
    for (size_t row = 0; row < t->row_count; row++) write_text_row(t, t->rows[row], widths, out);
}

/* ---- CSV ---- */

/* An apostrophe keeps a spreadsheet from running text as a formula. */
static void write_csv_text(const char *text, FILE *out) {
    bool like_formula = *text && strchr("=+-@\t\r", *text);
    if (!like_formula && !strpbrk(text, ",\"\r\n")) {
        fputs(text, out);
        return;
    }
    fputs(like_formula ? "\"'" : "\"", out);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}

static void write_csv(const table *t, FILE *out) {
    for (size_t column = 0; column < t->column_count; column++) {
        write_csv_text(t->columns[column], out);
        fputc(column + 1 < t->column_count ? ',' : '\n', out);
    }
    for (size_t row = 0; row < t->row_count; row++)
        for (size_t column = 0; column < t->column_count; column++) {
            const cell *c = &t->rows[row][column];
            if (c->text && c->is_number)
                fputs(c->text, out);
            else if (c->text)
                write_csv_text(c->text, out);
            fputc(column + 1 < t->column_count ? ',' : '\n', out);
        }
}

/* ---- JSON ---- */

static void write_json_text(const char *text, FILE *out) {
    fputc('"', out);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fprintf(out, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            fprintf(out, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, out);
    }
    fputc('"', out);
}

static void write_json_row(const table *t, const cell *row, FILE *out) {
    fputc('{', out);
    for (size_t column = 0; column < t->column_count; column++) {
        if (column) fputs(", ", out);
        write_json_text(t->columns[column], out);
        fputs(": ", out);
        if (!row[column].text)
            fputs("null", out);
        else if (row[column].is_number)
            fputs(row[column].text, out);
        else
            write_json_text(row[column].text, out);
    }
    fputc('}', out);
}

static void write_json(const table *t, FILE *out) {
    fputs("  ", out);
    write_json_text(t->name, out);
    fputs(": ", out);
    if (t->is_record) {
        write_json_row(t, t->rows[0], out);
        return;
    }
    fputc('[', out);
    for (size_t row = 0; row < t->row_count; row++) {
        fputs(row ? ",\n    " : "\n    ", out);
        write_json_row(t, t->rows[row], out);
    }
    fputs("\n  ]", out);
}

void report_write(const report *r, report_format format, const char *only, FILE *out) {
    static const struct {
        const char *before, *between, *after;
        void (*write)(const table *t, FILE *out);
    } styles[] = {[FORMAT_TABLE] = {"", "\n", "", write_text},
                  [FORMAT_CSV] = {"", "\n", "", write_csv},
                  [FORMAT_JSON] = {"{\n", ",\n", "\n}\n", write_json}};
    fputs(styles[format].before, out);
    const char *gap = "";
    for (const table *t = r->first; t; t = t->next) {
        if (only && strcmp(only, t->name) != 0) continue;
        fputs(gap, out);
        styles[format].write(t, out);
        gap = styles[format].between;
    }
    fputs(styles[format].after, out);
}

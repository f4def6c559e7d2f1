#include "common/chart.h"

#include "common/statistics.h"
#include "common/support.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 820, LEFT = 76, RIGHT = 590, TOP = 70, BOTTOM = 400, MARGIN = 56, LEGEND_STEP = 20 };

/* Maps logarithms from low to high onto pixels. */
typedef struct axis {
    double low, high, first_pixel, last_pixel;
} axis;

double *chart_add_line(chart *c, const char *name) {
    c->lines = reserve(c->lines, &c->line_capacity, c->line_count + 1, sizeof *c->lines);
    chart_line *line = memset(&c->lines[c->line_count++], 0, sizeof *line);
    snprintf(line->name, sizeof line->name, "%s", name);
    return line->y;
}

static bool can_plot(double value) {
    return value > 0 && is_measured(value);
}

static void include_value(axis *a, double value) {
    if (!can_plot(value)) return;
    a->low = fmin(a->low, log10(value));
    a->high = fmax(a->high, log10(value));
}

static void widen(axis *a, double least_span) {
    if (a->low > a->high) a->low = a->high = 0;
    double span = a->high - a->low, room = fmax(0.05 * span, (least_span - span) / 2);
    a->low -= room;
    a->high += room;
}

static double pixel_of(const axis *a, double value) {
    double share = (log10(value) - a->low) / (a->high - a->low);
    return a->first_pixel + share * (a->last_pixel - a->first_pixel);
}

static void write_label(FILE *out, double x, double y, const char *attributes, const char *text) {
    fprintf(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    for (; *text; text++) {
        if (strchr("<>&'\"", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
    fputs("</text>\n", out);
}

static void write_x_ticks(const chart *c, const axis *x, FILE *out) {
    for (size_t i = 0; i < c->x.count; i++) {
        char text[16];
        snprintf(text, sizeof text, "%u", (unsigned)c->x.items[i]);
        double at = pixel_of(x, c->x.items[i]);
        fprintf(out, "<path d='M%.1f %dV%d' stroke='#e2e2e2'/>\n", at, TOP, BOTTOM);
        write_label(out, at, BOTTOM + 18, "text-anchor='middle'", text);
    }
}

static void write_y_ticks(const axis *y, FILE *out) {
    static const double steps[] = {1, 2, 5};
    size_t step_count = y->high - y->low > 4 ? 1 : COUNT_OF(steps);
    for (int power = (int)floor(y->low); power <= y->high; power++)
        for (size_t i = 0; i < step_count; i++) {
            double value = steps[i] * pow(10, power), at = pixel_of(y, value);
            if (at < TOP || at > BOTTOM) continue;
            char text[32];
            snprintf(text, sizeof text, "%g", value);
            fprintf(out, "<path d='M%d %.1fH%d' stroke='#e2e2e2'/>\n", LEFT, at, RIGHT);
            write_label(out, LEFT - 8, at + 4, "text-anchor='end'", text);
        }
}

static void write_frame(const chart *c, FILE *out) {
    char upright[96];
    snprintf(upright, sizeof upright, "text-anchor='middle' transform='rotate(-90 20 %d)'",
             (TOP + BOTTOM) / 2);
    fprintf(out, "<path d='M%d %dV%dH%d' fill='none' stroke='#555'/>\n", LEFT, TOP, BOTTOM, RIGHT);
    write_label(out, LEFT, 30, "font-size='17' font-weight='bold'", c->title);
    write_label(out, LEFT, 50, "fill='#666'", c->subtitle);
    write_label(out, (LEFT + RIGHT) / 2.0, BOTTOM + 42, "text-anchor='middle'", c->x_label);
    write_label(out, 20, (TOP + BOTTOM) / 2.0, upright, c->y_label);
}

/* The position of the least x above `passed`. */
static size_t next_point(const number_list *x, uint32_t passed) {
    size_t next = x->count;
    for (size_t i = 0; i < x->count; i++)
        if (x->items[i] > passed && (next == x->count || x->items[i] < x->items[next])) next = i;
    return next;
}

static void write_line(const chart *c, size_t number, const axis *x, const axis *y, FILE *out) {
    /* Okabe and Ito's palette, which suits colour-blind readers, with grey for its yellow. */
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                          "#e69f00", "#56b4e9", "#000000", "#999999"};
    static const char *const dashes[] = {"none", "7 4", "2 3"};
    const chart_line *line = &c->lines[number];
    const char *colour = colours[number % COUNT_OF(colours)];
    double legend_y = TOP + 8 + LEGEND_STEP * (double)number;
    fprintf(out,
            "<path fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s' d='M%d %.1fh26",
            colour, dashes[number / COUNT_OF(colours) % COUNT_OF(dashes)], RIGHT + 18, legend_y);
    char pen = 'M';
    for (size_t i = next_point(&c->x, 0); i < c->x.count; i = next_point(&c->x, c->x.items[i])) {
        if (!can_plot(line->y[i])) continue;
        fprintf(out, "%c%.1f %.1f", pen, pixel_of(x, c->x.items[i]), pixel_of(y, line->y[i]));
        pen = 'L';
    }
    fputs("'/>\n", out);
    for (size_t i = 0; i < c->x.count; i++)
        if (can_plot(line->y[i]))
            fprintf(out, "<circle cx='%.1f' cy='%.1f' r='3.5' fill='%s'/>\n",
                    pixel_of(x, c->x.items[i]), pixel_of(y, line->y[i]), colour);
    write_label(out, RIGHT + 52, legend_y + 4, "", line->name);
}

void chart_write(const chart *c, FILE *out) {
    axis x = {INFINITY, -INFINITY, LEFT, RIGHT}, y = {INFINITY, -INFINITY, BOTTOM, TOP};
    for (size_t i = 0; i < c->x.count; i++) {
        include_value(&x, c->x.items[i]);
        for (size_t line = 0; line < c->line_count; line++) include_value(&y, c->lines[line].y[i]);
    }
    widen(&x, 0.35);
    widen(&y, 0.85); /* wide enough for two ticks */
    double height = fmax(BOTTOM, TOP + LEGEND_STEP * (double)c->line_count) + MARGIN;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%.0f' viewBox='0 0 %d %.0f'"
            " font-family='sans-serif' font-size='13' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, height, WIDTH, height);
    write_x_ticks(c, &x, out);
    write_y_ticks(&y, out);
    write_frame(c, out);
    for (size_t line = 0; line < c->line_count; line++) write_line(c, line, &x, &y, out);
    fputs("</svg>\n", out);
}

void chart_save(chart *c, const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + sizeof "/.svg";
    char *path = allocate(size, 1);
    snprintf(path, size, "%s/%s.svg", folder, name);
    FILE *out = fopen(path, "w");
    if (out) chart_write(c, out);
    if (!out || ferror(out) || fclose(out) != 0)
        quit(EXIT_FAULT, "cannot write %s: %s", path, strerror(errno));
    free(path);
    free(c->lines);
    *c = (chart){0};
}

#include "check/bins.h"

#include "common/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int64_t cell_of(const bins *b, double coordinate) {
    return (int64_t)floor(coordinate / b->width);
}

/* The cells of a row get successive slots, so that a search reads memory in runs. */
static size_t slot_of(const bins *b, int64_t column, int64_t row) {
    return (size_t)(((uint64_t)row * 0x9E3779B97F4A7C15U >> 32) + (uint64_t)column) &
           (b->slots - 1);
}

void bins_fill(bins *b, size_t count, const float *x, const float *y) {
    b->x = x;
    b->y = y;
    b->slots = 16;
    while (b->slots < 2 * count) b->slots *= 2;
    b->head = reserve(b->head, &b->head_capacity, b->slots, sizeof *b->head);
    b->next = reserve(b->next, &b->next_capacity, count, sizeof *b->next);
    b->found = reserve(b->found, &b->found_capacity, count, sizeof *b->found);
    memset(b->head, 0, b->slots * sizeof *b->head);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *head = &b->head[slot_of(b, cell_of(b, x[i]), cell_of(b, y[i]))];
        b->next[i] = *head;
        *head = i + 1;
    }
}

static size_t search_cell(bins *b, const region *r, int64_t column, int64_t row, size_t count) {
    for (uint32_t link = b->head[slot_of(b, column, row)]; link; link = b->next[link - 1]) {
        double x = b->x[link - 1], y = b->y[link - 1];
        if (x < r->min_x || x > r->max_x || y < r->min_y || y > r->max_y) continue;
        if (cell_of(b, x) == column && cell_of(b, y) == row) b->found[count++] = link - 1;
    }
    return count;
}

size_t bins_find(bins *b, region r, double margin) {
    r = (region){r.min_x - margin, r.min_y - margin, r.max_x + margin, r.max_y + margin};
    int64_t last_row = cell_of(b, r.max_y), last_column = cell_of(b, r.max_x);
    size_t count = 0;
    for (int64_t row = cell_of(b, r.min_y); row <= last_row; row++)
        for (int64_t column = cell_of(b, r.min_x); column <= last_column; column++)
            count = search_cell(b, &r, column, row, count);
    return count;
}

void bins_destroy(bins *b) {
    free(b->head);
    free(b->next);
    free(b->found);
}

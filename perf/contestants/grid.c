/* The yardstick: the uniform grid that a good game programmer writes instead of using a library. */
#include "contestants/baseline.h"

#include <stdlib.h>
#include <string.h>

/* Items copied into cell order. Rows wrap round the table, which hashes a mostly empty map. */
typedef struct cells {
    float per_unit;
    int origin_x, origin_y;
    uint32_t row, mask, *start;
    item *items;
    size_t start_capacity, item_capacity;
} cells;

typedef struct cell_range {
    int left, bottom, right, top;
} cell_range;

typedef struct grid {
    baseline base;
    cells moving, still;
    float cell_size;
    bool one_cell_each;   /* no mover is larger than a cell */
    uint32_t giant_count; /* the first statics, whose bounds cover too many cells to list */
} grid;

static inline int cell_of(const cells *c, float position) {
    return (int)floorf(position * c->per_unit);
}

static inline cell_range cells_under(const cells *c, const box *b) {
    return (cell_range){cell_of(c, b->low.x), cell_of(c, b->low.y), cell_of(c, b->high.x),
                        cell_of(c, b->high.y)};
}

static inline uint32_t key_of(const cells *c, int x, int y) {
    return ((uint32_t)(x - c->origin_x) + (uint32_t)(y - c->origin_y) * c->row) & c->mask;
}

static inline uint32_t key_at(const cells *c, vec p) {
    return key_of(c, cell_of(c, p.x), cell_of(c, p.y));
}

/* A pair that shares several cells counts in the one that holds this corner. */
static inline vec shared_corner(const item *a, const item *b) {
    return (vec){greater(a->bounds.low.x, b->bounds.low.x),
                 greater(a->bounds.low.y, b->bounds.low.y)};
}

static void size_table(cells *c, const item *items, uint32_t count, uint32_t least,
                       float cell_size) {
    box all = bounds_of(items, count);
    c->per_unit = 1 / cell_size;
    cell_range range = cells_under(c, &all);
    c->origin_x = range.left;
    c->origin_y = range.bottom;
    double width = range.right - range.left + 3, height = range.top - range.bottom + 3;
    double wanted = 2.0 * (count > least ? count : least);
    bool dense = width * height <= 2 * wanted;
    uint32_t size = 64;
    while (size < (dense ? width * height : wanted)) size *= 2;
    c->mask = size - 1;
    c->row = dense ? (uint32_t)width : (uint32_t)(size * 0.381966) | 1;
    c->start = reserve(c->start, &c->start_capacity, size + 2, sizeof *c->start);
    memset(c->start, 0, (size + 2) * sizeof *c->start);
}

/* Turns counts, kept two places on, into starts that are one place on until the items are in. */
static void make_room(cells *c) {
    uint32_t *start = c->start;
    for (size_t key = 2, end = (size_t)c->mask + 3; key < end; key++) start[key] += start[key - 1];
    c->items = reserve(c->items, &c->item_capacity, start[c->mask + 2], sizeof *c->items);
}

static void sort_by_corner(cells *table, const item *items, uint32_t count) {
    cells c = *table;
    for (const item *it = items; it < items + count; it++)
        c.start[key_at(&c, it->bounds.low) + 2]++;
    make_room(table);
    c = *table;
    for (const item *it = items; it < items + count; it++)
        c.items[c.start[key_at(&c, it->bounds.low) + 1]++] = *it;
}

static void sort_into_every_cell(cells *table, const item *items, uint32_t count) {
    cells c = *table;
    for (const item *it = items; it < items + count; it++) {
        cell_range range = cells_under(&c, &it->bounds);
        for (int y = range.bottom; y <= range.top; y++)
            for (int x = range.left; x <= range.right; x++) c.start[key_of(&c, x, y) + 2]++;
    }
    make_room(table);
    c = *table;
    for (const item *it = items; it < items + count; it++) {
        cell_range range = cells_under(&c, &it->bounds);
        for (int y = range.bottom; y <= range.top; y++)
            for (int x = range.left; x <= range.right; x++)
                c.items[c.start[key_of(&c, x, y) + 1]++] = *it;
    }
}

static inline void scan(grid *g, const item *a, uint32_t from, uint32_t to) {
    collide_with_run(&g->base, a, g->moving.items + from, g->moving.items + to);
}

/* Each mover looks at the rest of its cell, the next cell, and the three above. */
static void collide_neighbours(grid *g) {
    const cells c = g->moving;
    for (uint32_t i = 0; i < c.start[c.mask + 1]; i++) {
        const item a = c.items[i];
        uint32_t key = key_at(&c, a.bounds.low), above = (key + c.row - 1) & c.mask;
        if (key < c.mask && above + 2 <= c.mask) {
            scan(g, &a, i + 1, c.start[key + 2]);
            scan(g, &a, c.start[above], c.start[above + 3]);
            continue;
        }
        scan(g, &a, i + 1, c.start[key + 1]);
        const uint32_t others[] = {key + 1, above, above + 1, above + 2};
        for (int k = 0; k < 4; k++)
            scan(g, &a, c.start[others[k] & c.mask], c.start[(others[k] & c.mask) + 1]);
    }
}

static void collide_within_cells(grid *g) {
    const cells c = g->moving;
    for (uint32_t key = 0; key <= c.mask; key++) {
        const item *first = c.items + c.start[key], *end = c.items + c.start[key + 1];
        for (const item *a = first; a < end; a++) {
            if (a > first && a->id == a[-1].id) continue;
            for (const item *b = a + 1; b < end; b++)
                if (boxes_meet(&a->bounds, &b->bounds) && b->id != b[-1].id &&
                    key_at(&c, shared_corner(a, b)) == key)
                    collide(&g->base, a, b);
        }
    }
}

static inline void collide_with_cell(grid *g, const cells *c, const item *a, int x, int y) {
    uint32_t key = key_of(c, x, y);
    const item *first = c->items + c->start[key], *end = c->items + c->start[key + 1];
    for (const item *b = first; b < end; b++) {
        if (!boxes_meet(&a->bounds, &b->bounds) || (b > first && b->id == b[-1].id)) continue;
        vec corner = shared_corner(a, b);
        if (cell_of(c, corner.x) == x && cell_of(c, corner.y) == y) collide(&g->base, a, b);
    }
}

static void collide_with_statics(grid *g, const item *movers) {
    const cells c = g->still;
    for (const item *a = movers, *end = movers + g->base.mover_count; a < end; a++) {
        cell_range range = cells_under(&c, &a->bounds);
        for (int y = range.bottom; y <= range.top; y++)
            for (int x = range.left; x <= range.right; x++) collide_with_cell(g, &c, a, x, y);
    }
}

static void grid_frame(void *state, const playback *p) {
    grid *g = state;
    baseline *base = &g->base;
    begin_frame(base, p);
    size_table(&g->moving, base->movers, base->mover_count, 0, g->cell_size);
    if (g->one_cell_each) {
        sort_by_corner(&g->moving, base->movers, base->mover_count);
        collide_neighbours(g);
    } else {
        sort_into_every_cell(&g->moving, base->movers, base->mover_count);
        collide_within_cells(g);
    }
    const item *movers = g->one_cell_each ? g->moving.items : base->movers;
    if (g->still.items) collide_with_statics(g, movers);
    for (uint32_t i = 0; i < g->giant_count; i++)
        collide_with_run(base, &base->statics[i], movers, movers + base->mover_count);
}

/* The bounds of a long diagonal wall cover more cells than there is memory for. */
static void set_giants_aside(grid *g, float cell_size, uint32_t most_cells) {
    item *statics = g->base.statics;
    for (uint32_t i = 0; i < g->base.static_count; i++) {
        item it = statics[i];
        double columns = (it.bounds.high.x - it.bounds.low.x) / cell_size;
        double rows = (it.bounds.high.y - it.bounds.low.y) / cell_size;
        if (columns * rows <= most_cells) continue;
        statics[i] = statics[g->giant_count];
        statics[g->giant_count++] = it;
    }
}

static void sort_statics(grid *g, float cell_size, uint32_t body_count) {
    set_giants_aside(g, cell_size, body_count);
    const item *statics = g->base.statics + g->giant_count;
    uint32_t count = g->base.static_count - g->giant_count;
    if (!count) return;
    size_table(&g->still, statics, count, body_count / 4, cell_size);
    sort_into_every_cell(&g->still, statics, count);
}

static void *grid_create(const scene *s) {
    grid *g = allocate(1, sizeof *g);
    g->base = baseline_create(s);
    double total = 0, largest = 0;
    for (uint32_t mover = 0; mover < s->mover_count; mover++) {
        double width = 2.01 * scene_reach(&s->bodies[s->movers[mover]]);
        total += width;
        largest = fmax(largest, width);
    }
    double typical = s->mover_count ? total / s->mover_count : s->unit;
    g->one_cell_each = largest <= 4 * typical;
    g->cell_size = (float)fmin(fmax(largest, typical), 4 * typical);
    sort_statics(g, (float)(2 * typical), s->count);
    return g;
}

static void grid_destroy(void *state) {
    grid *g = state;
    baseline_destroy(&g->base);
    free(g->moving.start);
    free(g->moving.items);
    free(g->still.start);
    free(g->still.items);
    free(g);
}

const contestant IN_THIS_BUILD(grid) = {"grid",     UINT32_MAX,      0,           grid_create,
                                        grid_frame, baseline_answer, grid_destroy};

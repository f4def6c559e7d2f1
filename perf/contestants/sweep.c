/* Sweep and prune along one axis, and all pairs, which is the same scan without the sort that lets
 * it stop. Both test blocks of bounds in a loop that the compiler vectorises. */
#include "contestants/baseline.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK = 32, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* Items, and their bounds as columns: along the axis and across it. A block of padding that meets
 * nothing follows the last. */
typedef struct lineup {
    uint32_t count;
    item *items;
    float *low, *high, *low_across, *high_across;
    uint64_t *keys; /* a sort key above an item's position; twice `count`, for the sort */
} lineup;

typedef struct sweep {
    baseline base;
    lineup moving, still;
    bool along_y;
} sweep;

static lineup lineup_create(uint32_t count) {
    size_t padded = (size_t)count + BLOCK;
    float *columns = allocate(4 * padded, sizeof *columns);
    for (size_t i = 0; i < 4 * padded; i++) columns[i] = INFINITY;
    return (lineup){count,
                    allocate(count, sizeof(item)),
                    columns,
                    columns + padded,
                    columns + 2 * padded,
                    columns + 3 * padded,
                    allocate(2 * (size_t)count, sizeof(uint64_t))};
}

static void lineup_destroy(lineup *l) {
    free(l->items);
    free(l->low);
    free(l->keys);
}

static inline void put(lineup *l, size_t at, const item *it, bool along_y) {
    const box *b = &it->bounds;
    l->items[at] = *it;
    l->low[at] = along_y ? b->low.y : b->low.x;
    l->high[at] = along_y ? b->high.y : b->high.x;
    l->low_across[at] = along_y ? b->low.x : b->low.y;
    l->high_across[at] = along_y ? b->high.x : b->high.y;
}

static void line_up_unsorted(lineup *l, const item *items) {
    for (uint32_t i = 0; i < l->count; i++) put(l, i, &items[i], false);
}

/* Orders as the float does. */
static inline uint64_t sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift) {
    uint32_t start[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) start[(from[i] >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++) start[digit] += start[digit - 1];
    for (uint32_t i = 0; i < count; i++) to[start[(from[i] >> shift) % DIGITS]++] = from[i];
}

/* A radix sort: at these densities a body passes too many others for an insertion sort. */
static void line_up_sorted(lineup *l, const item *items, bool along_y) {
    uint64_t *keys = l->keys, *sorted = l->keys + l->count;
    for (uint32_t i = 0; i < l->count; i++)
        keys[i] = sort_key(along_y ? items[i].bounds.low.y : items[i].bounds.low.x) << 32 | i;
    sort_by_digit(keys, sorted, l->count, 32);
    sort_by_digit(sorted, keys, l->count, 32 + DIGIT_BITS);
    sort_by_digit(keys, sorted, l->count, 32 + 2 * DIGIT_BITS);
    for (uint32_t i = 0; i < l->count; i++) put(l, i, &items[(uint32_t)sorted[i]], along_y);
}

static inline uint32_t lowest_bit(uint32_t mask) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctz(mask);
#else
    uint32_t bit = 0;
    while (!(mask >> bit & 1)) bit++;
    return bit;
#endif
}

/* Tests one item of `own` against `others`, from `first` until one starts beyond `stop`. */
static inline void scan(baseline *base, const lineup *own, size_t at, const lineup *others,
                        size_t first, float stop) {
    const lineup o = *others;
    float low = own->low[at], high = own->high[at];
    float low_across = own->low_across[at], high_across = own->high_across[at];
    for (; first < o.count && o.low[first] <= stop; first += BLOCK) {
        uint32_t hits = 0;
        for (uint32_t k = 0; k < BLOCK; k++)
            hits |= (uint32_t)((o.low[first + k] <= high) & (o.high[first + k] >= low) &
                               (o.low_across[first + k] <= high_across) &
                               (o.high_across[first + k] >= low_across))
                    << k;
        for (; hits; hits &= hits - 1)
            collide(base, &own->items[at], &o.items[first + lowest_bit(hits)]);
    }
}

/* Merges the two lineups, so that a pair is met from the one that starts first. */
static void sweep_against_statics(sweep *s) {
    const lineup *moving = &s->moving, *still = &s->still;
    for (size_t m = 0, t = 0; m < moving->count && t < still->count;) {
        if (moving->low[m] <= still->low[t]) {
            scan(&s->base, moving, m, still, t, moving->high[m]);
            m++;
        } else {
            scan(&s->base, still, t, moving, m, still->high[t]);
            t++;
        }
    }
}

static void sweep_frame(void *state, const playback *p) {
    sweep *s = state;
    begin_frame(&s->base, p);
    line_up_sorted(&s->moving, s->base.movers, s->along_y);
    for (size_t i = 0; i < s->moving.count; i++)
        scan(&s->base, &s->moving, i, &s->moving, i + 1, s->moving.high[i]);
    sweep_against_statics(s);
}

static void all_pairs_frame(void *state, const playback *p) {
    sweep *s = state;
    begin_frame(&s->base, p);
    line_up_unsorted(&s->moving, s->base.movers);
    for (size_t i = 0; i < s->moving.count; i++) {
        scan(&s->base, &s->moving, i, &s->moving, i + 1, INFINITY);
        scan(&s->base, &s->moving, i, &s->still, 0, INFINITY);
    }
}

static bool varies_more_in_y(const item *items, uint32_t count) {
    double sum_x = 0, sum_y = 0, squares_x = 0, squares_y = 0;
    for (uint32_t i = 0; i < count; i++) {
        double x = items[i].centre.x, y = items[i].centre.y;
        sum_x += x;
        sum_y += y;
        squares_x += x * x;
        squares_y += y * y;
    }
    return squares_y * count - sum_y * sum_y > squares_x * count - sum_x * sum_x;
}

static void *all_pairs_create(const scene *played) {
    sweep *s = allocate(1, sizeof *s);
    s->base = baseline_create(played);
    s->moving = lineup_create(s->base.mover_count);
    s->still = lineup_create(s->base.static_count);
    line_up_unsorted(&s->still, s->base.statics);
    return s;
}

static void *sweep_create(const scene *played) {
    sweep *s = all_pairs_create(played);
    s->along_y = varies_more_in_y(s->base.movers, s->base.mover_count);
    line_up_sorted(&s->still, s->base.statics, s->along_y);
    return s;
}

static void sweep_destroy(void *state) {
    sweep *s = state;
    baseline_destroy(&s->base);
    lineup_destroy(&s->moving);
    lineup_destroy(&s->still);
    free(s);
}

const contestant IN_THIS_BUILD(sweep) = {
    "sweep", 1000000, 0, sweep_create, sweep_frame, baseline_answer, sweep_destroy};
const contestant IN_THIS_BUILD(all_pairs) = {
    "all-pairs", 20000, 0, all_pairs_create, all_pairs_frame, baseline_answer, sweep_destroy};

/* swath_add_concave, against the even-odd rule and sums of areas. */
#include "support/heap.h"
#include "support/random.h"
#include "support/snapshots.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VERTICES = 10400, MOST_CORNERS = 8 };

typedef struct figure {
    size_t rings, total;
    size_t sizes[MOST_VERTICES / 3];
    float xy[2 * MOST_VERTICES];
} figure;

static figure drawn;

static void begin_ring(void) {
    drawn.sizes[drawn.rings++] = 0;
}

static void begin_figure(void) {
    drawn.rings = drawn.total = 0;
    begin_ring();
}

static void put(double x, double y) {
    assert_true(drawn.total < MOST_VERTICES);
    drawn.xy[2 * drawn.total] = (float)x;
    drawn.xy[2 * drawn.total++ + 1] = (float)y;
    drawn.sizes[drawn.rings - 1]++;
}

/* Pairs of numbers, with a bar between rings. */
static void draw(const char *text) {
    begin_figure();
    while (*text) {
        if (*text == '|') begin_ring(), text++;
        char *end;
        const double x = strtod(text, &end), y = strtod(end, &end);
        put(x, y);
        text = end + strspn(end, ", ");
    }
}

static swath_status add_drawn(swath_world *world, const swath_pieces **pieces) {
    return swath_add_concave(world, drawn.rings, drawn.sizes, drawn.xy, pieces);
}

static swath_world *new_world(uint32_t dimensions) {
    swath_world *world = NULL;
    assert_ok(
        swath_create(SWATH_ARGS(swath_options, .dimensions = dimensions, .threads = 1), &world));
    return world;
}

static double turn(const float *a, const float *b, const float *c) {
    return ((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)c[0] - a[0]);
}

static double ring_area(const float *ring, size_t size) {
    double twice = 0;
    for (size_t i = 2; i < size; i++) twice += turn(ring, ring + 2 * i - 2, ring + 2 * i);
    return fabs(twice) / 2;
}

static int ring_holds(const float *ring, size_t size, const double at[2]) {
    int inside = 0;
    for (size_t i = 0; i < size; i++) {
        const float *p = ring + 2 * i, *q = ring + 2 * ((i + 1) % size);
        if ((p[1] > at[1]) == (q[1] > at[1])) continue;
        inside ^= at[0] < p[0] + (at[1] - p[1]) * ((double)q[0] - p[0]) / ((double)q[1] - p[1]);
    }
    return inside;
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, 2 * sizeof(float));
}

typedef struct piece {
    size_t count;
    float xy[2 * MOST_CORNERS];
} piece;

static void check_corners_are_vertices(const piece *all, size_t count) {
    float *sorted = zeroed(2 * drawn.total, sizeof *sorted);
    for (size_t i = 0; i < 2 * drawn.total; i++) sorted[i] = drawn.xy[i] + 0.0F;
    qsort(sorted, drawn.total, 2 * sizeof *sorted, by_bytes);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < all[i].count; k++)
            assert_non_null(
                bsearch(all[i].xy + 2 * k, sorted, drawn.total, 2 * sizeof *sorted, by_bytes));
    free(sorted);
}

static void check_samples(const piece *all, size_t count) {
    generator random = {drawn.total};
    for (int sample = 0; sample < 60; sample++) {
        /* Among three vertices, and a little beyond. */
        const float *a = drawn.xy + 2 * (size_t)random_below(&random, drawn.total);
        const float *b = drawn.xy + 2 * (size_t)random_below(&random, drawn.total);
        const float *c = drawn.xy + 2 * (size_t)random_below(&random, drawn.total);
        if (turn(a, b, c) == 0) continue;
        const double s = random_between(&random, -0.1, 0.7), t = random_between(&random, -0.1, 0.7);
        double at[2];
        for (size_t k = 0; k < 2; k++)
            at[k] = a[k] + s * ((double)b[k] - a[k]) + t * ((double)c[k] - a[k]);
        int wanted = 0, covers = 0;
        for (size_t r = 0, first = 0; r < drawn.rings; first += drawn.sizes[r++])
            wanted ^= ring_holds(drawn.xy + 2 * first, drawn.sizes[r], at);
        for (size_t i = 0; i < count; i++) covers += ring_holds(all[i].xy, all[i].count, at);
        assert_int_equal(covers, wanted);
    }
}

/* Removes the pieces too. */
static void check_cover(swath_world *world, const swath_pieces *pieces) {
    piece *all = zeroed(pieces->count, sizeof *all);
    double area = 0, wanted = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        assert_ok(
            swath_get_shape(world, pieces->shapes[i], MOST_CORNERS, all[i].xy, &all[i].count));
        assert_ok(swath_remove_shape(world, pieces->shapes[i]));
        assert_true(all[i].count >= 3);
        area += ring_area(all[i].xy, all[i].count);
    }
    for (size_t r = 0, first = 0; r < drawn.rings; first += drawn.sizes[r++])
        wanted += (r ? -1 : 1) * ring_area(drawn.xy + 2 * first, drawn.sizes[r]);
    assert_near(area, wanted, 1e-10 * wanted);
    check_corners_are_vertices(all, pieces->count);
    check_samples(all, pieces->count);
    free(all);
}

static void check_drawn(size_t most_pieces) {
    swath_world *world = new_world(2);
    const swath_pieces *pieces = NULL;
    assert_ok(add_drawn(world, &pieces));
    assert_between(pieces->count, 1, most_pieces);
    check_cover(world, pieces);
    swath_destroy(world);
}

/* Each of the eight symmetries of the square meets the sweep differently. */
static void next_symmetry(int step) {
    for (float *at = drawn.xy; at < drawn.xy + 2 * drawn.total; at += 2) {
        const float x = at[0];
        at[0] = step % 2 ? -x : at[1];
        if (step % 2 == 0) at[1] = x;
    }
}

#define BOX "0 0, 9 0, 9 9, 0 9"

static void small_figures_take_few_pieces(void **state) {
    (void)state;
    static const struct {
        size_t pieces;
        const char *text;
    } cases[] = {
        {1, "0 0, 1 0, 0 1"},
        {1, "1 0, 2 0, 3 1, 3 2, 2 3, 1 3, 0 2, 0 1"},
        {1, "1 0, 2 0, 2 0, 3 0, 3 1, 3 3, 0 3, 0 0, -0 0, 1 0, 1 0"},
        {2, "0 0, 3 0, 3 1, 1 1, 1 3, 0 3"},
        {2, "0 0, 3e-20 0, 3e-20 1e-20, 1e-20 1e-20, 1e-20 3e-20, 0 3e-20"},
        {2, "-1e9 -1e9, 1e9 -1e9, 1e-20 2e-20, -1e9 1e9, -1e9 0"},
        {2, "-1e9 -1e9, 1e9 -1e9, -1e-20 -2e-20, -1e9 1e9, -1e9 0"},
        {4, BOX "| 3 3, 6 3, 6 6, 3 6"},
        {4, BOX "| 3 3, 3 6, 6 6, 6 3, 3 3"},
        {4, BOX "| 0 0, 6 3, 3 6"},
        {4, BOX "| 4 0, 6 3, 3 3"},
        {4, BOX "| 4 0, 9 4, 4 9, 0 4"},
        {8, BOX "| 2 2, 4 2, 4 4, 2 4 | 4 4, 6 4, 6 6, 4 6"},
        {4, "0 0, 9 0, 9 9, 0 9, 0 0, 3 6, 6 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw(cases[i].text);
        for (int step = 0; step < 8; next_symmetry(step++)) check_drawn(cases[i].pieces);
    }
}

static void bad_rings_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"0 0, 1 1", "ring 0,fewer than 3"},
        {BOX "| 1 1, 2 2, 2 2, 1 1", "ring 1,fewer than 3"},
        {BOX "| 1 1, 2 2, 3 3", "ring 1,no area"},
        {"0 0, 2 2, 2 0, 0 2", "ring 0 crosses itself"},
        {"0 0, 1 1, 2 3, 2 0, 1 1, 0 3", "ring 0 crosses itself"},
        {BOX "," BOX, "ring 0 runs along itself"},
        {"0 0, 4 0, 6 0, 4 0, 4 4", "ring 0 runs along itself"},
        {BOX "| 1 1, 3 3, 3 1, 1 3", "ring 1 crosses itself"},
        {BOX "| 5 5, 12 5, 5 7", "ring 1,ring 0,crosses"},
        {BOX "| 5 5, 9 3, 12 5, 9 8", "ring 1,ring 0,crosses"},
        {BOX "| 0 2, 3 3, 0 4", "ring 1,ring 0"},
        {BOX "| 1 1, 5 1, 5 5 | 4 2, 8 2, 8 3", "ring 1,ring 2,crosses"},
        {BOX "| 11 1, 15 1, 15 5", "ring 1 is a hole outside ring 0"},
        {"1 1, 2 1, 2 2 |" BOX, "ring 1 is a hole outside ring 0"},
        {BOX "| 4 4, 5 4, 5 5 | 1 1, 8 1, 8 8, 1 8", "ring 1 is a hole inside ring 2"},
        {BOX "| 1 1, 2 nan, 3 1", "ring 1,vertex 1: y,not finite"},
        {"0 0, 1 0, -inf 1", "ring 0,vertex 2: x,not finite"},
    };
    swath_world *world = new_world(2);
    const swath_pieces *pieces = NULL;
    const uint64_t before = hash_of(world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw(cases[i][0]);
        assert_refused(add_drawn(world, &pieces), SWATH_INVALID_ARGUMENT, cases[i][1]);
        for (int step = 0; step < 8; next_symmetry(step++))
            assert_refused(add_drawn(world, &pieces), SWATH_INVALID_ARGUMENT, "ring");
    }
    assert_null(pieces);
    assert_int_equal(hash_of(world), before);
    swath_destroy(world);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    swath_world *world = new_world(2), *deep = new_world(3);
    const swath_pieces *pieces = NULL;
    const swath_status invalid = SWATH_INVALID_ARGUMENT, limit = SWATH_LIMIT_EXCEEDED;
    draw(BOX);
    assert_refused(add_drawn(NULL, &pieces), invalid, "world");
    assert_refused(add_drawn(world, NULL), invalid, "pieces");
    assert_refused(add_drawn(deep, &pieces), invalid, "3D");
    assert_refused(swath_add_concave(world, 0, drawn.sizes, drawn.xy, &pieces), invalid, "zero");
    assert_refused(swath_add_concave(world, 1, NULL, drawn.xy, &pieces), invalid, "ring_sizes");
    assert_refused(swath_add_concave(world, 1, drawn.sizes, NULL, &pieces), invalid, "vertices");
    assert_refused(swath_add_concave(world, SIZE_MAX, drawn.sizes, drawn.xy, &pieces), limit,
                   "rings");
    assert_refused(swath_add_concave(world, 2, (const size_t[]){4, SIZE_MAX}, drawn.xy, &pieces),
                   limit, "ring 1");
    draw(BOX "| 1 1, 2e9 1, 2 2");
    assert_refused(add_drawn(world, &pieces), limit, "ring 1,vertex 1: x,range");
    swath_destroy(world);
    swath_destroy(deep);
}

static bool lies_on(const float *a, const float *b, const float *p) {
    return turn(a, b, p) == 0 && (p[0] - a[0]) * (p[0] - b[0]) + (p[1] - a[1]) * (p[1] - b[1]) <= 0;
}

typedef enum verdict { SIMPLE, TOUCHES, CROSSES } verdict;

/* By trying every pair of edges. */
static verdict judge_edges(void) {
    const float *ends[32][2] = {{NULL}};
    size_t count = 0;
    for (size_t r = 0, first = 0; r < drawn.rings; first += drawn.sizes[r++])
        for (size_t i = 0; i < drawn.sizes[r]; i++) {
            ends[count][0] = drawn.xy + 2 * (first + i);
            ends[count++][1] = drawn.xy + 2 * (first + (i + 1) % drawn.sizes[r]);
        }
    verdict found = SIMPLE;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++) {
            const float *a = ends[i][0], *b = ends[i][1], *c = ends[j][0], *d = ends[j][1];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
                return CROSSES;
            if (c != a && c != b && lies_on(a, b, c)) found = TOUCHES;
        }
    return found;
}

/* Of rings that do not meet. */
static bool holes_are_in_place(void) {
    for (size_t r = 1, hole = drawn.sizes[0]; r < drawn.rings; hole += drawn.sizes[r++]) {
        const double at[] = {drawn.xy[2 * hole], drawn.xy[2 * hole + 1]};
        for (size_t s = 0, first = 0; s < drawn.rings; first += drawn.sizes[s++])
            if (s != r && ring_holds(drawn.xy + 2 * first, drawn.sizes[s], at) != (s == 0))
                return false;
    }
    return true;
}

static void scribble(generator *random) {
    const int side = random_integer(random, 3, 8);
    const bool boxed = random_chance(random, 0.5);
    begin_figure();
    if (boxed) put(0, 0), put(side, 0), put(side, side), put(0, side);
    for (int ring = boxed, last = boxed + random_integer(random, 0, 2); ring <= last; ring++) {
        if (ring) begin_ring();
        for (int i = random_integer(random, 3, ring ? 4 : 8); i > 0; i--) {
            const int x = random_integer(random, 0, side);
            put(x, random_integer(random, 0, side));
        }
    }
}

/* On a small grid, every kind of tie is common. */
static void scribbles_are_covered_or_refused(void **state) {
    (void)state;
    swath_world *world = new_world(2);
    generator random = {1};
    size_t accepted[3] = {0};
    for (int round = 0; round < 60000; round++) {
        scribble(&random);
        const swath_pieces *pieces = NULL;
        const swath_status status = add_drawn(world, &pieces);
        const verdict edges = judge_edges();
        if (edges != TOUCHES)
            assert_int_equal(status == SWATH_OK, edges == SIMPLE && holes_are_in_place());
        if (status == SWATH_OK) check_cover(world, pieces), accepted[edges]++;
    }
    assert_true(accepted[SIMPLE] > 1000 && accepted[TOUCHES] > 1000);
    swath_destroy(world);
}

static void put_star(generator *random, size_t count, double x, double least, double most) {
    const double way = random_chance(random, 0.5) ? 1 : -1;
    for (size_t i = 0; i < count; i++) {
        const double angle = way * 6.283185307179586 * (double)i / (double)count;
        const double radius = random_between(random, least, most);
        put(x + radius * cos(angle), radius * sin(angle));
    }
}

static void stars_with_holes_are_covered(void **state) {
    (void)state;
    generator random = {2};
    for (int round = 0; round < 200; round++) {
        const double x = round % 2 ? 1e5 : 0;
        begin_figure();
        put_star(&random, 12 + random_below(&random, 90), x, 50, 150);
        for (int hole = 0; hole < round % 5; hole++) {
            begin_ring();
            put_star(&random, 3 + random_below(&random, 20), x - 30 + 20 * hole, 3, 9);
        }
        check_drawn(drawn.total);
    }
}

static void check_both_ways(size_t most_pieces) {
    check_drawn(most_pieces);
    next_symmetry(0);
    check_drawn(most_pieces);
}

static void large_figures_are_covered(void **state) {
    (void)state;
    generator random = {3};
    begin_figure(); /* A comb. */
    for (int i = 0; i < 5000; i += 2) put(i, 1), put(i, 50), put(i + 1, 50), put(i + 1, 1);
    put(4999, 0), put(0, 0);
    check_both_ways(5000);

    begin_figure(); /* A spiral. */
    for (int i = 0; i < 10000; i++) {
        const double angle = 0.1 * (i < 5000 ? i : 9999 - i), radius = angle + (i < 5000 ? 5 : 8);
        put(radius * cos(angle), radius * sin(angle));
    }
    check_both_ways(5100);

    draw("0 0, 101 0, 101 101, 0 101");
    for (int y = 1; y < 100; y += 2)
        for (int x = 1; x < 100; x += 2)
            begin_ring(), put(x, y), put(x + 1, y), put(x + 1, y + 1), put(x, y + 1);
    check_both_ways(7600);

    begin_figure();
    put_star(&random, 10000, 0, 1000, 1000);
    check_both_ways(3500);
    begin_figure();
    put_star(&random, 10000, 0, 100, 1000);
    check_both_ways(8000);
}

/* Each try gets one request further, in a world that has free slots and earlier pieces. */
static void failure_changes_nothing(void **state) {
    (void)state;
    generator random = {4};
    heap counts = {0};
    const swath_options options = heap_options(&counts);
    swath_world *world = NULL;
    assert_ok(swath_create(&options, &world));
    const swath_pieces *earlier = NULL, *pieces = NULL;
    draw("0 0, 3 0, 3 1, 1 1, 1 3, 0 3");
    assert_ok(add_drawn(world, &earlier));
    const swath_shape *list = earlier->shapes, handles[] = {list[0], list[1]};
    assert_ok(swath_remove_shape(world, handles[0]));
    const saved_world before = save_world(world);
    begin_figure();
    put_star(&random, 150, 0, 50, 150);
    for (size_t granted = 0;; granted++) {
        counts.failing_request = 0;
        assert_ok(swath_trim(world));
        counts.failing_request = counts.requests + granted + 1;
        const swath_status status = add_drawn(world, &pieces);
        if (status == SWATH_OK) break;
        assert_refused(status, SWATH_OUT_OF_MEMORY, "memory");
        assert_saves_as(world, before);
        assert_true(!pieces && earlier->count == 2 && earlier->shapes == list);
        assert_memory_equal(list, handles, sizeof handles);
    }
    counts.failing_request = 0;
    check_cover(world, pieces);
    swath_destroy(world);
    assert_int_equal(counts.bytes, 0);
    free(before.bytes);
}

static void pieces_survive_trims_and_snapshots(void **state) {
    (void)state;
    swath_world *world = new_world(2), *copy = new_world(2);
    const swath_pieces *pieces = NULL;
    draw(BOX "| 3 3, 6 3, 6 6, 3 6");
    assert_ok(add_drawn(world, &pieces));
    assert_ok(swath_trim(world));
    const saved_world saved = save_world(world);
    assert_ok(swath_restore(copy, saved.size, saved.bytes));
    assert_saves_as(copy, saved);
    check_cover(copy, pieces);
    free(saved.bytes);
    swath_destroy(world);
    swath_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_figures_take_few_pieces),
        cmocka_unit_test(bad_rings_are_named),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(scribbles_are_covered_or_refused),
        cmocka_unit_test(stars_with_holes_are_covered),
        cmocka_unit_test(large_figures_are_covered),
        cmocka_unit_test(failure_changes_nothing),
        cmocka_unit_test(pieces_survive_trims_and_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

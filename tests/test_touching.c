/* Pairs that touch exactly, in integer coordinates on slanted edges. No tolerance excuses a loss.
 */
#include "support/pair_set.h"
#include "support/random.h"
#include "support/verify.h"

#include <stdlib.h>

enum { PAIRS = 600, PAIRS_IN_A_ROW = 25, SPACING = 4000 };

/* Corners are counted in steps along an edge from (0, 0) to (6, 0), and across it. */
typedef struct sketch {
    size_t count;
    int corners[10][2];
} sketch;

static const sketch below[] = {
    {2, {{0, 0}, {6, 0}}},
    {3, {{0, 0}, {6, 0}, {1, -4}}},
    {4, {{0, 0}, {0, -3}, {6, -3}, {6, 0}}},
    {9, {{0, 0}, {6, 0}, {8, -1}, {9, -3}, {8, -5}, {6, -6}, {0, -6}, {-2, -4}, {-2, -2}}},
};

static const sketch above[] = {
    {1, {{1, 0}}},
    {1, {{6, 0}}},
    {2, {{5, 0}, {2, 3}}},
    {2, {{-2, 0}, {1, 0}}},
    {3, {{2, 0}, {5, 2}, {-1, 3}}},
    {3, {{1, 0}, {9, 0}, {4, 2}}},
    {3, {{6, 0}, {8, 1}, {7, 5}}},
    {9, {{5, 0}, {7, 1}, {8, 3}, {8, 5}, {7, 7}, {5, 8}, {3, 7}, {2, 5}, {2, 2}}},
};

/* One step along the edge, and where the edge starts. */
typedef struct slant {
    int x, y;
    int length; /* Zero unless it is a whole number. */
    int start[2];
} slant;

static slant draw_slant(generator *random, int number, bool whole_length) {
    static const int triples[][3] = {
        {3, 4, 5}, {12, 5, 13}, {8, 15, 17}, {24, 7, 25}, {20, 21, 29}};
    const int *triple = triples[random_below(random, COUNT_OF(triples))];
    slant edge = {triple[0], triple[1], triple[2], {0, 0}};
    if (!whole_length) {
        edge.x = random_integer(random, 1, 30);
        edge.y = random_integer(random, 0, 30);
        edge.length = 0;
    }
    if (random_chance(random, 0.5)) edge.x = -edge.x;
    if (random_chance(random, 0.5)) edge.y = -edge.y;
    edge.start[0] = SPACING * (number % PAIRS_IN_A_ROW - 10);
    edge.start[1] = SPACING * (number / PAIRS_IN_A_ROW - 10);
    return edge;
}

/* The core is drawn back from the edge by `lift` steps, and the radius makes up for it. */
static body place(model *m, generator *random, const sketch *shape, slant edge, int lift) {
    const int offset_x = random_integer(random, -50, 50),
              offset_y = random_integer(random, -50, 50);
    float vertices[20];
    for (size_t i = 0; i < shape->count; i++) {
        const int along = shape->corners[i][0], across = shape->corners[i][1] + lift;
        vertices[2 * i] = (float)(along * edge.x - across * edge.y - offset_x);
        vertices[2 * i + 1] = (float)(along * edge.y + across * edge.x - offset_y);
    }
    body placed = {
        .position = {(float)(edge.start[0] + offset_x), (float)(edge.start[1] + offset_y)},
        .radius = (float)(abs(lift) * edge.length)};
    if (shape->count == 1 && random_chance(random, 0.7)) {
        placed.position[0] += vertices[0];
        placed.position[1] += vertices[1];
    } else {
        placed.shape = model_add_shape(m, shape->count, vertices);
    }
    return placed;
}

static void add_touching_pair(model *m, generator *random, int number, bool rounded) {
    const slant edge = draw_slant(random, number, rounded);
    const int lift_a = rounded ? random_integer(random, -2, 0) : 0;
    const int lift_b = rounded ? random_integer(random, 0, 3) : 0;
    body pair[2];
    pair[0] = place(m, random, &below[random_below(random, COUNT_OF(below))], edge, lift_a);
    pair[1] = place(m, random, &above[random_below(random, COUNT_OF(above))], edge, lift_b);
    const uint32_t first = random_below(random, 2);
    if (random_chance(random, 0.3)) pair[random_below(random, 2)].motion = SWATH_STATIC;
    model_add_one(m, pair[first]);
    model_add_one(m, pair[1 - first]);
}

static void check_touching_pairs(model *m, bool rounded) {
    generator random = {21};
    model_set_rule(m, 0, 0, SWATH_REPORT | SWATH_CONTAINMENT | SWATH_POINTS, 0);
    for (int i = 0; i < PAIRS; i++) add_touching_pair(m, &random, i, rounded);
    verify_detect(m);
    const swath_contacts *contacts = swath_get_contacts(m->world);
    const pair_set found = pair_set_of(contacts->count, contacts->a, contacts->b);
    for (size_t i = 0; i < m->index_limit; i += 2) {
        const body *a = &m->bodies[i], *b = &m->bodies[i + 1];
        const swath_touch touch = verify_pair(m, a, b);
        if (!touch.touching) fail_pair(m, a, b, &touch, "swath_test_pair lost a touching pair");
        if (!pair_set_has(&found, i, i + 1)) fail_pair(m, a, b, NULL, "swath_detect lost a pair");
    }
    free(found.keys);
}

static void sharp_shapes(void **state) {
    check_touching_pairs(*state, false);
}

static void rounded_shapes(void **state) {
    check_touching_pairs(*state, true);
}

static void touching_the_rim_from_within_is_containment(void **state) {
    static const sketch inner[] = {
        {1, {{1, 0}}}, {2, {{1, 0}, {5, 0}}}, {3, {{0, 0}, {5, 0}, {2, -1}}}};
    generator random = {22};
    for (int i = 0; i < PAIRS; i++) {
        const slant edge = draw_slant(&random, i, false);
        const body a = place(*state, &random, &inner[i % 3], edge, 0);
        const body b = place(*state, &random, &below[random_integer(&random, 1, 3)], edge, 0);
        const swath_touch touch = verify_pair(*state, &a, &b);
        if (touch.containment != SWATH_A_IN_B) fail_pair(*state, &a, &b, &touch, "a lies in b");
    }
}

static void check_lattice(model *m, body tile, size_t neighbours) {
    for (int row = -20; row < 20; row++) {
        for (int place_in_row = -20; place_in_row < 20; place_in_row++) {
            tile.position[0] = (float)place_in_row;
            tile.position[1] = (float)row;
            model_add_one(m, tile);
        }
    }
    assert_int_equal(verify_detect(m), neighbours);
    for (size_t i = 0; i < neighbours; i++)
        assert_near(swath_get_contacts(m->world)->depth[i], 0, 0);
}

static void lattice_of_circles(void **state) {
    check_lattice(*state, (body){.radius = 0.5F}, 2 * 40 * 39);
}

static void lattice_of_squares(void **state) {
    const body square = {.shape = model_add_box(*state, 0.5F, 0.5F)};
    check_lattice(*state, square, 2 * 40 * 39 + 2 * 39 * 39);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(sharp_shapes),
        MODEL_TEST(rounded_shapes),
        MODEL_TEST(touching_the_rim_from_within_is_containment),
        MODEL_TEST(lattice_of_circles),
        MODEL_TEST(lattice_of_squares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

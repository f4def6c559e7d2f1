/* The broad phase alone, against comparing every two boxes. */
#include "support/digest.h"
#include "support/jobs.h"
#include "support/pair_set.h"
#include "support/random.h"
#include "support/verify.h"

#include <math.h>
#include <stdlib.h>

typedef struct box {
    float low[3], high[3];
} box;

typedef enum box_style {
    SCATTERED,
    ON_INTEGERS,
    IN_A_LINE,
    WILD_SIZES,
    FAR_AWAY,
    STYLES
} box_style;

static void draw_interval(generator *random, box_style style, double side, float *low,
                          float *high) {
    double start = random_between(random, -side, side), length = random_between(random, 0, 2);
    if (style == ON_INTEGERS) start = trunc(start), length = trunc(length);
    if (style == WILD_SIZES && random_chance(random, 0.03)) length *= side;
    if (style == WILD_SIZES && random_chance(random, 0.01)) start *= 1e4;
    if (style == FAR_AWAY) start += 3e6;
    *low = (float)start;
    *high = (float)(start + length);
}

static box *draw_boxes(const model *m, generator *random, size_t count, box_style style,
                       size_t crowd) {
    const double spread = 0.7 * pow((double)crowd, 1.0 / m->dimensions);
    box *boxes = zeroed(count, sizeof *boxes);
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < m->dimensions; axis++) {
            const double line = axis == crowd % m->dimensions ? (double)crowd / 2 : 0;
            const double side = style == IN_A_LINE ? line : spread;
            draw_interval(random, style, side, &boxes[i].low[axis], &boxes[i].high[axis]);
        }
    }
    return boxes;
}

static swath_boxes view_of(const model *m, const box *boxes) {
    return (swath_boxes){.struct_size = sizeof(swath_boxes),
                         .stride = sizeof *boxes,
                         .min_x = &boxes->low[0],
                         .min_y = &boxes->low[1],
                         .min_z = m->dimensions == 3 ? &boxes->low[2] : NULL,
                         .max_x = &boxes->high[0],
                         .max_y = &boxes->high[1],
                         .max_z = m->dimensions == 3 ? &boxes->high[2] : NULL};
}

static bool overlap(const box *a, const box *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->low[axis] > b->high[axis] || b->low[axis] > a->high[axis]) return false;
    return true;
}

/* `b` is NULL for one set. */
static const swath_pairs *find(const model *m, size_t count_a, const box *a, size_t count_b,
                               const box *b) {
    const swath_boxes first = view_of(m, a), second = view_of(m, b ? b : a);
    const swath_pairs *pairs = NULL;
    assert_ok(swath_find_pairs(m->world, count_a, &first, count_b, b ? &second : NULL, &pairs));
    return pairs;
}

static size_t check_pairs(const model *m, size_t count_a, const box *a, size_t count_b,
                          const box *b) {
    const swath_pairs *pairs = find(m, count_a, a, count_b, b);
    const pair_set found = pair_set_of(pairs->count, pairs->a, pairs->b);
    size_t wanted = 0;
    for (size_t i = 0; i < count_a; i++) {
        for (size_t j = b ? 0 : i + 1; j < (b ? count_b : count_a); j++) {
            if (!overlap(&a[i], b ? &b[j] : &a[j])) continue;
            if (!pair_set_has(&found, i, j))
                fail_msg("(%zu, %zu) is missing among %zu and %zu boxes", i, j, count_a, count_b);
            wanted++;
        }
    }
    assert_int_equal(found.count, wanted);
    free(found.keys);
    return wanted;
}

static uint64_t digest_pairs(const swath_pairs *pairs) {
    const size_t size = pairs->count * sizeof *pairs->a;
    return digest_bytes(digest_bytes(pairs->count, pairs->a, size), pairs->b, size);
}

static void one_set(void **state) {
    static const size_t counts[] = {0, 1, 2, 15, 16, 17, 5001, 33, 400};
    generator random = {41};
    for (box_style style = 0; style < STYLES; style++) {
        size_t found = 0;
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            box *boxes = draw_boxes(*state, &random, counts[i], style, counts[i]);
            found += check_pairs(*state, counts[i], boxes, 0, NULL);
            free(boxes);
        }
        assert_true(found > 1000);
    }
}

static void two_sets(void **state) {
    static const size_t counts[][2] = {{0, 9}, {9, 0}, {1, 1}, {3000, 2500}, {3, 5000}, {4000, 17}};
    generator random = {42};
    for (box_style style = 0; style < STYLES; style++) {
        size_t found = 0;
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            const size_t count_a = counts[i][0], count_b = counts[i][1];
            box *a = draw_boxes(*state, &random, count_a, style, count_a + count_b);
            box *b = draw_boxes(*state, &random, count_b, style, count_a + count_b);
            found += check_pairs(*state, count_a, a, count_b, b);
            found += check_pairs(*state, count_b, b, count_b, b);
            free(a);
            free(b);
        }
        assert_true(found > 1000);
    }
}

static void packed_columns_equal_strided_ones(void **state) {
    enum { COUNT = 301 };
    const model *m = *state;
    box *boxes = draw_boxes(*state, &(generator){43}, COUNT, SCATTERED, COUNT);
    float low[2][COUNT], high[2][COUNT];
    for (size_t i = 0; i < COUNT; i++)
        for (size_t axis = 0; axis < 2; axis++)
            low[axis][i] = boxes[i].low[axis], high[axis][i] = boxes[i].high[axis];
    const uint64_t strided = digest_pairs(find(m, COUNT, boxes, 0, NULL));
    const swath_pairs *pairs = NULL;
    assert_ok(swath_find_pairs(m->world, COUNT,
                               SWATH_ARGS(swath_boxes, .min_x = low[0], .min_y = low[1],
                                          .max_x = high[0], .max_y = high[1]),
                               0, NULL, &pairs));
    assert_int_equal(digest_pairs(pairs), strided);
    free(boxes);
}

static void the_order_depends_only_on_the_boxes(void **state) {
    enum { COUNT = 60000, HALF = COUNT / 2 };
    const model *plain = *state;
    box *boxes = draw_boxes(*state, &(generator){44}, COUNT, ON_INTEGERS, COUNT);
    const uint64_t within = digest_pairs(find(plain, COUNT, boxes, 0, NULL));
    const uint64_t between = digest_pairs(find(plain, HALF, boxes, HALF, boxes + HALF));
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        for (uint32_t threads = 1; isa_runs(isa) && threads <= 4; threads++) {
            model *m = model_create(SWATH_ARGS(swath_options, .dimensions = plain->dimensions,
                                               .isa = isa, .threads = threads,
                                               .parallel_for = threads > 2 ? run_backwards : NULL));
            assert_int_equal(digest_pairs(find(m, HALF, boxes, HALF, boxes + HALF)), between);
            assert_int_equal(digest_pairs(find(m, COUNT, boxes, 0, NULL)), within);
            model_destroy(m);
        }
    }
    free(boxes);
}

static void pairs_and_contacts_leave_each_other_alone(void **state) {
    model *m = *state;
    for (int i = 0; i < 50; i++) model_add_circle(m, (float)i, 0, 0.75F);
    model_set_rule(m, 1, 1, SWATH_IGNORE, 0);
    assert_int_equal(verify_detect(m), 49);
    const uint64_t contacts = digest_contacts(0, m->world);
    box *boxes = draw_boxes(*state, &(generator){45}, 500, SCATTERED, 500);
    const swath_pairs *pairs = find(m, 500, boxes, 0, NULL);
    const uint64_t before = digest_pairs(pairs);
    assert_int_equal(digest_contacts(0, m->world), contacts);
    assert_int_equal(verify_detect(m), 49);
    assert_int_equal(digest_pairs(pairs), before);
    free(boxes);
}

static void a_refusal_keeps_the_last_pairs(void **state) {
    (void)state;
    model *m = model_create(SWATH_ARGS(swath_options, .max_contacts = 10));
    box boxes[6] = {{{0}, {0}}};
    const swath_pairs *pairs = find(m, 5, boxes, 0, NULL), *unset = NULL;
    const uint64_t before = digest_pairs(pairs);
    const swath_boxes view = view_of(m, boxes);
    assert_int_equal(pairs->count, 10);
    assert_refused(swath_find_pairs(m->world, 6, &view, 0, NULL, &unset), SWATH_LIMIT_EXCEEDED,
                   "max_contacts");
    boxes[3].low[1] = 1;
    assert_refused(swath_find_pairs(m->world, 5, &view, 0, NULL, &unset), SWATH_INVALID_ARGUMENT,
                   "box 3,min_y");
    boxes[3].low[1] = 0;
    boxes[4].high[0] = NAN;
    assert_refused(swath_find_pairs(m->world, 2, &view, 5, &view, &unset), SWATH_INVALID_ARGUMENT,
                   "box 4,max_x,not finite");
    boxes[4].high[0] = 2 * SWATH_MAX_VALUE;
    assert_refused(swath_find_pairs(m->world, 5, &view, 0, NULL, &unset), SWATH_LIMIT_EXCEEDED,
                   "box 4,max_x");
    assert_null(unset);
    assert_int_equal(digest_pairs(pairs), before);
    model_destroy(m);
}

static void bad_arguments(void **state) {
    swath_world *world = ((model *)*state)->world;
    const box boxes[2] = {{{0}, {0}}};
    const swath_boxes good = view_of(*state, boxes);
    const swath_pairs *pairs = NULL;
    const swath_status invalid = SWATH_INVALID_ARGUMENT;
    assert_refused(swath_find_pairs(NULL, 2, &good, 0, NULL, &pairs), invalid, "world,NULL");
    assert_refused(swath_find_pairs(world, 2, NULL, 0, NULL, &pairs), invalid, "NULL");
    assert_refused(swath_find_pairs(world, 2, &good, 2, NULL, &pairs), invalid, "NULL");
    assert_refused(swath_find_pairs(world, 2, &good, 0, NULL, NULL), invalid, "pairs,NULL");
    assert_refused(swath_find_pairs(world, SIZE_MAX, &good, 0, NULL, &pairs), SWATH_LIMIT_EXCEEDED,
                   "");
    swath_boxes bad = good;
    bad.max_y = NULL;
    assert_refused(swath_find_pairs(world, 2, &bad, 0, NULL, &pairs), invalid, "max_y");
    bad = good;
    bad.min_z = &boxes->low[2];
    assert_refused(swath_find_pairs(world, 2, &good, 2, &bad, &pairs), invalid, "min_z,2D");
}

static void boxes_in_3d_need_z(void **state) {
    const model *m = *state;
    const box boxes[2] = {{{0}, {0}}, {{0, 0, 1}, {0}}};
    swath_boxes view = view_of(m, boxes);
    const swath_pairs *pairs = NULL;
    const swath_status invalid = SWATH_INVALID_ARGUMENT;
    assert_refused(swath_find_pairs(m->world, 2, &view, 0, NULL, &pairs), invalid, "box 1,min_z");
    view.max_z = NULL;
    assert_refused(swath_find_pairs(m->world, 1, &view, 0, NULL, &pairs), invalid, "max_z");
}

static int next_terdiman(uint32_t *seed) {
    *seed = *seed * 214013 + 2531011;
    return (int)(*seed >> 16 & 0x7fff);
}

/* The test of Pierre Terdiman's "Box pruning revisited", with its published count. */
static void terdimans_boxes(void **state) {
    enum { COUNT = 10000, PAIRS = 11811 };
    model *m = *state;
    box *boxes = zeroed(COUNT, sizeof *boxes);
    uint32_t seed = 42;
    for (size_t i = 0; i < COUNT; i++) {
        body added = body_default();
        float half[3];
        for (size_t axis = 0; axis < 3; axis++)
            added.position[axis] = (float)((next_terdiman(&seed) & 4095) - 2048);
        for (size_t axis = 0; axis < 3; axis++) {
            half[axis] = (float)(next_terdiman(&seed) & 127);
            boxes[i].low[axis] = added.position[axis] - half[axis];
            boxes[i].high[axis] = added.position[axis] + half[axis];
        }
        added.shape = model_add_box_3d(m, half[0], half[1], half[2]);
        model_add_one(m, added);
    }
    assert_int_equal(check_pairs(m, COUNT, boxes, 0, NULL), PAIRS);
    assert_int_equal(verify_detect(m), PAIRS);
    const swath_contacts *contacts = swath_get_contacts(m->world);
    for (size_t i = 0; i < PAIRS; i++)
        assert_true(overlap(&boxes[contacts->a[i]], &boxes[contacts->b[i]]));
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(one_set),
        MODEL_TEST(two_sets),
        MODEL_TEST(packed_columns_equal_strided_ones),
        MODEL_TEST(the_order_depends_only_on_the_boxes),
        MODEL_TEST(pairs_and_contacts_leave_each_other_alone),
        cmocka_unit_test(a_refusal_keeps_the_last_pairs),
        MODEL_TEST(bad_arguments),
        MODEL_TEST_3D(one_set),
        MODEL_TEST_3D(two_sets),
        MODEL_TEST_3D(the_order_depends_only_on_the_boxes),
        MODEL_TEST_3D(boxes_in_3d_need_z),
        MODEL_TEST_3D(terdimans_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

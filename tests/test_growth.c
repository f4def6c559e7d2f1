/* Worlds that are pushed past their limit, or that change a little at a time. To run larger ones
 * with the default limit, and see their costs: test_growth BODIES */
#include "support/model.h"
#include "support/stage.h"
#include "support/state_digest.h"

#include <stdlib.h>
#include <time.h>

enum { SMALL_LIMIT = 100000, DEFAULT_LIMIT = 1 << 25, BYTES_A_BODY = 1000, BYTES_A_CONTACT = 80 };

static size_t body_count = 20000;
static bool is_large;

static void show_costs(const model *m, const char *what, clock_t started) {
    if (is_large)
        print_message("%s: %.2f s, %zu bytes, %zu allocations\n", what,
                      (double)(clock() - started) / CLOCKS_PER_SEC, stats_of(m->world).memory,
                      stats_of(m->world).allocations);
}

static model *open_world(void **state) {
    model *m = model_create(SWATH_ARGS(swath_options, .dimensions = *(const uint32_t *)*state,
                                       .threads = 1, .max_contacts = is_large ? 0 : SMALL_LIMIT));
    m->strided = true;
    return m;
}

static void check_refused(const model *m, const char *what, swath_status (*call)(const model *)) {
    const uint64_t before = digest_state(m->world, m->dimensions);
    const clock_t started = clock();
    assert_refused(call(m), SWATH_LIMIT_EXCEEDED, "max_contacts");
    show_costs(m, what, started);
    assert_int_equal(digest_state(m->world, m->dimensions), before);
    const uint64_t limit = is_large ? DEFAULT_LIMIT : SMALL_LIMIT;
    assert_between(stats_of(m->world).memory, 1,
                   BYTES_A_BODY * body_count + BYTES_A_CONTACT * limit);
}

static swath_status detect(const model *m) {
    return swath_detect(m->world);
}

static swath_status step(const model *m) {
    return swath_step(m->world, 1.0F / 60);
}

static swath_status pair_up_or_ask(const model *m, bool asks) {
    float *zeros = zeroed(body_count, sizeof *zeros), *z = m->dimensions == 3 ? zeros : NULL;
    const swath_boxes boxes = {sizeof boxes, 0, zeros, zeros, z, zeros, zeros, z};
    const swath_pairs *pairs;
    const swath_hits *hits;
    swath_query *query;
    assert_ok(swath_create_query(m->world, &query));
    const swath_status status =
        asks ? swath_query_boxes(m->world, query, body_count, &boxes, NULL, &hits)
             : swath_find_pairs(m->world, body_count, &boxes, 0, NULL, &pairs);
    swath_destroy_query(query);
    free(zeros);
    return status;
}

static swath_status find_pairs(const model *m) {
    return pair_up_or_ask(m, false);
}

static swath_status query_boxes(const model *m) {
    return pair_up_or_ask(m, true);
}

static void a_pile_is_refused_until_it_is_removed(void **state) {
    model *m = open_world(state);
    for (int i = 0; i < 3; i++) model_add_circle(m, 10 + (float)i, 0, 0.75F);
    assert_ok(step(m));
    body *pile = zeroed(body_count, sizeof *pile);
    swath_id *ids = zeroed(body_count, sizeof *ids);
    for (size_t i = 0; i < body_count; i++) pile[i].radius = 1;
    model_add(m, body_count, pile, COLUMN_RADIUS, ids);
    check_refused(m, "detect", detect);
    check_refused(m, "step", step);
    check_refused(m, "pairs", find_pairs);
    check_refused(m, "query", query_boxes);

    model_remove(m, body_count, ids);
    assert_ok(step(m));
    assert_int_equal(swath_get_contacts(m->world)->count, 2);
    free(ids);
    free(pile);
    model_destroy(m);
}

static body bead(size_t number, uint32_t motion) {
    const size_t row = number / 1000;
    return body_completed((body){
        .position = {4 * (float)(number % 1000), 4 * (float)row}, .radius = 1, .motion = motion});
}

static void bodies_added_singly_seldom_allocate(void **state) {
    model *m = open_world(state);
    const clock_t started = clock();
    for (size_t i = 0; i < body_count; i++) {
        model_add_one(m, bead(i / 2, i % 2 ? SWATH_STATIC : SWATH_DYNAMIC));
        if (i == 100) assert_ok(detect(m));
    }
    show_costs(m, "adding", started);
    assert_between(stats_of(m->world).allocations, 1, 1500);
    assert_ok(detect(m));
    assert_int_equal(swath_get_contacts(m->world)->count, body_count / 2);
    model_destroy(m);
}

/* In each frame another wall comes to the one mover, and the last goes home. */
static void walls_that_change_leave_nothing_behind(void **state) {
    model *m = open_world(state);
    for (size_t i = 0; i < body_count; i++) model_add_one(m, bead(i, SWATH_STATIC));
    const body visitor = {.position = {-9, -9}};
    model_add_circle(m, -9, -9, 1);
    assert_ok(detect(m));
    const size_t settled = stats_of(m->world).memory;
    const clock_t started = clock();
    for (size_t frame = 0; frame < 1000; frame++) {
        const size_t index = frame * 7919 % body_count;
        const body home = m->bodies[index];
        model_set(m, 1, &m->ids[index], &visitor, COLUMN_POSITION);
        assert_ok(detect(m));
        assert_int_equal(swath_get_contacts(m->world)->count, 1);
        assert_int_equal(swath_get_contacts(m->world)->a[0], index);
        assert_between(stats_of(m->world).candidates, 1, 16);
        model_set(m, 1, &m->ids[index], &home, COLUMN_POSITION);
    }
    show_costs(m, "1000 frames", started);
    assert_between(stats_of(m->world).memory, 1, settled + settled / 4);
    model_destroy(m);
}

int main(int argc, char **argv) {
    is_large = argc > 1;
    if (is_large) body_count = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_pile_is_refused_until_it_is_removed),
        IN_2D_AND_3D(bodies_added_singly_seldom_allocate),
        IN_2D_AND_3D(walls_that_change_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

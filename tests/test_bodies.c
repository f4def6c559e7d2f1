/* Ids, indices and columns. */
#include "support/jobs.h"
#include "support/scene.h"
#include "support/verify.h"

static uint32_t add_point(model *m) {
    return SWATH_INDEX(model_add_circle(m, 0, 0, 0));
}

static void a_new_world_counts_from_zero(void **state) {
    model *m = *state;
    assert_ok(swath_add_bodies(m->world, 3, SWATH_ARGS(swath_bodies, .stride = 0), NULL));
    swath_id added[2], ids[4];
    assert_ok(swath_add_bodies(m->world, 2, SWATH_ARGS(swath_bodies, .stride = 0), added));
    assert_int_equal(SWATH_INDEX(added[0]), 3);
    assert_int_equal(SWATH_INDEX(added[1]), 4);
    assert_int_equal(swath_index_limit(m->world), 5);

    assert_ok(swath_get_ids(m->world, 4, (const uint32_t[]){4, 0, 5, UINT32_MAX}, ids));
    assert_int_equal(ids[0], added[1]);
    assert_true(ids[1] != 0 && SWATH_INDEX(ids[1]) == 0);
    assert_true(ids[2] == 0 && ids[3] == 0);
}

static void an_index_is_free_after_two_frames(void **state) {
    model *m = *state;
    const swath_id first = model_add_circle(m, 0, 0, 1);
    model_remove(m, 1, &first);
    assert_int_equal(add_point(m), 1);
    verify_detect(m);
    assert_int_equal(add_point(m), 2);
    verify_detect(m);
    assert_int_equal(add_point(m), 0);
    assert_int_equal(add_point(m), 3);
    assert_int_not_equal(m->ids[0], first);
    assert_refused(swath_remove_bodies(m->world, 1, &first), SWATH_STALE_ID, "");
    assert_int_equal(verify_detect(m), 6);
}

static void failed_frames_free_no_index(void **state) {
    (void)state;
    model *m = model_create(SWATH_ARGS(swath_options, .max_contacts = 1));
    for (int i = 0; i < 4; i++) add_point(m);
    model_remove(m, 1, (const swath_id[]){m->ids[0]});
    for (int i = 0; i < 3; i++) assert_refused(swath_detect(m->world), SWATH_LIMIT_EXCEEDED, "");
    assert_int_equal(add_point(m), 4);
    model_destroy(m);
}

static void a_reused_index_starts_from_the_defaults(void **state) {
    model *m = *state;
    const swath_id id = model_add_one(m, (body){.shape = model_add_box(m, 1, 1),
                                                .position = {1, 2},
                                                .angle = 3,
                                                .radius = 4,
                                                .layer = 5,
                                                .owner = 6,
                                                .motion = SWATH_STATIC,
                                                .velocity = {7, 8},
                                                .mass = 9});
    model_remove(m, 1, &id);
    verify_detect(m);
    verify_detect(m);
    model_add(m, 1, &(body){0}, 0, NULL);
    assert_int_equal(m->index_limit, 1);
    verify_bodies(m);
}

static void a_column_may_come_late(void **state) {
    (void)state;
    scene s = scene_create(&(recipe){.count = 200, .shapes = CIRCLES}, 51, NULL);
    const swath_shape box = model_add_box(s.model, 2, 1);
    s.recipe.layers = 3;
    s.recipe.statics = 0.5;
    s.recipe.driven = true;
    for (uint32_t set = 1; set < COLUMN_WHOLE; set *= 2) {
        body changes[20];
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            changes[i] = scene_body(&s);
            changes[i].shape = box;
        }
        model_set(s.model, COUNT_OF(changes), s.model->ids + 50, changes, set);
        verify_bodies(s.model);
        verify_detect(s.model);
    }
    model_destroy(s.model);
}

static void the_last_entry_for_an_id_wins(void **state) {
    model *m = *state;
    const swath_shape box = model_add_box(m, 1, 1);
    const swath_id id = model_add_circle(m, 0, 0, 1), other = model_add_circle(m, 9, 0, 1);
    const body changes[] = {
        {.position = {-5, 0}, .motion = SWATH_STATIC, .layer = 3, .shape = box, .mass = 1},
        {.position = {5, 0}, .motion = SWATH_STATIC, .radius = 1, .mass = 2},
        {.position = {4, 0}, .layer = 1, .mass = 3},
    };
    model_set(m, 3, (const swath_id[]){id, other, id}, changes, COLUMN_ALL);
    verify_bodies(m);
    assert_int_equal(verify_detect(m), 1);
    assert_ok(swath_remove_shape(m->world, box));
    assert_int_equal(stats_of(m->world).shapes, 0);
}

/* A batch this large may be split between threads. */
static void the_last_entry_wins_in_a_large_batch(void **state) {
    (void)state;
    enum { BODIES = 1000, ENTRIES = 100 * BODIES };
    static swath_id ids[ENTRIES];
    static body changes[ENTRIES];
    model *m = model_create(SWATH_ARGS(swath_options, .threads = 4, .parallel_for = run_backwards));
    model_add(m, BODIES, changes, COLUMN_POSITION, NULL);
    for (size_t i = 0; i < ENTRIES; i++) {
        ids[i] = m->ids[i % BODIES];
        changes[i].position[0] = (float)i;
    }
    model_set(m, ENTRIES, ids, changes, COLUMN_POSITION);
    verify_bodies(m);
    model_destroy(m);
}

static void an_id_may_be_removed_twice_in_one_call(void **state) {
    model *m = *state;
    for (int i = 0; i < 3; i++) add_point(m);
    model_remove(m, 3, (const swath_id[]){m->ids[1], m->ids[2], m->ids[1]});
    verify_bodies(m);
    verify_detect(m);
    verify_detect(m);
    for (int i = 0; i < 3; i++) add_point(m);
    assert_int_equal(m->index_limit, 4);
    verify_bodies(m);
}

static void reading_fills_only_what_is_asked(void **state) {
    model *m = *state;
    const swath_id a = model_add_circle(m, 1, 2, 3), b = model_add_circle(m, 4, 5, 6);
    const swath_id ids[] = {b, a, b};
    float packed[4] = {-1, -1, -1, -1}, spaced[6] = {-1, -1, -1, -1, -1, -1};
    assert_ok(swath_get_bodies(m->world, 3, ids, SWATH_ARGS(swath_bodies_out, .radius = packed)));
    assert_memory_equal(packed, ((const float[]){6, 3, 6, -1}), sizeof packed);
    assert_ok(swath_get_bodies(
        m->world, 3, ids, SWATH_ARGS(swath_bodies_out, .stride = 2 * sizeof(float), .y = spaced)));
    assert_memory_equal(spaced, ((const float[]){5, -1, 2, -1, 5, -1}), sizeof spaced);
}

static void a_count_of_zero_needs_no_arrays(void **state) {
    const model *m = *state;
    assert_ok(swath_add_bodies(m->world, 0, NULL, NULL));
    assert_ok(swath_set_bodies(m->world, 0, NULL, NULL));
    assert_ok(swath_get_bodies(m->world, 0, NULL, NULL));
    assert_ok(swath_remove_bodies(m->world, 0, NULL));
    assert_ok(swath_get_ids(m->world, 0, NULL, NULL));
    verify_bodies(m);
}

static void values_at_the_limit_work(void **state) {
    model *m = *state;
    const float most = SWATH_MAX_VALUE;
    model_add_circle(m, -most, -most, most);
    model_add_circle(m, most / 2, -most, most);
    model_add_one(m, (body){.shape = model_add_box(m, most, most),
                            .position = {most, most},
                            .angle = 1,
                            .radius = most,
                            .velocity = {most, -most}});
    model_add_circle(m, most, most, -0.0F);
    assert_int_equal(verify_detect(m), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(a_new_world_counts_from_zero),
        MODEL_TEST(an_index_is_free_after_two_frames),
        cmocka_unit_test(failed_frames_free_no_index),
        MODEL_TEST(a_reused_index_starts_from_the_defaults),
        cmocka_unit_test(a_column_may_come_late),
        MODEL_TEST(the_last_entry_for_an_id_wins),
        cmocka_unit_test(the_last_entry_wins_in_a_large_batch),
        MODEL_TEST(an_id_may_be_removed_twice_in_one_call),
        MODEL_TEST(reading_fills_only_what_is_asked),
        MODEL_TEST(a_count_of_zero_needs_no_arrays),
        MODEL_TEST(values_at_the_limit_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a frame reports, under which rules, and for how long. */
#include "support/digest.h"
#include "support/scene.h"
#include "support/verify.h"

#include <stdlib.h>

static void empty_and_one_body_worlds(void **state) {
    model *m = *state;
    swath_range range = {7, 7};
    assert_int_equal(swath_get_contacts(m->world)->count, 0);
    assert_ok(swath_get_range(m->world, SWATH_CONTACTS, 0, 31, &range));
    assert_true(range.first == 0 && range.end == 0);
    assert_int_equal(verify_detect(m), 0);
    for (uint32_t motion = SWATH_DYNAMIC; motion <= SWATH_STATIC; motion++) {
        const swath_id id = model_add_one(m, (body){.radius = 1, .motion = motion});
        assert_int_equal(verify_detect(m), 0);
        model_remove(m, 1, &id);
        assert_int_equal(verify_detect(m), 0);
    }
}

static void only_two_static_bodies_are_never_a_pair(void **state) {
    model *m = *state;
    const swath_id ids[] = {model_add_circle(m, 0, 0, 1), model_add_circle(m, 1, 0, 1)};
    for (uint32_t i = 0; i < 18; i++) {
        const body motions[] = {{.motion = i % 3}, {.motion = i / 3 % 3}};
        model_set(m, 2, ids, motions, COLUMN_MOTION);
        assert_int_equal(verify_detect(m), i % 9 == 8 ? 0 : 1);
    }
}

static void the_lower_layer_comes_first(void **state) {
    model *m = *state;
    model_add_one(m, (body){.position = {1, 0}, .radius = 1, .layer = 9});
    model_add_one(m, (body){.radius = 1, .layer = 2});
    assert_int_equal(verify_detect(m), 1);
    const swath_contacts *contacts = swath_get_contacts(m->world);
    assert_true(contacts->a[0] == 1 && contacts->b[0] == 0);
    assert_near(contacts->normal_x[0], 1, 0);
}

static void a_rule_is_replaced_whole(void **state) {
    model *m = *state;
    for (uint32_t i = 0; i < 3; i++)
        model_add_one(m, (body){.radius = 1, .layer = i ? 4 : 1, .owner = i < 2 ? 8 : 0});
    model_set_rule(m, 4, 4, SWATH_IGNORE, 0);
    assert_int_equal(verify_detect(m), 2);
    model_set_rule(m, 4, 1, SWATH_REPORT | SWATH_CONTAINMENT | SWATH_POINTS, SWATH_IGNORE);
    assert_int_equal(verify_detect(m), 1);
    assert_int_equal(swath_get_contacts(m->world)->b[0], 2);
    model_set_rule(m, 1, 4, SWATH_IGNORE, SWATH_REPORT);
    assert_int_equal(verify_detect(m), 1);
    assert_int_equal(swath_get_contacts(m->world)->b[0], 1);
    model_set_rule(m, 1, 4, 0, 0);
    assert_int_equal(verify_detect(m), 2);
}

static void results_outlast_changes(void **state) {
    (void)state;
    scene s = scene_create(&(recipe){.count = 300, .layers = 3, .statics = 0.2, .details = true},
                           61, NULL);
    swath_world *world = s.model->world;
    assert_true(verify_detect(s.model) > 50);
    const swath_contacts *contacts = swath_get_contacts(world), before = *contacts;
    const uint64_t digest = digest_contacts(0, world);
    swath_range range, later_range;
    assert_ok(swath_get_range(world, SWATH_CONTACTS, 0, 0, &range));

    s.recipe.count = 3000;
    for (int i = 0; i < 20; i++) scene_churn(&s);
    model_set_rule(s.model, 0, 0, SWATH_IGNORE, 0);
    assert_ok(swath_set_threads(world, 7));
    assert_memory_equal(contacts, &before, sizeof before);
    assert_int_equal(digest_contacts(0, world), digest);
    assert_ok(swath_get_range(world, SWATH_CONTACTS, 0, 0, &later_range));
    assert_memory_equal(&later_range, &range, sizeof range);
    model_destroy(s.model);
}

static void max_contacts_counts_unlisted_ones_too(void **state) {
    (void)state;
    model *m = model_create(SWATH_ARGS(swath_options, .max_contacts = 10));
    for (int i = 0; i < 5; i++) model_add_circle(m, 0, 0, 1);
    /* Its bounds overlap theirs, which must not count. */
    model_add_circle(m, 1.5F, 1.5F, 1);
    assert_int_equal(verify_detect(m), 10);
    const uint64_t digest = digest_contacts(0, m->world);

    model_set_rule(m, 0, 1, SWATH_SEPARATE, 0);
    model_add_one(m, (body){.position = {2, 2}, .layer = 1});
    assert_refused(swath_detect(m->world), SWATH_LIMIT_EXCEEDED, "max_contacts");
    assert_int_equal(digest_contacts(0, m->world), digest);
    model_set_rule(m, 0, 1, SWATH_IGNORE, 0);
    assert_int_equal(verify_detect(m), 10);
    model_destroy(m);
}

static void a_pile_is_refused_or_ignored_without_trying_every_pair(void **state) {
    (void)state;
    enum { PILE = 100000 };
    model *m = model_create(SWATH_ARGS(swath_options, .max_contacts = 2 * PILE));
    body *pile = zeroed(PILE, sizeof *pile);
    model_add(m, PILE, pile, COLUMN_POSITION, NULL);
    model_add_one(m, (body){.radius = 1, .layer = 1});
    assert_refused(swath_detect(m->world), SWATH_LIMIT_EXCEEDED, "max_contacts");

    model_set_rule(m, 0, 0, SWATH_IGNORE, 0);
    assert_ok(swath_detect(m->world));
    assert_int_equal(swath_get_contacts(m->world)->count, PILE);
    assert_true(stats_of(m->world).candidates <= 2 * PILE);
    free(pile);
    model_destroy(m);
}

/* Too large for brute force, but every circle of a square lattice has known neighbours. */
static void a_large_lattice_has_exactly_its_neighbours(void **state) {
    enum { WIDE = 20000, HIGH = 12, COUNT = WIDE * HIGH };
    model *m = *state;
    body *circles = zeroed(COUNT, sizeof *circles);
    uint8_t *seen = zeroed(COUNT, sizeof *seen);
    for (size_t row = 0; row < HIGH; row++)
        for (size_t i = 0; i < WIDE; i++)
            circles[row * WIDE + i] = (body){.position = {(float)i, (float)row}, .radius = 0.625F};
    model_add(m, COUNT, circles, COLUMN_POSITION | COLUMN_RADIUS, NULL);
    assert_ok(swath_detect(m->world));

    const swath_contacts *contacts = swath_get_contacts(m->world);
    assert_int_equal(contacts->count, (WIDE - 1) * HIGH + WIDE * (HIGH - 1));
    for (size_t i = 0; i < contacts->count; i++) {
        const uint32_t a = contacts->a[i], b = contacts->b[i];
        const uint8_t side = b == a + WIDE ? 1 : 2;
        assert_true(b == a + WIDE || (b == a + 1 && b % WIDE != 0));
        assert_false(seen[a] & side);
        seen[a] |= side;
        assert_near(contacts->depth[i], 0.25, 1e-6);
    }
    free(seen);
    free(circles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(empty_and_one_body_worlds),
        MODEL_TEST(only_two_static_bodies_are_never_a_pair),
        MODEL_TEST(the_lower_layer_comes_first),
        MODEL_TEST(a_rule_is_replaced_whole),
        cmocka_unit_test(results_outlast_changes),
        cmocka_unit_test(max_contacts_counts_unlisted_ones_too),
        cmocka_unit_test(a_pile_is_refused_or_ignored_without_trying_every_pair),
        MODEL_TEST(a_large_lattice_has_exactly_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The suite's check refuses each kind of wrong answer, and allows what rounding decides. */
#include "perf_testing.h"

#include "check/referee.h"
#include "check/trial.h"
#include "common/support.h"

#include <math.h>
#include <stdlib.h>

/* A copy of the grid's answer to one frame, with room for two more contacts. */
typedef struct exam {
    trial *trial;
    contact *contacts;
    size_t count;
} exam;

static exam exam_create(const char *name, uint32_t variant) {
    exam e = {.trial = trial_create(recipe_for(name, variant, 1000))};
    trial_advance(e.trial);
    trial_run_grid(e.trial);
    answer right = e.trial->grid->last_answer(e.trial->grid_state);
    assert_true(right.count > 100);
    judge_expect(&e.trial->judge, 1, right);
    e.count = right.count;
    e.contacts = allocate(e.count + 2, sizeof(contact));
    memcpy(e.contacts, right.contacts, e.count * sizeof(contact));
    return e;
}

/* Ends the exam. `words` is NULL for an answer that must pass. */
static void expect_fault(exam e, const char *words) {
    const char *fault = judge_find_fault(&e.trial->judge, (answer){e.contacts, e.count}, 0);
    if (words ? !fault || !strstr(fault, words) : fault != NULL)
        fail_msg("expected '%s', got '%s'", words ? words : "no fault", fault ? fault : "no fault");
    trial_destroy(e.trial);
    free(e.contacts);
}

/* One that is neither grazing nor so deep that any normal would do. */
static contact *plain_contact(exam e) {
    contact *c = e.contacts;
    float unit = e.trial->scene.unit;
    while (c->depth < 0.2F * unit || c->depth > 0.4F * unit) c++;
    assert_true(c < e.contacts + e.count);
    return c;
}

static void order_does_not_matter(void **state) {
    (void)state;
    exam e = exam_create("horde", VARIANT_PLAIN);
    for (size_t i = 0; i < e.count; i++) {
        contact c = e.trial->judge.expected.contacts[e.count - 1 - i];
        e.contacts[i] = (contact){c.b, c.a, -c.normal_x, -c.normal_y, c.depth};
    }
    expect_fault(e, NULL);
}

static void one_spoilt_contact_fails_in_every_variant(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        exam e = exam_create("horde", variant);
        *plain_contact(e) = e.contacts[e.count - 1];
        e.count--;
        expect_fault(e, "missing");

        e = exam_create("horde", variant);
        e.contacts[e.count++] = e.contacts[0];
        expect_fault(e, "twice");

        e = exam_create("horde", variant);
        plain_contact(e)->depth *= 1.25F;
        expect_fault(e, "wrong depth");

        e = exam_create("uniform", variant);
        contact *c = plain_contact(e);
        *c = (contact){c->b, c->a, c->normal_x, c->normal_y, c->depth};
        expect_fault(e, "wrong normal");
    }
}

static void malformed_contacts_fail(void **state) {
    (void)state;
    exam e = exam_create("horde", VARIANT_PLAIN);
    e.contacts[0].depth = NAN;
    expect_fault(e, "depth");

    e = exam_create("horde", VARIANT_PLAIN);
    e.contacts[0].normal_x = 2;
    expect_fault(e, "unit vector");

    e = exam_create("horde", VARIANT_PLAIN);
    e.contacts[0].b = 1000;
    expect_fault(e, "cannot be a pair");
}

static void a_pair_that_only_claims_to_graze_fails(void **state) {
    (void)state;
    exam e = exam_create("lattice", VARIANT_TURNED);
    e.contacts[e.count++] = (contact){0, 2, 1, 0, 0};
    expect_fault(e, "do not touch");
}

static void grazing_is_free_only_where_floats_round(void **state) {
    (void)state;
    exam e = exam_create("lattice", VARIANT_TURNED);
    e.count--;
    expect_fault(e, NULL);

    e = exam_create("lattice", VARIANT_PLAIN);
    e.count--;
    expect_fault(e, "missing");
}

static void a_wrong_grid_fails_too(void **state) {
    (void)state;
    exam e = exam_create("lattice", VARIANT_PLAIN);
    judge_expect(&e.trial->judge, 1, (answer){e.contacts, e.count - 1});
    expect_fault(e, "the grid misses");
}

static void the_referee_measures_known_pairs(void **state) {
    (void)state;
    scene_body square = {
        .vertex_count = 4, .vertices = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, .is_static = true};
    scene_body bodies[] = {square, square, {.radius = 6, .home = {4, 5}, .is_static = true}};
    bodies[1].home[0] = 1.75;
    bodies[1].home[1] = 0.5;
    scene s = {.bodies = bodies, .count = 3, .unit = 1};
    ruling squares = referee_rule(&s, 0, &(contact){0, 1, 0, 1, 0});
    assert_true(fabs(squares.depth - 0.25) < 1e-12 && fabs(squares.along_normal - 1.5) < 1e-12);
    assert_true(fabs(referee_rule(&s, 0, &(contact){2, 0, 1, 0, 0}).depth - 1) < 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_does_not_matter),
        cmocka_unit_test(one_spoilt_contact_fails_in_every_variant),
        cmocka_unit_test(malformed_contacts_fail),
        cmocka_unit_test(a_pair_that_only_claims_to_graze_fails),
        cmocka_unit_test(grazing_is_free_only_where_floats_round),
        cmocka_unit_test(a_wrong_grid_fails_too),
        cmocka_unit_test(the_referee_measures_known_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

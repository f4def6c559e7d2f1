/* The checks of the crowd, the queries and the 3D scenes pass right answers and catch wrong ones.
 */
#include "perf_testing.h"

#include "crowd/siege.h"
#include "queries/survey.h"
#include "space/umpire.h"

#include <math.h>
#include <stdlib.h>

static void assert_fault(const char *fault, const char *words) {
    if (!fault || !strstr(fault, words))
        fail_msg("wanted '%s', got '%s'", words, fault ? fault : "");
}

static void quality_is_that_of_a_known_crowd(void **state) {
    (void)state;
    siege s = siege_create(5, 0);
    memcpy(s.x, (float[]){-10, -10.25F, 20, 20.75F, 3}, 5 * sizeof(float));
    memset(s.y, 0, 5 * sizeof(float));
    siege_quality quality = siege_measure(&s);
    assert_true(quality.mean_overlap == 0.5);
    assert_int_equal(quality.deep, 1);
    assert_true(fabs(quality.mean_radius - 12.8) < 1e-6);
    assert_int_equal(siege_count_inside(&s), 1);
    siege_steer(&s);
    s.y[0] = 0.125F;
    assert_true(fabs(siege_jitter(&s) - 0.5) < 1e-6);
    assert_null(siege_check_positions(&s));
    s.y[0] = NAN;
    assert_fault(siege_check_positions(&s), "not finite");
    siege_destroy(&s);
}

static void a_step_with_wrong_contacts_is_caught(void **state) {
    (void)state;
    siege s = siege_create(3, 0);
    memcpy(s.x, (float[]){10, 10.75F, 11.25F}, 3 * sizeof(float));
    memset(s.y, 0, 3 * sizeof(float));
    siege_steer(&s);
    uint32_t a[] = {0, 1}, b[] = {1, 2};
    float depth[] = {0.25F, 0.5F};
    swath_contacts contacts = {.count = 2, .a = a, .b = b, .depth = depth};
    assert_null(siege_check_contacts(&s, &contacts));
    depth[1] = 0.25F;
    assert_fault(siege_check_contacts(&s, &contacts), "wrong depth");
    a[1] = 0;
    b[1] = 1;
    assert_fault(siege_check_contacts(&s, &contacts), "not the pairs");
    contacts.count = 1;
    assert_fault(siege_check_contacts(&s, &contacts), "not the pairs");
    siege_destroy(&s);
}

static void a_pair_that_was_apart_is_a_contact_only_with_an_impulse(void **state) {
    (void)state;
    siege s = siege_create(3, 0);
    memcpy(s.x, (float[]){10, 10.75F, 11.875F}, 3 * sizeof(float));
    memset(s.y, 0, 3 * sizeof(float));
    siege_steer(&s);
    uint32_t a[] = {0, 1}, b[] = {1, 2};
    float depth[] = {0.25F, 0}, impulse[] = {1, 1};
    swath_contacts contacts = {.count = 2, .a = a, .b = b, .depth = depth, .impulse = impulse};
    assert_null(siege_check_contacts(&s, &contacts));
    impulse[1] = 0;
    assert_fault(siege_check_contacts(&s, &contacts), "wrong depth");
    impulse[1] = 1;
    depth[0] = 0;
    assert_fault(siege_check_contacts(&s, &contacts), "wrong depth");
    siege_destroy(&s);
}

enum { QUERY_BODIES = 1000, QUERIES = 100 };

static void spoil_hit(survey *s, hit_list *answer, hit wrong, const char *words) {
    hit right = answer->hits[1];
    answer->hits[1] = wrong;
    assert_fault(survey_find_fault(s, answer), words);
    answer->hits[1] = right;
}

static void spoil_hits(survey *s, hit_list *answer) {
    assert_null(survey_find_fault(s, answer));
    hit h = answer->hits[1];
    spoil_hit(s, answer, (hit){h.query, QUERY_BODIES + QUERIES - 1, h.value}, "no such body");
    const char *when_dropped = "missing";
    if (s->batch.kind == QUERY_RAYS) {
        spoil_hit(s, answer, (hit){h.query, h.body, h.value - 0.01F}, "does not meet");
        spoil_hit(s, answer, (hit){h.query, h.body, h.value + 0.01F}, "sooner");
        spoil_hit(s, answer, (hit){h.query, h.body, NAN}, "does not meet");
        when_dropped = "sooner";
    } else if (s->batch.kind == QUERY_NEAREST) {
        spoil_hit(s, answer, (hit){h.query, h.body, h.value + 0.01F}, "wrong distance");
        when_dropped = "nearer";
    } else {
        spoil_hit(s, answer, answer->hits[0], "twice");
        spoil_hit(s, answer, (hit){h.query, h.body ^ 1, 0}, "does not touch");
    }
    answer->count--;
    assert_fault(survey_find_fault(s, answer), when_dropped);
}

static void wrong_hits_are_caught(void **state) {
    (void)state;
    scene field = scene_create(recipe_for("horde", VARIANT_PLAIN, QUERY_BODIES));
    playback p = playback_create(&field);
    playback_advance(&p);
    survey s = survey_create(&p, QUERIES);
    void *finder = swath_seeker.create(&field, 1);
    swath_seeker.move(finder, &p);
    for (int kind = 0; kind < QUERY_KINDS; kind++) {
        hit_list answer = {0};
        survey_draw(&s, (query_kind)kind, QUERIES);
        swath_seeker.ask(finder, &s.batch, &answer);
        swath_seeker.finish(finder, &s.batch, &answer);
        spoil_hits(&s, &answer);
        free(answer.hits);
    }
    swath_seeker.destroy(finder);
    survey_destroy(&s);
    playback_destroy(&p);
    scene_destroy(&field);
}

static touch_list answer_of(const detector *method, const solid_scene *s) {
    touch_list answer = {0};
    void *state = method->create(s, 1);
    method->run_frame(state, s, &answer);
    if (method->finish) method->finish(state, &answer);
    method->destroy(state);
    touch_list_sort(&answer);
    return answer;
}

static size_t deepest_of(const touch_list *list) {
    size_t deepest = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].depth > list->items[deepest].depth) deepest = i;
    return deepest;
}

static void spoil_contact(umpire *u, const touch_list *expected, touch_list *given) {
    touch *t = &given->items[deepest_of(given)], right = *t;
    t->depth += 0.01F * u->scene->unit;
    assert_fault(umpire_find_fault(u, expected, given, 0), "wrong depth");
    *t = right;
    for (int axis = 0; axis < 3; axis++) t->normal[axis] = -right.normal[axis];
    assert_fault(umpire_find_fault(u, expected, given, 0), "wrong normal");
    *t = right;
}

static void spoil_pairs(umpire *u, const touch_list *expected, touch_list *given, float tolerance) {
    size_t count = given->count;
    *touch_list_add(given, 0, 0) = (touch){u->scene->count - 2, u->scene->count - 1, {1, 0, 0}, 0};
    assert_fault(umpire_find_fault(u, expected, given, tolerance), " not ");
    given->items[count] = given->items[count - 1];
    assert_fault(umpire_find_fault(u, expected, given, tolerance), "twice");
    given->count = count / 2;
    assert_fault(umpire_find_fault(u, expected, given, tolerance), "missing");
    assert_fault(umpire_find_fault(u, given, expected, tolerance), "the octree");
    given->count = count;
}

static void judge_scene(const solid_scene *s, bool judges_contacts) {
    umpire u = {.scene = s, .judges_contacts = judges_contacts};
    const octree_build *octree = best_octree();
    touch_list expected = answer_of(judges_contacts ? &octree->contacts : &octree->pairs, s);
    touch_list given =
        answer_of(judges_contacts ? &swath_contact_detector : &swath_pair_detector, s);
    assert_null(umpire_find_fault(&u, &expected, &given, 0));
    if (judges_contacts) spoil_contact(&u, &expected, &given);
    if (judges_contacts) spoil_pairs(&u, &expected, &given, 0.02F);
    spoil_pairs(&u, &expected, &given, 0);
    free(expected.items);
    free(given.items);
}

static void wrong_3d_answers_are_caught(void **state) {
    (void)state;
    for (uint32_t kind = 0; solid_scene_names[kind]; kind++) {
        solid_scene *s = solid_scene_create(kind, 449, 1);
        judge_scene(s, true);
        judge_scene(s, false);
        solid_scene_destroy(s);
    }
}

static void spoil_points(const solid_scene *s, const swath_contacts *right) {
    swath_point point = right->points[0];
    swath_contacts first = *right;
    first.count = 1;
    first.point_count = (uint8_t[]){1};
    first.points = &point;
    assert_null(umpire_check_points(s, &first));
    point.z += 1000 * s->unit;
    assert_fault(umpire_check_points(s, &first), "away from");
    point.depth = first.depth[0] + 0.01F * s->unit;
    assert_fault(umpire_check_points(s, &first), "wrong depth");
    first.point_count = NULL;
    assert_fault(umpire_check_points(s, &first), "number of points");
}

static void wrong_contact_points_are_caught(void **state) {
    (void)state;
    for (uint32_t kind = 0; solid_scene_names[kind]; kind++) {
        solid_scene *s = solid_scene_create(kind, 449, 1);
        void *driver = swath_point_detector.create(s, 1);
        swath_point_detector.run_frame(driver, s, NULL);
        const swath_contacts *contacts = swath_get_contacts(swath_point_detector.world(driver));
        assert_true(contacts->count > 0);
        assert_null(umpire_check_points(s, contacts));
        spoil_points(s, contacts);
        swath_point_detector.destroy(driver);
        solid_scene_destroy(s);
    }
}

static void only_an_approximate_rival_may_miss_a_rare_pair(void **state) {
    (void)state;
    solid_scene *s = solid_scene_create(1, 2000, 1);
    umpire u = {.scene = s, .judges_contacts = true};
    touch_list expected = answer_of(&best_octree()->contacts, s);
    touch_list given = answer_of(&swath_contact_detector, s);
    assert_between(expected.count, 1000, 1999);
    for (int dropped = 1; dropped <= 2; dropped++) {
        size_t deepest = deepest_of(&given);
        given.items[deepest] = given.items[--given.count];
        touch_list_sort(&given);
        assert_fault(umpire_find_fault(&u, &expected, &given, 0), "missing");
        assert_int_equal(umpire_find_fault(&u, &expected, &given, 0.02F) != NULL, dropped == 2);
        assert_int_equal(u.wrong_pairs, dropped);
    }
    free(expected.items);
    free(given.items);
    solid_scene_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quality_is_that_of_a_known_crowd),
        cmocka_unit_test(a_step_with_wrong_contacts_is_caught),
        cmocka_unit_test(a_pair_that_was_apart_is_a_contact_only_with_an_impulse),
        cmocka_unit_test(wrong_hits_are_caught),
        cmocka_unit_test(wrong_3d_answers_are_caught),
        cmocka_unit_test(wrong_contact_points_are_caught),
        cmocka_unit_test(only_an_approximate_rival_may_miss_a_rare_pair)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

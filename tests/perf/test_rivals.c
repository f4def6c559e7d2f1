/* The scenes are what they claim to be, and every rival is right on all of them. */
#include "perf_testing.h"

#include "check/referee.h"
#include "check/trial.h"

static size_t count_contacts(scene_recipe recipe) {
    trial *t = trial_create(recipe);
    trial_advance(t);
    trial_run_grid(t);
    size_t count = t->grid->last_answer(t->grid_state).count;
    trial_destroy(t);
    return count;
}

static void a_lattice_touches_its_neighbours_exactly(void **state) {
    (void)state;
    assert_int_equal(count_contacts(recipe_for("lattice", VARIANT_PLAIN, 900)), 2 * 30 * 29);
    assert_int_equal(count_contacts(recipe_for("lattice", VARIANT_PIXELS, 900)), 2 * 30 * 29);
    assert_int_equal(count_contacts(recipe_for("lattice", VARIANT_FAR, 900)), 2 * 30 * 29);
}

static void variants_move_the_bodies_and_keep_their_contacts(void **state) {
    (void)state;
    const char *const names[] = {"horde", "cross", "calm", "churn", "ring"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        scene plain = scene_create(recipe_for(names[i], VARIANT_PLAIN, 2000));
        size_t expected = count_contacts(plain.recipe), margin = 2 + expected / 100;
        for (uint32_t variant = VARIANT_TURNED; variant < VARIANTS; variant++) {
            scene varied = scene_create(recipe_for(names[i], variant, 2000));
            assert_true(scene_pose_at(&varied, 9, 1).x != scene_pose_at(&plain, 9, 1).x);
            assert_between(count_contacts(varied.recipe), expected - margin, expected + margin);
            scene_destroy(&varied);
        }
        scene_destroy(&plain);
    }
}

static void check_rival(const contestant *rival, scene_recipe recipe) {
    trial *t = trial_create(recipe);
    void *state = rival->create(&t->scene);
    for (int frame = 0; frame < 6; frame++) {
        trial_advance(t);
        trial_run_grid(t);
        rival->run_frame(state, &t->playback);
        judge_expect(&t->judge, t->playback.frame, t->grid->last_answer(t->grid_state));
        const char *fault =
            judge_find_fault(&t->judge, rival->last_answer(state), rival->tolerance);
        if (fault)
            fail_msg("%s on %s, %s: %s", rival->name, scene_names[recipe.kind],
                     variant_names[recipe.variant], fault);
    }
    rival->destroy(state);
    trial_destroy(t);
}

static void rivals_agree_with_the_grid(void **state) {
    (void)state;
    for (size_t rival = RIVAL_GRID + 1; rival < rival_count(); rival++)
        for (uint32_t kind = 0; scene_names[kind]; kind++)
            for (uint32_t variant = 0; variant < VARIANTS; variant++)
                check_rival(rival_at(rival), (scene_recipe){kind, variant, 500, 7});
}

/* The hand-written rivals share their narrow phase, so their agreement says nothing about it. */
static void the_grid_agrees_with_the_referee(void **state) {
    (void)state;
    trial *t = trial_create(recipe_for("horde", VARIANT_PLAIN, 200));
    trial_advance(t);
    trial_run_grid(t);
    size_t touching = 0;
    for (uint32_t a = 0; a < t->scene.count; a++)
        for (uint32_t b = 0; b < a; b++)
            touching += !(t->scene.bodies[a].layer & t->scene.bodies[b].layer) &&
                        referee_rule(&t->scene, 1, &(contact){a, b, 1, 0, 0}).depth >= 0;
    answer found = t->grid->last_answer(t->grid_state);
    assert_true(touching > 50);
    assert_int_equal(found.count, touching);
    for (const contact *c = found.contacts; c < found.contacts + found.count; c++) {
        ruling truth = referee_rule(&t->scene, 1, c);
        assert_float_equal(c->depth, (float)truth.depth, 1e-4F);
        assert_float_equal(c->depth, (float)truth.along_normal, 1e-4F);
    }
    trial_destroy(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_touches_its_neighbours_exactly),
        cmocka_unit_test(variants_move_the_bodies_and_keep_their_contacts),
        cmocka_unit_test(rivals_agree_with_the_grid),
        cmocka_unit_test(the_grid_agrees_with_the_referee),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

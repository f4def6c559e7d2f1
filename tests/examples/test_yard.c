/* The yard does what it says. */
#include "yard/yard.h"

#include "../support/assertions.h"

enum { ENEMIES = 1000 };

static const vec HANDS_OFF = {0, 0};

static void check_inside(const yard *game) {
    for (const thing *t = game->things; t < game->things + game->count; t++) {
        const float ground = fabsf(t->at.x) < DITCH_EDGE ? -DITCH_DEPTH : 0;
        if (t->kind != WALL && !(t->at.x > YARD_LEFT && t->at.x < game->right && t->at.y > ground &&
                                 t->at.y < YARD_HEIGHT))
            fail_msg("a thing of kind %u is at %g, %g", t->kind, (double)t->at.x, (double)t->at.y);
    }
}

/* With no stick, the bot drives. */
static void play(yard *game, int seconds, const vec *stick) {
    for (int frame = 0; frame < seconds * TICK_RATE; frame++) {
        yard_tick(game, stick ? *stick : yard_bot(game));
        check_inside(game);
    }
}

typedef struct crate_census {
    size_t count, asleep;
    float top;
} crate_census;

static crate_census crates_between(const yard *game, float left, float right) {
    crate_census found = {0};
    for (size_t i = 0; i < game->count; i++) {
        const thing *t = &game->things[i];
        if (t->kind != CRATE || t->at.x < left || t->at.x > right) continue;
        found.count++;
        found.asleep += game->asleep[i];
        found.top = fmaxf(found.top, t->at.y);
    }
    return found;
}

static void left_alone_it_stands_and_sleeps(void **state) {
    (void)state;
    yard *game = yard_create(0, 1, 1);
    play(game, 10, &HANDS_OFF);
    for (size_t i = 0; i < game->count; i++)
        assert_int_equal(game->asleep[i], game->things[i].kind != WALL);
    assert_true(fabsf(crates_between(game, -36, -25).top - 8.5f) < 0.2f);
    assert_true(fabsf(crates_between(game, -24, -22).top - 6.5f) < 0.2f);
    /* A shallow cable pulls with its weight times span / (8 sag): 160 * 16 / 8. */
    const float tension = game->strain * BRIDGE_STRENGTH;
    assert_true(tension > 300 && tension < 330);
    yard_destroy(game);
}

static void the_cart_drives_brakes_and_tilts(void **state) {
    (void)state;
    yard *game = yard_create(0, 1, 1);
    const thing *cart = &game->things[game->cart];
    play(game, 2, &HANDS_OFF);
    assert_true(game->asleep[game->cart]);
    play(game, 2, &(vec){0.25f, 0});
    assert_true(fabsf(cart->velocity.x - 0.25f * CART_SPEED) < 0.05f);
    assert_int_equal(crates_between(game, cart->at.x - 2, cart->at.x + 2).count, 3);
    play(game, 2, &HANDS_OFF);
    assert_true(game->asleep[game->cart]);
    for (int frame = 0; frame < 20; frame++) yard_tick(game, (vec){0, 1});
    assert_true(cart->angle > 0.1f);
    yard_destroy(game);
}

static void the_bridge_bears_the_cart_which_wakes_only_what_it_hits(void **state) {
    (void)state;
    yard *game = yard_create(0, 1, 1);
    play(game, 2, &HANDS_OFF);
    assert_int_equal(crates_between(game, DITCH_EDGE, game->right).asleep, 10);
    for (int frame = 0; frame < 10 * TICK_RATE && !game->has_crossed; frame++) {
        yard_tick(game, yard_bot(game));
        assert_true(game->things[game->cart].at.y > -1.5f);
    }
    assert_true(game->has_crossed);
    assert_int_equal(crates_between(game, DITCH_EDGE, game->right).asleep, 0);
    assert_int_equal(crates_between(game, YARD_LEFT, -25).asleep, 45);
    play(game, 10, NULL);
    assert_true(game->things[game->cart].at.x < -DITCH_EDGE);
    assert_false(game->is_broken);
    yard_destroy(game);
}

static void the_bridge_bears_a_few_enemies(void **state) {
    (void)state;
    yard *game = yard_create(16, 1, 1);
    float most = 0;
    for (int second = 0; second < 25; second++) {
        play(game, 1, &HANDS_OFF);
        most = fmaxf(most, game->strain * BRIDGE_STRENGTH);
    }
    assert_true(most > 400); /* They did get on to it. */
    assert_false(game->is_broken);
    yard_destroy(game);
}

static void the_horde_breaks_the_bridge_and_overruns_the_yard(void **state) {
    (void)state;
    yard *game = yard_create(ENEMIES, 1, 1);
    play(game, 10, NULL);
    assert_true(game->has_crossed);
    assert_false(game->is_broken);
    assert_int_equal(crates_between(game, YARD_LEFT, -25).asleep, 45);
    play(game, 25, NULL);
    assert_true(game->is_broken);
    /* Each half still hangs from its bank. */
    const thing *planks = game->things + game->first_plank;
    assert_true(length(minus(planks[0].at, (vec){-DITCH_EDGE, 0})) < 0.8f);
    assert_true(length(minus(planks[PLANKS - 1].at, (vec){DITCH_EDGE, 0})) < 0.8f);
    assert_true(length(minus(planks[PLANKS / 2].at, planks[PLANKS / 2 - 1].at)) > 2);
    assert_between(yard_count_invaders(game), ENEMIES / 3, ENEMIES);
    assert_int_equal(crates_between(game, YARD_LEFT, -25).asleep, 0);
    yard_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_it_stands_and_sleeps),
        cmocka_unit_test(the_cart_drives_brakes_and_tilts),
        cmocka_unit_test(the_bridge_bears_the_cart_which_wakes_only_what_it_hits),
        cmocka_unit_test(the_bridge_bears_a_few_enemies),
        cmocka_unit_test(the_horde_breaks_the_bridge_and_overruns_the_yard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The horde game does what it says. */
#include "horde/horde.h"

#include "../support/assertions.h"

enum { ENEMIES = 10000, FRAMES = 120 };

/* By the even-odd rule on the ring, and so without the pieces that Swath cut it into. */
static bool is_in_room_wall(vec point) {
    bool inside = false;
    for (size_t i = 0; i < ROOM_CORNERS; i++) {
        vec a = horde_room[i], b = horde_room[(i + 1) % ROOM_CORNERS];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

static bool is_inside(const thing *wall, vec point) {
    vec offset = minus(point, wall->at), half = horde_kinds[wall->kind].corners[0];
    if (square_length(offset) > 20 * 20) return false;
    if (wall->kind == ROOM) return is_in_room_wall(offset);
    float x = fabsf(offset.x * cosf(wall->angle) + offset.y * sinf(wall->angle));
    float y = fabsf(offset.y * cosf(wall->angle) - offset.x * sinf(wall->angle));
    vec beyond = {fmaxf(x - fabsf(half.x), 0), fmaxf(y - fabsf(half.y), 0)};
    return length(beyond) <= wall->radius;
}

static void check_places(const horde *game) {
    size_t stacked = 0;
    const thing *end = game->things + game->count;
    for (const thing *t = game->things; t < end; t++) {
        assert_ptr_equal(thing_of(game, SWATH_INDEX(game->ids[t - game->things])), t);
        if (t->layer != ENEMY_LAYER) continue;
        for (size_t w = 0; w < game->wall_count; w++)
            assert_false(is_inside(&game->things[w], t->at));
        if (t->kind != BLOB) continue;
        for (const thing *other = t + 1; other < end; other++)
            stacked += other->kind == BLOB && length(minus(t->at, other->at)) < t->radius;
    }
    /* Two that have just spawned may share a spot for a moment. */
    assert_between(stacked, 0, ENEMIES / 1000);
}

static void a_game_has_all_its_parts(void **state) {
    (void)state;
    horde *game = horde_create(ENEMIES, 1, 1);
    assert_int_equal(game->enemies, ENEMIES);
    for (int frame = 0; frame < FRAMES; frame++) horde_tick(game, horde_bot(game));

    const horde_totals *t = &game->totals;
    assert_true(t->kills >= 200 * FRAMES && t->bullet_hits > t->kills);
    assert_true(t->contacts && t->gems);
    assert_true(t->aura_hits > 0);
    assert_true(t->blade_hits > 0);
    assert_int_equal(game->enemies, ENEMIES + t->spawns - t->kills);
    assert_between(game->enemies, ENEMIES * 99 / 100, ENEMIES);
    check_places(game);
    horde_destroy(game);
}

/* Adds an enemy that outlives the test to a game without any. */
static uint32_t add_tough_enemy(horde *game, float x) {
    thing enemy = horde_make(game, BLOB, (vec){x, 0});
    enemy.health = 1000;
    horde_add(game, &enemy, 1);
    game->wanted_enemies = ++game->enemies;
    return SWATH_INDEX(game->ids[game->count - 1]);
}

static void the_aura_hurts_once_and_knocks_back(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    uint32_t enemy = add_tough_enemy(game, 6);
    horde_tick(game, (vec){0, 0});
    horde_tick(game, (vec){0, 0});
    assert_int_equal(thing_of(game, enemy)->health, 999);
    assert_int_equal(game->totals.aura_hits, 1);
    assert_true(thing_of(game, enemy)->at.x > 6.1f);
    horde_destroy(game);
}

/* The gun is silenced by removing its bullets before they fly. */
static void tick_unarmed(horde *game, vec move) {
    horde_tick(game, move);
    for (thing *t = game->things; t < game->things + game->count; t++)
        if (t->kind == BULLET) t->health = 0;
    horde_remove_dead(game);
}

static void knock_back_lasts_and_wears_off(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    uint32_t enemy = add_tough_enemy(game, -1.5f);
    for (int frame = 0; frame < TICK_RATE / 4; frame++) tick_unarmed(game, (vec){0, 0});
    assert_true(thing_of(game, enemy)->at.x < -4);
    bool returns = false;
    for (int frame = 0; frame < 3 * TICK_RATE && !returns; frame++) {
        float before = thing_of(game, enemy)->at.x;
        tick_unarmed(game, (vec){0, 0});
        returns = thing_of(game, enemy)->at.x > before;
    }
    assert_true(returns);
    horde_destroy(game);
}

static void the_aura_and_blade_stay_on_a_player_who_meets_a_wall(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    for (int frame = 0; frame < 5 * TICK_RATE; frame++) {
        horde_tick(game, (vec){-1, 0});
        const thing *player = player_of(game);
        assert_true(length(minus(player[AURA].at, player->at)) == 0);
        assert_true(length(minus(player[BLADE].at, player->at)) == 0);
    }
    /* It has stopped against the tiles that end at x = -29. */
    assert_true(length(minus(player_of(game)->at, (vec){-29 + 0.9f, 0})) < 0.05f);
    horde_destroy(game);
}

static void the_blade_strikes_once_in_each_turn(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    uint32_t enemy = add_tough_enemy(game, -10);
    const uint32_t pinned = SWATH_STATIC;
    check(swath_set_bodies(game->world, 1, &game->ids[game->count - 1],
                           SWATH_ARGS(swath_bodies, .motion = &pinned)));
    /* It starts a quarter of a turn short of the enemy, and makes nearly three. */
    for (int frame = 0; frame < 3 * TICK_RATE; frame++) tick_unarmed(game, (vec){0, 0});
    assert_int_equal(game->totals.blade_hits, 3);
    assert_int_equal(thing_of(game, enemy)->health, 1000 - 3 * 4);
    horde_destroy(game);
}

static void the_player_walks_into_the_room_and_not_through_it(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    for (int frame = 0; frame < 8 * TICK_RATE; frame++) horde_tick(game, (vec){1, 0});
    /* The room is at (34, -2). The player slides along the spur in its far wall. */
    assert_true(length(minus(player_of(game)->at, (vec){34 + 9 - 0.9f, -2 + 3.5f})) < 0.5f);
    horde_destroy(game);
}

static void a_surrounded_player_walks(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    /* Without its aura's reach, nothing but the player itself makes room. */
    const float no_reach = 0;
    check(swath_set_bodies(game->world, 1, &game->ids[game->wall_count + AURA],
                           SWATH_ARGS(swath_bodies, .radius = &no_reach)));
    for (int row = -12; row <= 12; row++)
        for (int column = -12; column <= 12; column++) {
            thing enemy = horde_make(game, BLOB, (vec){(float)column, (float)row});
            enemy.health = 1000;
            if (length(enemy.at) < 1.4f) continue;
            horde_add(game, &enemy, 1);
            game->wanted_enemies = ++game->enemies;
        }
    for (int frame = 0; frame < TICK_RATE; frame++) tick_unarmed(game, (vec){0, 0});
    assert_true(length(player_of(game)->at) < 0.01f);
    assert_true(player_of(game)->health < FULL_HEALTH);
    for (int frame = 0; frame < TICK_RATE; frame++) tick_unarmed(game, (vec){1, 0});
    assert_true(player_of(game)->at.x > 0.9f * horde_kinds[PLAYER].speed);
    horde_destroy(game);
}

static void a_bullet_pierces_as_many_as_it_may(void **state) {
    (void)state;
    horde *game = horde_create(0, 1, 1);
    uint32_t row[3];
    for (int i = 0; i < 3; i++) row[i] = add_tough_enemy(game, -12 + 1.5f * (float)i);
    thing bullet = horde_make(game, BULLET, (vec){-14, 0});
    bullet.velocity.x = 5.5f * TICK_RATE;
    bullet.health = 2;
    horde_add(game, &bullet, 1);
    horde_tick(game, (vec){0, 0});
    for (int i = 0; i < 3; i++)
        assert_int_equal(thing_of(game, row[i])->health, i < 2 ? 999 : 1000);
    assert_int_equal(game->spark_count, 2);
    assert_true(length(minus(game->sparks[0], (vec){-12.5f, 0})) < 0.01f);
    horde_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_has_all_its_parts),
        cmocka_unit_test(the_aura_hurts_once_and_knocks_back),
        cmocka_unit_test(knock_back_lasts_and_wears_off),
        cmocka_unit_test(the_aura_and_blade_stay_on_a_player_who_meets_a_wall),
        cmocka_unit_test(the_blade_strikes_once_in_each_turn),
        cmocka_unit_test(the_player_walks_into_the_room_and_not_through_it),
        cmocka_unit_test(a_surrounded_player_walks),
        cmocka_unit_test(a_bullet_pierces_as_many_as_it_may),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

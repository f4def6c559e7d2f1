/* What there is in the game, what happens when it meets, and where it starts. */
#include "horde.h"

// clang-format off
const kind horde_kinds[KINDS] = {
    /*          layer         motion           radius mass  speed health       lifetime */
    [PLAYER] = {PLAYER_LAYER, SWATH_DYNAMIC,   0.9f,  1,    9,    FULL_HEALTH, 0,   1, {{0, 0}}},
    [AURA]   = {AURA_LAYER,   SWATH_KINEMATIC, 7,     1,    0,    1,           0,   1, {{0, 0}}},
    /* It turns about the player's centre, and its corners lie to one side of that. */
    [BLADE]  = {BLADE_LAYER,  SWATH_KINEMATIC, 0,     1,    0,    1,           0,   4,
                {{0, 7.5f}, {0.8f, 9}, {0, 13}, {-0.8f, 9}}},
    [BULLET] = {BULLET_LAYER, SWATH_KINEMATIC, 0.5f,  1,    90,   20,          40,  1, {{0, 0}}},
    [GEM]    = {GEM_LAYER,    SWATH_KINEMATIC, 0,     1,    0,    1,           240, 4,
                {{0.3f, 0}, {0, 0.45f}, {-0.3f, 0}, {0, -0.45f}}},
    [BLOB]   = {ENEMY_LAYER,  SWATH_DYNAMIC,   0.5f,  1,    4,    1,           0,   1, {{0, 0}}},
    [BAT]    = {ENEMY_LAYER,  SWATH_DYNAMIC,   0,     0.7f, 6,    1,           0,   3,
                {{0.65f, 0}, {-0.35f, 0.55f}, {-0.35f, -0.55f}}},
    [CRATE]  = {ENEMY_LAYER,  SWATH_DYNAMIC,   0,     1.5f, 3.5f, 2,           0,   4,
                {{0.43f, 0.43f}, {-0.43f, 0.43f}, {-0.43f, -0.43f}, {0.43f, -0.43f}}},
    [WORM]   = {ENEMY_LAYER,  SWATH_DYNAMIC,   0.3f,  1,    5,    1,           0,   2,
                {{-0.35f, 0}, {0.35f, 0}}},
    [BRUTE]  = {ENEMY_LAYER,  SWATH_DYNAMIC,   0,     4,    3,    12,          0,   6,
                {{1, 0}, {0.5f, 0.87f}, {-0.5f, 0.87f}, {-1, 0}, {-0.5f, -0.87f}, {0.5f, -0.87f}}},
    [TILE]   = {WALL_LAYER,   SWATH_STATIC,    0,     1,    0,    1,           0,   4,
                {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}},
    [FENCE]  = {WALL_LAYER,   SWATH_STATIC,    0.5f,  1,    0,    1,           0,   2,
                {{-5, 0}, {5, 0}}},
    [PILLAR] = {WALL_LAYER,   SWATH_STATIC,    2.5f,  1,    0,    1,           0,   1, {{0, 0}}},
    [ROOM]   = {WALL_LAYER,   SWATH_STATIC,    0,     1,    0,    1,           0,   0, {{0, 0}}},
};
// clang-format on

static const float SAFE_DISTANCE = 9, SPAWN_DISTANCE = 55, ENEMY_SPACING = 1.3f;
static const float BLADE_SPIN = 6; /* Radians a second. */

enum { BATCH = 1024 };

static void set_rules(swath_world *world) {
    static const uint32_t actions[LAYERS][LAYERS] = {
        [PLAYER_LAYER][ENEMY_LAYER] = SWATH_SEPARATE | SWATH_REPORT,
        [PLAYER_LAYER][WALL_LAYER] = SWATH_SEPARATE,
        [AURA_LAYER][ENEMY_LAYER] = SWATH_EVENTS,
        [AURA_LAYER][GEM_LAYER] = SWATH_REPORT,
        [BLADE_LAYER][ENEMY_LAYER] = SWATH_SWEPT,
        [BULLET_LAYER][ENEMY_LAYER] = SWATH_SWEPT,
        [BULLET_LAYER][WALL_LAYER] = SWATH_SWEPT,
        [ENEMY_LAYER][ENEMY_LAYER] = SWATH_SEPARATE,
        [ENEMY_LAYER][WALL_LAYER] = SWATH_SEPARATE,
    };
    for (uint32_t a = 0; a < LAYERS; a++)
        for (uint32_t b = a; b < LAYERS; b++) {
            uint32_t chosen = actions[a][b] ? actions[a][b] : SWATH_IGNORE;
            check(swath_set_rule(world, a, b, SWATH_ARGS(swath_rule, .actions = chosen)));
        }
}

static thing make_enemy(horde *game, vec at) {
    static const uint32_t mix[] = {BLOB, BLOB, BLOB, BLOB, BLOB, BAT, CRATE, WORM};
    if (one_in(&game->random, 100)) return horde_make(game, BRUTE, at);
    const size_t choices = COUNT_OF(mix);
    thing made =
        horde_make(game, mix[(size_t)random_between(&game->random, 0, (float)choices)], at);
    made.angle = random_between(&game->random, -3, 3);
    return made;
}

/* The aura and the blade are parts of the player, so every step carries them along. */
static void add_player(horde *game) {
    thing hero[PLAYER_THINGS];
    for (uint32_t k = 0; k < PLAYER_THINGS; k++) hero[k] = horde_make(game, k, (vec){0, 0});
    horde_add(game, hero, PLAYER_THINGS);
    const swath_id *ids = game->ids + game->wall_count;
    const swath_id parts[] = {ids[AURA], ids[BLADE]}, parents[] = {ids[PLAYER], ids[PLAYER]};
    check(swath_attach(game->world, COUNT_OF(parts), parts, parents));
    check(swath_set_bodies(game->world, 1, &ids[BLADE],
                           SWATH_ARGS(swath_bodies, .angular_velocity = &BLADE_SPIN)));
}

/* Adds those of the enemies that stand on free ground, up to the number that is wanted. */
static void add_where_free(horde *game, thing *enemies, size_t count) {
    swath_bodies shapes = horde_columns(enemies);
    const swath_filter *anything_solid =
        SWATH_ARGS(swath_filter, .layers = 1U << ENEMY_LAYER | 1U << WALL_LAYER, .max_hits = 1);
    const swath_hits *hits;
    check(swath_query_shapes(game->world, game->query, count, &shapes, anything_solid, &hits));

    uint32_t kept = 0;
    for (size_t i = 0; i < count && game->enemies + kept < game->wanted_enemies; i++)
        if (hits->first[i] == hits->first[i + 1]) enemies[kept++] = enemies[i];
    horde_add(game, enemies, kept);
    game->enemies += kept;
}

/* The horde starts in a spiral round the player. */
static void muster(horde *game) {
    thing enemies[BATCH];
    vec direction = {1, 0};
    float distance = SAFE_DISTANCE;
    while (game->enemies < game->wanted_enemies) {
        for (size_t i = 0; i < BATCH; i++) {
            float turn = ENEMY_SPACING / distance;
            direction = unit(along(direction, (vec){-direction.y, direction.x}, turn));
            distance += ENEMY_SPACING * turn / 6.283f;
            enemies[i] = make_enemy(game, scaled(direction, distance));
        }
        add_where_free(game, enemies, BATCH);
    }
}

static void spawn_in_ring(horde *game, float inner, float outer) {
    uint32_t missing = game->wanted_enemies - game->enemies;
    if (missing == 0) return;
    thing enemies[BATCH];
    size_t tries = missing < BATCH / 5 ? 5 * missing : BATCH;
    for (size_t i = 0; i < tries; i++) {
        float distance = random_between(&game->random, inner, outer);
        vec at = along(player_of(game)->at, random_direction(&game->random), distance);
        enemies[i] = make_enemy(game, at);
    }
    add_where_free(game, enemies, tries);
}

/* New enemies rise near the player, in the gaps that the fallen have left. Those that find no room
 * there join at the back. */
void horde_reinforce(horde *game) {
    uint32_t before = game->enemies;
    float back = SPAWN_DISTANCE + 0.7f * sqrtf((float)game->wanted_enemies);
    spawn_in_ring(game, SAFE_DISTANCE, SPAWN_DISTANCE);
    spawn_in_ring(game, back, back + SPAWN_DISTANCE);
    game->totals.spawns += game->enemies - before;
}

horde *horde_create(uint32_t enemies, uint64_t seed, uint32_t threads) {
    horde *game = zeroed(1, sizeof *game);
    game->wanted_enemies = enemies;
    game->random = seed;
    check(swath_create(SWATH_ARGS(swath_options, .threads = threads), &game->world));
    check(swath_create_query(game->world, &game->query));
    set_rules(game->world);
    for (size_t k = 0; k < KINDS; k++) {
        const kind *of = &horde_kinds[k];
        /* A circle needs no shape: it is shape zero, a point, with a radius. A room has many. */
        if (of->corner_count <= 1) continue;
        check(swath_add_shape(game->world, of->corner_count, (const float *)of->corners,
                              &game->shapes[k]));
    }

    horde_build_map(game);
    add_player(game);
    muster(game);
    return game;
}

void horde_destroy(horde *game) {
    swath_destroy_query(game->query);
    swath_destroy(game->world);
    free(game->things);
    free(game->ids);
    free(game->place_of_index);
    free(game);
}

/* One frame of the game: steer, step, read what met what, and then spawn and shoot. */
#include "horde.h"

enum { BULLETS_A_FRAME = 48, AURA_DAMAGE = 1, BLADE_DAMAGE = 4, GEM_HEALING = 5, MAX_DROPS = 64 };

static const float GUN_REACH = 50, BULLET_PUSH = 4, AURA_PUSH = 12, BLADE_PUSH = 20;

/* The gun reloads for the last third of each second, which is when enemies get close. */
static void shoot(horde *game) {
    if (game->frame % TICK_RATE >= 2 * TICK_RATE / 3) return;
    const swath_hits *targets = horde_nearest(game, ENEMY_LAYER, GUN_REACH, BULLETS_A_FRAME);
    vec from = player_of(game)->at;
    thing bullets[BULLETS_A_FRAME];
    for (size_t i = 0; i < targets->count; i++) {
        vec way = unit(minus(thing_of(game, targets->body[i])->at, from));
        bullets[i] = horde_make(game, BULLET, from);
        bullets[i].velocity = scaled(way, horde_kinds[BULLET].speed);
    }
    horde_add(game, bullets, targets->count);
}

/* Walkers only say where they wish to go, which leaves their velocity to crowds and knock-back. */
static void steer(horde *game, vec move) {
    thing *player = player_of(game);
    player->wish = scaled(unit(move), square_length(move) > 0 ? horde_kinds[PLAYER].speed : 0);
    for (thing *t = player; t < game->things + game->count; t++)
        if (t->layer == ENEMY_LAYER)
            t->wish = scaled(unit(minus(player->at, t->at)), horde_kinds[t->kind].speed);
}

/* Walls are left out: a static body costs nothing as long as it is not set. */
static void step(horde *game) {
    thing *t = player_of(game);
    const swath_id *ids = game->ids + game->wall_count;
    size_t count = game->count - game->wall_count;
    check(swath_set_bodies(game->world, count, ids,
                           SWATH_ARGS(swath_bodies, .stride = sizeof *t,
                                      .target_velocity_x = &t->wish.x,
                                      .target_velocity_y = &t->wish.y)));
    check(swath_step(game->world, 1.0f / TICK_RATE));
    check(swath_get_bodies(
        game->world, count, ids,
        SWATH_ARGS(swath_bodies_out, .stride = sizeof *t, .x = &t->at.x, .y = &t->at.y)));
    check(swath_get_bodies(game->world, 1, &ids[BLADE],
                           SWATH_ARGS(swath_bodies_out, .angle = &t[BLADE].angle)));

    swath_stats stats = {.struct_size = sizeof stats};
    check(swath_get_stats(game->world, &stats));
    game->totals.contacts += stats.contacts;
}

/* Knock-back is added to the enemy's velocity, and its steering wears that off. */
static void hurt(horde *game, thing *enemy, int damage, vec push) {
    enemy->health -= damage;
    if (enemy->health <= 0) return;
    const swath_id *id = &game->ids[enemy - game->things];
    vec velocity;
    check(swath_get_bodies(
        game->world, 1, id,
        SWATH_ARGS(swath_bodies_out, .velocity_x = &velocity.x, .velocity_y = &velocity.y)));
    velocity = along(velocity, push, 1 / enemy->mass);
    check(swath_set_bodies(
        game->world, 1, id,
        SWATH_ARGS(swath_bodies, .velocity_x = &velocity.x, .velocity_y = &velocity.y)));
}

static void land_bullet(horde *game, thing *bullet, thing *target) {
    if (target->layer == WALL_LAYER) {
        bullet->health = 0;
        return;
    }
    hurt(game, target, 1, scaled(unit(bullet->velocity), BULLET_PUSH));
    bullet->health--;
    game->totals.bullet_hits++;
}

/* Impacts come in the order of time, so a bullet that is spent hits nothing further on. */
static void land_blows(horde *game) {
    const swath_impacts *impacts = swath_get_impacts(game->world);
    game->spark_count = 0;
    for (size_t i = 0; i < impacts->count; i++) {
        thing *weapon = thing_of(game, impacts->a[i]), *target = thing_of(game, impacts->b[i]);
        if (weapon->health <= 0 || target->health <= 0) continue;
        if (game->spark_count < MAX_SPARKS)
            game->sparks[game->spark_count++] = (vec){impacts->point_x[i], impacts->point_y[i]};
        if (impacts->layer_a[i] == BULLET_LAYER) {
            land_bullet(game, weapon, target);
            continue;
        }
        vec normal = {impacts->normal_x[i], impacts->normal_y[i]};
        hurt(game, target, BLADE_DAMAGE, scaled(normal, BLADE_PUSH));
        game->totals.blade_hits++;
    }
}

/* Only the aura's rule asks for events, so every begin event is an enemy that enters it. */
static void burn_intruders(horde *game) {
    const swath_events *entries = swath_get_begin_events(game->world);
    for (size_t i = 0; i < entries->count; i++) {
        thing *aura = thing_of(game, entries->a[i]), *enemy = thing_of(game, entries->b[i]);
        hurt(game, enemy, AURA_DAMAGE, scaled(unit(minus(enemy->at, aura->at)), AURA_PUSH));
    }
    game->totals.aura_hits += entries->count;
}

static void touch_player(horde *game) {
    const swath_contacts *contacts = swath_get_contacts(game->world);
    swath_range gems, bites;
    check(swath_get_range(game->world, SWATH_CONTACTS, AURA_LAYER, GEM_LAYER, &gems));
    check(swath_get_range(game->world, SWATH_CONTACTS, PLAYER_LAYER, ENEMY_LAYER, &bites));
    for (size_t i = gems.first; i < gems.end; i++) thing_of(game, contacts->b[i])->health = 0;
    game->totals.gems += gems.end - gems.first;

    thing *player = player_of(game);
    player->health += GEM_HEALING * (int)(gems.end - gems.first) - (int)(bites.end - bites.first);
    if (player->health <= 0) game->totals.player_deaths++;
    if (player->health <= 0 || player->health > FULL_HEALTH) player->health = FULL_HEALTH;
}

static void bury(horde *game) {
    thing drops[MAX_DROPS];
    size_t drop_count = 0;
    for (thing *t = player_of(game); t < game->things + game->count; t++) {
        uint32_t lifetime = horde_kinds[t->kind].lifetime;
        if (lifetime && ++t->age == lifetime) t->health = 0;
        if (t->health > 0 || t->layer != ENEMY_LAYER) continue;
        game->enemies--;
        game->totals.kills++;
        if (one_in(&game->random, 100) && drop_count < MAX_DROPS)
            drops[drop_count++] = horde_make(game, GEM, t->at);
    }
    horde_remove_dead(game);
    horde_add(game, drops, drop_count);
}

void horde_tick(horde *game, vec move) {
    steer(game, move);
    step(game);
    land_blows(game);
    burn_intruders(game);
    touch_player(game);
    bury(game);
    horde_reinforce(game);
    shoot(game);
    game->frame++;
}

uint64_t horde_hash(const horde *game) {
    uint64_t hash = game->random;
    for (const thing *t = game->things; t < game->things + game->count; t++) {
        const float values[] = {t->at.x, t->at.y, t->wish.x, t->wish.y, (float)t->health};
        hash = hash_floats(hash_word(hash, t->kind), values, COUNT_OF(values));
    }
    return hash;
}

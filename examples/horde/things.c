/* Keeps the game's array of things and Swath's bodies in step. */
#include "horde.h"

/* Seconds from rest to full speed. Enemies are sluggish, so a knock-back lasts a while. */
static const float PLAYER_RUN_UP = 0.05f, ENEMY_RUN_UP = 0.7f;

/* The player outranks the horde, and so walks through a crowd that could otherwise pin it. */
thing horde_make(const horde *game, uint32_t kind, vec at) {
    const struct kind *k = &horde_kinds[kind];
    return (thing){.at = at,
                   .acceleration = k->speed / (kind == PLAYER ? PLAYER_RUN_UP : ENEMY_RUN_UP),
                   .radius = k->radius,
                   .mass = k->mass,
                   .shape = game->shapes[kind],
                   .layer = k->layer,
                   .motion = k->motion,
                   .rank = kind == PLAYER,
                   .kind = kind,
                   .health = k->health};
}

swath_bodies horde_columns(const thing *things) {
    return *SWATH_ARGS(swath_bodies, .stride = sizeof *things, .x = &things->at.x,
                       .y = &things->at.y, .velocity_x = &things->velocity.x,
                       .velocity_y = &things->velocity.y, .angle = &things->angle,
                       .radius = &things->radius, .mass = &things->mass, .shape = &things->shape,
                       .layer = &things->layer, .motion = &things->motion, .rank = &things->rank,
                       .max_acceleration = &things->acceleration);
}

void horde_add(horde *game, const thing *things, size_t count) {
    size_t first = game->count;
    game->count += count;
    game->things = grown(game->things, &game->thing_capacity, game->count, sizeof *game->things);
    game->ids = grown(game->ids, &game->id_capacity, game->count, sizeof *game->ids);
    memcpy(game->things + first, things, count * sizeof *things);

    swath_bodies columns = horde_columns(things);
    check(swath_add_bodies(game->world, count, &columns, game->ids + first));
    game->place_of_index = grown(game->place_of_index, &game->index_capacity,
                                 swath_index_limit(game->world), sizeof *game->place_of_index);
    for (size_t i = first; i < game->count; i++)
        game->place_of_index[SWATH_INDEX(game->ids[i])] = (uint32_t)i;
}

/* Swaps the dead to the end, where their ids make one batch. */
void horde_remove_dead(horde *game) {
    size_t old_count = game->count;
    for (size_t i = old_count; i-- > game->wall_count + PLAYER_THINGS;) {
        if (game->things[i].health > 0) continue;
        size_t last = --game->count;
        swath_id dead = game->ids[i];
        game->things[i] = game->things[last];
        game->ids[i] = game->ids[last];
        game->ids[last] = dead;
        game->place_of_index[SWATH_INDEX(game->ids[i])] = (uint32_t)i;
    }
    check(swath_remove_bodies(game->world, old_count - game->count, game->ids + game->count));
}

/* The bodies of a layer that are nearest to the player, nearest first. */
const swath_hits *horde_nearest(horde *game, uint32_t layer, float reach, uint32_t count) {
    vec at = player_of(game)->at;
    const swath_hits *hits;
    check(swath_query_nearest(game->world, game->query, 1,
                              SWATH_ARGS(swath_bodies, .x = &at.x, .y = &at.y, .radius = &reach),
                              SWATH_ARGS(swath_filter, .layers = 1U << layer, .max_hits = count),
                              &hits));
    return hits;
}

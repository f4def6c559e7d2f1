/* The bot walks to the nearest gem that no wall hides. */
#include "horde.h"

enum { CHOICES = 8 };

vec horde_bot(horde *game) {
    struct ray {
        vec from, travel;
    } rays[CHOICES];
    vec at = player_of(game)->at;
    const swath_hits *gems = horde_nearest(game, GEM_LAYER, 40, CHOICES);
    size_t count = gems->count;
    for (size_t i = 0; i < count; i++)
        rays[i] = (struct ray){at, minus(thing_of(game, gems->body[i])->at, at)};

    const swath_hits *walls;
    check(swath_query_casts(
        game->world, game->query, count,
        SWATH_ARGS(swath_bodies, .stride = sizeof *rays, .x = &rays->from.x, .y = &rays->from.y,
                   .velocity_x = &rays->travel.x, .velocity_y = &rays->travel.y),
        SWATH_ARGS(swath_filter, .layers = 1U << WALL_LAYER, .max_hits = 1), &walls));
    for (size_t i = 0; i < count; i++)
        if (walls->first[i] == walls->first[i + 1]) return rays[i].travel;
    return (vec){0, 0};
}

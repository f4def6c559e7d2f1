/* Bots. Like people, they know only what is in their view. */
#include "state.h"

enum { TICKS_PER_THOUGHT = 6 };

/* How much a player whose cells weigh `mass` wants to go there; negative to flee. */
static float appeal(const blob *thing, float mass, float square_distance) {
    float worth = thing->mass;
    if (thing->kind == VIRUS) return 0;
    if (thing->kind == CELL && mass < 1.1f * thing->mass)
        worth = thing->mass > 1.1f * mass ? -mass : 0;
    return worth / (square_distance + 25);
}

static void think(arena *game, uint32_t p) {
    player *bot = &game->players[p];
    float mass = bot->mass / (float)bot->cells, strongest = 0;
    uint32_t chosen = 0;
    for (size_t i = 0; i < bot->seen_count; i++) {
        uint32_t slot = bot->seen[i];
        const blob *thing = &game->blobs[slot];
        if (thing->kind == CELL && owner_of(slot) == p) continue;
        float urge = appeal(thing, mass, square_length(minus(thing->at, bot->centre)));
        /* A view has no order, so the slot breaks ties. */
        if (fabsf(urge) > fabsf(strongest) || (fabsf(urge) == fabsf(strongest) && slot < chosen)) {
            strongest = urge;
            chosen = slot;
        }
    }
    if (strongest == 0) {
        bot->target = random_in_square(&game->random, game->half_side);
        return;
    }
    const blob *thing = &game->blobs[chosen];
    bot->target = along(bot->centre, unit(minus(thing->at, bot->centre)), strongest > 0 ? 40 : -40);
    bot->split = thing->kind == CELL && mass > 2.5f * thing->mass && one_in(&game->random, 8);
    bot->eject = one_in(&game->random, 30);
}

void arena_steer_bots(arena *game) {
    uint32_t first = (uint32_t)(game->tick % TICKS_PER_THOUGHT);
    for (uint32_t p = first; p < game->player_count; p += TICKS_PER_THOUGHT)
        if (!game->players[p].human && game->players[p].cells) think(game, p);
}

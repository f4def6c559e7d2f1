/* The server of a cell-eating game, played by bots. It runs on Swath, or on plain loops over all
 * pairs; the two give the same ticks, to the last bit. Errors end the process with a message. */
#ifndef ARENA_H
#define ARENA_H

#include <stdbool.h>
#include <stdint.h>

typedef struct arena arena;

typedef struct arena_settings {
    uint32_t players; /* At least 1. */
    uint32_t food;
    uint32_t threads; /* Zero is Swath's default. The all-pairs version uses one. */
    uint64_t seed;
    bool all_pairs;
} arena_settings;

/* How often each thing has happened since the start. */
typedef struct arena_totals {
    uint64_t food_eaten, ejected_eaten, cells_eaten, viruses_hit;
    uint64_t splits, ejections, separations, deaths;
    uint64_t contested; /* Meals that came too late: one of the two was already eaten. */
    uint64_t seen;      /* Things in a player's view, summed over players and ticks. */
} arena_totals;

arena *arena_create(const arena_settings *settings);
void arena_destroy(arena *game);

/* Advances by a thirtieth of a second, and gives each player a new view. */
void arena_tick(arena *game);

/* Covers every body and every view. */
uint64_t arena_hash(const arena *game);

const arena_totals *arena_get_totals(const arena *game);

#endif

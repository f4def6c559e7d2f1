/* The arena's state, and what its parts ask of each other. */
#ifndef ARENA_STATE_H
#define ARENA_STATE_H

#include "arena.h"
#include "common/basics.h"

enum { MAX_CELLS = 16, EJECTED_PER_PLAYER = 4, TICK_RATE = 30 };

/* Also the layers in Swath. */
enum { CELL, EJECTED, VIRUS, FOOD, KINDS };

/* Anything round. It keeps one slot in the arena's array for good, alive or not. */
typedef struct blob {
    vec at, drift; /* Drift is the speed left over from a split or an ejection. */
    float mass, radius;
    uint32_t kind;
    bool alive;
    bool bursting; /* It has just covered a virus. */
    bool changed;  /* It is in the arena's list of changes. */
} blob;

typedef struct player {
    bool human;
    vec target; /* The input, with the next two. */
    bool split, eject;
    uint32_t cells, ticks_dead;
    float mass;
    vec centre, reach;           /* Its view is the box from centre - reach to centre + reach. */
    size_t first_seen, end_seen; /* Its part of the arena's `seen`. */
} player;

typedef struct meeting {
    uint32_t cell, other; /* Slots. */
} meeting;

/* Finds what is near what. It may offer more than the rules take, and in any order. */
typedef struct finder {
    void *(*create)(const arena *game, uint32_t threads);
    void (*destroy)(void *self);
    void (*find_meetings)(void *self, arena *game); /* Calls arena_meet. */
    void (*find_views)(void *self, arena *game);    /* Calls arena_see, player by player. */
} finder;

extern const finder arena_on_swath, arena_on_all_pairs;

struct arena {
    const finder *finder;
    void *finder_state;
    uint64_t random, tick;
    float half_side;
    player *players;
    uint32_t player_count;
    /* Kind k has the slots from first[k] up to first[k + 1]. Each player has MAX_CELLS in a row. */
    blob *blobs;
    uint32_t first[KINDS + 1];
    uint32_t next_ejected;
    uint32_t *changes; /* Slots that changed since the views were last found. */
    size_t change_count;
    meeting *meetings;
    size_t meeting_count, meeting_capacity;
    uint32_t *seen; /* Slots: what a server would send to each player. */
    size_t seen_count, seen_capacity;
    arena_totals totals;
};

static inline uint32_t owner_of(uint32_t cell) {
    return cell / MAX_CELLS;
}

/* Adds the blob to the player's view if its centre is in it. */
static inline void arena_see(arena *game, player *viewer, uint32_t slot) {
    vec offset = minus(game->blobs[slot].at, viewer->centre);
    if (fabsf(offset.x) > viewer->reach.x || fabsf(offset.y) > viewer->reach.y) return;
    game->seen = grown(game->seen, &game->seen_capacity, game->seen_count + 1, sizeof *game->seen);
    if (viewer->end_seen == 0) viewer->first_seen = game->seen_count;
    game->seen[game->seen_count++] = slot;
    viewer->end_seen = game->seen_count;
}

/* rules.c */
void arena_meet(arena *game, uint32_t cell, uint32_t other);
void arena_settle_meetings(arena *game);
void arena_move(arena *game);
void arena_respawn(arena *game);
void arena_place(arena *game, uint32_t slot, vec at, vec drift, float mass);

/* bots.c */
void arena_steer_bots(arena *game);

#endif

/* The arena's state, and what its parts ask of each other. */
#ifndef ARENA_STATE_H
#define ARENA_STATE_H

#include "arena.h"
#include "common/basics.h"

enum { MAX_CELLS = 16, EJECTED_PER_PLAYER = 4, TICK_RATE = 30 };

/* From the middle of a view to its edges, at a zoom of 1. */
enum { VIEW_HALF_WIDTH = 16, VIEW_HALF_HEIGHT = 9 };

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
    vec centre; /* Of its view, with the next. */
    float zoom;
    uint32_t *seen; /* The slots of the blobs that touch its view, in no order. */
    size_t seen_count, seen_capacity;
} player;

typedef struct meeting {
    uint32_t cell, other; /* Slots. */
} meeting;

/* Finds what is near what. It may offer more meetings than the rules take, and in any order. */
typedef struct finder {
    void *(*create)(const arena *game, uint32_t threads);
    void (*destroy)(void *self);
    void (*find_meetings)(void *self, arena *game); /* Calls arena_meet. */
    void (*find_views)(void *self, arena *game);    /* Brings each player's `seen` up to date. */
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
    arena_totals totals;
};

static inline uint32_t owner_of(uint32_t cell) {
    return cell / MAX_CELLS;
}

static inline vec reach_of(const player *viewer) {
    return scaled((vec){VIEW_HALF_WIDTH, VIEW_HALF_HEIGHT}, viewer->zoom);
}

/* A server would tell the player of each call of these two. */
static inline void enter_view(player *viewer, uint32_t slot) {
    viewer->seen =
        grown(viewer->seen, &viewer->seen_capacity, viewer->seen_count + 1, sizeof *viewer->seen);
    viewer->seen[viewer->seen_count++] = slot;
}

static inline void leave_view(player *viewer, uint32_t slot) {
    size_t i = 0;
    while (viewer->seen[i] != slot) i++;
    viewer->seen[i] = viewer->seen[--viewer->seen_count];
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

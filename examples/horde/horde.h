/* A horde survivor: the game's state, and what its parts ask of each other. */
#ifndef HORDE_H
#define HORDE_H

#include "common/basics.h"

enum { TICK_RATE = 60, FULL_HEALTH = 1000, MAX_SPARKS = 256 };

/* Of two bodies that meet, Swath lists the one with the lower layer as `a`. */
enum {
    PLAYER_LAYER,
    AURA_LAYER,
    BLADE_LAYER,
    BULLET_LAYER,
    ENEMY_LAYER,
    GEM_LAYER,
    WALL_LAYER,
    LAYERS
};

enum {
    PLAYER,
    AURA,
    BLADE,
    BULLET,
    GEM,
    BLOB,
    BAT,
    CRATE,
    WORM,
    BRUTE,
    TILE,
    FENCE,
    PILLAR,
    ROOM,
    KINDS
};

/* The player and its parts are the first kinds, and lie in that order in the array of things. */
enum { PLAYER_THINGS = BLADE + 1 };

typedef struct kind {
    uint32_t layer, motion;
    float radius, mass, speed;
    int health;        /* A bullet's is how many enemies it pierces. */
    uint32_t lifetime; /* In frames; zero for no end. */
    size_t corner_count;
    vec corners[6];
} kind;

extern const kind horde_kinds[KINDS];

/* Swath reads the members down to `rank` in place, through a stride, and writes `at`. */
typedef struct thing {
    vec at;
    vec velocity; /* The one that it starts with, which a bullet keeps. */
    vec wish;     /* The velocity that it steers towards. */
    float acceleration, angle, radius, mass;
    swath_shape shape;
    uint32_t layer, motion, rank;
    uint32_t kind, age;
    int health;
} thing;

typedef struct horde_totals {
    uint64_t contacts, bullet_hits, aura_hits, blade_hits, kills, spawns, gems, player_deaths;
} horde_totals;

typedef struct horde {
    swath_world *world;
    swath_query *query;
    swath_shape shapes[KINDS];
    /* Walls, then the player, then its aura and blade, then the rest in no order. */
    thing *things;
    swath_id *ids; /* Of each thing. */
    size_t count, wall_count, thing_capacity, id_capacity;
    uint32_t *place_of_index; /* From a body index to its place in `things`. */
    size_t index_capacity;
    uint32_t enemies, wanted_enemies, frame;
    vec sparks[MAX_SPARKS]; /* Where bullets and the blade struck in the last frame. */
    size_t spark_count;
    uint64_t random;
    horde_totals totals;
} horde;

static inline thing *player_of(const horde *game) {
    return &game->things[game->wall_count];
}

static inline thing *thing_of(const horde *game, uint32_t body_index) {
    return &game->things[game->place_of_index[body_index]];
}

/* level.c */
horde *horde_create(uint32_t enemies, uint64_t seed, uint32_t threads);
void horde_destroy(horde *game);
void horde_reinforce(horde *game);

/* map.c. A room's wall is this ring, as several things of the kind ROOM at one place. */
enum { ROOM_CORNERS = 19 };
extern const vec horde_room[ROOM_CORNERS];
void horde_build_map(horde *game);

/* rules.c. `move` is the way that the player wants to go, or zero. */
void horde_tick(horde *game, vec move);
uint64_t horde_hash(const horde *game);

/* bot.c */
vec horde_bot(horde *game);

/* things.c. Pointers to things last until the next call of horde_add or horde_remove_dead. */
thing horde_make(const horde *game, uint32_t kind, vec at);
swath_bodies horde_columns(const thing *things);
void horde_add(horde *game, const thing *things, size_t count);
void horde_remove_dead(horde *game);
const swath_hits *horde_nearest(horde *game, uint32_t layer, float reach, uint32_t count);

#endif

/* Ordinary worlds, each with a twin that does the same work in a form that is easy for Swath. */
#ifndef PERF_CLIFF_WORLDS_H
#define PERF_CLIFF_WORLDS_H

#include "cliffs/dungeon.h"

#include <stdbool.h>
#include <swath/swath.h>

typedef struct cliff_body cliff_body;

/* A world, or its twin. The two number their movers alike. */
typedef struct cliff_world {
    bool is_twin;
    uint32_t size, dimensions;
    uint64_t rng;
    swath_world *world;
    swath_query *query;
    cliff_body *bodies; /* as they were added, the static ones last */
    swath_id *ids;
    size_t count, capacity, movers;
    swath_range unmatched; /* the twin's contacts that the world rightly lacks in this frame */
    dungeon *dungeon;      /* if not NULL, it has added the bodies itself */
} cliff_world;

typedef struct cliff {
    const char *name, *twin;
    void (*build)(cliff_world *w);
    void (*run)(cliff_world *w, size_t frame);
    uint32_t dimensions;
    bool rewinds; /* left alone, its movers would drift out of the state that is to be timed */
    bool has_same_contacts;
    bool has_rare_work; /* only a mean over many frames shows its cost */
} cliff;

enum { CLIFFS = 12 };
extern const cliff cliffs[CLIFFS];

/* On one thread. `size` is about the number of bodies. */
cliff_world cliff_create(const cliff *c, bool is_twin, uint32_t size, uint64_t seed);
void cliff_destroy(cliff_world *w);

/* Gives the movers their first positions and velocities again. */
void cliff_rewind(const cliff_world *w);

#endif

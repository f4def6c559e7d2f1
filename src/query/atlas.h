/* The tiles that queries search. They are apart from a frame's, so that no query changes what a
 * frame finds, and are built only once something asks. */
#ifndef QUERY_ATLAS_H
#define QUERY_ATLAS_H

#include "../collide/standing.h"
#include "../core/lock.h"
#include "tree.h"

/* For each table of bodies, the settled tiles and then the recent ones. */
enum { ATLAS_SETS = 4 };

/* All zeros but for the workshop's memory is an atlas that has yet to be built. */
typedef struct atlas {
    standing_set table[2];
    box_tree trees[ATLAS_SETS];
    size_t waste; /* Shared: the time that trees would have saved, in records looked at. */
    workshop shop;
    lock guard;
} atlas;

/* The lie of the land on some layers. It only steers a search, and holds every body there. */
typedef struct terrain {
    size_t entries;
    box bounds;
    double spacing;     /* A guess at how far apart most bodies are; positive. */
    item_layout shaped; /* Of the records that have a shape. */
} terrain;

static inline const tile_set *atlas_tiles(const atlas *map, size_t set) {
    return set % 2 ? &map->table[set / 2].recent : &map->table[set / 2].settled;
}

/* Brings the tiles up to date with the kernels and threads of `like`. Several threads may
 * call it at once, and read the tiles when it has succeeded. `treeless` gets the number of entries
 * that have no tree; the trees may be read only if that is zero. */
INTERNAL swath_status atlas_refresh(atlas *map, const workshop *like, const scene *bodies,
                                    size_t *treeless);

/* Builds the trees that an up-to-date atlas lacks. Several threads may call it at once. */
INTERNAL swath_status atlas_plant(atlas *map, const float_mode *caller);

INTERNAL terrain atlas_survey(const atlas *map, uint32_t layers);
INTERNAL void atlas_release(atlas *map, heap *memory);

/* Lends a workshop the kernels and threads of another, but not its memory. */
static inline void workshop_follow(workshop *shop, const workshop *like) {
    shop->kernels = like->kernels;
    shop->team.threads = like->team.threads;
    shop->team.user = like->team.user;
    shop->team.parallel_for = like->team.parallel_for;
}

#endif

/* Rooms and corridors cut out of square tiles, and enemies that steer into their walls. */
#ifndef PERF_CLIFF_DUNGEON_H
#define PERF_CLIFF_DUNGEON_H

#include <stdbool.h>
#include <swath/swath.h>

typedef struct dungeon dungeon;

typedef struct dungeon_plan {
    uint32_t enemies, tiles;
    bool is_merged; /* the same walls, as a few large boxes */
    uint64_t seed;
} dungeon_plan;

/* Fills an empty 2D world, and steps it by `dt` until the enemies have reached the walls. */
dungeon *dungeon_create(swath_world *world, dungeon_plan plan, float dt);
void dungeon_destroy(dungeon *d);

/* Removes 100 tiles from all over the map, and puts back those that the last call removed. */
void dungeon_edit(dungeon *d);

/* Compares the last step with the map, and must follow every step. Returns the fault, or NULL. */
const char *dungeon_check(dungeon *d);

#endif

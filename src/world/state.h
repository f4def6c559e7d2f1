/* What a world is made of. */
#ifndef WORLD_STATE_H
#define WORLD_STATE_H

#include "../collide/detect.h"
#include "../dynamics/events.h"
#include "../dynamics/step.h"
#include "../query/query_index.h"

/* Indices of removed bodies wait for two frames, so that results which name them stay clear. */
typedef struct index_pool {
    buffer free, waiting;
    size_t free_count, waiting_count;
    size_t waited_once; /* The first so many have seen one frame. */
} index_pool;

typedef struct shape_slot {
    uint32_t generation; /* The high half of its handle. */
    uint32_t users;      /* Its bodies, and one for its handle. */
    uint32_t next_free;
    bool has_handle;
} shape_slot;

typedef struct shape_pool {
    buffer slots;
    size_t slot_count, live;
    uint32_t first_free; /* Zero if none is. */
} shape_pool;

/* What the last frame that succeeded left for the caller. */
typedef struct frame_results {
    list contacts, begins, ends, impacts;
    contact_details details;
    buffer impulses;
    swath_contacts view;
    swath_events begin_view, end_view;
    swath_impacts impact_view;
    size_t candidates;
    stopwatch time;
} frame_results;

typedef struct box_pairing {
    tile_set tiles;
    collector found;
    list pairs;
    swath_pairs view;
} box_pairing;

enum { MOST_TRIALS = 24 };

typedef struct thread_trials {
    uint32_t threads[MOST_TRIALS];
    double seconds[MOST_TRIALS], paced_seconds[MOST_TRIALS], paced_cpu_seconds[MOST_TRIALS];
    swath_tuning view;
} thread_trials;

struct swath_world {
    heap memory;
    uint32_t isa;
    frame_context frame;
    float_mode caller; /* Of the call under way, if it changes the world. */

    scene bodies;
    index_pool indices;
    shape_pool shapes;
    buffer refs; /* Of the bodies that a call names. */

    detector finder;
    contact_details next_details;
    stepper dynamics;
    event_tracker events;
    frame_results last;
    box_pairing boxes;
    query_index map;
    thread_trials trials;
    buffer frame_times;
};

/* Starts a call that changes the world: sets Swath's floating-point mode, and keeps the caller's
 * for its callbacks. */
static inline void world_enter(swath_world *world) {
    world->caller = float_mode_enter();
    world->memory.caller = world->frame.team.caller = &world->caller;
}

/* Ends it, and passes its status on. */
static inline swath_status world_leave(swath_world *world, swath_status status) {
    world->memory.caller = world->frame.team.caller = NULL;
    float_mode_leave(world->caller);
    return status;
}

#endif

/* What a world is made of. Its data is of four kinds, and the struct that a buffer lies in says
 * whether it is saved, trimmed and freed. */
#ifndef WORLD_STATE_H
#define WORLD_STATE_H

#include "../collide/detect.h"
#include "../dynamics/events.h"
#include "../dynamics/rest.h"
#include "../dynamics/sleep_set.h"
#include "../dynamics/step.h"
#include "../geometry/shapes/decompose.h"
#include "../query/query_index.h"

/* Indices of removed bodies wait for two frames, so that results which name them stay clear. */
typedef struct index_pool {
    word_array free, waiting;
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
    ARRAY(shape_slot) slots;
    size_t slot_count, live;
    uint32_t first_free; /* Zero if none is. */
} shape_pool;

typedef struct broken_list {
    ARRAY(swath_joint) ids;
    word_array a, b;
} broken_list;

/* What the last frame that succeeded left for the caller. */
typedef struct frame_results {
    list contacts, begins, ends;
    impact_list impacts;
    contact_details details;
    float_array impulses;
    swath_contacts view;
    swath_events begin_view, end_view;
    swath_impacts impact_view;
    broken_list broken;
    swath_broken_joints broken_view;
    size_t candidates;
    stopwatch time;
} frame_results;

enum { MOST_TRIALS = 24 };

typedef struct thread_trials {
    uint32_t threads[MOST_TRIALS];
    double seconds[MOST_TRIALS], paced_seconds[MOST_TRIALS], paced_cpu_seconds[MOST_TRIALS];
    swath_tuning view;
} thread_trials;

/* All that decides the world's future: saved and hashed. */
typedef struct world_state {
    scene bodies;
    index_pool indices;
    shape_pool shapes;
    physics settings;
    pair_table pairs;
    sleep_set sleep;
} world_state;

/* Derived from the state. Any may be dropped at any time, and no result depends on it. */
typedef struct world_caches {
    tile_cache statics;
    query_index queries;
    pair_lookup pairs;
} world_caches;

/* What the caller may be reading. */
typedef struct world_results {
    frame_results last;
    list box_pairs;
    swath_pairs box_pair_view;
    thread_trials trials;
    ARRAY(swath_shape) pieces;
    swath_pieces piece_view;
} world_results;

typedef struct staged_slot {
    shape_slot slot;
    uint32_t corners;
    bool is_listed; /* As free. */
    bool is_new;    /* `core` and `line` were just built. Otherwise the world has them already. */
    outline *core;
    shape_line line;
    shape_measures measures;
} staged_slot;

/* What a restore makes of a snapshot before it changes anything. */
typedef struct restore_scratch {
    ARRAY(rule_table) rules;
    ARRAY(body_place) places;
    ARRAY(staged_slot) slots;
    float_array vertices; /* Of one shape. */
    size_t slot_count;
    uint32_t first_free;
    word_array by_index;
    ARRAY(uint64_t) sorted_pairs;
    pair_table pairs;
    part_table parts;
    joint_table joints;
    sleep_set sleep;
} restore_scratch;

/* The islands that a frame is waking, and what it takes to undo that. */
typedef struct waking {
    word_array left_rows; /* The ref that each of the `moved` bodies had. */
    size_t moved, rounds;
    pair_table old_pairs;
    bool has_old_pairs;
    bool has_due, has_staged; /* Some island is due; some is due or moved. */
    bool is_near_sleepers;    /* Some pair within the margin could wake one. */
} waking;

/* A shape that has no slot yet. */
typedef struct built_shape {
    outline *core;
    shape_line line;
} built_shape;

typedef struct concave_scratch {
    decomposition parts;
    ARRAY(built_shape) shapes;
} concave_scratch;

/* Means nothing between calls, and is kept so that a settled scene allocates nothing. All zeros,
 * but for the frame's memory, kernels and team, is as good as any. */
typedef struct world_scratch {
    frame_context frame;
    word_array refs; /* Of the bodies that a call names. */
    detector finder;
    contact_details details;
    stepper dynamics;
    waking wakes;
    resting_islands resting;
    pair_update pairs;
    tile_set box_tiles;
    collector box_pairs;
    keyed_array frame_times;
    restore_scratch restoring;
    concave_scratch concave;
    ARRAY(joint) joints; /* Those that a call adds or sets. */
    broken_list broken;
    float_array old_speeds; /* From before each impulse of a call. */
} world_scratch;

struct swath_world {
    heap memory;
    uint32_t isa;
    size_t max_contacts;
    float_mode caller; /* Of the call under way, if it changes the world. */
    world_state state;
    world_caches caches;
    world_results results;
    world_scratch scratch;
};

static inline frame_inputs world_frame_inputs(swath_world *world, stopwatch *watch) {
    return (frame_inputs){&world->scratch.frame, &world->state.bodies, &world->caches.statics,
                          world->max_contacts, watch};
}

/* Starts a call that changes the world: sets Swath's floating-point mode, and keeps the caller's
 * for its callbacks. */
static inline void world_enter(swath_world *world) {
    world->caller = float_mode_enter();
    world->memory.caller = world->scratch.frame.team.caller = &world->caller;
}

/* Ends it, and passes its status on. */
static inline swath_status world_leave(swath_world *world, swath_status status) {
    world->memory.caller = world->scratch.frame.team.caller = NULL;
    float_mode_leave(world->caller);
    return status;
}

#endif

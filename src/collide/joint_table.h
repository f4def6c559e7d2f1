/* The joints of a 2D world. */
#ifndef COLLIDE_JOINT_TABLE_H
#define COLLIDE_JOINT_TABLE_H

#include "../core/heap.h"

#include <swath/joints.h>

/* What a step leaves in a joint. */
typedef struct joint_load {
    float kept[3];          /* Where the solver starts from next time. */
    float force[2], torque; /* On body b; the torque is about its anchor. */
} joint_load;

/* Its members mean what those of swath_joints do, with every default filled in. */
typedef struct joint {
    uint32_t kind, flags;
    uint32_t body[2]; /* Indices. */
    float anchor[2][2], axis[2], angle;
    float lower, upper;
    float motor_speed, max_motor_force;
    float spring_frequency, spring_damping, spring_rest;
    float breaking_force, breaking_torque;
    joint_load load;
} joint;

#define NO_JOINT UINT32_MAX

/* Each body has a list of the ends of its joints, in no order that a result may depend on. An end
 * is 2 * slot + side + 1, and zero ends a list. */
typedef struct joint_link {
    uint32_t next, previous;
    uint32_t other; /* The body at the joint's other end. */
} joint_link;

typedef struct joint_list {
    uint32_t first, count;
} joint_list;

/* An id is a generation in its high half, and a slot in its low one. */
typedef struct joint_slot {
    uint32_t row; /* Where its id is in `ids`. */
    joint_link link[2];
} joint_slot;

typedef struct joint_table {
    size_t count, slot_count;
    ARRAY(joint) rows; /* Their order is state, since it reaches the solver. */
    /* One for each slot: those of the rows, then the last ids of the free slots in order of use. */
    ARRAY(swath_joint) ids;
    ARRAY(joint_slot) slots;
    ARRAY(joint_list) lists; /* By body index, as far as any body has a joint. */
    word_array leaving;      /* Has room for every row, so that removing a body cannot fail. */
} joint_table;

/* Its row, or NO_JOINT for an id that is stale. */
static inline uint32_t joint_find(const joint_table *joints, swath_joint id) {
    if ((uint32_t)id >= joints->slot_count) return NO_JOINT;
    const uint32_t row = joints->slots.data[(uint32_t)id].row;
    return row < joints->count && joints->ids.data[row] == id ? row : NO_JOINT;
}

static inline joint_link *joint_link_at(const joint_table *joints, uint32_t end) {
    return &joints->slots.data[(end - 1) / 2].link[(end - 1) % 2];
}

static inline uint32_t joint_count_of(const joint_table *joints, uint32_t index) {
    return index < ARRAY_ROOM(&joints->lists) ? joints->lists.data[index].count : 0;
}

/* Both of its bodies are below this. */
static inline size_t joint_index_limit(const joint *of) {
    return (size_t)(of->body[0] > of->body[1] ? of->body[0] : of->body[1]) + 1;
}

/* For two bodies that both have joints. It walks those of the one that has fewer. */
INTERNAL bool joint_excludes_pair(const joint_table *joints, uint32_t a, uint32_t b);

/* Whether a joint without SWATH_JOINED_MEET is between the two. */
static inline bool excluded_by_joint(const joint_table *joints, uint32_t a, uint32_t b) {
    return joints->count && joint_count_of(joints, a) && joint_count_of(joints, b) &&
           joint_excludes_pair(joints, a, b);
}

/* Makes room for so many rows and slots in all, and for joints of bodies below `index_limit`. */
INTERNAL swath_status joint_reserve(joint_table *joints, heap *memory, size_t rows, size_t slots,
                                    size_t index_limit);

/* Appends a row, and gives it a new id. It may take a new slot. */
INTERNAL swath_joint joint_append(joint_table *joints, const joint *added);
/* Appends a row whose id is in `ids` already. */
INTERNAL void joint_place(joint_table *joints, const joint *added);

/* The last row fills each gap. Skips ids that are stale, as one that comes twice is. */
INTERNAL void joint_remove_ids(joint_table *joints, size_t count, const swath_joint *ids);
/* For a body that has joints. */
INTERNAL void joint_remove_all_of(joint_table *joints, uint32_t index);
/* Forgets every joint and every id. */
INTERNAL void joint_clear(joint_table *joints);

#endif

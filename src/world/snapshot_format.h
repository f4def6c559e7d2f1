/* What the writer and the reader of snapshots agree on. docs/snapshots.md describes the format. */
#ifndef WORLD_SNAPSHOT_FORMAT_H
#define WORLD_SNAPSHOT_FORMAT_H

#include "../core/little_endian.h"
#include "columns.h"
#include "state.h"

/* Four letters as the word that spells them in a file. */
#define FOUR_LETTERS(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

enum {
    SNAPSHOT_MAGIC = FOUR_LETTERS('S', 'W', 'T', 'H'),
    SNAPSHOT_MAGIC_2 = FOUR_LETTERS('S', 'N', 'A', 'P'),
    SNAPSHOT_VERSION = 1
};

/* In words. */
enum { HEADER_MAGIC, HEADER_VERSION = 2, HEADER_DIMENSIONS, HEADER_SIZE, HEADER_WORDS = 6 };
enum { SECTION_HEADER_WORDS = 3, TRAILER_WORDS = 2 };

enum {
    SECTION_PHYSICS = FOUR_LETTERS('P', 'H', 'Y', 'S'),
    SECTION_RULES = FOUR_LETTERS('R', 'U', 'L', 'E'),
    SECTION_SHAPES = FOUR_LETTERS('S', 'H', 'A', 'P'),
    SECTION_FREE_SLOTS = FOUR_LETTERS('S', 'L', 'O', 'T'),
    SECTION_GENERATIONS = FOUR_LETTERS('G', 'E', 'N', 'S'),
    SECTION_FREE = FOUR_LETTERS('F', 'R', 'E', 'E'),
    SECTION_WAITING = FOUR_LETTERS('W', 'A', 'I', 'T'),
    SECTION_ROWS = FOUR_LETTERS('R', 'O', 'W', 'S'),
    SECTION_COLUMN = FOUR_LETTERS('C', 'O', 'L', 'M'),
    SECTION_PAIRS = FOUR_LETTERS('P', 'A', 'I', 'R'),
    SECTION_PARTS = FOUR_LETTERS('P', 'A', 'R', 'T'),
    SECTION_JOINT_IDS = FOUR_LETTERS('J', 'I', 'D', 'S'),
    SECTION_JOINTS = FOUR_LETTERS('J', 'O', 'I', 'N'),
    SECTION_ISLANDS = FOUR_LETTERS('I', 'S', 'L', 'E'),
    SECTION_SLEEPERS = FOUR_LETTERS('S', 'L', 'E', 'P'),
    SECTION_SLEEPING_PAIRS = FOUR_LETTERS('S', 'P', 'A', 'R'),
    SECTION_CHANGED_WALLS = FOUR_LETTERS('W', 'A', 'L', 'L')
};

/* The record of a sleeping island. */
enum { ISLE_WOKEN, ISLE_MEMBERS, ISLE_PAIRS, ISLE_WORDS };

/* The words of a shape before its corners. */
enum { SLOT_GENERATION, SLOT_HAS_HANDLE, SLOT_CORNERS, SLOT_WORDS };

/* A record is these members of a struct, a word each. To save another, append it: it is zero in an
 * older file. Never remove or reorder one. */
static const size_t physics_record[] = {offsetof(physics, gravity), offsetof(physics, gravity) + 4,
                                        offsetof(physics, gravity) + 8,
                                        offsetof(physics, iterations)};

/* A rule's record is its two layers, and then each of these for others and for the same owner. */
static const size_t terms_record[] = {
    offsetof(rule_terms, actions), offsetof(rule_terms, restitution),
    offsetof(rule_terms, softness), offsetof(rule_terms, friction)};

static const size_t pair_record[] = {offsetof(pair_entry, a), offsetof(pair_entry, b),
                                     offsetof(pair_entry, flags), offsetof(pair_entry, impulse),
                                     offsetof(pair_entry, radii)};

/* Each part comes after its parent, and after the parts that were attached to that before it. */
static const size_t part_record[] = {
    offsetof(part_node, index),        offsetof(part_node, parent),
    offsetof(part_node, own_motion),   offsetof(part_node, offset),
    offsetof(part_node, offset) + 4,   offsetof(part_node, offset) + 8,
    offsetof(part_node, rotation),     offsetof(part_node, rotation) + 4,
    offsetof(part_node, rotation) + 8, offsetof(part_node, rotation) + 12};

static const size_t joint_record[] = {offsetof(joint, kind),
                                      offsetof(joint, flags),
                                      offsetof(joint, body[0]),
                                      offsetof(joint, body[1]),
                                      offsetof(joint, anchor[0][0]),
                                      offsetof(joint, anchor[0][1]),
                                      offsetof(joint, anchor[1][0]),
                                      offsetof(joint, anchor[1][1]),
                                      offsetof(joint, axis[0]),
                                      offsetof(joint, axis[1]),
                                      offsetof(joint, angle),
                                      offsetof(joint, lower),
                                      offsetof(joint, upper),
                                      offsetof(joint, motor_speed),
                                      offsetof(joint, max_motor_force),
                                      offsetof(joint, spring_frequency),
                                      offsetof(joint, spring_damping),
                                      offsetof(joint, spring_rest),
                                      offsetof(joint, breaking_force),
                                      offsetof(joint, breaking_torque),
                                      offsetof(joint, load.force[0]),
                                      offsetof(joint, load.force[1]),
                                      offsetof(joint, load.torque),
                                      offsetof(joint, load.kept[0]),
                                      offsetof(joint, load.kept[1]),
                                      offsetof(joint, load.kept[2])};

enum {
    JOINT_WORDS = sizeof joint_record / sizeof *joint_record,
    PART_WORDS = sizeof part_record / sizeof *part_record,
    PHYSICS_WORDS = sizeof physics_record / sizeof *physics_record,
    TERMS_WORDS = sizeof terms_record / sizeof *terms_record,
    RULE_WORDS = 2 + 2 * TERMS_WORDS,
    PAIR_WORDS = sizeof pair_record / sizeof *pair_record,
    LONG_PAIR_WORDS = PAIR_WORDS + EXTRA_WORDS /* With its extras, if any pair has some. */
};

_Static_assert(sizeof(physics) == sizeof(uint32_t[PHYSICS_WORDS]) &&
                   sizeof(rule_terms) == sizeof(uint32_t[TERMS_WORDS]) &&
                   sizeof(pair_entry) == sizeof(uint32_t[PAIR_WORDS]) &&
                   sizeof(joint) == sizeof(uint32_t[JOINT_WORDS]),
               "every member is in its record");

static inline uint32_t member_word(const void *owner, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)owner + offset, sizeof word);
    return word;
}

static inline void set_member_word(void *owner, size_t offset, uint32_t word) {
    memcpy((char *)owner + offset, &word, sizeof word);
}

/* A column that only the other number of dimensions offers is unused, or is derived. */
static inline bool column_is_saved(uint32_t column, uint32_t axes) {
    const column_info *info = column_properties(column);
    return info->saved_as && (info->member[axes - 2].name || !info->member[3 - axes].name);
}

#endif

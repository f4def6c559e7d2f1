/* The parts of swath_restore. Each `stage` function checks a part of a snapshot, leaves what it
 * makes of it in the world's scratch, and changes no state. Each `commit` function cannot fail. */
#ifndef WORLD_RESTORE_H
#define WORLD_RESTORE_H

#include "snapshot_sections.h"

/* In place of a ref, among the staged places. */
enum { STAGED_FREE = -2, STAGED_WAITING = -3 };

/* After stage_bodies. NO_REF for an index that has no body. */
static inline uint32_t staged_ref(const swath_world *world, const snapshot *saved, uint32_t index) {
    const uint32_t ref =
        index < saved->generations.count ? world->scratch.restoring.places.data[index].ref : NO_REF;
    return ref >= (uint32_t)STAGED_WAITING ? NO_REF : ref;
}

/* UINT32_MAX for an index that has no body. */
static inline uint32_t staged_motion(const swath_world *world, const snapshot *saved,
                                     uint32_t index) {
    const uint32_t ref = staged_ref(world, saved, index);
    if (ref == NO_REF) return UINT32_MAX;
    return saved_word(&world->state.bodies, &saved->table[ref_table(ref)], COLUMN_MOTION,
                      ref_row(ref));
}

/* Each reads and checks its part of a pair's record. After stage_bodies. */
INTERNAL swath_status read_saved_pair(const swath_world *world, const snapshot *saved,
                                      const record_span *records, size_t i, pair_entry *pair);
INTERNAL swath_status read_saved_extras(const record_span *records, size_t i, pair_extras *extras);

INTERNAL swath_status stage_slots(swath_world *world, const snapshot *saved);
/* After stage_slots, whose users it counts. */
INTERNAL swath_status stage_bodies(swath_world *world, const snapshot *saved);
/* After stage_bodies. */
INTERNAL swath_status stage_pairs(swath_world *world, const snapshot *saved);
INTERNAL swath_status stage_parts(swath_world *world, const snapshot *saved);
INTERNAL swath_status stage_joints(swath_world *world, const snapshot *saved);
/* After stage_parts and stage_joints. */
INTERNAL swath_status stage_sleep(swath_world *world, const snapshot *saved);
/* After stage_bodies. Whether or not it succeeds, commit_shapes or drop_outlines must follow. */
INTERNAL swath_status stage_outlines(swath_world *world, const snapshot *saved);
/* After stage_outlines. */
INTERNAL swath_status check_saved_scales(const swath_world *world, const snapshot *saved);
INTERNAL void drop_outlines(swath_world *world);

INTERNAL swath_status reserve_bodies(swath_world *world, const snapshot *saved);
/* Before commit_shapes, while it can still tell which outlines change. */
INTERNAL void commit_bodies(swath_world *world, const snapshot *saved);
INTERNAL void commit_shapes(swath_world *world);
INTERNAL void commit_joints(swath_world *world);
INTERNAL void commit_saved_sleep(swath_world *world);
/* After commit_bodies. */
INTERNAL void commit_parts(swath_world *world);

#endif

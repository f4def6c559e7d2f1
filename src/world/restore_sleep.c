/* Checks and restores a snapshot's sleeping islands. */
#include "restore.h"

static swath_status stage_changed_walls(swath_world *world, const snapshot *saved) {
    sleep_set *set = &world->scratch.restoring.sleep;
    for (size_t k = 0; k < saved->changed_walls.count; k++) {
        const uint32_t index = span_word(saved->changed_walls, k);
        if (index >= saved->generations.count || set->nodes.data[index].has_changed ||
            world->scratch.restoring.places.data[index].ref == (uint32_t)STAGED_FREE)
            return FAIL(SWATH_INVALID_ARGUMENT, "changed wall %u is no body, or comes twice",
                        index);
        set->nodes.data[index].has_changed = true;
        set->changed.data[set->changed_count++] = index;
    }
    return SWATH_OK;
}

static swath_status stage_member(swath_world *world, const snapshot *saved) {
    sleep_set *set = &world->scratch.restoring.sleep;
    const uint32_t index = span_word(saved->sleepers, set->member_count);
    if (staged_motion(world, saved, index) != SWATH_DYNAMIC ||
        ref_table(staged_ref(world, saved, index)) != STATICS || set->nodes.data[index].island)
        return FAIL(SWATH_INVALID_ARGUMENT, "body %u cannot sleep, or does so twice", index);
    set->nodes.data[index].island = (uint32_t)set->island_count;
    set->members.data[set->member_count++] = index;
    return SWATH_OK;
}

/* What an island that is not woken may have a pair with. */
static bool is_member_or_wall(const swath_world *world, const snapshot *saved,
                              const sleeping_island *of, uint32_t index) {
    const sleep_set *set = &world->scratch.restoring.sleep;
    const uint32_t motion = staged_motion(world, saved, index);
    return island_of_sleeper(set, index) == of || set->nodes.data[index].has_changed ||
           motion == SWATH_STATIC || motion == SWATH_KINEMATIC;
}

static swath_status stage_sleeping_pair(swath_world *world, const snapshot *saved,
                                        const sleeping_island *of) {
    sleep_set *set = &world->scratch.restoring.sleep;
    const size_t i = set->pair_count++;
    sleeping_pair *pair = &set->pairs.data[i];
    TRY(read_saved_pair(world, saved, &saved->sleeping_pairs, i, &pair->entry));
    TRY(read_saved_extras(&saved->sleeping_pairs, i, &pair->extras));
    for (int side = 0; side < 2; side++) {
        const uint32_t index = side ? pair->entry.b : pair->entry.a;
        if (!of->is_woken && !is_member_or_wall(world, saved, of, index))
            return FAIL(SWATH_INVALID_ARGUMENT,
                        "sleeping pair %zu: body %u is neither of its island nor a wall", i, index);
        set->nodes.data[index].may_support = true;
    }
    return SWATH_OK;
}

static swath_status stage_island(swath_world *world, const snapshot *saved) {
    sleep_set *set = &world->scratch.restoring.sleep;
    const size_t number = set->island_count++;
    const uint32_t woken = record_word(&saved->islands, number, ISLE_WOKEN);
    sleeping_island *read = &set->islands.data[number];
    *read = (sleeping_island){.first_member = set->member_count,
                              .first_pair = set->pair_count,
                              .member_count = record_word(&saved->islands, number, ISLE_MEMBERS),
                              .pair_count = record_word(&saved->islands, number, ISLE_PAIRS),
                              .is_woken = woken};
    if (woken > 1 || (!woken && read->member_count == 0) ||
        read->member_count > saved->sleepers.count - set->member_count ||
        read->pair_count > saved->sleeping_pairs.count - set->pair_count)
        return FAIL(SWATH_INVALID_ARGUMENT, "island %zu: its record is out of range", number);
    for (size_t k = 0; k < read->member_count; k++) TRY(stage_member(world, saved));
    for (size_t k = 0; k < read->pair_count; k++) TRY(stage_sleeping_pair(world, saved, read));
    set->has_woken |= read->is_woken;
    set->sleepers += read->member_count;
    set->asleep += woken ? 0 : read->member_count;
    return SWATH_OK;
}

static swath_status check_sleep_together(const swath_world *world, const snapshot *saved,
                                         uint32_t a, uint32_t b) {
    const sleep_set *set = &world->scratch.restoring.sleep;
    if (staged_motion(world, saved, a) != SWATH_DYNAMIC ||
        staged_motion(world, saved, b) != SWATH_DYNAMIC ||
        island_of_sleeper(set, a) == island_of_sleeper(set, b) ||
        !(is_asleep(set, a) || is_asleep(set, b)))
        return SWATH_OK;
    return FAIL(SWATH_INVALID_ARGUMENT,
                "bodies %u and %u are joined or attached, and do not sleep together", a, b);
}

static swath_status check_islands_are_whole(const swath_world *world, const snapshot *saved) {
    const restore_scratch *stage = &world->scratch.restoring;
    const saved_table *statics = &saved->table[STATICS];
    for (size_t row = 0; row < statics->indices.count; row++)
        if (saved_word(&world->state.bodies, statics, COLUMN_MOTION, row) == SWATH_DYNAMIC &&
            !island_of_sleeper(&stage->sleep, span_word(statics->indices, row)))
            return FAIL(SWATH_INVALID_ARGUMENT,
                        "body %u: its motion does not suit table %d, since it does not sleep",
                        span_word(statics->indices, row), STATICS);
    for (size_t k = 0; stage->sleep.asleep && k < stage->parts.count; k++)
        TRY(check_sleep_together(world, saved, stage->parts.nodes.data[k].index,
                                 stage->parts.nodes.data[k].root));
    for (size_t k = 0; stage->sleep.asleep && k < stage->joints.count; k++)
        TRY(check_sleep_together(world, saved, stage->joints.rows.data[k].body[0],
                                 stage->joints.rows.data[k].body[1]));
    return SWATH_OK;
}

swath_status stage_sleep(swath_world *world, const snapshot *saved) {
    sleep_set *set = &world->scratch.restoring.sleep;
    sleep_clear(set);
    if (saved->islands.count || saved->changed_walls.count) {
        TRY(sleep_reserve_indices(set, &world->memory, saved->generations.count));
        TRY(sleep_reserve(set, &world->memory, saved->islands.count, saved->sleepers.count,
                          saved->sleeping_pairs.count));
    }
    TRY(stage_changed_walls(world, saved));
    while (set->island_count < saved->islands.count) TRY(stage_island(world, saved));
    if (set->member_count < saved->sleepers.count || set->pair_count < saved->sleeping_pairs.count)
        return FAIL(SWATH_INVALID_ARGUMENT, "it has sleepers or sleeping pairs of no island");
    return check_islands_are_whole(world, saved);
}

void commit_saved_sleep(swath_world *world) {
    sleep_set *set = &world->state.sleep, *staged = &world->scratch.restoring.sleep;
    ARRAY_SWAP(&world->memory, &set->islands, &staged->islands);
    ARRAY_SWAP(&world->memory, &set->members, &staged->members);
    ARRAY_SWAP(&world->memory, &set->pairs, &staged->pairs);
    ARRAY_SWAP(&world->memory, &set->nodes, &staged->nodes);
    ARRAY_SWAP(&world->memory, &set->changed, &staged->changed);
    set->island_count = staged->island_count;
    set->member_count = staged->member_count;
    set->pair_count = staged->pair_count;
    set->changed_count = staged->changed_count;
    set->sleepers = staged->sleepers;
    set->asleep = staged->asleep;
    set->has_woken = staged->has_woken;
    set->gone = 0;
}

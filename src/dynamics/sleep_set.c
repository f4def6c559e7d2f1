#include "sleep_set.h"

swath_status sleep_reserve_indices(sleep_set *set, heap *memory, size_t index_limit) {
    TRY(ARRAY_EXTEND(memory, &set->nodes, index_limit));
    return ARRAY_EXTEND(memory, &set->changed, index_limit);
}

swath_status sleep_reserve(sleep_set *set, heap *memory, size_t islands, size_t members,
                           size_t pairs) {
    TRY(ARRAY_EXTEND(memory, &set->islands, set->island_count + islands));
    TRY(ARRAY_EXTEND(memory, &set->members, set->member_count + members));
    return ARRAY_EXTEND(memory, &set->pairs, set->pair_count + pairs);
}

void sleep_clear(sleep_set *set) {
    if (set->nodes.data) memset(set->nodes.data, 0, set->nodes.raw.size);
    set->island_count = set->member_count = set->pair_count = set->changed_count = 0;
    set->gone = set->sleepers = set->asleep = 0;
    set->has_woken = false;
}

void sleep_wake(sleep_set *set, uint32_t index) {
    sleeping_island *own = island_of_sleeper(set, index);
    if (!own || own->is_woken) return;
    own->is_woken = set->has_woken = true;
    set->asleep -= own->member_count;
}

void sleep_wake_layers(sleep_set *set, const scene *bodies, uint32_t layers) {
    const body_table *statics = &bodies->table[STATICS];
    const uint32_t *tags = table_words(statics, COLUMN_TAG);
    for (size_t row = 0; set->asleep && row < statics->count; row++)
        if (layers >> tag_layer(tags[row]) & 1) sleep_wake(set, tag_index(tags[row]));
}

static void note_changed_wall(sleep_set *set, const joint_table *joints, uint32_t index) {
    if (set->nodes.data[index].has_changed) return;
    set->nodes.data[index].has_changed = true;
    set->changed.data[set->changed_count++] = index;
    for (uint32_t end = joint_count_of(joints, index) ? joints->lists.data[index].first : 0; end;
         end = joint_link_at(joints, end)->next)
        sleep_wake(set, joint_link_at(joints, end)->other);
}

void sleep_disturb(sleep_set *set, const scene *bodies, uint32_t index) {
    if (!set->asleep || set->nodes.data[index].has_changed) return;
    if (island_of_sleeper(set, index)) {
        sleep_wake(set, index);
        return;
    }
    note_changed_wall(set, &bodies->joints, index);
    const part_node *top = part_find(&bodies->parts, index);
    for (const part_node *node = top; node; node = part_after(&bodies->parts, top, node))
        note_changed_wall(set, &bodies->joints, node->index);
}

void sleep_leave(sleep_set *set, uint32_t index) {
    sleep_wake(set, index);
    set->nodes.data[index].island = 0;
    set->sleepers--;
}

void sleep_drop(sleep_set *set, sleeping_island *moved) {
    for (size_t k = 0; k < moved->member_count; k++) {
        const uint32_t index = island_member(set, moved, k);
        if (index != NO_BODY) sleep_leave(set, index);
    }
    moved->stage = ISLAND_GONE;
    set->gone += (size_t)moved->member_count + moved->pair_count;
}

void sleep_compact(sleep_set *set) {
    const size_t count = set->island_count;
    set->island_count = set->member_count = set->pair_count = set->gone = 0;
    for (size_t number = 0; number < count; number++) {
        const sleeping_island *old = &set->islands.data[number];
        if (old->stage == ISLAND_GONE) continue;
        sleeping_island kept = *old;
        kept.first_member = set->member_count;
        kept.first_pair = set->pair_count;
        for (size_t k = 0; k < old->member_count; k++) {
            const uint32_t index = island_member(set, old, k);
            if (index == NO_BODY) continue;
            set->members.data[set->member_count++] = index;
            set->nodes.data[index].island = (uint32_t)set->island_count + 1;
        }
        kept.member_count = (uint32_t)(set->member_count - kept.first_member);
        for (size_t k = 0; k < old->pair_count; k++)
            set->pairs.data[set->pair_count++] = set->pairs.data[old->first_pair + k];
        set->islands.data[set->island_count++] = kept;
    }
}

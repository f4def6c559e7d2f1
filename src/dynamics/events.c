#include "events.h"

#include "../geometry/solid.h"
#include "motion.h"

static uint32_t key_actions(const scene *bodies, uint64_t key) {
    return scene_terms(bodies, layer_pair_rule(&bodies->rules, key_layers(key)), key_a(key),
                       key_b(key))
        ->actions;
}

static bool group_has_events(const scene *bodies, const list_group *group) {
    return rule_actions(layer_pair_rule(&bodies->rules, group->key)) & SWATH_EVENTS;
}

/* A pair that both touches and is swept comes twice. */
static swath_status list_touching(pair_set *touching, frame_context *frame, const scene *bodies,
                                  const list *contacts, const pair_set *swept) {
    const list_group *groups = contacts->groups.data;
    size_t room = swept ? swept->count : 0;
    for (size_t g = 0; g < contacts->group_count; g++)
        room += group_has_events(bodies, &groups[g]) ? groups[g].end - groups[g].first : 0;
    TRY(pair_set_reset(touching, frame->memory, room));
    for (size_t g = 0; g < contacts->group_count; g++) {
        if (!group_has_events(bodies, &groups[g])) continue;
        for (size_t i = groups[g].first; i < groups[g].end; i++) {
            uint64_t key =
                pair_key(groups[g].key % GROUP_UNLISTED, list_words(contacts, CONTACT_A)[i],
                         list_words(contacts, CONTACT_B)[i]);
            if (key_actions(bodies, key) & SWATH_EVENTS) pair_set_append(touching, key, 0);
        }
    }
    for (size_t i = 0; swept && i < swept->count; i++)
        if (key_actions(bodies, pair_entries(swept)[i].key) & SWATH_EVENTS)
            pair_set_append(touching, pair_entries(swept)[i].key, 0);
    return frame_sort(frame, pair_entries(touching), touching->count);
}

static uint32_t removal_flags(const scene *bodies, uint64_t key) {
    return (scene_ref(bodies, key_a(key)) == NO_REF ? SWATH_A_REMOVED : 0u) |
           (scene_ref(bodies, key_b(key)) == NO_REF ? SWATH_B_REMOVED : 0u);
}

/* Whether a pair that no longer touches is being kept apart, and has not yet left the gap. */
static bool is_resting(const scene *bodies, uint64_t key) {
    const uint32_t a = key_a(key), b = key_b(key), needed = SWATH_SEPARATE | SWATH_EVENTS;
    if (removal_flags(bodies, key) ||
        scene_layer(bodies, a) * SWATH_LAYERS + scene_layer(bodies, b) != key_layers(key))
        return false;
    const uint32_t ref_a = scene_ref(bodies, a), ref_b = scene_ref(bodies, b);
    if ((key_actions(bodies, key) & needed) != needed ||
        inverse_mass(bodies, ref_a) + inverse_mass(bodies, ref_b) == 0)
        return false;
    solid first = scene_solid(bodies, ref_a), second = scene_solid(bodies, ref_b);
    return solids_separate(bodies->exact, &first, &second).distance <=
           resting_gap(bodies, ref_a, ref_b, &first, &second);
}

static void add_event(list *events, uint64_t key, uint32_t flags) {
    list_words(events, EVENT_A)[events->count] = key_a(key);
    list_words(events, EVENT_B)[events->count] = key_b(key);
    list_words(events, EVENT_FLAGS)[events->count] = flags;
    list_append(events, key_layers(key), 1);
}

static void merge_pairs(event_tracker *tracker, const scene *bodies) {
    const keyed *now = pair_entries(&tracker->touching), *before = pair_entries(&tracker->open);
    for (size_t i = 0, j = 0; i < tracker->touching.count || j < tracker->open.count;) {
        uint64_t touching = i < tracker->touching.count ? now[i].key : UINT64_MAX;
        uint64_t open = j < tracker->open.count ? before[j].key : UINT64_MAX,
                 key = touching < open ? touching : open;
        if (key != open) add_event(&tracker->begins, key, 0);
        if (key == touching || is_resting(bodies, key))
            pair_set_append(&tracker->opened, key, 0);
        else
            add_event(&tracker->ends, key, removal_flags(bodies, key));
        while (i < tracker->touching.count && now[i].key == key) i++;
        j += key == open;
    }
}

swath_status find_events(event_tracker *tracker, frame_context *frame, const scene *bodies,
                         const list *contacts, const pair_set *swept) {
    if (!(bodies->rules.asked & SWATH_EVENTS) && tracker->open.count == 0) {
        list_clear(&tracker->begins);
        list_clear(&tracker->ends);
        tracker->opened.count = 0;
        return SWATH_OK;
    }
    TRY(list_touching(&tracker->touching, frame, bodies, contacts, swept));
    const size_t now = tracker->touching.count, before = tracker->open.count;
    TRY(pair_set_reset(&tracker->opened, frame->memory, now + before));
    TRY(list_reserve(&tracker->begins, frame->memory, EVENT_COLUMNS, now,
                     size_min(now, GROUP_UNLISTED)));
    TRY(list_reserve(&tracker->ends, frame->memory, EVENT_COLUMNS, before,
                     size_min(before, GROUP_UNLISTED)));
    merge_pairs(tracker, bodies);
    return SWATH_OK;
}

void events_release(event_tracker *tracker, heap *memory) {
    buffer_release(memory, &tracker->touching.entries);
    buffer_release(memory, &tracker->open.entries);
    buffer_release(memory, &tracker->opened.entries);
    list_release(&tracker->begins, memory);
    list_release(&tracker->ends, memory);
}

#include "events.h"

#include "../geometry/solid.h"
#include "motion.h"

enum { INDEX_BITS = TAG_LAYER_SHIFT - TAG_INDEX_SHIFT, INDEX_MASK = (1 << INDEX_BITS) - 1 };

typedef struct updating {
    pair_update *next;
    const scene *bodies;
    const frame_pairs *pairs;
    size_t change_count;
} updating;

static uint32_t pair_actions(const scene *bodies, uint32_t layers, uint32_t a, uint32_t b) {
    return scene_terms(bodies, layer_pair_rule(&bodies->rules, layers), a, b)->actions;
}

static bool group_has_events(const scene *bodies, const list_group *group) {
    return rule_actions(layer_pair_rule(&bodies->rules, group->key)) & SWATH_EVENTS;
}

static uint32_t removal_flags(const scene *bodies, const pair_entry *pair) {
    return (scene_ref(bodies, pair->a) == NO_REF ? SWATH_A_REMOVED : 0u) |
           (scene_ref(bodies, pair->b) == NO_REF ? SWATH_B_REMOVED : 0u);
}

static bool is_open_as(const pair_entry *pair, uint32_t layers) {
    return pair && (pair->flags & (PAIR_OPEN | PAIR_LAYERS)) == (PAIR_OPEN | layers);
}

/* The key sorts by layer pair, then by a, then by b. */
static void note_change(updating *job, const pair_entry *pair, uint32_t flags) {
    const uint64_t layers = pair->flags & PAIR_LAYERS;
    job->next->changes.data[job->change_count++] =
        (keyed){.key = (layers << INDEX_BITS | pair->a) << INDEX_BITS | pair->b, .value = flags};
}

static swath_status list_changes(updating *job, frame_context *frame, size_t room, list *events) {
    keyed *changes = job->next->changes.data;
    TRY(frame_sort(frame, changes, job->change_count));
    TRY(list_reserve(events, frame->memory, EVENT_COLUMNS, room, size_min(room, GROUP_UNLISTED)));
    for (size_t i = 0; i < job->change_count; i++) {
        list_words(events, EVENT_A)[i] = (uint32_t)(changes[i].key >> INDEX_BITS) & INDEX_MASK;
        list_words(events, EVENT_B)[i] = (uint32_t)changes[i].key & INDEX_MASK;
        list_words(events, EVENT_FLAGS)[i] = changes[i].value;
        list_append(events, (uint32_t)(changes[i].key >> 2 * INDEX_BITS), 1);
    }
    job->change_count = 0;
    return SWATH_OK;
}

static void keep_loaded_pairs(pair_table *table, const frame_pairs *pairs) {
    const uint32_t *a = list_words(pairs->solved, CONTACT_A),
                   *b = list_words(pairs->solved, CONTACT_B);
    pair_entry *entries = table->entries.data;
    size_t count = 0;
    for (size_t i = 0; i < pairs->solved->count; i++) {
        entries[count] = (pair_entry){.a = a[i], .b = b[i], .impulse = pairs->kept[i]};
        count += pairs->kept[i] > 0;
    }
    table->count = count;
}

static void carry_over(pair_table *table, const scene *bodies, const pair_table *last) {
    table->count = 0;
    for (size_t i = 0; i < last->count; i++) {
        pair_entry pair = last->entries.data[i];
        pair.flags &= PAIR_MET;
        if ((pair.flags || pair.impulse > 0) && !removal_flags(bodies, &pair))
            table->entries.data[table->count++] = pair;
    }
}

static void open_pair(updating *job, uint32_t layers, uint32_t a, uint32_t b) {
    if (!(pair_actions(job->bodies, layers, a, b) & SWATH_EVENTS)) return;
    pair_entry *pair = pair_insert(&job->next->table, &job->next->lookup, a, b);
    if (pair->flags & PAIR_OPEN) return;
    pair->flags |= PAIR_OPEN | layers;
    if (!is_open_as(pair_find(job->pairs->last, job->pairs->lookup, a, b), layers))
        note_change(job, pair, 0);
}

static void open_touching_pairs(updating *job) {
    const list *contacts = job->pairs->contacts;
    for (size_t g = 0; g < contacts->group_count; g++) {
        const list_group *group = &contacts->groups.data[g];
        if (!group_has_events(job->bodies, group)) continue;
        for (size_t i = group->first; i < group->end; i++)
            open_pair(job, group->key % GROUP_UNLISTED, list_words(contacts, CONTACT_A)[i],
                      list_words(contacts, CONTACT_B)[i]);
    }
    for (size_t i = 0; i < job->pairs->met_count; i++) {
        const pair_entry *met = &job->pairs->met[i];
        pair_entry *pair = pair_insert(&job->next->table, &job->next->lookup, met->a, met->b);
        pair->flags |= PAIR_MET;
        pair->radii = met->radii;
        open_pair(job, met->flags & PAIR_LAYERS, met->a, met->b);
    }
}

/* Whether a pair that no longer touches is being kept apart, and has not yet left the gap. */
static bool is_resting(const scene *bodies, const pair_entry *pair) {
    const uint32_t layers = pair->flags & PAIR_LAYERS, needed = SWATH_SEPARATE | SWATH_EVENTS;
    if (removal_flags(bodies, pair) ||
        scene_layer(bodies, pair->a) * SWATH_LAYERS + scene_layer(bodies, pair->b) != layers)
        return false;
    const uint32_t ref_a = scene_ref(bodies, pair->a), ref_b = scene_ref(bodies, pair->b);
    if ((pair_actions(bodies, layers, pair->a, pair->b) & needed) != needed ||
        inverse_mass(bodies, ref_a) + inverse_mass(bodies, ref_b) == 0)
        return false;
    solid first = scene_solid(bodies, ref_a), second = scene_solid(bodies, ref_b);
    return solids_separate(bodies->exact, &first, &second).distance <=
           resting_gap(bodies, ref_a, ref_b, &first, &second);
}

static void close_parted_pairs(updating *job) {
    pair_update *next = job->next;
    const pair_table *last = job->pairs->last;
    for (size_t i = 0; i < last->count; i++) {
        const pair_entry *pair = &last->entries.data[i];
        const uint32_t layers = pair->flags & PAIR_LAYERS;
        if (!(pair->flags & PAIR_OPEN) ||
            is_open_as(pair_find(&next->table, &next->lookup, pair->a, pair->b), layers))
            continue;
        if (is_resting(job->bodies, pair))
            pair_insert(&next->table, &next->lookup, pair->a, pair->b)->flags |= PAIR_OPEN | layers;
        else
            note_change(job, pair, removal_flags(job->bodies, pair));
    }
}

swath_status update_pairs(pair_update *next, frame_context *frame, const scene *bodies,
                          const frame_pairs *pairs) {
    size_t may_begin = pairs->met_count, may_end = 0;
    for (size_t g = 0; g < pairs->contacts->group_count; g++) {
        const list_group *group = &pairs->contacts->groups.data[g];
        may_begin += group_has_events(bodies, group) ? group->end - group->first : 0;
    }
    for (size_t i = 0; i < pairs->last->count; i++)
        may_end += (pairs->last->entries.data[i].flags & PAIR_OPEN) != 0;
    const size_t from_step = pairs->stepped ? pairs->solved->count : pairs->last->count;
    TRY(ARRAY_RESERVE(frame->memory, &next->table.entries, from_step + may_begin + may_end));
    TRY(ARRAY_RESERVE(frame->memory, &next->changes, size_max(may_begin, may_end)));
    if (pairs->stepped)
        keep_loaded_pairs(&next->table, pairs);
    else
        carry_over(&next->table, bodies, pairs->last);
    TRY(pair_lookup_build(&next->lookup, frame->memory, &next->table, may_begin + may_end));

    updating job = {next, bodies, pairs, 0};
    open_touching_pairs(&job);
    TRY(list_changes(&job, frame, may_begin, &next->begins));
    if (may_end) close_parted_pairs(&job);
    return list_changes(&job, frame, may_end, &next->ends);
}

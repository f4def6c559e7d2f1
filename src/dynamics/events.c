#include "events.h"

#include "../geometry/solid.h"
#include "measures.h"

typedef struct updating {
    pair_update *next;
    const scene *bodies;
    const frame_pairs *pairs;
    size_t change_count;
    size_t expected; /* The entry of the table after the last one that was found. */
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
    return (pair->flags & (PAIR_OPEN | PAIR_LAYERS)) == (PAIR_OPEN | layers);
}

static void note_change(updating *job, const pair_entry *pair, uint32_t flags) {
    job->next->changes.data[job->change_count++] =
        (keyed){.key = pair_key(pair->flags & PAIR_LAYERS, pair->a, pair->b), .value = flags};
}

static swath_status list_changes(updating *job, frame_context *frame, size_t room, list *events) {
    keyed *changes = job->next->changes.data;
    TRY(frame_sort(frame, changes, job->change_count));
    TRY(list_reserve(events, frame->memory, EVENT_COLUMNS, room, size_min(room, GROUP_UNLISTED)));
    for (size_t i = 0; i < job->change_count; i++) {
        if (i && changes[i].key == changes[i - 1].key) continue;
        list_words(events, EVENT_A)[events->count] =
            (uint32_t)(changes[i].key >> INDEX_BITS) & INDEX_MASK;
        list_words(events, EVENT_B)[events->count] = (uint32_t)changes[i].key & INDEX_MASK;
        list_words(events, EVENT_FLAGS)[events->count] = changes[i].value;
        list_append(events, (uint32_t)(changes[i].key >> 2 * INDEX_BITS), 1);
    }
    job->change_count = 0;
    return SWATH_OK;
}

static void flag_pair(const updating *job, pair_entry pair) {
    job->next->flagged.data[job->next->flagged_count++] = pair;
}

/* `link` is the pair's in the last table, or zero. */
static inline void open_pair(updating *job, uint32_t a, uint32_t b, uint32_t layers,
                             uint32_t link) {
    if (link && is_open_as(&job->pairs->last->entries.data[link - 1], layers))
        job->next->still_open.data[link - 1] = true;
    else
        note_change(job, &(pair_entry){.a = a, .b = b, .flags = layers}, 0);
}

/* Contacts mostly come in the order that they had last time, which is the table's. So each is first
 * sought just after the one before it, and only the others go by their hashes. */
static void find_in_order(updating *job, const uint32_t *a, const uint32_t *b, size_t count,
                          uint32_t *links) {
    enum { MOST_SKIPPED = 4 };
    const pair_table *table = job->pairs->last;
    const pair_entry *entries = table->entries.data;
    uint32_t others[PAIRS_AT_ONCE], other[2][PAIRS_AT_ONCE], found[PAIRS_AT_ONCE];
    size_t left = 0, expected = job->expected;
    for (size_t i = 0; i < count; i++) {
        const size_t end = size_min(expected + MOST_SKIPPED, table->count);
        size_t at = expected;
        while (at < end && ((entries[at].a ^ a[i]) | (entries[at].b ^ b[i]))) at++;
        if (at < end) {
            links[i] = (uint32_t)(expected = at + 1);
        } else {
            others[left] = (uint32_t)i, other[0][left] = a[i], other[1][left] = b[i];
            left++;
        }
    }
    if (left) pair_find_many(table, job->pairs->lookup, other[0], other[1], left, found);
    for (size_t k = 0; k < left; k++) links[others[k]] = found[k];
    while (count && !links[count - 1]) count--;
    if (count) job->expected = links[count - 1];
}

static void take_contacts(updating *job, uint32_t layers, size_t first, size_t count) {
    const frame_pairs *pairs = job->pairs;
    const uint32_t *a = list_words(pairs->contacts, CONTACT_A) + first,
                   *b = list_words(pairs->contacts, CONTACT_B) + first;
    const bool all_have_events =
        !layer_pair_rule(&job->bodies->rules, layers)->minds_owners && !job->bodies->parts.count;
    uint32_t links[PAIRS_AT_ONCE];
    find_in_order(job, a, b, count, links);
    pair_entry *flagged = job->next->flagged.data + job->next->flagged_count;
    for (size_t i = 0; i < count; i++) {
        if (!all_have_events && !(pair_actions(job->bodies, layers, a[i], b[i]) & SWATH_EVENTS))
            continue;
        open_pair(job, a[i], b[i], layers, links[i]);
        *flagged++ = (pair_entry){.a = a[i],
                                  .b = b[i],
                                  .flags = layers | PAIR_OPEN,
                                  .impulse = pairs->kept ? pairs->kept[first + i] : 0};
    }
    job->next->flagged_count = (size_t)(flagged - job->next->flagged.data);
}

static void take_met_pair(updating *job, pair_entry pair) {
    const uint32_t layers = pair.flags & PAIR_LAYERS;
    pair.flags = PAIR_MET;
    if (pair_actions(job->bodies, layers, pair.a, pair.b) & SWATH_EVENTS) {
        uint32_t link;
        pair_find_many(job->pairs->last, job->pairs->lookup, &pair.a, &pair.b, 1, &link);
        open_pair(job, pair.a, pair.b, layers, link);
        pair.flags |= layers | PAIR_OPEN;
    }
    flag_pair(job, pair);
}

static void take_touching_pairs(updating *job) {
    const list *contacts = job->pairs->contacts;
    for (size_t g = 0; g < contacts->group_count; g++) {
        const list_group *group = &contacts->groups.data[g];
        if (!group_has_events(job->bodies, group)) continue;
        for (size_t i = group->first; i < group->end; i += PAIRS_AT_ONCE)
            take_contacts(job, group->key % GROUP_UNLISTED, i,
                          size_min(PAIRS_AT_ONCE, group->end - i));
    }
    job->next->contact_count = job->next->flagged_count;
    for (size_t i = 0; i < job->pairs->met_count; i++) take_met_pair(job, job->pairs->met[i]);
}

/* Whether a pair that no longer touches is being kept apart, and has not yet left the gap. */
static bool is_resting(const scene *bodies, const pair_entry *pair) {
    const uint32_t layers = pair->flags & PAIR_LAYERS, needed = SWATH_SEPARATE | SWATH_EVENTS;
    if (removal_flags(bodies, pair) ||
        scene_layer(bodies, pair->a) * SWATH_LAYERS + scene_layer(bodies, pair->b) != layers)
        return false;
    const uint32_t ref_a = scene_ref(bodies, pair->a), ref_b = scene_ref(bodies, pair->b);
    if ((pair_actions(bodies, layers, pair->a, pair->b) & needed) != needed ||
        (scene_word(bodies, ref_a, COLUMN_MOTION) != SWATH_DYNAMIC &&
         scene_word(bodies, ref_b, COLUMN_MOTION) != SWATH_DYNAMIC))
        return false;
    solid first = scene_solid(bodies, ref_a), second = scene_solid(bodies, ref_b);
    return solids_separate(bodies->exact, &first, &second).distance <=
           resting_gap(bodies, ref_a, ref_b, &first, &second);
}

static bool both_sleep(const scene *bodies, const pair_entry *pair) {
    return !removal_flags(bodies, pair) && is_sleeper(bodies, scene_ref(bodies, pair->a)) &&
           is_sleeper(bodies, scene_ref(bodies, pair->b));
}

static void close_parted_pairs(updating *job) {
    const pair_table *last = job->pairs->last;
    for (size_t i = 0; i < last->count; i++) {
        const pair_entry *pair = &last->entries.data[i];
        if (!(pair->flags & PAIR_OPEN) || job->next->still_open.data[i]) continue;
        if (both_sleep(job->bodies, pair))
            flag_pair(job, *pair);
        else if (is_resting(job->bodies, pair))
            flag_pair(job, (pair_entry){.a = pair->a,
                                        .b = pair->b,
                                        .flags = pair->flags & (PAIR_OPEN | PAIR_LAYERS)});
        else
            note_change(job, pair, removal_flags(job->bodies, pair));
    }
}

swath_status find_events(pair_update *next, frame_context *frame, const scene *bodies,
                         const frame_pairs *pairs) {
    heap *memory = frame->memory;
    size_t may_begin = pairs->met_count;
    const size_t may_end = pairs->lookup->open_count;
    for (size_t g = 0; g < pairs->contacts->group_count; g++) {
        const list_group *group = &pairs->contacts->groups.data[g];
        may_begin += group_has_events(bodies, group) ? group->end - group->first : 0;
    }
    TRY(ARRAY_RESERVE(memory, &next->flagged, may_begin + may_end));
    TRY(ARRAY_RESERVE(memory, &next->changes, size_max(may_begin, may_end)));
    if (may_end) {
        TRY(ARRAY_RESERVE(memory, &next->still_open, pairs->last->count));
        memset(next->still_open.data, 0, pairs->last->count);
    }

    updating job = {next, bodies, pairs, 0, 0};
    next->flagged_count = 0;
    take_touching_pairs(&job);
    TRY(list_changes(&job, frame, may_begin, &next->begins));
    if (may_end) close_parted_pairs(&job);
    TRY(list_changes(&job, frame, may_end, &next->ends));

    const size_t room =
        (pairs->kept ? pairs->contacts->count : pairs->last->count) + next->flagged_count;
    TRY(ARRAY_EXTEND(memory, &pairs->last->entries, room));
    if (pairs->kept ? pairs->extras[0] != NULL : pairs->last->has_extras)
        TRY(ARRAY_EXTEND(memory, &pairs->last->extras, room));
    return pair_lookup_reserve(pairs->lookup, memory, room);
}

static void keep_loaded_pairs(pair_table *table, const list *contacts, const float *kept) {
    const uint32_t *a = list_words(contacts, CONTACT_A), *b = list_words(contacts, CONTACT_B);
    pair_entry *entries = table->entries.data;
    size_t count = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        entries[count] = (pair_entry){.a = a[i], .b = b[i], .impulse = kept[i]};
        count += kept[i] > 0;
    }
    table->count = count;
}

static void keep_extras(pair_table *table, const frame_pairs *pairs) {
    pair_extras *to = table->extras.data;
    const float *kept = pairs->kept, *first = pairs->extras[0], *second = pairs->extras[1],
                *third = pairs->extras[2];
    table->has_extras = first != NULL;
    for (size_t i = 0, count = first ? pairs->contacts->count : 0; i < count; i++) {
        *to = (pair_extras){{first[i], second[i], third[i]}};
        to += kept[i] > 0;
    }
}

static void carry_over(pair_table *table, const scene *bodies) {
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        pair_entry pair = table->entries.data[i];
        pair.flags &= PAIR_MET;
        if (!(pair.flags || pair.impulse > 0) || removal_flags(bodies, &pair)) continue;
        if (table->has_extras) table->extras.data[count] = table->extras.data[i];
        table->entries.data[count++] = pair;
    }
    table->count = count;
}

/* The table holds just the loaded contacts, in their order, so none need be looked up. */
static void open_contacts(const pair_update *next, pair_table *table, pair_lookup *lookup) {
    enum { AHEAD = 16 };
    const pair_entry *flagged = next->flagged.data;
    pair_entry *loaded = table->entries.data;
    for (size_t i = 0; i < next->contact_count; i++) {
        const uint32_t a = flagged[i].a, b = flagged[i].b;
        if (i + AHEAD < next->contact_count)
            PREFETCH(pair_head(lookup, flagged[i + AHEAD].a, flagged[i + AHEAD].b));
        if (flagged[i].impulse > 0) {
            while (loaded->a != a || loaded->b != b) loaded++;
            loaded++->flags = flagged[i].flags;
        } else {
            pair_add(table, lookup, a, b)->flags = flagged[i].flags;
        }
    }
    lookup->open_count += next->contact_count;
}

void rewrite_pair_table(const pair_update *next, const scene *bodies, const frame_pairs *pairs) {
    if (pairs->kept) keep_extras(pairs->last, pairs);
    if (pairs->kept)
        keep_loaded_pairs(pairs->last, pairs->contacts, pairs->kept);
    else
        carry_over(pairs->last, bodies);
    pair_lookup_link(pairs->lookup, pairs->last, next->flagged_count);
    const bool holds_only_contacts = pairs->kept || pairs->last->count == 0;
    if (holds_only_contacts) open_contacts(next, pairs->last, pairs->lookup);
    for (size_t i = holds_only_contacts ? next->contact_count : 0; i < next->flagged_count; i++) {
        const pair_entry *flagged = &next->flagged.data[i];
        pair_entry *pair = pair_insert(pairs->last, pairs->lookup, flagged->a, flagged->b);
        pairs->lookup->open_count += (flagged->flags & ~pair->flags & PAIR_OPEN) != 0;
        pair->flags |= flagged->flags;
        if (flagged->flags & PAIR_MET) pair->radii = flagged->radii;
    }
}

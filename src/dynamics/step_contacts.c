#include "step_contacts.h"

enum { OWN_COLUMNS = 2 + EXTRA_WORDS };

/* The list's columns and the step's own, in the order that keep_contacts wants. */
static uint32_t contact_columns(const step_context *step, size_t first, void *columns[]) {
    uint32_t count = 0;
    columns[count++] = list_words(step->pairs, CONTACT_DEPTH) + first;
    columns[count++] = step->impulses + first;
    columns[count++] = step->kept + first;
    for (int k = 0; step->extras[0] && k < EXTRA_WORDS; k++)
        columns[count++] = step->extras[k] + first;
    for (uint32_t c = 0; c < CONTACT_NORMAL + step->bodies->axes; c++)
        if (c != CONTACT_DEPTH) columns[count++] = list_words(step->pairs, c) + first;
    return count;
}

static void drop_idle_pairs(const step_context *step) {
    list *pairs = step->pairs;
    const size_t group_count = pairs->group_count;
    list_clear(pairs);
    for (size_t g = 0; g < group_count; g++) {
        const list_group group = pairs->groups.data[g];
        void *from[LIST_COLUMNS + OWN_COLUMNS], *to[LIST_COLUMNS + OWN_COLUMNS];
        contact_columns(step, group.first, from);
        const uint32_t columns = contact_columns(step, pairs->count, to);
        const size_t kept = step->frame->kernels->keep_contacts(to, (const void *const *)from,
                                                                columns, group.end - group.first);
        if (kept) list_append(pairs, group.key, kept);
    }
}

/* One that touches keeps the normal of its shapes; another has that of all its momentum. */
static void add_blows(const step_context *step, size_t contact, const struck_pair *struck) {
    const near_pair pair = near_pair_at(step, contact);
    double sum[MAX_AXES];
    for (int axis = 0; axis < MAX_AXES; axis++)
        sum[axis] = struck->impulse[axis] + step->impulses[contact] * pair.between.normal[axis];
    const double length = sqrt(dot3(sum, sum));
    if (pair.between.distance < 0 || !(length > 0)) {
        step->impulses[contact] =
            (float)real_max(dot3(sum, pair.between.normal), step->impulses[contact]);
        return;
    }
    step->impulses[contact] = (float)length;
    for (uint32_t axis = 0; axis < size_min(step->bodies->axes, MAX_AXES); axis++)
        list_floats(step->pairs, CONTACT_NORMAL + axis)[contact] =
            (float)(sum[axis] / length) + 0.0f;
}

/* Returns through `fresh` how many struck pairs are not contacts yet. */
static swath_status add_to_known_contacts(contact_scratch *scratch, const step_context *step,
                                          const meeting_log *log, size_t *fresh) {
    heap *memory = step->frame->memory;
    struck_pair *struck = log->struck.data;
    TRY(ARRAY_RESERVE(memory, &scratch->struck.entries, log->struck_count));
    *fresh = scratch->struck.count = log->struck_count;
    for (size_t k = 0; k < log->struck_count; k++)
        scratch->struck.entries.data[k] = (pair_entry){.a = struck[k].a, .b = struck[k].b};
    TRY(pair_lookup_build(&scratch->lookup, memory, &scratch->struck, 3 * log->struck_count));
    const uint32_t *a = list_words(step->pairs, CONTACT_A), *b = list_words(step->pairs, CONTACT_B);
    for (size_t k = 0; k < log->struck_count; k++) {
        if (k && struck[k].group == struck[k - 1].group) continue;
        const list_group group = list_find(step->pairs, struck[k].group);
        for (size_t i = group.first; i < group.end; i++) {
            const pair_entry *entry = pair_find(&scratch->struck, &scratch->lookup, a[i], b[i]);
            if (!entry) continue;
            struck_pair *known = &struck[entry - scratch->struck.entries.data];
            known->is_contact = true;
            add_blows(step, i, known);
            --*fresh;
        }
    }
    return SWATH_OK;
}

static void put_struck_pair(const step_context *step, size_t contact, struck_pair *struck) {
    void *columns[LIST_COLUMNS + OWN_COLUMNS];
    for (uint32_t c = contact_columns(step, contact, columns); c--;)
        memset(columns[c], 0, sizeof(uint32_t));
    list_words(step->pairs, CONTACT_A)[contact] = struck->a;
    list_words(step->pairs, CONTACT_B)[contact] = struck->b;
    list_floats(step->pairs, CONTACT_NORMAL)[contact] = 1;
    add_blows(step, contact, struck);
    struck->contact = contact;
}

static void move_contacts(const step_context *step, size_t first, size_t end, size_t by) {
    void *from[LIST_COLUMNS + OWN_COLUMNS], *to[LIST_COLUMNS + OWN_COLUMNS];
    contact_columns(step, first, from);
    for (uint32_t c = contact_columns(step, first + by, to); first < end && c--;)
        memmove(to[c], from[c], (end - first) * sizeof(uint32_t));
}

/* Each goes at the end of its group. Working from the back moves each contact once. */
static void insert_struck_pairs(const step_context *step, const meeting_log *log, size_t fresh) {
    list *pairs = step->pairs;
    size_t unmoved = pairs->count;
    for (size_t k = log->struck_count; fresh && k--;) {
        struck_pair *struck = &log->struck.data[k];
        if (struck->is_contact) continue;
        const size_t end = list_find(pairs, struck->group).end;
        move_contacts(step, end, unmoved, fresh);
        unmoved = end;
        put_struck_pair(step, end + --fresh, struck);
    }
    for (size_t k = 0, end = 0; k < log->struck_count; k = end) {
        size_t added = 0;
        for (; end < log->struck_count && log->struck.data[end].group == log->struck.data[k].group;
             end++)
            added += !log->struck.data[end].is_contact;
        if (added) list_widen_group(pairs, log->struck.data[k].group, added);
    }
}

swath_status reserve_contact_columns(contact_scratch *scratch, step_context *step, size_t count) {
    heap *memory = step->frame->memory;
    TRY(ARRAY_EXTEND(memory, &scratch->kept, count));
    TRY(ARRAY_EXTEND(memory, &scratch->impulses, count));
    step->kept = scratch->kept.data;
    step->impulses = scratch->impulses.data;
    for (int k = 0;
         (step->bodies->any_turns || step->bodies->rules.has_friction) && k < EXTRA_WORDS; k++) {
        TRY(ARRAY_EXTEND(memory, &scratch->extras[k], count));
        step->extras[k] = scratch->extras[k].data;
    }
    return SWATH_OK;
}

swath_status settle_contacts(contact_scratch *scratch, step_context *step, meeting_log *log) {
    heap *memory = step->frame->memory;
    list *pairs = step->pairs;
    size_t fresh = 0;
    if (step->bodies->rules.asked & SWATH_SEPARATE) drop_idle_pairs(step);
    if (log->struck_count) TRY(add_to_known_contacts(scratch, step, log, &fresh));
    const size_t count = pairs->count + fresh;
    if (count > step->max_contacts)
        return FAIL(SWATH_LIMIT_EXCEEDED, "too many contacts: more than max_contacts (%zu)",
                    step->max_contacts);
    if (fresh == 0) return SWATH_OK;
    TRY(list_extend(pairs, memory, CONTACT_NORMAL + step->bodies->axes, count,
                    size_min(pairs->group_count + fresh, CONTACT_GROUPS)));
    TRY(reserve_contact_columns(scratch, step, count));
    insert_struck_pairs(step, log, fresh);
    return SWATH_OK;
}

void place_struck_points(const meeting_log *log, const scene *bodies,
                         const contact_details *details) {
    for (size_t k = 0; k < log->struck_count; k++) {
        const struck_pair *struck = &log->struck.data[k];
        if (struck->is_contact ||
            !(terms_between(bodies, struck->a, struck->b)->actions & SWATH_POINTS))
            continue;
        swath_point *points = memset(details->points.data + struck->contact * SWATH_CONTACT_POINTS,
                                     0, SWATH_CONTACT_POINTS * sizeof *points);
        *points = (swath_point){struck->point[0], struck->point[1], struck->point[2], 0};
        details->point_count.data[struck->contact] = 1;
    }
}

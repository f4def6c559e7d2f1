#include "contacts.h"

#include "../geometry/solid.h"

enum { GROUP_IGNORED = CONTACT_GROUPS };

static bool add_rows(collector *into, const contact_batch *contacts, row_source source,
                     uint32_t group, size_t first, size_t end) {
    const void *const columns[] = {contacts->a,         contacts->b,         contacts->depth,
                                   contacts->normal[0], contacts->normal[1], contacts->normal[2]};
    return group == GROUP_IGNORED || collector_add(into, source, group, columns, first, end);
}

static uint32_t group_of(const scene *bodies, uint32_t tag_a, uint32_t tag_b) {
    uint32_t group = tag_layer(tag_a) * SWATH_LAYERS + tag_layer(tag_b);
    uint32_t actions = scene_terms(bodies, layer_pair_rule(&bodies->rules, group), tag_index(tag_a),
                                   tag_index(tag_b))
                           ->actions;
    return actions & SWATH_REPORT ? group : actions ? GROUP_UNLISTED + group : GROUP_IGNORED;
}

/* Whether one rule covers the batch, and does not look at owners. */
static bool is_one_group(const scene *bodies, const contact_batch *contacts,
                         const pair_origin *origin) {
    uint32_t a = contacts->a[0], b = contacts->b[0], differing = 0;
    if (bodies->rules.pair[tag_layer(a)][tag_layer(b)].minds_owners) return false;
    if (!(origin->layers_a & (origin->layers_a - 1)) &&
        !(origin->layers_b & (origin->layers_b - 1)))
        return true;
    for (size_t i = 1; i < contacts->count; i++)
        differing |= (contacts->a[i] ^ a) | (contacts->b[i] ^ b);
    return tag_layer(differing) == 0;
}

/* A counting sort over just the groups that occur. */
static bool file_by_group(collector *into, const scene *bodies, worker_scratch *own,
                          row_source source) {
    const contact_batch *from = &own->contacts;
    contact_batch *to = &own->regrouped;
    uint16_t next[CONTACT_GROUPS + 1] = {0}, seen[BATCH_ROOM];
    size_t seen_count = 0;
    for (size_t i = 0; i < from->count; i++) {
        uint16_t group = own->groups[i] = (uint16_t)group_of(bodies, from->a[i], from->b[i]);
        if (next[group]++ == 0) seen[seen_count++] = group;
    }
    for (size_t s = 0, total = 0; s < seen_count; s++) {
        size_t count = next[seen[s]];
        next[seen[s]] = (uint16_t)total;
        total += count;
    }
    for (size_t i = 0; i < from->count; i++) {
        size_t place = next[own->groups[i]]++;
        to->a[place] = tag_index(from->a[i]);
        to->b[place] = tag_index(from->b[i]);
        to->depth[place] = from->depth[i];
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            to->normal[axis][place] = from->normal[axis][i];
    }
    for (size_t s = 0; s < seen_count; s++)
        if (!add_rows(into, to, source, seen[s], s ? next[seen[s - 1]] : 0, next[seen[s]]))
            return false;
    return true;
}

static void drop_excluded_pairs(const scene *bodies, contact_batch *contacts) {
    size_t kept = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        if (pair_is_excluded(bodies, tag_index(contacts->a[i]), tag_index(contacts->b[i])))
            continue;
        if (kept++ == i) continue;
        contacts->a[kept - 1] = contacts->a[i];
        contacts->b[kept - 1] = contacts->b[i];
        contacts->depth[kept - 1] = contacts->depth[i];
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            contacts->normal[axis][kept - 1] = contacts->normal[axis][i];
    }
    contacts->count = kept;
}

bool file_contacts(collector *into, const kernels *table, const scene *bodies, worker_scratch *own,
                   const pair_origin *origin) {
    contact_batch *contacts = &own->contacts;
    if (scene_may_exclude_pairs(bodies)) drop_excluded_pairs(bodies, contacts);
    if (contacts->count == 0) return true;
    if (!is_one_group(bodies, contacts, origin))
        return file_by_group(into, bodies, own, origin->source);
    uint32_t group = group_of(bodies, contacts->a[0], contacts->b[0]);
    table->tags_to_indices(contacts->a, contacts->count);
    table->tags_to_indices(contacts->b, contacts->count);
    return add_rows(into, contacts, origin->source, group, 0, contacts->count);
}

typedef struct detailing {
    const scene *bodies;
    const list *contacts;
    uint8_t *containment, *point_count;
    swath_point *points;
} detailing;

static void detail_contact(const detailing *job, const rule *both, size_t i) {
    const scene *bodies = job->bodies;
    uint32_t a = list_words(job->contacts, CONTACT_A)[i],
             b = list_words(job->contacts, CONTACT_B)[i];
    uint32_t actions = scene_terms(bodies, both, a, b)->actions;
    solid first = scene_solid(bodies, scene_ref(bodies, a)),
          second = scene_solid(bodies, scene_ref(bodies, b));
    if (job->containment && actions & SWATH_CONTAINMENT)
        job->containment[i] = solids_containment(bodies->exact, &first, &second);
    if (job->points && actions & SWATH_POINTS) {
        separation between = {.distance = -list_floats(job->contacts, CONTACT_DEPTH)[i]};
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            between.normal[axis] = list_floats(job->contacts, CONTACT_NORMAL + axis)[i];
        swath_point points[SWATH_CONTACT_POINTS];
        job->point_count[i] =
            (uint8_t)bodies->exact->contact_points(&first, &second, &between, points);
        memcpy(job->points + i * SWATH_CONTACT_POINTS, points,
               job->point_count[i] * sizeof *points);
    }
}

static void detail_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const detailing *job = context;
    if (job->containment) memset(job->containment + first, 0, end - first);
    if (job->points) {
        memset(job->point_count + first, 0, end - first);
        memset(job->points + first * SWATH_CONTACT_POINTS, 0,
               (end - first) * SWATH_CONTACT_POINTS * sizeof *job->points);
    }
    const list_group *groups = job->contacts->groups.data;
    for (size_t g = 0; g < job->contacts->group_count; g++) {
        const rule *both = layer_pair_rule(&job->bodies->rules, groups[g].key);
        if (!(rule_actions(both) & (SWATH_CONTAINMENT | SWATH_POINTS))) continue;
        for (size_t i = size_max(first, groups[g].first); i < size_min(end, groups[g].end); i++)
            detail_contact(job, both, i);
    }
}

swath_status find_details(contact_details *details, frame_context *frame, const scene *bodies,
                          const list *contacts) {
    size_t count = listed_count(contacts);
    detailing job = {.bodies = bodies, .contacts = contacts};
    if (bodies->rules.asked & SWATH_CONTAINMENT) {
        TRY(ARRAY_RESERVE(frame->memory, &details->containment, count));
        job.containment = details->containment.data;
    }
    if (bodies->rules.asked & SWATH_POINTS) {
        TRY(ARRAY_RESERVE(frame->memory, &details->point_count, count));
        TRY(ARRAY_RESERVE(frame->memory, &details->points, count * SWATH_CONTACT_POINTS));
        job.point_count = details->point_count.data;
        job.points = details->points.data;
    }
    if (job.containment || job.points)
        threads_split(&frame->team, threads_for_work(&frame->team, 4 * count), count, CACHE_LINE,
                      detail_range, &job);
    return SWATH_OK;
}

#include "contacts.h"

#include "../geometry/solid.h"

enum { SLOT_IGNORED = CONTACT_SLOTS };

static bool add_rows(collector *into, const touch_batch *touches, row_source source, uint32_t slot,
                     size_t first, size_t end) {
    const void *const columns[] = {touches->a,         touches->b,         touches->depth,
                                   touches->normal[0], touches->normal[1], touches->normal[2]};
    return slot == SLOT_IGNORED || collector_add(into, source, slot, columns, first, end);
}

static uint32_t slot_of(const scene *bodies, uint32_t tag_a, uint32_t tag_b) {
    uint32_t slot = tag_layer(tag_a) * SWATH_LAYERS + tag_layer(tag_b);
    uint32_t actions =
        scene_meeting(bodies, slot_rule(&bodies->rules, slot), tag_index(tag_a), tag_index(tag_b))
            ->actions;
    return actions & SWATH_REPORT ? slot : actions ? SLOT_UNLISTED + slot : SLOT_IGNORED;
}

/* Whether one rule covers the batch, and does not look at owners. */
static bool is_one_slot(const scene *bodies, const touch_batch *touches,
                        const pair_origin *origin) {
    uint32_t a = touches->a[0], b = touches->b[0], differing = 0;
    if (bodies->rules.pair[tag_layer(a)][tag_layer(b)].minds_owners) return false;
    if (!(origin->layers_a & (origin->layers_a - 1)) &&
        !(origin->layers_b & (origin->layers_b - 1)))
        return true;
    for (size_t i = 1; i < touches->count; i++)
        differing |= (touches->a[i] ^ a) | (touches->b[i] ^ b);
    return tag_layer(differing) == 0;
}

/* A counting sort over just the slots that occur. */
static bool file_by_slot(collector *into, const scene *bodies, bench *at, row_source source) {
    const touch_batch *from = &at->touches;
    touch_batch *to = &at->regrouped;
    uint16_t next[CONTACT_SLOTS + 1] = {0}, seen[BATCH_ROOM];
    size_t seen_count = 0;
    for (size_t i = 0; i < from->count; i++) {
        uint16_t slot = at->slots[i] = (uint16_t)slot_of(bodies, from->a[i], from->b[i]);
        if (next[slot]++ == 0) seen[seen_count++] = slot;
    }
    for (size_t s = 0, total = 0; s < seen_count; s++) {
        size_t count = next[seen[s]];
        next[seen[s]] = (uint16_t)total;
        total += count;
    }
    for (size_t i = 0; i < from->count; i++) {
        size_t place = next[at->slots[i]]++;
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

bool file_touches(collector *into, const kernels *table, const scene *bodies, bench *at,
                  const pair_origin *origin) {
    touch_batch *touches = &at->touches;
    if (touches->count == 0) return true;
    if (!is_one_slot(bodies, touches, origin))
        return file_by_slot(into, bodies, at, origin->source);
    uint32_t slot = slot_of(bodies, touches->a[0], touches->b[0]);
    table->tags_to_indices(touches->a, touches->count);
    table->tags_to_indices(touches->b, touches->count);
    return add_rows(into, touches, origin->source, slot, 0, touches->count);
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
    uint32_t actions = scene_meeting(bodies, both, a, b)->actions;
    solid first = scene_solid(bodies, scene_spot(bodies, a)),
          second = scene_solid(bodies, scene_spot(bodies, b));
    if (job->containment && actions & SWATH_CONTAINMENT)
        job->containment[i] = solids_containment(bodies->space, &first, &second);
    if (job->points && actions & SWATH_POINTS) {
        separation between = {.distance = -list_floats(job->contacts, CONTACT_DEPTH)[i]};
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            between.normal[axis] = list_floats(job->contacts, CONTACT_NORMAL + axis)[i];
        swath_point points[SWATH_CONTACT_POINTS];
        job->point_count[i] =
            (uint8_t)bodies->space->touch_points(&first, &second, &between, points);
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
        const rule *both = slot_rule(&job->bodies->rules, groups[g].slot);
        if (!(rule_actions(both) & (SWATH_CONTAINMENT | SWATH_POINTS))) continue;
        for (size_t i = size_max(first, groups[g].first); i < size_min(end, groups[g].end); i++)
            detail_contact(job, both, i);
    }
}

swath_status find_details(contact_details *details, workshop *shop, const scene *bodies,
                          const list *contacts) {
    size_t count = listed_count(contacts);
    detailing job = {.bodies = bodies, .contacts = contacts};
    if (bodies->rules.asked & SWATH_CONTAINMENT) {
        TRY(buffer_reserve(shop->memory, &details->containment, count, 1));
        job.containment = details->containment.data;
    }
    if (bodies->rules.asked & SWATH_POINTS) {
        TRY(buffer_reserve(shop->memory, &details->point_count, count, 1));
        TRY(buffer_reserve(shop->memory, &details->points, count,
                           SWATH_CONTACT_POINTS * sizeof(swath_point)));
        job.point_count = details->point_count.data;
        job.points = details->points.data;
    }
    if (job.containment || job.points)
        crew_split(&shop->team, crew_workers(&shop->team, 4 * count), count, CACHE_LINE,
                   detail_range, &job);
    return SWATH_OK;
}

void details_release(contact_details *details, heap *memory) {
    buffer_release(memory, &details->containment);
    buffer_release(memory, &details->point_count);
    buffer_release(memory, &details->points);
}

#include "near_pairs.h"

#include "../geometry/advance.h"
#include "blow.h"

enum { RECALLS_AT_ONCE = 128 };

/* As shares of the pair's size. A pair that closes by less is left as it is, and so are two spheres
 * that travel less, since their normal hardly turns. */
#define LEAST_CLOSING 0x1p-14
#define SHORT_TRAVEL 0.04

/* In loops so short that many of their cache misses overlap. */
static void recall_impulses(const step_context *step, size_t first, size_t end) {
    const uint32_t *a = list_words(step->pairs, CONTACT_A), *b = list_words(step->pairs, CONTACT_B);
    const pair_table table = *step->last;
    const pair_lookup lookup = *step->lookup;
    if (table.count == 0) memset(step->kept + first, 0, (end - first) * sizeof *step->kept);
    for (; table.count && first < end; first += RECALLS_AT_ONCE) {
        const size_t count = size_min(RECALLS_AT_ONCE, end - first);
        const uint32_t *heads[RECALLS_AT_ONCE];
        uint32_t links[RECALLS_AT_ONCE];
        float *kept = step->kept + first;
        for (size_t i = 0; i < count; i++) {
            heads[i] = pair_head(&lookup, a[first + i], b[first + i]);
            PREFETCH(heads[i]);
        }
        for (size_t i = 0; i < count; i++) {
            links[i] = *heads[i];
            PREFETCH(table.entries.data + links[i] - (links[i] != 0));
        }
        for (size_t i = 0; i < count; i++) {
            const pair_entry *entry =
                pair_in_chain(&table, &lookup, links[i], a[first + i], b[first + i]);
            kept[i] = entry ? entry->impulse : 0;
        }
    }
}

/* A swept pair meets in the continuous pass, at the true time, and is the solver's from then on. */
static bool is_for_the_solver(const step_context *step, const rule *both, size_t i) {
    const scene *bodies = step->bodies;
    const rule_terms *terms = scene_terms(bodies, both, list_words(step->pairs, CONTACT_A)[i],
                                          list_words(step->pairs, CONTACT_B)[i]);
    if (!(terms->actions & SWATH_SEPARATE)) return false;
    if (terms->softness < 1 && (!(terms->actions & SWATH_SWEPT) || step->kept[i] > 0)) return true;
    const near_pair pair = near_pair_at(step, i);
    if (firmness_of(terms, pair.ref) == 0) return false;
    return !(terms->actions & SWATH_SWEPT) || step->kept[i] > 0 ||
           pair.between.distance <= SLOP * pair_size(bodies, pair.ref[0], pair.ref[1]);
}

/* The solver sees a plane where there is a corner or a curve, and would stop bodies that in truth
 * pass each other. So a new pair that closes is followed along its way. One that is apart gets the
 * plane at which it meets or passes; one that touches is left out if it goes no deeper. */
static void follow_new_pair(const step_context *step, size_t i) {
    const scene *bodies = step->bodies;
    const near_pair pair = near_pair_at(step, i);
    double travel[MAX_AXES];
    relative_travel(step, pair.ref, travel);
    const double gap = pair.between.distance, closing = -dot3(pair.between.normal, travel);
    if (closing <= real_max(gap, 0)) return;
    const double size = pair_size(bodies, pair.ref[0], pair.ref[1]);
    if (closing <= LEAST_CLOSING * size || gap < -2 * SLOP * size) return;
    if (dot3(travel, travel) <= SHORT_TRAVEL * SHORT_TRAVEL * size * size &&
        !body_core(bodies, pair.ref[0]) && !body_core(bodies, pair.ref[1]))
        return;

    const solid a = scene_solid(bodies, pair.ref[0]), b = scene_solid(bodies, pair.ref[1]);
    approach found;
    if (gap <= 0) {
        const separation start = solids_separate(bodies->exact, &a, &b);
        const double deeper = start.distance - real_min(closing / 64, SLOP * size / 2);
        if (!solid_advance(bodies->exact, &a, &b, travel, &start, deeper, &found))
            step->kept[i] = UNSOLVED;
        return;
    }
    solid_advance(bodies->exact, &a, &b, travel, &pair.between, 0, &found);
    const double way = found.between.distance - dot3(found.between.normal, travel) * found.fraction;
    list_floats(step->pairs, CONTACT_DEPTH)[i] = (float)-real_max(way, FLT_MIN);
    for (uint32_t axis = 0; axis < size_min(bodies->axes, MAX_AXES); axis++)
        list_floats(step->pairs, CONTACT_NORMAL + axis)[i] =
            (float)found.between.normal[axis] + 0.0f;
}

static void recall_group(const step_context *step, const rule *both, size_t first, size_t end) {
    float *kept = step->kept;
    if (!(rule_actions(both) & SWATH_SEPARATE)) {
        for (size_t i = first; i < end; i++) kept[i] = UNSOLVED;
        return;
    }
    recall_impulses(step, first, end);
    if (both->minds_owners || rule_actions(both) & SWATH_SWEPT || both->by_owner[0].softness == 1) {
        for (size_t i = first; i < end; i++)
            if (!is_for_the_solver(step, both, i)) kept[i] = UNSOLVED;
    }
    for (; first < end; first += RECALLS_AT_ONCE) {
        uint32_t unloaded[RECALLS_AT_ONCE];
        size_t count = 0;
        for (size_t i = first; i < size_min(end, first + RECALLS_AT_ONCE); i++) {
            unloaded[count] = (uint32_t)i;
            count += float_to_word(kept[i]) == 0;
        }
        for (size_t k = 0; k < count; k++) follow_new_pair(step, unloaded[k]);
    }
}

static void recall_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const step_context *step = context;
    memset(step->impulses + first, 0, (end - first) * sizeof *step->impulses);
    for (size_t g = 0; g < step->pairs->group_count; g++) {
        const list_group *group = &step->pairs->groups.data[g];
        if (group->first < end && first < group->end)
            recall_group(step, layer_pair_rule(&step->bodies->rules, group->key),
                         size_max(first, group->first), size_min(end, group->end));
    }
}

void recall_pairs(step_context *step) {
    const thread_pool *team = &step->frame->team;
    threads_split(team, threads_for_work(team, step->pairs->count), step->pairs->count, BLOCK,
                  recall_range, step);
}

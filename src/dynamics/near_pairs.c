#include "near_pairs.h"

#include "../geometry/advance.h"
#include "blow.h"
#include "one_way.h"
#include "seams.h"

/* As shares of the pair's size. A pair that closes by less is left as it is, and so are two spheres
 * that travel less, since their normal hardly turns. */
#define LEAST_CLOSING 0x1p-14
#define SHORT_TRAVEL 0.04
#define LONG_TRAVEL 0.25 /* For a pair in which a body turns. */

static void recall_some(const step_context *step, size_t first, size_t count) {
    static const pair_extras none = {{0}};
    const pair_table *last = step->last;
    uint32_t found[PAIRS_AT_ONCE];
    float *kept = step->kept + first;
    pair_find_many(last, step->lookup, list_words(step->pairs, CONTACT_A) + first,
                   list_words(step->pairs, CONTACT_B) + first, count, found);
    if (last->count == 0) memset(kept, 0, count * sizeof *kept);
    /* With no branch on whether a pair was found. */
    for (size_t i = 0; last->count && i < count; i++)
        kept[i] =
            word_to_float(float_to_word(last->entries.data[found[i] - (found[i] != 0)].impulse) &
                          (0u - (found[i] != 0)));
    if (!step->extras[0]) return;
    const pair_extras *extras = last->has_extras ? last->extras.data : NULL;
    float *const to[] = {step->extras[0] + first, step->extras[1] + first, step->extras[2] + first};
    for (size_t i = 0; i < count; i++) {
        const pair_extras own = extras && found[i] ? extras[found[i] - 1] : none;
        to[0][i] = own.word[0], to[1][i] = own.word[1], to[2][i] = own.word[2];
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
           pair.between.distance <= SLOP * pair_size(bodies, pair.ref[0], pair.ref[1]) ||
           met_last_step(step, i);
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
    /* A turn may bring a corner to a plane that the travel alone would miss. */
    if ((body_turns(bodies, pair.ref[0]) || body_turns(bodies, pair.ref[1])) &&
        (gap <= 0 || dot3(travel, travel) <= LONG_TRAVEL * LONG_TRAVEL * size * size))
        return;
    if (closing <= LEAST_CLOSING * size || gap < -2 * SLOP * size) return;
    if (dot3(travel, travel) <= SHORT_TRAVEL * SHORT_TRAVEL * size * size &&
        !body_core(bodies, pair.ref[0]) && !body_core(bodies, pair.ref[1]))
        return;

    const solid a = scene_solid(bodies, pair.ref[0]), b = scene_solid(bodies, pair.ref[1]);
    approach found;
    if (gap <= 0) {
        const separation start = solids_separate(bodies->exact, &a, &b);
        const double deeper = start.distance - real_min(closing / 64, SLOP * size / 2);
        if (!solid_advance(bodies->exact, &a, &b, travel, &start, deeper, &found) &&
            !rolls_on_face(bodies, pair.ref, &a, &b, &start))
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

/* Leaves only the pairs that may close their gap, by a cheaper and more generous test. */
static size_t keep_closing(const step_context *step, uint32_t *pairs, size_t count) {
    const uint32_t *a = list_words(step->pairs, CONTACT_A), *b = list_words(step->pairs, CONTACT_B);
    const body_place *places = step->bodies->places.data;
    const float *depths = list_floats(step->pairs, CONTACT_DEPTH);
    uint32_t refs[PAIRS_AT_ONCE][2];
    float closing[PAIRS_AT_ONCE];
    for (size_t k = 0; k < count; k++)
        refs[k][0] = places[a[pairs[k]]].ref, refs[k][1] = places[b[pairs[k]]].ref, closing[k] = 0;
    for (uint32_t axis = 0; axis < step->bodies->axes; axis++) {
        const float *travel = motion_travel(step->moves, axis),
                    *normal = list_floats(step->pairs, CONTACT_NORMAL + axis);
        for (size_t k = 0; k < count; k++) {
            const float of_a = ref_table(refs[k][0]) == MOVERS ? travel[ref_row(refs[k][0])] : 0,
                        of_b = ref_table(refs[k][1]) == MOVERS ? travel[ref_row(refs[k][1])] : 0;
            closing[k] += normal[pairs[k]] * (of_a - of_b);
        }
    }
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        const uint32_t pair = pairs[k];
        pairs[kept] = pair;
        kept += (size_t)((closing[k] > 0) & (2 * closing[k] > -depths[pair]));
    }
    return kept;
}

/* One that bore on the wall last time still does, however deep a load has pressed it. */
static void drop_passing_pairs(const step_context *step, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const near_pair pair = near_pair_at(step, i);
        if (passes_one_way(step->bodies, pair.ref, pair.between.normal,
                           step->kept[i] > 0 ? 0 : -pair.between.distance, step->moves->dt))
            step->kept[i] = UNSOLVED;
    }
}

static void recall_group(const step_context *step, const rule *both, size_t first, size_t end) {
    float *kept = step->kept;
    if (!(rule_actions(both) & SWATH_SEPARATE)) {
        for (size_t i = first; i < end; i++) kept[i] = UNSOLVED;
        return;
    }
    const bool is_plain = !both->minds_owners && !(rule_actions(both) & SWATH_SWEPT) &&
                          both->by_owner[0].softness < 1;
    for (; first < end; first += PAIRS_AT_ONCE) {
        const size_t last = size_min(end, first + PAIRS_AT_ONCE);
        recall_some(step, first, last - first);
        for (size_t i = first; !is_plain && i < last; i++)
            if (!is_for_the_solver(step, both, i)) kept[i] = UNSOLVED;
        uint32_t unloaded[PAIRS_AT_ONCE];
        size_t count = 0;
        for (size_t i = first; i < last; i++) {
            unloaded[count] = (uint32_t)i;
            count += float_to_word(kept[i]) == 0;
        }
        count = keep_closing(step, unloaded, count);
        prefetch_statics(step, unloaded, count);
        for (size_t k = 0; k < count; k++) follow_new_pair(step, unloaded[k]);
        if (step->bodies->flags_seen & SWATH_ONE_WAY) drop_passing_pairs(step, first, last);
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

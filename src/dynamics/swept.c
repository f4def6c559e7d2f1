#include "swept.h"

#include "../collide/bounds.h"
#include "../geometry/solid.h"
#include "knocks.h"

#include <math.h>

static float gap_to_allow(const sweeping *job, size_t row) {
    const rule_table *rules = &job->bodies->rules;
    const uint32_t ref = make_ref(MOVERS, row),
                   layer = tag_layer(scene_word(job->bodies, ref, COLUMN_TAG));
    if (!(rules->separates[layer] & rules->swept[layer])) return 0;
    const solid body = scene_solid(job->bodies, ref);
    if (job->bodies->table[STATICS].count == 0 && solid_thickness(&body) > 0) return 0;
    return (float)real_max(0, GAP_MARGIN * stopping_gap(job, ref, &body));
}

/* Stretches each mover's box along its travel. */
static void stretch_boxes(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const sweeping *job = context;
    const item_layout *layout = &job->from.layout;
    const float *radius = (const float *)job->from.column[layout->pad];
    float *gaps = (float *)job->to.column[2 * layout->axes - 1]; /* Until its own turn. */
    for (size_t row = first; row < end; row++) gaps[row] = gap_to_allow(job, row);
    for (uint32_t axis = 0; axis < layout->axes; axis++) {
        const float *low = (const float *)job->from.column[layout->low + axis],
                    *high = (const float *)job->from.column[layout->high + axis];
        const float *travel = motion_travel(job->moves, axis), *until = job->moves->until.data;
        float *swept_low = (float *)job->to.column[axis],
              *swept_high = (float *)job->to.column[layout->axes + axis];
        for (size_t row = first; row < end; row++) {
            float way = travel[row] * until[row];
            float rounding =
                0x1p-22f * (fabsf(low[row]) + fabsf(high[row]) + radius[row] + fabsf(way));
            float pad = radius[row] + gaps[row] + rounding;
            swept_low[row] = low[row] - pad + (way < 0 ? way : 0);
            swept_high[row] = high[row] + pad + (way > 0 ? way : 0);
        }
    }
}

static swath_status partition_swept_boxes(sweeping *job, frame_context *frame) {
    const uint32_t axes = job->bodies->axes;
    TRY(bound_bodies(frame, job->bodies, MOVERS, NULL, 0, &job->from));
    const size_t count = job->from.count, pitch = column_pitch(count);
    TRY(buffer_reserve(frame->memory, &job->state->boxes, 2 * (size_t)axes * pitch, sizeof(float)));
    job->to =
        (item_columns){.count = count, .layout = box_layout(axes), .layers = job->from.layers};
    for (uint32_t word = 0; word < 2 * axes; word++)
        job->to.column[word] = (uint32_t *)job->state->boxes.data + word * pitch;
    job->to.column[job->to.layout.tag] = job->from.column[job->from.layout.tag];
    threads_split(&frame->team, threads_for_work(&frame->team, count), count, BLOCK, stretch_boxes,
                  job);
    uint32_t classes[SWATH_LAYERS];
    classify_layers(job->bodies->rules.swept, classes);
    return tile_set_partition(&job->state->tiles, frame, &job->to, classes);
}

static bool consume_swept(void *context, worker_scratch *own, const pair_origin *origin) {
    const sweeping *job = context;
    const pair_batch *pairs = &own->pairs;
    contact_batch *out = &own->contacts;
    float *const results[] = {out->depth, out->normal[0], out->normal[1], out->normal[2]};
    size_t count = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const uint32_t *item_a = pairs->records_a + pairs->a[i],
                       *item_b = pairs->records_b + pairs->b[i];
        box box_a = item_box(origin->layout_a, item_a), box_b = item_box(origin->layout_b, item_b);
        if (!boxes_overlap(&box_a, &box_b, job->bodies->axes)) continue;
        uint32_t tag_a = item_a[origin->layout_a->tag], tag_b = item_b[origin->layout_b->tag];
        uint32_t a = tag_index(tag_a < tag_b ? tag_a : tag_b),
                 b = tag_index(tag_a < tag_b ? tag_b : tag_a);
        const rule_terms *terms = scene_terms(
            job->bodies, &job->bodies->rules.pair[tag_layer(tag_a)][tag_layer(tag_b)], a, b);
        if (!(terms->actions & SWATH_SWEPT)) continue;
        out->a[count] = a | test_flights(job, a, b, terms, results, count);
        out->b[count] = b;
        count += out->depth[count] != NEVER;
    }
    const void *const columns[] = {out->a,         out->b,         out->depth,
                                   out->normal[0], out->normal[1], out->normal[2]};
    return collector_add(&job->state->found, origin->source, 0, columns, 0, count);
}

/* Orders the rows that are not NEVER by time, and equal times by the pair. */
static swath_status sort_by_time(sweeper *state, frame_context *frame, const list *found) {
    pair_set *order = &state->by_time;
    TRY(pair_set_reset(order, frame->memory, found->count));
    for (size_t row = 0; row < found->count; row++) {
        if (list_floats(found, IMPACT_TIME)[row] == NEVER) continue;
        pair_set_append(order,
                        pair_key(0, list_words(found, IMPACT_A)[row] & ~BEGAN_NEAR,
                                 list_words(found, IMPACT_B)[row]),
                        (uint32_t)row);
    }
    TRY(frame_sort(frame, pair_entries(order), order->count));
    for (keyed *entry = pair_entries(order); entry < pair_entries(order) + order->count; entry++)
        entry->key = list_words(found, IMPACT_TIME)[entry->value];
    return frame_sort(frame, pair_entries(order), order->count);
}

static float pair_radii(const scene *bodies, const pair_entry *pair) {
    return scene_float(bodies, scene_ref(bodies, pair->a), COLUMN_RADIUS) +
           scene_float(bodies, scene_ref(bodies, pair->b), COLUMN_RADIUS);
}

/* Whether a pair began this step apart only because its radii are less than they were. */
static bool parted_by_shrinking(const scene *bodies, const pair_entry *before) {
    const double shrunk = (double)before->radii - pair_radii(bodies, before);
    if (shrunk <= 0) return false;
    const solid a = scene_solid(bodies, scene_ref(bodies, before->a)),
                b = scene_solid(bodies, scene_ref(bodies, before->b));
    return solids_separate(bodies->exact, &a, &b).distance <= shrunk + position_noise(&a, 0);
}

/* Lists the pairs that met, with their radii, and leaves BEGAN_NEAR on those that are not new. */
static swath_status compare_with_last_step(sweeper *state, frame_context *frame,
                                           const scene *bodies, const list *found) {
    uint32_t *a = list_words(found, IMPACT_A), *b = list_words(found, IMPACT_B);
    TRY(ARRAY_RESERVE(frame->memory, &state->met, state->by_time.count));
    for (size_t i = 0; i < state->by_time.count; i++) {
        const uint32_t row = pair_entries(&state->by_time)[i].value, index = a[row] & ~BEGAN_NEAR;
        pair_entry *now = &state->met.data[state->met_count++];
        *now = (pair_entry){
            .a = index,
            .b = b[row],
            .flags = layer_pair(scene_layer(bodies, index), scene_layer(bodies, b[row]))};
        now->radii = pair_radii(bodies, now);
        const pair_entry *before = pair_find(state->last->last, state->last->lookup, index, b[row]);
        if (!before || !(before->flags & PAIR_MET))
            a[row] = index;
        else if (parted_by_shrinking(bodies, before))
            a[row] |= BEGAN_NEAR;
    }
    return SWATH_OK;
}

static swath_status list_new_impacts(const sweeping *job, heap *memory, const list *found) {
    sweeper *state = job->state;
    list *impacts = &state->impacts;
    const uint32_t columns = IMPACT_NORMAL + job->bodies->axes;
    TRY(list_reserve(impacts, memory, columns, state->by_time.count, 0));
    for (size_t i = 0; i < state->by_time.count; i++) {
        size_t row = pair_entries(&state->by_time)[i].value;
        if (list_words(found, IMPACT_A)[row] & BEGAN_NEAR) continue;
        for (uint32_t c = 0; c < columns; c++)
            list_words(impacts, c)[impacts->count] = list_words(found, c)[row];
        list_floats(impacts, IMPACT_TIME)[impacts->count++] *= job->moves->dt;
    }
    return SWATH_OK;
}

swath_status sweep_fast_bodies(sweeper *state, frame_context *frame, const scene *bodies,
                               const tile_cache *statics, motion *moves, size_t limit) {
    state->met_count = state->impacts.count = 0;
    state->rerouted_count = 0;
    if (!(bodies->rules.asked & SWATH_SWEPT) || bodies->table[MOVERS].count == 0) return SWATH_OK;
    sweeping job = {.state = state, .bodies = bodies, .moves = moves};
    TRY(partition_swept_boxes(&job, frame));
    TRY(search_pairs(&(search){.frame = frame,
                               .moving = &state->tiles,
                               .fixed = statics,
                               .meets = bodies->rules.swept,
                               .consume = consume_swept,
                               .context = &job,
                               .into = &state->found,
                               .columns = IMPACT_NORMAL + bodies->axes,
                               .limit = limit,
                               .noun = "impacts"}));
    list *found;
    TRY(collector_join(&state->found, frame, &found));
    TRY(sort_by_time(state, frame, found));
    if (respond_in_time_order(&job, found)) {
        TRY(sort_by_time(state, frame, found));
        TRY(reroute_halted(&job, frame->memory, found));
    }
    TRY(compare_with_last_step(state, frame, bodies, found));
    return list_new_impacts(&job, frame->memory, found);
}

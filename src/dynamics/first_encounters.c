#include "first_encounters.h"

/* A body that ends less than this share of its thickness into a wall is the solver's next time. */
#define SAFE_DEPTH 0.25f

enum { MOVERS_A_TASK = 1024 };

typedef struct first_search {
    encounter_finder *finder;
    const step_context *step;
    uint32_t static_layers;
    item_columns items;
} first_search;

typedef struct collecting_sink {
    encounter_sink sink;
    collector *into;
    row_source source;
} collecting_sink;

static bool drain_to_collector(encounter_sink *sink) {
    const collecting_sink *self = (const collecting_sink *)sink;
    const contact_batch *batch = sink->batch;
    const void *const columns[] = {batch->a,         batch->b,         batch->depth,
                                   batch->normal[0], batch->normal[1], batch->normal[2]};
    return collector_add(self->into, self->source, 0, columns, 0, batch->count);
}

static collecting_sink open_sink(collector *into, worker_scratch *own, row_source source) {
    own->contacts.count = 0;
    return (collecting_sink){{&own->contacts, drain_to_collector}, into, source};
}

/* A pair may have both a touch and a blow, and each mover a blow against a wall. */
static size_t encounter_allowance(const step_context *step) {
    return step->max_contacts + step->bodies->table[MOVERS].count;
}

static bool may_meet_statics(const first_search *job, size_t row) {
    const step_context *step = job->step;
    const scene *bodies = step->bodies;
    const uint32_t ref = make_ref(MOVERS, row),
                   layer = tag_layer(scene_word(bodies, ref, COLUMN_TAG));
    if (bodies->rules.swept[layer] & job->static_layers) return true;
    if (!(bodies->rules.separates[layer] & job->static_layers) ||
        scene_word(bodies, ref, COLUMN_MOTION) != SWATH_DYNAMIC)
        return false;
    float square = 0, far = 0;
    for (uint32_t axis = 0; axis < bodies->axes; axis++) {
        square += motion_travel(step->moves, axis)[row] * motion_travel(step->moves, axis)[row];
        far += fabsf(scene_float(bodies, ref, COLUMN_POSITION + axis));
    }
    const float turning =
        scene_has_spin(bodies) ? (float)turn_of(bodies, ref, step->moves->dt).most : 0;
    const float room = SAFE_DEPTH * body_thickness(bodies, ref) -
                       (step->sunk ? step->sunk[row].in_statics : 0) - turning - 0x1p-21f * far;
    return room <= 0 || square > room * room;
}

static void probe_statics(void *context, uint32_t task, uint32_t worker) {
    const first_search *job = context;
    const step_context *step = job->step;
    worker_scratch *own = frame_worker(step->frame, worker);
    collecting_sink out = open_sink(&job->finder->of_statics, own, (row_source){task, worker});
    const size_t end =
        size_min(((size_t)task + 1) * MOVERS_A_TASK, step->bodies->table[MOVERS].count);
    for (size_t row = (size_t)task * MOVERS_A_TASK;
         row < end && !collector_is_past_limit(out.into);) {
        path ways[MOST_PROBED_PATHS];
        size_t count = 0;
        for (; row < end && count < MOST_PROBED_PATHS; row++)
            if (may_meet_statics(job, row)) ways[count++] = first_path(step, make_ref(MOVERS, row));
        if (count && !find_static_encounters(step, ways, count, 0, own, &out.sink)) return;
    }
    drain_encounters(&out.sink);
}

static uint32_t probing_workers(const step_context *step) {
    return threads_for_work(&step->frame->team, step->bodies->table[MOVERS].count);
}

static void run_static_probes(void *context) {
    const step_context *step = ((const first_search *)context)->step;
    threads_run(&step->frame->team, probing_workers(step),
                divide_up(step->bodies->table[MOVERS].count, MOVERS_A_TASK), probe_statics,
                context);
}

static swath_status find_with_statics(first_search *job, list **found) {
    const step_context *step = job->step;
    collector *into = &job->finder->of_statics;
    TRY(frame_reserve_workers(step->frame, probing_workers(step)));
    TRY(collector_fill(into, step->frame,
                       &(collection){.columns = CONTACT_NORMAL + step->bodies->axes,
                                     .limit = step->max_contacts,
                                     .noun = "impacts",
                                     .run_tasks = run_static_probes,
                                     .context = job,
                                     .inputs = step->bodies->table[MOVERS].count,
                                     .allowance = encounter_allowance(step)}));
    return collector_join(into, step->frame, found);
}

static void box_paths(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const first_search *job = context;
    const item_layout *layout = &job->items.layout;
    for (size_t i = first; i < end; i++) {
        const path way = first_path(
            job->step, scene_ref(job->step->bodies, tag_index(job->items.column[layout->tag][i])));
        const box bounds = path_box(job->step, &way, 0, true);
        for (uint32_t axis = 0; axis < size_min(layout->axes, MAX_AXES); axis++) {
            ((uint32_t *)job->items.column[layout->low + axis])[i] =
                float_to_word(bounds.low[axis]);
            ((uint32_t *)job->items.column[layout->high + axis])[i] =
                float_to_word(bounds.high[axis]);
        }
    }
}

static swath_status partition_paths(first_search *job, uint32_t layers) {
    const scene *bodies = job->step->bodies;
    frame_context *frame = job->step->frame;
    const body_table *movers = &bodies->table[MOVERS];
    item_columns *items = &job->items;
    *items = (item_columns){.layout = box_layout(bodies->axes), .layers = layers};
    const size_t pitch = column_pitch(movers->count);
    TRY(ARRAY_RESERVE(frame->memory, &job->finder->boxes, items->layout.words * pitch));
    for (uint32_t word = 0; word < items->layout.words; word++)
        items->column[word] = job->finder->boxes.data + word * pitch;
    uint32_t *tags = job->finder->boxes.data + items->layout.tag * pitch;
    for (size_t row = 0; row < movers->count; row++) {
        tags[items->count] = table_words(movers, COLUMN_TAG)[row];
        items->count += layers >> tag_layer(tags[items->count]) & 1;
    }
    threads_split(&frame->team, threads_for_work(&frame->team, items->count), items->count, BLOCK,
                  box_paths, job);
    uint32_t classes[SWATH_LAYERS];
    classify_layers(bodies->rules.swept, classes);
    return tile_set_partition(&job->finder->paths.bulk, frame, items, classes);
}

static bool consume_paths(void *context, worker_scratch *own, const pair_origin *origin) {
    const first_search *job = context;
    const scene *bodies = job->step->bodies;
    const pair_batch *pairs = &own->pairs;
    collecting_sink out = open_sink(&job->finder->of_movers, own, origin->source);
    for (size_t i = 0; i < pairs->count; i++) {
        const uint32_t *item_a = pairs->records_a + pairs->a[i],
                       *item_b = pairs->records_b + pairs->b[i];
        const box box_a = item_box(origin->layout_a, item_a),
                  box_b = item_box(origin->layout_b, item_b);
        if (!boxes_overlap(&box_a, &box_b, bodies->axes)) continue;
        const path a = first_path(job->step,
                                  scene_ref(bodies, tag_index(item_a[origin->layout_a->tag]))),
                   b = first_path(job->step,
                                  scene_ref(bodies, tag_index(item_b[origin->layout_b->tag])));
        if (!find_mover_encounters(job->step, &a, &b, 0, &out.sink)) return false;
    }
    return drain_encounters(&out.sink);
}

static swath_status find_among_movers(first_search *job, uint32_t layers, list **found) {
    const step_context *step = job->step;
    const rule_table *rules = &step->bodies->rules;
    tile_set *tiles = &job->finder->paths.bulk;
    TRY(partition_paths(job, layers));
    for (size_t g = 0; rules->asked & SWATH_SEPARATE && g < tiles->group_count; g++)
        tile_set_group(tiles, g)->kept = true;
    TRY(search_pairs(&(search){.frame = step->frame,
                               .moving = tiles,
                               .meets = rules->swept,
                               .consume = consume_paths,
                               .context = job,
                               .into = &job->finder->of_movers,
                               .columns = CONTACT_NORMAL + step->bodies->axes,
                               .limit = step->max_contacts,
                               .allowance = encounter_allowance(step),
                               .noun = "impacts"}));
    return collector_join(&job->finder->of_movers, step->frame, found);
}

swath_status find_first_encounters(encounter_finder *finder, const step_context *step,
                                   list *found[2]) {
    const scene *bodies = step->bodies;
    const uint32_t mover_layers = table_layers(&bodies->table[MOVERS]);
    first_search job = {
        .finder = finder, .step = step, .static_layers = table_layers(&bodies->table[STATICS])};
    uint32_t swept = 0, stopped = 0;
    for (uint32_t layers = mover_layers; layers; layers &= layers - 1) {
        swept |= bodies->rules.swept[lowest_bit(layers)];
        stopped |= bodies->rules.separates[lowest_bit(layers)];
    }
    found[0] = found[1] = NULL;
    if ((swept | stopped) & job.static_layers) TRY(find_with_statics(&job, &found[0]));
    if (swept & mover_layers) TRY(find_among_movers(&job, swept & mover_layers, &found[1]));
    return SWATH_OK;
}

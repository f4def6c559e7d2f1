#include "first_encounters.h"

#include "path_boxes.h"

/* A body that ends less than this share of its thickness into a wall is the solver's next time. */
#define SAFE_DEPTH 0.25f

enum { MOVERS_A_TASK = BATCH };

typedef struct first_search {
    encounter_finder *finder;
    const step_context *step;
    uint32_t swept_layers,
        stopped_layers; /* Those that are swept against statics, or stop at them. */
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
    return (collecting_sink){{.batch = &own->contacts, .drain = drain_to_collector}, into, source};
}

/* A pair may have both a touch and a blow, and each mover a blow against a wall. */
static size_t encounter_allowance(const step_context *step) {
    return step->max_contacts + step->bodies->table[MOVERS].count;
}

/* At least as far as its turn moves any corner. */
static float most_turned(const step_context *step, size_t row) {
    const scene *bodies = step->bodies;
    const uint32_t ref = make_ref(MOVERS, row);
    if (bodies->axes == 3 || bodies->parts.count) return (float)step_turn(step, ref).most;
    return fabsf(motion_turn(step->moves)[row]) *
           (body_measures(bodies, ref).reach + fabsf(scene_float(bodies, ref, COLUMN_CENTRE)) +
            fabsf(scene_float(bodies, ref, COLUMN_CENTRE + 1)));
}

/* How far each of some movers may go before it could be too deep in a static body, beyond what its
 * radius allows. False if that is nothing for all. */
static bool find_extra_room(const step_context *step, size_t first, size_t count, float *room) {
    const scene *bodies = step->bodies;
    const bool shaped = bodies->table[MOVERS].shaped || bodies->parts.count;
    if (!shaped && !step->sunk) return false;
    memset(room, 0, round_up(count, BLOCK) * sizeof *room);
    for (size_t i = 0; step->sunk && i < count; i++) room[i] = -step->sunk[first + i].in_statics;
    for (size_t i = 0; shaped && i < count; i++)
        room[i] += SAFE_DEPTH * body_measures(bodies, make_ref(MOVERS, first + i)).thickness;
    for (size_t i = 0; shaped && scene_has_spin(bodies) && i < count; i++)
        room[i] -= most_turned(step, first + i);
    return true;
}

static size_t list_probed_rows(const first_search *job, size_t first, size_t count,
                               worker_scratch *own) {
    const step_context *step = job->step;
    const body_table *movers = &step->bodies->table[MOVERS];
    fast_job fast = {.count = count,
                     .axes = step->bodies->axes,
                     .safe_share = SAFE_DEPTH,
                     .always_layers = job->swept_layers,
                     .fast_layers = job->stopped_layers,
                     .tags = table_words(movers, COLUMN_TAG) + first,
                     .radius = table_floats(movers, COLUMN_RADIUS) + first,
                     .extra_room =
                         find_extra_room(step, first, count, own->margins) ? own->margins : NULL};
    for (uint32_t axis = 0; axis < fast.axes; axis++) {
        fast.position[axis] = table_floats(movers, COLUMN_POSITION + axis) + first;
        fast.travel[axis] = motion_travel(step->moves, axis) + first;
    }
    return step->frame->kernels->list_fast(&fast, own->narrow);
}

static void probe_statics(void *context, uint32_t task, uint32_t worker) {
    const first_search *job = context;
    const step_context *step = job->step;
    worker_scratch *own = frame_worker(step->frame, worker);
    collecting_sink out = open_sink(&job->finder->of_statics, own, (row_source){task, worker});
    const size_t first = (size_t)task * MOVERS_A_TASK;
    const size_t listed = list_probed_rows(
        job, first, size_min(MOVERS_A_TASK, step->bodies->table[MOVERS].count - first), own);
    for (size_t k = 0; k < listed && !collector_is_past_limit(out.into);) {
        path ways[MOST_PROBED_PATHS];
        size_t count = 0;
        for (; k < listed && count < MOST_PROBED_PATHS; k++) {
            const uint32_t ref = make_ref(MOVERS, first + own->narrow[k]);
            if (scene_word(step->bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC ||
                job->swept_layers >> tag_layer(scene_word(step->bodies, ref, COLUMN_TAG)) & 1)
                ways[count++] = first_path(step, ref);
        }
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

static swath_status partition_paths(const first_search *job, uint32_t layers) {
    item_columns items;
    TRY(box_paths(job->step, layers, &job->finder->boxes, &items));
    uint32_t classes[SWATH_LAYERS];
    classify_layers(job->step->bodies->rules.swept, classes);
    return tile_set_partition(&job->finder->paths.bulk, job->step->frame, &items, classes,
                              job->step->bodies->rules.swept);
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
    job->finder->paths.built = job->finder->paths.recent_built = true;
    return collector_join(&job->finder->of_movers, step->frame, found);
}

swath_status find_first_encounters(encounter_finder *finder, const step_context *step,
                                   list *found[2]) {
    const scene *bodies = step->bodies;
    const uint32_t mover_layers = table_layers(&bodies->table[MOVERS]);
    first_search job = {.finder = finder, .step = step};
    uint32_t swept = 0;
    for (uint32_t layers = mover_layers; layers; layers &= layers - 1)
        swept |= bodies->rules.swept[lowest_bit(layers)];
    for (uint32_t layers = table_layers(&bodies->table[STATICS]); layers; layers &= layers - 1) {
        job.swept_layers |= bodies->rules.swept[lowest_bit(layers)];
        job.stopped_layers |= bodies->rules.separates[lowest_bit(layers)];
    }
    found[0] = found[1] = NULL;
    if ((job.swept_layers | job.stopped_layers) & mover_layers)
        TRY(find_with_statics(&job, &found[0]));
    if (swept & mover_layers) TRY(find_among_movers(&job, swept & mover_layers, &found[1]));
    return SWATH_OK;
}

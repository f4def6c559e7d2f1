#include "search.h"

#include "../geometry/band.h"

/* Tasks depend on the data alone, since they fix the order of results. */
enum {
    ENTRIES_A_SWEEP = 2048,
    VISITS_A_PROBE = 1024,
    MOST_PARTS = 64,
    COST_SAMPLES = 8,
    VISITS_A_BAND = 64, /* With fewer, a band would change an estimate little. */
    ENTRIES_A_PILE = 16384,
    BOXES_AT_ONCE = RUN_ITEMS
};

typedef struct search_side {
    const tile_set *set;
    tile_group *group;
} search_side;

/* Tiles `first` to `end` of a, to sort and perhaps sweep; or those records of a, to probe b. */
typedef struct search_task {
    search_side a, b;
    size_t first, end;
    uint32_t part, parts; /* Of a probe. */
    bool meets_itself, late;
} search_task;

typedef struct search_state {
    search *wanted;
    uint32_t workers;
    size_t task_count, probe_count; /* The probes are listed first, and run last. */
    size_t work;                    /* In entries and visits. */
    bool has_late, runs_late;       /* Late sweeps have a pass of their own. */
} search_state;

static uint32_t layers_met(const search *wanted, const tile_group *group) {
    uint32_t met = 0;
    for (uint32_t layers = group->plan.layers; layers; layers &= layers - 1)
        met |= wanted->meets[lowest_bit(layers)];
    return met;
}

static bool groups_meet(const search *wanted, const tile_group *a, const tile_group *b) {
    return (layers_met(wanted, a) & b->plan.layers) &&
           boxes_overlap(&a->bounds, &b->bounds, wanted->moving->layout.axes);
}

static swath_status add_task(search_state *state, search_task task) {
    frame_context *frame = state->wanted->frame;
    TRY(ARRAY_EXTEND(frame->memory, &frame->tasks, state->task_count + 1));
    frame->tasks.data[state->task_count++] = task;
    return SWATH_OK;
}

static bool item_band(const search *wanted, const item_layout *layout, const uint32_t *item,
                      band *found) {
    if (!wanted->shapes || !(item[layout->tag] & TAG_SHAPED)) return false;
    const solid body = record_solid(wanted->shapes, item);
    return solid_band(layout->axes, &body, layout->growth * record_size(wanted->shapes, item),
                      found);
}

/* About how many visits one box pays to the target, going at most so far along each strip. */
static double visits_of_box(const box *bounds, double most_steps, const tile_group *target,
                            uint32_t axes) {
    double visits = 1;
    for (uint32_t k = 0; k < axes; k++) {
        uint32_t axis = target->plan.axis[k];
        double length = real_min(bounds->high[axis], target->bounds.high[axis]) -
                        real_max(bounds->low[axis], target->bounds.low[axis]);
        /* Along the sweep axis, scanning a sixteenth of a tile costs about as much as a visit. */
        const double steps = real_max(length, 0) * target->plan.scale[k];
        visits *= 1 + (k ? steps / (1 << STRIP_BITS)
                         : real_min(steps, most_steps) / (1 << (TILE_BITS - 4)));
    }
    return real_min(visits, 1 + (double)target->entries / 4);
}

/* The mean over a few of the prober's records. */
static double visits_of(const search *wanted, search_side prober, const tile_group *target) {
    const item_layout *layout = &prober.set->layout;
    const uint32_t *items = prober.set->records.data + prober.group->first_record + layout->axes;
    const size_t samples = size_min(prober.group->entries, COST_SAMPLES);
    double visits = 0;
    for (size_t k = 0; k < samples; k++) {
        const uint32_t *item = items + k * prober.group->entries / samples * record_words(layout);
        const box bounds = item_box(layout, item);
        double some = visits_of_box(&bounds, DBL_MAX, target, layout->axes);
        band within;
        if (some > VISITS_A_BAND && item_band(wanted, layout, item, &within))
            some = visits_of_box(&bounds, band_steps(&target->plan, &within, layout->axes), target,
                                 layout->axes);
        visits += some;
    }
    return visits / (double)samples;
}

static swath_status add_probes(search_state *state, search_side a, search_side b) {
    if (!groups_meet(state->wanted, a.group, b.group)) return SWATH_OK;
    double visits = visits_of(state->wanted, a, b.group),
           reverse = visits_of(state->wanted, b, a.group);
    if (reverse * (double)b.group->entries < visits * (double)a.group->entries) {
        search_side held = a;
        a = b, b = held, visits = reverse;
    }
    if (b.set == state->wanted->moving) b.group->kept = true;
    state->work += (size_t)real_min(2 * visits * (double)a.group->entries, SWATH_MAX_BODIES);

    size_t length = size_max((size_t)(VISITS_A_PROBE / visits), 1);
    uint32_t parts = (uint32_t)real_clamp(visits / VISITS_A_PROBE, 1, MOST_PARTS);
    for (size_t first = 0; first < a.group->entries; first += length) {
        for (uint32_t part = 0; part < parts; part++)
            TRY(add_task(state,
                         (search_task){a, b, first, size_min(first + length, a.group->entries),
                                       part, parts, false, false}));
    }
    return SWATH_OK;
}

/* Those of the fixed set come last, so that their pairs end each group of results. */
static swath_status add_all_probes(search_state *state) {
    const search *wanted = state->wanted;
    const tile_set *sets[] = {wanted->moving, wanted->fixed ? &wanted->fixed->bulk : NULL,
                              wanted->fixed ? &wanted->fixed->recent : NULL};
    for (size_t s = 0; s < 3 && sets[s]; s++) {
        for (size_t g = 0; g < sets[0]->group_count; g++) {
            search_side a = {sets[0], tile_set_group(sets[0], g)};
            for (size_t h = s ? 0 : g + 1; h < sets[s]->group_count; h++)
                TRY(add_probes(state, a, (search_side){sets[s], tile_set_group(sets[s], h)}));
        }
    }
    state->probe_count = state->task_count;
    return SWATH_OK;
}

/* A pile that reaches in from another tile has all its pairs there. Sweeping it here finds nothing,
 * slowly, so it waits until the other has had the chance to pass the limit. */
static bool holds_overhang(const tile_set *set, const tile *piece) {
    if (piece->count < ENTRIES_A_PILE) return false;
    const uint32_t *records = set->records.data + piece->first;
    const size_t apart = (size_t)(piece->count / COST_SAMPLES) * record_words(&set->layout);
    size_t homes = 0;
    for (size_t k = 0; k < COST_SAMPLES; k++)
        homes += record_is_home(records + k * apart, set->layout.axes);
    return homes < COST_SAMPLES / 4;
}

static swath_status add_sweeps(search_state *state, tile_group *group) {
    const tile_set *set = state->wanted->moving;
    search_side side = {set, group};
    bool meets_itself = groups_meet(state->wanted, group, group);
    if (!meets_itself && !group->kept) return SWATH_OK;
    state->work += group->entries;
    const tile *tiles = group_tiles(set, group);
    for (size_t t = 0, first = 0, entries = 0; t < group->plan.tile_count; t++) {
        entries += tiles[t].count;
        if (entries < ENTRIES_A_SWEEP && t + 1 < group->plan.tile_count) continue;
        const bool late = meets_itself && holds_overhang(set, &tiles[t]);
        state->has_late |= late;
        TRY(add_task(state, (search_task){side, side, first, t + 1, .meets_itself = meets_itself,
                                          .late = late}));
        first = t + 1;
        entries = 0;
    }
    return SWATH_OK;
}

typedef struct task_sink {
    pair_sink sink;
    const search *wanted;
    const search_task *task;
    worker_scratch *own;
    pair_origin origin;
} task_sink;

static void swap_sides(pair_batch *pairs, pair_origin *origin) {
    const uint32_t *records = pairs->records_a;
    pairs->records_a = pairs->records_b, pairs->records_b = records;
    for (size_t i = 0; i < pairs->count; i++) {
        const uint32_t a = pairs->a[i];
        pairs->a[i] = pairs->b[i], pairs->b[i] = a;
    }
    *origin = (pair_origin){origin->source,   origin->layout_b, origin->layout_a,
                            origin->layers_b, origin->layers_a, origin->b_is_static};
}

static bool drain_to_consumer(pair_sink *sink) {
    task_sink *self = (task_sink *)sink;
    const tile_cache *fixed = self->wanted->fixed;
    pair_batch *pairs = sink->batch;
    if (fixed && self->task->a.set == &fixed->bulk) tile_cache_drop_stale(fixed, pairs, true);
    if (fixed && self->task->b.set == &fixed->bulk) tile_cache_drop_stale(fixed, pairs, false);
    if (pairs->count == 0) return true;
    /* A sweep's records are in cache, but a probe's are anywhere. */
    for (size_t i = 0; !self->task->meets_itself && i < pairs->count; i++) {
        PREFETCH(pairs->records_b + pairs->b[i]);
        PREFETCH(pairs->records_b + pairs->b[i] + self->task->b.set->layout.words - 1);
    }
    self->own->candidates += pairs->count;
    /* Which set probes depends on the cache, and a test's rounding on which body is first. */
    const bool swapped = self->task->a.set != self->wanted->moving;
    if (swapped) swap_sides(pairs, &self->origin);
    pad_pairs(pairs);
    bool go_on = self->wanted->consume(self->wanted->context, self->own, &self->origin);
    pairs->count = 0;
    if (swapped) swap_sides(pairs, &self->origin);
    return go_on;
}

static task_sink open_task(const search_state *state, size_t number, uint32_t worker) {
    const frame_context *frame = state->wanted->frame;
    const search_task *task = frame->tasks.data + number;
    worker_scratch *own = frame_worker(frame, worker);
    own->pairs.count = 0;
    own->pairs.records_a = task->a.set->records.data + task->a.set->layout.axes;
    own->pairs.records_b = task->b.set->records.data + task->b.set->layout.axes;
    /* Numbered in the order that they run, so that their contacts need not wait. */
    size_t rank = (number + state->task_count - state->probe_count) % state->task_count;
    pair_origin origin = {{(uint32_t)rank, worker},   &task->a.set->layout,
                          &task->b.set->layout,       task->a.group->plan.layers,
                          task->b.group->plan.layers, task->a.set != task->b.set};
    return (task_sink){{&own->pairs, drain_to_consumer}, state->wanted, task, own, origin};
}

static void close_task(task_sink *out) {
    drain_to_consumer(&out->sink);
    collector_end_task(out->wanted->into, out->origin.source);
}

static void run_sweep(void *context, uint32_t index, uint32_t worker) {
    const search_state *state = context;
    const frame_context *frame = state->wanted->frame;
    if (collector_is_past_limit(state->wanted->into)) return;
    task_sink out = open_task(state, state->probe_count + index, worker);
    const search_task *task = out.task;
    if (task->late != state->runs_late) return;
    const tile_set *set = task->a.set;
    const uint32_t axes = set->layout.axes;
    for (size_t t = task->first; t < task->end; t++) {
        tile *piece = group_tiles(set, task->a.group) + t;
        if (piece->count == 0) continue;
        sorted_columns sorted = tile_set_sort(set, frame, worker, piece, task->a.group->kept);
        if (task->meets_itself && !frame->kernels->sweep_tile(piece, &sorted, axes, &out.sink))
            return;
    }
    close_task(&out);
}

/* Lists the boxes of the home records on `layers` among `count` from `first`, and returns how many
 * they are. A group may mix layers, of which only some meet the target. */
static inline size_t list_homes(const item_layout *layout, uint32_t axes, const uint32_t *records,
                                uint32_t layers, uint32_t first, size_t count, box *boxes,
                                uint32_t *labels) {
    item_layout known = *layout;
    known.axes = axes;
    size_t homes = 0;
    for (uint32_t record = first; count--; record += record_words(&known)) {
        labels[homes] = record;
        homes += record_is_home(records + record, axes) &
                 layers >> tag_layer(records[record + axes + known.tag]);
    }
    for (size_t i = 0; i < homes; i++) boxes[i] = item_box(&known, records + labels[i] + axes);
    return homes;
}

/* A label is the word of a record. */
static bool find_record_band(const void *context, uint32_t label, band *found) {
    const task_sink *out = context;
    const tile_set *set = out->task->a.set;
    return item_band(out->wanted, &set->layout, set->records.data + label + set->layout.axes,
                     found);
}

static void run_probe(void *context, uint32_t index, uint32_t worker) {
    const search_state *state = context;
    if (collector_is_past_limit(state->wanted->into)) return;
    task_sink out = open_task(state, index, worker);
    const search_task *task = out.task;
    const item_layout *layout = &task->a.set->layout;
    const uint32_t *records = task->a.set->records.data;
    const uint32_t layers = layers_met(state->wanted, task->b.group);
    const probe_target target = tile_set_target(task->b.set, task->b.group);
    box *boxes = out.own->boxes;
    uint32_t *labels = out.own->labels;
    probe_job job = {&target,          0,   boxes, labels, &out.own->run, task->part, task->parts,
                     find_record_band, &out};
    for (size_t i = task->first; i < task->end; i += BOXES_AT_ONCE) {
        uint32_t first = task->a.group->first_record + (uint32_t)i * record_words(layout);
        size_t count = size_min(BOXES_AT_ONCE, task->end - i);
        job.count = layout->axes == 2
                        ? list_homes(layout, 2, records, layers, first, count, boxes, labels)
                        : list_homes(layout, 3, records, layers, first, count, boxes, labels);
        if (!state->wanted->frame->kernels->probe_tiles(&job, &out.sink)) return;
    }
    close_task(&out);
}

static void run_tasks(void *context) {
    search_state *state = context;
    const frame_context *frame = state->wanted->frame;
    for (uint32_t worker = 0; worker < state->workers; worker++)
        frame_worker(frame, worker)->candidates = 0;
    for (int pass = 0; pass <= state->has_late; pass++) {
        state->runs_late = pass;
        threads_run_in_order(&frame->team, state->workers, state->task_count - state->probe_count,
                             run_sweep, state);
    }
    threads_run_in_order(&frame->team, state->workers, state->probe_count, run_probe, state);
    state->wanted->candidates = 0;
    for (uint32_t worker = 0; worker < state->workers; worker++)
        state->wanted->candidates += frame_worker(frame, worker)->candidates;
}

swath_status search_pairs(search *wanted) {
    frame_context *frame = wanted->frame;
    search_state state = {.wanted = wanted};
    TRY(add_all_probes(&state));
    for (size_t g = 0; g < wanted->moving->group_count; g++)
        TRY(add_sweeps(&state, tile_set_group(wanted->moving, g)));
    state.workers = threads_for_work(&frame->team, state.work);
    TRY(tile_set_make_room(wanted->moving, frame, state.workers));
    TRY(frame_reserve_workers(frame, state.workers));
    return collector_fill(wanted->into, frame,
                          &(collection){wanted->columns, wanted->limit, wanted->noun, run_tasks,
                                        &state, state.task_count, state.workers,
                                        wanted->moving->entries, wanted->allowance});
}

/* Boxes against sorted tiles that they are not in: movers against statics, large items against
 * the rest, one layer against another, and queries. Each box is compared with 16 entries at a time.
 */
#ifndef KERNELS_BROAD_PROBE_H
#define KERNELS_BROAD_PROBE_H

#include "partition.h"
#include "sweep.h"

/* The part of a box that lies in one strip of one tile, as an entry there would have it. */
typedef struct visit {
    const tile *piece;
    size_t first, end; /* The sorted entries that it may meet. */
    uint32_t label;
    int16_t low[MAX_AXES], high[MAX_AXES], strip[MAX_AXES];
} visit;

/* Visits wait in a queue, so that their cache misses overlap. */
enum { VISIT_QUEUE = 64, FEW_BOXES = 8, LEAST_BAND_STRIPS = 4 };

typedef struct probe_state {
    const probe_job *job;
    pair_sink *sink;
    uint32_t turn; /* Counts visits round the job's parts. */
    size_t queued;
    visit queue[VISIT_QUEUE];
} probe_state;

INLINE void find_reach(const sorted_columns *sorted, visit *at, uint32_t axes) {
    const tile *piece = at->piece;
    const uint32_t *key_start = sorted->key_start + piece->keys_at;
    int32_t earliest = at->low[0] - (int32_t)piece->widest;
    at->first = piece->sorted_at + key_start[(earliest > 0 ? earliest : 0) >> piece->key_shift];
    at->end = piece->sorted_at + key_start[(at->high[0] >> piece->key_shift) + 1];
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        PREFETCH(sorted->low[k] + at->first);
        PREFETCH(sorted->high[k] + at->first);
        if (k) PREFETCH(sorted->strip[k] + at->first);
    }
    PREFETCH(sorted->record + at->first);
}

static bool emit_probe_pairs(hit_queue *queue, size_t queued, const uint32_t *record,
                             pair_sink *sink) {
    return emit_pairs(queue, queued, record, true, sink);
}

INLINE bool scan_reach(const sorted_columns *sorted, const visit *at, pair_sink *sink,
                       hit_queue *queue, size_t *queued, uint32_t axes) {
    entry_block block;
    UNROLL
    for (uint32_t k = 0; k < axes; k++)
        entry_block_set(&block, k, vb_splat(at->low[k]), vb_splat(at->high[k]));
    /* Entries past the end cannot match, so an empty reach need not be told from a short one. */
    size_t other = at->first;
    do {
        vblock misses = block_misses(&block, sorted, other, axes);
        UNROLL
        for (uint32_t k = 1; k < axes; k++) {
            vblock strip_change = vb_xor(vb_load(sorted->strip[k] + other), vb_splat(at->strip[k]));
            misses = vb_or(misses, vb_sub(vb_splat(0), strip_change));
        }
        queue->hits[*queued] = vb_signs(misses) ^ UINT16_MAX;
        queue->own[*queued] = at->label;
        queue->other[*queued] = (uint32_t)other;
        if (++*queued == HIT_QUEUE) {
            *queued = 0;
            if (!emit_probe_pairs(queue, HIT_QUEUE, sorted->record, sink)) return false;
        }
        other += BLOCK;
    } while (other < at->end);
    return true;
}

INLINE bool make_visits_in(probe_state *state, uint32_t axes) {
    const sorted_columns sorted = state->job->target->sorted;
    const size_t visits = state->queued;
    hit_queue queue;
    size_t queued = 0;
    state->queued = 0;
    for (size_t i = 0; i < visits; i++) find_reach(&sorted, &state->queue[i], axes);
    for (size_t i = 0; i < visits; i++)
        if (!scan_reach(&sorted, &state->queue[i], state->sink, &queue, &queued, axes))
            return false;
    return emit_probe_pairs(&queue, queued, sorted.record, state->sink);
}

static bool make_visits(probe_state *state) {
    return state->job->target->layout->axes == 2 ? make_visits_in(state, 2)
                                                 : make_visits_in(state, 3);
}

/* Takes the visit that was just added to the queue. */
INLINE bool enter_visit(probe_state *state, const visit *added) {
    PREFETCH(state->job->target->sorted.key_start + added->piece->keys_at +
             (added->low[0] >> added->piece->key_shift));
    return state->queued < VISIT_QUEUE || make_visits(state);
}

INLINE uint32_t box_label(const probe_job *job, size_t number) {
    return job->labels ? job->labels[number] : (uint32_t)number;
}

INLINE bool is_my_turn(probe_state *state) {
    if (state->job->parts == 1) return true;
    if (++state->turn == state->job->parts) state->turn = 0;
    return state->turn == state->job->part;
}

/* For a box that crosses more strips than are worth walking. */
static bool scan_every_record(probe_state *state, const box *bounds, uint32_t label) {
    const probe_target *target = state->job->target;
    const item_layout *layout = target->layout;
    if (!make_visits(state)) return false;
    pair_batch *batch = state->sink->batch;
    size_t count = batch->count;
    for (const tile *piece = target->tiles; piece < target->tiles + target->plan->tile_count;
         piece++) {
        if (!is_my_turn(state)) continue;
        for (uint32_t i = 0, at = piece->first; i < piece->count; i++, at += record_words(layout)) {
            box other = item_box(layout, target->records + at + layout->axes);
            batch->a[count] = label;
            batch->b[count] = at;
            count += boxes_overlap(bounds, &other, layout->axes) &&
                     record_is_home(target->records + at, layout->axes);
            if (!drain_if_full(state->sink, &count)) return false;
        }
    }
    batch->count = count;
    return true;
}

/* The part of [low, high] that lies in the strip or tile that begins at `start`. */
INLINE void clip_steps(visit *to, uint32_t k, uint64_t low, uint64_t high, uint64_t start) {
    const uint64_t last = k ? STRIP_LAST : TILE_LAST;
    uint64_t from = low > start ? low - start : low == start, until = high - start;
    until = until < last ? until : last;
    to->low[k] = (int16_t)from;
    to->high[k] = (int16_t)(until + !until);
    to->strip[k] = (int16_t)(start >> STRIP_BITS & INT16_MAX);
}

INLINE bool queue_strip(probe_state *state, const uint64_t low[], const uint64_t high[],
                        const uint64_t strip[], uint32_t label, uint32_t axes) {
    const probe_target *target = state->job->target;
    const tiling *plan = target->plan;
    uint64_t from = low[0];
    UNROLL
    for (uint32_t k = 1; k < axes; k++) from += strip[k] * plan->stride[k];
    from &= UINT32_MAX;
    const uint64_t until = from + (high[0] - low[0]);
    for (uint64_t number = from >> TILE_BITS; number <= until >> TILE_BITS; number++) {
        const tile *piece = &target->tiles[number & (plan->tile_count - 1)];
        if (!is_my_turn(state) || !piece->count) continue;
        visit *next = &state->queue[state->queued++];
        next->piece = piece;
        next->label = label;
        clip_steps(next, 0, from, until, number << TILE_BITS);
        UNROLL
        for (uint32_t k = 1; k < axes; k++)
            clip_steps(next, k, low[k], high[k], strip[k] << STRIP_BITS);
        if (!enter_visit(state, next)) return false;
    }
    return true;
}

/* A walk must not lap the line or run out of strip numbers, or it would meet an entry twice. */
INLINE bool worth_walking(const probe_target *target, const uint64_t low[], const uint64_t high[],
                          const band *within, uint32_t axes) {
    uint64_t length = high[0] - low[0];
    if (within && band_steps(target->plan, within, axes) < (double)length)
        length = (uint64_t)band_steps(target->plan, within, axes);
    uint64_t visits = (length >> TILE_BITS) + 1;
    if (length >= (uint64_t)target->plan->tile_count << (TILE_BITS - 1)) return false;
    UNROLL
    for (uint32_t k = 1; k < axes; k++) {
        uint64_t strips = ((high[k] - low[k]) >> STRIP_BITS) + 1;
        if (strips >= INT16_MAX - 4) return false;
        visits *= strips;
    }
    return visits <= 4 + target->entries / 4;
}

/* Steps count from the middle of their range, and are exact in a double near it. */
INLINE double coordinate_at(const tiling *plan, uint32_t k, uint64_t steps) {
    return (double)((int64_t)(steps - plan->offset[k]) - ((int64_t)1 << 61)) / plan->scale[k];
}

/* The steps along the sweep axis at which a band passes the entries of one strip, which reach less
 * than a strip beyond it. */
static void cross_band(const tiling *plan, const band *within, const uint64_t strip[],
                       uint32_t axes, uint64_t range[2]) {
    double least = within->low, most = within->high;
    for (uint32_t k = 1; k < axes && k < MAX_AXES; k++) {
        const double slope = within->normal[plan->axis[k]],
                     from = slope * coordinate_at(plan, k, (strip[k] - 1) << STRIP_BITS),
                     until = slope * coordinate_at(plan, k, (strip[k] + 2) << STRIP_BITS);
        least -= from > until ? from : until;
        most -= from > until ? until : from;
    }
    const double slope = within->normal[plan->axis[0]], start = coordinate_at(plan, 0, range[0]),
                 length = (double)(range[1] - range[0]);
    const uint64_t first = range[0];
    for (int end = 0; end < 2; end++) {
        const double steps =
            (((slope > 0) == end ? most : least) / slope - start) * plan->scale[0] + (end ? 2 : -2);
        range[end] = first + (uint64_t)(steps > 0 ? (steps < length ? steps : length) : 0);
    }
}

/* For a box over many strips, near enough to the origin that its steps were not clamped. */
INLINE bool find_useful_band(const probe_job *job, uint32_t label, const uint64_t low[],
                             const uint64_t high[], uint32_t axes, band *within) {
    uint64_t strips = 0;
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        if ((low[k] - ((uint64_t)1 << 61) + ((uint64_t)1 << 40)) >> 41 || (high[k] - low[k]) >> 40)
            return false;
        if (k) strips += (high[k] - low[k]) >> STRIP_BITS;
    }
    return strips >= LEAST_BAND_STRIPS && job->find_band(job->context, label, within) &&
           within->normal[job->target->plan->axis[0]] != 0;
}

INLINE bool probe_box_in(probe_state *state, size_t number, uint32_t axes) {
    const box *bounds = &state->job->boxes[number];
    const uint32_t label = box_label(state->job, number);
    const probe_target *target = state->job->target;
    uint64_t low[MAX_AXES] = {0}, high[MAX_AXES] = {0}, strip[MAX_AXES];
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        uint32_t axis = target->plan->axis[k];
        float from = bounds->low[axis], until = bounds->high[axis];
        from = from > target->bounds.low[axis] ? from : target->bounds.low[axis];
        until = until < target->bounds.high[axis] ? until : target->bounds.high[axis];
        if (from > until) return true;
        low[k] = steps_at(from, target->plan->factor[k]) + target->plan->offset[k];
        high[k] = steps_at(until, target->plan->factor[k]) + target->plan->offset[k];
    }
    band within;
    const bool has_band =
        state->job->find_band && find_useful_band(state->job, label, low, high, axes, &within);
    if (!worth_walking(target, low, high, has_band ? &within : NULL, axes))
        return scan_every_record(state, bounds, label);
    const uint64_t first = low[0], last = high[0];
    for (strip[2] = low[2] >> STRIP_BITS; strip[2] <= high[2] >> STRIP_BITS; strip[2]++)
        for (strip[1] = low[1] >> STRIP_BITS; strip[1] <= high[1] >> STRIP_BITS; strip[1]++) {
            uint64_t range[] = {first, last};
            if (has_band) cross_band(target->plan, &within, strip, axes, range);
            low[0] = range[0], high[0] = range[1];
            if (!queue_strip(state, low, high, strip, label, axes)) return false;
        }
    return true;
}

static bool probe_box(probe_state *state, size_t number, uint32_t axes) {
    return axes == 2 ? probe_box_in(state, number, 2) : probe_box_in(state, number, 3);
}

/* Queues the entries that the partition found for a run of boxes. */
INLINE bool queue_entries(probe_state *state, size_t first, const uint32_t *near, size_t entries,
                          uint32_t axes) {
    const probe_job *job = state->job;
    const probe_target *target = job->target;
    const entry_run *run = job->run;
    for (size_t i = 0; i < entries; i++) {
        const tile *piece = &target->tiles[run->tile[i]];
        if (run->item[i] == NO_ITEM || !piece->count) continue;
        visit *next = &state->queue[state->queued++];
        next->piece = piece;
        next->label = box_label(job, first + near[run->item[i]]);
        UNROLL
        for (uint32_t k = 0; k < axes; k++) {
            uint32_t header = run->low[k][i];
            next->low[k] = (int16_t)(header & (k ? STRIP_LAST : TILE_LAST));
            next->high[k] = (int16_t)(k ? header >> STRIP_BITS & STRIP_LAST : header >> 16);
            next->strip[k] = (int16_t)(header >> 16 & INT16_MAX);
        }
        if (!enter_visit(state, next)) return false;
    }
    return true;
}

/* Boxes no larger than the target's own items are placed as those were, a vector at a time. */
INLINE bool probe_run(probe_state *state, size_t first, size_t count, uint32_t axes) {
    const probe_job *job = state->job;
    const box bounds = job->target->bounds;
    uint32_t(*columns)[MAX_AXES][RUN_ITEMS + BLOCK] = job->run->boxes, near[RUN_ITEMS + BLOCK];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        near[i] = boxes_overlap(&job->boxes[first + i], &bounds, axes);
    for (size_t i = 0; i < count; i++) {
        uint32_t is_near = near[i];
        near[kept] = (uint32_t)i;
        kept += is_near;
    }
    run_source source = {.near_steps = near_steps(job->target->plan), .plan = *job->target->plan};
    source.plan.shortest = 0;
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        for (size_t i = 0; i < kept; i++) {
            memcpy(&columns[0][k][i], &job->boxes[first + near[i]].low[source.plan.axis[k]],
                   sizeof(float));
            memcpy(&columns[1][k][i], &job->boxes[first + near[i]].high[source.plan.axis[k]],
                   sizeof(float));
        }
        source.low[k] = columns[0][k];
        source.high[k] = columns[1][k];
    }
    size_t entries = find_entries(&source, 0, kept, false, job->run, NULL, axes);
    pack_headers(job->run, entries, axes);
    if (!queue_entries(state, first, near, entries, axes)) return false;
    for (size_t i = 0; i < kept; i++)
        if (job->run->item[i] == NO_ITEM && !probe_box(state, first + near[i], axes)) return false;
    return true;
}

INLINE bool probe_tiles_in(const probe_job *job, pair_sink *sink, uint32_t axes) {
    probe_state state;
    state.job = job;
    state.sink = sink;
    state.turn = 0;
    state.queued = 0;
    for (size_t first = 0; first < job->count;) {
        size_t count = job->count - first < RUN_ITEMS ? job->count - first : RUN_ITEMS;
        if (count < FEW_BOXES || job->parts > 1) count = 1;
        if (!(count == 1 ? probe_box(&state, first, axes) : probe_run(&state, first, count, axes)))
            return false;
        first += count;
    }
    return make_visits(&state);
}

static bool probe_tiles(const probe_job *job, pair_sink *sink) {
    return job->target->layout->axes == 2 ? probe_tiles_in(job, sink, 2)
                                          : probe_tiles_in(job, sink, 3);
}

#endif

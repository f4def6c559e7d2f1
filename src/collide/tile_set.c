#include "tile_set.h"

#include "../core/numbers.h"
#include "class_runs.h"
#include "plan.h"

enum { CHUNKS_A_WORKER = 4, MOST_KEY_BITS = 12, RESERVED_TILE_ENTRIES = 16384 };

/* One group's partition. Chunks are whole runs, so their number does not change the order. */
typedef struct partition {
    const frame_context *frame;
    partition_job shared;
    size_t chunks, chunk_length, pitch; /* Each chunk has `pitch` words: cursors, then bounds. */
    uint32_t *cursors;
} partition;

enum { BOX_WORDS = sizeof(box) / sizeof(uint32_t) };

static box *chunk_bounds(const partition *work, size_t chunk) {
    return (box *)(work->cursors + (chunk + 1) * work->pitch - BOX_WORDS);
}

static partition_job chunk_job(const partition *work, uint32_t chunk, uint32_t worker) {
    partition_job job = work->shared;
    job.first = chunk * work->chunk_length;
    job.end = size_min(job.first + work->chunk_length, job.items->count);
    job.run = &frame_worker(work->frame, worker)->run;
    job.cursors = work->cursors + chunk * work->pitch;
    job.bounds = chunk_bounds(work, chunk);
    return job;
}

static void count_chunk(void *context, uint32_t chunk, uint32_t worker) {
    const partition *work = context;
    partition_job job = chunk_job(work, chunk, worker);
    memset(job.cursors, 0, work->pitch * sizeof *job.cursors);
    work->frame->kernels->count_entries(&job);
}

static void scatter_chunk(void *context, uint32_t chunk, uint32_t worker) {
    const partition *work = context;
    partition_job job = chunk_job(work, chunk, worker);
    work->frame->kernels->scatter_entries(&job);
}

/* About one key an entry: fewer would lengthen the sweep, and more the sort. */
static uint32_t key_shift_for(uint32_t entries) {
    size_t bits = (size_t)exponent_above((double)size_max(entries, BLOCK));
    return TILE_BITS - (uint32_t)size_min(size_min(bits, MOST_KEY_BITS), size_max(31 - bits, 4));
}

/* The prefix sum: lays out the tiles and one more for the rest, from word `first` on, and turns
 * each chunk's counts into cursors. Returns the word after the last. */
static uint64_t lay_out_tiles(const partition *work, tile *tiles, uint32_t first) {
    const size_t count = work->shared.plan->tile_count + 1;
    const uint32_t words = record_words(&work->shared.items->layout);
    uint32_t *totals =
        memset(work->cursors + work->chunks * work->pitch, 0, count * sizeof *totals);
    for (size_t chunk = 0; chunk < work->chunks; chunk++) {
        const uint32_t *counts = work->cursors + chunk * work->pitch;
        for (size_t t = 0; t < count; t++) totals[t] += counts[t];
    }
    uint64_t end = first;
    for (size_t t = 0; t < count; t++) {
        tiles[t] = (tile){
            .first = (uint32_t)end, .count = totals[t], .key_shift = key_shift_for(totals[t])};
        totals[t] = (uint32_t)end;
        end += (uint64_t)tiles[t].count * words;
    }
    for (size_t chunk = 0; chunk < work->chunks; chunk++) {
        uint32_t *cursors = work->cursors + chunk * work->pitch;
        for (size_t t = 0; t < count; t++) {
            uint32_t start = totals[t];
            totals[t] += cursors[t] * words;
            cursors[t] = start;
        }
    }
    return end;
}

static box join_chunk_bounds(const partition *work) {
    box all = *chunk_bounds(work, 0);
    for (size_t chunk = 1; chunk < work->chunks; chunk++) {
        const box *some = chunk_bounds(work, chunk);
        for (int axis = 0; axis < MAX_AXES; axis++) {
            all.low[axis] = (float)real_min(all.low[axis], some->low[axis]);
            all.high[axis] = (float)real_max(all.high[axis], some->high[axis]);
        }
    }
    return all;
}

static bool is_near_origin(const tile_group *group, uint32_t axes) {
    for (uint32_t k = 0; k < axes; k++) {
        uint32_t axis = group->plan.axis[k];
        if (real_max(-group->bounds.low[axis], group->bounds.high[axis]) * group->plan.scale[k] >=
            near_steps(&group->plan))
            return false;
    }
    return true;
}

/* Scatters the items into the group's tiles, and those that do not belong into one more. */
static swath_status partition_group(tile_set *set, frame_context *frame, const item_columns *items,
                                    tile_group *group) {
    uint32_t workers = threads_for_work(&frame->team, items->count);
    size_t wanted_chunks = workers == 1 ? 1 : (size_t)workers * CHUNKS_A_WORKER;
    partition work = {.frame = frame,
                      .shared = {.items = items, .plan = &group->plan},
                      .chunk_length = round_up(divide_up(items->count, wanted_chunks), RUN_ITEMS),
                      .pitch = column_pitch(group->plan.tile_count + BOX_WORDS)};
    work.chunks = divide_up(items->count, work.chunk_length);
    TRY(frame_reserve_workers(frame, workers));
    TRY(ARRAY_RESERVE(frame->memory, &frame->cursors, (work.chunks + 1) * work.pitch));
    TRY(ARRAY_EXTEND(frame->memory, &set->tiles, set->tile_count + group->plan.tile_count + 1));
    work.cursors = frame->cursors.data;

    threads_run(&frame->team, workers, work.chunks, count_chunk, &work);
    group->bounds = join_chunk_bounds(&work);
    tile *tiles = group_tiles(set, group);
    uint64_t end = lay_out_tiles(&work, tiles, group->first_record);
    if (end > UINT32_MAX)
        return FAIL(SWATH_LIMIT_EXCEEDED, "too many bodies: their tiles pass the limit of 16 GiB");
    if (group->first_record)
        TRY(ARRAY_EXTEND(frame->memory, &set->records, (size_t)end));
    else
        TRY(ARRAY_RESERVE(frame->memory, &set->records, (size_t)end));

    work.shared.records = set->records.data;
    work.shared.all_fit =
        tiles[group->plan.tile_count].count == 0 && is_near_origin(group, set->layout.axes);
    threads_run(&frame->team, workers, work.chunks, scatter_chunk, &work);
    group->entries =
        (tiles[group->plan.tile_count].first - group->first_record) / record_words(&set->layout);
    return SWATH_OK;
}

typedef struct unpack_job {
    const uint32_t *items; /* The first record, past its header. */
    const item_layout *layout;
    uint32_t *columns;
    size_t pitch;
} unpack_job;

static void unpack_records(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const unpack_job job = *(const unpack_job *)context;
    const size_t words = job.layout->words, stride = record_words(job.layout);
    for (size_t run = first; run < end; run += RUN_ITEMS) {
        for (size_t word = 0, run_end = size_min(run + RUN_ITEMS, end); word < words; word++)
            for (size_t i = run; i < run_end; i++)
                job.columns[word * job.pitch + i] = job.items[i * stride + word];
    }
}

/* Turns the records that a group left over back into columns, for the next group. */
static swath_status take_rest(const tile_set *set, frame_context *frame, const tile *rest,
                              item_columns *items) {
    items->count = rest->count;
    if (rest->count == 0) return SWATH_OK;
    size_t pitch = column_pitch(rest->count);
    TRY(ARRAY_RESERVE(frame->memory, &frame->rest, pitch * set->layout.words));
    unpack_job job = {set->records.data + rest->first + set->layout.axes, &set->layout,
                      frame->rest.data, pitch};
    threads_split(&frame->team, threads_for_work(&frame->team, rest->count), rest->count, BLOCK,
                  unpack_records, &job);
    for (size_t word = 0; word < set->layout.words; word++)
        items->column[word] = job.columns + word * pitch;
    return SWATH_OK;
}

static void clear_groups(tile_set *set, const item_layout *layout) {
    set->layout = *layout;
    set->group_count = set->tile_count = set->entries = 0;
}

static swath_status add_groups(tile_set *set, frame_context *frame, item_columns left,
                               const uint32_t classes[SWATH_LAYERS], const uint32_t *meets) {
    while (left.count) {
        TRY(ARRAY_EXTEND(frame->memory, &set->groups, set->group_count + 1));
        tile_group *group = tile_set_group(set, set->group_count);
        *group = (tile_group){.first_tile = set->tile_count,
                              .first_record = (uint32_t)set->entries * record_words(&set->layout)};
        TRY(plan_group(frame, &left, classes, meets, &group->plan));
        TRY(partition_group(set, frame, &left, group));
        const tile *rest = group_tiles(set, group) + group->plan.tile_count;
        ASSERT(rest->count < left.count);
        TRY(take_rest(set, frame, rest, &left));
        set->group_count++;
        set->tile_count += group->plan.tile_count;
        set->entries += group->entries;
    }
    return SWATH_OK;
}

swath_status tile_set_partition(tile_set *set, frame_context *frame, const item_columns *items,
                                const uint32_t classes[SWATH_LAYERS], const uint32_t *meets) {
    clear_groups(set, &items->layout);
    return add_groups(set, frame, *items, classes, meets);
}

static size_t sorted_bytes(uint32_t axes, size_t entries, size_t keys) {
    size_t pitch = column_pitch(entries / 2) * sizeof(uint32_t);
    return (3 * axes + 1) * pitch + column_pitch(keys) * sizeof(uint32_t);
}

static sorted_columns sorted_columns_in(void *block, uint32_t axes, size_t entries) {
    const size_t pitch = column_pitch(entries / 2);
    uint32_t *next = block;
    sorted_columns columns = {.record = next};
    next += 2 * pitch;
    for (uint32_t k = 0; k < axes; k++) {
        columns.low[k] = (int16_t *)next, next += pitch;
        columns.high[k] = (int16_t *)next, next += pitch;
        if (k) columns.strip[k] = (int16_t *)next, next += pitch;
    }
    columns.key_start = next;
    return columns;
}

/* Each worker has ranks, then the columns of one tile. */
static size_t worker_bytes(const tile_set *set) {
    return column_pitch(set->worker_entries) * sizeof(uint32_t) +
           sorted_bytes(set->layout.axes, set->worker_entries,
                        size_min(2 * set->worker_entries, 1 << MOST_KEY_BITS));
}

swath_status tile_set_make_room(tile_set *set, frame_context *frame, uint32_t workers) {
    size_t entries = 0, keys = 0, largest = 0;
    for (size_t g = 0; g < set->group_count; g++) {
        const tile_group *group = tile_set_group(set, g);
        tile *tiles = group_tiles(set, group);
        for (size_t t = 0; t < group->plan.tile_count; t++) {
            largest = size_max(largest, tiles[t].count);
            if (!group->kept || tiles[t].count == 0) continue;
            tiles[t].sorted_at = entries;
            tiles[t].keys_at = keys;
            entries += tiles[t].count + SORTED_PADDING;
            keys += tile_keys(&tiles[t]) + 1;
        }
    }
    /* A plan may double its tiles from one frame to the next, which must not cost an allocation. */
    set->worker_entries =
        size_max(largest, size_min(set->entries, RESERVED_TILE_ENTRIES)) + SORTED_PADDING;
    TRY(ARRAY_RESERVE(frame->memory, &frame->sorted, workers * worker_bytes(set)));
    TRY(ARRAY_RESERVE(frame->memory, &set->kept, sorted_bytes(set->layout.axes, entries, keys)));
    set->sorted = sorted_columns_in(set->kept.data, set->layout.axes, entries);
    return SWATH_OK;
}

sorted_columns tile_set_sort(const tile_set *set, const frame_context *frame, uint32_t worker,
                             tile *piece, bool kept) {
    ASSERT(piece->count > 0 && piece->count + SORTED_PADDING <= set->worker_entries);
    uint32_t *ranks = (uint32_t *)((char *)frame->sorted.raw.data + worker * worker_bytes(set));
    sorted_columns out = kept ? sorted_columns_of(set->sorted, piece, set->layout.axes)
                              : sorted_columns_in(ranks + column_pitch(set->worker_entries),
                                                  set->layout.axes, piece->count + SORTED_PADDING);
    frame->kernels->sort_tile(&(sort_job){piece, set->records.data, &set->layout, kept, ranks},
                              &out);
    return out;
}

typedef struct tile_sort_job {
    const tile_set *set;
    const frame_context *frame;
} tile_sort_job;

static void sort_kept_tiles(void *context, size_t first, size_t end, uint32_t worker) {
    const tile_sort_job *job = context;
    for (tile *piece = job->set->tiles.data + first; first < end; first++, piece++)
        if (piece->count) tile_set_sort(job->set, job->frame, worker, piece, true);
}

swath_status tile_set_build(tile_set *set, frame_context *frame, const item_columns *items,
                            const uint32_t classes[SWATH_LAYERS]) {
    clear_groups(set, &items->layout);
    class_runs runs;
    TRY(split_classes(frame, items, classes, &runs));
    for (size_t k = 0; k < runs.count; k++)
        TRY(add_groups(set, frame, class_run(&runs, k), classes, NULL));
    if (items->count == 0) return SWATH_OK;
    for (size_t g = 0; g < set->group_count; g++) tile_set_group(set, g)->kept = true;
    const uint32_t workers = threads_for_work(&frame->team, items->count);
    TRY(tile_set_make_room(set, frame, workers));
    threads_split(&frame->team, workers, set->tile_count, 1, sort_kept_tiles,
                  &(tile_sort_job){set, frame});
    return SWATH_OK;
}

static size_t reorder_words(const tile_set *set) {
    return column_pitch(set->worker_entries * record_words(&set->layout));
}

static void reorder_tile_records(void *context, size_t first, size_t end, uint32_t worker) {
    const tile_sort_job *job = context;
    const tile_set *set = job->set;
    const uint32_t words = record_words(&set->layout);
    uint32_t *records = set->records.data,
             *ordered = (uint32_t *)job->frame->sorted.raw.data + worker * reorder_words(set);
    for (const tile *piece = set->tiles.data + first; first < end; first++, piece++) {
        uint32_t *order = set->sorted.record + piece->sorted_at;
        for (uint32_t i = 0; i < piece->count; i++) {
            memcpy(ordered + (size_t)i * words, records + order[i], words * sizeof *records);
            order[i] = piece->first + i * words;
        }
        memcpy(records + piece->first, ordered, (size_t)piece->count * words * sizeof *records);
    }
}

swath_status tile_set_reorder_records(tile_set *set, frame_context *frame) {
    if (set->entries == 0) return SWATH_OK;
    const uint32_t workers = threads_for_work(&frame->team, set->entries);
    TRY(ARRAY_RESERVE(frame->memory, &frame->sorted,
                      workers * reorder_words(set) * sizeof(uint32_t)));
    threads_split(&frame->team, workers, set->tile_count, 1, reorder_tile_records,
                  &(tile_sort_job){set, frame});
    return SWATH_OK;
}

probe_target tile_set_target(const tile_set *set, const tile_group *group) {
    return (probe_target){.layout = &set->layout,
                          .plan = &group->plan,
                          .tiles = group_tiles(set, group),
                          .records = set->records.data,
                          .sorted = set->sorted,
                          .bounds = group->bounds,
                          .entries = group->entries};
}

#include "query_runner.h"

#include "../core/atomic.h"

enum { HIT_BODY, HIT_MEASURE, HIT_PLACE }; /* Then a cast's point and its normal. */
enum {
    LEAST_HIT_ROOM = 4 * QUERY_BATCH,
    WORK_A_QUERY = 16,
    ROWS_AT_ONCE = 128,
    RECORDS_A_TREE_ENTRY = 6
};

typedef struct query_job {
    query_runner *runner;
    query_context *shared;
    const query_request *wanted;
    uint32_t workers, columns;
    size_t total, most_in_a_batch; /* Shared counts of hits; the second of overflows alone. */
    size_t without_trees;          /* A shared count of the batches that gave up for trees. */
} query_job;

static void describe_hits(query_batch *batch, const hit *hits, size_t count, query_kind kind,
                          uint32_t rows[LIST_COLUMNS][ROWS_AT_ONCE]) {
    const uint32_t axes = batch->shared.bodies->axes;
    for (size_t i = 0; i < count; i++) rows[HIT_BODY][i] = hit_index(&hits[i]);
    for (size_t i = 0; kind >= QUERY_NEAREST && i < count; i++)
        rows[HIT_MEASURE][i] = float_to_word(hit_measure(&hits[i]));
    for (size_t i = 0; kind == QUERY_CASTS && i < count; i++) {
        double point[MAX_AXES], normal[MAX_AXES];
        describe_cast(batch, &hits[i], point, normal);
        for (uint32_t axis = 0; axis < axes; axis++) {
            rows[HIT_PLACE + axis][i] = float_to_word((float)point[axis] + 0.0f);
            rows[HIT_PLACE + axes + axis][i] = float_to_word((float)normal[axis] + 0.0f);
        }
    }
}

static void collect_batch_hits(const query_job *job, query_batch *batch, uint32_t task) {
    uint32_t rows[LIST_COLUMNS][ROWS_AT_ONCE];
    const void *columns[LIST_COLUMNS];
    for (int c = 0; c < LIST_COLUMNS; c++) columns[c] = rows[c];
    const size_t kept =
        hits_sort(batch->hits, batch->spare, batch->hit_count, batch->count, batch->shared.most);
    for (size_t first = 0; first < kept; first += ROWS_AT_ONCE) {
        const size_t count = size_min(ROWS_AT_ONCE, kept - first);
        describe_hits(batch, batch->hits + first, count, job->wanted->kind, rows);
        collector_add(&job->runner->found, (row_source){.task = task}, 0, columns, 0, count);
    }
    uint32_t *counts = job->runner->next_first.data + 1 + (size_t)task * QUERY_BATCH;
    for (size_t query = 0; query < batch->count; query++)
        counts[query] = (uint32_t)size_min(batch->state[query].hit_count, batch->shared.most);
}

static void answer_query_batch(void *context, uint32_t task, uint32_t worker) {
    static void (*const finders[])(query_batch *) = {find_in_boxes, find_in_shapes, find_nearest,
                                                     find_casts};
    query_job *job = context;
    const query_runner *runner = job->runner;
    if (shared_load(&job->total) > job->shared->limit || shared_load(&job->without_trees)) return;
    query_batch *batch = runner->batches.data + worker;
    batch->shared = *job->shared;
    batch->scratch = frame_worker(&runner->frame, worker);
    if (job->wanted->kind == QUERY_CASTS)
        batch->wall_scratch = frame_worker(&runner->frame, job->workers + worker);
    batch->count = size_min(QUERY_BATCH, job->wanted->count - (size_t)task * QUERY_BATCH);
    batch->room = runner->hit_room;
    batch->hits = runner->hits.data + 2 * batch->room * worker;
    batch->spare = batch->hits + batch->room;
    batch->hit_count = batch->wanted = 0;
    batch->overflowed = batch->wants_trees = false;
    job->wanted->load(job->wanted->context, (size_t)task * QUERY_BATCH, batch->count,
                      &batch->inputs);

    finders[job->wanted->kind](batch);
    if (shared_add(&job->total, batch->wanted) + batch->wanted > job->shared->limit) return;
    if (batch->wants_trees)
        shared_add(&job->without_trees, 1);
    else if (batch->overflowed)
        shared_raise(&job->most_in_a_batch, batch->wanted);
    else
        collect_batch_hits(job, batch, task);
}

static void answer_batches(void *context) {
    query_job *job = context;
    job->total = 0;
    threads_run(&job->runner->frame.team, job->workers, divide_up(job->wanted->count, QUERY_BATCH),
                answer_query_batch, job);
}

static size_t more_hit_room(const query_job *job) {
    const size_t room = job->runner->hit_room,
                 needed = job->most_in_a_batch + job->most_in_a_batch / 8;
    if (needed == 0) return size_max(room, LEAST_HIT_ROOM);
    /* A cap means that more hits come than stay, and sorting them out takes room. */
    return job->shared->most == UINT32_MAX ? size_max(needed, room + room / 2)
                                           : 2 * size_max(needed, room);
}

/* Tasks cannot allocate. So a batch says when it needs more room or trees, and all go again. */
static swath_status collect_hits(query_job *job) {
    query_runner *runner = job->runner;
    do {
        const size_t room = more_hit_room(job);
        TRY(ARRAY_RESERVE(runner->frame.memory, &runner->hits, 2 * room * job->workers));
        runner->hit_room = room;
        if (job->without_trees) {
            TRY(query_index_build_trees(job->shared->cache, runner->frame.team.caller));
            job->shared->has_trees = job->shared->trees_only = true;
        }
        job->most_in_a_batch = job->without_trees = 0;
        TRY(collector_fill(&runner->found, &runner->frame,
                           &(collection){.columns = job->columns,
                                         .limit = job->shared->limit,
                                         .noun = "hits",
                                         .run_tasks = answer_batches,
                                         .context = job,
                                         .inputs = job->wanted->count}));
        if (job->total > job->shared->limit)
            return FAIL(SWATH_LIMIT_EXCEEDED, "too many hits: more than max_contacts (%zu)",
                        job->shared->limit);
    } while (job->most_in_a_batch || job->without_trees);
    return SWATH_OK;
}

static void publish_hits(query_runner *runner, list *found, const query_request *wanted,
                         uint32_t axes) {
    const list *rows = &runner->rows;
    list_swap(runner->frame.memory, &runner->rows, found);
    ARRAY_SWAP(runner->frame.memory, &runner->first, &runner->next_first);
    uint32_t *first = runner->first.data;
    first[0] = 0;
    for (size_t query = 0; query < wanted->count; query++) first[query + 1] += first[query];

    ASSERT(first[wanted->count] == rows->count);

    swath_hits *view = &runner->view;
    *view = (swath_hits){.count = rows->count, .first = first, .body = list_words(rows, HIT_BODY)};
    if (wanted->kind == QUERY_NEAREST) view->distance = list_floats(rows, HIT_MEASURE);
    if (wanted->kind != QUERY_CASTS) return;
    const float **const points[] = {&view->point_x, &view->point_y, &view->point_z};
    const float **const normals[] = {&view->normal_x, &view->normal_y, &view->normal_z};
    view->fraction = list_floats(rows, HIT_MEASURE);
    for (uint32_t axis = 0; axis < axes && axis < MAX_AXES; axis++) {
        *points[axis] = list_floats(rows, HIT_PLACE + axis);
        *normals[axis] = list_floats(rows, HIT_PLACE + axes + axis);
    }
}

static swath_status open_query_context(query_index *cache, const frame_context *like,
                                       const scene *bodies, const query_request *wanted,
                                       query_context *shared) {
    size_t without_trees;
    TRY(query_index_refresh(cache, like, bodies, &without_trees));
    /* Building trees once as much has been wasted is at worst twice the best that could be done. */
    *shared = (query_context){.cache = cache,
                              .bodies = bodies,
                              .kernels = like->kernels,
                              .occupied = query_index_extent(cache, wanted->layers),
                              .layers = wanted->layers,
                              .most = wanted->most,
                              .limit = wanted->limit,
                              .asks_boxes = wanted->kind == QUERY_BOXES,
                              .entering = wanted->entering,
                              .has_trees = without_trees == 0,
                              .tree_cost = without_trees * RECORDS_A_TREE_ENTRY};
    return SWATH_OK;
}

swath_status answer_queries(query_runner *runner, query_index *cache, const frame_context *like,
                            const scene *bodies, const query_request *wanted) {
    query_context shared;
    frame_context *frame = &runner->frame;
    frame_share_threads(frame, like);
    TRY(open_query_context(cache, frame, bodies, wanted, &shared));
    const uint32_t axes = bodies->axes, columns[] = {1, 1, 2, HIT_PLACE + 2 * axes};
    query_job job = {.runner = runner,
                     .shared = &shared,
                     .wanted = wanted,
                     .workers = threads_for_work(&frame->team, wanted->count * WORK_A_QUERY),
                     .columns = columns[wanted->kind]};
    TRY(frame_reserve_workers(frame, job.workers * (wanted->kind == QUERY_CASTS ? 2 : 1)));
    TRY(ARRAY_RESERVE(frame->memory, &runner->batches, job.workers));
    TRY(ARRAY_RESERVE(frame->memory, &runner->next_first, wanted->count + 1));
    TRY(collect_hits(&job));
    list *found;
    TRY(collector_join(&runner->found, frame, &found));
    publish_hits(runner, found, wanted, axes);
    return SWATH_OK;
}

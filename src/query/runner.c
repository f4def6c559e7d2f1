#include "runner.h"

#include "../core/atomic.h"

enum { HIT_BODY, HIT_MEASURE, HIT_PLACE }; /* Then a cast's point and its normal. */
enum {
    LEAST_HIT_ROOM = 4 * QUERY_BATCH,
    CIRCLES_A_QUERY = 16,
    ROWS_AT_ONCE = 128,
    RECORDS_A_TREE_ENTRY = 6
};

typedef struct answering {
    query_runner *runner;
    query_context *shared;
    const request *wanted;
    uint32_t workers, columns;
    size_t total, most_in_a_query_batch; /* Shared counts of hits; the second of overflows alone. */
    size_t treeless;                     /* A shared count of the batches that gave up for trees. */
} answering;

static void describe_hits(const query_batch *work, const hit *hits, size_t count, query_kind kind,
                          uint32_t rows[LIST_COLUMNS][ROWS_AT_ONCE]) {
    const uint32_t axes = work->shared.bodies->axes;
    for (size_t i = 0; i < count; i++) rows[HIT_BODY][i] = hit_index(&hits[i]);
    for (size_t i = 0; kind >= QUERY_NEAREST && i < count; i++)
        rows[HIT_MEASURE][i] = float_to_word(hit_measure(&hits[i]));
    for (size_t i = 0; kind == QUERY_CASTS && i < count; i++) {
        double point[MAX_AXES], normal[MAX_AXES];
        describe_cast(work, &hits[i], point, normal);
        for (uint32_t axis = 0; axis < axes; axis++) {
            rows[HIT_PLACE + axis][i] = float_to_word((float)point[axis] + 0.0f);
            rows[HIT_PLACE + axes + axis][i] = float_to_word((float)normal[axis] + 0.0f);
        }
    }
}

static void hand_in_hits(const answering *job, query_batch *work, uint32_t task) {
    uint32_t rows[LIST_COLUMNS][ROWS_AT_ONCE];
    const void *columns[LIST_COLUMNS];
    for (int c = 0; c < LIST_COLUMNS; c++) columns[c] = rows[c];
    const size_t kept =
        hits_sort(work->hits, work->spare, work->hit_count, work->count, work->shared.most);
    for (size_t first = 0; first < kept; first += ROWS_AT_ONCE) {
        const size_t count = size_min(ROWS_AT_ONCE, kept - first);
        describe_hits(work, work->hits + first, count, job->wanted->kind, rows);
        collector_add(&job->runner->found, (row_source){.task = task}, 0, columns, 0, count);
    }
    uint32_t *counts = job->runner->next_first.data + 1 + (size_t)task * QUERY_BATCH;
    for (size_t query = 0; query < work->count; query++)
        counts[query] = (uint32_t)size_min(work->state[query].held, work->shared.most);
}

static void answer_query_batch(void *context, uint32_t task, uint32_t worker) {
    static void (*const finders[])(query_batch *) = {find_in_boxes, find_in_shapes, find_nearest,
                                                     find_casts};
    answering *job = context;
    const query_runner *runner = job->runner;
    if (shared_load(&job->total) > job->shared->limit || shared_load(&job->treeless)) return;
    query_batch *work = runner->batches.data + worker;
    work->shared = *job->shared;
    work->at = frame_worker(&runner->frame, worker);
    work->count = size_min(QUERY_BATCH, job->wanted->count - (size_t)task * QUERY_BATCH);
    work->room = runner->hit_room;
    work->hits = runner->hits.data + 2 * work->room * worker;
    work->spare = work->hits + work->room;
    work->hit_count = work->wanted = 0;
    work->overflowed = work->wants_trees = false;
    job->wanted->load(job->wanted->context, (size_t)task * QUERY_BATCH, work->count, &work->asked);

    finders[job->wanted->kind](work);
    if (shared_add(&job->total, work->wanted) + work->wanted > job->shared->limit) return;
    if (work->wants_trees)
        shared_add(&job->treeless, 1);
    else if (work->overflowed)
        shared_raise(&job->most_in_a_query_batch, work->wanted);
    else
        hand_in_hits(job, work, task);
}

static void answer_batches(void *context) {
    answering *job = context;
    job->total = 0;
    threads_run(&job->runner->frame.team, job->workers, divide_up(job->wanted->count, QUERY_BATCH),
                answer_query_batch, job);
}

static size_t more_hit_room(const answering *job) {
    const size_t room = job->runner->hit_room,
                 needed = job->most_in_a_query_batch + job->most_in_a_query_batch / 8;
    if (needed == 0) return size_max(room, LEAST_HIT_ROOM);
    /* A cap means that more hits come than stay, and sorting them out takes room. */
    return job->shared->most == UINT32_MAX ? size_max(needed, room + room / 2)
                                           : 2 * size_max(needed, room);
}

/* Tasks cannot allocate. So a batch says when it needs more room or trees, and all go again. */
static swath_status collect_hits(answering *job) {
    query_runner *runner = job->runner;
    do {
        const size_t room = more_hit_room(job);
        TRY(ARRAY_RESERVE(runner->frame.memory, &runner->hits, 2 * room * job->workers));
        runner->hit_room = room;
        if (job->treeless) {
            TRY(query_index_plant(job->shared->map, runner->frame.team.caller));
            job->shared->has_trees = job->shared->trees_only = true;
        }
        job->most_in_a_query_batch = job->treeless = 0;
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
    } while (job->most_in_a_query_batch || job->treeless);
    return SWATH_OK;
}

static void publish_hits(query_runner *runner, list *found, const request *wanted, uint32_t axes) {
    const list *rows = &runner->rows;
    list_swap(runner->frame.memory, &runner->rows, found);
    ARRAY_SWAP(runner->frame.memory, &runner->first, &runner->next_first);
    uint32_t *first = runner->first.data;
    first[0] = 0;
    for (size_t query = 0; query < wanted->count; query++) first[query + 1] += first[query];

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

static swath_status open_query_context(query_index *map, const frame_context *like,
                                       const scene *bodies, const request *wanted,
                                       query_context *shared) {
    size_t treeless;
    TRY(query_index_refresh(map, like, bodies, &treeless));
    /* Building trees once as much has been wasted is at worst twice the best that could be done. */
    *shared = (query_context){.map = map,
                              .bodies = bodies,
                              .kernels = like->kernels,
                              .land = query_index_survey(map, wanted->layers),
                              .layers = wanted->layers,
                              .most = wanted->most,
                              .limit = wanted->limit,
                              .has_trees = treeless == 0,
                              .tree_price = treeless * RECORDS_A_TREE_ENTRY};
    return SWATH_OK;
}

swath_status answer_queries(query_runner *runner, query_index *map, const frame_context *like,
                            const scene *bodies, const request *wanted) {
    query_context shared;
    frame_context *frame = &runner->frame;
    frame_share_threads(frame, like);
    TRY(open_query_context(map, frame, bodies, wanted, &shared));
    const uint32_t axes = bodies->axes, columns[] = {1, 1, 2, HIT_PLACE + 2 * axes};
    answering job = {.runner = runner,
                     .shared = &shared,
                     .wanted = wanted,
                     .workers = threads_for_work(&frame->team, wanted->count * CIRCLES_A_QUERY),
                     .columns = columns[wanted->kind]};
    TRY(frame_reserve_workers(frame, job.workers));
    TRY(ARRAY_RESERVE(frame->memory, &runner->batches, job.workers));
    TRY(ARRAY_RESERVE(frame->memory, &runner->next_first, wanted->count + 1));
    TRY(collect_hits(&job));
    list *found;
    TRY(collector_join(&runner->found, frame, &found));
    publish_hits(runner, found, wanted, axes);
    return SWATH_OK;
}

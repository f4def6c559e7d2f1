#include "answer.h"

#include "../core/atomic.h"

enum { HIT_BODY, HIT_MEASURE, HIT_PLACE }; /* Then a cast's point and its normal. */
enum {
    LEAST_HIT_ROOM = 4 * SHEAF,
    CIRCLES_A_QUERY = 16,
    ROWS_AT_ONCE = 128,
    RECORDS_A_TREE_ENTRY = 6
};

typedef struct answering {
    answerer *desk;
    quest *shared;
    const request *wanted;
    uint32_t workers, columns;
    size_t total, most_in_a_sheaf; /* Shared counts of hits; the second of overflows alone. */
    size_t treeless;               /* A shared count of the sheaves that gave up for trees. */
} answering;

static void describe_hits(const sheaf *work, const hit *hits, size_t count, query_kind kind,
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

static void hand_in_hits(const answering *job, sheaf *work, uint32_t task) {
    uint32_t rows[LIST_COLUMNS][ROWS_AT_ONCE];
    const void *columns[LIST_COLUMNS];
    for (int c = 0; c < LIST_COLUMNS; c++) columns[c] = rows[c];
    const size_t kept =
        hits_sort(work->hits, work->spare, work->hit_count, work->count, work->shared.most);
    for (size_t first = 0; first < kept; first += ROWS_AT_ONCE) {
        const size_t count = size_min(ROWS_AT_ONCE, kept - first);
        describe_hits(work, work->hits + first, count, job->wanted->kind, rows);
        collector_add(&job->desk->found, (row_source){.task = task}, 0, columns, 0, count);
    }
    uint32_t *counts = (uint32_t *)job->desk->next_first.data + 1 + (size_t)task * SHEAF;
    for (size_t query = 0; query < work->count; query++)
        counts[query] = (uint32_t)size_min(work->state[query].held, work->shared.most);
}

static void answer_sheaf(void *context, uint32_t task, uint32_t worker) {
    static void (*const finders[])(sheaf *) = {find_in_boxes, find_in_shapes, find_nearest,
                                               find_casts};
    answering *job = context;
    const answerer *desk = job->desk;
    if (shared_load(&job->total) > job->shared->limit || shared_load(&job->treeless)) return;
    sheaf *work = (sheaf *)desk->sheaves.data + worker;
    work->shared = *job->shared;
    work->at = workshop_bench(&desk->shop, worker);
    work->count = size_min(SHEAF, job->wanted->count - (size_t)task * SHEAF);
    work->room = desk->hit_room;
    work->hits = (hit *)desk->hits.data + 2 * work->room * worker;
    work->spare = work->hits + work->room;
    work->hit_count = work->wanted = 0;
    work->overflowed = work->wants_trees = false;
    job->wanted->load(job->wanted->context, (size_t)task * SHEAF, work->count, &work->asked);

    finders[job->wanted->kind](work);
    if (shared_add(&job->total, work->wanted) + work->wanted > job->shared->limit) return;
    if (work->wants_trees)
        shared_add(&job->treeless, 1);
    else if (work->overflowed)
        shared_raise(&job->most_in_a_sheaf, work->wanted);
    else
        hand_in_hits(job, work, task);
}

static void answer_sheaves(void *context) {
    answering *job = context;
    job->total = 0;
    crew_run(&job->desk->shop.team, job->workers, divide_up(job->wanted->count, SHEAF),
             answer_sheaf, job);
}

static size_t more_hit_room(const answering *job) {
    const size_t room = job->desk->hit_room,
                 needed = job->most_in_a_sheaf + job->most_in_a_sheaf / 8;
    if (needed == 0) return size_max(room, LEAST_HIT_ROOM);
    /* A cap means that more hits come than stay, and sorting them out takes room. */
    return job->shared->most == UINT32_MAX ? size_max(needed, room + room / 2)
                                           : 2 * size_max(needed, room);
}

/* Tasks cannot allocate. So a sheaf says when it needs more room or trees, and all go again. */
static swath_status collect_hits(answering *job) {
    answerer *desk = job->desk;
    do {
        const size_t room = more_hit_room(job);
        TRY(buffer_reserve(desk->shop.memory, &desk->hits, room, 2 * sizeof(hit) * job->workers));
        desk->hit_room = room;
        if (job->treeless) {
            TRY(atlas_plant(job->shared->map, desk->shop.team.caller));
            job->shared->has_trees = job->shared->trees_only = true;
        }
        job->most_in_a_sheaf = job->treeless = 0;
        TRY(collector_fill(&desk->found, &desk->shop,
                           &(collection){.columns = job->columns,
                                         .limit = job->shared->limit,
                                         .noun = "hits",
                                         .run_tasks = answer_sheaves,
                                         .context = job}));
        if (job->total > job->shared->limit)
            return FAIL(SWATH_LIMIT_EXCEEDED, "too many hits: more than max_contacts (%zu)",
                        job->shared->limit);
    } while (job->most_in_a_sheaf || job->treeless);
    return SWATH_OK;
}

static void publish_hits(answerer *desk, list *found, const request *wanted, uint32_t axes) {
    const list *rows = &desk->rows;
    list_swap(&desk->rows, found);
    buffer_swap(&desk->first, &desk->next_first);
    uint32_t *first = desk->first.data;
    first[0] = 0;
    for (size_t query = 0; query < wanted->count; query++) first[query + 1] += first[query];

    swath_hits *view = &desk->view;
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

static swath_status open_quest(atlas *map, const workshop *like, const scene *bodies,
                               const request *wanted, quest *shared) {
    size_t treeless;
    TRY(atlas_refresh(map, like, bodies, &treeless));
    /* Building trees once as much has been wasted is at worst twice the best that could be done. */
    *shared = (quest){.map = map,
                      .bodies = bodies,
                      .kernels = like->kernels,
                      .land = atlas_survey(map, wanted->layers),
                      .layers = wanted->layers,
                      .most = wanted->most,
                      .limit = wanted->limit,
                      .has_trees = treeless == 0,
                      .tree_price = treeless * RECORDS_A_TREE_ENTRY};
    return SWATH_OK;
}

swath_status answer_queries(answerer *desk, atlas *map, const workshop *like, const scene *bodies,
                            const request *wanted) {
    quest shared;
    workshop *shop = &desk->shop;
    workshop_follow(shop, like);
    TRY(open_quest(map, shop, bodies, wanted, &shared));
    const uint32_t axes = bodies->axes, columns[] = {1, 1, 2, HIT_PLACE + 2 * axes};
    answering job = {.desk = desk,
                     .shared = &shared,
                     .wanted = wanted,
                     .workers = crew_workers(&shop->team, wanted->count * CIRCLES_A_QUERY),
                     .columns = columns[wanted->kind]};
    TRY(workshop_hire(shop, job.workers));
    TRY(buffer_reserve(shop->memory, &desk->sheaves, job.workers, sizeof(sheaf)));
    TRY(buffer_reserve(shop->memory, &desk->next_first, wanted->count + 1, sizeof(uint32_t)));
    TRY(collect_hits(&job));
    list *found;
    TRY(collector_join(&desk->found, shop, &found));
    publish_hits(desk, found, wanted, axes);
    return SWATH_OK;
}

void answerer_release(answerer *desk) {
    heap *memory = desk->shop.memory;
    buffer_release(memory, &desk->sheaves);
    buffer_release(memory, &desk->hits);
    buffer_release(memory, &desk->next_first);
    buffer_release(memory, &desk->first);
    collector_release(&desk->found, memory);
    list_release(&desk->rows, memory);
    workshop_release(&desk->shop);
}

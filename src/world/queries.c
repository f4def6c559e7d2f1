/* The entry points for queries. */
#include "../query/query_runner.h"
#include "boxes.h"
#include "store.h"

struct swath_query {
    const swath_world *world; /* Only ever compared, since it may be gone. */
    heap memory;
    query_runner runner;
};

swath_status swath_create_query(const swath_world *world, swath_query **query) {
    REQUIRE(world);
    REQUIRE(query);
    heap memory = {.user = world->memory.user,
                   .allocate = world->memory.allocate,
                   .release = world->memory.release};
    swath_query *made = heap_allocate(&memory, sizeof *made);
    if (!made) return SWATH_OUT_OF_MEMORY;
    *made = (swath_query){.world = world, .memory = memory, .runner.frame.memory = &made->memory};
    *query = made;
    return SWATH_OK;
}

void swath_destroy_query(swath_query *query) {
    if (!query) return;
    heap_release_within(&query->memory, query, sizeof *query);
    heap last = query->memory;
    heap_release(&last, query, sizeof *query);
}

/* The arguments of one call. */
typedef struct query_call {
    const swath_world *world;
    query_kind kind;
    size_t count;
    input_boxes boxes;
    input_bodies shapes;
    swath_filter filter;
} query_call;

static void load_query_boxes(const input_boxes *input, size_t first, size_t count, box *boxes) {
    memset(boxes, 0, count * sizeof *boxes);
    for (uint32_t axis = 0; axis < input->axes; axis++) {
        const input_column low = input->column[axis], high = input->column[input->axes + axis];
        for (size_t i = 0; i < count; i++) {
            boxes[i].low[axis] = word_to_float(input_word(&low, first + i));
            boxes[i].high[axis] = word_to_float(input_word(&high, first + i));
        }
    }
}

static void load_travel(const input_bodies *input, size_t first, size_t count,
                        double travel[][MAX_AXES]) {
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const input_column *velocity = input_find(input, COLUMN_VELOCITY + axis);
        for (size_t i = 0; i < count; i++)
            travel[i][axis] = velocity ? word_to_float(input_word(velocity, first + i)) : 0;
    }
}

static void load_query_inputs(const void *context, size_t first, size_t count,
                              query_inputs *inputs) {
    const query_call *call = context;
    if (call->kind == QUERY_BOXES)
        load_query_boxes(&call->boxes, first, count, inputs->boxes);
    else
        input_solids(call->world, &call->shapes, first, count, inputs->shapes);
    if (call->kind == QUERY_CASTS) load_travel(&call->shapes, first, count, inputs->travel);
    const swath_id *skip = call->filter.skip;
    for (size_t i = 0; i < count; i++)
        inputs->skip[i] = skip && store_find(&call->world->state.bodies, skip[first + i]) != NO_REF
                              ? SWATH_INDEX(skip[first + i])
                              : NO_BODY;
}

static swath_status read_query_boxes(query_call *call, const swath_boxes *columns) {
    const swath_world *world = call->world;
    TRY(boxes_open(&call->boxes, world->state.bodies.axes, "boxes", "box", columns, call->count));
    if (boxes_are_valid(world->scratch.frame.kernels, &call->boxes, 0, call->count))
        return SWATH_OK;
    return boxes_check(&call->boxes);
}

static swath_status read_query_shapes(query_call *call, const swath_bodies *columns) {
    const bool nearest = call->kind == QUERY_NEAREST;
    input_bodies *input = &call->shapes;
    if (call->count == 0 && !columns) return SWATH_OK;
    TRY(input_open(input, call->world->state.bodies.axes, nearest ? "places" : "shapes", columns,
                   call->count));
    input->element = "query";
    if (nearest && input_find(input, COLUMN_SHAPE))
        return FAIL(SWATH_INVALID_ARGUMENT, "places: shape must be NULL; a place is a point");
    if (nearest && call->count && !input_find(input, COLUMN_RADIUS))
        return FAIL(SWATH_INVALID_ARGUMENT, "places: radius is NULL; it says how far to look");
    return input_check(call->world, input);
}

static swath_status check_and_answer(query_call *call, swath_query *query, const void *columns) {
    const swath_world *world = call->world;
    TRY(call->kind == QUERY_BOXES ? read_query_boxes(call, columns)
                                  : read_query_shapes(call, columns));
    const query_request wanted = {.kind = call->kind,
                                  .count = call->count,
                                  .layers = call->filter.layers ? call->filter.layers : UINT32_MAX,
                                  .most =
                                      call->filter.max_hits ? call->filter.max_hits : UINT32_MAX,
                                  .limit = world->max_contacts,
                                  .entering = call->filter.flags & SWATH_ENTERING,
                                  .load = load_query_inputs,
                                  .context = call};
    /* The query index is a cache behind a lock, so the world is const to all who can tell. */
    return answer_queries(&query->runner, (query_index *)&world->caches.queries,
                          &world->scratch.frame, &world->state.bodies, &wanted);
}

static swath_status run_queries(query_kind kind, const swath_world *world, swath_query *query,
                                size_t count, const void *columns, const swath_filter *filter,
                                const swath_hits **hits) {
    REQUIRE(world);
    REQUIRE(query);
    REQUIRE(hits);
    if (query->world != world)
        return FAIL(SWATH_INVALID_ARGUMENT, "query was created for another world");
    query_call call = {.world = world, .kind = kind, .count = count};
    if (filter)
        TRY(read_struct("filter", filter, SIZE_UP_TO(swath_filter, skip), &call.filter,
                        sizeof call.filter));
    const uint64_t unknown = call.filter.flags & ~(uint64_t)SWATH_ENTERING;
    if (unknown)
        return FAIL(SWATH_UNSUPPORTED,
                    "filter: flags has bits that this version does not know (0x%llx)",
                    (unsigned long long)unknown);
    const float_mode mode = float_mode_enter();
    query->memory.caller = query->runner.frame.team.caller = &mode;
    const swath_status status = check_and_answer(&call, query, columns);
    query->memory.caller = query->runner.frame.team.caller = NULL;
    TRY(leave_with(mode, status));
    *hits = &query->runner.view;
    return SWATH_OK;
}

swath_status swath_query_boxes(const swath_world *world, swath_query *query, size_t count,
                               const swath_boxes *boxes, const swath_filter *filter,
                               const swath_hits **hits) {
    return run_queries(QUERY_BOXES, world, query, count, boxes, filter, hits);
}

swath_status swath_query_shapes(const swath_world *world, swath_query *query, size_t count,
                                const swath_bodies *shapes, const swath_filter *filter,
                                const swath_hits **hits) {
    return run_queries(QUERY_SHAPES, world, query, count, shapes, filter, hits);
}

swath_status swath_query_nearest(const swath_world *world, swath_query *query, size_t count,
                                 const swath_bodies *places, const swath_filter *filter,
                                 const swath_hits **hits) {
    return run_queries(QUERY_NEAREST, world, query, count, places, filter, hits);
}

swath_status swath_query_casts(const swath_world *world, swath_query *query, size_t count,
                               const swath_bodies *shapes, const swath_filter *filter,
                               const swath_hits **hits) {
    return run_queries(QUERY_CASTS, world, query, count, shapes, filter, hits);
}

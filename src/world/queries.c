/* The entry points for queries. */
#include "../query/answer.h"
#include "boxes.h"
#include "store.h"

struct swath_query {
    const swath_world *world; /* Only ever compared, since it may be gone. */
    heap memory;
    answerer desk;
};

swath_status swath_create_query(const swath_world *world, swath_query **query) {
    REQUIRE(world);
    REQUIRE(query);
    heap memory = {.user = world->memory.user,
                   .allocate = world->memory.allocate,
                   .release = world->memory.release};
    swath_query *made = heap_allocate(&memory, sizeof *made);
    if (!made) return SWATH_OUT_OF_MEMORY;
    *made = (swath_query){.world = world, .memory = memory, .desk.shop.memory = &made->memory};
    *query = made;
    return SWATH_OK;
}

void swath_destroy_query(swath_query *query) {
    if (!query) return;
    answerer_release(&query->desk);
    heap last = query->memory;
    heap_release(&last, query, sizeof *query);
}

/* The arguments of one call. */
typedef struct query_call {
    const swath_world *world;
    query_kind kind;
    size_t count;
    given_boxes boxes;
    given_bodies shapes;
    swath_filter filter;
} query_call;

static void load_query_boxes(const given_boxes *given, size_t first, size_t count, box *boxes) {
    memset(boxes, 0, count * sizeof *boxes);
    for (uint32_t axis = 0; axis < given->axes; axis++) {
        const given_column low = given->column[axis], high = given->column[given->axes + axis];
        for (size_t i = 0; i < count; i++) {
            boxes[i].low[axis] = word_to_float(given_word(&low, first + i));
            boxes[i].high[axis] = word_to_float(given_word(&high, first + i));
        }
    }
}

static const given_column *column_for(const given_bodies *given, uint32_t stored) {
    for (size_t c = 0; c < given->column_count; c++)
        if (given->column[c].field->column == stored) return &given->column[c];
    return NULL;
}

static void load_travel(const given_bodies *given, size_t first, size_t count,
                        double travel[][MAX_AXES]) {
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const given_column *velocity = column_for(given, COLUMN_VELOCITY + axis);
        for (size_t i = 0; i < count; i++)
            travel[i][axis] = velocity ? word_to_float(given_word(velocity, first + i)) : 0;
    }
}

static void load_questions(const void *context, size_t first, size_t count, questions *asked) {
    const query_call *call = context;
    if (call->kind == QUERY_BOXES)
        load_query_boxes(&call->boxes, first, count, asked->boxes);
    else
        given_solids(call->world, &call->shapes, first, count, asked->shapes);
    if (call->kind == QUERY_CASTS) load_travel(&call->shapes, first, count, asked->travel);
    const swath_id *skip = call->filter.skip;
    for (size_t i = 0; i < count; i++)
        asked->skip[i] = skip && store_find(&call->world->bodies, skip[first + i]) != NO_SPOT
                             ? SWATH_INDEX(skip[first + i])
                             : NO_BODY;
}

static swath_status read_query_boxes(query_call *call, const swath_boxes *columns) {
    const swath_world *world = call->world;
    TRY(boxes_open(&call->boxes, world->bodies.axes, "boxes", "box", columns, call->count));
    if (boxes_are_valid(world->shop.kernels, &call->boxes, 0, call->count)) return SWATH_OK;
    return boxes_check(&call->boxes);
}

static swath_status read_query_shapes(query_call *call, const swath_bodies *columns) {
    const bool nearest = call->kind == QUERY_NEAREST;
    given_bodies *given = &call->shapes;
    if (call->count == 0 && !columns) return SWATH_OK;
    TRY(given_open(given, call->world->bodies.axes, nearest ? "places" : "shapes", columns,
                   call->count));
    given->element = "query";
    if (nearest && column_for(given, COLUMN_SHAPE))
        return FAIL(SWATH_INVALID_ARGUMENT, "places: shape must be NULL; a place is a point");
    if (nearest && call->count && !column_for(given, COLUMN_RADIUS))
        return FAIL(SWATH_INVALID_ARGUMENT, "places: radius is NULL; it says how far to look");
    return given_check(call->world, given);
}

static swath_status check_and_answer(query_call *call, swath_query *query, const void *columns) {
    const swath_world *world = call->world;
    TRY(call->kind == QUERY_BOXES ? read_query_boxes(call, columns)
                                  : read_query_shapes(call, columns));
    const request wanted = {.kind = call->kind,
                            .count = call->count,
                            .layers = call->filter.layers ? call->filter.layers : UINT32_MAX,
                            .most = call->filter.max_hits ? call->filter.max_hits : UINT32_MAX,
                            .limit = world->finder.max_contacts,
                            .load = load_questions,
                            .context = call};
    /* The atlas is a cache behind a lock, so the world is const to all who can tell. */
    return answer_queries(&query->desk, (atlas *)&world->map, &world->shop, &world->bodies,
                          &wanted);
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
    const float_mode mode = float_mode_enter();
    query->memory.caller = query->desk.shop.team.caller = &mode;
    const swath_status status = check_and_answer(&call, query, columns);
    query->memory.caller = query->desk.shop.team.caller = NULL;
    TRY(leave_with(mode, status));
    *hits = &query->desk.view;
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

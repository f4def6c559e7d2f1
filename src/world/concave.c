/* The entry point that adds a polygon as convex shapes. */
#include "arguments.h"
#include "shapes.h"

#include <stdio.h>

static swath_status check_ring_sizes(size_t ring_count, const size_t *ring_sizes, size_t *total) {
    if (ring_count == 0) return FAIL(SWATH_INVALID_ARGUMENT, "the count of rings is zero");
    TRY(check_stride("rings", ring_count, 0, 0));
    REQUIRE(ring_sizes);
    for (size_t ring = 0; ring < ring_count; ring++) {
        if (ring_sizes[ring] < 3)
            return FAIL(SWATH_INVALID_ARGUMENT, "ring %zu has fewer than 3 vertices", ring);
        if (ring_sizes[ring] > SWATH_MAX_BODIES - *total)
            return FAIL(SWATH_LIMIT_EXCEEDED, "ring %zu takes the vertices past the limit of %d",
                        ring, SWATH_MAX_BODIES);
        *total += ring_sizes[ring];
    }
    return SWATH_OK;
}

static swath_status check_ring_values(size_t ring, size_t size, const float *vertices) {
    for (size_t i = 0; i < 2 * size; i++) {
        if (fabsf(vertices[i]) <= SWATH_MAX_VALUE) continue;
        char element[40];
        (void)snprintf(element, sizeof element, "ring %zu, vertex", ring);
        return check_value(element, i / 2, i % 2 ? "y" : "x", vertices[i], (value_range)ANY_VALUE);
    }
    return SWATH_OK;
}

static swath_status cut_into_pieces(swath_world *world, size_t ring_count, const size_t *ring_sizes,
                                    const float *vertices) {
    decomposition *parts = &world->scratch.concave.parts;
    size_t total = 0;
    TRY(check_ring_sizes(ring_count, ring_sizes, &total));
    REQUIRE(vertices);
    for (size_t ring = 0, first = 0; ring < ring_count; first += ring_sizes[ring++])
        TRY(check_ring_values(ring, ring_sizes[ring], vertices + 2 * first));
    TRY(triangulate(&world->memory, &parts->mesh, ring_count, ring_sizes, total, vertices));
    return decompose(&world->memory, parts);
}

/* Builds every piece's outline, and then makes room for the handles, which may move the last
 * call's. So nothing may fail after this. `*built` counts the outlines, also on failure. */
static swath_status stage_pieces(swath_world *world, size_t *built) {
    concave_scratch *stage = &world->scratch.concave;
    const size_t count = stage->parts.piece_count;
    TRY(shapes_make_room(world, count));
    TRY(ARRAY_RESERVE(&world->memory, &stage->shapes, count));
    for (; *built < count; ++*built) {
        float corners[2 * POLYGON_CORNERS];
        const size_t corner_count = decomposition_piece(&stage->parts, *built, corners);
        built_shape *shape = &stage->shapes.data[*built];
        *shape = (built_shape){0};
        TRY(world->state.bodies.exact->build(&world->memory, corner_count, corners, &shape->core,
                                             &shape->line));
    }
    return ARRAY_RESERVE(&world->memory, &world->results.pieces, count);
}

static swath_status add_concave(swath_world *world, size_t ring_count, const size_t *ring_sizes,
                                const float *vertices, const swath_pieces **pieces) {
    TRY(cut_into_pieces(world, ring_count, ring_sizes, vertices));
    size_t count = 0;
    const swath_status status = stage_pieces(world, &count);
    const built_shape *shapes = world->scratch.concave.shapes.data;
    if (status != SWATH_OK) {
        for (size_t i = 0; i < count; i++)
            heap_release(&world->memory, shapes[i].core, shapes[i].core->bytes);
        return status;
    }
    world_results *results = &world->results;
    for (size_t i = 0; i < count; i++) results->pieces.data[i] = shape_adopt(world, &shapes[i]);
    results->piece_view = (swath_pieces){count, results->pieces.data};
    *pieces = &results->piece_view;
    return SWATH_OK;
}

swath_status swath_add_concave(swath_world *world, size_t ring_count, const size_t *ring_sizes,
                               const float *vertices, const swath_pieces **pieces) {
    REQUIRE(world);
    REQUIRE(pieces);
    if (world->state.bodies.axes != 2)
        return FAIL(SWATH_INVALID_ARGUMENT, "rings belong to 2D, and the world is 3D");
    world_enter(world);
    return world_leave(world, add_concave(world, ring_count, ring_sizes, vertices, pieces));
}

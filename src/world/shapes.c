#include "shapes.h"

#include "arguments.h"

static shape_slot *slot_at(const swath_world *world, uint32_t slot) {
    return world->state.shapes.slots.data + slot;
}

static outline **outline_at(const swath_world *world, size_t slot) {
    return world->state.bodies.outlines.data + slot;
}

swath_status shapes_reserve(swath_world *world, size_t count) {
    TRY(ARRAY_EXTEND(&world->memory, &world->state.shapes.slots, count));
    TRY(ARRAY_EXTEND(&world->memory, &world->state.bodies.lines, count));
    TRY(ARRAY_EXTEND(&world->memory, &world->state.bodies.measures, count));
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the elements are pointers. */
    return ARRAY_EXTEND(&world->memory, &world->state.bodies.outlines, count);
}

swath_status shapes_open(swath_world *world) {
    TRY(shapes_reserve(world, 1));
    world->state.shapes.slot_count = 1;
    return SWATH_OK;
}

static void free_outline(swath_world *world, size_t slot) {
    outline **core = outline_at(world, slot);
    if (*core) heap_release(&world->memory, *core, (*core)->bytes);
    *core = NULL;
}

void shapes_close(swath_world *world) {
    for (size_t slot = 1; slot < world->state.shapes.slot_count; slot++) free_outline(world, slot);
}

bool shape_is_live(const swath_world *world, swath_shape shape) {
    if (shape == 0) return true;
    if ((uint32_t)shape >= world->state.shapes.slot_count) return false;
    const shape_slot *slot = slot_at(world, (uint32_t)shape);
    return slot->has_handle && slot->generation == shape >> 32;
}

uint32_t shape_word(const swath_world *world, swath_shape shape) {
    return shape
               ? (uint32_t)shape << SHAPE_SLOT_SHIFT | (*outline_at(world, (uint32_t)shape))->traits
               : 0;
}

swath_shape shape_handle(const swath_world *world, uint32_t word) {
    uint32_t slot = word >> SHAPE_SLOT_SHIFT;
    return (swath_shape)slot_at(world, slot)->generation << 32 | slot;
}

void shape_retain(swath_world *world, uint32_t word) {
    if (word) slot_at(world, word >> SHAPE_SLOT_SHIFT)->users++;
}

void shape_drop(swath_world *world, uint32_t word) {
    uint32_t number = word >> SHAPE_SLOT_SHIFT;
    shape_slot *slot = slot_at(world, number);
    ASSERT(word == 0 || slot->users > 0);
    if (word == 0 || --slot->users) return;
    free_outline(world, number);
    world->state.shapes.live--;
    /* A slot that has run out of generations is retired, so no handle comes twice. */
    if (slot->generation == UINT32_MAX) return;
    slot->next_free = world->state.shapes.first_free;
    world->state.shapes.first_free = number;
}

static swath_status check_vertices(uint32_t axes, size_t count, const float *vertices) {
    static const char *const names[] = {"x", "y", "z"};
    if (count == 0) return FAIL(SWATH_INVALID_ARGUMENT, "shape: the count of vertices is zero");
    TRY(check_stride("shape", count, 0, 0));
    REQUIRE(vertices);
    for (size_t i = 0; i < count * axes; i++)
        TRY(check_value("vertex", i / axes, names[i % axes], vertices[i], (value_range)ANY_VALUE));
    return SWATH_OK;
}

swath_status shapes_make_room(swath_world *world, size_t count) {
    const shape_pool *pool = &world->state.shapes;
    size_t fresh = count;
    for (uint32_t slot = pool->first_free; slot && fresh; slot = slot_at(world, slot)->next_free)
        fresh--;
    if (pool->slot_count - 1 + fresh > SWATH_MAX_SHAPES)
        return FAIL(SWATH_LIMIT_EXCEEDED, "shape: the world would pass its limit of %d shapes",
                    SWATH_MAX_SHAPES);
    return shapes_reserve(world, pool->slot_count + fresh);
}

swath_shape shape_adopt(swath_world *world, const built_shape *built) {
    shape_pool *pool = &world->state.shapes;
    uint32_t number = pool->first_free ? pool->first_free : (uint32_t)pool->slot_count++;
    shape_slot *slot = slot_at(world, number);
    pool->first_free = slot->next_free;
    pool->live++;
    *slot = (shape_slot){.generation = slot->generation + 1, .users = 1, .has_handle = true};
    *outline_at(world, number) = built->core;
    world->state.bodies.lines.data[number] = built->line;
    world->state.bodies.measures.data[number] =
        outline_measures(built->core, world->state.bodies.axes);
    return shape_handle(world, number << SHAPE_SLOT_SHIFT);
}

static swath_status add_shape(swath_world *world, size_t count, const float *vertices,
                              swath_shape *shape) {
    TRY(check_vertices(world->state.bodies.axes, count, vertices));
    TRY(shapes_make_room(world, 1));
    built_shape built = {0};
    TRY(world->state.bodies.exact->build(&world->memory, count, vertices, &built.core,
                                         &built.line));
    *shape = shape_adopt(world, &built);
    return SWATH_OK;
}

swath_status swath_add_shape(swath_world *world, size_t count, const float *vertices,
                             swath_shape *shape) {
    REQUIRE(world);
    REQUIRE(shape);
    world_enter(world);
    return world_leave(world, add_shape(world, count, vertices, shape));
}

swath_status swath_remove_shape(swath_world *world, swath_shape shape) {
    REQUIRE(world);
    if (!shape_is_live(world, shape))
        return FAIL(SWATH_STALE_ID, "shape: the handle is stale, or not of this world");
    if (shape == 0) return SWATH_OK;
    slot_at(world, (uint32_t)shape)->has_handle = false;
    shape_drop(world, shape_word(world, shape));
    return SWATH_OK;
}

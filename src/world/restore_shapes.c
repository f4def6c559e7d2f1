/* Checks and restores a snapshot's shapes. */
#include "restore.h"
#include "shapes.h"

static word_span corners_of_slot(const snapshot *saved, size_t at) {
    return span_part(saved->shapes, at + SLOT_WORDS,
                     (size_t)span_word(saved->shapes, at + SLOT_CORNERS) * saved->axes);
}

/* Counts slot zero too. */
static swath_status count_slots(const snapshot *saved, size_t *count) {
    *count = 1;
    for (size_t at = 0; at < saved->shapes.count; ++*count) {
        const size_t left = saved->shapes.count - at;
        const uint32_t corners =
            left < SLOT_WORDS ? UINT32_MAX : span_word(saved->shapes, at + SLOT_CORNERS);
        if (corners > SWATH_MAX_VERTICES || (size_t)corners * saved->axes > left - SLOT_WORDS)
            return FAIL(SWATH_INVALID_ARGUMENT, "shape slot %zu is cut, or has too many corners",
                        *count);
        if (*count > SWATH_MAX_SHAPES)
            return FAIL(SWATH_INVALID_ARGUMENT, "it has more than %d shapes", SWATH_MAX_SHAPES);
        at += SLOT_WORDS + corners_of_slot(saved, at).count;
    }
    return SWATH_OK;
}

static bool slot_must_be_free(const staged_slot *staged) {
    return staged->corners == 0 && staged->slot.generation < UINT32_MAX;
}

static swath_status stage_free_slots(restore_scratch *stage, word_span list) {
    staged_slot *slots = stage->slots.data;
    stage->first_free = 0;
    for (size_t i = list.count; i-- > 0;) {
        const uint32_t number = span_word(list, i);
        if (number == 0 || number >= stage->slot_count || !slot_must_be_free(&slots[number]) ||
            slots[number].is_listed)
            return FAIL(SWATH_INVALID_ARGUMENT, "shape slot %u cannot be free, or is so twice",
                        number);
        slots[number].is_listed = true;
        slots[number].slot.next_free = stage->first_free;
        stage->first_free = number;
    }
    for (size_t number = 1; number < stage->slot_count; number++)
        if (slot_must_be_free(&slots[number]) && !slots[number].is_listed)
            return FAIL(SWATH_INVALID_ARGUMENT, "shape slot %zu is neither used nor free", number);
    return SWATH_OK;
}

swath_status stage_slots(swath_world *world, const snapshot *saved) {
    restore_scratch *stage = &world->scratch.restoring;
    TRY(count_slots(saved, &stage->slot_count));
    TRY(ARRAY_RESERVE(&world->memory, &stage->slots, stage->slot_count));
    stage->slots.data[0] = (staged_slot){0};
    for (size_t number = 1, at = 0; number < stage->slot_count; number++) {
        const uint32_t generation = span_word(saved->shapes, at + SLOT_GENERATION),
                       has_handle = span_word(saved->shapes, at + SLOT_HAS_HANDLE),
                       corners = span_word(saved->shapes, at + SLOT_CORNERS);
        if (generation == 0 || has_handle > (corners ? 1u : 0u))
            return FAIL(SWATH_INVALID_ARGUMENT, "shape slot %zu has an impossible handle", number);
        stage->slots.data[number] = (staged_slot){
            .slot = {.generation = generation, .users = has_handle, .has_handle = has_handle != 0},
            .corners = corners};
        at += SLOT_WORDS + corners_of_slot(saved, at).count;
    }
    return stage_free_slots(stage, saved->free_slots);
}

static outline *present_outline(const swath_world *world, size_t number) {
    return number < world->state.shapes.slot_count ? world->state.bodies.outlines.data[number]
                                                   : NULL;
}

static bool outline_has_corners(const outline *core, uint32_t axes, word_span corners) {
    if (!core || (size_t)core->count * axes != corners.count) return false;
    uint32_t differs = 0;
    for (size_t i = 0; i < corners.count; i++)
        differs |= float_to_word(core->vertices[i]) ^ span_word(corners, i);
    return differs == 0;
}

static swath_status stage_outline(swath_world *world, size_t number, word_span corners) {
    const scene *bodies = &world->state.bodies;
    staged_slot *staged = &world->scratch.restoring.slots.data[number];
    if (outline_has_corners(present_outline(world, number), bodies->axes, corners)) {
        staged->core = present_outline(world, number);
        return SWATH_OK;
    }
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.restoring.vertices, corners.count));
    float *vertices = world->scratch.restoring.vertices.data;
    for (size_t i = 0; i < corners.count; i++) {
        vertices[i] = word_to_float(span_word(corners, i));
        TRY(check_value("shape slot", number, "a corner", vertices[i], (value_range)ANY_VALUE));
    }
    TRY(bodies->exact->build(&world->memory, staged->corners, vertices, &staged->core,
                             &staged->line));
    staged->is_new = true;
    return SWATH_OK;
}

swath_status stage_outlines(swath_world *world, const snapshot *saved) {
    const restore_scratch *stage = &world->scratch.restoring;
    for (size_t number = 1, at = 0; number < stage->slot_count; number++) {
        const word_span corners = corners_of_slot(saved, at);
        at += SLOT_WORDS + corners.count;
        if (corners.count == 0) continue;
        if (stage->slots.data[number].slot.users == 0)
            return FAIL(SWATH_INVALID_ARGUMENT, "shape slot %zu has no handle and no body", number);
        TRY(stage_outline(world, number, corners));
        staged_slot *staged = &stage->slots.data[number];
        staged->measures = staged->is_new ? outline_measures(staged->core, saved->axes)
                                          : world->state.bodies.measures.data[number];
    }
    return shapes_reserve(world, stage->slot_count);
}

void drop_outlines(swath_world *world) {
    const restore_scratch *stage = &world->scratch.restoring;
    for (size_t number = 1; number < stage->slot_count; number++) {
        const staged_slot *staged = &stage->slots.data[number];
        if (staged->is_new) heap_release(&world->memory, staged->core, staged->core->bytes);
    }
}

void commit_shapes(swath_world *world) {
    const restore_scratch *stage = &world->scratch.restoring;
    shape_pool *pool = &world->state.shapes;
    scene *bodies = &world->state.bodies;
    /* Slots past the last are zero, as swath_add_shape expects. */
    const staged_slot unused = {0};
    pool->live = 0;
    for (size_t number = 1; number < size_max(stage->slot_count, pool->slot_count); number++) {
        const staged_slot *staged =
            number < stage->slot_count ? &stage->slots.data[number] : &unused;
        outline *old = present_outline(world, number);
        if (old && old != staged->core) heap_release(&world->memory, old, old->bytes);
        bodies->outlines.data[number] = staged->core;
        if (staged->is_new) {
            bodies->lines.data[number] = staged->line;
            bodies->measures.data[number] = staged->measures;
        }
        pool->slots.data[number] = staged->slot;
        pool->live += staged->core != NULL;
    }
    pool->slot_count = stage->slot_count;
    pool->first_free = stage->first_free;
}

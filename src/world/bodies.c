/* The entry points that add, change, read and remove bodies. Each checks and reserves first, so
 * that nothing is ever half done. */
#include "read_bodies.h"
#include "wholes.h"
#include "write_bodies.h"

static uint32_t table_for(const input_column *motion, size_t i) {
    return motion ? table_of_motion(input_word(motion, i)) : MOVERS;
}

static void count_by_table(const input_bodies *input, size_t counts[TABLE_COUNT]) {
    const input_column *motion = input_find(input, COLUMN_MOTION);
    counts[STATICS] = 0;
    for (size_t i = 0; motion && i < input->count; i++) counts[STATICS] += table_for(motion, i);
    counts[MOVERS] = input->count - counts[STATICS];
}

/* Appends the bodies in the caller's order, which is the order of their indices. */
static void append_mixed(swath_world *world, const input_bodies *input, uint32_t *refs) {
    const input_column *motion = input_find(input, COLUMN_MOTION);
    for (size_t first = 0, end = 0; first < input->count; first = end) {
        uint32_t table = table_for(motion, first);
        size_t row = world->state.bodies.table[table].count;
        while (end < input->count && table_for(motion, end) == table)
            refs[end++] = make_ref(table, row++);
        store_append(world, table, end - first);
    }
}

static swath_status add_bodies(swath_world *world, const input_bodies *input, swath_id *ids) {
    size_t more[TABLE_COUNT];
    TRY(input_check(world, input));
    TRY(input_check_flags(world->state.bodies.axes, input));
    count_by_table(input, more);
    TRY(store_reserve_indices(world, input->count));
    TRY(store_reserve_rows(world, columns_needed(world, input), more));
    selection chosen = {.first_row = world->state.bodies.table[MOVERS].count,
                        .has_statics = more[STATICS] != 0};
    if (chosen.has_statics) {
        TRY(ARRAY_RESERVE(&world->memory, &world->scratch.refs, input->count));
        append_mixed(world, input, world->scratch.refs.data);
        chosen.refs = world->scratch.refs.data;
    } else {
        store_append(world, MOVERS, input->count);
    }
    write_bodies(world, input, &chosen);
    for (size_t i = 0; ids && i < input->count; i++)
        ids[i] = store_id(&world->state.bodies, chosen_ref(&chosen, i));
    return SWATH_OK;
}

swath_status swath_add_bodies(swath_world *world, size_t count, const swath_bodies *bodies,
                              swath_id *ids) {
    REQUIRE(world);
    if (count == 0 && !bodies) return SWATH_OK;
    input_bodies input;
    TRY(input_open(&input, world->state.bodies.axes, "bodies", bodies, count));
    if (count == 0) return SWATH_OK;
    world_enter(world);
    return world_leave(world, add_bodies(world, &input, ids));
}

static swath_status set_bodies(swath_world *world, const swath_id *ids, const input_bodies *input) {
    selection chosen;
    TRY(select_and_check(world, ids, input, &chosen));
    TRY(input_check_scales(world, input, ids));
    TRY(input_check_flags(world->state.bodies.axes, input));
    const input_column *motion = input_find(input, COLUMN_MOTION);
    const size_t parts = parts_that_may_transfer(&world->state.bodies, input->given);
    size_t arriving[TABLE_COUNT] = {parts, parts};
    for (size_t i = 0; motion && i < input->count; i++)
        arriving[table_for(motion, i)] += table_for(motion, i) != ref_table(chosen_ref(&chosen, i));
    TRY(store_reserve_rows(world, columns_needed(world, input), arriving));

    mark_wholes(world, ids, input->count);
    write_bodies(world, input, &chosen);
    const bool may_transfer = arriving[MOVERS] || arriving[STATICS] || world->state.sleep.sleepers;
    for (size_t i = 0; motion && may_transfer && i < input->count; i++) {
        const uint32_t ref = store_find(&world->state.bodies, ids[i]);
        store_set_motion(world, ref, scene_word(&world->state.bodies, ref, COLUMN_MOTION));
    }
    settle_wholes(world, ids, input->count, input->given);
    return SWATH_OK;
}

swath_status swath_set_bodies(swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies *bodies) {
    REQUIRE(world);
    if (count == 0 && !bodies) return SWATH_OK;
    input_bodies input;
    TRY(input_open(&input, world->state.bodies.axes, "bodies", bodies, count));
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    world_enter(world);
    return world_leave(world, set_bodies(world, ids, &input));
}

swath_status swath_get_bodies(const swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies_out *out) {
    REQUIRE(world);
    if (count == 0 && !out) return SWATH_OK;
    input_bodies input;
    TRY(input_open(&input, world->state.bodies.axes, "out", out, count));
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    return read_bodies(world, ids, &input);
}

swath_status swath_remove_bodies(swath_world *world, size_t count, const swath_id *ids) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    TRY(check_stride("ids", count, 0, 0));
    TRY(check_ids(world, count, ids));
    TRY(store_reserve_removals(world, count + world->state.bodies.parts.count));
    remove_parts(world, count, ids);
    store_remove(world, count, ids);
    return SWATH_OK;
}

swath_status swath_get_ids(const swath_world *world, size_t count, const uint32_t *indices,
                           swath_id *ids) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(indices);
    REQUIRE(ids);
    const body_place *places = world->state.bodies.places.data;
    for (size_t i = 0; i < count; i++) {
        bool alive =
            indices[i] < world->state.bodies.index_limit && places[indices[i]].ref != NO_REF;
        ids[i] = alive ? (swath_id)places[indices[i]].generation << 32 | indices[i] : 0;
    }
    return SWATH_OK;
}

size_t swath_index_limit(const swath_world *world) {
    return world ? world->state.bodies.index_limit : 0;
}

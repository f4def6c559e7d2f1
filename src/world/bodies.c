/* The entry points that add, change, read and remove bodies. Each checks and reserves first, so
 * that nothing is ever half done. */
#include "selection.h"
#include "store.h"

static uint32_t table_for(const given_column *motion, size_t i) {
    return motion && given_word(motion, i) == SWATH_STATIC ? STATICS : MOVERS;
}

static void count_by_table(const given_bodies *given, size_t counts[2]) {
    const given_column *motion = given_find(given, FIELD_MOTION);
    counts[STATICS] = 0;
    for (size_t i = 0; motion && i < given->count; i++) counts[STATICS] += table_for(motion, i);
    counts[MOVERS] = given->count - counts[STATICS];
}

/* Appends the bodies in the caller's order, which is the order of their indices. */
static void append_mixed(swath_world *world, const given_bodies *given, uint32_t *spots) {
    const given_column *motion = given_find(given, FIELD_MOTION);
    for (size_t first = 0, end = 0; first < given->count; first = end) {
        uint32_t table = table_for(motion, first);
        size_t row = world->bodies.table[table].count;
        while (end < given->count && table_for(motion, end) == table)
            spots[end++] = make_spot(table, row++);
        store_append(world, table, end - first);
    }
}

static swath_status add_bodies(swath_world *world, const given_bodies *given, swath_id *ids) {
    size_t more[2];
    TRY(given_check(world, given));
    count_by_table(given, more);
    TRY(store_reserve_indices(world, given->count));
    TRY(store_reserve_rows(world, columns_needed(world, given), more));
    selection chosen = {.first_row = world->bodies.table[MOVERS].count,
                        .has_statics = more[STATICS] != 0};
    if (chosen.has_statics) {
        TRY(buffer_reserve(&world->memory, &world->spots, given->count, sizeof(uint32_t)));
        append_mixed(world, given, world->spots.data);
        chosen.spots = world->spots.data;
    } else {
        store_append(world, MOVERS, given->count);
    }
    write_bodies(world, given, &chosen);
    for (size_t i = 0; ids && i < given->count; i++)
        ids[i] = store_id(&world->bodies, chosen_spot(&chosen, i));
    return SWATH_OK;
}

swath_status swath_add_bodies(swath_world *world, size_t count, const swath_bodies *bodies,
                              swath_id *ids) {
    REQUIRE(world);
    if (count == 0 && !bodies) return SWATH_OK;
    given_bodies given;
    TRY(given_open(&given, world->bodies.axes, "bodies", bodies, count));
    if (count == 0) return SWATH_OK;
    world_enter(world);
    return world_leave(world, add_bodies(world, &given, ids));
}

static swath_status set_bodies(swath_world *world, const swath_id *ids, const given_bodies *given) {
    selection chosen;
    TRY(select_and_check(world, ids, given, &chosen));
    const given_column *motion = given_find(given, FIELD_MOTION);
    size_t arriving[2] = {0};
    for (size_t i = 0; motion && i < given->count; i++)
        arriving[table_for(motion, i)] += table_for(motion, i) != (chosen_spot(&chosen, i) & 1);
    TRY(store_reserve_rows(world, columns_needed(world, given), arriving));

    write_bodies(world, given, &chosen);
    for (size_t i = 0; (arriving[MOVERS] || arriving[STATICS]) && i < given->count; i++) {
        uint32_t spot = store_find(&world->bodies, ids[i]);
        if ((scene_word(&world->bodies, spot, COLUMN_MOTION) == SWATH_STATIC) != (spot & 1))
            store_transfer(world, spot);
    }
    return SWATH_OK;
}

swath_status swath_set_bodies(swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies *bodies) {
    REQUIRE(world);
    if (count == 0 && !bodies) return SWATH_OK;
    given_bodies given;
    TRY(given_open(&given, world->bodies.axes, "bodies", bodies, count));
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    world_enter(world);
    return world_leave(world, set_bodies(world, ids, &given));
}

swath_status swath_get_bodies(const swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies_out *out) {
    REQUIRE(world);
    if (count == 0 && !out) return SWATH_OK;
    given_bodies given;
    TRY(given_open(&given, world->bodies.axes, "out", out, count));
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    return read_bodies(world, ids, &given);
}

swath_status swath_remove_bodies(swath_world *world, size_t count, const swath_id *ids) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    TRY(check_stride("ids", count, 0, 0));
    TRY(check_ids(world, count, ids));
    TRY(store_reserve_removals(world, count));
    store_remove(world, count, ids);
    return SWATH_OK;
}

swath_status swath_get_ids(const swath_world *world, size_t count, const uint32_t *indices,
                           swath_id *ids) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(indices);
    REQUIRE(ids);
    const body_place *places = world->bodies.places.data;
    for (size_t i = 0; i < count; i++) {
        bool alive = indices[i] < world->bodies.index_limit && places[indices[i]].spot != NO_SPOT;
        ids[i] = alive ? (swath_id)places[indices[i]].generation << 32 | indices[i] : 0;
    }
    return SWATH_OK;
}

size_t swath_index_limit(const swath_world *world) {
    return world ? world->bodies.index_limit : 0;
}

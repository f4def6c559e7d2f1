#include "state_digest.h"

#include "body.h"
#include "snapshots.h"

#include <stdlib.h>

/* Columns of `count` 32-bit words, any of which may be NULL. */
static uint64_t digest_table(uint64_t digest, size_t count, const void *const *columns,
                             size_t column_count) {
    digest = digest_bytes(digest, &count, sizeof count);
    for (size_t i = 0; i < column_count; i++)
        if (columns[i]) digest = digest_bytes(digest, columns[i], count * sizeof(uint32_t));
    return digest;
}

static uint64_t digest_event_list(uint64_t digest, const swath_events *events) {
    const void *const columns[] = {events->a, events->b, events->flags};
    return digest_table(digest, events->count, columns, COUNT_OF(columns));
}

static uint64_t digest_last_frame(uint64_t digest, const swath_world *world) {
    const swath_contacts *contacts = swath_get_contacts(world);
    const swath_impacts *met = swath_get_impacts(world);
    const void *const impulses[] = {contacts->impulse};
    const void *const impacts[] = {met->a,        met->b,        met->time,    met->normal_x,
                                   met->normal_y, met->normal_z, met->impulse, met->point_x,
                                   met->point_y,  met->point_z};
    digest = digest_table(digest_contacts(digest, world), contacts->count, impulses, 1);
    digest = digest_table(digest, met->count, impacts, COUNT_OF(impacts));
    if (met->count) {
        digest = digest_bytes(digest, met->layer_a, met->count);
        digest = digest_bytes(digest, met->layer_b, met->count);
    }
    const swath_broken_joints *broken = swath_get_broken_joints(world);
    digest = digest_table(digest, broken->count, (const void *[]){broken->a, broken->b}, 2);
    if (broken->count)
        digest = digest_bytes(digest, broken->ids, broken->count * sizeof *broken->ids);
    digest = digest_event_list(digest, swath_get_begin_events(world));
    return digest_event_list(digest, swath_get_end_events(world));
}

static uint64_t digest_parents_and_scales(uint64_t digest, const swath_world *world, size_t count,
                                          const swath_id *ids) {
    swath_id *parents = zeroed(count, sizeof *parents);
    float *scales = zeroed(count, sizeof *scales);
    assert_ok(swath_get_parents(world, count, ids, parents));
    assert_ok(swath_get_bodies(world, count, ids, SWATH_ARGS(swath_bodies_out, .scale = scales)));
    digest = digest_bytes(digest, parents, count * sizeof *parents);
    digest = digest_bytes(digest, scales, count * sizeof *scales);
    free(parents);
    free(scales);
    return digest;
}

static uint64_t digest_rigid_bodies(uint64_t digest, const swath_world *world, uint32_t dimensions,
                                    size_t count, const swath_id *ids) {
    float(*rows)[5] = zeroed(count + 1, sizeof *rows);
    uint8_t *asleep = zeroed(count, 1);
    swath_masses_out masses = {.struct_size = sizeof masses, .stride = sizeof *rows, .mass = *rows};
    swath_bodies_out spins = {.struct_size = sizeof spins, .stride = sizeof *rows};
    if (dimensions == 2) {
        masses.centre_x = *rows + 1, masses.centre_y = *rows + 2, masses.inertia = *rows + 3;
        spins.angular_velocity = *rows + 4;
    }
    assert_ok(swath_get_masses(world, count, ids, &masses));
    assert_ok(swath_get_bodies(world, count, ids, &spins));
    assert_ok(swath_get_asleep(world, count, ids, asleep));
    digest = digest_bytes(digest_bytes(digest, rows, count * sizeof *rows), asleep, count);
    free(rows);
    free(asleep);
    return digest;
}

static uint64_t digest_every_body(uint64_t digest, const swath_world *world, uint32_t dimensions) {
    const size_t limit = swath_index_limit(world);
    swath_id *ids = zeroed(limit, sizeof *ids);
    size_t count = 0;
    for (uint32_t index = 0; index < limit; index++) {
        assert_ok(swath_get_ids(world, 1, &index, &ids[count]));
        count += ids[count] != 0;
    }
    body *bodies = zeroed(count, sizeof *bodies);
    const swath_bodies_out out = body_view_out(bodies, dimensions);
    assert_ok(swath_get_bodies(world, count, ids, &out));
    digest = digest_bytes(digest, ids, limit * sizeof *ids);
    digest = digest_bytes(digest, bodies, count * sizeof *bodies);
    digest = digest_parents_and_scales(digest, world, count, ids);
    digest = digest_rigid_bodies(digest, world, dimensions, count, ids);
    free(bodies);
    free(ids);
    return digest;
}

uint64_t digest_state(const swath_world *world, uint32_t dimensions) {
    const swath_stats stats = stats_of(world);
    const size_t counts[] = {stats.bodies, stats.static_bodies, stats.shapes, stats.contacts,
                             stats.joints};
    const uint64_t digest = digest_bytes(hash_of(world), counts, sizeof counts);
    return digest_every_body(digest_last_frame(digest, world), world, dimensions);
}

uint64_t digest_pair_list(uint64_t digest, const swath_pairs *pairs) {
    if (!pairs) return digest;
    const void *const columns[] = {pairs->a, pairs->b};
    return digest_table(digest, pairs->count, columns, COUNT_OF(columns));
}

/* The entry point that restores a snapshot. It checks everything and reserves everything first, so
 * that a world is never half restored. */
#include "restore.h"

#include "frame.h"
#include "rules.h"

#include <stdio.h>

static swath_status stage_rule(const record_span *records, size_t i, rule_table *rules,
                               uint32_t *next_pair) {
    const uint32_t a = record_word(records, i, 0), b = record_word(records, i, 1);
    if (a > b || b >= SWATH_LAYERS || layer_pair(a, b) < *next_pair)
        return FAIL(SWATH_INVALID_ARGUMENT, "rule %zu: its layers are out of range or order", i);
    *next_pair = layer_pair(a, b) + 1;
    rule_terms terms[2];
    for (size_t k = 0; k < RULE_WORDS - 2; k++)
        set_member_word(&terms[k % 2], terms_record[k / 2], record_word(records, i, 2 + k));
    TRY(rule_from_terms(terms, &rules->pair[a][b]));
    rules->pair[b][a] = rules->pair[a][b];
    return SWATH_OK;
}

static swath_status stage_rules(swath_world *world, const snapshot *saved) {
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.restoring.rules, 1));
    rule_table *rules = world->scratch.restoring.rules.data;
    uint32_t next_pair = 0;
    rules_open(rules);
    for (size_t i = 0; i < saved->rules.count; i++)
        TRY(stage_rule(&saved->rules, i, rules, &next_pair));
    summarise_rules(rules);
    return SWATH_OK;
}

static swath_status restore_physics(swath_world *world, const record_span *records) {
    if (records->count != 1)
        return FAIL(SWATH_INVALID_ARGUMENT, "it must have one record of physics");
    physics settings;
    for (size_t k = 0; k < PHYSICS_WORDS; k++)
        set_member_word(&settings, physics_record[k], record_word(records, 0, k));
    return set_physics(world, SWATH_ARGS(swath_physics, .gravity_x = settings.gravity[0],
                                         .gravity_y = settings.gravity[1],
                                         .gravity_z = settings.gravity[2],
                                         .iterations = settings.iterations));
}

static void commit_rules(swath_world *world) {
    const rule_table *staged = world->scratch.restoring.rules.data;
    rule_table *rules = &world->state.bodies.rules;
    *rules = *staged;
    tile_cache_note_classes(&world->caches.statics, rules->classes);
}

static void commit_saved_pairs(swath_world *world) {
    pair_table_swap(&world->memory, &world->state.pairs, &world->scratch.restoring.pairs);
    world->caches.pairs.built = false;
}

static void clear_frame_results(frame_results *last) {
    list_clear(&last->contacts);
    list_clear(&last->begins);
    list_clear(&last->ends);
    list_clear(&last->impacts.rows);
    last->view = (swath_contacts){0};
    last->begin_view = last->end_view = (swath_events){0};
    last->impact_view = (swath_impacts){0};
    last->broken_view = (swath_broken_joints){0};
    last->candidates = 0;
    last->time = (stopwatch){0};
}

static swath_status restore_world(swath_world *world, size_t size, const void *bytes) {
    snapshot saved;
    TRY(snapshot_open(&saved, world->state.bodies.axes, bytes, size));
    TRY(stage_rules(world, &saved));
    TRY(stage_slots(world, &saved));
    TRY(stage_bodies(world, &saved));
    TRY(stage_pairs(world, &saved));
    TRY(stage_parts(world, &saved));
    TRY(stage_joints(world, &saved));
    TRY(stage_sleep(world, &saved));

    swath_status status = stage_outlines(world, &saved);
    if (status == SWATH_OK) status = check_saved_scales(world, &saved);
    if (status == SWATH_OK) status = reserve_bodies(world, &saved);
    /* The first change, and the last thing that can fail. */
    if (status == SWATH_OK) status = restore_physics(world, &saved.settings);
    if (status != SWATH_OK) {
        drop_outlines(world);
        return status;
    }
    commit_rules(world);
    commit_bodies(world, &saved);
    commit_shapes(world);
    commit_parts(world);
    commit_joints(world);
    commit_saved_pairs(world);
    commit_saved_sleep(world);
    clear_frame_results(&world->results.last);
    return SWATH_OK;
}

swath_status swath_restore(swath_world *world, size_t size, const void *bytes) {
    REQUIRE(world);
    REQUIRE(bytes);
    world_enter(world);
    const swath_status status = world_leave(world, restore_world(world, size, bytes));
    if (status == SWATH_OK || status == SWATH_OUT_OF_MEMORY) return status;
    char reason[ERROR_BYTES];
    (void)snprintf(reason, sizeof reason, "%s", swath_last_error());
    /* No world holds a value past a limit, so in a snapshot that is damage like any other. */
    return FAIL(status == SWATH_UNSUPPORTED ? status : SWATH_INVALID_ARGUMENT, "snapshot: %s",
                reason);
}

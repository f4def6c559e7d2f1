/* The entry points that attach parts and read their parents. */
#include "../dynamics/part_poses.h"
#include "selection.h"
#include "wholes.h"

enum { ON_THE_WAY = 1, LEADS_TO_A_ROOT };

static uint32_t index_or_none(swath_id id) {
    return id ? SWATH_INDEX(id) : NO_BODY;
}

static swath_status reserve_attachments(swath_world *world, size_t count, const swath_id *parts,
                                        const swath_id *parents) {
    scene *bodies = &world->state.bodies;
    size_t limit = 0;
    TRY(check_ids(world, count, parts));
    for (size_t i = 0; i < count; i++) {
        if (parents[i] && store_find(bodies, parents[i]) == NO_REF)
            return FAIL(SWATH_STALE_ID,
                        "body %zu: its parent is stale: it was removed, or is not of this world",
                        i);
        limit = size_max(limit, size_max(SWATH_INDEX(parts[i]), SWATH_INDEX(parents[i])) + 1);
    }
    const size_t most = bodies->parts.count + count;
    TRY(part_reserve(&bodies->parts, &world->memory, 2 * count, limit));
    return store_reserve_rows(world, columns_for_parts(bodies),
                              (const size_t[TABLE_COUNT]){most, most});
}

/* Marks the way up from a node, as far as it is not marked. False if it comes back to itself. */
static bool leads_to_a_root(const part_table *table, part_node *first) {
    part_node *node = first;
    for (; node && !node->mark; node = part_find(table, node->proposed)) node->mark = ON_THE_WAY;
    const bool has_root = !node || node->mark == LEADS_TO_A_ROOT;
    for (node = first; node && node->mark == ON_THE_WAY; node = part_find(table, node->proposed))
        node->mark = LEADS_TO_A_ROOT;
    return has_root;
}

/* The position of the first part whose proposed parents make a loop, or `count`. */
static size_t find_loop(const part_table *table, size_t count, const swath_id *parts) {
    size_t first = 0;
    while (first < count && leads_to_a_root(table, part_at(table, SWATH_INDEX(parts[first]))))
        first++;
    for (size_t i = 0; i < count; i++)
        for (part_node *node = part_at(table, SWATH_INDEX(parts[i])); node && node->mark;
             node = part_find(table, node->proposed))
            node->mark = 0;
    return first;
}

/* It goes on as it was moving, so its spin on its parent becomes its spin in the world. */
static void detach(swath_world *world, part_node *part) {
    scene *bodies = &world->state.bodies;
    const uint32_t ref = scene_ref(bodies, part->index), proposed = part->proposed;
    for (uint32_t k = 0; proposed == NO_BODY && !is_static_body(bodies, ref) && k < MAX_AXES; k++)
        scene_put(bodies, ref, COLUMN_SPIN + k,
                  (float)real_clamp(part->spin[k], -SWATH_MAX_VALUE, SWATH_MAX_VALUE));
    store_set_motion(world, ref, part->own_motion);
    part_unlink(&bodies->parts, part);
    part->proposed = proposed;
}

static void apply_proposals(swath_world *world, size_t count, const swath_id *parts) {
    scene *bodies = &world->state.bodies;
    part_table *table = &bodies->parts;
    uint32_t *left = world->scratch.refs.data;
    /* All leave first, or the way to a state with no loop could lead through one. */
    for (size_t i = 0; i < count; i++) {
        part_node *part = part_at(table, SWATH_INDEX(parts[i]));
        left[i] = part->parent;
        if (part->parent != part->proposed) {
            sleep_disturb(&world->state.sleep, bodies, part->index);
            sleep_wake(&world->state.sleep, part->proposed);
        }
        if (part->parent != part->proposed && part->parent != NO_BODY) detach(world, part);
    }
    for (size_t i = 0; i < count; i++) {
        part_node *part = part_at(table, SWATH_INDEX(parts[i]));
        if (part->parent == part->proposed) continue;
        part->own_motion = scene_word(bodies, scene_ref(bodies, part->index), COLUMN_MOTION);
        part_link(table, part, part_at(table, part->proposed));
        fix_part(bodies, part);
    }
    /* As after a change of spin, all under them take their motion from above. */
    mark_wholes(world, parts, count);
    settle_wholes(world, parts, count, COLUMN_BITS(COLUMN_SPIN, MAX_AXES));
    for (size_t i = 0; i < count; i++) release_parent(bodies, left[i]);
}

static swath_status attach(swath_world *world, size_t count, const swath_id *parts,
                           const swath_id *parents) {
    part_table *table = &world->state.bodies.parts;
    TRY(reserve_attachments(world, count, parts, parents));
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.refs, count));
    for (size_t i = 0; i < count; i++) {
        if (parents[i] && !part_find(table, SWATH_INDEX(parents[i])))
            sum_spins(&world->state.bodies, part_open(table, SWATH_INDEX(parents[i])));
        part_open(table, SWATH_INDEX(parts[i]))->proposed = index_or_none(parents[i]);
    }
    const size_t loop = find_loop(table, count, parts);
    if (loop == count) apply_proposals(world, count, parts);
    for (size_t i = 0; i < count; i++) {
        part_node *part = part_find(table, SWATH_INDEX(parts[i]));
        if (part) part->proposed = part->parent;
        part_close_if_alone(table, SWATH_INDEX(parts[i]));
        part_close_if_alone(table, index_or_none(parents[i]));
    }
    return loop == count
               ? SWATH_OK
               : FAIL(SWATH_INVALID_ARGUMENT, "body %zu: its parents would make a loop", loop);
}

swath_status swath_attach(swath_world *world, size_t count, const swath_id *parts,
                          const swath_id *parents) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(parts);
    REQUIRE(parents);
    TRY(check_stride("parts", count, 0, 0));
    world_enter(world);
    return world_leave(world, attach(world, count, parts, parents));
}

swath_status swath_get_parents(const swath_world *world, size_t count, const swath_id *ids,
                               swath_id *parents) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    REQUIRE(parents);
    TRY(check_ids(world, count, ids));
    const scene *bodies = &world->state.bodies;
    for (size_t i = 0; i < count; i++) {
        const part_node *node = part_find(&bodies->parts, SWATH_INDEX(ids[i]));
        parents[i] =
            node && node->parent != NO_BODY ? store_id(bodies, scene_ref(bodies, node->parent)) : 0;
    }
    return SWATH_OK;
}

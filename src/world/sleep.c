#include "sleep.h"

#include "../dynamics/part_poses.h"
#include "selection.h"

swath_status plan_sleep(swath_world *world, const frame_pairs *pairs, bool takes_time) {
    heap *memory = &world->memory;
    const scene *bodies = &world->state.bodies;
    resting_islands *found = &world->scratch.resting;
    found->count = 0;
    if (!takes_time || !scene_has(bodies, COLUMN_REST_TIME)) return SWATH_OK;
    TRY(find_resting_islands(found, memory, bodies, pairs, &world->scratch.dynamics.moves));
    if (found->count == 0) return SWATH_OK;
    TRY(sleep_reserve_indices(&world->state.sleep, memory, bodies->index_limit));
    TRY(sleep_reserve(&world->state.sleep, memory, found->count, found->bodies,
                      pairs->contacts->count + world->scratch.pairs.flagged_count));
    return store_reserve_rows(world, 0, (const size_t[TABLE_COUNT]){[STATICS] = found->bodies});
}

/* A counting sort by island, which keeps the order of rows. */
static void list_members(swath_world *world, sleeping_island *added) {
    sleep_set *set = &world->state.sleep;
    const resting_islands *found = &world->scratch.resting;
    const body_table *movers = &world->state.bodies.table[MOVERS];
    const uint32_t *of_row = found->of_row.data;
    for (size_t row = 0; row < movers->count; row++)
        if (of_row[row] != STAYS_AWAKE) added[of_row[row]].member_count++;
    for (sleeping_island *each = added; each < added + found->count; each++) {
        each->first_member = set->member_count;
        set->member_count += each->member_count;
        each->member_count = 0;
    }
    for (size_t row = 0; row < movers->count; row++) {
        if (of_row[row] == STAYS_AWAKE) continue;
        sleeping_island *own = &added[of_row[row]];
        const uint32_t index = SWATH_INDEX(movers->ids.data[row]);
        set->members.data[own->first_member + own->member_count++] = index;
        set->nodes.data[index].island = (uint32_t)(own - set->islands.data) + 1;
    }
}

typedef struct pair_parking {
    swath_world *world;
    const sleeping_island *added; /* The first of the new islands. */
} pair_parking;

/* The new island that keeps a pair, or NULL. One with a dynamic body of another island stays in the
 * table, since either of the two may wake first. So does one with a kinematic sensor. */
static sleeping_island *keeper_of(const pair_parking *job, uint32_t a, uint32_t b) {
    const scene *bodies = &job->world->state.bodies;
    sleeping_island *of_a = island_of_sleeper(&job->world->state.sleep, a),
                    *of_b = island_of_sleeper(&job->world->state.sleep, b),
                    *own = of_a ? of_a : of_b;
    if (!own || own < job->added) return NULL;
    if (of_a == of_b) return own;
    const uint32_t other = scene_word(bodies, scene_ref(bodies, of_a ? b : a), COLUMN_MOTION);
    return other == SWATH_STATIC || (other == SWATH_KINEMATIC &&
                                     terms_between(bodies, a, b)->actions & SWATH_SEPARATE)
               ? own
               : NULL;
}

/* A wall that bears no load is kept too, so that a change to it wakes the island. */
static void enter_wall_pair(void *context, uint32_t a, uint32_t b) {
    const pair_parking *job = context;
    const sleep_set *set = &job->world->state.sleep;
    if (island_of_sleeper(set, a) != island_of_sleeper(set, b) && keeper_of(job, a, b))
        pair_insert(&job->world->state.pairs, &job->world->caches.pairs, a, b);
}

/* Frames go on finding a sleeper's pair with a kinematic body, so the table keeps its flags.
 * Returns whether there are any. */
static bool park_pair(swath_world *world, sleeping_island *own, pair_entry *entry,
                      pair_extras *extras) {
    sleep_set *set = &world->state.sleep;
    const scene *bodies = &world->state.bodies;
    sleeping_pair *kept = &set->pairs.data[own->first_pair + own->pair_count++];
    *kept = (sleeping_pair){*entry, *extras};
    set->nodes.data[entry->a].may_support = set->nodes.data[entry->b].may_support = true;
    if (ref_table(scene_ref(bodies, entry->a) & scene_ref(bodies, entry->b)) == STATICS)
        return false;
    kept->entry.flags = 0;
    kept->entry.radii = entry->impulse = 0;
    *extras = (pair_extras){{0}};
    return entry->flags != 0;
}

static void park_pairs(const pair_parking *job, sleeping_island *added) {
    swath_world *world = job->world;
    pair_table *table = &world->state.pairs;
    for (size_t i = 0; i < table->count; i++) {
        sleeping_island *own = keeper_of(job, table->entries.data[i].a, table->entries.data[i].b);
        if (own) own->pair_count++;
    }
    for (sleeping_island *each = added; each < added + world->scratch.resting.count; each++) {
        each->first_pair = world->state.sleep.pair_count;
        world->state.sleep.pair_count += each->pair_count;
        each->pair_count = 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        pair_entry entry = table->entries.data[i];
        pair_extras extras = table->has_extras ? table->extras.data[i] : (pair_extras){{0}};
        sleeping_island *own = keeper_of(job, entry.a, entry.b);
        if (own && !park_pair(world, own, &entry, &extras)) continue;
        if (table->has_extras) table->extras.data[count] = extras;
        table->entries.data[count++] = entry;
    }
    table->count = count;
    pair_lookup_link(&world->caches.pairs, table, 0);
}

static void halt_members(swath_world *world, const uint32_t *members, size_t count) {
    const scene *bodies = &world->state.bodies;
    for (size_t k = 0; k < count; k++) {
        const uint32_t ref = scene_ref(bodies, members[k]);
        for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
            scene_put(bodies, ref, COLUMN_VELOCITY + axis, 0);
            scene_put(bodies, ref, COLUMN_SPIN + axis, 0);
        }
        scene_put(bodies, ref, COLUMN_REST_TIME, 0);
        store_transfer(world, ref, STATICS);
    }
    for (size_t k = 0; bodies->parts.count && k < count; k++) {
        part_node *root = part_find(&bodies->parts, members[k]);
        if (!root || root->parent != NO_BODY) continue;
        for (part_node *node = root; node; node = part_after(&bodies->parts, root, node))
            sum_spins(bodies, node);
    }
}

void commit_sleep(swath_world *world, const frame_pairs *pairs) {
    sleep_set *set = &world->state.sleep;
    const resting_islands *found = &world->scratch.resting;
    if (found->count == 0) return;
    const uint32_t *members = set->members.data + set->member_count;
    sleeping_island *added =
        memset(set->islands.data + set->island_count, 0, found->count * sizeof *added);
    set->island_count += found->count;
    set->sleepers += found->bodies;
    set->asleep += found->bodies;
    list_members(world, added);
    halt_members(world, members, found->bodies);
    pair_parking job = {world, added};
    visit_solid_touches(&world->state.bodies, pairs, enter_wall_pair, &job);
    park_pairs(&job, added);
}

swath_status swath_get_asleep(const swath_world *world, size_t count, const swath_id *ids,
                              uint8_t *asleep) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    REQUIRE(asleep);
    TRY(check_ids(world, count, ids));
    for (size_t i = 0; i < count; i++)
        asleep[i] = is_asleep(&world->state.sleep, SWATH_INDEX(ids[i]));
    return SWATH_OK;
}

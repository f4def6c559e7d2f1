#include "wake.h"

#include "../dynamics/turning.h"
#include "store.h"

/* A blow may run through a row of islands, and each costs the step another try. After so many, all
 * sleepers wake. */
enum { MOST_WAKING_ROUNDS = 32 };

static void make_island_due(waking *work, sleeping_island *found) {
    if (found->stage != ISLAND_KEPT) return;
    found->stage = ISLAND_DUE;
    work->has_due = work->has_staged = true;
}

static bool has_changed_wall(const sleep_set *set, const sleeping_island *of) {
    for (size_t k = 0; k < of->pair_count; k++) {
        const pair_entry *pair = &set->pairs.data[of->first_pair + k].entry;
        if (set->nodes.data[pair->a].has_changed || set->nodes.data[pair->b].has_changed)
            return true;
    }
    return false;
}

static void find_marked_islands(swath_world *world) {
    const sleep_set *set = &world->state.sleep;
    bool may_lose_support = false;
    for (size_t k = 0; k < set->changed_count; k++)
        may_lose_support |= set->nodes.data[set->changed.data[k]].may_support;
    if (!may_lose_support && !set->has_woken) return;
    for (size_t number = 0; number < set->island_count; number++) {
        sleeping_island *each = &set->islands.data[number];
        if (each->stage == ISLAND_KEPT &&
            (each->is_woken || (may_lose_support && has_changed_wall(set, each))))
            make_island_due(&world->scratch.wakes, each);
    }
}

typedef struct wall_probe {
    swath_world *world;
    uint32_t index;
    uint32_t actions; /* Those for which it wakes a sleeper. */
    solid wall;
} wall_probe;

static bool meet_sleeper(void *context, uint32_t number, const uint32_t *item) {
    (void)number;
    const wall_probe *probe = context;
    const scene *bodies = &probe->world->state.bodies;
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]);
    sleeping_island *own = island_of_sleeper(&probe->world->state.sleep, index);
    if (!own || own->stage != ISLAND_KEPT ||
        !(terms_between(bodies, probe->index, index)->actions & probe->actions))
        return true;
    const solid sleeper = record_solid(bodies, item);
    if (solids_separate(bodies->exact, &probe->wall, &sleeper).distance <= 0)
        make_island_due(&probe->world->scratch.wakes, own);
    return true;
}

/* A kinematic sensor finds sleepers by itself. A static one has no pair with them until they wake.
 */
static swath_status find_islands_at_changed_walls(swath_world *world) {
    const sleep_set *set = &world->state.sleep;
    const scene *bodies = &world->state.bodies;
    frame_context *frame = &world->scratch.frame;
    if (!set->changed_count || !set->asleep) return SWATH_OK;
    TRY(tile_cache_refresh(&world->caches.statics, frame, bodies, STATICS, bodies->rules.classes));
    TRY(frame_reserve_workers(frame, 1));
    for (size_t k = 0; k < set->changed_count; k++) {
        const uint32_t index = set->changed.data[k], ref = scene_ref(bodies, index);
        if (ref == NO_REF || scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC) continue;
        wall_probe probe = {world, index, ref_table(ref) == STATICS ? UINT32_MAX : SWATH_SEPARATE,
                            scene_solid(bodies, ref)};
        const box bounds =
            solid_swept_box(bodies->exact, &probe.wall, (const double[MAX_AXES]){0}, 0);
        tile_cache_probe(&world->caches.statics, frame->kernels,
                         &(tile_cache_search){1, &bounds,
                                              bodies->rules.meets[scene_layer(bodies, index)],
                                              meet_sleeper, &probe, NULL},
                         frame_worker(frame, 0));
    }
    return SWATH_OK;
}

swath_status wake_marked_islands(swath_world *world) {
    find_marked_islands(world);
    TRY(find_islands_at_changed_walls(world));
    return wake_found_islands(world);
}

/* Pairs that it leaves asleep are the solver's, with the sleeper for a wall. If one of them then
 * passes momentum, find_pushed_islands sees it. */
static void check_near_pair(swath_world *world, const list *near, size_t i, float dt) {
    const scene *bodies = &world->state.bodies;
    const uint32_t index[] = {list_words(near, CONTACT_A)[i], list_words(near, CONTACT_B)[i]};
    const bool b_sleeps = ref_table(scene_ref(bodies, index[1])) == STATICS;
    const uint32_t mover = scene_ref(bodies, index[!b_sleeps]);
    sleeping_island *own = island_of_sleeper(&world->state.sleep, index[b_sleeps]);
    if (!own || !wakes_sleepers(bodies, mover) ||
        !(terms_between(bodies, index[0], index[1])->actions & SWATH_SEPARATE))
        return;
    double closing = 0;
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        closing += (double)list_floats(near, CONTACT_NORMAL + axis)[i] *
                   scene_float(bodies, mover, COLUMN_VELOCITY + axis) * (b_sleeps ? dt : -dt);
    if (!is_awake_dynamic(bodies, mover) ||
        list_floats(near, CONTACT_DEPTH)[i] + real_max(closing, 0) >= 0)
        make_island_due(&world->scratch.wakes, own);
    world->scratch.wakes.is_near_sleepers = true;
}

bool find_approached_islands(swath_world *world, const list *near, float dt) {
    const scene *bodies = &world->state.bodies;
    const uint32_t *a = list_words(near, CONTACT_A), *b = list_words(near, CONTACT_B);
    world->scratch.wakes.is_near_sleepers = false;
    for (size_t g = 0; world->state.sleep.asleep && g < near->group_count; g++) {
        /* Pairs with the table of statics come last in their group. */
        const list_group *group = &near->groups.data[g];
        for (size_t i = group->end;
             i-- > group->first &&
             ref_table(scene_ref(bodies, a[i]) | scene_ref(bodies, b[i])) == STATICS;)
            check_near_pair(world, near, i, dt);
    }
    return world->scratch.wakes.has_due;
}

static void check_touch(void *context, uint32_t a, uint32_t b) {
    swath_world *world = context;
    const scene *bodies = &world->state.bodies;
    for (int side = 0; side < 2; side++) {
        sleeping_island *own = island_of_sleeper(&world->state.sleep, side ? b : a);
        if (own && wakes_sleepers(bodies, scene_ref(bodies, side ? a : b)))
            make_island_due(&world->scratch.wakes, own);
    }
}

bool find_pushed_islands(swath_world *world, const frame_pairs *pairs) {
    if (world->scratch.wakes.is_near_sleepers || (world->state.sleep.asleep && pairs->met_count))
        visit_solid_touches(&world->state.bodies, pairs, check_touch, world);
    return world->scratch.wakes.has_due;
}

static swath_status copy_pair_table(pair_table *to, heap *memory, const pair_table *from) {
    TRY(ARRAY_RESERVE(memory, &to->entries, from->count));
    if (from->has_extras) TRY(ARRAY_RESERVE(memory, &to->extras, from->count));
    to->count = from->count;
    to->has_extras = from->has_extras;
    if (from->count == 0) return SWATH_OK;
    memcpy(to->entries.data, from->entries.data, from->count * sizeof(pair_entry));
    if (from->has_extras)
        memcpy(to->extras.data, from->extras.data, from->count * sizeof(pair_extras));
    return SWATH_OK;
}

static swath_status reserve_waking(swath_world *world, size_t members, size_t pairs) {
    heap *memory = &world->memory;
    waking *work = &world->scratch.wakes;
    pair_table *table = &world->state.pairs;
    if (!work->has_old_pairs) TRY(copy_pair_table(&work->old_pairs, memory, table));
    work->has_old_pairs = true;
    TRY(ARRAY_EXTEND(memory, &work->left_rows, work->moved + members));
    TRY(store_reserve_rows(world, 0, (const size_t[TABLE_COUNT]){[MOVERS] = members}));
    TRY(ARRAY_EXTEND(memory, &table->entries, table->count + pairs));
    TRY(ARRAY_EXTEND(memory, &table->extras, table->count + pairs));
    if (!table->has_extras) memset(table->extras.data, 0, table->count * sizeof(pair_extras));
    table->has_extras = true;
    return pair_lookup_build(&world->caches.pairs, memory, table, pairs);
}

/* The table has the pair already if its wall is kinematic, and then has its flags. */
static void return_pair(pair_table *table, pair_lookup *lookup, const sleeping_pair *kept) {
    pair_entry *entry = pair_insert(table, lookup, kept->entry.a, kept->entry.b);
    lookup->open_count += (kept->entry.flags & ~entry->flags & PAIR_OPEN) != 0;
    if (kept->entry.flags) *entry = kept->entry;
    entry->impulse = kept->entry.impulse;
    table->extras.data[entry - table->entries.data] = kept->extras;
}

static void move_island(swath_world *world, sleeping_island *due) {
    const sleep_set *set = &world->state.sleep;
    waking *work = &world->scratch.wakes;
    for (size_t k = 0; k < due->member_count; k++) {
        const uint32_t index = island_member(set, due, k);
        if (index == NO_BODY) continue;
        const uint32_t ref = scene_ref(&world->state.bodies, index);
        work->left_rows.data[work->moved++] = ref;
        store_transfer(world, ref, MOVERS);
    }
    for (size_t k = 0; k < due->pair_count; k++)
        return_pair(&world->state.pairs, &world->caches.pairs,
                    &set->pairs.data[due->first_pair + k]);
    due->stage = ISLAND_MOVED;
}

/* In the order of the set, so the order in which they were found cannot show. */
swath_status wake_found_islands(swath_world *world) {
    const sleep_set *set = &world->state.sleep;
    waking *work = &world->scratch.wakes;
    if (!work->has_due) return SWATH_OK;
    const bool wakes_all = ++work->rounds > MOST_WAKING_ROUNDS;
    size_t members = 0, pairs = 0;
    for (size_t number = 0; number < set->island_count; number++) {
        sleeping_island *each = &set->islands.data[number];
        if (wakes_all) make_island_due(work, each);
        if (each->stage == ISLAND_DUE) members += each->member_count, pairs += each->pair_count;
    }
    TRY(reserve_waking(world, members, pairs));
    for (size_t number = 0; number < set->island_count; number++)
        if (set->islands.data[number].stage == ISLAND_DUE)
            move_island(world, &set->islands.data[number]);
    work->has_due = false;
    return SWATH_OK;
}

static void end_waking(waking *work) {
    work->moved = work->rounds = 0;
    work->has_due = work->has_staged = work->has_old_pairs = false;
}

void commit_waking(swath_world *world) {
    sleep_set *set = &world->state.sleep;
    for (size_t number = 0; world->scratch.wakes.has_staged && number < set->island_count; number++)
        if (set->islands.data[number].stage == ISLAND_MOVED)
            sleep_drop(set, &set->islands.data[number]);
    set->has_woken = false;
    for (; set->changed_count; set->changed_count--) {
        sleep_node *wall = &set->nodes.data[set->changed.data[set->changed_count - 1]];
        wall->has_changed = wall->may_support = false;
    }
    if (2 * set->gone > set->member_count + set->pair_count) sleep_compact(set);
    end_waking(&world->scratch.wakes);
}

void undo_waking(swath_world *world) {
    const sleep_set *set = &world->state.sleep;
    waking *work = &world->scratch.wakes;
    while (work->moved) store_transfer_back(world, MOVERS, work->left_rows.data[--work->moved]);
    for (size_t number = 0; work->has_staged && number < set->island_count; number++)
        if (set->islands.data[number].stage != ISLAND_GONE)
            set->islands.data[number].stage = ISLAND_KEPT;
    if (work->has_old_pairs) {
        pair_table_swap(&world->memory, &world->state.pairs, &work->old_pairs);
        world->caches.pairs.built = false;
    }
    end_waking(work);
}

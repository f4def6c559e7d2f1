/* Union-find, with path halving. Half of a crowd's pairs join nearly all of it, after which the
 * rest are only looked at (Sutton, Ben-Nun and Barak's Afforest). */
#include "islands.h"

/* In place of a parent. */
#define KINEMATIC_NODE (UINT32_MAX - 1)
#define STATIC_NODE UINT32_MAX
/* In place of an island: the body has a pair, and has yet to be numbered. */
#define UNNUMBERED (NO_ISLAND - 1)

static void open_nodes(body_node *nodes, const scene *bodies) {
    const body_table *movers = &bodies->table[MOVERS];
    const uint32_t *tags = table_words(movers, COLUMN_TAG),
                   *motions = table_words(movers, COLUMN_MOTION);
    if (bodies->table[STATICS].count) memset(nodes, 0xFF, bodies->index_limit * sizeof *nodes);
    for (size_t row = 0; row < movers->count; row++) {
        const uint32_t index = tag_index(tags[row]);
        nodes[index].parent = motions && motions[row] != SWATH_DYNAMIC ? KINEMATIC_NODE : index;
        nodes[index].island = NO_ISLAND;
    }
}

static inline uint32_t find_root(body_node *nodes, uint32_t index) {
    /* Two steps reach nearly every root, and then the loop's branch is never taken. */
    index = nodes[nodes[index].parent].parent;
    while (nodes[index].parent != index)
        index = nodes[index].parent = nodes[nodes[index].parent].parent;
    return index;
}

/* NULL if no body has a rank. */
static swath_status index_ranks(island_set *set, heap *memory, const scene *bodies,
                                const uint32_t **ranks) {
    const body_table *movers = &bodies->table[MOVERS];
    const uint32_t *tags = table_words(movers, COLUMN_TAG),
                   *by_row = table_words(movers, COLUMN_RANK);
    *ranks = NULL;
    if (!by_row) return SWATH_OK;
    TRY(ARRAY_RESERVE(memory, &set->ranks, bodies->index_limit));
    for (size_t row = 0; row < movers->count; row++)
        set->ranks.data[tag_index(tags[row])] = by_row[row];
    *ranks = set->ranks.data;
    return SWATH_OK;
}

/* For a pair in which one body at least does not give way. */
static uint8_t wall_role(const uint32_t *ranks, body_node *nodes, uint32_t a, uint32_t b) {
    const uint32_t of_a = nodes[a].parent, of_b = nodes[b].parent;
    if (of_a >= KINEMATIC_NODE && of_b >= KINEMATIC_NODE) return ROLE_NONE;
    const bool b_is_wall =
        of_b >= KINEMATIC_NODE || (of_a < KINEMATIC_NODE && ranks && ranks[b] > ranks[a]);
    nodes[b_is_wall ? a : b].island = UNNUMBERED;
    return (uint8_t)(((b_is_wall ? of_b : of_a) == STATIC_NODE ? ROLE_STATIC : ROLE_PUSHER) |
                     (b_is_wall ? ROLE_WALL_IS_B : 0));
}

static inline void join_bodies(body_node *nodes, uint32_t a, uint32_t b) {
    const uint32_t root_a = find_root(nodes, a), root_b = find_root(nodes, b);
    const body_node joined = {.parent = root_a < root_b ? root_a : root_b, .island = UNNUMBERED};
    nodes[root_a] = nodes[root_b] = nodes[a] = nodes[b] = joined;
}

/* Takes every second pair, and returns how many of them have a wall. */
static inline size_t join_pairs(body_node *nodes, const uint32_t *ranks, const step_context *step,
                                size_t first, bool most_are_joined) {
    const uint32_t *a = step->solved[0], *b = step->solved[1];
    const float *kept = step->kept;
    uint8_t *roles = step->roles;
    size_t walls = 0;
    for (size_t i = first, count = step->pairs->count; i < count; i += 2) {
        const uint32_t of_a = nodes[a[i]].parent, of_b = nodes[b[i]].parent;
        if (kept[i] < 0) {
            roles[i] = ROLE_NONE;
        } else if ((of_a | of_b) >= KINEMATIC_NODE || (ranks && ranks[a[i]] != ranks[b[i]])) {
            roles[i] = wall_role(ranks, nodes, a[i], b[i]);
            walls += roles[i] != ROLE_NONE;
        } else if (!most_are_joined || of_a != of_b) {
            join_bodies(nodes, a[i], b[i]);
        }
    }
    return walls;
}

/* A joint pulls both ways whatever the ranks. */
static void join_joints(body_node *nodes, const step_context *step) {
    for (size_t i = step->pairs->count; i < step->constraint_count; i++) {
        const uint32_t a = step->solved[0][i], b = step->solved[1][i];
        if (a == b)
            step->roles[i] = ROLE_NONE;
        else if ((nodes[a].parent | nodes[b].parent) >= KINEMATIC_NODE)
            step->roles[i] = wall_role(NULL, nodes, a, b);
        else
            join_bodies(nodes, a, b);
    }
}

static void point_at_roots(body_node *nodes, const body_table *movers) {
    const uint32_t *tags = table_words(movers, COLUMN_TAG);
    for (size_t row = 0; row < movers->count; row++) {
        body_node *node = &nodes[tag_index(tags[row])];
        if (node->parent != KINEMATIC_NODE) node->parent = find_root(nodes, node->parent);
    }
}

/* Without branches, since a loose crowd has bodies with and without pairs in no order. */
static swath_status number_islands(island_set *set, heap *memory, const body_table *movers) {
    const uint32_t *tags = table_words(movers, COLUMN_TAG);
    body_node *nodes = set->nodes.data;
    uint32_t *of_row = set->of_row.data, count = 0;
    for (size_t row = 0; row < movers->count; row++) {
        const uint32_t index = tag_index(tags[row]);
        of_row[row] = nodes[index].parent == KINEMATIC_NODE ? index : find_root(nodes, index);
    }
    for (size_t row = 0; row < movers->count; row++) {
        body_node *root = &nodes[of_row[row]];
        const uint32_t is_new = root->island == UNNUMBERED;
        of_row[row] = root->island += (count - UNNUMBERED) & (0 - is_new);
        count += is_new;
    }
    set->count = count;
    TRY(ARRAY_RESERVE(memory, &set->islands, count + 1));
    island *islands = memset(set->islands.data, 0, (count + 1) * sizeof *islands);
    for (size_t row = 0; row < movers->count; row++)
        islands[of_row[row] < count ? of_row[row] : count].bodies++;
    return SWATH_OK;
}

static uint32_t island_of(const island_set *set, const scene *bodies, uint32_t index) {
    return set->of_row.data[ref_row(scene_ref(bodies, index))];
}

/* An island that is pushed by a body of higher rank must wait for that body's velocity. */
static void find_levels(const island_set *set, const step_context *step) {
    island *islands = set->islands.data;
    bool changed = (step->bodies->columns & COLUMN_BITS(COLUMN_RANK, 1)) != 0;
    for (uint32_t level = 1; changed && level < ISLAND_LEVELS; level++) {
        changed = false;
        for (size_t k = 0; k < set->wall_count; k++) {
            const uint32_t pair = set->walls.data[k];
            if ((step->roles[pair] & ROLE_KIND) != ROLE_PUSHER) continue;
            const uint32_t pusher = island_of(set, step->bodies, wall_root(step, pair));
            if (pusher == NO_ISLAND || islands[pusher].level + 1 < level) continue;
            islands[island_of(set, step->bodies, pushed_root(step, pair))].level = level;
            changed = true;
        }
    }
}

swath_status find_islands(island_set *set, const step_context *step) {
    heap *memory = step->frame->memory;
    const body_table *movers = &step->bodies->table[MOVERS];
    TRY(ARRAY_RESERVE(memory, &set->nodes, step->bodies->index_limit));
    TRY(ARRAY_RESERVE(memory, &set->of_row, movers->count));
    open_nodes(set->nodes.data, step->bodies);
    const uint32_t *ranks;
    TRY(index_ranks(set, memory, step->bodies, &ranks));
    memset(step->roles, ROLE_BODIES, step->constraint_count);
    join_joints(set->nodes.data, step);
    set->wall_count = join_pairs(set->nodes.data, ranks, step, 0, false);
    if (step->pairs->count > movers->count) point_at_roots(set->nodes.data, movers);
    set->wall_count += join_pairs(set->nodes.data, ranks, step, 1, true);
    TRY(number_islands(set, memory, movers));

    TRY(ARRAY_RESERVE(memory, &set->walls, set->wall_count));
    for (size_t i = 0, listed = 0; listed < set->wall_count; i++) {
        /* Eight at a time, past the pairs with no wall. The roles are padded. */
        for (uint64_t roles;
             memcpy(&roles, step->roles + i, sizeof roles), !(roles & 0xFEFEFEFEFEFEFEFEu);)
            i += sizeof roles;
        if (step->roles[i] > ROLE_BODIES) set->walls.data[listed++] = (uint32_t)i;
    }
    find_levels(set, step);
    return SWATH_OK;
}

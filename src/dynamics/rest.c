#include "rest.h"

#include "turning.h"

/* A body is still while no point of it goes further in a second than this share of its size. */
#define STILL_SPEED 0.1

enum { IS_RESTLESS = 1, HAS_WEIGHT = 2, HAS_SUPPORT = 4 };

static bool has_vector(const scene *bodies, uint32_t ref, uint32_t column) {
    const vec3 value = body_vector(bodies, ref, column);
    return vec3_dot(value, value) > 0;
}

bool wakes_sleepers(const scene *bodies, uint32_t ref) {
    if (ref_table(ref) != MOVERS) return false;
    if (scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC) return true;
    const turn turning = turn_of(bodies, ref, 1);
    return has_vector(bodies, ref, COLUMN_VELOCITY) || dot3(turning.spin, turning.spin) > 0;
}

void visit_solid_touches(const scene *bodies, const frame_pairs *pairs, touch_visitor *visit,
                         void *context) {
    const list *contacts = pairs->contacts;
    const uint32_t *a = list_words(contacts, CONTACT_A), *b = list_words(contacts, CONTACT_B);
    for (size_t g = 0; g < contacts->group_count; g++) {
        const list_group *group = &contacts->groups.data[g];
        const rule *both = layer_pair_rule(&bodies->rules, group->key);
        if (!(rule_actions(both) & SWATH_SEPARATE)) continue;
        for (size_t i = group->first; i < group->end; i++)
            if (!both->minds_owners ||
                scene_terms(bodies, both, a[i], b[i])->actions & SWATH_SEPARATE)
                visit(context, a[i], b[i]);
    }
    for (size_t i = 0; i < pairs->met_count; i++) {
        const pair_entry *met = &pairs->met[i];
        const rule *both = layer_pair_rule(&bodies->rules, met->flags & PAIR_LAYERS);
        if (scene_terms(bodies, both, met->a, met->b)->actions & SWATH_SEPARATE)
            visit(context, met->a, met->b);
    }
}

/* The square of what the step leaves in some columns, or with `before`, of how it changes them. */
static double next_square(const motion *moves, const body_table *before, uint32_t column,
                          uint32_t count, size_t row) {
    double square = 0;
    for (uint32_t k = column; k < column + count; k++) {
        const double value = (double)word_to_float(moves->next[k].data[row]) -
                             (before ? table_floats(before, k)[row] : 0);
        square += value * value;
    }
    return square;
}

/* The pushes that remove overlap move a body and give it no speed, so both count. */
static bool is_still(const scene *bodies, const motion *moves, size_t row) {
    const body_table *movers = &bodies->table[MOVERS];
    const uint32_t ref = make_ref(MOVERS, row), axes = bodies->axes;
    const shape_measures core = body_measures(bodies, ref);
    const float radius = scene_float(bodies, ref, COLUMN_RADIUS);
    const double most = STILL_SPEED * shape_size(core, radius),
                 dt_square = (double)moves->dt * moves->dt;
    double speed = next_square(moves, NULL, COLUMN_VELOCITY, axes, row), spin = 0;
    if (speed > most * most) return false;
    speed = real_max(speed, next_square(moves, movers, COLUMN_POSITION, axes, row) / dt_square);
    if (scene_has_spin(bodies))
        spin = axes == 3
                   ? next_square(moves, NULL, COLUMN_SPIN, 3, row)
                   : real_max(next_square(moves, NULL, COLUMN_SPIN + 2, 1, row),
                              next_square(moves, movers, COLUMN_ROTATION, 2, row) / dt_square);
    return sqrt(speed) + sqrt(spin) * (core.reach + radius) <= most;
}

static bool may_sleep(const scene *bodies, uint32_t ref) {
    const uint32_t root = moved_by(bodies, ref);
    return scene_word(bodies, root, COLUMN_FLAGS) & SWATH_SLEEPS &&
           scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC &&
           (root == ref ? scene_float(bodies, ref, COLUMN_MAX_ACCELERATION) == 0 ||
                              !has_vector(bodies, ref, COLUMN_TARGET_VELOCITY)
                        : !has_vector(bodies, ref, COLUMN_SPIN));
}

/* Such a body leaves it to the rest of its whole to be still. */
static bool is_point_of_a_whole(const scene *bodies, uint32_t ref) {
    const part_node *node = part_find(&bodies->parts, scene_index(bodies, ref));
    return node && body_size(bodies, ref) == 0 && part_at(&bodies->parts, node->root)->size > 0;
}

/* Returns whether any body has been still for long enough. */
static bool count_rest_times(const scene *bodies, const motion *moves, float *next) {
    const body_table *movers = &bodies->table[MOVERS];
    const float *times = table_floats(movers, COLUMN_REST_TIME);
    bool any = false;
    for (size_t row = 0; row < movers->count; row++) {
        const uint32_t ref = make_ref(MOVERS, row);
        const bool rests = may_sleep(bodies, ref) &&
                           (is_still(bodies, moves, row) || is_point_of_a_whole(bodies, ref));
        next[row] = rests ? (float)real_min(times[row] + moves->dt, TIME_TO_SLEEP) : 0;
        any |= next[row] == TIME_TO_SLEEP;
    }
    return any;
}

/* Union-find over the movers' rows. A root is the lowest row of its set, and has its traits. */
typedef struct rest_sets {
    const scene *bodies;
    uint32_t *parents;
    uint8_t *traits;
} rest_sets;

static uint32_t rest_root(const rest_sets *sets, uint32_t row) {
    uint32_t *parents = sets->parents;
    while (parents[row] != row) row = parents[row] = parents[parents[row]];
    return row;
}

static void link_resting_bodies(void *context, uint32_t a, uint32_t b) {
    const rest_sets *sets = context;
    const scene *bodies = sets->bodies;
    const uint32_t ref[] = {scene_ref(bodies, a), scene_ref(bodies, b)};
    const bool yields[] = {is_awake_dynamic(bodies, ref[0]), is_awake_dynamic(bodies, ref[1])};
    if (yields[0] != yields[1])
        sets->traits[rest_root(sets, ref_row(ref[yields[1]]))] |=
            wakes_sleepers(bodies, ref[yields[0]]) ? IS_RESTLESS : HAS_SUPPORT;
    if (!yields[0] || !yields[1]) return;
    const uint32_t roots[] = {rest_root(sets, ref_row(ref[0])), rest_root(sets, ref_row(ref[1]))},
                   low = roots[roots[1] < roots[0]], high = roots[roots[1] >= roots[0]];
    sets->parents[high] = low;
    sets->traits[low] |= sets->traits[high];
}

static void open_rest_sets(const rest_sets *sets, const motion *moves, const float *times) {
    const scene *bodies = sets->bodies;
    const bool has_gravity = moves->gain[0] != 0 || moves->gain[1] != 0 || moves->gain[2] != 0;
    for (uint32_t row = 0; row < bodies->table[MOVERS].count; row++) {
        const uint32_t root = moved_by(bodies, make_ref(MOVERS, row));
        sets->parents[row] = row;
        sets->traits[row] = times[row] < TIME_TO_SLEEP ? IS_RESTLESS : 0;
        if (has_gravity && scene_float(bodies, root, COLUMN_GRAVITY_SCALE) != 0)
            sets->traits[row] |= HAS_WEIGHT;
    }
}

static void link_wholes_and_joints(rest_sets *sets) {
    const scene *bodies = sets->bodies;
    for (size_t k = 0; k < bodies->parts.moving_count; k++) {
        const uint32_t root = bodies->parts.moving.data[k];
        for (uint32_t part = root; (part = next_in_whole(&bodies->parts, part)) != NO_BODY;)
            link_resting_bodies(sets, root, part);
    }
    for (size_t k = 0; k < bodies->joints.count; k++) {
        const joint *link = &bodies->joints.rows.data[k];
        link_resting_bodies(sets, link->body[0], link->body[1]);
        /* However slowly a motor runs, it must not stop. */
        for (int side = 0; link->motor_speed != 0 && link->max_motor_force > 0 && side < 2;
             side++) {
            const uint32_t ref = scene_ref(bodies, link->body[side]);
            if (ref_table(ref) == MOVERS)
                sets->traits[rest_root(sets, ref_row(ref))] |= IS_RESTLESS;
        }
    }
}

/* What has weight and no support is falling, however slowly. */
static void number_resting_islands(resting_islands *found, const rest_sets *sets) {
    uint32_t *of_row = found->of_row.data;
    for (uint32_t row = 0; row < sets->bodies->table[MOVERS].count; row++) {
        const uint32_t root = rest_root(sets, row), traits = sets->traits[root];
        of_row[row] = traits & IS_RESTLESS || traits == HAS_WEIGHT ? STAYS_AWAKE
                      : root == row                                ? (uint32_t)found->count++
                                                                   : of_row[root];
        found->bodies += of_row[row] != STAYS_AWAKE;
    }
}

swath_status find_resting_islands(resting_islands *found, heap *memory, const scene *bodies,
                                  const frame_pairs *pairs, motion *moves) {
    const size_t count = bodies->table[MOVERS].count;
    found->count = found->bodies = 0;
    if (count == 0) return SWATH_OK;
    TRY(motion_rewrite(moves, memory, count, COLUMN_REST_TIME));
    float *times = moves->next[COLUMN_REST_TIME].raw.data;
    if (!count_rest_times(bodies, moves, times)) return SWATH_OK;

    TRY(ARRAY_RESERVE(memory, &found->of_row, count));
    TRY(ARRAY_RESERVE(memory, &found->parents, count));
    TRY(ARRAY_RESERVE(memory, &found->traits, count));
    rest_sets sets = {bodies, found->parents.data, found->traits.data};
    open_rest_sets(&sets, moves, times);
    visit_solid_touches(bodies, pairs, link_resting_bodies, &sets);
    link_wholes_and_joints(&sets);
    number_resting_islands(found, &sets);
    return SWATH_OK;
}

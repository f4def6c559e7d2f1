#include "placed_bodies.h"

bool is_forced(const step_context *step, uint32_t ref) {
    const scene *bodies = step->bodies;
    const float steering = scene_float(bodies, ref, COLUMN_MAX_ACCELERATION) * step->moves->dt,
                weight = scene_float(bodies, ref, COLUMN_GRAVITY_SCALE);
    bool forced = false;
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        forced |= weight * step->moves->gain[axis] != 0 ||
                  (steering > 0 &&
                   steering < fabsf(scene_float(bodies, ref, COLUMN_TARGET_VELOCITY + axis)));
    return forced;
}

static void classify_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const solving *job = context;
    const step_context *step = job->step;
    const uint32_t *a = list_words(step->pairs, CONTACT_A), *b = list_words(step->pairs, CONTACT_B);
    const uint8_t *turns = job->state->turns.data;
    uint8_t *kinds = job->state->kinds.data;
    for (size_t i = first; step->bodies->any_turns && i < end; i++) {
        const uint8_t role = step->roles[i];
        kinds[i] = role == ROLE_BODIES ? turns[step->solved[0][i]] | turns[step->solved[1][i]]
                   : role              ? turns[pushed_root(step, i)]
                                       : LEAN_ROW;
    }
    float *frictions = job->state->frictions.data;
    for (size_t g = 0; step->extras[0] && g < step->pairs->group_count; g++) {
        const list_group *group = &step->pairs->groups.data[g];
        const rule *both = layer_pair_rule(&step->bodies->rules, group->key);
        for (size_t i = size_max(first, group->first); i < size_min(end, group->end); i++)
            frictions[i] =
                (both->minds_owners ? scene_terms(step->bodies, both, a[i], b[i]) : both->by_owner)
                    ->friction;
    }
}

static swath_status index_turning_bodies(solver *state, const step_context *step) {
    const body_table *movers = &step->bodies->table[MOVERS];
    const uint32_t *tags = table_words(movers, COLUMN_TAG);
    const float *inverses = table_floats(movers, COLUMN_INVERSE_GYRATION);
    TRY(ARRAY_RESERVE(step->frame->memory, &state->turns, step->bodies->index_limit));
    uint8_t *turns = state->turns.data;
    for (size_t row = 0; row < movers->count; row++)
        turns[tag_index(tags[row])] = inverses[row] > 0 ? FIRST_WIDE_ROW + WIDE_MANIFOLD : LEAN_ROW;
    return SWATH_OK;
}

static swath_status index_joined_bodies(solver *state, const step_context *step) {
    TRY(ARRAY_RESERVE(step->frame->memory, &state->joined, step->bodies->index_limit));
    uint8_t *joined = memset(state->joined.data, 0, step->bodies->index_limit);
    for (size_t i = step->pairs->count; i < step->constraint_count; i++)
        if (step->roles[i] != ROLE_NONE)
            joined[step->solved[0][i]] = joined[step->solved[1][i]] = 1;
    return SWATH_OK;
}

swath_status classify_constraints(solving *job) {
    solver *state = job->state;
    const step_context *step = job->step;
    const scene *bodies = step->bodies;
    heap *memory = step->frame->memory;
    const size_t pairs = step->pairs->count;
    const bool any_wide = bodies->any_turns || bodies->joints.count;
    job->slot_axes = any_wide ? 3 : bodies->axes;
    job->any_friction = bodies->rules.has_friction;
    state->plan.kinds = NULL;
    if (any_wide) {
        TRY(ARRAY_RESERVE(memory, &state->placed, bodies->index_limit));
        TRY(ARRAY_RESERVE(memory, &state->kinds, step->constraint_count));
        state->plan.kinds = memset(state->kinds.data, LEAN_ROW, pairs);
        memset(state->kinds.data + pairs, FIRST_WIDE_ROW + WIDE_JOINT, bodies->joints.count);
    }
    if (bodies->joints.count) TRY(index_joined_bodies(state, step));
    if (!step->extras[0]) return SWATH_OK;
    if (bodies->any_turns) TRY(index_turning_bodies(state, step));
    TRY(ARRAY_RESERVE(memory, &state->frictions, pairs));
    threads_split(&step->frame->team, threads_for_work(&step->frame->team, pairs / 8), pairs,
                  CACHE_LINE, classify_range, job);
    return SWATH_OK;
}

/* As a wall that stands. */
static inline placed_body place_shape(const scene *bodies, uint32_t ref) {
    return (placed_body){.position = {scene_float(bodies, ref, COLUMN_POSITION),
                                      scene_float(bodies, ref, COLUMN_POSITION + 1)},
                         .rotation = {scene_float(bodies, ref, COLUMN_ROTATION),
                                      scene_float(bodies, ref, COLUMN_ROTATION + 1)},
                         .radius = scene_float(bodies, ref, COLUMN_RADIUS),
                         .shape = scene_word(bodies, ref, COLUMN_SHAPE),
                         .scale = scene_float(bodies, ref, COLUMN_SCALE),
                         .grip = scene_float(bodies, ref, COLUMN_GRIP)};
}

static void place_static(const solving *job, uint32_t index) {
    const scene *bodies = job->step->bodies;
    const uint32_t ref = scene_ref(bodies, index);
    placed_body *own = &job->state->placed.data[index];
    *own = place_shape(bodies, ref);
    for (uint32_t axis = 0; axis < 2; axis++)
        own->velocity[axis] = scene_float(bodies, ref, COLUMN_VELOCITY + axis);
    own->spin = scene_float(bodies, ref, COLUMN_SPIN + 2);
}

/* A dynamic part turns about its root's centre, and a kinematic one about its pivot. */
static void place_in_whole(const scene *bodies, const part_node *node, bool is_dynamic,
                           placed_body *own) {
    const uint32_t about = scene_ref(bodies, is_dynamic ? node->root : node->pivot);
    const point2 centre = point2_turn(body_point(bodies, about, COLUMN_CENTRE),
                                      body_point(bodies, about, COLUMN_ROTATION));
    own->arm[0] =
        (float)((double)own->position[0] - scene_float(bodies, about, COLUMN_POSITION) - centre.x);
    own->arm[1] = (float)((double)own->position[1] -
                          scene_float(bodies, about, COLUMN_POSITION + 1) - centre.y);
    if (is_dynamic)
        own->inverse_mass = 1 / part_at(&bodies->parts, node->root)->mass;
    else
        own->spin = node->spin[2];
}

static void place_movers(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const solving *job = context;
    const step_context *step = job->step;
    const scene *bodies = step->bodies;
    const float *spins = scene_has_spin(bodies) ? motion_spin(step->moves, 2) : NULL;
    for (size_t row = first; row < end; row++) {
        const uint32_t ref = make_ref(MOVERS, row), moved = moved_by(bodies, ref),
                       index = scene_index(bodies, ref);
        const bool is_dynamic = scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC;
        placed_body own = place_shape(bodies, ref);
        const float x = scene_float(bodies, ref, COLUMN_CENTRE),
                    y = scene_float(bodies, ref, COLUMN_CENTRE + 1),
                    size = fabsf(
                        shape_size(scaled_measures(bodies, own.shape, own.scale), own.radius));
        own.arm[0] = own.rotation[1] * y - own.rotation[0] * x;
        own.arm[1] = -(own.rotation[1] * x + own.rotation[0] * y);
        own.size = step->force_scale != 1 && is_forced(step, moved) ? -size : size;
        own.inverse_mass = is_dynamic ? 1 / scene_float(bodies, ref, COLUMN_MASS) : 0;
        own.inverse_gyration =
            bodies->any_turns ? scene_float(bodies, moved, COLUMN_INVERSE_GYRATION) : 0;
        for (uint32_t axis = 0; axis < 2; axis++)
            own.velocity[axis] = motion_velocity(step->moves, axis)[ref_row(moved)];
        /* No contact can slow a dynamic body that does not turn, so its spin would be a motor. */
        own.spin = spins && (!is_dynamic || own.inverse_gyration > 0) ? spins[ref_row(moved)] : 0;
        const part_node *node = part_find(&bodies->parts, index);
        if (node) place_in_whole(bodies, node, is_dynamic, &own);
        job->state->placed.data[index] = own;
    }
}

void place_bodies(const solving *job) {
    const step_context *step = job->step;
    const thread_pool *team = &step->frame->team;
    const size_t movers = step->bodies->table[MOVERS].count;
    threads_split(team, threads_for_work(team, movers), movers, BLOCK, place_movers, (void *)job);
    for (size_t k = 0; k < job->islands->wall_count; k++) {
        const uint32_t pair = job->islands->walls.data[k];
        if (job->state->kinds.data[pair] && (step->roles[pair] & ROLE_KIND) == ROLE_STATIC)
            place_static(job, wall_root(step, pair));
    }
    for (size_t i = step->pairs->count; i < step->constraint_count; i++)
        if ((step->roles[i] & ROLE_KIND) == ROLE_STATIC) place_static(job, wall_root(step, i));
}

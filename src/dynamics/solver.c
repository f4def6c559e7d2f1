#include "solver.h"

#include "colouring.h"
#include "friction_rows.h"
#include "joint_rows.h"
#include "manifold_rows.h"
#include "passes.h"
#include "placed_bodies.h"
#include "rows.h"
#include "substeps.h"

/* Solving a pair takes about as long as a frame of this many circles. */
enum { CIRCLES_A_PAIR = 2, CIRCLES_A_WIDE_ROW = 6 };

static swath_status reserve_rows(const solving *job) {
    enum { WORD_COLUMNS = 3, MOST_FLOAT_COLUMNS = 9 + 4 * MAX_AXES };
    solver *state = job->state;
    contact_rows *rows = &state->rows;
    friction_rows *friction = &state->friction;
    uint32_t **const words[WORD_COLUMNS] = {&rows->a, &rows->b, &rows->pair};
    float **floats[MOST_FLOAT_COLUMNS] = {&rows->share,  &rows->mass, &rows->firmness,
                                          &rows->target, &rows->push, &rows->impulse,
                                          &rows->before};
    size_t count = 7;
    if (job->any_friction)
        floats[count++] = &friction->coefficient, floats[count++] = &friction->work;
    for (uint32_t axis = 0; axis < MAX_AXES && axis < job->slot_axes; axis++) {
        floats[count++] = &rows->normal[axis];
        if (!job->any_friction) continue;
        floats[count++] = &friction->target[axis];
        floats[count++] = &friction->impulse[axis];
        floats[count++] = &friction->before[axis];
    }
    frame_context *frame = job->step->frame;
    const size_t pitch = column_pitch(most_rows(&state->plan, job->step->constraint_count));
    TRY(ARRAY_RESERVE(frame->memory, &frame->columns, pitch * (WORD_COLUMNS + count)));
    for (size_t c = 0; c < WORD_COLUMNS; c++) *words[c] = frame->columns.data + c * pitch;
    for (size_t c = 0; c < count; c++)
        *floats[c] = (float *)frame->columns.raw.data + (WORD_COLUMNS + c) * pitch;
    return SWATH_OK;
}

static swath_status reserve_wide_rows(solver *state, heap *memory) {
    const size_t *counts = state->plan.wide_rows,
                 manifold_words = counts[WIDE_MANIFOLD] * MANIFOLD_FIELDS;
    if (!state->plan.kinds) return SWATH_OK;
    TRY(ARRAY_RESERVE(memory, &state->wide_words,
                      manifold_words + counts[WIDE_JOINT] * JOINT_FIELDS));
    state->wide[WIDE_MANIFOLD] = (wide_rows){state->wide_words.data, MANIFOLD_FIELDS};
    state->wide[WIDE_JOINT] = (wide_rows){state->wide_words.data + manifold_words, JOINT_FIELDS};
    return SWATH_OK;
}

static swath_status reserve_slots(const solving *job, uint32_t workers) {
    solver *state = job->state;
    heap *memory = job->step->frame->memory;
    const size_t count = state->plan.slot_count, words = count * slot_words(job->slot_axes);
    TRY(ARRAY_RESERVE(memory, &state->slots, words));
    TRY(ARRAY_RESERVE(memory, &state->before, words));
    if (job->step->bodies->joints.count) TRY(ARRAY_RESERVE(memory, &state->progress, words));
    TRY(ARRAY_RESERVE(memory, &state->masses, count));
    TRY(ARRAY_RESERVE(memory, &state->numbers, count));
    size_t reach = 0;
    for (size_t k = 0; k < state->plan.count; k++)
        reach = size_max(reach, reached_slots(&state->plan.blocks.data[k]));
    state->mark_pitch = column_pitch(reach);
    return ARRAY_RESERVE(memory, &state->marks, workers * state->mark_pitch);
}

static void describe_bodies(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const solving *job = context;
    const solver *state = job->state;
    const step_context *step = job->step;
    const scene *bodies = step->bodies;
    block *own = block_at(job, number);
    const uint32_t axes = job->slot_axes, words = slot_words(axes),
                   first = own->first_slot + ANCHOR_SLOTS, end = first + own->body_count;
    const uint32_t *rows = state->plan.movers.data;
    float *before = state->before.data;
    memset(state->slots.data + (size_t)own->first_slot * words, 0,
           (size_t)block_slots(own) * words * sizeof(float));
    memset(before + (size_t)own->first_slot * words, 0,
           (size_t)block_slots(own) * words * sizeof(float));
    for (uint32_t axis = 0; axis < bodies->axes; axis++) {
        const float *velocity = motion_velocity(step->moves, axis);
        for (size_t slot = first; slot < end; slot++)
            before[slot * words + axis] = velocity[rows[slot]];
    }
    const body_table *movers = &bodies->table[MOVERS];
    const uint32_t *tags = table_words(movers, COLUMN_TAG);
    const float *masses = table_floats(movers, COLUMN_MASS),
                *radii = table_floats(movers, COLUMN_RADIUS);
    const bool shaped = movers->shaped != 0, has_parts = bodies->parts.count != 0,
               may_be_forced = step->force_scale != 1;
    body_node *nodes = job->islands->nodes.data;
    float least_size = FLT_MAX;
    for (uint32_t slot = first; slot < end; slot++) {
        const uint32_t row = rows[slot], ref = make_ref(MOVERS, row);
        const part_node *whole = has_parts ? part_find(&bodies->parts, tag_index(tags[row])) : NULL;
        const float mass = whole    ? whole->mass
                           : masses ? masses[row]
                                    : 1,
                    size =
                        whole ? whole->size : fabsf(shaped ? body_size(bodies, ref) : radii[row]);
        nodes[tag_index(tags[row])] = (body_node){.block = number, .slot = slot};
        state->masses.data[slot] = mass;
        least_size = size < least_size ? size : least_size;
        before[(size_t)slot * words + slot_inverse_mass(axes)] = 1 / mass;
        before[(size_t)slot * words + slot_size(axes)] =
            may_be_forced && is_forced(step, ref) ? -size : size;
    }
    own->least_size = least_size;
    for (size_t slot = first; own->kind < BLOCK_WHOLE && slot < end; slot++)
        state->numbers.data[slot] =
            (uint8_t)job->islands->islands.data[job->islands->of_row.data[rows[slot]]].number;
}

typedef struct level_job {
    const solving *job;
    uint32_t level;
} level_job;

static void prepare_block(void *context, uint32_t number, uint32_t worker) {
    const level_job *work = context;
    block *own = block_at(work->job, number);
    if (own->level != work->level) return;
    colour_block(work->job, own, worker);
    fill_block(work->job, own);
    fill_manifolds_of(work->job, own);
    fill_joints_of(work->job, own);
    if (own->slab_count == 0) solve_island(work->job, own, 1);
}

static void keep_impulses(const solving *job, const block *own) {
    const contact_rows rows = job->state->rows;
    float *impulses = job->step->impulses, *kept = job->step->kept;
    const float scales[] = {1, 1 / job->step->force_scale};
    /* Where most rows are of one body, they would carry its slow swing on. */
    const float carry =
        own->colour_start[BODY_COLOURS + 1] - own->colour_start[BODY_COLOURS] > own->row_count / 2
            ? 0
            : CARRY;
    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++) {
        const uint32_t pair = rows.pair[row] & ~ROW_FORCED;
        const float next = carried_impulse(rows.impulse[row], rows.before[row],
                                           scales[rows.pair[row] >> 31], carry);
        impulses[pair] += rows.impulse[row] * rows.mass[row];
        kept[pair] = next > 0 ? next : 0;
    }
}

static void finish_turns(const solving *job, const block *own) {
    const motion *moves = job->step->moves;
    const float *inverses =
        table_floats(&job->step->bodies->table[MOVERS], COLUMN_INVERSE_GYRATION);
    float *spins = motion_spin(moves, 2), *turns = motion_turn(moves);
    const uint32_t first = own->first_slot + ANCHOR_SLOTS;
    for (size_t slot = first; slot < first + own->body_count; slot++) {
        const float *change = job->state->slots.data + slot_word(job, slot) + 2;
        const uint32_t row = job->state->plan.movers.data[slot];
        spins[row] += change[0] * inverses[row];
        turns[row] += (change[0] * moves->dt + change[slot_push(3)]) * inverses[row];
    }
}

static void finish_block(void *context, uint32_t number, uint32_t worker) {
    (void)worker;
    const level_job *work = context;
    const solving *job = work->job;
    const block *own = block_at(job, number);
    if (own->level != work->level) return;
    keep_impulses(job, own);
    if (job->step->extras[0]) keep_friction(job, own);
    keep_manifolds_of(job, own);
    keep_joints(job, own);
    if (job->step->bodies->any_turns) finish_turns(job, own);
    const motion *moves = job->step->moves;
    const uint32_t axes = job->slot_axes, first = own->first_slot + ANCHOR_SLOTS,
                   *rows = job->state->plan.movers.data;
    const float dt = moves->dt;
    for (uint32_t axis = 0; axis < job->step->bodies->axes; axis++) {
        float *velocity = motion_velocity(moves, axis), *travel = motion_travel(moves, axis);
        for (size_t slot = first; slot < first + own->body_count; slot++) {
            const float *change = job->state->slots.data + slot * slot_words(axes) + axis;
            velocity[rows[slot]] += change[0];
            travel[rows[slot]] += change[0] * dt + change[slot_push(axes)];
        }
    }
}

static bool any_is_soft(const step_context *step) {
    for (size_t g = 0; g < step->pairs->group_count; g++) {
        const rule_terms *terms =
            layer_pair_rule(&step->bodies->rules, step->pairs->groups.data[g].key)->by_owner;
        if (terms[0].softness + terms[1].softness > 0) return true;
    }
    return false;
}

swath_status solve_islands(solver *state, const step_context *step, island_set *islands) {
    if (islands->count == 0) return SWATH_OK;
    const thread_pool *team = &step->frame->team;
    block_plan *plan = &state->plan;
    solving job = {.state = state,
                   .step = step,
                   .islands = islands,
                   .substeps = count_substeps(step->moves->dt),
                   .any_soft = any_is_soft(step)};
    TRY(classify_constraints(&job));
    TRY(plan_blocks(plan, step, islands));
    TRY(reserve_rows(&job));
    const uint32_t workers = threads_for_work(
        team, (plan->kinds ? CIRCLES_A_WIDE_ROW : CIRCLES_A_PAIR) * step->constraint_count);
    TRY(reserve_slots(&job, workers));
    threads_run(team, workers, plan->count, describe_bodies, &job);
    TRY(sort_pairs_into_blocks(plan, step, islands, state->rows.pair,
                               uncoloured_pairs(&state->rows)));
    TRY(reserve_wide_rows(state, step->frame->memory));
    uint32_t levels = 0;
    for (size_t k = 0; k < plan->count; k++) levels |= 1u << block_at(&job, k)->level;
    for (; levels; levels &= levels - 1) {
        level_job work = {&job, lowest_bit(levels)};
        if (plan->kinds) place_bodies(&job);
        threads_run(team, workers, plan->count, prepare_block, &work);
        for (size_t k = 0; k < plan->count; k += block_at(&job, k)->slab_count + 1)
            if (block_at(&job, k)->slab_count && block_at(&job, k)->level == work.level)
                solve_island(&job, block_at(&job, k), workers);
        threads_run(team, workers, plan->count, finish_block, &work);
    }
    return SWATH_OK;
}

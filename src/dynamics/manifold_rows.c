#include "manifold_rows.h"

#include "../geometry/ring.h"
#include "blow.h"
#include "tuning.h"

/* Stacks are taller than crowds are deep, so each contact sinks less. A pile that can turn has
 * slower ways to sway, and needs this many times a crowd's compliance to damp them; more in a long
 * step, which removes more overlap. */
#define MANIFOLD_SLOP 0.005f
#define COMPLIANCE_FACTOR 2.0f
#define MANIFOLD_BIAS_SHARE 0.05f

/* The kernel has only a box round such a shape. */
static void give_facing_edge(const scene *bodies, const placed_body *body, point2 outward,
                             float *words) {
    const outline *core = scene_outline(bodies, body->shape);
    const point2 direction =
        point2_turn_back(outward, (point2){body->rotation[0], body->rotation[1]});
    uint32_t from = core->count > 1 ? ring_support(core->vertices, core->count, direction) : 0;
    const uint32_t last = (from ? from : core->count) - 1;
    const point2 after = ring_run(core->vertices, core->count, from),
                 before = ring_run(core->vertices, core->count, last);
    if (point2_cross(direction, before) * point2_length(after) >
        point2_cross(direction, after) * point2_length(before))
        from = last;
    const size_t to = (from + 1) % core->count;
    const float given[GIVEN_EDGE_WORDS] = {
        core->vertices[2 * (size_t)from], core->vertices[2 * (size_t)from + 1],
        core->vertices[2 * to], core->vertices[2 * to + 1], (float)from};
    for (size_t k = 0; k < GIVEN_EDGE_WORDS; k++) words[k * BLOCK] = given[k];
}

/* As in a lean row, a body with no thickness rests a little more than rounding away. */
static float resting_depth(const scene *bodies, const placed_body *body) {
    const float thickness =
        body->radius + scaled_measures(bodies, body->shape, body->scale).thickness;
    return SLOP * thickness -
           (float)position_noise((const double[]){body->position[0], body->position[1], 0}, 0);
}

static inline void gather_field(uint32_t *group, int field, const void *column,
                                const uint32_t *pairs, size_t count) {
    for (size_t k = 0; k < count; k++)
        memcpy(group + (ptrdiff_t)field * BLOCK + k, (const uint32_t *)column + pairs[k],
               sizeof *group);
}

/* What few rows need: a wall first, a softness, or an edge. */
static void complete_manifold(const solving *job, size_t row, bool has_wall) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_MANIFOLD];
    const uint32_t pair = *wide_words(rows, row, WIDE_PAIR);
    uint32_t *a = wide_words(rows, row, GIVEN_BODY), *b = wide_words(rows, row, GIVEN_BODY + 1);
    float *x = wide_floats(rows, row, MANIFOLD_NORMAL),
          *y = wide_floats(rows, row, MANIFOLD_NORMAL + 1);
    if (has_wall && step->roles[pair] & ROLE_WALL_IS_B) {
        const uint32_t wall = *b;
        *b = *a, *a = wall, *x = -*x, *y = -*y;
    }
    const placed_body *body[] = {&job->state->placed.data[*a / PLACED_WORDS],
                                 &job->state->placed.data[*b / PLACED_WORDS]};
    if (has_wall) *wide_floats(rows, row, GIVEN_REST) = resting_depth(step->bodies, body[1]);
    if (job->any_soft)
        *wide_floats(rows, row, GIVEN_SOFTNESS) =
            (float)(1 - firmness_of(terms_of_pair(step, pair), near_pair_at(step, pair).ref));
    for (int side = 0; side < 2; side++)
        if (body[side]->shape & POLYGON_ENCLOSED)
            give_facing_edge(step->bodies, body[side], side ? (point2){-*x, -*y} : (point2){*x, *y},
                             wide_floats(rows, row, GIVEN_EDGE + side * GIVEN_EDGE_WORDS));
}

/* Up to a group of them. */
static inline void gather_manifolds(const solving *job, size_t first, size_t count, bool has_wall) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_MANIFOLD];
    uint32_t *group = wide_words(rows, first, 0), pairs[BLOCK], traits = 0;
    memcpy(pairs, wide_words(rows, first, WIDE_PAIR), sizeof pairs);
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t *indices = list_words(step->pairs, CONTACT_A + side);
        for (size_t k = 0; k < count; k++) {
            traits |= job->state->placed.data[indices[pairs[k]]].shape;
            group[(size_t)(GIVEN_BODY + side) * BLOCK + k] = indices[pairs[k]] * PLACED_WORDS;
        }
        gather_field(group, MANIFOLD_NORMAL + (int)side,
                     list_words(step->pairs, CONTACT_NORMAL + side), pairs, count);
    }
    gather_field(group, GIVEN_DEPTH, list_words(step->pairs, CONTACT_DEPTH), pairs, count);
    gather_field(group, WIDE_IMPULSE, step->kept, pairs, count);
    gather_field(group, WIDE_IMPULSE + 1, step->extras[0], pairs, count);
    gather_field(group, WIDE_IMPULSE + 2, step->extras[1], pairs, count);
    gather_field(group, MANIFOLD_FEATURE, step->extras[2], pairs, count);
    gather_field(group, MANIFOLD_FRICTION, job->state->frictions.data, pairs, count);
    memset(wide_words(rows, first, GIVEN_SOFTNESS), 0, sizeof pairs);
    for (size_t k = 0; (has_wall || job->any_soft || traits & POLYGON_ENCLOSED) && k < count; k++)
        complete_manifold(job, first + k, has_wall);
}

/* The kernel needs real bodies in every lane. What it makes of them is then taken out again. */
static void pad_manifolds(wide_rows rows, size_t end, bool is_filled) {
    for (size_t row = end; row % BLOCK; row++) {
        for (int side = 0; !is_filled && side < 2; side++)
            *wide_words(rows, row, GIVEN_BODY + side) =
                *wide_words(rows, end - 1, GIVEN_BODY + side);
        for (int field = WIDE_SHARE_A; is_filled && field < MANIFOLD_FIELDS; field++)
            *wide_words(rows, row, field) = 0;
    }
}

void fill_manifolds_of(const solving *job, block *own) {
    enum { ROWS_AT_ONCE = 8 * BLOCK };
    const wide_set *set = wide_set_of(job, own, WIDE_MANIFOLD);
    if (!set) return;
    manifold_job work = {.rows = job->state->wide[WIDE_MANIFOLD],
                         .bodies = job->state->placed.data,
                         .lines = job->step->bodies->lines.data,
                         .tuning = tuning_for(job->step, own)};
    work.tuning.slop = MANIFOLD_SLOP;
    work.tuning.compliance *= COMPLIANCE_FACTOR * (float)real_clamp(job->step->force_scale, 1, 3);
    work.tuning.bias_share = MANIFOLD_BIAS_SHARE;
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        const size_t end = set->colour_end[colour];
        work.wall = colour >= FIRST_STATIC_COLOUR   ? STATIC_WALL
                    : colour >= FIRST_PUSHER_COLOUR ? PUSHER_WALL
                                                    : NO_WALL;
        if (work.wall)
            work.tuning.compliance = work.tuning.unloaded_rate = 0,
            work.tuning.rate = (float)WALL_RATE;
        for (work.first = set->colour_start[colour]; work.first < end; work.first += ROWS_AT_ONCE) {
            work.end = size_min(work.first + ROWS_AT_ONCE, end);
            size_t row = work.first;
            for (; row + BLOCK <= work.end; row += BLOCK)
                gather_manifolds(job, row, BLOCK, work.wall);
            if (row < work.end) gather_manifolds(job, row, work.end - row, work.wall);
            pad_manifolds(work.rows, work.end, false);
            job->step->frame->kernels->fill_manifolds(&work);
            pad_manifolds(work.rows, work.end, true);
        }
    }
}

static void keep_group(const solving *job, size_t first, size_t count, float carry) {
    const step_context *step = job->step;
    kept_manifolds group;
    step->frame->kernels->keep_manifolds(wide_words(job->state->wide[WIDE_MANIFOLD], first, 0),
                                         carry, 1 / step->force_scale, &group);
    float *const kept = step->kept, *const impulses = step->impulses,
                 *const extras[] = {step->extras[0], step->extras[1], step->extras[2]};
    for (size_t k = 0; k < count; k++) group.momentum[k] += impulses[group.pair[k]];
    for (size_t k = 0; k < count; k++) {
        const uint32_t pair = group.pair[k];
        impulses[pair] = group.momentum[k];
        kept[pair] = group.total[k];
        extras[0][pair] = group.second[k], extras[1][pair] = group.friction[k],
        extras[2][pair] = group.feature[k];
    }
}

void keep_manifolds_of(const solving *job, const block *own) {
    const wide_set *set = wide_set_of(job, own, WIDE_MANIFOLD);
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row += BLOCK)
            keep_group(job, row, size_min(BLOCK, set->colour_end[colour] - row),
                       colour == BODY_COLOURS ? 0 : CARRY);
}

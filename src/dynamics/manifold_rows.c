#include "manifold_rows.h"

#include "../geometry/ring.h"
#include "blow.h"
#include "tuning.h"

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
    return KNOB(WSLOP, 0.01) * thickness -
           (float)position_noise((const double[]){body->position[0], body->position[1], 0}, 0);
}

static void gather_manifolds(const solving *job, size_t first, size_t end, bool has_wall) {
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_MANIFOLD];
    const placed_body *placed = job->state->placed.data;
    const uint32_t *const indices[] = {list_words(step->pairs, CONTACT_A),
                                       list_words(step->pairs, CONTACT_B)};
    const float *depths = list_floats(step->pairs, CONTACT_DEPTH),
                *normal_x = list_floats(step->pairs, CONTACT_NORMAL),
                *normal_y = list_floats(step->pairs, CONTACT_NORMAL + 1), *kept = step->kept,
                *frictions = job->state->frictions.data,
                *const extras[] = {step->extras[0], step->extras[1], step->extras[2]};
    for (size_t row = first; row < end; row++) {
        const uint32_t pair = *wide_words(rows, row, WIDE_PAIR);
        const bool flips = has_wall && step->roles[pair] & ROLE_WALL_IS_B;
        const uint32_t body[] = {indices[flips][pair], indices[!flips][pair]};
        const float x = flips ? -normal_x[pair] : normal_x[pair],
                    y = flips ? -normal_y[pair] : normal_y[pair];
        *wide_floats(rows, row, MANIFOLD_NORMAL) = x;
        *wide_floats(rows, row, MANIFOLD_NORMAL + 1) = y;
        *wide_floats(rows, row, GIVEN_DEPTH) = depths[pair];
        *wide_floats(rows, row, WIDE_IMPULSE) = kept[pair];
        *wide_floats(rows, row, WIDE_IMPULSE + 1) = extras[0][pair];
        *wide_floats(rows, row, WIDE_IMPULSE + 2) = extras[1][pair];
        *wide_floats(rows, row, MANIFOLD_FEATURE) = extras[2][pair];
        *wide_floats(rows, row, MANIFOLD_FRICTION) = frictions[pair];
        *wide_floats(rows, row, GIVEN_SOFTNESS) =
            job->any_soft
                ? (float)(1 - firmness_of(terms_of_pair(step, pair), near_pair_at(step, pair).ref))
                : 0;
        if (has_wall)
            *wide_floats(rows, row, GIVEN_REST) = resting_depth(step->bodies, &placed[body[1]]);
        for (int side = 0; side < 2; side++) {
            *wide_words(rows, row, GIVEN_BODY + side) = body[side] * PLACED_WORDS;
            if (placed[body[side]].shape & POLYGON_ENCLOSED)
                give_facing_edge(step->bodies, &placed[body[side]],
                                 side ? (point2){-x, -y} : (point2){x, y},
                                 wide_floats(rows, row, GIVEN_EDGE + side * GIVEN_EDGE_WORDS));
        }
    }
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
    work.tuning.slop = KNOB(SLOP, 0.005);
    work.tuning.compliance *= KNOB(COMP, 2);
    work.tuning.rate = KNOB(RATE, 0.1);
    work.tuning.unloaded_rate = KNOB(URATE, 0.2);
    work.tuning.bias_share = KNOB(BIAS, 0.05);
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
            gather_manifolds(job, work.first, work.end, work.wall);
            pad_manifolds(work.rows, work.end, false);
            job->step->frame->kernels->fill_manifolds(&work);
            pad_manifolds(work.rows, work.end, true);
        }
    }
}

void keep_manifolds(const solving *job, const block *own) {
    const wide_set *set = wide_set_of(job, own, WIDE_MANIFOLD);
    const step_context *step = job->step;
    const wide_rows rows = job->state->wide[WIDE_MANIFOLD];
    const float scales[] = {1, 1 / step->force_scale}, carry = KNOB(WCARRY, 4);
    for (uint32_t colour = 0; set && colour < COLOURS; colour++)
        for (size_t row = set->colour_start[colour]; row < set->colour_end[colour]; row++) {
            const uint32_t marked = *wide_words(rows, row, WIDE_PAIR), pair = marked & ~ROW_FORCED;
            float now[3], next[3];
            for (int k = 0; k < 3; k++) {
                now[k] = *wide_floats(rows, row, WIDE_IMPULSE + k);
                next[k] = carried_impulse(now[k], *wide_floats(rows, row, WIDE_BEFORE + k),
                                          scales[marked >> 31], carry);
            }
            const float second = next[1] > 0 ? next[1] : 0;
            step->impulses[pair] += (now[0] + now[1]) * *wide_floats(rows, row, WIDE_MASS);
            step->kept[pair] = (next[0] > 0 ? next[0] : 0) + second;
            step->extras[0][pair] = second;
            step->extras[1][pair] = next[2] + 0.0f;
            step->extras[2][pair] = *wide_floats(rows, row, MANIFOLD_FEATURE);
        }
}

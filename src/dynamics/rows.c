/* The kernel sets every row up as one between two firm bodies. The rest are then put right here. */
#include "rows.h"

#include "blow.h"
#include "crush.h"
#include "friction_rows.h"
#include "tuning.h"

/* Bodies on one spot are sunk by twice their size. */
#define COINCIDENT_DEPTH 1.9f

static inline void gather_rows_in(const contact_rows rows, const step_context *step, size_t first,
                                  size_t end, uint32_t axes) {
    const float *depths = list_floats(step->pairs, CONTACT_DEPTH), *kept = step->kept;
    const float *const normals[] = {list_floats(step->pairs, CONTACT_NORMAL),
                                    list_floats(step->pairs, CONTACT_NORMAL + 1),
                                    list_floats(step->pairs, CONTACT_NORMAL + 2)};
    for (size_t row = first; row < end; row++) {
        const uint32_t pair = rows.pair[row];
        rows.push[row] = depths[pair];
        rows.impulse[row] = kept[pair];
        rows.normal[0][row] = normals[0][pair];
        rows.normal[1][row] = normals[1][pair];
        if (axes == 3) rows.normal[2][row] = normals[2][pair];
    }
}

static void gather_pairs(const solving *job, const block *own) {
    const contact_rows *rows = &job->state->rows;
    const step_context *step = job->step;
    const uint32_t axes = step->bodies->axes, first = own->colour_start[0],
                   end = own->colour_start[COLOURS];
    if (axes == 2)
        gather_rows_in(*rows, step, first, end, 2);
    else
        gather_rows_in(*rows, step, first, end, 3);
    if (job->slot_axes > axes)
        memset(rows->normal[2] + first, 0, (end - first + BLOCK) * sizeof(float));
    for (uint32_t axis = 0; axis < axes; axis++) {
        float *normal = rows->normal[axis];
        for (size_t row = own->colour_start[FIRST_PUSHER_COLOUR]; row < end; row++)
            if (step->roles[rows->pair[row]] & ROLE_WALL_IS_B) normal[row] = -normal[row];
        memset(normal + end, 0, BLOCK * sizeof *normal);
    }
    for (size_t row = end; row < end + BLOCK; row++) {
        rows->a[row] = rows->b[row] = slot_word(job, own->first_slot);
        rows->pair[row] = 0;
        rows->push[row] = rows->impulse[row] = rows->before[row] = rows->target[row] =
            rows->mass[row] = rows->share[row] = 0;
        rows->firmness[row] = 1;
    }
}

/* One row, as the scalar code sees it. A wall's ref is NO_REF. */
typedef struct row_view {
    size_t row, pair;
    uint32_t ref[2];
    double normal[MAX_AXES], depth, parting;
    double force_scale;
} row_view;

static row_view view_row(const solving *job, size_t row) {
    const contact_rows *rows = &job->state->rows;
    const uint32_t axes = job->step->bodies->axes, at_a = rows->a[row], at_b = rows->b[row];
    const float *bodies = job->state->before.data;
    row_view view = {.row = row,
                     .pair = rows->pair[row] & ~ROW_FORCED,
                     .force_scale = rows->pair[row] & ROW_FORCED ? job->step->force_scale : 1};
    view.depth = list_floats(job->step->pairs, CONTACT_DEPTH)[view.pair];
    view.ref[0] = job->step->roles[view.pair] == ROLE_BODIES
                      ? make_ref(MOVERS, job->state->plan.movers.data[word_slot(job, at_a)])
                      : NO_REF;
    view.ref[1] = make_ref(MOVERS, job->state->plan.movers.data[word_slot(job, at_b)]);
    for (uint32_t axis = 0; axis < size_min(axes, MAX_AXES); axis++) {
        view.normal[axis] = rows->normal[axis][row];
        view.parting += view.normal[axis] * ((double)bodies[at_b + axis] - bodies[at_a + axis]);
    }
    return view;
}

/* A pusher's velocity is as the solver left it, if it has been solved. */
static void add_pusher_speed(const step_context *step, row_view *view) {
    if ((step->roles[view->pair] & ROLE_KIND) != ROLE_PUSHER) return;
    const near_pair pair = near_pair_at(step, view->pair);
    view->parting -= velocity_along(step, pair.ref[(step->roles[view->pair] & ROLE_WALL_IS_B) != 0],
                                    view->normal) +
                     pair_kinematic_closing(step, &pair);
}

static void set_target(const contact_rows *rows, const row_view *view, double parting) {
    rows->target[view->row] = (float)real_clamp(parting - view->parting, -1e15, 1e15);
}

/* A body with no thickness must not touch a wall, or it would have no side to leave by. So it rests
 * a little more than rounding away, where others rest sunk. */
static void aim_at_wall(const solving *job, const row_tuning *tuning, const row_view *view) {
    const contact_rows *rows = &job->state->rows;
    const scene *bodies = job->step->bodies;
    const uint32_t ref = scene_ref(bodies, pushed_body(job->step, view->pair));
    double position[MAX_AXES];
    vec3_to_doubles(body_vector(bodies, ref, COLUMN_POSITION), position);
    const double noise = position_noise(position, 0), thickness = body_thickness(bodies, ref),
                 rest = noise - SLOP * thickness, gap = -view->depth, excess = rest - gap;
    set_target(rows, view,
               gap > real_max(rest, 0) ? (real_max(rest, rest / 10) - gap) * tuning->per_dt : 0);
    const double push = real_min(WALL_RATE * excess, MOST_PUSH * real_max(thickness, view->depth)) *
                        tuning->dt * tuning->per_tick;
    rows->push[view->row] = (float)(excess > 0 ? real_max(push, real_min(excess, noise)) : excess);
    const bool gives = (job->step->roles[view->pair] & ROLE_KIND) == ROLE_PUSHER;
    rows->firmness[view->row] =
        (float)(gives ? view->force_scale / (view->force_scale + PUSHER_COMPLIANCE) : 1);
}

/* A soft contact gives way by design, and only its push holds it. */
static void soften(const solving *job, const row_tuning *tuning, const row_view *view) {
    const contact_rows *rows = &job->state->rows;
    const near_pair pair = near_pair_at(job->step, view->pair);
    const double firmness = firmness_of(terms_of_pair(job->step, view->pair), pair.ref);
    if (firmness == 1) return;
    const double size = pair_size(job->step->bodies, pair.ref[0], pair.ref[1]),
                 excess = view->depth - SOFT_SLOP * size;
    const double push =
        firmness * real_min(SOFT_RATE * excess, MOST_PUSH * size) * tuning->dt / TICK;
    rows->firmness[view->row] =
        (float)(view->force_scale / (view->force_scale + (1 - firmness) / firmness));
    rows->push[view->row] = (float)real_min(excess, excess > 0 ? push : 0);
    set_target(rows, view, real_min(view->depth, 0) * tuning->per_dt);
}

static bool has_bounced(const step_context *step, uint32_t ref) {
    return step->bounced && ref != NO_REF && step->bounced[ref_row(ref)];
}

/* A body that has bounced goes part of the step at its old velocity. */
static void allow_for_bounces(const solving *job, const row_tuning *tuning, const row_view *view) {
    const step_context *step = job->step;
    const contact_rows *rows = &job->state->rows;
    double detour = 0;
    for (int side = 0; side < 2; side++) {
        if (!has_bounced(step, view->ref[side])) continue;
        double travel[MAX_AXES];
        travel_of(step, view->ref[side], travel);
        detour +=
            (side ? 1 : -1) * (dot3(travel, view->normal) -
                               velocity_along(step, view->ref[side], view->normal) * tuning->dt);
    }
    const double parting = rows->target[view->row] + view->parting;
    set_target(rows, view, real_min(parting - detour * tuning->per_dt, real_max(parting, 0)));
    rows->push[view->row] -= (float)(real_min(detour, 0) + real_max(view->parting, 0) * tuning->dt);
}

/* Bodies on one spot, with one velocity, all get the same normal, and would part along a line. Each
 * leaves instead as if it stood a random hair off the spot. */
static void scatter_if_coincident(const solving *job, size_t row) {
    const scene *bodies = job->step->bodies;
    const contact_rows *rows = &job->state->rows;
    const near_pair pair = near_pair_at(job->step, rows->pair[row]);
    const uint64_t a = list_words(job->step->pairs, CONTACT_A)[rows->pair[row]],
                   b = list_words(job->step->pairs, CONTACT_B)[rows->pair[row]];
    double way[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < size_min(bodies->axes, MAX_AXES); axis++) {
        if (scene_float(bodies, pair.ref[0], COLUMN_POSITION + axis) !=
                scene_float(bodies, pair.ref[1], COLUMN_POSITION + axis) ||
            motion_velocity(job->step->moves, axis)[ref_row(pair.ref[0])] !=
                motion_velocity(job->step->moves, axis)[ref_row(pair.ref[1])])
            return;
        way[axis] = (double)(scramble(b * 4 + axis + 1) >> 40) -
                    (double)(scramble(a * 4 + axis + 1) >> 40) + 0.5;
    }
    const double length = sqrt(dot3(way, way));
    for (uint32_t axis = 0; axis < size_min(bodies->axes, MAX_AXES); axis++)
        rows->normal[axis][row] = (float)(way[axis] / length);
}

static void scatter_piles(const solving *job, const block *own, size_t first, size_t end) {
    const contact_rows *rows = &job->state->rows;
    /* Bodies on one spot are in one slab. */
    if (own->kind == BLOCK_SPANS ||
        (own->least_size > 0 &&
         job->step->frame->kernels->all_within(rows->push + first, end - first, -FLT_MAX,
                                               COINCIDENT_DEPTH * own->least_size)))
        return;
    const float *sizes = job->state->before.data + slot_size(job->slot_axes);
    for (size_t row = first; row < end; row++)
        if (rows->push[row] >=
            COINCIDENT_DEPTH * real_min(fabsf(sizes[rows->a[row]]), fabsf(sizes[rows->b[row]])))
            scatter_if_coincident(job, row);
}

void fill_block(const solving *job, block *own) {
    const step_context *step = job->step;
    const row_tuning tuning = tuning_for(step, own);
    const size_t first = own->colour_start[0], first_wall = own->colour_start[FIRST_PUSHER_COLOUR],
                 end = own->colour_start[COLOURS];
    gather_pairs(job, own);
    scatter_piles(job, own, first, first_wall);
    own->load = step->frame->kernels->fill_rows(&(fill_job){
        &job->state->rows, first, end, job->slot_axes, job->state->before.raw.data, tuning});
    for (size_t row = job->any_soft || step->bounced ? first : first_wall; row < end; row++) {
        row_view view = view_row(job, row);
        if (row >= first_wall) {
            add_pusher_speed(step, &view);
            aim_at_wall(job, &tuning, &view);
        }
        if (job->any_soft) soften(job, &tuning, &view);
        if (has_bounced(step, view.ref[0]) || has_bounced(step, view.ref[1]))
            allow_for_bounces(job, &tuning, &view);
    }
    if (job->any_friction) fill_friction(job, own);
}

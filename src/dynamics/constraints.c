#include "constraints.h"

#include "../geometry/advance.h"

#include <float.h>
#include <math.h>

/* All as shares of the smaller body's size. Bodies rest at a depth of SLOP, so that their contact
 * and its impulse last. No pair is pushed more than MOST_PUSH in a step, so a pile spreads calmly.
 */
#define SLOP 0.04f
#define MOST_PUSH 0.4f
/* The share of an overlap that one step tries to remove. */
#define PUSH_RATE 0.2f
/* Under load it falls, as far as LOADED_PUSH_RATE. Pushing hard in a packed crowd opens contacts,
 * which lose their impulses; the crowd then sinks into itself and boils. */
#define LOAD_WEIGHT 8.0f
#define LOADED_PUSH_RATE 0.004f
/* Bodies on one spot are sunk by twice their size. */
#define COINCIDENT_DEPTH 1.9f
/* A pair bounces only if it closes this many times faster than the load that it already bears. */
#define LEAST_BLOW 4.0f

enum { MOST_SEAM_CHECKS = 8 };

typedef struct touch {
    uint32_t a, b; /* Indices. */
    float normal[MAX_AXES], depth;
} touch;

static touch touch_of(const solving *job, uint32_t contact) {
    const list *rows = job->contacts;
    touch found = {list_words(rows, CONTACT_A)[contact],
                   list_words(rows, CONTACT_B)[contact],
                   {0},
                   list_floats(rows, CONTACT_DEPTH)[contact]};
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        found.normal[axis] = list_floats(rows, CONTACT_NORMAL + axis)[contact];
    return found;
}

/* Bodies on one spot all get the same normal, and would part along a line. Each leaves instead as
 * if it stood a random hair off the spot. */
static void scatter_if_coincident(const scene *bodies, touch *pair) {
    double way[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < bodies->axes; axis++) {
        if (scene_float(bodies, scene_ref(bodies, pair->a), COLUMN_POSITION + axis) !=
            scene_float(bodies, scene_ref(bodies, pair->b), COLUMN_POSITION + axis))
            return;
        way[axis] = (double)(scramble((uint64_t)pair->b * 4 + axis + 1) >> 40) -
                    (double)(scramble((uint64_t)pair->a * 4 + axis + 1) >> 40) + 0.5;
    }
    double length = sqrt(dot3(way, way));
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        pair->normal[axis] = (float)(way[axis] / length);
}

/* A body that slides along a wall of tiles meets each next tile by its hidden side. Such a contact
 * would be gone if the body were out of another that is deeper, and takes that one's place. */
static void smooth_seam(const solving *job, uint32_t row, touch *pair) {
    const scene *bodies = job->bodies;
    const solver *state = job->state;
    const bool a_moves = band_body(&state->bands, pair->a)->inverse_mass > 0;
    uint32_t mover = a_moves ? pair->a : pair->b, wall = a_moves ? pair->b : pair->a;
    uint32_t other_row = state->next_wall[row];
    for (int checks = 0; other_row != row && checks < MOST_SEAM_CHECKS;
         checks++, other_row = state->next_wall[other_row]) {
        touch other = touch_of(job, state->contact[other_row]);
        double out[MAX_AXES], sign = other.a == mover ? -1 : 1, alike = 0;
        for (int axis = 0; axis < MAX_AXES; axis++) {
            out[axis] = sign * other.normal[axis];
            alike += out[axis] * (a_moves ? -pair->normal[axis] : pair->normal[axis]);
        }
        if (other.depth < pair->depth || alike >= 1) continue;
        solid body = scene_solid(bodies, scene_ref(bodies, mover)),
              tile = scene_solid(bodies, scene_ref(bodies, wall));
        double lift = other.depth + SLOP / 8 * band_body(&state->bands, mover)->size +
                      position_noise(&body, 0);
        body = solid_moved(&body, out, lift);
        if (solids_separate(bodies->exact, &tile, &body).distance <= 0) continue;
        pair->depth = other.depth;
        for (int axis = 0; axis < MAX_AXES; axis++)
            pair->normal[axis] = (float)(a_moves ? -out[axis] : out[axis]);
    }
}

/* How fast a mover goes along the normal; with `before`, without this step's gravity. */
static float speed_along(const solving *job, const solver_body *body, const touch *pair,
                         bool before) {
    const uint32_t axes = job->bodies->axes;
    const float *velocity =
        (const float *)job->state->bands.states.data + (size_t)body->slot * solver_words(axes);
    float speed = 0;
    for (uint32_t axis = 0; axis < axes; axis++)
        speed += pair->normal[axis] *
                 (velocity[axis] - (before && body->inverse_mass > 0 ? job->moves->gain[axis] : 0));
    return speed;
}

/* The rule of a contact, found from its group. `*group` is where the last search ended. */
static const rule_terms *terms_of(const solving *job, uint32_t contact, const touch *pair,
                                  const list_group **group) {
    if (contact < (*group)->first) *group = job->contacts->groups.data;
    while (contact >= (*group)->end) ++*group;
    return scene_terms(job->bodies, layer_pair_rule(&job->bodies->rules, (*group)->key), pair->a,
                       pair->b);
}

/* `load` is how far the contact's impulse would move the two in a step. */
static float push_for(float depth, float size, float load) {
    const float excess = depth - SLOP * size, most = MOST_PUSH * size;
    const float rate = LOADED_PUSH_RATE + PUSH_RATE * size / (size + LOAD_WEIGHT * load + FLT_MIN);
    const float push = rate * excess < most ? rate * excess : most;
    /* The rate is below one, so a pair with room to spare may take all of it. */
    return push < excess ? push : excess;
}

/* A static body has no size here, and a point has none at all. */
static float pair_size(const solver_body *a, const solver_body *b, float depth) {
    const float size = a->size < b->size ? a->size : b->size;
    if (size > 0) return size;
    return a->slot && b->slot ? a->size + b->size : (float)real_max(a->size + b->size, depth);
}

/* The common work comes in loops of few columns, whose addresses then stay in registers: see
 * kernels/vector/compress.h. */
typedef struct row_run {
    size_t first, end;
    struct row_pair *pairs; /* By row. */
} row_run;

static void fetch_contacts(const solving *job, row_run run) {
    const constraints *rows = &job->state->rows;
    const uint32_t *contact = job->state->contact, *a = list_words(job->contacts, CONTACT_A),
                   *b = list_words(job->contacts, CONTACT_B);
    for (size_t row = run.first; row < run.end; row++) {
        const uint32_t from = contact[row];
        run.pairs[row].a = a[from];
        run.pairs[row].b = b[from];
    }
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++) {
        const float *from = list_floats(job->contacts, CONTACT_NORMAL + axis);
        float *to = rows->normal[axis];
        for (size_t row = run.first; row < run.end; row++) to[row] = from[contact[row]];
    }
}

static void share_by_mass(const solving *job, row_run run) {
    const solver *state = job->state;
    const solver_body *bodies = band_body(&state->bands, 0);
    const uint32_t words = solver_words(job->bodies->axes);
    uint32_t *at_a = state->rows.a, *at_b = state->rows.b;
    float *share_a = state->rows.share_a, *share_b = state->rows.share_b, *masses = state->mass;
    for (size_t row = run.first; row < run.end; row++) {
        const solver_body a = bodies[run.pairs[row].a], b = bodies[run.pairs[row].b];
        const float mass = 1 / (a.inverse_mass + b.inverse_mass);
        at_a[row] = a.slot * words;
        at_b[row] = b.slot * words;
        share_a[row] = a.inverse_mass * mass;
        share_b[row] = b.inverse_mass * mass;
        masses[row] = mass;
    }
}

static void set_normal(const solving *job, size_t row, const touch *pair) {
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        job->state->rows.normal[axis][row] = pair->normal[axis];
}

/* Returns whether any pair is so deep that its bodies may be on one spot. */
static bool aim_pushes(const solving *job, row_run run) {
    const solver *state = job->state;
    const solver_body *bodies = band_body(&state->bands, 0);
    const uint32_t *contact = state->contact;
    const float *depths = list_floats(job->contacts, CONTACT_DEPTH), *impulse = state->rows.impulse;
    const float dt = job->moves->dt;
    float *push = state->rows.push;
    bool any_deep = false;
    for (size_t row = run.first; row < run.end; row++) {
        const float depth = depths[contact[row]];
        const float size = pair_size(bodies + run.pairs[row].a, bodies + run.pairs[row].b, depth);
        push[row] = push_for(depth, size, impulse[row] * dt);
        any_deep |= depth > COINCIDENT_DEPTH * size;
    }
    return any_deep;
}

static void scatter_piles(const solving *job, row_run run) {
    const band_plan *plan = &job->state->bands;
    for (size_t row = run.first; row < run.end; row++) {
        touch pair = touch_of(job, job->state->contact[row]);
        const solver_body *a = band_body(plan, pair.a), *b = band_body(plan, pair.b);
        if (pair.depth <= COINCIDENT_DEPTH * pair_size(a, b, pair.depth)) continue;
        scatter_if_coincident(job->bodies, &pair);
        set_normal(job, row, &pair);
    }
}

/* What cannot be pushed is the anchor here, so its own speed goes into the target. */
static void anchor_row(const solving *job, uint32_t band, size_t row) {
    const solver *state = job->state;
    const constraints *rows = &state->rows;
    touch pair = touch_of(job, state->contact[row]);
    const solver_body *a = band_body(&state->bands, pair.a), *b = band_body(&state->bands, pair.b);
    if (is_pushed(a) && is_pushed(b)) return;
    const float size = pair_size(a, b, pair.depth);
    if (row >= state->colour_start[band][FIRST_WALL_COLOUR]) smooth_seam(job, (uint32_t)row, &pair);
    set_normal(job, row, &pair);
    (is_pushed(a) ? rows->b : rows->a)[row] =
        band_anchor(&state->bands, band) * solver_words(job->bodies->axes);
    rows->speed[row] =
        is_pushed(a) ? -speed_along(job, b, &pair, false) : speed_along(job, a, &pair, false);
    rows->push[row] = push_for(pair.depth, size, 0);
}

static void bounce_and_soften(const solving *job, size_t row, const list_group **group) {
    const solver *state = job->state;
    const constraints *rows = &state->rows;
    touch pair = touch_of(job, state->contact[row]);
    const solver_body *a = band_body(&state->bands, pair.a), *b = band_body(&state->bands, pair.b);
    const rule_terms *terms = terms_of(job, state->contact[row], &pair, group);
    if (terms->softness > 0 && a->slot && b->slot) {
        rows->firmness[row] = 1 - terms->softness;
        /* A soft contact gives way by design, and only the push holds it. */
        rows->push[row] = push_for(pair.depth, pair_size(a, b, pair.depth), 0);
    }
    if (terms->restitution == 0) return;
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        pair.normal[axis] = rows->normal[axis][row];
    const float closing = speed_along(job, a, &pair, true) - speed_along(job, b, &pair, true);
    if (closing <= LEAST_BLOW * rows->impulse[row]) return;
    rows->speed[row] += terms->restitution * closing;
    state->mass[row] = -state->mass[row];
}

static bool any_bounces_or_gives(const solving *job) {
    const list_group *groups = job->contacts->groups.data;
    for (size_t g = 0; g < job->contacts->group_count; g++) {
        const rule_terms *terms = layer_pair_rule(&job->bodies->rules, groups[g].key)->by_owner;
        if (terms[0].restitution + terms[0].softness + terms[1].restitution + terms[1].softness > 0)
            return true;
    }
    return false;
}

static void start_rigid(const constraints *rows, row_run run) {
    float *firmness = rows->firmness;
    for (size_t row = run.first; row < run.end; row++) firmness[row] = 1;
    memset(rows->speed + run.first, 0, (run.end - run.first) * sizeof(float));
    memset(rows->pushed + run.first, 0, (run.end - run.first) * sizeof(float));
}

void fill_band(const solving *job, uint32_t band) {
    const solver *state = job->state;
    const uint32_t *start = state->colour_start[band];
    const row_run all = {start[0], start[COLOURS], state->pairs.data};
    fetch_contacts(job, all);
    share_by_mass(job, all);
    for (size_t row = all.first; row < all.end; row++) {
        const pair_entry *last =
            pair_find(state->last->last, state->last->lookup, all.pairs[row].a, all.pairs[row].b);
        state->rows.impulse[row] = last ? last->impulse : 0;
    }
    start_rigid(&state->rows, all);

    const row_run between_bodies = {all.first, start[FIRST_WALL_COLOUR], all.pairs};
    if (aim_pushes(job, between_bodies)) scatter_piles(job, between_bodies);
    /* The colour for what did not fit may hold kinematic walls too. */
    for (size_t row = start[BODY_COLOURS]; row < all.end; row++) anchor_row(job, band, row);
    const list_group *group = job->contacts->groups.data;
    if (any_bounces_or_gives(job))
        for (size_t row = all.first; row < all.end; row++) bounce_and_soften(job, row, &group);
}

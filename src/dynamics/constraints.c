#include "constraints.h"

#include "../geometry/advance.h"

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

enum { MOST_SEAM_CHECKS = 8 };

static uint32_t *band_marks(const solving *job, uint32_t band, const solver_body *body) {
    const band_plan *plan = &job->state->bands;
    size_t by = band == WIDE_BAND ? 2 : body->band[plan->parity] != band;
    return (uint32_t *)job->state->marks.data + by * band_slots(plan) + body->slot;
}

static uint32_t choose_colour(const solving *job, uint32_t band, const solver_body *a,
                              const solver_body *b) {
    if (a->inverse_mass > 0 && b->inverse_mass > 0) {
        uint32_t *marks_a = band_marks(job, band, a), *marks_b = band_marks(job, band, b);
        uint32_t used = (*marks_a | *marks_b) & ((1u << BODY_COLOURS) - 1),
                 bit = ~used & (used + 1);
        *marks_a |= bit & ~(1u << BODY_COLOURS);
        *marks_b |= bit & ~(1u << BODY_COLOURS);
        return lowest_bit(bit);
    }
    /* The high bits count a body's walls. Kinematic ones go first, since they may push it into one.
     */
    uint32_t *marks = band_marks(job, band, a->inverse_mass > 0 ? a : b);
    bool kinematic = (a->inverse_mass > 0 ? b : a)->slot != 0;
    uint32_t shift = BODY_COLOURS + (kinematic ? 0u : 4u), taken = *marks >> shift & 15;
    if (taken == WALL_COLOURS / 2) return kinematic ? BODY_COLOURS : COLOURS - 1;
    *marks += 1u << shift;
    return FIRST_WALL_COLOUR + (kinematic ? 0u : WALL_COLOURS / 2u) + taken;
}

/* Fills in which contact each row is. */
static void colour_band(const solving *job, uint32_t band) {
    solver *state = job->state;
    const band_plan *plan = &state->bands;
    const uint32_t *order = plan->contacts.order.data, *a = list_words(job->contacts, CONTACT_A),
                   *b = list_words(job->contacts, CONTACT_B);
    const size_t first = plan->contacts.start[band], end = plan->contacts.start[band + 1];
    uint32_t next[COLOURS] = {0}, *colours = state->colour + band_first_row(plan, band),
             *start = state->colour_start[band];
    for (size_t i = first; i < end; i++)
        next[colours[i - first] = choose_colour(job, band, band_body(plan, a[order[i]]),
                                                band_body(plan, b[order[i]]))]++;
    start[0] = (uint32_t)band_first_row(plan, band);
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        start[colour + 1] = start[colour] + next[colour];
        next[colour] = start[colour];
    }
    for (size_t i = first; i < end; i++) state->contact[next[colours[i - first]]++] = order[i];
}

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
        if (scene_float(bodies, scene_spot(bodies, pair->a), COLUMN_POSITION + axis) !=
            scene_float(bodies, scene_spot(bodies, pair->b), COLUMN_POSITION + axis))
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
    uint32_t other_row = state->colour[row];
    for (int checks = 0; other_row != row && checks < MOST_SEAM_CHECKS;
         checks++, other_row = state->colour[other_row]) {
        touch other = touch_of(job, state->contact[other_row]);
        double out[MAX_AXES], sign = other.a == mover ? -1 : 1, alike = 0;
        for (int axis = 0; axis < MAX_AXES; axis++) {
            out[axis] = sign * other.normal[axis];
            alike += out[axis] * (a_moves ? -pair->normal[axis] : pair->normal[axis]);
        }
        if (other.depth < pair->depth || alike >= 1) continue;
        solid body = scene_solid(bodies, scene_spot(bodies, mover)),
              tile = scene_solid(bodies, scene_spot(bodies, wall));
        double lift = other.depth + SLOP / 8 * band_body(&state->bands, mover)->size +
                      position_noise(&body, 0);
        body = solid_moved(&body, out, lift);
        if (solids_separate(bodies->space, &tile, &body).distance <= 0) continue;
        pair->depth = other.depth;
        for (int axis = 0; axis < MAX_AXES; axis++)
            pair->normal[axis] = (float)(a_moves ? -out[axis] : out[axis]);
    }
}

/* Links each body's wall rows into a ring, through the colours that are no longer needed. */
static void link_walls(const solving *job, uint32_t band) {
    const solver *state = job->state;
    const uint32_t first = state->colour_start[band][FIRST_WALL_COLOUR],
                   end = state->colour_start[band][COLOURS];
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t row = first; row < end; row++) {
            const solver_body *a =
                band_body(&state->bands, list_words(job->contacts, CONTACT_A)[state->contact[row]]);
            const solver_body *b =
                band_body(&state->bands, list_words(job->contacts, CONTACT_B)[state->contact[row]]);
            uint32_t *head = band_marks(job, band, a->inverse_mass > 0 ? a : b);
            if (pass == 0) {
                *head = state->colour[row] = row;
            } else if (*head != row) {
                state->colour[row] = state->colour[*head];
                state->colour[*head] = row;
            }
        }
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

static float last_impulse(const solving *job, const solver_body *a, const solver_body *b,
                          const touch *pair) {
    const uint32_t last = job->state->bands.parity ^ 1;
    const impulse_tables *kept = &job->state->kept[last];
    const kept_impulse *place = impulse_place(kept, contact_band(a, b, last), pair->a, pair->b);
    if (!place) return 0;
    /* An impulse that held a weight up for a long step would throw it in a much shorter one. */
    return job->moves->dt < kept->dt / 2 ? place->impulse * (job->moves->dt / kept->dt)
                                         : place->impulse;
}

/* The rule of a contact, found from its group. `*group` is where the last search ended. */
static const meeting *meeting_of(const solving *job, uint32_t contact, const touch *pair,
                                 const list_group **group) {
    if (contact < (*group)->first) *group = job->contacts->groups.data;
    while (contact >= (*group)->end) ++*group;
    return scene_meeting(job->bodies, slot_rule(&job->bodies->rules, (*group)->slot), pair->a,
                         pair->b);
}

/* `load` is how far the contact's impulse would move the two in a step. */
static float push_for(float depth, float size, float load) {
    float excess = depth - SLOP * size;
    if (excess <= 0) return excess;
    float rate = LOADED_PUSH_RATE + PUSH_RATE * size / (size + LOAD_WEIGHT * load);
    return (float)real_min(rate * excess, MOST_PUSH * size);
}

static void fill_row(const solving *job, uint32_t row, uint32_t anchor, bool is_wall,
                     const list_group **group) {
    const solver *state = job->state;
    const constraints *rows = &state->rows;
    const uint32_t axes = job->bodies->axes;
    touch pair = touch_of(job, state->contact[row]);
    const solver_body *a = band_body(&state->bands, pair.a), *b = band_body(&state->bands, pair.b);
    const meeting *terms = meeting_of(job, state->contact[row], &pair, group);
    /* A static body has no size here, and a point has none at all. */
    float size = (float)real_min(a->size, b->size);
    if (size == 0)
        size =
            a->slot && b->slot ? a->size + b->size : (float)real_max(a->size + b->size, pair.depth);
    if (is_wall)
        smooth_seam(job, row, &pair);
    else if (pair.depth > 1.9f * size)
        scatter_if_coincident(job->bodies, &pair);

    float mass = 1 / (a->inverse_mass + b->inverse_mass), impulse = last_impulse(job, a, b, &pair),
          speed = 0;
    if (terms->restitution > 0 && impulse == 0)
        speed =
            terms->restitution *
            (float)real_max(speed_along(job, a, &pair, true) - speed_along(job, b, &pair, true), 0);
    state->mass[row] = speed > 0 ? -mass : mass;
    /* What cannot be pushed is the anchor here, so its own speed goes into the target. */
    if (a->inverse_mass == 0) speed += speed_along(job, a, &pair, false);
    if (b->inverse_mass == 0) speed -= speed_along(job, b, &pair, false);

    rows->a[row] = (a->inverse_mass > 0 ? a->slot : anchor) * solver_words(axes);
    rows->b[row] = (b->inverse_mass > 0 ? b->slot : anchor) * solver_words(axes);
    for (uint32_t axis = 0; axis < axes; axis++) rows->normal[axis][row] = pair.normal[axis];
    rows->share_a[row] = a->inverse_mass * mass;
    rows->share_b[row] = b->inverse_mass * mass;
    rows->firmness[row] = a->slot && b->slot ? 1 - terms->softness : 1;
    rows->speed[row] = speed;
    rows->impulse[row] = impulse * (a->inverse_mass + b->inverse_mass);
    /* A soft contact gives way by design, and only the push holds it. */
    bool rigid_pair = !is_wall && terms->softness == 0;
    rows->push[row] =
        push_for(pair.depth, size, rigid_pair ? rows->impulse[row] * job->moves->dt : 0);
    rows->pushed[row] = 0;
}

void prepare_band(const solving *job, uint32_t band) {
    const solver *state = job->state;
    colour_band(job, band);
    link_walls(job, band);
    const uint32_t *start = state->colour_start[band], anchor = band_anchor(&state->bands, band);
    const list_group *group = job->contacts->groups.data;
    for (uint32_t row = start[0]; row < start[COLOURS]; row++)
        fill_row(job, row, anchor, row >= start[FIRST_WALL_COLOUR], &group);
}

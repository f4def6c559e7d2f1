#include "knocks.h"

#include "../geometry/solid.h"
#include "walls.h"

#include <math.h>

/* Whether a body would get deep into another that halted at `fraction`, and lies along `towards`.
 */
static bool overruns(const flight *way, const flight *other, const double normal[], double towards,
                     double fraction) {
    return is_deflection(towards * dot3(normal, way->travel) * (way->until - fraction), &way->body,
                         &other->body);
}

/* Changes one body's velocity at an impact. Returns whether it must halt there. */
static bool knock(const sweeping *job, const flight *way, const flight *other,
                  const double normal[], double change) {
    for (uint32_t axis = 0; change != 0 && axis < job->bodies->axes; axis++)
        motion_velocity(job->moves, axis)[ref_row(way->ref)] += (float)(change * normal[axis]);
    return is_deflection(fabs(change) * job->moves->dt, &way->body, &other->body);
}

/* A row of the found list, as two flights. */
typedef struct encounter {
    flight a, b;
    double fraction, normal[MAX_AXES], inverse_a, inverse_b;
    const rule_terms *terms;
} encounter;

/* False unless the two are movers that must part. Walls have had their say already. */
static bool read_encounter(const sweeping *job, const list *found, size_t row, encounter *met) {
    const scene *bodies = job->bodies;
    const uint32_t a = list_words(found, IMPACT_A)[row] & ~BEGAN_NEAR,
                   b = list_words(found, IMPACT_B)[row];
    const rule_terms *terms = scene_terms(bodies, rule_between(bodies, a, b), a, b);
    if (!(terms->actions & SWATH_SEPARATE) ||
        (scene_ref(bodies, a) | scene_ref(bodies, b)) & STATICS)
        return false;
    *met = (encounter){.a = flight_of(job, a),
                       .b = flight_of(job, b),
                       .fraction = list_floats(found, IMPACT_TIME)[row],
                       .inverse_a = inverse_mass(bodies, scene_ref(bodies, a)),
                       .inverse_b = inverse_mass(bodies, scene_ref(bodies, b)),
                       .terms = terms};
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        met->normal[axis] = list_floats(found, IMPACT_NORMAL + axis)[row];
    return met->inverse_a + met->inverse_b > 0;
}

/* Returns whether a body halted. */
static bool respond_to_impact(const sweeping *job, const encounter *met) {
    const flight *a = &met->a, *b = &met->b;
    /* A pair that touched at the start was the solver's. */
    if (met->fraction == 0 && solids_separate(job->bodies->exact, &a->body, &b->body).distance <= 0)
        return false;
    double closing = 0;
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        closing += met->normal[axis] * ((double)motion_velocity(job->moves, axis)[ref_row(a->ref)] -
                                        motion_velocity(job->moves, axis)[ref_row(b->ref)]);
    if (closing <= 0) return false;
    const double impulse =
        closing * (1 + (double)met->terms->restitution) / (met->inverse_a + met->inverse_b);
    const bool a_turns = knock(job, a, b, met->normal, -impulse * met->inverse_a);
    const bool b_turns = knock(job, b, a, met->normal, impulse * met->inverse_b);
    if (!a_turns && !b_turns) return false;
    if (a_turns || (met->inverse_a > 0 && overruns(a, b, met->normal, 1, met->fraction)))
        motion_halt(job->moves, ref_row(a->ref), met->fraction);
    if (b_turns || (met->inverse_b > 0 && overruns(b, a, met->normal, -1, met->fraction)))
        motion_halt(job->moves, ref_row(b->ref), met->fraction);
    return true;
}

/* A halted body goes as far as its halt, and from there along with `carrier`. */
static void reroute(const sweeping *job, const flight *way, const double carrier[MAX_AXES]) {
    const uint32_t row = ref_row(way->ref);
    if (way->until == 1) return;
    for (uint32_t axis = 0; axis < size_min(job->bodies->axes, MAX_AXES); axis++)
        motion_travel(job->moves, axis)[row] =
            (float)(way->travel[axis] * way->until + carrier[axis] * (1 - way->until));
    ((float *)job->moves->until.data)[row] = 1;
    ((uint32_t *)job->state->rerouted.data)[job->state->rerouted_count++] = row;
}

/* A kinematic body cannot halt, so it takes along what it struck. */
static void carry_along(const sweeping *job, const encounter *met) {
    if (met->inverse_a == 0 && overruns(&met->a, &met->b, met->normal, 1, met->b.until))
        reroute(job, &met->b, met->a.travel);
    if (met->inverse_b == 0 && overruns(&met->b, &met->a, met->normal, -1, met->a.until))
        reroute(job, &met->a, met->b.travel);
}

swath_status reroute_halted(const sweeping *job, heap *memory, const list *found) {
    const pair_set *order = &job->state->by_time;
    const double still[MAX_AXES] = {0};
    TRY(buffer_reserve(memory, &job->state->rerouted, job->bodies->table[MOVERS].count,
                       sizeof(uint32_t)));
    encounter met;
    for (size_t i = 0; i < order->count; i++)
        if (read_encounter(job, found, pair_entries(order)[i].value, &met)) carry_along(job, &met);
    for (size_t i = 0; i < order->count; i++) {
        if (!read_encounter(job, found, pair_entries(order)[i].value, &met)) continue;
        reroute(job, &met.a, still);
        reroute(job, &met.b, still);
    }
    return SWATH_OK;
}

bool respond_in_time_order(const sweeping *job, const list *found) {
    float *const results[] = {list_floats(found, IMPACT_TIME), list_floats(found, IMPACT_NORMAL),
                              list_floats(found, IMPACT_NORMAL + 1),
                              list_floats(found, IMPACT_NORMAL + 2)};
    bool any_halted = false;
    for (size_t i = 0; i < job->state->by_time.count; i++) {
        size_t row = pair_entries(&job->state->by_time)[i].value;
        uint32_t a = list_words(found, IMPACT_A)[row] & ~BEGAN_NEAR,
                 b = list_words(found, IMPACT_B)[row];
        const rule_terms *terms = scene_terms(job->bodies, rule_between(job->bodies, a, b), a, b);
        if (any_halted &&
            real_min(flight_of(job, a).until, flight_of(job, b).until) < results[0][row])
            test_flights(job, a, b, terms, results, row);
        encounter met;
        if (results[0][row] != NEVER && read_encounter(job, found, row, &met))
            any_halted |= respond_to_impact(job, &met);
    }
    return any_halted;
}

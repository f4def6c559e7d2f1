#include "strike.h"

#include "blow.h"
#include "time_of_impact.h"

typedef struct striking {
    path_pair pair;
    separation between;
    uint32_t ref[2];
    const rule_terms *terms;
    const double *yields;
    double firmness, dt;
    float restitution;
    double clearing; /* The rate of parting that gives back what rounding has taken. */
} striking;

static double strike_speed(const striking *job, double closing) {
    return job->firmness * blow_speed(job->pair.step, job->ref, job->between.normal, closing,
                                      job->pair.now, job->restitution);
}

static void part_paths(const striking *job, double parting, pair_rates *rates) {
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < MAX_AXES; axis++)
            rates->linear[side][axis] += job->between.normal[axis] * (side ? parting : -parting) *
                                         (job->yields[side] / (job->yields[0] + job->yields[1]));
}

static strike_effect strike_plain(const striking *job) {
    const step_context *step = job->pair.step;
    const solid *pose = job->pair.pose;
    const path *const *way = job->pair.way;
    const double *normal = job->between.normal;
    const double closing = velocity_along(step, job->ref[0], normal) -
                           velocity_along(step, job->ref[1], normal) +
                           kinematic_closing(step, job->ref, &pose[0], &pose[1], &job->between),
                 speed = strike_speed(job, closing);
    const blow_changes blow = plain_blow(step, job->ref, pose, &job->between, speed, job->terms);
    change_velocities(step, job->ref, &blow.of);

    strike_effect effect = {.impulse = blow.impulse};
    for (int side = 0; job->terms->friction > 0 && side < 2; side++)
        vec3_to_doubles(vec3_scale(vec3_reject(vec3_from_doubles(blow.of.linear[side]),
                                               vec3_from_doubles(normal)),
                                   job->dt),
                        effect.rates.linear[side]);
    const double paths_closing = dot3(normal, way[0]->rate) - dot3(normal, way[1]->rate) +
                                 turns_closing(step->bodies->exact, &pose[0], &way[0]->turning,
                                               &pose[1], &way[1]->turning, &job->between);
    part_paths(job,
               job->firmness * real_max(paths_closing, 0) + real_max(speed - closing, 0) * job->dt +
                   job->clearing,
               &effect.rates);
    return effect;
}

/* The paths change as the velocities do. If a point would still close, they get a push of their
 * own. */
static strike_effect strike_turning(const striking *job) {
    const step_context *step = job->pair.step;
    const path *const *way = job->pair.way;
    const turn turns[] = {way[0]->turning, way[1]->turning};
    lever_pair levers = find_levers_of(step, job->ref, job->pair.pose, turns, &job->between);
    const pair_rates velocities = velocities_of(step, job->ref);
    const lever_push push = push_on_points(&levers, &velocities);
    const blow_changes blow =
        turning_blow(step, job->ref, &levers, &push, strike_speed(job, push.closing), job->terms);
    change_velocities(step, job->ref, &blow.of);

    strike_effect effect = {.impulse = blow.impulse};
    pair_rates paths;
    for (int side = 0; side < 2; side++) {
        const double time = job->yields[side] > 0 ? job->dt : 0;
        if (time == 0) levers.inverse_mass[side] = levers.inverse_inertia[side] = 0;
        effect.pivot[side] = turn_pivot(2, &turns[side], &job->pair.pose[side]);
        effect.rates.spin[side] = blow.of.spin[side] * time;
        paths.spin[side] = turns[side].spin[2] + effect.rates.spin[side];
        for (int axis = 0; axis < MAX_AXES; axis++) {
            effect.rates.linear[side][axis] = blow.of.linear[side][axis] * time;
            paths.linear[side][axis] = way[side]->rate[axis] + effect.rates.linear[side][axis];
        }
    }
    const lever_push rest = push_on_points(&levers, &paths);
    apply_push(&levers, &rest, job->firmness * real_max(rest.closing, 0) / rest.response,
               &effect.rates);
    part_paths(job, job->clearing, &effect.rates);
    return effect;
}

strike_effect strike(const step_context *step, const encounter *met, const path ways[2],
                     const double yields[2]) {
    const scene *bodies = step->bodies;
    striking job = {.pair = pair_paths(step, &ways[0], &ways[1], met->time),
                    .ref = {ways[0].ref, ways[1].ref},
                    .terms = terms_between(bodies, met->body[0], met->body[1]),
                    .yields = yields,
                    .dt = step->moves->dt};
    job.between.distance = job.pair.start.distance;
    vec3_to_doubles(vec3_unit(vec3_from_floats(met->normal)), job.between.normal);
    job.firmness = firmness_of(job.terms, job.ref);
    job.clearing = met->time < 1 ? lost_clearance(&job.pair) / (1 - (double)met->time) : 0;
    /* One that is wedged against a pusher would gain twice its speed with every bounce. */
    double inverse[2];
    inverse_masses(bodies, job.ref[0], job.ref[1], inverse);
    const path *pushed = &ways[inverse[0] == 0];
    const bool is_wedged = inverse[0] * inverse[1] == 0 &&
                           ref_table(job.ref[inverse[0] != 0]) == MOVERS && pushed->version &&
                           pushed->from == met->time;
    job.restitution = is_wedged ? 0 : job.terms->restitution;

    strike_effect effect = body_turns(bodies, job.ref[0]) || body_turns(bodies, job.ref[1])
                               ? strike_turning(&job)
                               : strike_plain(&job);
    effect.depth = -job.pair.start.distance;
    return effect;
}

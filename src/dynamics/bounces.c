#include "bounces.h"

#include "blow.h"

/* A pair bounces only if it closes this many times faster than the load that it already bears. */
#define LEAST_BLOW 4.0

/* A pusher loses no speed, so against a wall it would add twice its own with every bounce. */
enum { MOST_BOUNCES = 24, MOST_PUSHER_BOUNCES = 2 };

/* Links are one more than a number among the bouncy pairs. */
typedef struct bouncy_pair {
    uint32_t pair, next_of[2], next_queued;
    uint16_t bounces;
    bool queued;
} bouncy_pair;

typedef struct bounce_queue {
    bouncy_pair *pairs;
    uint32_t first, last;
} bounce_queue;

static void enqueue(bounce_queue *queue, uint32_t link) {
    bouncy_pair *bouncy = &queue->pairs[link - 1];
    if (bouncy->queued || bouncy->bounces >= MOST_BOUNCES) return;
    bouncy->queued = true;
    bouncy->next_queued = 0;
    *(queue->first ? &queue->pairs[queue->last - 1].next_queued : &queue->first) = link;
    queue->last = link;
}

static bool gives_way(uint8_t role, int side) {
    return role == ROLE_BODIES || (side == 0) == ((role & ROLE_WALL_IS_B) != 0);
}

/* For the rest of the step, from a fraction of it on. */
static void change_travels(const step_context *step, const uint32_t ref[2],
                           const pair_rates *changes, double fraction) {
    const double time = step->moves->dt * (1 - fraction);
    for (int side = 0; side < 2; side++) {
        const size_t row = ref_row(moved_by(step->bodies, ref[side]));
        for (uint32_t axis = 0; axis < MAX_AXES && axis < step->bodies->axes; axis++) {
            if (changes->linear[side][axis] == 0) continue;
            float *travel = motion_travel(step->moves, axis) + row;
            *travel = (float)(*travel + changes->linear[side][axis] * time);
        }
        if (changes->spin[side] != 0)
            motion_turn(step->moves)[row] += (float)(changes->spin[side] * time);
    }
}

/* How fast a pair closes, and by how much in the whole step. */
typedef struct closing_pair {
    double speed, travel;
    bool turns;
    lever_pair levers; /* These two if it turns. */
    lever_push push;
} closing_pair;

/* For its levers, given how far the two close by their travels alone. */
static void close_at_levers(closing_pair *closing, const pair_rates *rates, const turn turns[2],
                            double travel) {
    closing->push = push_on_points(&closing->levers, rates);
    closing->speed = closing->push.closing;
    closing->travel = travel + closing->push.lever[0] * turns[0].spin[2] -
                      closing->push.lever[1] * turns[1].spin[2];
}

/* False for a pair that turns and clearly does not close as fast as `least`, or as far as its gap.
 */
static bool measure_closing(const step_context *step, const near_pair *pair, double least,
                            closing_pair *closing) {
    const double *normal = pair->between.normal, dt = step->moves->dt;
    double travel[MAX_AXES];
    relative_travel(step, pair->ref, travel);
    closing->speed =
        velocity_along(step, pair->ref[0], normal) - velocity_along(step, pair->ref[1], normal);
    closing->travel = -dot3(normal, travel);
    closing->turns =
        body_turns(step->bodies, pair->ref[0]) || body_turns(step->bodies, pair->ref[1]);
    if (!closing->turns) {
        const double turning = pair_kinematic_closing(step, pair);
        closing->speed += turning, closing->travel += turning * dt;
        return true;
    }
    const turn turns[] = {step_turn(step, pair->ref[0]), step_turn(step, pair->ref[1])};
    const pair_rates rates = velocities_of(step, pair->ref);
    if (closing->speed + fabs(rates.spin[0]) * turns[0].reach +
                fabs(rates.spin[1]) * turns[1].reach <=
            least ||
        closing->travel + turns[0].most + turns[1].most < pair->between.distance)
        return false;
    const solid pose[] = {scene_solid(step->bodies, pair->ref[0]),
                          scene_solid(step->bodies, pair->ref[1])};
    closing->levers = find_levers_of(step, pair->ref, pose, turns, &pair->between);
    const double straight = closing->travel;
    close_at_levers(closing, &rates, turns, straight);
    if (closing->speed > least && closing->travel >= pair->between.distance) return true;
    /* The far end of an edge may swing in, and the solver would stop it with no bounce. */
    const double wider =
        find_far_lever(step, pair->ref, pose, turns, &pair->between,
                       fabs(straight) + 2 * (turns[0].most + turns[1].most), &closing->levers);
    if (wider < 0) return false;
    close_at_levers(closing, &rates, turns, straight - wider);
    return true;
}

static bool try_bounce(const step_context *step, bouncy_pair *bouncy, const near_pair *pair) {
    const double *normal = pair->between.normal,
                 least = LEAST_BLOW * step->kept[bouncy->pair] * real_min(step->force_scale, 1);
    closing_pair closing;
    if (!measure_closing(step, pair, least, &closing) || closing.speed <= least) return false;
    const double last_gap = pair->between.distance - closing.travel;
    if (last_gap > 0) return false;

    const rule_terms *terms = terms_of_pair(step, bouncy->pair);
    const double fraction = real_max(1 + last_gap / (closing.speed * step->moves->dt), 0),
                 firmness = firmness_of(terms, pair->ref);
    const double speed =
        blow_speed(step, pair->ref, normal, closing.speed, fraction, terms->restitution);
    if (speed <= closing.speed * (1 + 0x1p-10)) return false;
    const blow_changes blow =
        closing.turns
            ? turning_blow(step, pair->ref, &closing.levers, &closing.push, firmness * speed, terms)
            : plain_blow(step, pair->ref, NULL, &pair->between, firmness * speed, terms);
    change_velocities(step, pair->ref, &blow.of);
    change_travels(step, pair->ref, &blow.of, fraction);
    step->impulses[bouncy->pair] += (float)blow.impulse;
    const bool off_pusher = (step->roles[bouncy->pair] & ROLE_KIND) == ROLE_PUSHER;
    bouncy->bounces =
        (uint16_t)(bouncy->bounces + (firmness < 1 ? MOST_BOUNCES
                                      : off_pusher ? MOST_BOUNCES / MOST_PUSHER_BOUNCES
                                                   : 1));
    return true;
}

static void enqueue_pairs_of(bounce_queue *queue, const step_context *step, uint32_t head,
                             uint32_t index) {
    for (uint32_t link = head; link;) {
        const bouncy_pair *bouncy = &queue->pairs[link - 1];
        enqueue(queue, link);
        link = bouncy->next_of[step->solved[1][bouncy->pair] == index];
    }
}

static void run_bounces(const bounce_scratch *scratch, step_context *step, bounce_queue *queue) {
    while (queue->first) {
        bouncy_pair *bouncy = &queue->pairs[queue->first - 1];
        queue->first = bouncy->next_queued;
        const near_pair pair = near_pair_at(step, bouncy->pair);
        const bool bounces = try_bounce(step, bouncy, &pair);
        for (int side = 0; bounces && side < 2; side++) {
            if (!gives_way(step->roles[bouncy->pair], side)) continue;
            const uint32_t index = step->solved[side][bouncy->pair],
                           row = ref_row(scene_ref(step->bodies, index));
            step->bounced = scratch->bounced.data;
            scratch->bounced.data[row] = 1;
            enqueue_pairs_of(queue, step, scratch->heads.data[row], index);
        }
        bouncy->queued = false;
    }
}

static bool may_bounce(const rule *both) {
    return both->by_owner[0].restitution + both->by_owner[1].restitution > 0;
}

static void list_bouncy_pairs(const bounce_scratch *scratch, const step_context *step,
                              bounce_queue *queue) {
    const uint32_t *const bodies[] = {list_words(step->pairs, CONTACT_A),
                                      list_words(step->pairs, CONTACT_B)};
    uint32_t count = 0;
    for (size_t g = 0; g < step->pairs->group_count; g++) {
        const list_group *group = &step->pairs->groups.data[g];
        const rule *both = layer_pair_rule(&step->bodies->rules, group->key);
        for (size_t i = group->first; may_bounce(both) && i < group->end; i++) {
            if (step->roles[i] == ROLE_NONE ||
                scene_terms(step->bodies, both, bodies[0][i], bodies[1][i])->restitution == 0)
                continue;
            bouncy_pair *bouncy = &queue->pairs[count++];
            *bouncy = (bouncy_pair){.pair = (uint32_t)i};
            for (int side = 0; side < 2; side++) {
                if (!gives_way(step->roles[i], side)) continue;
                uint32_t *head =
                    &scratch->heads.data[ref_row(scene_ref(step->bodies, step->solved[side][i]))];
                bouncy->next_of[side] = *head;
                *head = count;
            }
            enqueue(queue, count);
        }
    }
}

swath_status bounce_pairs(bounce_scratch *scratch, step_context *step) {
    size_t most = 0;
    for (size_t g = 0; g < step->pairs->group_count; g++) {
        const list_group *group = &step->pairs->groups.data[g];
        if (may_bounce(layer_pair_rule(&step->bodies->rules, group->key)))
            most += group->end - group->first;
    }
    if (most == 0) return SWATH_OK;
    heap *memory = step->frame->memory;
    const size_t movers = step->bodies->table[MOVERS].count;
    TRY(ARRAY_RESERVE(memory, &scratch->pairs, most));
    TRY(ARRAY_RESERVE(memory, &scratch->heads, movers));
    TRY(ARRAY_RESERVE(memory, &scratch->bounced, movers));
    memset(scratch->heads.data, 0, movers * sizeof *scratch->heads.data);
    memset(scratch->bounced.data, 0, movers);
    bounce_queue queue = {.pairs = scratch->pairs.data};
    list_bouncy_pairs(scratch, step, &queue);
    run_bounces(scratch, step, &queue);
    return SWATH_OK;
}

#include "time_of_impact.h"

#include "../geometry/advance.h"
#include "blow.h"
#include "one_way.h"

/* Depths, as shares of the thickness of what gives way. A body enters the next tile of a wall as
 * deep as it is in this one, up to MOST_SUNK. Past LAST_DEPTH it may only leave: well before a wall
 * would push it out of the far side. */
#define MOST_SUNK 0.5
#define LAST_DEPTH 0.75
/* How much deeper two that touch may go before they need a blow; the solver leaves less. */
#define PUSHER_PLAY 0.01
#define BODY_PLAY 0.02
/* Two bodies that are less deep than this stay so. */
#define BODY_DEPTH 0.2

/* A turning pair is looked at about this often in a step at most, and at least once for each
 * TURN_STRIDE of its thickness that it could close. */
enum { MOST_LOOKS = 512 };
#define TURN_STRIDE 0.05
#define SAME_FACE 0.9 /* The cosine between its normals at two times. */

path_pair pair_paths(const step_context *step, const path *a, const path *b, double now) {
    path_pair pair = {.step = step,
                      .way = {a, b},
                      .now = now,
                      .pose = {path_pose(step, a, now), path_pose(step, b, now)}};
    pair.start = solids_separate(step->bodies->exact, &pair.pose[0], &pair.pose[1]);
    for (int axis = 0; axis < MAX_AXES; axis++)
        pair.travel[axis] = (b->rate[axis] - a->rate[axis]) * (1 - now);
    return pair;
}

static bool found_at(impact_time *found, double time, const separation *between) {
    *found =
        (impact_time){time, {between->normal[0], between->normal[1], between->normal[2]}, false};
    return true;
}

static separation separation_at(const path_pair *pair, double time, solid pose[2]) {
    for (int side = 0; side < 2; side++) pose[side] = path_pose(pair->step, pair->way[side], time);
    return solids_separate(pair->step->bodies->exact, &pose[0], &pose[1]);
}

/* A body that slides into the next tile of a floor gets no deeper than it is in this one: the
 * normal changes before the target is reached. */
static bool keeps_closing(const path_pair *pair, const separation *between, double target,
                          double time) {
    if (target >= 0) return true;
    solid pose[2];
    const separation then = separation_at(pair, time, pose);
    return then.distance <= target || dot3(then.normal, between->normal) > SAME_FACE;
}

/* Conservative advancement (Mirtich). It would never end beside a pair that stays near, so each
 * stride is at least a short one, and the last is taken at the true closing speed. No stride
 * closes by more than `most_unseen`; if that takes too many, the two meet where they have got to.
 */
static bool advance_turning(const path_pair *pair, double target, double most_unseen,
                            impact_time *found) {
    const geometry *exact = pair->step->bodies->exact;
    const path *a = pair->way[0], *b = pair->way[1];
    const double turning = a->turning.most + b->turning.most,
                 rate[MAX_AXES] = {b->rate[0] - a->rate[0], b->rate[1] - a->rate[1],
                                   b->rate[2] - a->rate[2]},
                 fastest = sqrt(dot3(rate, rate)) + turning;
    const double usual_stride =
        real_max(TURN_STRIDE * (solid_thickness(&a->body) + solid_thickness(&b->body)) / fastest,
                 1.0 / MOST_LOOKS);
    solid pose[2] = {pair->pose[0], pair->pose[1]};
    separation between = pair->start;
    double time = pair->now;
    for (int looks = 0;; looks++) {
        const double gap = between.distance - target, straight = -dot3(between.normal, rate),
                     bound = straight + turning;
        if (gap <= 0) return found_at(found, time, &between);
        if (gap > bound * (1 - time)) return false;
        if (looks > 2 * MOST_LOOKS) return found_at(found, time, &between);
        const double stride = real_min(usual_stride, most_unseen / bound);
        if (gap <= 2 * stride * bound) {
            const double closing = straight + turns_closing(exact, &pose[0], &a->turning, &pose[1],
                                                            &b->turning, &between);
            if (gap <= real_min(2 * stride, 1 - time) * closing &&
                keeps_closing(pair, &between, target, time + gap / closing))
                return found_at(found, time + gap / closing, &between);
        }
        time = real_min(time + real_max(gap / bound, stride), 1);
        between = separation_at(pair, time, pose);
    }
}

/* When the two first come within a distance, which may be negative. */
static bool come_within_stride(const path_pair *pair, double target, double most_unseen,
                               impact_time *found) {
    if (pair->way[0]->turning.most + pair->way[1]->turning.most > 0)
        return advance_turning(pair, target, most_unseen, found);
    approach near;
    return solid_advance(pair->step->bodies->exact, &pair->pose[0], &pair->pose[1], pair->travel,
                         &pair->start, target, &near) &&
           found_at(found, pair->now + near.fraction * (1 - pair->now), &near.between);
}

static bool come_within(const path_pair *pair, double target, impact_time *found) {
    return come_within_stride(pair, target, INFINITY, found);
}

/* A pair that is well sunk when one is deflected has had its touch. One that turns may have come so
 * far within a stride. */
static bool has_touched(const path_pair *pair) {
    const path *a = pair->way[0], *b = pair->way[1];
    return a->version + b->version > 0 && a->turning.most + b->turning.most == 0 &&
           pair->start.distance < -SLOP * (solid_thickness(&a->body) + solid_thickness(&b->body)) -
                                      position_noise(pair->pose[0].position, 0);
}

bool find_touch(const path_pair *pair, impact_time *found) {
    return !has_touched(pair) && come_within(pair, 0, found);
}

/* What sets the depths for a pair: the bodies that give way. */
typedef struct tolerances {
    int count;
    bool is_static;
    double thickness, sunk, noise;
    double clearance; /* Where they rest: a small depth, or for thin ones a small gap. */
} tolerances;

static tolerances tolerances_of(const path_pair *pair) {
    double inverse[2];
    inverse_masses(pair->step->bodies, pair->way[0]->ref, pair->way[1]->ref, inverse);
    tolerances limits = {0};
    for (int side = 0; side < 2; side++) {
        const path *way = pair->way[side];
        if (ref_table(way->ref) == STATICS) {
            limits.is_static = true;
            continue;
        }
        limits.noise = real_max(limits.noise,
                                position_noise(pair->pose[side].position,
                                               sqrt(dot3(way->rate, way->rate)) * (1 - pair->now)));
        if (inverse[side] == 0) continue;
        limits.count++;
        limits.thickness += solid_thickness(&way->body);
        limits.sunk = ref_table(pair->way[!side]->ref) == STATICS ? way->sunk.in_statics
                                                                  : way->sunk.in_pushers;
    }
    limits.clearance = limits.noise - SLOP * limits.thickness;
    /* Two bodies keep their sides with no gap, unless rounding can take them past each other. */
    if (limits.count == 2 && limits.thickness > limits.noise / 4)
        limits.clearance = real_min(limits.clearance, 0);
    return limits;
}

/* Sliding needs a little play, which in a wedge would add up from step to step. So past a last
 * line, a body may move only outwards. */
static bool find_wall_blow(const path_pair *pair, const tolerances *limits, impact_time *found) {
    const double start = pair->start.distance,
                 last_line = limits->noise / 4 - LAST_DEPTH * limits->thickness;
    const double play = 0x1p-22 * sqrt(dot3(pair->travel, pair->travel)) + 0x1p-8 * limits->noise +
                        (limits->is_static ? 0 : PUSHER_PLAY * limits->thickness);
    const double level = limits->clearance -
                         real_min(limits->sunk + 2 * limits->noise, MOST_SUNK * limits->thickness),
                 target = real_min(level, start - play);
    /* One that keeps a gap may use most of it up, or it would catch on the next tile. */
    if (start > last_line)
        return come_within_stride(pair,
                                  limits->clearance > 0 ? last_line : real_max(target, last_line),
                                  TURN_STRIDE * real_max(limits->thickness, limits->noise), found);
    /* One that was put inside must be free to leave by any side. */
    if (start < -limits->thickness) return limits->is_static && come_within(pair, target, found);
    found_at(found, pair->now, &pair->start);
    found->crushed = true;
    return dot3(pair->start.normal, pair->travel) < real_min(last_line - start, limits->noise / 2);
}

static bool find_solid_blow(const path_pair *pair, const rule_terms *terms, impact_time *found) {
    const tolerances limits = tolerances_of(pair);
    const double start = pair->start.distance,
                 firmness =
                     firmness_of(terms, (const uint32_t[]){pair->way[0]->ref, pair->way[1]->ref});
    const bool touches = start <= limits.noise && limits.clearance <= 0;
    if (limits.count == 0 || firmness == 0 || (firmness < 1 && start <= limits.noise)) return false;
    if (limits.count == 1 && firmness == 1) return find_wall_blow(pair, &limits, found);
    /* Two with no thickness stop just short, since once they touched they would have no sides. */
    if (!touches)
        return start > limits.noise / 4 &&
               come_within(pair, limits.clearance > 0 ? limits.noise / 4 : 0, found);
    /* Each blow leaves them less play, so that no number of blows takes one through the other. */
    const double depth = real_max(-start, 0),
                 most = depth < BODY_DEPTH * limits.thickness ? BODY_DEPTH : LAST_DEPTH,
                 room = most * limits.thickness - depth;
    return room > 0 &&
           come_within(pair, -depth - real_min(BODY_PLAY * limits.thickness, room / 16), found);
}

bool find_blow(const path_pair *pair, const rule_terms *terms, impact_time *found) {
    return find_solid_blow(pair, terms, found) &&
           !passes_one_way(pair->step->bodies,
                           (const uint32_t[]){pair->way[0]->ref, pair->way[1]->ref}, found->normal,
                           -pair->start.distance, 0);
}

double lost_clearance(const path_pair *pair) {
    const tolerances limits = tolerances_of(pair);
    const bool near_the_line = limits.clearance > 0 ||
                               pair->start.distance <= limits.noise - LAST_DEPTH * limits.thickness;
    return near_the_line ? real_clamp(limits.clearance - pair->start.distance, 0, limits.noise) : 0;
}

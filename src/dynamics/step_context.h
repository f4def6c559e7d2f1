/* What the phases of one step share. */
#ifndef DYNAMICS_STEP_CONTEXT_H
#define DYNAMICS_STEP_CONTEXT_H

#include "../collide/contacts.h"
#include "mass.h"
#include "motion.h"
#include "pair_table.h"
#include "turning.h"

/* Kept impulses, stiffness and softness go by this long a step, so that another `dt` changes
 * neither how deep bodies rest nor how fast they part. */
#define TICK (1.0f / 60)

/* In place of a kept impulse: the solver has nothing to do with this pair. */
#define UNSOLVED (-1.0f)

/* What a pair is to the solver. A wall is whatever does not give way to the other body: a static
 * body, or a pusher, which is kinematic or of higher rank. */
enum { ROLE_NONE, ROLE_BODIES, ROLE_PUSHER, ROLE_STATIC, ROLE_KIND = 3, ROLE_WALL_IS_B = 4 };

/* How deep a mover is in each kind of wall. */
typedef struct wall_depths {
    float in_statics, in_pushers;
} wall_depths;

typedef struct step_context {
    frame_context *frame;
    const scene *bodies;
    const tile_cache *statics;
    const pair_table *last;
    const pair_lookup *lookup;
    motion *moves;
    uint32_t iterations;
    size_t max_contacts;
    float force_scale; /* How many ticks' worth of force the step has. */

    list *pairs; /* Those within the margin. Then, for each of them: */
    float *kept; /* The impulse that it starts from, in a tick; at last, the one for next time. */
    float *impulses;            /* The momentum that it has passed on. */
    float *extras[EXTRA_WORDS]; /* What else it keeps. NULL if nothing turns or has friction. */

    size_t constraint_count; /* The pairs, and then the joints. For each of them: */
    uint8_t *roles;
    const uint32_t *solved[2]; /* The indices of the two bodies that it moves. */
    joint_load *loads;         /* For each joint. */

    wall_depths *sunk;      /* By row. NULL if no mover has a wall. */
    const uint8_t *bounced; /* By row. NULL if none has. */
} step_context;

/* One of the step's pairs. */
typedef struct near_pair {
    uint32_t ref[2];
    separation between;
} near_pair;

static inline near_pair near_pair_at(const step_context *step, size_t i) {
    const list *pairs = step->pairs;
    return (near_pair){
        {scene_ref(step->bodies, list_words(pairs, CONTACT_A)[i]),
         scene_ref(step->bodies, list_words(pairs, CONTACT_B)[i])},
        {-list_floats(pairs, CONTACT_DEPTH)[i],
         {list_floats(pairs, CONTACT_NORMAL)[i], list_floats(pairs, CONTACT_NORMAL + 1)[i],
          step->bodies->axes == 3 ? list_floats(pairs, CONTACT_NORMAL + 2)[i] : 0}}};
}

/* Starts to load what scene_solid reads of the static bodies of some pairs, if there are too many
 * of those to stay in cache. */
static inline void prefetch_statics(const step_context *step, const uint32_t *pairs, size_t count) {
    enum { FEW_STATICS = 1 << 14 };
    if (step->bodies->table[STATICS].count <= FEW_STATICS) return;
    const uint32_t *a = list_words(step->pairs, CONTACT_A), *b = list_words(step->pairs, CONTACT_B);
    const body_place *places = step->bodies->places.data;
    for (size_t k = 0; k < count; k++) {
        PREFETCH(places + a[pairs[k]]);
        PREFETCH(places + b[pairs[k]]);
    }
    for (size_t k = 0; k < count; k++) {
        const uint32_t of_a = places[a[pairs[k]]].ref, of_b = places[b[pairs[k]]].ref,
                       ref = ref_table(of_a) == STATICS ? of_a : of_b;
        if (ref_table(ref) == STATICS) scene_prefetch_solid(step->bodies, ref);
    }
}

/* The rule for two bodies, given by index. */
static inline const rule_terms *terms_between(const scene *bodies, uint32_t a, uint32_t b) {
    return scene_terms(bodies, &bodies->rules.pair[scene_layer(bodies, a)][scene_layer(bodies, b)],
                       a, b);
}

static inline const rule_terms *terms_of_pair(const step_context *step, size_t i) {
    return terms_between(step->bodies, list_words(step->pairs, CONTACT_A)[i],
                         list_words(step->pairs, CONTACT_B)[i]);
}

static inline bool met_last_step(const step_context *step, size_t i) {
    const pair_entry *before =
        pair_find(step->last, step->lookup, list_words(step->pairs, CONTACT_A)[i],
                  list_words(step->pairs, CONTACT_B)[i]);
    return before && before->flags & PAIR_MET;
}

/* A static body's velocity and travel are zero. */
static inline double velocity_along(const step_context *step, uint32_t ref,
                                    const double normal[MAX_AXES]) {
    double speed = 0;
    ref = moved_by(step->bodies, ref);
    for (uint32_t axis = 0;
         ref_table(ref) == MOVERS && axis < MAX_AXES && axis < step->bodies->axes; axis++)
        speed += normal[axis] * motion_velocity(step->moves, axis)[ref_row(ref)];
    return speed;
}

static inline void travel_of(const step_context *step, uint32_t ref, double travel[MAX_AXES]) {
    const scene *bodies = step->bodies;
    const uint32_t moved = moved_by(bodies, ref);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        travel[axis] = ref_table(ref) == MOVERS && axis < bodies->axes
                           ? motion_travel(step->moves, axis)[ref_row(moved)]
                           : 0;
    for (uint32_t axis = 0; moved != ref && axis < MAX_AXES; axis++)
        travel[axis] += part_at(&bodies->parts, scene_index(bodies, ref))->drift[axis];
}

/* As the step has it so far. A part has its root's share of any change. */
static inline turn step_turn(const step_context *step, uint32_t ref) {
    const scene *bodies = step->bodies;
    if (!scene_has_spin(bodies) || ref_table(ref) == STATICS) return (turn){0};
    const motion *moves = step->moves;
    const uint32_t moved = moved_by(bodies, ref), row = ref_row(moved);
    vec3 radians = bodies->axes == 2
                       ? (vec3){0, 0, motion_turn(moves)[row]}
                       : vec3_scale((vec3){motion_spin(moves, 0)[row], motion_spin(moves, 1)[row],
                                           motion_spin(moves, 2)[row]},
                                    moves->dt);
    const part_node *node = part_find(&bodies->parts, scene_index(bodies, ref));
    if (node)
        radians = vec3_step(
            radians,
            vec3_sub(vec3_from_floats(node->spin), body_vector(bodies, moved, COLUMN_SPIN)),
            moves->dt);
    return vec3_dot(radians, radians) > 0 || body_turns(bodies, ref) ? turn_by(bodies, ref, radians)
                                                                     : (turn){0};
}

/* Of b, as a sees it. */
static inline void relative_travel(const step_context *step, const uint32_t ref[2],
                                   double travel[MAX_AXES]) {
    double of_a[MAX_AXES];
    travel_of(step, ref[0], of_a);
    travel_of(step, ref[1], travel);
    for (int axis = 0; axis < MAX_AXES; axis++) travel[axis] -= of_a[axis];
}

#endif

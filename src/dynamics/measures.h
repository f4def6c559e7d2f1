/* The sizes, masses and tolerances by which a step treats bodies. */
#ifndef DYNAMICS_MEASURES_H
#define DYNAMICS_MEASURES_H

#include "../collide/scene.h"

#include <math.h>

/* Bodies rest sunk by up to this share of the smaller one's size, so that their contact lasts. */
#define SLOP 0.01f
/* Two bodies nearer than this share of it have not really parted. */
#define RESTING_GAP 0.1

/* The body that a push on this one moves: its root, if it is part of a dynamic whole. */
static inline uint32_t moved_by(const scene *bodies, uint32_t ref) {
    if (!bodies->parts.count || scene_word(bodies, ref, COLUMN_MOTION) != SWATH_DYNAMIC) return ref;
    return scene_ref(bodies, part_root(&bodies->parts, scene_index(bodies, ref)));
}

/* Of its whole, during a step. Zero for a body that is never pushed, or sleeps. */
static inline float inverse_mass(const scene *bodies, uint32_t ref) {
    if (!is_awake_dynamic(bodies, ref)) return 0;
    const part_node *node =
        bodies->parts.count ? part_find(&bodies->parts, scene_index(bodies, ref)) : NULL;
    return 1 / (node ? part_at(&bodies->parts, node->root)->mass
                     : scene_float(bodies, ref, COLUMN_MASS));
}

/* How readily each of two bodies gives way to the other: not at all to one of lower rank. */
static inline void inverse_masses(const scene *bodies, uint32_t ref_a, uint32_t ref_b,
                                  double inverse[2]) {
    inverse[0] = inverse_mass(bodies, ref_a), inverse[1] = inverse_mass(bodies, ref_b);
    const uint32_t rank_a = scene_word(bodies, moved_by(bodies, ref_a), COLUMN_RANK),
                   rank_b = scene_word(bodies, moved_by(bodies, ref_b), COLUMN_RANK);
    if (rank_a != rank_b && inverse[0] > 0 && inverse[1] > 0) inverse[rank_a < rank_b] = 0;
}

/* Half of a body's least width. */
static inline double solid_thickness(const solid *body) {
    return body->radius + (body->core ? body->scale * body->core->thickness : 0);
}

static inline const outline *body_core(const scene *bodies, uint32_t ref) {
    return scene_outline(bodies, scene_word(bodies, ref, COLUMN_SHAPE));
}

static inline float body_thickness(const scene *bodies, uint32_t ref) {
    return scene_float(bodies, ref, COLUMN_RADIUS) + body_measures(bodies, ref).thickness;
}

static inline float body_size(const scene *bodies, uint32_t ref) {
    return shape_size(body_measures(bodies, ref), scene_float(bodies, ref, COLUMN_RADIUS));
}

/* The smaller size of two, of which a point's and a static body's do not count. */
static inline float pair_size(const scene *bodies, uint32_t ref_a, uint32_t ref_b) {
    const float a = ref_table(ref_a) == STATICS ? 0 : body_size(bodies, ref_a),
                b = ref_table(ref_b) == STATICS ? 0 : body_size(bodies, ref_b);
    return a > 0 && b > 0 ? (a < b ? a : b) : a + b;
}

/* A little more than storing a position in single precision can move it, after this travel. */
static inline double position_noise(const double position[MAX_AXES], double travel) {
    return 0x1p-21 * (fabs(position[0]) + fabs(position[1]) + fabs(position[2]) + travel);
}

static inline double resting_gap(const scene *bodies, uint32_t ref_a, uint32_t ref_b,
                                 const solid *a, const solid *b) {
    const double noise = real_max(position_noise(a->position, 0), position_noise(b->position, 0));
    return RESTING_GAP * real_min(body_size(bodies, ref_a), body_size(bodies, ref_b)) + 4 * noise;
}

#endif

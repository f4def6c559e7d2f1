/* The bodies, shapes and rules of a world, as the code below it reads them. */
#ifndef COLLIDE_SCENE_H
#define COLLIDE_SCENE_H

#include "../core/numbers.h"
#include "../geometry/geometry.h"
#include "joint_table.h"
#include "part_table.h"

#include <swath/swath.h>

/* Every column holds one 32-bit word a body. Their order means nothing, except that the parts of
 * one quantity follow each other. world/columns.c has the properties of each. */
enum {
    COLUMN_POSITION = 0,
    COLUMN_RADIUS = COLUMN_POSITION + MAX_AXES,
    COLUMN_TAG,
    COLUMN_SHAPE,    /* A shape word. */
    COLUMN_ROTATION, /* Four, as in a solid. */
    COLUMN_ANGLE = COLUMN_ROTATION + 4,
    COLUMN_OWNER,
    COLUMN_MOTION,
    COLUMN_VELOCITY,
    COLUMN_MASS = COLUMN_VELOCITY + MAX_AXES,
    COLUMN_DAMPING,
    COLUMN_SPIN,                               /* Angular velocity. 2D has only the third. */
    COLUMN_USER_DATA = COLUMN_SPIN + MAX_AXES, /* The low word, then the high one. */
    COLUMN_TARGET_VELOCITY = COLUMN_USER_DATA + 2,
    COLUMN_MAX_ACCELERATION = COLUMN_TARGET_VELOCITY + MAX_AXES,
    COLUMN_GRAVITY_SCALE,
    COLUMN_RANK,
    COLUMN_FLAGS,
    COLUMN_SCALE,
    COLUMN_INERTIA,
    COLUMN_ANGULAR_DAMPING,
    COLUMN_GRIP,
    COLUMN_REST_TIME, /* For how long a body that may sleep has been still. */
    /* Derived for a step, and zero but for a body that turns: the centre of mass of its whole in
     * its own frame, and the reciprocal of the radius of gyration. */
    COLUMN_CENTRE,
    COLUMN_INVERSE_GYRATION = COLUMN_CENTRE + 2,
    COLUMN_COUNT
};

typedef uint64_t column_mask;
_Static_assert(COLUMN_COUNT <= 64, "a column_mask has a bit for each");

/* The bits of `count` columns from `first` on. */
#define COLUMN_BITS(first, count) ((((column_mask)1 << (count)) - 1) << (first))

/* Bodies packed into rows, in no special order. A column that was never set has no data. */
typedef struct body_table {
    size_t count, shaped;
    size_t on_layer[SWATH_LAYERS];
    ARRAY(swath_id) ids;
    word_array column[COLUMN_COUNT];
} body_table;

/* A dynamic body is among the statics while it sleeps. */
enum { MOVERS, STATICS, TABLE_COUNT };

static inline uint32_t table_of_motion(uint32_t motion) {
    return motion == SWATH_STATIC ? STATICS : MOVERS;
}

/* Where the body with an index is. */
typedef struct body_place {
    uint32_t generation; /* The high half of its id, or of its last one. */
    uint32_t ref;        /* Or NO_REF. */
} body_place;

/* A ref is a body's row and its table, in one word. */
enum { TABLE_BITS = 2 };
#define NO_REF UINT32_MAX

typedef struct rule_terms {
    uint32_t actions; /* Zero for SWATH_IGNORE. */
    float restitution, softness, friction;
} rule_terms;

/* For bodies of different owners, and of the same. */
typedef struct rule {
    rule_terms by_owner[2];
    bool minds_owners; /* Whether those differ. */
} rule;

typedef struct rule_table {
    rule pair[SWATH_LAYERS][SWATH_LAYERS];
    uint32_t meets[SWATH_LAYERS];   /* For each layer, those that it does not wholly ignore... */
    uint32_t classes[SWATH_LAYERS]; /* ...and those that meet the same ones. */
    uint32_t separates[SWATH_LAYERS], swept[SWATH_LAYERS]; /* As `meets`, for one action. */
    uint32_t asked;                                        /* The actions of all rules together. */
    bool has_friction;                                     /* Some rule has. */
} rule_table;

/* From its outline, for loops over all bodies. The point's are zero. */
typedef struct shape_measures {
    float thickness, extent;
    float reach; /* From the position to the farthest corner, or a hair more. */
} shape_measures;

INTERNAL shape_measures outline_measures(const outline *core, uint32_t axes);

typedef struct scene {
    uint32_t axes;
    const geometry *exact;
    body_table table[TABLE_COUNT];
    column_mask columns;             /* Those that have data. */
    uint32_t defaults[COLUMN_COUNT]; /* The value of a column that has none. */
    size_t index_limit;
    ARRAY(body_place) places; /* By index. */
    ARRAY(shape_line) lines;  /* By shape slot. */
    ARRAY(outline *) outlines;
    ARRAY(shape_measures) measures;
    rule_table rules;
    part_table parts;
    joint_table joints;
    uint32_t
        flags_seen; /* Every flag that a body has, and perhaps others. No result depends on it. */
    bool any_turns; /* Derived for a step: some mover has an inverse gyration. */
} scene;

static inline uint32_t *table_words(const body_table *table, uint32_t column) {
    return table->column[column].data;
}

static inline float *table_floats(const body_table *table, uint32_t column) {
    return table->column[column].raw.data;
}

static inline uint32_t make_ref(uint32_t table, size_t row) {
    return (uint32_t)row << TABLE_BITS | table;
}

static inline uint32_t ref_table(uint32_t ref) {
    return ref & ((1 << TABLE_BITS) - 1);
}

static inline uint32_t ref_row(uint32_t ref) {
    return ref >> TABLE_BITS;
}

static inline uint32_t scene_ref(const scene *bodies, uint32_t index) {
    ASSERT(index < bodies->index_limit);
    return bodies->places.data[index].ref;
}

static inline uint32_t scene_word(const scene *bodies, uint32_t ref, uint32_t column) {
    ASSERT(ref != NO_REF && ref_row(ref) < bodies->table[ref_table(ref)].count);
    const uint32_t *words = table_words(&bodies->table[ref_table(ref)], column);
    return words ? words[ref_row(ref)] : bodies->defaults[column];
}

static inline float scene_float(const scene *bodies, uint32_t ref, uint32_t column) {
    return word_to_float(scene_word(bodies, ref, column));
}

static inline uint32_t scene_index(const scene *bodies, uint32_t ref) {
    return tag_index(scene_word(bodies, ref, COLUMN_TAG));
}

static inline bool is_static_body(const scene *bodies, uint32_t ref) {
    return ref_table(ref) == STATICS && scene_word(bodies, ref, COLUMN_MOTION) == SWATH_STATIC;
}

static inline bool is_sleeper(const scene *bodies, uint32_t ref) {
    return ref_table(ref) == STATICS && scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC;
}

static inline bool is_awake_dynamic(const scene *bodies, uint32_t ref) {
    return ref_table(ref) == MOVERS && scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC;
}

/* A column that has no data keeps its default. */
static inline void scene_put(const scene *bodies, uint32_t ref, uint32_t column, float value) {
    float *values = table_floats(&bodies->table[ref_table(ref)], column);
    if (values) values[ref_row(ref)] = value;
}

static inline uint32_t scene_layer(const scene *bodies, uint32_t index) {
    return tag_layer(scene_word(bodies, scene_ref(bodies, index), COLUMN_TAG));
}

/* With no more than a few shapes, they stay in cache and need no prefetching. */
static inline bool scene_has_many_shapes(const scene *bodies) {
    return ARRAY_ROOM(&bodies->lines) > 1024;
}

/* NULL for the point. */
static inline const outline *scene_outline(const scene *bodies, uint32_t shape_word) {
    return bodies->outlines.data[shape_word >> SHAPE_SLOT_SHIFT];
}

static inline bool scene_has(const scene *bodies, uint32_t column) {
    return bodies->columns >> column & 1;
}

static inline shape_measures scaled_measures(const scene *bodies, uint32_t shape_word,
                                             float scale) {
    const shape_measures core = bodies->measures.data[shape_word >> SHAPE_SLOT_SHIFT];
    return (shape_measures){core.thickness * scale, core.extent * scale, core.reach * scale};
}

static inline shape_measures body_measures(const scene *bodies, uint32_t ref) {
    return scaled_measures(bodies, scene_word(bodies, ref, COLUMN_SHAPE),
                           scene_float(bodies, ref, COLUMN_SCALE));
}

/* Records have no word for it, so that a world without scales does not carry one. */
static inline float record_scale(const scene *bodies, const uint32_t *item) {
    if (!scene_has(bodies, COLUMN_SCALE)) return 1;
    /* A stale record may be of a body that is gone. */
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]),
                   ref = index < bodies->index_limit ? scene_ref(bodies, index) : NO_REF;
    return ref == NO_REF ? 1 : scene_float(bodies, ref, COLUMN_SCALE);
}

/* What margins, slop and gaps are measured against: half of a body's least width, or half of its
 * length if it has no width. */
static inline float shape_size(shape_measures core, float radius) {
    const float thickness = radius + core.thickness;
    return thickness > 0 ? thickness : core.extent;
}

static inline float record_size(const scene *bodies, const uint32_t *item) {
    const uint32_t axes = bodies->axes;
    const float radius = word_to_float(item[record_radius(axes)]);
    if (!(item[record_tag(axes)] & TAG_SHAPED)) return radius;
    return shape_size(scaled_measures(bodies, item[record_shape(axes)], record_scale(bodies, item)),
                      radius);
}

/* Its actions for any owners. */
static inline uint32_t rule_actions(const rule *both) {
    return both->by_owner[0].actions | both->by_owner[1].actions;
}

static inline bool rule_has_friction(const rule *both) {
    return both->by_owner[0].friction + both->by_owner[1].friction > 0;
}

/* Whether two bodies never meet, whatever their rule: they are of one whole, or are joined. A joint
 * on a root counts for its parts. */
static inline bool pair_is_excluded(const scene *bodies, uint32_t a, uint32_t b) {
    const joint_table *joints = &bodies->joints;
    if (excluded_by_joint(joints, a, b)) return true;
    if (!bodies->parts.count) return false;
    const uint32_t root_a = part_root(&bodies->parts, a), root_b = part_root(&bodies->parts, b);
    return root_a == root_b ||
           ((root_a != a || root_b != b) &&
            (excluded_by_joint(joints, root_a, root_b) || excluded_by_joint(joints, a, root_b) ||
             excluded_by_joint(joints, root_a, b)));
}

static inline bool scene_may_exclude_pairs(const scene *bodies) {
    return bodies->parts.count || bodies->joints.count;
}

/* The part of a rule that applies to two bodies, given by index. */
static inline const rule_terms *scene_terms(const scene *bodies, const rule *both, uint32_t a,
                                            uint32_t b) {
    static const rule_terms ignored = {0};
    if (pair_is_excluded(bodies, a, b)) return &ignored;
    if (!both->minds_owners) return &both->by_owner[0];
    uint32_t owner = scene_word(bodies, scene_ref(bodies, a), COLUMN_OWNER);
    return &both->by_owner[owner &&
                           owner == scene_word(bodies, scene_ref(bodies, b), COLUMN_OWNER)];
}

/* For each layer, finds those that meet the same layers as it does. */
INTERNAL void classify_layers(const uint32_t meets[SWATH_LAYERS], uint32_t classes[SWATH_LAYERS]);

INTERNAL uint32_t table_layers(const body_table *table);
INTERNAL solid scene_solid(const scene *bodies, uint32_t ref);
/* Starts to load what that reads. */
INTERNAL void scene_prefetch_solid(const scene *bodies, uint32_t ref);
/* `item` is a record past its header. */
INTERNAL solid record_solid(const scene *bodies, const uint32_t *item);

#endif

/* How bodies, shapes and contacts look to the kernels. */
#ifndef KERNELS_BODY_DATA_H
#define KERNELS_BODY_DATA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_AXES = 3,
    /* The widest vector, and the width of the sweep. Every array that a kernel is given has room
     * for this many more elements than it holds, so no kernel needs a loop for its tail. */
    BLOCK = 16
};

/* A tag names a body: layer, then index, then whether it has a shape. Body a of a contact is the
 * one with the lower tag. */
enum { TAG_SHAPED = 1, TAG_INDEX_SHIFT = 1, TAG_LAYER_SHIFT = 26 };

static inline uint32_t tag_make(uint32_t layer, uint32_t index) {
    return layer << TAG_LAYER_SHIFT | index << TAG_INDEX_SHIFT;
}

static inline uint32_t tag_index(uint32_t tag) {
    return (tag & ((1u << TAG_LAYER_SHIFT) - 1)) >> TAG_INDEX_SHIFT;
}

static inline uint32_t tag_layer(uint32_t tag) {
    return tag >> TAG_LAYER_SHIFT;
}

/* A shape word is a shape's slot above five bits of traits, which each dimension defines. Slot
 * zero is the point at the origin, and its word is zero. */
enum { SHAPE_SLOT_SHIFT = 5, SHAPE_LINE_WORDS = 16 };

/* What the kernels need of a shape, in one cache line. Each dimension defines its contents. */
typedef struct shape_line {
    uint32_t words[SHAPE_LINE_WORDS];
} shape_line;

/* In 2D a line holds eight corners as x, y, counter-clockwise, the last repeated to fill it. */
enum {
    POLYGON_CORNERS = 8,
    POLYGON_LAST_CORNER = 7, /* A mask: the number of corners, less one. */
    POLYGON_SHARP = 8,       /* Has a corner so sharp that a small gap can be a long way. */
    POLYGON_ENCLOSED = 16,   /* The line only encloses the shape, so it can only rule pairs out. */
    POLYGON_MINUTE = POLYGON_SHARP | POLYGON_ENCLOSED /* Too small even for that. */
};

/* A body's record in a tile, in 32-bit words. A body without a shape ends after its tag.
 *
 *   2D   x y radius tag     shape cos sin
 *   3D   x y z radius tag   shape qx qy qz qw */
static inline uint32_t record_radius(uint32_t axes) {
    return axes;
}

static inline uint32_t record_tag(uint32_t axes) {
    return axes + 1;
}

static inline uint32_t record_shape(uint32_t axes) {
    return axes + 2;
}

static inline uint32_t record_rotation(uint32_t axes) {
    return axes + 3;
}

static inline uint32_t rotation_words(uint32_t axes) {
    return axes == 2 ? 2 : 4;
}

/* A run of bodies, and where the bounds of their cores go: the radius is not included. */
typedef struct bounds_job {
    size_t count;
    const shape_line *lines;
    const uint32_t *shape;
    const float *position[MAX_AXES], *rotation[4];
    const float *scale; /* NULL for ones. */
    float *low[MAX_AXES], *high[MAX_AXES];
} bounds_job;

/* A batch is handed on once it holds BATCH pairs, which it passes by less than four blocks. */
enum { BATCH = 1024, BATCH_ROOM = BATCH + 5 * BLOCK, BATCH_MARKS = BATCH_ROOM / 4 };

/* Pairs of records: records_a + a[i] with records_b + b[i]. The BLOCK entries past `count` also
 * name records when a narrow-phase kernel gets them. */
typedef struct pair_batch {
    const uint32_t *records_a, *records_b;
    size_t count;
    uint32_t a[BATCH_ROOM], b[BATCH_ROOM];
} pair_batch;

/* Contacts, with their bodies as tags. */
typedef struct contact_batch {
    size_t count;
    uint32_t a[BATCH_ROOM], b[BATCH_ROOM];
    float normal[MAX_AXES][BATCH_ROOM], depth[BATCH_ROOM];
} contact_batch;

/* Pairs by which of their bodies have a shape. Once sorted, a lone shape is always body a. */
enum { SPHERE_SPHERE, SHAPE_SPHERE, SPHERE_SHAPE, SHAPE_SHAPE, PAIR_KINDS };

/* A bit for each lane of a vector, of which the narrowest has four. */
typedef uint16_t row_mark;

/* A pair is unsure if single precision cannot decide it. */
typedef struct pair_marks {
    row_mark touching[BATCH_MARKS], unsure[BATCH_MARKS];
} pair_marks;

/* What would take too much of a fiber's stack. */
enum { NARROW_SCRATCH_WORDS = 3 * BATCH_ROOM };

/* A narrow-phase kernel marks the pairs, and writes a row for each past the end of `contacts`.
 * pack_results then keeps those that touch. */
typedef struct narrow_job {
    const pair_batch *pairs;
    const shape_line *lines;
    contact_batch *contacts;
    pair_marks *marks;
    void *scratch; /* NARROW_SCRATCH_WORDS */
    /* Pairs that are apart by up to a margin are kept too, with minus the gap along their normal
     * for a depth. For two spheres it is a share of the smaller radius, or of a's if b is static.
     */
    const float *margins;   /* For each pair with a shape; NULL for none. */
    const float *scales[2]; /* Of each pair's two shapes; NULL for ones. */
    float sphere_margin;
    bool b_is_static;
} narrow_job;

/* A shape's measures begin with its thickness and its extent. */
enum { MEASURES_WORDS = 3 };

/* One body of each pair of a batch. */
typedef struct margin_side {
    const struct item_layout *layout;
    const uint32_t *records, *at;
    const float *scales; /* NULL for ones. */
    bool has_shapes;     /* All of them have, or none. */
} margin_side;

/* A margin is a share of the smaller body's size, or of the first one's if the second is static. */
typedef struct margin_job {
    size_t count;
    margin_side side[2];
    const uint32_t *measures; /* By shape slot. */
    float share;
    bool second_is_static;
    float *margins;
} margin_job;

typedef void narrow_kernel(const narrow_job *job);

/* The kernels that are written once for each number of dimensions. */
typedef struct shape_kernels {
    void (*bounds)(const bounds_job *job);
    narrow_kernel *shape_sphere; /* a has a shape, and b has none. */
    narrow_kernel *shape_shape;
} shape_kernels;

#endif

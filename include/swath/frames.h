/* Frames, and the contacts that they find. */
#ifndef SWATH_FRAMES_H
#define SWATH_FRAMES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Containment is closed: a body that touches the other's rim from within lies in it. */
enum { SWATH_A_IN_B = 1 << 0, SWATH_B_IN_A = 1 << 1 };

/** The most points that one contact has. A 2D contact has one or two. */
#define SWATH_CONTACT_POINTS 4

/** Where two bodies touch: midway between their surfaces, in world coordinates. */
typedef struct swath_point {
    float x, y, z; /**< z is zero in 2D. */
    float depth;   /**< The overlap here, along the contact's normal; never negative. */
} swath_point;

/** The pairs that touch, each once. They are grouped by layer pair, and within a group their order
 * depends only on the calls made so far. Body a has the lower layer, or else the lower index.
 * Shapes are closed: just touching is a contact of depth 0. Moving b by normal * depth is the
 * shortest move that leaves the two just touching. With a count of zero, any array may be NULL. */
typedef struct swath_contacts {
    size_t count;
    const uint32_t *a, *b;                       /**< Body indices. */
    const float *normal_x, *normal_y, *normal_z; /**< Unit length; normal_z is NULL in 2D. */
    const float *depth;
    /** SWATH_A_IN_B and SWATH_B_IN_A. NULL unless some rule asks for SWATH_CONTAINMENT, and zero
     * for a contact whose rule does not. */
    const uint8_t *containment;
    /** Contact i has `point_count[i]` points, from `points[i * SWATH_CONTACT_POINTS]` on. Both are
     * NULL unless some rule asks for SWATH_POINTS; a contact whose rule does not has none. */
    const uint8_t *point_count;
    const swath_point *points;
} swath_contacts;

/** Finds the contacts of the bodies where they stand. Moves nothing. */
SWATH_API swath_status swath_detect(swath_world *world);

/** The last frame's contacts, owned by the world. They stay valid while bodies are added, changed
 * and removed, until the next swath_detect or swath_step that succeeds. Before the first frame
 * there are none. NULL only for a NULL world. */
SWATH_API const swath_contacts *swath_get_contacts(const swath_world *world);

/** The entries from `first` up to, but not including, `end`. */
typedef struct swath_range {
    size_t first, end;
} swath_range;

/** The lists that are grouped by layer pair. */
enum { SWATH_CONTACTS = 0 };

/** Finds the part of one of the last frame's lists that belongs to two layers, in either order. */
SWATH_API swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                                       uint32_t layer_b, swath_range *range);

#ifdef __cplusplus
}
#endif

#endif

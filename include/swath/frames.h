/* Frames, and the contacts, events and impacts that they find. */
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

/** Where two bodies touch: midway between their surfaces, in world coordinates. It never grows. */
typedef struct swath_point {
    float x, y, z; /**< z is zero in 2D. */
    float depth;   /**< The overlap here, along the contact's normal; never negative. */
} swath_point;

/** The pairs that touch, each once. They are grouped by layer pair, and within a group their order
 * depends only on the calls made so far. Body a has the lower layer, or else the lower index.
 * Shapes are closed: just touching is a contact of depth 0. Moving b by normal * depth is the
 * shortest move that leaves the two just touching. With a count of zero, any array may be NULL.
 *
 * After swath_step they are the pairs that touched as it began, and also those that were apart and
 * passed momentum during it. Such a pair has depth 0, and the normal of that momentum. */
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
    /** After swath_step: the momentum that the contact gave b along the normal, and took from a.
     * Zero if its rule does not separate. NULL after swath_detect. */
    const float *impulse;
} swath_contacts;

/** Finds the contacts and events of the bodies where they stand. Moves nothing. */
SWATH_API swath_status swath_detect(swath_world *world);

/** Advances positions, rotations and velocities by `dt` seconds, keeping apart the bodies whose
 * rule says so, and finds the step's contacts, events and impacts. Friction is the rule's, and
 * contacts and joints turn only bodies with SWATH_TURNS. Bodies rest slightly sunk into each other.
 * No speed or pressure takes a dynamic body through a static one that it separates from. One with
 * no thickness stops a hair short of it, and has its contact all the same.
 *
 * `dt` must be finite and not negative; zero moves nothing. A step that would take a position or a
 * velocity past SWATH_MAX_VALUE is SWATH_LIMIT_EXCEEDED. */
SWATH_API swath_status swath_step(swath_world *world, float dt);

typedef struct swath_physics {
    size_t struct_size;
    float gravity_x, gravity_y, gravity_z; /**< Times each dynamic body's `gravity_scale`. */
    /** The solver's effort, up to 1000: about how many passes it makes over a crowd under load.
     * More make crowds and stacks stiffer, and take longer. Default: 12. */
    uint32_t iterations;
} swath_physics;

/** Replaces all the settings of swath_step. In 2D, `gravity_z` must be zero. */
SWATH_API swath_status swath_set_physics(swath_world *world, const swath_physics *physics);

/** Fills in the settings in use, defaults included; the caller sets `struct_size`. */
SWATH_API swath_status swath_get_physics(const swath_world *world, swath_physics *physics);

/** The last frame's contacts, owned by the world. They stay valid while bodies are added, changed
 * and removed, until the next frame. Before the first frame there are none. NULL only for a NULL
 * world. */
SWATH_API const swath_contacts *swath_get_contacts(const swath_world *world);

/** In an end event: the body was removed. Its index has not been given to another body yet. */
enum { SWATH_A_REMOVED = 1 << 0, SWATH_B_REMOVED = 1 << 1 };

/** Pairs whose rule asks for SWATH_EVENTS, sorted by layer pair, then by a, then by b.
 *
 * A pair begins in the first frame that finds a contact or an impact for it, and ends in the first
 * that finds neither. One that is being kept apart ends only once the gap is more than a twentieth
 * of the thinner body's width, so that resting contacts do not flicker. A pair also ends when a
 * body is removed or changes its layer, or when its rule stops asking for events. */
typedef struct swath_events {
    size_t count;
    const uint32_t *a, *b; /**< Body indices, as in swath_contacts. */
    const uint32_t *flags; /**< SWATH_A_REMOVED and SWATH_B_REMOVED; zero in a begin event. */
} swath_events;

/** The last frame's events. They last as its contacts do. NULL only for a NULL world. */
SWATH_API const swath_events *swath_get_begin_events(const swath_world *world);
SWATH_API const swath_events *swath_get_end_events(const swath_world *world);

/** Pairs whose rule asks for SWATH_SWEPT, and that met during a step: all in the order of time, and
 * so in that order for each bullet. A pair that stays in touch from one step into the next is not
 * listed again, and one that meets twice in a step is listed for the first time. Bodies turn as
 * they go, and move in straight lines from one blow to the next. */
typedef struct swath_impacts {
    size_t count;
    const uint32_t *a, *b; /**< Body indices, as in swath_contacts. */
    const float *time;     /**< Seconds into the step; zero if they touched as it began. */
    const float *normal_x, *normal_y, *normal_z; /**< At that time, as in swath_contacts. */
    /** The momentum that the two passed to each other in the whole step, as in swath_contacts. */
    const float *impulse;
    const float *point_x, *point_y, *point_z; /**< Where they first touch; z is NULL in 2D. */
    const uint8_t *layer_a, *layer_b;
} swath_impacts;

/** The last frame's impacts; swath_detect has none. They last as its contacts do. NULL only for a
 * NULL world. */
SWATH_API const swath_impacts *swath_get_impacts(const swath_world *world);

/** The entries from `first` up to, but not including, `end`. It never grows. */
typedef struct swath_range {
    size_t first, end;
} swath_range;

/** The lists that are grouped by layer pair. */
enum { SWATH_CONTACTS = 0, SWATH_BEGIN_EVENTS = 1, SWATH_END_EVENTS = 2 };

/** Finds the part of one of the last frame's lists that belongs to two layers, in either order.
 * `list` is one of the three above. Where the two have no entries, `first` equals `end`. */
SWATH_API swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                                       uint32_t layer_b, swath_range *range);

#ifdef __cplusplus
}
#endif

#endif

/* Queries: what is here, what is nearest, and what is in the way; thousands in a call. */
#ifndef SWATH_QUERY_H
#define SWATH_QUERY_H

#include "pairs.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Owns the scratch memory and the results of queries on one world. One thread at a time may use
 * it; threads that each have their own may query the world at once.
 *
 * Queries see the bodies as they are now, with or without a frame since they changed, and are not
 * bound by rules. They change nothing that a frame finds, and their hits depend only on the world's
 * state. */
typedef struct swath_query swath_query;

/** It uses the world's threads and allocator. Using it on another world is SWATH_INVALID_ARGUMENT.
 * On failure `*query` is left as it was. */
SWATH_API swath_status swath_create_query(const swath_world *world, swath_query **query);

/** May come before or after swath_destroy of its world, but calls that world's `release` with its
 * `user` either way. NULL is ignored. */
SWATH_API void swath_destroy_query(swath_query *query);

enum {
    /** A cast passes over a body that it touches at the start, unless it moves further into it. If
     * it rests on a wall, sunk by up to a tenth of half its least width, it also passes over the
     * walls that lie wholly behind that surface, such as the next tiles of a floor. Walls are as in
     * swath_query_casts. Other queries ignore this flag. */
    SWATH_ENTERING = 1 << 0
};

/** Which bodies a call may find. NULL is the default. */
typedef struct swath_filter {
    size_t struct_size;
    uint32_t layers;   /**< Bit n for layer n. Zero means all, not none. */
    uint32_t max_hits; /**< For each query of the call. Zero means no limit. */
    /** One id for each query, packed: a body that it does not find, such as the one that asks, nor
     * any other part of its whole. A zero or stale id skips nothing. */
    const swath_id *skip;
    uint64_t flags; /**< SWATH_ENTERING or zero. Any other bit is SWATH_UNSUPPORTED. */
} swath_filter;

/** Query q of the call has the hits from `first[q]` up to, but not including, `first[q + 1]`. The
 * swath_query owns them until its next call that succeeds. More than the world's `max_contacts` in
 * one call is SWATH_LIMIT_EXCEEDED. With a count of zero, any array but `first` may be NULL. */
typedef struct swath_hits {
    size_t count;
    const uint32_t *first;
    const uint32_t *body;  /**< Body indices. */
    const float *distance; /**< To the body's surface, zero from within. NULL except for nearest. */
    /* The rest are NULL except for casts, and z is NULL in 2D. */
    const float *fraction; /**< Of the travel, from 0 to 1; zero if the two touch at the start. */
    const float *point_x, *point_y, *point_z;    /**< Where they first touch. */
    const float *normal_x, *normal_y, *normal_z; /**< Unit length, out of the body that is hit. */
} swath_hits;

/** Finds the bodies whose shapes touch each box, by rising index. With `max_hits`, those with
 * the lowest indices. */
SWATH_API swath_status swath_query_boxes(const swath_world *world, swath_query *query, size_t count,
                                         const swath_boxes *boxes, const swath_filter *filter,
                                         const swath_hits **hits);

/** The same for placed shapes, of whose columns position, rotation, radius, shape and scale
 * matter. A position alone is a point, and with a radius it is a circle or a sphere. */
SWATH_API swath_status swath_query_shapes(const swath_world *world, swath_query *query,
                                          size_t count, const swath_bodies *shapes,
                                          const swath_filter *filter, const swath_hits **hits);

/** Finds the bodies whose surface is within `radius` of each position, nearest first, and equally
 * near ones by rising index; so `max_hits` is k, for the k nearest. `places` must have a radius
 * column, and no shape. */
SWATH_API swath_status swath_query_nearest(const swath_world *world, swath_query *query,
                                           size_t count, const swath_bodies *places,
                                           const swath_filter *filter, const swath_hits **hits);

/** Moves each placed shape by its velocity columns, as if for one second and without turning, and
 * finds the bodies that it meets: in that order, and at equal fractions by rising index. So a point
 * casts a ray, and a `max_hits` of 1 gives the first hit. The bodies stand still.
 *
 * Walls that touch or overlap act as one solid: a first hit on a seam has the normal of their
 * common surface, never that of a hidden face. Walls are static bodies, and kinematic ones that
 * have the same velocity and do not turn. Those that the filter leaves out hide nothing. */
SWATH_API swath_status swath_query_casts(const swath_world *world, swath_query *query, size_t count,
                                         const swath_bodies *shapes, const swath_filter *filter,
                                         const swath_hits **hits);

#ifdef __cplusplus
}
#endif

#endif

/* Walls that touch act as one solid in a cast. A wall is a body that is never pushed and does not
 * turn, and two join if they have the same velocity. */
#ifndef QUERY_CAST_SEAMS_H
#define QUERY_CAST_SEAMS_H

#include "query_batch.h"

/* Where a cast's shape touches a body. */
typedef struct cast_touch {
    uint32_t query, index;
    const solid *body, *mover;
    double fraction;
    const double *point;
} cast_touch;

/* Replaces the normal of a face that other walls hide by that of their common surface. It probes
 * the tiles, so no other probe may be under way; the same goes for find_footing. */
INTERNAL void mend_seam_normal(query_batch *batch, const cast_touch *touch,
                               double normal[MAX_AXES]);

/* Notes the surfaces that a cast rests on at its start. */
INTERNAL void find_footing(query_batch *batch, uint32_t query);

/* Whether a cast with SWATH_ENTERING passes over a body that it meets. `at_start` says that the two
 * touch at fraction zero. */
INTERNAL bool cast_passes_over(const query_batch *batch, uint32_t query, const uint32_t *item,
                               bool at_start);

#endif

/* Walls that touch and move together act as one solid in a cast. */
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

/* Replaces the normal of a face that other walls hide by that of their common surface. */
INTERNAL void mend_seam_normal(query_batch *batch, const cast_touch *touch,
                               double normal[MAX_AXES]);

/* Notes the surfaces that a cast rests on at its start. */
INTERNAL void find_footing(query_batch *batch, uint32_t query);

/* Whether a cast with SWATH_ENTERING passes over a body that it meets. `at_start` says that the two
 * touch at fraction zero. */
INTERNAL bool cast_passes_over(const query_batch *batch, uint32_t query, const uint32_t *item,
                               bool at_start);

#endif

/* Seeded random queries of every kind on a scene. */
#ifndef TESTS_INQUIRY_H
#define TESTS_INQUIRY_H

#include "scene.h"

typedef enum inquiry_kind { BY_BOX, BY_SHAPE, BY_DISTANCE, BY_CAST, INQUIRY_KINDS } inquiry_kind;

typedef struct region {
    float low[3], high[3];
} region;

typedef struct inquiry {
    inquiry_kind kind;
    uint32_t dimensions;
    size_t count;
    region *boxes; /* For BY_BOX... */
    body *shapes;  /* ...and for the rest. */
    swath_id *skip;
    swath_filter filter;
} inquiry;

/* Most are about as large as a few bodies, and some as the world. */
inquiry inquiry_draw(scene *s, inquiry_kind kind, size_t count);
void inquiry_free(const inquiry *asked);

/* It asserts nothing, so any thread may call it. */
swath_status inquiry_run(const inquiry *asked, const swath_world *world, swath_query *query,
                         const swath_hits **hits);

/* Every array of the hits of `count` queries. */
uint64_t digest_hits(uint64_t digest, const swath_hits *hits, size_t count);

#endif

/* Ways to find a 3D scene's contacts, or only the pairs of its bounds. */
#ifndef PERF_DETECTOR_H
#define PERF_DETECTOR_H

#include "space/solids.h"

#include <swath/swath.h>

/* Bodies go by their numbers, in either order. The normal points from a to b. A pair of bounds has
 * neither normal nor depth. */
typedef struct touch {
    uint32_t a, b;
    float normal[3], depth;
} touch;

/* Starts as {0}. */
typedef struct touch_list {
    touch *items;
    size_t count, capacity;
} touch_list;

void touch_list_grow(touch_list *list);

static inline touch *touch_list_add(touch_list *list, uint32_t a, uint32_t b) {
    if (list->count == list->capacity) touch_list_grow(list);
    touch *added = &list->items[list->count++];
    added->a = a;
    added->b = b;
    return added;
}

typedef struct detector {
    const char *name;
    /* Above zero, for one that approximates: only its pairs are checked, and those that are nearer
     * than this share of a body's width to just touching may go either way. Of the rest, one in a
     * thousand may be wrong; those are counted. */
    float tolerance;
    void *(*create)(const solid_scene *s, uint32_t threads);
    /* From the scene's poses, or its bounds, to an answer. */
    void (*run_frame)(void *state, const solid_scene *s, touch_list *out);
    /* Not timed, and may be NULL: lists an answer that `run_frame` left in another form. */
    void (*finish)(void *state, touch_list *out);
    const swath_world *(*world)(void *state); /* NULL unless it has phases to report */
    void (*destroy)(void *state);
} detector;

extern const detector swath_contact_detector, swath_point_detector, swath_pair_detector;
extern const detector bullet_contact_detector, cgal_pair_detector;

typedef struct octree_build {
    detector contacts, pairs;
} octree_build;

/* The best build for this CPU. */
const octree_build *best_octree(void);

#endif

/* Worlds of any size that break naive broad phases. In each, the bounds that overlap on layers
 * that interact grow no faster than the bodies. */
#ifndef TESTS_HARD_SCENES_H
#define TESTS_HARD_SCENES_H

#include "model.h"
#include "random.h"

typedef struct site {
    model *model;
    size_t count;
    generator random;
    swath_shape wall;
} site;

typedef struct hard_scene {
    const char *name;
    void (*place)(site *on, size_t number, body *b); /* Fills in a default body. */
    double overlaps;                                 /* At most this many for each body. */
    uint32_t piled_layers; /* Those whose bodies lie on top of each other, and ignore each other. */
    void (*prepare)(site *on); /* Adds shapes and rules; may be NULL. */
    bool heaps_up; /* Far-apart bodies land together in the broad phase's table, up to its limit. */
} hard_scene;

extern const hard_scene hard_scenes[];
extern const size_t hard_scene_count;

/* Adds `count` bodies to an empty world. */
void hard_scene_fill(const hard_scene *wanted, model *m, size_t count);

#endif

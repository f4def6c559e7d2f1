/* What the suite's tests share. */
#ifndef PERF_TESTING_H
#define PERF_TESTING_H

#include "../support/assertions.h"
#include "scenes/scenes.h"

#include <string.h>

static inline scene_recipe recipe_for(const char *name, uint32_t variant, uint32_t count) {
    uint32_t kind = 0;
    while (scene_names[kind] && strcmp(scene_names[kind], name) != 0) kind++;
    assert_non_null(scene_names[kind]);
    return (scene_recipe){.kind = kind, .variant = variant, .count = count, .seed = 1};
}

#endif

/* How well an engine has played a scene of rigid bodies, from their last states alone. */
#ifndef PERF_RIGID_SOUNDNESS_H
#define PERF_RIGID_SOUNDNESS_H

#include "rigid/scenes.h"

typedef struct rigid_measure {
    uint32_t scene;
    const char *name;
    double (*take)(const rigid_scene *s, const rigid_state *bodies);
    double limit;
    bool is_floor; /* The limit is the least that is sound, and not the most. */
    int decimals;
} rigid_measure;

enum { RIGID_MEASURES = 8 };
extern const rigid_measure rigid_measures[RIGID_MEASURES];

/* The first of the scene's measures that is past its limit or is not a number; or NULL. */
const rigid_measure *rigid_find_fault(const rigid_scene *s, const rigid_state *bodies);

#endif

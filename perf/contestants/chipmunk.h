/* What the users of Chipmunk2D share. */
#ifndef PERF_CHIPMUNK_H
#define PERF_CHIPMUNK_H

#include "scenes/scenes.h"

#include <chipmunk/chipmunk.h>

/* A shape with no body, for the caller to free. */
cpShape *chipmunk_shape_of(const scene_body *source);

#endif

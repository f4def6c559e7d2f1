/* The readers of a scene's arrays. After a failure the scene still needs scene_free. */
#ifndef CLI_SCENE_PARTS_H
#define CLI_SCENE_PARTS_H

#include "scene.h"

#include <jansson.h>

bool scene_has_shapes(uint32_t dimensions);
bool scene_read_bodies(const json_t *array, scene *out, problem *why);
bool scene_read_rules(const json_t *array, scene *out, problem *why);

#endif

/* A snapshot from swath_save, as a scene. */
#ifndef CLI_SNAPSHOT_H
#define CLI_SNAPSHOT_H

#include "scene.h"

/* Goes by the first bytes alone, so that a damaged snapshot is not taken for bad JSON. */
bool is_snapshot(const char *bytes, size_t size);

/* Restores `out->world`, on an instruction set and threads as in swath_options, and lists its
 * bodies. On failure `*out` is empty, and needs no scene_free. */
bool snapshot_parse(const char *bytes, size_t size, uint32_t isa, uint32_t threads, scene *out,
                    problem *why);

#endif

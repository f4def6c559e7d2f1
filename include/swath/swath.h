/* Swath: collision detection and crowd physics for very many bodies. Include this header alone.
 *
 * A world holds bodies. A body is a convex shape grown by a radius: a circle is a point with a
 * radius, a capsule a segment with one. Every call takes whole arrays. Lengths are in any one
 * unit that the caller likes, times in seconds, and angles in radians. A frame is one call of
 * swath_detect or swath_step that succeeds.
 *
 * A call that fails changes nothing, and swath_last_error says why. Nothing prints or aborts,
 * except OpenMP itself when it cannot start a thread. Worlds share no state. Calls that take a
 * const world may overlap each other; a call that changes a world must overlap no other on it.
 * No call keeps a pointer that it was given, except the callbacks and `user` of swath_options.
 * A NULL argument is SWATH_INVALID_ARGUMENT unless its call allows it. Within one version, the same
 * calls give the same results to the last bit, on any thread count and instruction set.
 *
 * Structs that the caller fills start with `struct_size`, so that later versions can append
 * members; a zero or NULL member means its default. They have no tail padding. A struct from a
 * newer header is accepted if its extra bytes are zero, and is SWATH_UNSUPPORTED otherwise.
 * Structs that the library owns may grow too. SWATH_ARGS fills the size in:
 *
 *     swath_add_bodies(world, n, SWATH_ARGS(swath_bodies, .x = x, .y = y, .radius = r), ids);
 *
 * From C++, include swath.hpp, or write `swath_bodies b{}; b.struct_size = sizeof b;`. */
#ifndef SWATH_H
#define SWATH_H

#include "base.h"
#include "bodies.h"
#include "frames.h"
#include "impulses.h"
#include "joints.h"
#include "pairs.h"
#include "query.h"
#include "rules.h"
#include "snapshot.h"
#include "stats.h"
#include "world.h"

#endif

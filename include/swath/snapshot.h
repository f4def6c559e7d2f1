/* Saving a world, restoring it to the bit, and giving memory back. */
#ifndef SWATH_SNAPSHOT_H
#define SWATH_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Writes all that decides the world's future, and sets `*size` to its length in bytes.
 *
 * That is its bodies, ids, shapes, rules, physics, open events and the solver's memory, but neither
 * its swath_options nor its results. With `bytes` NULL it only sets `*size`. `bytes` needs no
 * alignment, and gets the same contents on every machine. It allocates nothing.
 *
 * @return SWATH_OK, SWATH_INVALID_ARGUMENT, or SWATH_LIMIT_EXCEEDED if `capacity` is too small.
 *         That sets `*size` too, and leaves `bytes` unchanged. */
SWATH_API swath_status swath_save(const swath_world *world, size_t capacity, void *bytes,
                                  size_t *size);

/** Makes any world of the same dimensions into the saved one, ids and shape handles included.
 *
 * Ids and handles that were handed out since the save will be handed out again. The world keeps its
 * own swath_options, and has no contacts, events or impacts until its next frame. Within one
 * version of Swath it goes on to the same bits as the saved world did. Later versions open the
 * snapshot too, and may drop only the solver's memory.
 *
 * `size` must be the snapshot's exact length. The bytes need not be trusted, and are not kept.
 *
 * @return SWATH_OK; SWATH_INVALID_ARGUMENT for bytes that are damaged, cut short or of the other
 *         number of dimensions; SWATH_UNSUPPORTED for those that need a newer version; or
 *         SWATH_OUT_OF_MEMORY. Failure leaves the world and its results unchanged. */
SWATH_API swath_status swath_restore(swath_world *world, size_t size, const void *bytes);

/** Sets `*hash` to a hash of all that swath_save writes, except the bodies' user_data.
 *
 * Within one version it is equal for worlds that went through the same calls, and for a saved and a
 * restored one, on any machine: peers compare it to notice that they have diverged. It is not
 * cryptographic. It allocates nothing.
 *
 * @return SWATH_OK or SWATH_INVALID_ARGUMENT. */
SWATH_API swath_status swath_get_hash(const swath_world *world, uint64_t *hash);

/** Gives back the scratch memory, and whatever else the bodies now in the world do not need.
 *
 * Results stay, at their addresses, and no later result changes. The next frames allocate their
 * scratch again, so call it after a peak and not every frame.
 *
 * @return SWATH_OK, SWATH_INVALID_ARGUMENT, or SWATH_OUT_OF_MEMORY if a large array could not be
 *         moved into a smaller one. The world is then as good as before, and partly trimmed. */
SWATH_API swath_status swath_trim(swath_world *world);

#ifdef __cplusplus
}
#endif

#endif

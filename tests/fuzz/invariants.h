/* What must hold of any result, whatever went in. */
#ifndef FUZZ_INVARIANTS_H
#define FUZZ_INVARIANTS_H

#include "../support/testing.h"

/* Straight after a frame of `dt` seconds that succeeded. */
void check_frame_is_sane(const swath_world *world, uint32_t dimensions, float dt);

void check_hits_are_sane(const swath_world *world, const swath_hits *hits, size_t queries);
void check_wholes_are_sane(const swath_world *world);
void check_touch_is_sane(const swath_touch *touch);

#endif

/* Turns any bytes into calls, valid or not, on two worlds that differ in their instruction set and
 * in when they run out of memory. A refused call must change nothing, every result must be sane,
 * and the two must agree to the bit. A fault fails the running test. */
#ifndef FUZZ_PLAYER_H
#define FUZZ_PLAYER_H

#include "../support/testing.h"

/* Returns how many contacts its frames listed. */
size_t play_calls(const uint8_t *data, size_t size);

#endif

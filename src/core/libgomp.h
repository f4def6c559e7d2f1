/* What gcc's OpenMP runtime needs so that fork and dlclose are safe. */
#ifndef CORE_LIBGOMP_H
#define CORE_LIBGOMP_H

#include "internal.h"

/* Whether the calling thread came through a fork that left other threads behind. They may have been
 * its OpenMP team, which libgomp would wait for without end. */
INTERNAL bool libgomp_may_hang(void);

#endif

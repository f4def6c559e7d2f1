/* A lock for rare contention, which needs no set-up, clean-up or thread library. */
#ifndef SWATH_CORE_LOCK_H
#define SWATH_CORE_LOCK_H

#include "internal.h"

/* All zero is free. It is neither recursive nor fair. */
typedef struct lock {
    long held;
} lock;

INTERNAL void lock_acquire(lock *guard);
INTERNAL void lock_release(lock *guard);

#endif

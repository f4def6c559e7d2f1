/* An allocator that counts, checks what comes back, and can run dry. Its memory starts dirty. */
#ifndef TESTS_HEAP_H
#define TESTS_HEAP_H

#include "testing.h"

typedef struct heap {
    size_t requests;
    size_t bytes;           /* Held now. */
    size_t failing_request; /* The request with this number, from 1, gets NULL. */
} heap;

swath_options heap_options(heap *counts);

#endif

/* Memory: the caller's allocator or the C library's, with a count of what is held. */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include "error.h"
#include "float_mode.h"

enum { CACHE_LINE = 64 };

typedef struct heap {
    void *user;
    void *(*allocate)(void *user, size_t size, size_t alignment); /* NULL for the C library's. */
    void (*release)(void *user, void *memory, size_t size);
    const float_mode *caller;  /* For the callbacks; NULL while the thread has that mode. */
    size_t bytes, allocations; /* Shared counters, since stats may be read during a query. */
} heap;

/* Aligned to a cache line. On failure it records the error and returns NULL. */
INTERNAL void *heap_allocate(heap *from, size_t size);
INTERNAL void heap_release(heap *from, void *memory, size_t size);

/* An array that only grows, and is kept between frames. All zeros is an empty one. */
typedef struct buffer {
    void *data;
    size_t size;   /* Usable bytes. A vector may run two cache lines past them. */
    size_t offset; /* From the start of the allocation to `data`. */
} buffer;

/* Makes room for `count` elements, and some more so that it seldom has to. `data` is not NULL
 * afterwards. If it moves, buffer_reserve forgets the contents, and buffer_extend keeps them and
 * fills the rest with zeros. Failure leaves the buffer as it was. */
INTERNAL swath_status buffer_reserve(heap *from, buffer *array, size_t count, size_t element);
INTERNAL swath_status buffer_extend(heap *from, buffer *array, size_t count, size_t element);
INTERNAL void buffer_release(heap *from, buffer *array);
INTERNAL void buffers_release(heap *from, buffer *arrays, size_t count);

static inline void buffer_swap(buffer *a, buffer *b) {
    buffer held = *a;
    *a = *b;
    *b = held;
}

#endif

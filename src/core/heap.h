/* Memory: the caller's allocator or the C library's, with a count of what is held. */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include "error.h"
#include "float_mode.h"

enum { CACHE_LINE = 64 };

/* An array that grows as needed, and is kept between frames. All zeros is an empty one. Once it has
 * had memory its heap lists it, so it must not be copied or moved until it is released. */
typedef struct buffer {
    void *data;
    size_t size;   /* Usable bytes. A vector may run two cache lines past them. */
    size_t offset; /* From the start of the allocation to `data`. */
    struct buffer *next;
    bool listed;
} buffer;

typedef struct heap {
    void *user;
    void *(*allocate)(void *user, size_t size, size_t alignment); /* NULL for the C library's. */
    void (*release)(void *user, void *memory, size_t size);
    const float_mode *caller;  /* For the callbacks; NULL while the thread has that mode. */
    size_t bytes, allocations; /* Shared counters, since stats may be read during a query. */
    buffer *buffers;
} heap;

/* Aligned to a cache line. On failure it records the error and returns NULL. */
INTERNAL void *heap_allocate(heap *from, size_t size);
INTERNAL void heap_release(heap *from, void *memory, size_t size);

/* Makes room for `count` elements, and some more so that it seldom has to. `data` is not NULL
 * afterwards. If it moves, buffer_reserve forgets the contents, and buffer_extend keeps them and
 * fills the rest with zeros. Failure leaves the buffer as it was. */
INTERNAL swath_status buffer_reserve(heap *from, buffer *array, size_t count, size_t element);
INTERNAL swath_status buffer_extend(heap *from, buffer *array, size_t count, size_t element);

/* Keeps the first `count` elements, and moves them if the buffer has twice the room that it would
 * be given for them. The rest is then zeros. Failure leaves the buffer as it was. */
INTERNAL swath_status buffer_shrink(heap *from, buffer *array, size_t count, size_t element);

/* As buffer_shrink, but only for a buffer that is vastly too large, so that a frame can afford it:
 * the usual swings from one frame to the next never allocate. */
INTERNAL swath_status buffer_refit(heap *from, buffer *array, size_t count, size_t element);

INTERNAL void buffer_release(heap *from, buffer *array);
INTERNAL void buffer_swap(heap *from, buffer *a, buffer *b);

/* Releases every buffer that is a member of a struct. So which struct a buffer is declared in is
 * all that says how long it lasts. */
INTERNAL void heap_release_within(heap *from, const void *owner, size_t size);
INTERNAL size_t heap_bytes_within(const heap *from, const void *owner, size_t size);

/* A buffer with a type for its elements. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them. */
#define ARRAY(type)                                                                                \
    union {                                                                                        \
        buffer raw;                                                                                \
        type *data; /* NOLINT(bugprone-macro-parentheses): it is a type. */                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define ARRAY_RESERVE(from, array, count)                                                          \
    buffer_reserve(from, &(array)->raw, count, sizeof *(array)->data)
#define ARRAY_EXTEND(from, array, count)                                                           \
    buffer_extend(from, &(array)->raw, count, sizeof *(array)->data)
#define ARRAY_SHRINK(from, array, count)                                                           \
    buffer_shrink(from, &(array)->raw, count, sizeof *(array)->data)
#define ARRAY_REFIT(from, array, count)                                                            \
    buffer_refit(from, &(array)->raw, count, sizeof *(array)->data)
#define ARRAY_SWAP(from, a, b) buffer_swap(from, &(a)->raw, &(b)->raw)
#define ARRAY_ROOM(array) ((array)->raw.size / sizeof *(array)->data)

typedef ARRAY(uint8_t) byte_array;
typedef ARRAY(uint32_t) word_array;
typedef ARRAY(float) float_array;

#endif

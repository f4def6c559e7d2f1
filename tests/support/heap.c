#include "heap.h"

#include <stdlib.h>
#include <string.h>

/* Lies just before each block. */
typedef struct label {
    void *start;
    size_t size;
} label;

static void *allocate(void *user, size_t size, size_t alignment) {
    heap *counts = user;
    assert_true(alignment > 0 && (alignment & (alignment - 1)) == 0);
    if (++counts->requests == counts->failing_request) return NULL;
    char *start = zeroed(sizeof(label) + alignment + size, 1);
    char *block = start + sizeof(label);
    block += alignment - (uintptr_t)block % alignment;
    memcpy(block - sizeof(label), &(label){start, size}, sizeof(label));
    counts->bytes += size;
    return memset(block, 0xa5, size);
}

static void release(void *user, void *memory, size_t size) {
    heap *counts = user;
    label found;
    memcpy(&found, (char *)memory - sizeof found, sizeof found);
    assert_int_equal(size, found.size);
    counts->bytes -= size;
    memset(memory, 0x5a, size);
    free(found.start);
}

swath_options heap_options(heap *counts) {
    return (swath_options){.struct_size = sizeof(swath_options),
                           .user = counts,
                           .allocate = allocate,
                           .release = release};
}

/* Arrays that grow. */
#ifndef CLI_ARRAY_H
#define CLI_ARRAY_H

#include <stdint.h>
#include <stdlib.h>

/* Returns `items`, moved if it had no room for `count`, which must not be zero. If memory runs out
 * it returns NULL, and `items` is as it was. */
static inline void *array_grow(void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) return items;
    void *grown = count <= SIZE_MAX / 2 / size ? realloc(items, 2 * count * size) : NULL;
    if (grown) *capacity = 2 * count;
    return grown;
}

#endif

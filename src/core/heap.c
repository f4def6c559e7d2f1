#include "heap.h"

#include "atomic.h"
#include "numbers.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
#include <malloc.h>
#elif defined(__linux__)
#include <sys/mman.h>
#endif

enum { PAGE_BYTES = 4096, HUGE_PAGE_BYTES = 2 << 20, OVERRUN_BYTES = 2 * CACHE_LINE };
enum { REFIT_LEAST_BYTES = 256 << 10, REFIT_RATIO = 16 };

static void *system_allocate(size_t size) {
#if defined(_WIN32)
    return _aligned_malloc(size, CACHE_LINE);
#else
#if defined(MADV_HUGEPAGE)
    /* A partition writes to hundreds of places at once, more than small pages' TLB entries hold. */
    if (size >= HUGE_PAGE_BYTES) {
        void *memory = aligned_alloc(HUGE_PAGE_BYTES, round_up(size, HUGE_PAGE_BYTES));
        if (memory) (void)madvise(memory, size / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return aligned_alloc(CACHE_LINE, round_up(size, CACHE_LINE));
#endif
}

static void system_release(void *memory) {
#if defined(_WIN32)
    _aligned_free(memory);
#else
    free(memory);
#endif
}

void *heap_allocate(heap *from, size_t size) {
    shared_add(&from->allocations, 1);
    const float_mode ours = float_mode_yield(from->caller);
    void *memory =
        from->allocate ? from->allocate(from->user, size, CACHE_LINE) : system_allocate(size);
    float_mode_leave(ours);
    if (memory)
        shared_add(&from->bytes, size);
    else
        error_describe("out of memory: could not get %zu more bytes", size);
    return memory;
}

void heap_release(heap *from, void *memory, size_t size) {
    if (!memory) return;
    shared_add(&from->bytes, 0 - size);
    const float_mode ours = float_mode_yield(from->caller);
    if (from->release)
        from->release(from->user, memory, size);
    else
        system_release(memory);
    float_mode_leave(ours);
}

/* Large arrays come page-aligned from most allocators. Columns that are walked together would then
 * fight over the same cache sets, so each starts a different number of lines in. */
static size_t stagger(const heap *from, size_t size) {
    if (size < (size_t)4 * PAGE_BYTES) return 0;
    return shared_load(&from->allocations) * 5 * CACHE_LINE % PAGE_BYTES;
}

static void list_buffer(heap *from, buffer *array) {
    if (array->listed) return;
    array->listed = true;
    array->next = from->buffers;
    from->buffers = array;
}

static void release_data(heap *from, const buffer *array) {
    if (array->data)
        heap_release(from, (char *)array->data - array->offset,
                     array->offset + array->size + OVERRUN_BYTES);
}

void buffer_swap(heap *from, buffer *a, buffer *b) {
    const buffer held = *a;
    a->data = b->data, a->size = b->size, a->offset = b->offset;
    b->data = held.data, b->size = held.size, b->offset = held.offset;
    list_buffer(from, a);
    list_buffer(from, b);
}

/* Small arrays vary more from frame to frame, and cost little. */
static size_t size_with_slack(size_t needed) {
    return needed + needed / 24 + size_min(needed, 16384) + 1024;
}

/* Moves a buffer to new memory. If `keep`, that starts with its first `kept` bytes, then zeros. */
static swath_status buffer_move(heap *from, buffer *array, size_t size, bool keep, size_t kept) {
    buffer moved = {.size = size, .offset = stagger(from, size)};
    char *memory = heap_allocate(from, moved.offset + size + OVERRUN_BYTES);
    if (!memory) return SWATH_OUT_OF_MEMORY;
    moved.data = memory + moved.offset;
    if (keep) {
        if (array->data) memcpy(moved.data, array->data, kept);
        memset((char *)moved.data + kept, 0, size - kept + OVERRUN_BYTES);
    }
    release_data(from, array);
    array->data = moved.data, array->size = moved.size, array->offset = moved.offset;
    list_buffer(from, array);
    return SWATH_OK;
}

static swath_status buffer_grow(heap *from, buffer *array, size_t count, size_t element,
                                bool keep) {
    if (count > SIZE_MAX / 4 / element)
        return FAIL(SWATH_OUT_OF_MEMORY, "out of memory: %zu elements do not fit", count);
    size_t needed = count * element;
    if (array->data && needed <= array->size) return SWATH_OK;
    return buffer_move(from, array, size_with_slack(needed), keep, array->size);
}

swath_status buffer_shrink(heap *from, buffer *array, size_t count, size_t element) {
    const size_t needed = count * element;
    if (array->size / 2 <= size_with_slack(needed)) return SWATH_OK;
    return buffer_move(from, array, size_with_slack(needed), true, needed);
}

swath_status buffer_refit(heap *from, buffer *array, size_t count, size_t element) {
    if (array->size <= REFIT_LEAST_BYTES || array->size / REFIT_RATIO / element <= count)
        return SWATH_OK;
    return buffer_shrink(from, array, count, element);
}

swath_status buffer_reserve(heap *from, buffer *array, size_t count, size_t element) {
    return buffer_grow(from, array, count, element, false);
}

swath_status buffer_extend(heap *from, buffer *array, size_t count, size_t element) {
    return buffer_grow(from, array, count, element, true);
}

void buffer_release(heap *from, buffer *array) {
    heap_release_within(from, array, sizeof *array);
}

void heap_release_within(heap *from, const void *owner, size_t size) {
    for (buffer **link = &from->buffers; *link;) {
        buffer *array = *link;
        if ((uintptr_t)array - (uintptr_t)owner >= size) {
            link = &array->next;
            continue;
        }
        *link = array->next;
        release_data(from, array);
        *array = (buffer){0};
    }
}

size_t heap_bytes_within(const heap *from, const void *owner, size_t size) {
    size_t bytes = 0;
    for (const buffer *array = from->buffers; array; array = array->next)
        if ((uintptr_t)array - (uintptr_t)owner < size) bytes += array->size;
    return bytes;
}

#include "common/support.h"

#include "common/system.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_WIDTH = 76 };

void quit(int status, const char *format, ...) {
    clear_progress();
    va_list values;
    va_start(values, format);
    fputs("swath-perf: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(status);
}

void must(swath_status status) {
    if (status != SWATH_OK)
        quit(EXIT_FAULT, "%s: %s", swath_status_text(status), swath_last_error());
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) quit(EXIT_FAULT, "out of memory");
    return memory;
}

void *reserve(void *array, size_t *capacity, size_t count, size_t size) {
    if (array && count <= *capacity) return array;
    *capacity = count + count / 2 + 1;
    void *moved = *capacity <= SIZE_MAX / size ? realloc(array, *capacity * size) : NULL;
    if (!moved) quit(EXIT_FAULT, "out of memory");
    return moved;
}

char *copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

void show_progress(const char *format, ...) {
    if (!errors_go_to_terminal()) return;
    char line[PROGRESS_WIDTH + 1];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    fprintf(stderr, "\r%-*s\r", PROGRESS_WIDTH, line);
}

void clear_progress(void) {
    show_progress(" ");
}

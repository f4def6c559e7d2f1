#include "problem.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

static void write_from(problem *why, size_t start, const char *format, va_list values) {
    vsnprintf(why->text + start, sizeof why->text - start, format, values);
}

bool problem_set(problem *why, const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_from(why, 0, format, values);
    va_end(values);
    return false;
}

bool problem_append(problem *why, const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_from(why, strlen(why->text), format, values);
    va_end(values);
    return false;
}

bool problem_prepend(problem *why, const char *format, ...) {
    const problem cause = *why;
    va_list values;
    va_start(values, format);
    write_from(why, 0, format, values);
    va_end(values);
    return problem_append(why, "%s", cause.text);
}

bool succeeded(swath_status status, problem *why) {
    return status == SWATH_OK || problem_set(why, "%s", swath_last_error());
}

void append_choice(problem *choices, const char *name) {
    problem_append(choices, "%s %s", choices->text[0] ? "," : "one of", name);
}

/* The length of the UTF-8 character at `text`, or zero if it is malformed. */
static size_t decode_utf8(const unsigned char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = text[0];
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xc0 || text[0] > 0xf4) return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (text[i] & 0x3fU);
    }
    return *code >= least[length] ? length : 0;
}

/* Controls, odd spaces, and marks that have no width or turn the direction of writing. */
static bool is_invisible(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || code == 0xad || code == 0x61c ||
           (code >= 0x2000 && code <= 0x200f) || (code >= 0x2028 && code <= 0x202f) ||
           (code >= 0x205f && code <= 0x206f) || code == 0xfeff;
}

void print_visibly(FILE *stream, const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    while (*at) {
        uint32_t code;
        const size_t length = decode_utf8(at, &code);
        if (length == 0)
            fprintf(stream, "\\x%02x", (unsigned)*at);
        else if (is_invisible(code))
            fprintf(stream, "\\u%04x", (unsigned)code);
        else
            fwrite(at, 1, length, stream);
        at += length ? length : 1;
    }
}

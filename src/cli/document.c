#include "document.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const size_t max_bytes = (size_t)DOCUMENT_MAX_MIB << 20;

static bool check_size(size_t size, problem *why) {
    return size <= max_bytes ||
           problem_set(why, "the file is larger than the limit of %d MiB", DOCUMENT_MAX_MIB);
}

static bool read_all(FILE *stream, char **bytes, size_t *size, problem *why) {
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        /* One byte past the limit shows that there is too much. */
        if (capacity >= max_bytes) capacity = max_bytes + 1;
        char *grown = realloc(*bytes, capacity);
        if (!grown) return problem_set(why, "out of memory");
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, stream);
        if (ferror(stream)) return problem_set(why, "cannot read: %s", strerror(errno));
        if (!check_size(*size, why)) return false;
        if (*size < capacity) return true;
    }
}

char *document_read(FILE *stream, size_t *size, problem *why) {
    char *bytes = NULL;
    *size = 0;
    if (read_all(stream, &bytes, size, why)) return bytes;
    free(bytes);
    return NULL;
}

/* The position of the quote that closes the string opened at `at`, or one past the text. */
static size_t skip_string(const char *text, size_t size, size_t at) {
    for (at++; at < size && text[at] != '"'; at++)
        if (text[at] == '\\') at++;
    return at;
}

/* Syntax is left to the parser: this only bounds what it will build. */
static bool check_extent(const char *text, size_t size, problem *why) {
    size_t depth = 0, values = 0, line = 1;
    for (size_t at = 0; at < size; at++) {
        switch (text[at]) {
        case '"': at = skip_string(text, size, at); break;
        case '\n': line++; break;
        case ',': values++; break;
        case '[':
        case '{':
            depth++;
            values++;
            break;
        case ']':
        case '}': depth -= depth > 0; break;
        default: break;
        }
        if (depth > DOCUMENT_MAX_DEPTH)
            return problem_set(why, "line %zu: nested deeper than the limit of %d levels", line,
                               DOCUMENT_MAX_DEPTH);
        if (values > DOCUMENT_MAX_VALUES)
            return problem_set(why, "the file has more values than the limit of %d",
                               DOCUMENT_MAX_VALUES);
    }
    return true;
}

static bool starts_with(const char *text, size_t size, const char *lower_case) {
    for (size_t i = 0; lower_case[i]; i++)
        if (i == size || tolower((unsigned char)text[i]) != (unsigned char)lower_case[i])
            return false;
    return true;
}

/* Names the slips that people and scripts make most; `end` is just past the offending token. */
static const char *common_slip(const char *text, size_t size, size_t end) {
    if (end == 0 || end > size) return NULL;
    const char last = text[end - 1];
    if (last == '/' || last == '#') return "JSON has no comments";
    if (last == '\'') return "JSON needs double quotes";
    if (last == ']' || last == '}') {
        size_t before = end - 1;
        while (before > 0 && isspace((unsigned char)text[before - 1])) before--;
        if (before > 0 && text[before - 1] == ',') return "JSON allows no comma after a last item";
    }
    size_t word = end;
    while (word > 0 && isalpha((unsigned char)text[word - 1])) word--;
    if (starts_with(text + word, size - word, "nan") ||
        starts_with(text + word, size - word, "inf"))
        return "a number is not finite";
    return NULL;
}

static const char *explain(const json_error_t *error, const char *text, size_t size) {
    switch (json_error_code(error)) {
    case json_error_numeric_overflow: return "a number is not finite";
    case json_error_invalid_utf8: return "the file is not UTF-8";
    case json_error_null_character:
    case json_error_null_byte_in_key: return "a string has a zero character";
    case json_error_premature_end_of_input: return "the file ends too soon";
    case json_error_invalid_syntax:
    case json_error_end_of_input_expected: return common_slip(text, size, (size_t)error->position);
    default: return NULL;
    }
}

static bool is_blank(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!isspace((unsigned char)text[i])) return false;
    return true;
}

static json_t *parse_utf8(const char *text, size_t size, problem *why) {
    if (is_blank(text, size)) {
        problem_set(why, "the file is empty");
        return NULL;
    }
    /* jansson would take one for the end of the file. */
    if (memchr(text, '\0', size)) {
        problem_set(why, "the file has a zero byte; save it as UTF-8 text");
        return NULL;
    }
    if (!check_extent(text, size, why)) return NULL;

    json_error_t error;
    json_t *root = json_loadb(
        text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &error);
    if (root) return root;
    /* jansson leaves the text empty when an allocation fails. */
    if (!error.text[0]) {
        problem_set(why, "out of memory");
        return NULL;
    }
    const char *cause = explain(&error, text, size);
    problem_set(why, "line %d, column %d: ", error.line, error.column);
    if (cause)
        problem_append(why, "%s (%s)", cause, error.text);
    else
        problem_append(why, "%s", error.text);
    return NULL;
}

/* All that means anything in a scene is ASCII, so other characters need only keep their place. */
static json_t *parse_utf16(const unsigned char *bytes, size_t size, problem *why) {
    if (size % 2) {
        problem_set(why, "the file ends too soon, within a UTF-16 character");
        return NULL;
    }
    const size_t low = bytes[0] == 0xff ? 0 : 1, length = size / 2 - 1;
    char *text = malloc(length + 1);
    if (!text) {
        problem_set(why, "out of memory");
        return NULL;
    }
    for (size_t i = 0; i < length; i++) {
        const unsigned char *unit = bytes + 2 * (i + 1);
        text[i] = (char)(unit[1 - low] == 0 && unit[low] < 0x80 ? unit[low] : '?');
    }
    json_t *root = parse_utf8(text, length, why);
    free(text);
    return root;
}

json_t *document_parse(const char *bytes, size_t size, problem *why) {
    if (!check_size(size, why)) return NULL;
    if (starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff"))
        return parse_utf16((const unsigned char *)bytes, size, why);
    if (starts_with(bytes, size, "\xef\xbb\xbf")) return parse_utf8(bytes + 3, size - 3, why);
    return parse_utf8(bytes, size, why);
}

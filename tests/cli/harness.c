#include "harness.h"

#include "tool.h"

#include <string.h>

typedef struct text_buffer {
    char text[4096];
} text_buffer;

static text_buffer with_double_quotes(const char *text) {
    text_buffer copy = {""};
    assert_true(strlen(text) < sizeof copy.text);
    for (size_t i = 0; text[i]; i++) copy.text[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return copy;
}

/* Named files in the test's own folder, because tmpfile() needs privileges on Windows. */
static FILE *open_file(const char *path, const char *mode) {
    FILE *stream = fopen(path, mode);
    assert_non_null(stream);
    return stream;
}

static void read_and_close(FILE *stream, char *text, size_t capacity) {
    rewind(stream);
    const size_t size = fread(text, 1, capacity, stream);
    assert_true(size < capacity);
    text[size] = '\0';
    fclose(stream);
}

static outcome *run_with(const char *const *words, const char *input, size_t size, FILE *out) {
    static outcome result;
    const tool_streams streams = {open_file("stdin", "w+b"), out, open_file("stderr", "w+b")};
    assert_int_equal(fwrite(input, 1, size, streams.in), size);
    rewind(streams.in);
    size_t count = 0;
    while (words[count]) count++;
    result.status = tool_run(count, words, &streams);
    result.out[0] = '\0';
    fclose(streams.in);
    read_and_close(streams.errors, result.errors, sizeof result.errors);
    return &result;
}

const outcome *run_into(const char *const *words, FILE *out) {
    return run_with(words, "", 0, out);
}

const outcome *run_on_bytes(const char *const *words, const char *input, size_t size) {
    FILE *out = open_file("stdout", "w+b");
    outcome *result = run_with(words, input, size, out);
    read_and_close(out, result->out, sizeof result->out);
    return result;
}

const outcome *run_on_scene(const char *const *words, const char *input) {
    const text_buffer json = with_double_quotes(input);
    return run_on_bytes(words, json.text, strlen(json.text));
}

void write_file(const char *path, const char *text) {
    FILE *stream = open_file(path, "wb");
    const text_buffer json = with_double_quotes(text);
    fputs(json.text, stream);
    assert_int_equal(fclose(stream), 0);
}

const char *read_file(const char *path) {
    static char text[1 << 16];
    read_and_close(open_file(path, "rb"), text, sizeof text);
    return text;
}

void assert_contains(const char *text, const char *part) {
    const text_buffer wanted = with_double_quotes(part);
    if (!strstr(text, wanted.text)) fail_msg("wanted <%s> in <%s>", wanted.text, text);
}

void assert_prints(const outcome *result, const char *expected) {
    const text_buffer wanted = with_double_quotes(expected);
    assert_string_equal(result->errors, "");
    assert_string_equal(result->out, wanted.text);
    assert_int_equal(result->status, 0);
}

void assert_refused(const outcome *result, int status, const char *part) {
    assert_contains(result->errors, part);
    assert_int_equal(result->status, status);
    assert_string_equal(result->out, "");
}

size_t count_occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) count++;
    return count;
}

/* From bytes to a JSON tree, within limits that bound its time and memory. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "problem.h"

#include <jansson.h>

enum {
    DOCUMENT_MAX_MIB = 256,
    DOCUMENT_MAX_DEPTH = 64,
    /* Three bytes of text can cost 300 of tree, so the size alone does not bound the memory. */
    DOCUMENT_MAX_VALUES = 10000000
};

/* Reads to the end of the stream. The caller frees the result; NULL on failure. */
char *document_read(FILE *stream, size_t *size, problem *why);

/* Takes UTF-8, or UTF-16 with a byte-order mark. Every number in the tree is a real.
 * The caller releases the result with json_decref; NULL on failure. */
json_t *document_parse(const char *bytes, size_t size, problem *why);

#endif

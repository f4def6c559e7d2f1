/* Reads JSON objects into structs by table, so that every part of a scene forgives the same things
 * (letter case, numbers in quotes, null) and refuses the same (unknown, repeated, missing keys). */
#ifndef CLI_FIELDS_H
#define CLI_FIELDS_H

#include "problem.h"

#include <jansson.h>
#include <stdint.h>

/* Its message is a predicate, such as "is negative (-2)": the caller supplies the subject. */
typedef bool field_reader(json_t *value, void *target, problem *why);

typedef struct field {
    const char *key;
    field_reader *read; /* NULL for a key that is accepted, and ignored or read elsewhere. */
    size_t offset;      /* Of the target, in the struct being filled. */
} field;

#define FIELD_BIT(position) (UINT32_C(1) << (position))
#define ALL_FIELDS UINT32_MAX

/* Which of up to 32 fields one kind of object has, as sets of FIELD_BITs. */
typedef struct form {
    const char *noun; /* "circle" */
    const field *fields;
    size_t field_count;
    uint32_t required, optional;
} form;

bool read_form(json_t *object, const form *kind, void *target, problem *why);

/* Finds one key ahead of the others, for when it decides the form. NULL if absent or null. */
json_t *find_member(json_t *object, const char *key);

/* Ignores letter case and outer spaces, and lets "same_owner" be "sameOwner" or "same-owner". */
bool name_matches(const char *written, const char *name);

/* Sets the message "must be `wanted`, not ...", and returns false. */
bool wrong_value(const json_t *value, const char *wanted, problem *why);

bool read_whole_number(const json_t *value, uint32_t most, uint32_t *number, problem *why);
bool read_coordinates(const json_t *value, size_t count, float *coordinates, problem *why);

field_reader read_float;  /* A float within the library's range. */
field_reader read_length; /* The same, and not negative. */
field_reader read_uint32;
field_reader read_layer; /* A uint32_t. */
field_reader read_bool;
field_reader read_array; /* A json_t *, borrowed from the tree. */

#endif

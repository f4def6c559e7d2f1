#include "fields.h"

#include <swath/swath.h>

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text) {
    while (isspace((unsigned char)*text)) text++;
    return text;
}

bool name_matches(const char *written, const char *name) {
    written = skip_spaces(written);
    for (; *name; name++) {
        if (*name == '_')
            written += *written == '_' || *written == '-' || *written == ' ';
        else if (tolower((unsigned char)*written++) != *name)
            return false;
    }
    return *skip_spaces(written) == '\0';
}

bool wrong_value(const json_t *value, const char *wanted, problem *why) {
    problem_set(why, "must be %s, not ", wanted);
    switch (json_typeof(value)) {
    case JSON_OBJECT: return problem_append(why, "an object");
    case JSON_ARRAY: return problem_append(why, "an array of %zu", json_array_size(value));
    case JSON_STRING: return problem_append(why, "\"%.60s\"", json_string_value(value));
    case JSON_TRUE: return problem_append(why, "true");
    case JSON_FALSE: return problem_append(why, "false");
    case JSON_NULL: return problem_append(why, "null");
    default: return problem_append(why, "%.15g", json_number_value(value));
    }
}

static bool as_number(const json_t *value, double *number) {
    *number = json_number_value(value);
    if (!json_is_string(value)) return json_is_number(value);
    const char *text = json_string_value(value);
    char *end;
    *number = strtod(text, &end);
    /* strtod also takes hexadecimal, which JSON does not have. */
    return end != text && *skip_spaces(end) == '\0' && !strpbrk(text, "xX");
}

bool read_float(json_t *value, void *target, problem *why) {
    double number;
    if (!as_number(value, &number)) return wrong_value(value, "a number", why);
    if (!(fabs(number) <= FLT_MAX))
        return problem_set(why, "is not finite as a 32-bit float (%g)", number);
    if (fabsf((float)number) > SWATH_MAX_VALUE)
        return problem_set(why, "is out of range (%.15g; the limit is %g either way)", number,
                           (double)SWATH_MAX_VALUE);
    *(float *)target = (float)number;
    return true;
}

bool read_length(json_t *value, void *target, problem *why) {
    if (!read_float(value, target, why)) return false;
    const float length = *(const float *)target;
    return length >= 0 || problem_set(why, "is negative (%g)", (double)length);
}

bool read_coordinates(const json_t *value, size_t count, float *coordinates, problem *why) {
    if (json_array_size(value) != count) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "an array of %zu numbers", count);
        return wrong_value(value, wanted, why);
    }
    for (size_t i = 0; i < count; i++)
        if (!read_float(json_array_get(value, i), &coordinates[i], why))
            return problem_prepend(why, "has a coordinate that ");
    return true;
}

bool read_whole_number(const json_t *value, uint32_t most, uint32_t *number, problem *why) {
    double real;
    if (!as_number(value, &real) || !(real >= 0 && real <= most) || real != floor(real)) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "a whole number from 0 to %lu", (unsigned long)most);
        return wrong_value(value, wanted, why);
    }
    *number = (uint32_t)real;
    return true;
}

bool read_uint32(json_t *value, void *target, problem *why) {
    return read_whole_number(value, UINT32_MAX, target, why);
}

bool read_layer(json_t *value, void *target, problem *why) {
    return read_whole_number(value, SWATH_LAYERS - 1, target, why);
}

static bool means(const json_t *value, const char *word, double number) {
    double found;
    if (as_number(value, &found)) return found == number;
    return json_is_string(value) && name_matches(json_string_value(value), word);
}

bool read_bool(json_t *value, void *target, problem *why) {
    const bool yes = json_is_true(value) || means(value, "true", 1);
    if (!yes && !json_is_false(value) && !means(value, "false", 0))
        return wrong_value(value, "true or false", why);
    *(bool *)target = yes;
    return true;
}

bool read_array(json_t *value, void *target, problem *why) {
    if (!json_is_array(value)) return wrong_value(value, "an array", why);
    *(json_t **)target = value;
    return true;
}

json_t *find_member(json_t *object, const char *key) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        if (name_matches(json_object_iter_key(at), key) && !json_is_null(value)) return value;
    }
    return NULL;
}

static bool allows(const form *kind, size_t position) {
    return (kind->required | kind->optional) & FIELD_BIT(position);
}

static bool append_keys(const form *kind, problem *why) {
    problem_append(why, "; a %s has", kind->noun);
    const char *separator = " ";
    for (size_t i = 0; i < kind->field_count; i++) {
        if (!allows(kind, i)) continue;
        problem_append(why, "%s%s", separator, kind->fields[i].key);
        separator = ", ";
    }
    return false;
}

/* The field's position, or the count of fields if there is none of that name. */
static size_t find_field(const form *kind, const char *key) {
    size_t position = 0;
    while (position < kind->field_count && !name_matches(key, kind->fields[position].key))
        position++;
    return position;
}

static bool read_field(json_t *value, const form *kind, size_t position, void *target,
                       problem *why) {
    const field *known = &kind->fields[position];
    if (!allows(kind, position)) {
        problem_set(why, "\"%s\" does not belong here", known->key);
        return append_keys(kind, why);
    }
    return !known->read || known->read(value, (char *)target + known->offset, why) ||
           problem_prepend(why, "\"%s\" ", known->key);
}

bool read_form(json_t *object, const form *kind, void *target, problem *why) {
    if (!json_is_object(object)) {
        wrong_value(object, "an object", why);
        return problem_prepend(why, "a %s ", kind->noun);
    }
    uint32_t named = 0, given = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const size_t position = find_field(kind, key);
        if (position == kind->field_count) {
            problem_set(why, "unknown key \"%.60s\"", key);
            return append_keys(kind, why);
        }
        if (named & FIELD_BIT(position))
            return problem_set(why, "duplicate key \"%s\"", kind->fields[position].key);
        named |= FIELD_BIT(position);

        json_t *value = json_object_iter_value(at);
        if (json_is_null(value)) continue;
        if (!read_field(value, kind, position, target, why)) return false;
        given |= FIELD_BIT(position);
    }
    for (size_t i = 0; i < kind->field_count; i++)
        if (kind->required & ~given & FIELD_BIT(i))
            return problem_set(why, "a %s needs \"%s\"", kind->noun, kind->fields[i].key);
    return true;
}

/* Contacts as a table and as JSON. Both are streamed: there may be tens of millions. */
#include "output.h"

#include <float.h>
#include <stdlib.h>

static double without_negative_zero(float value) {
    return value == 0 ? 0 : (double)value;
}

void write_counts(FILE *stream, const scene *input, const contact_list *contacts) {
    fprintf(stream, "%zu %s, %zu %s", input->body_count, input->body_count == 1 ? "body" : "bodies",
            contacts->count, contacts->count == 1 ? "contact" : "contacts");
}

static const char *containment_text(const contact *hit) {
    if (hit->a_in_b) return hit->b_in_a ? "both" : "a in b";
    return hit->b_in_a ? "b in a" : "-";
}

static void write_heading(FILE *stream, uint32_t dimensions) {
    fprintf(stream, "%7s %7s %12s", "a", "b", "depth");
    for (uint32_t axis = 0; axis < dimensions; axis++)
        fprintf(stream, "  normal %c", 'x' + (int)axis);
    fputs("  inside\n", stream);
}

static void write_row(FILE *stream, const contact *hit, uint32_t dimensions) {
    fprintf(stream, "%7lu %7lu %12.6g", (unsigned long)hit->a, (unsigned long)hit->b,
            without_negative_zero(hit->depth));
    for (uint32_t axis = 0; axis < dimensions; axis++)
        fprintf(stream, " %9.5f", without_negative_zero(hit->normal[axis]));
    fprintf(stream, "  %s\n", containment_text(hit));
}

void write_table(FILE *stream, const scene *input, const contact_list *contacts) {
    if (contacts->count > 0) write_heading(stream, input->dimensions);
    for (size_t i = 0; i < contacts->count; i++)
        write_row(stream, &contacts->items[i], input->dimensions);
    write_counts(stream, input, contacts);
    fputc('\n', stream);
}

/* No more digits than it takes to read back the same float. */
static void write_number(FILE *stream, float value) {
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DIG + 3; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, without_negative_zero(value));
        if (strtof(text, NULL) == value) break;
    }
    fputs(text, stream);
}

static void write_vector(FILE *stream, const float *vector, uint32_t dimensions) {
    for (uint32_t axis = 0; axis < dimensions && axis < SCENE_MAX_DIMENSIONS; axis++) {
        fputs(axis ? ", " : "[", stream);
        write_number(stream, vector[axis]);
    }
    fputc(']', stream);
}

static void write_points(FILE *stream, const contact *hit, uint32_t dimensions) {
    fputs(", \"points\": [", stream);
    for (size_t i = 0; i < hit->point_count; i++) {
        const swath_point *point = &hit->points[i];
        fputs(i ? ", {\"position\": " : "{\"position\": ", stream);
        write_vector(stream, (const float[]){point->x, point->y, point->z}, dimensions);
        fputs(", \"depth\": ", stream);
        write_number(stream, point->depth);
        fputc('}', stream);
    }
    fputc(']', stream);
}

static void write_contact(FILE *stream, const contact *hit, uint32_t dimensions) {
    fprintf(stream, "{\"a\": %lu, \"b\": %lu, \"depth\": ", (unsigned long)hit->a,
            (unsigned long)hit->b);
    write_number(stream, hit->depth);
    fputs(", \"normal\": ", stream);
    write_vector(stream, hit->normal, dimensions);
    fprintf(stream, ", \"a_in_b\": %s, \"b_in_a\": %s", hit->a_in_b ? "true" : "false",
            hit->b_in_a ? "true" : "false");
    if (hit->point_count > 0) write_points(stream, hit, dimensions);
    fputc('}', stream);
}

void write_json(FILE *stream, const scene *input, const contact_list *contacts) {
    fputs("{\"contacts\": [", stream);
    for (size_t i = 0; i < contacts->count; i++) {
        fputs(i ? ",\n  " : "\n  ", stream);
        write_contact(stream, &contacts->items[i], input->dimensions);
    }
    fputs(contacts->count ? "\n]}\n" : "]}\n", stream);
}

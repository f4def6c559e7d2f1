/* Contacts in the file's terms. */
#ifndef CLI_CONTACT_H
#define CLI_CONTACT_H

#include "scene.h"

typedef struct contact {
    uint32_t a, b; /* The bodies' numbers; a < b. */
    float depth;
    float normal[SCENE_MAX_DIMENSIONS]; /* From a to b. */
    bool a_in_b, b_in_a;
    uint8_t point_count;
    const swath_point *points;
    size_t place; /* In the library's list. */
} contact;

typedef struct contact_list {
    contact *items; /* Sorted by (a, b). */
    size_t count;
    swath_world *world;         /* Owns the points. NULL if a snapshot's world does. */
    swath_point *joined_points; /* Those of concave bodies. */
} contact_list;

#endif

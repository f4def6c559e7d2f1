/* Runs a scene through the library, and puts its contacts in the file's terms. */
#ifndef CLI_CONTACTS_H
#define CLI_CONTACTS_H

#include "scene.h"

typedef struct contact {
    uint32_t a, b; /* The bodies' numbers; a < b. */
    float depth;
    float normal[SCENE_MAX_DIMENSIONS]; /* From a to b. */
    bool a_in_b, b_in_a;
    uint8_t point_count;
    const swath_point *points;
} contact;

typedef struct contact_list {
    contact *items; /* Sorted by (a, b). */
    size_t count;
    swath_world *world; /* Owns the points. NULL if a snapshot's world does. */
} contact_list;

typedef struct contact_search {
    uint32_t isa, threads; /* As in swath_options. */
    bool all_points;       /* Find every contact's points, whatever its rule asks. */
} contact_search;

/* A snapshot's contacts are found in its own world, whose rules this changes.
 * On failure `*out` is empty, and needs no contact_list_free. */
bool contact_list_find(const scene *input, const contact_search *search, contact_list *out,
                       problem *why);

void contact_list_free(contact_list *list);

#endif

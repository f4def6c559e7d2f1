/* Runs a scene through the library, and puts its contacts in the file's terms. */
#ifndef CLI_CONTACTS_H
#define CLI_CONTACTS_H

#include "contact.h"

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

/* A frame's contacts, and how a batch of them is filed under the rules. */
#ifndef COLLIDE_CONTACTS_H
#define COLLIDE_CONTACTS_H

#include "search.h"

/* The columns of a contact list. The bodies are indices. */
enum { CONTACT_A, CONTACT_B, CONTACT_DEPTH, CONTACT_NORMAL };

/* A contact's group is its layer pair. Those that are not reported come after all that are. */
enum { GROUP_UNLISTED = SWATH_LAYERS * SWATH_LAYERS, CONTACT_GROUPS = 2 * GROUP_UNLISTED };

static inline uint32_t layer_pair(uint32_t layer_a, uint32_t layer_b) {
    return layer_a < layer_b ? layer_a * SWATH_LAYERS + layer_b : layer_b * SWATH_LAYERS + layer_a;
}

static inline const rule *layer_pair_rule(const rule_table *rules, uint32_t group) {
    return &rules->pair[group / SWATH_LAYERS % SWATH_LAYERS][group % SWATH_LAYERS];
}

static inline size_t listed_count(const list *contacts) {
    return list_find(contacts, GROUP_UNLISTED).first;
}

/* Adds `own->contacts` to the collector, but not pairs that an owner rule ignores, or of one whole.
 */
INTERNAL bool file_contacts(collector *into, const kernels *table, const scene *bodies,
                            worker_scratch *own, const pair_origin *origin);

/* What rules ask of contacts beyond normal and depth. */
typedef struct contact_details {
    byte_array containment, point_count;
    ARRAY(swath_point) points;
} contact_details;

INTERNAL swath_status find_details(contact_details *details, frame_context *frame,
                                   const scene *bodies, const list *contacts);

#endif

/* A step's contacts: the pairs that touched as it began, and those that passed momentum during it.
 */
#ifndef DYNAMICS_STEP_CONTACTS_H
#define DYNAMICS_STEP_CONTACTS_H

#include "meetings.h"

typedef struct contact_scratch {
    float_array kept, impulses, extras[EXTRA_WORDS];
    pair_table struck;
    pair_lookup lookup;
} contact_scratch;

/* Makes room in the step's own columns, and keeps what they hold. */
INTERNAL swath_status reserve_contact_columns(contact_scratch *scratch, step_context *step,
                                              size_t count);

/* Turns the step's pairs into its contacts, with `kept` and `impulses` in step. */
INTERNAL swath_status settle_contacts(contact_scratch *scratch, step_context *step,
                                      meeting_log *log);

/* A pair that began far apart has the point of its blow. */
INTERNAL void place_struck_points(const meeting_log *log, const scene *bodies,
                                  const contact_details *details);

#endif

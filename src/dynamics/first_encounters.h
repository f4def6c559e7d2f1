/* Finds the encounters of the paths that the solver left, on all threads. */
#ifndef DYNAMICS_FIRST_ENCOUNTERS_H
#define DYNAMICS_FIRST_ENCOUNTERS_H

#include "encounters.h"

typedef struct encounter_finder {
    word_array boxes;
    tile_cache paths; /* The boxes round the paths of the movers on swept layers. */
    collector of_movers, of_statics;
} encounter_finder;

/* Each list has the columns of a contact list, and is NULL if there is nothing to look for. If
 * swept movers can deflect each other, `paths` may be probed afterwards. */
INTERNAL swath_status find_first_encounters(encounter_finder *finder, const step_context *step,
                                            list *found[2]);

#endif

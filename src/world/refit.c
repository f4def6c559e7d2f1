#include "refit.h"

swath_status refit_results(swath_world *world, list *contacts, bool stepped) {
    heap *memory = &world->memory;
    world_scratch *scratch = &world->scratch;
    TRY(list_refit(contacts, memory));
    TRY(list_refit(&scratch->pairs.begins, memory));
    TRY(list_refit(&scratch->pairs.ends, memory));
    TRY(ARRAY_REFIT(memory, &scratch->details.containment, contacts->count));
    TRY(ARRAY_REFIT(memory, &scratch->details.point_count, contacts->count));
    TRY(ARRAY_REFIT(memory, &scratch->details.points, contacts->count * SWATH_CONTACT_POINTS));
    if (!stepped) return SWATH_OK;
    impact_list *impacts = &scratch->dynamics.log.impacts;
    TRY(list_refit(&impacts->rows, memory));
    TRY(list_refit(&impacts->points, memory));
    for (int side = 0; side < 2; side++)
        TRY(ARRAY_REFIT(memory, &impacts->layers[side], impacts->rows.count));
    return ARRAY_REFIT(memory, &scratch->dynamics.contacts.impulses, contacts->count);
}

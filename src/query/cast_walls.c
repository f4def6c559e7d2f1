#include "cast_walls.h"

#include "../collide/walls.h"

static bool is_near(const wall_search *search, const uint32_t *item) {
    const scene *bodies = search->batch->shared.bodies;
    const solid wall = record_solid(bodies, item);
    const double distance = solids_separate(bodies->exact, &wall, search->around).distance,
                 noise = flush_tolerance(&wall, search->around);
    return distance <= search->gap + noise && distance >= -search->depth - noise;
}

static bool note_near_wall(void *context, uint32_t number, const uint32_t *item) {
    (void)number;
    wall_search *search = context;
    const scene *bodies = search->batch->shared.bodies;
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]);
    if (index < search->least || query_skips(search->batch, search->query, index) ||
        (search->count == MOST_NEIGHBOURS && index > search->index[MOST_NEIGHBOURS - 1]) ||
        !walls_join(bodies, scene_ref(bodies, search->joined == NO_BODY ? index : search->joined),
                    scene_ref(bodies, index)))
        return true;
    if (index != search->joined && !is_near(search, item)) return true;
    search->count += search->count < MOST_NEIGHBOURS;
    uint32_t at = search->count - 1;
    for (; at && search->index[at - 1] > index; at--) search->index[at] = search->index[at - 1];
    search->index[at] = index;
    return true;
}

void find_near_walls(wall_search *search) {
    static const double still[MAX_AXES] = {0};
    const query_context *shared = &search->batch->shared;
    const box bounds = solid_swept_box(shared->bodies->exact, search->around, still,
                                       search->gap + 2 * FLUSH * solid_span(search->around));
    const tile_cache_search wanted = {1, &bounds, shared->layers, note_near_wall, search, NULL};
    search->count = 0;
    for (uint32_t t = MOVERS; t <= STATICS; t++)
        if (shared->bodies->table[t].count)
            tile_cache_probe(&shared->cache->table[t], shared->kernels, &wanted,
                             search->batch->wall_scratch);
}

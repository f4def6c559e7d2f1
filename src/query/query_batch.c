#include "query_batch.h"

bool query_batch_probe(query_batch *work, candidate_test *test, size_t first, size_t count) {
    const tile_cache_search wanted = {count, work->probes + first, work->shared.layers, test,
                                      work,  work->shared.bodies};
    work->probing = work->active + first;
    for (uint32_t t = MOVERS; t <= STATICS; t++)
        if (!tile_cache_probe(&work->shared.map->table[t], work->shared.kernels, &wanted, work->at))
            return false;
    return true;
}

void query_batch_make_room(query_batch *work) {
    work->overflowed |= work->wanted > work->room / 2;
    work->hit_count = work->overflowed ? 0
                                       : hits_sort(work->hits, work->spare, work->hit_count,
                                                   work->count, work->shared.most);
}

#include "query_batch.h"

bool query_batch_probe(query_batch *batch, candidate_test *test, size_t first, size_t count) {
    const tile_cache_search wanted = {count, batch->probes + first, batch->shared.layers, test,
                                      batch, batch->shared.bodies};
    batch->probing = batch->active + first;
    for (uint32_t t = MOVERS; t <= STATICS; t++)
        if (!tile_cache_probe(&batch->shared.cache->table[t], batch->shared.kernels, &wanted,
                              batch->scratch))
            return false;
    return true;
}

void query_batch_make_room(query_batch *batch) {
    batch->overflowed |= batch->wanted > batch->room / 2;
    batch->hit_count = batch->overflowed ? 0
                                         : hits_sort(batch->hits, batch->spare, batch->hit_count,
                                                     batch->count, batch->shared.most);
}

/* Encounters by rising time: a binary heap. */
#ifndef DYNAMICS_ENCOUNTER_QUEUE_H
#define DYNAMICS_ENCOUNTER_QUEUE_H

#include "../../kernels/body_data.h"
#include "../core/heap.h"

typedef struct encounter {
    float time, normal[MAX_AXES];
    uint32_t body[2], version[2];
    uint32_t flags;
} encounter;

typedef struct encounter_queue {
    size_t count;
    ARRAY(encounter) entries;
} encounter_queue;

INTERNAL swath_status queue_push(encounter_queue *queue, heap *memory, const encounter *added);

typedef bool encounter_test(const void *context, const encounter *met);
INTERNAL void queue_filter(encounter_queue *queue, encounter_test *keeps, const void *context);

/* Equal times go by the pair, with a touch before its blow. So the order in which encounters were
 * pushed changes nothing. */
INTERNAL encounter queue_pop(encounter_queue *queue);

#endif

/* Puts the contacts that have a static body in an order that depends on their indices alone. The
 * search finds them in an order that depends on which statics were sorted when. */
#ifndef COLLIDE_STATIC_ORDER_H
#define COLLIDE_STATIC_ORDER_H

#include "contacts.h"

typedef struct order_scratch {
    keyed_array keys;
    word_array buckets, column, order;
} order_scratch;

/* Such contacts must already be at the end of their groups. */
INTERNAL swath_status order_static_contacts(order_scratch *scratch, frame_context *frame,
                                            const scene *bodies, list *contacts);

#endif

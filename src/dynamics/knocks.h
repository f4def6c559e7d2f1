/* What an impact does to two movers whose rule separates them. The rows of `found` are taken in
 * the order of the sweeper's `by_time`. */
#ifndef DYNAMICS_KNOCKS_H
#define DYNAMICS_KNOCKS_H

#include "flights.h"

/* Goes through the impacts as they happen. Returns whether any body halted. */
INTERNAL bool respond_in_time_order(const sweeping *job, const list *found);

/* Gives each body that halted its final travel, and lists it in the sweeper's `rerouted`. */
INTERNAL swath_status reroute_halted(const sweeping *job, heap *memory, const list *found);

#endif

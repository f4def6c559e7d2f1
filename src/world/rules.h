/* The rules of a world. */
#ifndef WORLD_RULES_H
#define WORLD_RULES_H

#include "state.h"

/* Gives every pair of layers the default rule. */
INTERNAL void rules_open(rule_table *rules);

#endif

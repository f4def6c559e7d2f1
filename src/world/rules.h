/* The rules of a world. */
#ifndef WORLD_RULES_H
#define WORLD_RULES_H

#include "state.h"

/* Gives every pair of layers the default rule. */
INTERNAL void rules_open(rule_table *rules);
INTERNAL rule_terms default_rule_terms(void);

/* Checks terms as swath_set_rule would, and makes a rule of them. */
INTERNAL swath_status rule_from_terms(const rule_terms by_owner[2], rule *made);

/* Brings the rest of the table up to date with its pairs. */
INTERNAL void summarise_rules(rule_table *rules);

#endif

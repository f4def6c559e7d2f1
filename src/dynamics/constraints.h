/* A step's constraints are its pairs, and then its joints. */
#ifndef DYNAMICS_CONSTRAINTS_H
#define DYNAMICS_CONSTRAINTS_H

#include "step_context.h"

typedef struct constraint_scratch {
    byte_array roles;
    word_array roots;
    ARRAY(joint_load) loads;
} constraint_scratch;

/* Sets `constraint_count` and `solved`, and makes room for `roles`. */
INTERNAL swath_status list_constraints(constraint_scratch *scratch, step_context *step);

/* Sets `loads` to those of joints that bear nothing. */
INTERNAL swath_status clear_joint_loads(constraint_scratch *scratch, step_context *step);

#endif

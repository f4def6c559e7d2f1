/* The rows of joints. */
#ifndef DYNAMICS_JOINT_ROWS_H
#define DYNAMICS_JOINT_ROWS_H

#include "solver_state.h"

/* The block must have been coloured, and the bodies placed. */
INTERNAL void fill_joints_of(const solving *job, block *own);

/* Sets the joints' loads. */
INTERNAL void keep_joints(const solving *job, const block *own);

#endif

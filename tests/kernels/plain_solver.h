/* What the solver's kernels compute, a body or a row at a time and in double precision. It shares
 * only the layout of the data with them. */
#ifndef TESTS_PLAIN_SOLVER_H
#define TESTS_PLAIN_SOLVER_H

#include "../../kernels/solver/solver_data.h"

void plain_accelerate(const accelerate_job *job, size_t i);

bool plain_is_fast(const fast_job *job, size_t i, uint32_t layer);

/* Returns the row's load. */
double plain_fill_row(const contact_rows *rows, size_t i, const float *bodies, uint32_t axes,
                      const row_tuning *tuning);

void plain_relax_row(const relax_job *job, size_t i, float *slots);

#endif

/* The choice of kernels. */
#ifndef CORE_ISA_H
#define CORE_ISA_H

#include "../../kernels/kernels.h"
#include "error.h"

/* Finds the kernels for a SWATH_ISA_ value, and replaces SWATH_ISA_BEST by what it stands for. */
INTERNAL swath_status isa_choose(uint32_t *isa, const kernels **table);

#endif

/* Takes the place of kernels/table.c for an instruction set that SWATH_ISAS leaves out. */
#include "../../kernels/kernels.h"

#include <stddef.h>

const kernels *KERNEL_TABLE(void) {
    return NULL;
}

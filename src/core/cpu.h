/* What the machine offers this process. */
#ifndef SWATH_CORE_CPU_H
#define SWATH_CORE_CPU_H

#include "internal.h"

/* Whether both the CPU and the operating system can run a SWATH_ISA_ value's kernels. False for
 * SWATH_ISA_BEST and for unknown values. */
INTERNAL bool cpu_supports(uint32_t isa);

/* The CPUs that this process may use, allowing for its affinity and a container's quota; at least
 * 1. On Linux it reads files, so keep the answer. */
INTERNAL uint32_t cpu_count(void);

#ifdef __linux__
/* The tightest CPU quota among this process's cgroups and their ancestors, in whole CPUs, at least
 * 1; UINT32_MAX without one. `root` is the folder that holds proc/ and sys/: "" for the real ones.
 */
INTERNAL uint32_t cpu_quota(const char *root);
#endif

#endif

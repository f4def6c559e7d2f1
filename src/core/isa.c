#include "isa.h"

#include "cpu.h"

#include <swath/world.h>

const char *swath_isa_name(uint32_t isa) {
    static const char *const names[] = {"best", "portable", "sse2", "avx2", "avx512", "neon"};
    return isa <= SWATH_ISA_NEON ? names[isa] : NULL;
}

/* NULL unless they were built and this CPU can run them. */
static const kernels *runnable_kernels(uint32_t isa) {
#if defined(SWATH_EMULATE_AVX512)
    if (isa == SWATH_ISA_AVX512 && cpu_supports(SWATH_ISA_AVX2)) return swath_kernels_avx512();
#endif
    if (!cpu_supports(isa)) return NULL;
    switch (isa) {
    case SWATH_ISA_PORTABLE: return swath_kernels_portable();
#if defined(SWATH_HAS_SSE2)
    case SWATH_ISA_SSE2: return swath_kernels_sse2();
    case SWATH_ISA_AVX2: return swath_kernels_avx2();
    case SWATH_ISA_AVX512: return swath_kernels_avx512();
#endif
#if defined(SWATH_HAS_NEON)
    case SWATH_ISA_NEON: return swath_kernels_neon();
#endif
    default: return NULL;
    }
}

swath_status isa_choose(uint32_t *isa, const kernels **table) {
    if (*isa > SWATH_ISA_NEON)
        return FAIL(SWATH_UNSUPPORTED, "options: isa %u is not known to this version", *isa);
    if (*isa == SWATH_ISA_BEST) {
        *isa = SWATH_ISA_NEON;
        while (!runnable_kernels(*isa)) --*isa;
    }
    *table = runnable_kernels(*isa);
    if (!*table)
        return FAIL(SWATH_UNSUPPORTED, "options: isa %s does not run on this CPU, or was not built",
                    swath_isa_name(*isa));
    return SWATH_OK;
}

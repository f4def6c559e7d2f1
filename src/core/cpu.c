#include "cpu.h"

#include <swath/world.h>

#if defined(_WIN32)
#include "win32.h"
#elif defined(__linux__)
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#elif !defined(__wasi__)
#include <unistd.h>
#endif

#if defined(_OPENMP)
#include <omp.h>
#endif

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf cpuid_read(uint32_t number) {
    cpuid_leaf leaf;
#if defined(_MSC_VER) && !defined(__clang__)
    int r[4];
    __cpuidex(r, (int)number, 0);
    leaf = (cpuid_leaf){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
#else
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
    return leaf;
}

/* The registers that the operating system saves when it switches threads. Needs OSXSAVE. */
static uint32_t cpu_saved_registers(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool cpu_has_bits(uint32_t value, uint32_t bits) {
    return (value & bits) == bits;
}

static bool cpu_has_vectors(uint32_t isa) {
    const uint32_t sse2 = 1U << 26;
    const uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const uint32_t bmi_avx2 = 1U << 3 | 1U << 5 | 1U << 8;
    const uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const uint32_t ymm_registers = 0x06, zmm_registers = 0xe6;

    const cpuid_leaf basic = cpuid_read(1);
    if (isa == SWATH_ISA_SSE2) return cpu_has_bits(basic.edx, sse2);
    if (cpuid_read(0).eax < 7 || !cpu_has_bits(basic.ecx, popcnt_osxsave_avx)) return false;

    const uint32_t extended = cpuid_read(7).ebx, saved = cpu_saved_registers();
    if (!cpu_has_bits(extended, bmi_avx2) || !cpu_has_bits(saved, ymm_registers)) return false;
    if (isa == SWATH_ISA_AVX2) return true;
    return isa == SWATH_ISA_AVX512 && cpu_has_bits(extended, avx512_f_dq_bw_vl) &&
           cpu_has_bits(saved, zmm_registers);
}

#else

static bool cpu_has_vectors(uint32_t isa) {
#if defined(__aarch64__) || defined(_M_ARM64)
    return isa == SWATH_ISA_NEON;
#else
    (void)isa;
    return false;
#endif
}

#endif

bool cpu_supports(uint32_t isa) {
    return isa == SWATH_ISA_PORTABLE || cpu_has_vectors(isa);
}

#if defined(__linux__)

enum { CGROUP_PATH_SIZE = 1024 };

static FILE *cgroup_open(const char *folder, const char *name) {
    char path[CGROUP_PATH_SIZE];
    const int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length > 0 && length < CGROUP_PATH_SIZE ? fopen(path, "re") : NULL;
}

/* The number at a position on a file's first line; zero if there is none, as in "max 100000". */
static long long cgroup_number(const char *folder, const char *name, int position) {
    FILE *file = cgroup_open(folder, name);
    if (!file) return 0;
    char line[64];
    char *rest = fgets(line, sizeof line, file);
    (void)fclose(file);
    long long number = 0;
    for (int i = 0; rest && i <= position; i++) number = strtoll(rest, &rest, 10);
    return number;
}

static uint32_t cgroup_own_quota(const char *folder, bool version_2) {
    const long long time = cgroup_number(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (time <= 0) return UINT32_MAX;
    const long long period = version_2 ? cgroup_number(folder, "cpu.max", 1)
                                       : cgroup_number(folder, "cpu.cfs_period_us", 0);
    if (period <= 0 || time / period >= UINT32_MAX) return UINT32_MAX;
    return time < period ? 1 : (uint32_t)(time / period);
}

/* Walks up to the mount point, past missing folders: a container often has its own group mounted
 * there, while the group's name is still the host's. */
static uint32_t cgroup_inherited_quota(const char *root, const char *controllers,
                                       const char *group) {
    char folder[CGROUP_PATH_SIZE];
    const int length =
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group);
    if (length <= 0 || length >= CGROUP_PATH_SIZE) return UINT32_MAX;

    const char *below_mount = folder + (size_t)length - strlen(group);
    uint32_t least = UINT32_MAX;
    for (;;) {
        const uint32_t quota = cgroup_own_quota(folder, controllers[0] == '\0');
        if (quota < least) least = quota;
        char *slash = strrchr(folder, '/');
        if (!slash || slash < below_mount) return least;
        *slash = '\0';
    }
}

static bool cgroup_lists_cpu(const char *controllers) {
    for (const char *name = controllers;; name++) {
        const size_t length = strcspn(name, ",");
        if (length == 3 && strncmp(name, "cpu", 3) == 0) return true;
        name += length;
        if (*name == '\0') return false;
    }
}

/* A line is "number:controllers:group". Version 2 lists no controllers. */
static uint32_t cgroup_line_quota(const char *root, char *line) {
    line[strcspn(line, "\n")] = '\0';
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) return UINT32_MAX;
    *group++ = '\0';
    if (controllers[0] != '\0' && !cgroup_lists_cpu(controllers)) return UINT32_MAX;
    return cgroup_inherited_quota(root, controllers, group);
}

uint32_t cpu_quota(const char *root) {
    FILE *file = cgroup_open(root, "proc/self/cgroup");
    if (!file) return UINT32_MAX;
    uint32_t least = UINT32_MAX;
    char line[CGROUP_PATH_SIZE];
    while (fgets(line, sizeof line, file)) {
        const uint32_t quota = cgroup_line_quota(root, line);
        if (quota < least) least = quota;
    }
    (void)fclose(file);
    return least;
}

/* The CPUs over which OpenMP spreads its bound threads; zero if it does not. */
static long cpu_in_places(void) {
#if defined(_OPENMP) && _OPENMP >= 201511
    /* By value, since newer runtimes deprecate the only name that older ones have for it. */
    const int all_in_callers_place = 2, binding = (int)omp_get_proc_bind();
    if (binding == omp_proc_bind_false || binding == all_in_callers_place) return 0;
    long count = 0;
    for (int place = 0; place < omp_get_num_places(); place++)
        count += omp_get_place_num_procs(place);
    const long most = omp_get_num_procs(); /* Places that overlap count a CPU twice. */
    return count < most ? count : most;
#else
    return 0;
#endif
}

static long cpu_in_affinity(void) {
    cpu_set_t set;
    /* This fails where the machine has more CPUs than a set holds. */
    const bool known = sched_getaffinity(0, sizeof set, &set) == 0;
    return known ? CPU_COUNT(&set) : sysconf(_SC_NPROCESSORS_ONLN);
}

static long cpu_allowed(void) {
    /* Binding pins the caller to one place, so its own affinity would hide the others. */
    const long bound = cpu_in_places(), count = bound > 0 ? bound : cpu_in_affinity();
    const uint32_t quota = cpu_quota("");
    return count > 0 && (unsigned long)count > quota ? (long)quota : count;
}

#elif defined(_WIN32)

static long cpu_allowed(void) {
    DWORD_PTR process = 0, machine = 0;
    /* The mask is empty where the process spans several processor groups. */
    if (!GetProcessAffinityMask(GetCurrentProcess(), &process, &machine) || process == 0)
        return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    long count = 0;
    for (; process; process &= process - 1) count++;
    return count;
}

#else

static long cpu_allowed(void) {
#ifdef _SC_NPROCESSORS_ONLN
    return sysconf(_SC_NPROCESSORS_ONLN);
#else
    return 1;
#endif
}

#endif

uint32_t cpu_count(void) {
    const long count = cpu_allowed();
    return count > 1 ? (uint32_t)count : 1;
}

#include "common/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <windows.h>
#else
#include <time.h>
#include <unistd.h>
#endif

#if defined(__APPLE__)
#include <sys/sysctl.h>
#elif defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#include <cpuid.h>
#define HAS_CPUID
#endif

#ifdef _WIN32

double now_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceFrequency(&per_second);
    QueryPerformanceCounter(&ticks);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

bool errors_go_to_terminal(void) {
    return _isatty(_fileno(stderr)) != 0;
}

bool make_folder(const char *path) {
    struct _stat found;
    return _mkdir(path) == 0 ||
           (errno == EEXIST && _stat(path, &found) == 0 && (found.st_mode & _S_IFDIR));
}

#else

double now_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

bool errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO) != 0;
}

bool make_folder(const char *path) {
    struct stat found;
    return mkdir(path, 0777) == 0 ||
           (errno == EEXIST && stat(path, &found) == 0 && S_ISDIR(found.st_mode));
}

#endif

#if defined(__APPLE__)

static void read_cpu_name(char *text, size_t size) {
    sysctlbyname("machdep.cpu.brand_string", text, &size, NULL, 0);
}

#elif defined(HAS_CPUID)

static void read_cpu_name(char *text, size_t size) {
    unsigned words[3][4] = {{0}};
    for (unsigned i = 0; i < 3; i++)
        __get_cpuid(0x80000002 + i, &words[i][0], &words[i][1], &words[i][2], &words[i][3]);
    snprintf(text, size, "%.*s", (int)sizeof words, (const char *)words);
}

#elif defined(_WIN32)

static void read_cpu_name(char *text, size_t size) {
    GetEnvironmentVariableA("PROCESSOR_IDENTIFIER", text, (DWORD)size);
}

#else

/* Linux on Arm gives only a part number. */
static void read_cpu_name(char *text, size_t size) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) return;
    char line[256];
    while (!*text && fgets(line, sizeof line, file)) {
        const char *colon = strchr(line, ':');
        if (colon && strstr(line, "model name") == line) snprintf(text, size, "%s", colon + 1);
        if (colon && strstr(line, "CPU part") == line) snprintf(text, size, "Arm%s", colon + 1);
    }
    fclose(file);
}

#endif

void describe_cpu(char *text, size_t size) {
    char name[256] = "";
    read_cpu_name(name, sizeof name - 1);
    const char *start = name + strspn(name, " ");
    int length = (int)strcspn(start, "\n");
    while (length > 0 && start[length - 1] == ' ') length--;
    if (length)
        snprintf(text, size, "%.*s", length, start);
    else
        snprintf(text, size, "unknown");
}

const char *describe_compiler(void) {
    return PERF_COMPILER;
}

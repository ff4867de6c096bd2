#include "sandbox/process/usage.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    GUESSED_MAPPED_BYTES = 1 << 30,
};

static uint64_t read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

uint64_t usage_wall_milliseconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t usage_cpu_milliseconds(pid_t process) {
    clockid_t clock;
    return clock_getcpuclockid(process, &clock) == 0 ? read_clock(clock) : 0;
}

uint64_t usage_total_milliseconds(const struct rusage *usage) {
    return (uint64_t)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000 +
           (uint64_t)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1000;
}

static bool read_start(const char *path, char *text, size_t size) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const ssize_t length = read(file, text, size - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool usage_is_asleep(pid_t child) {
    char path[32];
    char text[128];
    snprintf(path, sizeof path, "/proc/%d/stat", child);
    // "pid (name) state parent ...". The parent tells if /proc is of another pid namespace.
    const char *name_end = read_start(path, text, sizeof text) ? strrchr(text, ')') : NULL;
    return name_end && strlen(name_end) > 4 && name_end[2] == 'S' &&
           strtol(name_end + 4, NULL, 10) == getpid();
}

size_t usage_mapped_bytes(void) {
    char text[32];
    if (!read_start("/proc/self/statm", text, sizeof text)) {
        return GUESSED_MAPPED_BYTES;
    }
    return strtoul(text, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

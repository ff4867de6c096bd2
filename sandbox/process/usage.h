// What a process has used, and what it is doing.
#ifndef SANDBOX_PROCESS_USAGE_H
#define SANDBOX_PROCESS_USAGE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

uint64_t usage_wall_milliseconds(void);
uint64_t usage_cpu_milliseconds(pid_t process);
uint64_t usage_total_milliseconds(const struct rusage *usage);
// Waiting by its own choice, as opposed to waiting for a processor. False if there is no /proc.
bool usage_is_asleep(pid_t child);
// The size of this process's address space, or a generous guess if there is no /proc.
size_t usage_mapped_bytes(void);

#endif

// The system calls that each sort of child may make. Any other fails with ENOSYS, so that a newer
// C library falls back to older calls; those of another architecture end the child.
#ifndef SANDBOX_PROCESS_FILTER_H
#define SANDBOX_PROCESS_FILTER_H

#include <linux/filter.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    FILTER_MAX_LENGTH = 512,
};

// Built apart from its use, since a child under its memory limit may not be able to allocate.
typedef struct Filter {
    unsigned short length;
    struct sock_filter instructions[FILTER_MAX_LENGTH];
} Filter;

// What every filter starts with.
void filter_begin(Filter *filter);
// For a child that only computes, in code of our own.
void filter_for_call(Filter *filter);

// Each returns false, with errno set, if it fails.

// For the calling process. It may make one execveat, with `password` as a sixth argument. If it is
// traced, a forbidden call stops it with SIGSYS and does not end it.
bool filter_for_program(Filter *filter, uint64_t password, bool is_traced);
// If `is_traced`, calls that open, run or remove a file wait for the tracer.
bool filter_for_compiler(Filter *filter, bool is_traced);
bool filter_install(const Filter *filter);

// What a forbidden call is for, such as "open a file"; NULL for any other.
const char *filter_attempt(const char *call);

#endif

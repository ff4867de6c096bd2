// The registers and memory of a child that is stopped under ptrace. All that depends on the
// processor is here.
#ifndef SANDBOX_PROCESS_TRACEE_H
#define SANDBOX_PROCESS_TRACEE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct TraceeState {
    uint64_t stack_pointer;
    long call;             // on the way into a system call
    uint64_t arguments[4]; // likewise
    int64_t result;        // on the way out
} TraceeState;

// ptrace, with numbers where its prototype has pointers.
long tracee_request(int request, pid_t tracee, uintptr_t address, uintptr_t data);

bool tracee_read_state(pid_t tracee, TraceeState *state);
// False if the string cannot be read or does not fit.
bool tracee_read_string(pid_t tracee, uint64_t address, char *string, size_t size);
// Makes the system call that it is entering fail with `error`, and do nothing.
bool tracee_refuse_call(pid_t tracee, int error);

#endif

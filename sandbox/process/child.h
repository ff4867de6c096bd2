// Forks a child, collects what it prints, and ends it when it passes a limit.
#ifndef SANDBOX_PROCESS_CHILD_H
#define SANDBOX_PROCESS_CHILD_H

#include "sandbox/sandbox.h"

#include <sys/types.h>

// A child has these descriptors after the standard three, and no others. Both close on exec.
enum {
    CHILD_PROBLEM_DESCRIPTOR = 3,
    CHILD_KEPT_DESCRIPTOR = 4,
    CHILD_PROBLEM_BYTES = 256,
};

typedef struct ChildPlan {
    void (*body)(void *context); // returning is exiting with status 0
    void *context;
    const SandboxLimits *limits;
    const int *input; // or NULL for no standard input
    const int *kept;  // or NULL
    // For a child that only computes: CHILD_PROBLEM_BYTES of zeros that it shares with us. It gets
    // no descriptor at all, and its signals are left as they are.
    char *shared_problem;
    bool cleans_up; // is ended by SIGTERM, and trusted to obey it
    bool limits_sleep;
    // For a child that asks to be traced. It must resume or kill the child.
    void (*on_stop)(void *context, pid_t child, int status);
} ChildPlan;

// Limits on time and output are kept here; the body must confine itself.
SandboxReport child_run(Arena *arena, const ChildPlan *plan);
// Runs a short check of our own in a child. Returns NULL, or what it required in vain.
const char *child_try(Arena *arena, void (*body)(void *context), void *context);
// A report that `step` failed for the reason in errno.
SandboxReport child_failure(Arena *arena, const char *step);

// In the child: unless `succeeded`, makes the report that of child_failure, and exits.
void child_require(bool succeeded, const char *step);
// In the child: gets out of reach of Ctrl-C, and has `death_signal` sent when `parent` ends.
void child_detach(pid_t parent, int death_signal);
void child_die_with(pid_t parent, int death_signal);
void child_reset_signals(void);
void child_close_from(int first_descriptor);

#endif

// Confinement of the compiler's file access by ptrace, for kernels without Landlock. The tracer
// and the compiler must have the same current folder.
#ifndef SANDBOX_COMPILER_BROKER_H
#define SANDBOX_COMPILER_BROKER_H

#include <sys/types.h>

// In a child: has the parent trace it and all that it starts. Exits if that cannot be had.
void broker_submit(void);
// In the parent: answers a traced process that has stopped, and resumes it.
void broker_answer(pid_t tracee, int status);

#endif

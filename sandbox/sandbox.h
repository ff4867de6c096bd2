// Runs untrusted work in a child process under limits, and says how it ended. The caller must have
// one thread: use worker processes for parallel work. No child outlives its caller.
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "reference/base/text.h"

enum {
    SANDBOX_STACK_BYTES = 8 << 20,
};

// None may be zero.
typedef struct SandboxLimits {
    unsigned cpu_milliseconds;  // a program may also sleep for this long
    unsigned wall_milliseconds; // a backstop, and the one limit that depends on the machine's load
    size_t memory_bytes;
    size_t output_bytes; // on each of standard output and standard error
} SandboxLimits;

typedef enum SandboxEnding {
    SANDBOX_FAILED, // our fault or the machine's, never the child's
    SANDBOX_EXITED,
    SANDBOX_CRASHED,
    SANDBOX_STACK_OVERFLOW,
    SANDBOX_FORBIDDEN_CALL,
    SANDBOX_OUT_OF_CPU,
    SANDBOX_ASLEEP,
    SANDBOX_OUT_OF_WALL_TIME,
    SANDBOX_OUT_OF_MEMORY,
    SANDBOX_FLOODED,
    SANDBOX_FILE_TOO_LARGE, // only a compiler writes files
} SandboxEnding;

typedef struct SandboxReport {
    SandboxEnding ending;
    int exit_status;     // if it exited
    int signal;          // if it crashed
    const char *call;    // the forbidden system call, or NULL if it cannot be named
    const char *attempt; // what that call is for, as a MESSAGE: "open a file"; or NULL
    const char *problem; // what failed, if we did
    Text output;
    Text error_output;
} SandboxReport;

// A statically linked executable, held in memory.
typedef struct SandboxProgram {
    int descriptor;
} SandboxProgram;

// The program can compute, read its input and print, and nothing more. Where ptrace is not allowed,
// a forbidden call has no name, and running out of stack or memory is a plain crash.
SandboxReport sandbox_run(Arena *arena, SandboxProgram program, const char *input,
                          const SandboxLimits *limits);
void sandbox_program_close(SandboxProgram program);

// `reply->arena` is the child's own, and the place for all that the work allocates. The free part
// of the caller's arena may be missing from the child.
typedef void SandboxWork(void *context, Text *reply);

// Calls `work` in a forked child that sees a copy of the caller's memory, and can neither open
// files (so no dlopen or iconv modules), use the network nor start processes. If the report says
// SANDBOX_EXITED, its output is the whole reply.
SandboxReport sandbox_call(Arena *arena, SandboxWork *work, void *context,
                           const SandboxLimits *limits);

// For people: "ran out of memory", "crashed (Segmentation fault)".
const char *sandbox_describe(Arena *arena, const SandboxReport *report);

#endif

// Compiles an untrusted C program with the system's compiler, which may read the toolchain and
// nothing else.
#ifndef SANDBOX_COMPILER_COMPILER_H
#define SANDBOX_COMPILER_COMPILER_H

#include "reference/base/list.h"
#include "sandbox/sandbox.h"

enum {
    COMPILER_FILE_BYTES = 32 << 20, // the largest file that it may write
};

// What keeps the compiler from other files, best first.
typedef enum CompilerTier {
    TIER_LANDLOCK,
    TIER_PTRACE,
    TIER_SPARE_USER, // weaker: files that anyone may read stay readable
    TIER_COUNT,
} CompilerTier;

typedef struct Compiler {
    const char *path;
    CompilerTier tier;
} Compiler;

// "landlock", "ptrace" or "spare-user".
const char *compiler_tier_name(CompilerTier tier);
// The system's C compiler, or NULL.
const char *compiler_find(void);

// Checks by trial that a program builds and runs, that a forbidden call is stopped, and that the
// compiler can read neither a canary file nor the `secrets`, which are files and folders. Returns
// NULL if so, and else what went wrong.
const char *compiler_self_test(Arena *arena, const Compiler *compiler, const StringList *secrets);
// Picks the best tier that passes. Returns NULL, or why none did.
const char *compiler_choose(Arena *arena, const StringList *secrets, Compiler *compiler);

// Sets `program`, for the caller to close, if the report says SANDBOX_EXITED with status 0. The
// compiler's messages are the error output, and call the source answer.c.
SandboxReport compiler_build(Arena *arena, const Compiler *compiler, const char *source,
                             size_t length, const SandboxLimits *limits, SandboxProgram *program);

#endif

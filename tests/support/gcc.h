// Holds the simulator to a program built by gcc -O0.
#ifndef TESTS_SUPPORT_GCC_H
#define TESTS_SUPPORT_GCC_H

#include "reference/compile.h"
#include "reference/run.h"

// Compiles the file for the simulator, with the host's data model. Quoted includes are looked for
// in `include_folder`. Returns NULL and sets `refusal` if the program is refused.
const Program *gcc_compile_alike(Arena *arena, const char *path, const char *include_folder,
                                 const char **refusal);

// What tells the run from one that ended with this status and output, or NULL.
const char *gcc_compare_ending(const RunResult *run, int status, const char *output, size_t length);

// Fails the test unless gcc's build of the file gives the same output, exit status, call trace and
// peak depth. Where C leaves the order of calls open, sibling calls may come in any order.
void gcc_assert_agrees(const char *path, const char *input_path);

#endif

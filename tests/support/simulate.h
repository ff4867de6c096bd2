// Compiling and running C text in the test's own process.
#ifndef TESTS_SUPPORT_SIMULATE_H
#define TESTS_SUPPORT_SIMULATE_H

#include "reference/compile.h"
#include "reference/moment.h"

// Each fails the test if the program is refused, or if the moment never comes.
const Program *compile_with(const char *text, CompileOptions options);
const Program *compile_text(const char *text);
// Also fails it unless a watched run and a plain one end alike.
RunResult run_with(const Program *program, RunOptions options);
RunResult run_text(const char *text);
const Snapshot *snapshot_at(const Program *program, const char *moment);

#endif

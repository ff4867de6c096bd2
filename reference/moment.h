// Named points in a run: peak, end, fault, line 7, call foo(1), return foo(1), print n=2, @name;
// each with an optional #5 for the fifth time.
#ifndef REFERENCE_MOMENT_H
#define REFERENCE_MOMENT_H

#include "reference/inspect.h"

typedef struct Moment Moment;

// Returns NULL and sets `problem` if the text names no moment of this program.
const Moment *moment_parse(Arena *arena, const Program *program, const char *text,
                           const char **problem);

// For a handout: "just before foo(1) returns for the 2nd time".
const char *moment_describe(Arena *arena, const Moment *moment);

// Runs the program up to the moment and calls `visit` there. Returns false and sets `problem`,
// which says how often the moment did come, if the run ends first. The options' observer is unused.
bool moment_visit(Arena *arena, const Moment *moment, const RunOptions *options,
                  void (*visit)(void *context, const Machine *machine), void *context,
                  const char **problem);

// The same, for a snapshot. NULL if the moment never comes.
const Snapshot *moment_snapshot(Arena *arena, const Moment *moment, const RunOptions *options,
                                const char **problem);

#endif

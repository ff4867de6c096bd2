// Values in words that two right solutions share, whatever their names and addresses.
#ifndef GRADER_KINDS_WRITE_VALUES_H
#define GRADER_KINDS_WRITE_VALUES_H

#include "reference/inspect.h"

// `code` is the solution's file.
const char *values_describe(Arena *arena, const SourceFile *code, const Value *value);
const char *values_describe_call(Arena *arena, const SourceFile *code, const char *function,
                                 const ValueList *arguments);

#endif

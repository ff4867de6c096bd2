// A written trace, in any notation, reduced to its call tree.
#ifndef GRADER_ANSWERS_TRACE_TRACE_H
#define GRADER_ANSWERS_TRACE_TRACE_H

#include "grader/answers/answer.h"
#include "grader/answers/trace/label.h"

typedef struct WrittenCall {
    const Label *label;
    uint32_t depth; // from 1
    int line;
} WrittenCall;

typedef struct Trace {
    LIST_OF(WrittenCall) calls; // in the order in which they start
    size_t label_count;
    const char *notation;   // "a stack a line, oldest frame first"
    bool had_library_calls; // which are not frames, and were left out
    // Stacks can have a second honest reading (see StackReading), in the same orientation; or NULL.
    const struct Trace *alternative;
} Trace;

Reading read_trace(Arena *arena, const Answer *answer, const TraceKey *key, Trace *trace);

// The trace as an indented tree, folded around one of its calls if it is long.
const char *trace_describe(Arena *arena, const Trace *trace, size_t focus);

// The run as an answer: a stack a line, or pushes and pops if those would be long.
const char *trace_write_key(Arena *arena, const TraceKey *key);

// "main > foo(3) > foo(2)", once the call at `index` has started; a deep stack loses its middle.
const char *trace_describe_stack(Arena *arena, const TraceKey *key, size_t index);

#endif

// Notations that show the whole stack at each step.
#ifndef GRADER_ANSWERS_TRACE_STACKS_H
#define GRADER_ANSWERS_TRACE_STACKS_H

#include "grader/answers/trace/builder.h"

typedef struct Stack {
    LIST_OF(const Label *) frames;
    const TraceLine *line;
    bool is_returning;   // its line says so
    bool follows_return; // a line in between said so
    bool is_elided;      // its oldest frames are written `...`
} Stack;

typedef struct Stacks {
    LIST_OF(Stack) list;
    const char *layout;   // "a stack a line"
    bool is_newest_first; // unless the stacks show otherwise
    bool is_vertical;
} Stacks;

// The frames on a line that make up a stack, apart from any remark around them.
typedef struct Chain {
    const Piece *first;
    size_t count;
    bool has_entry;
} Chain;

Chain stacks_find_chain(const TraceLine *line);
// The row of oldest frames under, or over, stacks that stand side by side.
bool stacks_is_base_row(const TraceLine *line);

// Each cuts the lines into stacks whose frames are in the order written.
Stacks stacks_from_rows(Builder *builder, const TraceLines *lines);
Stacks stacks_from_groups(Builder *builder, const TraceLines *lines);
Stacks stacks_from_backtraces(Builder *builder, const TraceLines *lines);
Stacks stacks_from_columns(Builder *builder, const TraceLines *lines);

// Puts every stack's oldest frame first, and returns the notation's name. One decision covers the
// whole answer: by where the entry function is, or else by the end at which the stacks grow.
const char *stacks_orient(Arena *arena, Stacks *stacks);
// Above 0 if the stacks grow at their ends as written, and below 0 if at their starts.
long stacks_measure_growth(const Stacks *stacks);

typedef enum StackReading {
    STACKS_AS_WRITTEN,
    // A stack that ends in the same frame again may be a return to that call or a second call like
    // it, if lines for returns are left out.
    STACKS_EACH_A_CALL,
    // An older frame that is wrong in one line only is one slip, and not a change of stack.
    STACKS_MISCOPIED,
} StackReading;

// Whether each stack is one push or one pop from the last, until all is unwound.
bool stacks_are_complete(const Stacks *stacks);
// Whether calls that differ may look alike, because their arguments are left out.
bool stacks_lack_arguments(const Stacks *stacks);

// Turns the changes from each stack to the next into calls. Returns false if the reading made no
// difference.
bool stacks_build(Builder *builder, const Stacks *stacks, StackReading reading);

#endif

// One line of a trace: its frames and verbs, and its shape.
#ifndef GRADER_ANSWERS_TRACE_LINE_H
#define GRADER_ANSWERS_TRACE_LINE_H

#include "grader/answers/answer.h"
#include "grader/answers/trace/label.h"

typedef enum PieceKind {
    PIECE_FRAME,
    PIECE_CALL,   // push, calls, entering
    PIECE_RETURN, // pop, returns, leaving
    PIECE_RESUME, // back in
} PieceKind;

typedef enum Role {
    ROLE_NONE,
    ROLE_SOURCE, // "by foo(3)", "from foo(3)"
    ROLE_GOAL,   // "to foo(3)"
} Role;

typedef struct Piece {
    const Label *label; // a frame's
    int column;
    int width;
    uint16_t bars;  // before it on its line
    uint16_t tabs;  // likewise
    uint16_t times; // "pop x2"
    uint8_t verb;   // tells `pop` from `return`
    // What stands before it: '>' or '<' for an arrow, one of `,|:=-` , '.' for an ellipsis, or ' '.
    char separator;
    PieceKind kind;
    Role role;
    bool starts_clause; // after a comma, "and" or the like
    bool starts_chain;  // it does not go on from the frame before it
    bool is_postfix;    // a Korean verb, which follows its frames
} Piece;

typedef struct TraceLine {
    const AnswerLine *source;
    Piece *pieces;
    size_t count;
    size_t frame_count;
    size_t entry_count;
    int backtrace_number; // of `#2 ...`; else -1
    int column;           // at which its words start, or that stands for the depth it states
    char sign;            // '>', '<', '+' or '-' if the line starts with an arrow or a sign
    bool is_numbered;
    bool is_boxed;     // it stands between bars
    bool is_prose;     // a sentence that mentions a frame
    bool is_annotated; // with variables or a result
    bool is_hedged;
    bool is_empty_stack;
    bool is_nested; // calls inside their callers' brackets
    bool marks_peak;
    bool is_branching; // only the / and \ of a tree drawn downwards
    bool opens_group;  // an empty line, a step's heading or an unclosed bracket
    bool closes_group;
    bool marks_top; // it says "top"
    bool marks_bottom;
} TraceLine;

typedef LIST_OF(TraceLine) TraceLines;

// Fills in what can be told from the line's two ends.
void trace_line_outline(TraceLine *line);
// What its `column` should be, once it has its pieces.
int trace_line_column(const TraceLine *line);

static inline bool trace_line_has_verb(const TraceLine *line) {
    return line->count > line->frame_count;
}

// NULL if the line has no piece of that kind.
const Piece *trace_line_find(const TraceLine *line, PieceKind kind);

#endif

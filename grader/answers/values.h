// Readers for an answer, or an item, that is one number, offset or C value.
#ifndef GRADER_ANSWERS_VALUES_H
#define GRADER_ANSWERS_VALUES_H

#include "grader/answers/answer.h"
#include "reference/inspect.h"

// 4, 4., 4 frames, 4개, four, -4, 0x7fd8, 1,024, 2 + 2 = 4, "4 (main, foo(3), ...)". A number above
// INT64_MAX keeps its bits.
Reading read_number(Arena *arena, const Answer *answer, int64_t *number);

typedef enum OffsetBase {
    OFFSET_UNSTATED,      // -4
    OFFSET_FRAME_POINTER, // fp, rbp, ebp, x29, s0
    OFFSET_STACK_POINTER, // sp, rsp, esp
} OffsetBase;

typedef struct Offset {
    OffsetBase base;
    int64_t bytes;
} Offset;

// fp-4, -4(%rbp), [rbp-4], [x29, #-4], sp+0x10, fp, -4.
Reading read_offset(Arena *arena, const Answer *answer, Offset *offset);

typedef enum WrittenKind {
    WRITTEN_UNSET,    // ?, garbage, uninitialised
    WRITTEN_INTEGER,  // 3, 0x1f, 'a', true
    WRITTEN_FLOATING, // 2.5, 1e3, inf
    WRITTEN_STRING,   // "hi"
    WRITTEN_NULL,
    WRITTEN_POINTER, // &z, -> z, points to block 1
    WRITTEN_LIST,    // {1, 2}, [1, 2], {x=1, y=?}
    WRITTEN_OTHER,   // a name or an expression: RED, z, a-1
} WrittenKind;

typedef struct WrittenValue {
    WrittenKind kind;
    const char *name; // the `x` of x=1, or NULL
    const char *text; // a string's bytes; what a pointer points at; otherwise as written
    int64_t integer;
    double real;
    int decimals; // digits written after the point
    const struct WrittenValue *parts;
    size_t part_count;
} WrittenValue;

Reading read_value(Arena *arena, const Answer *answer, WrittenValue *value);

// Whether what was written is a way to write the machine's value: 97 or 'a'; 2.50 or 2.5; a
// rounding to two decimals or more; a pointer by what it points at.
bool written_value_matches(const WrittenValue *written, const Value *value);

#endif

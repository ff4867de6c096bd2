// Input text, places in it, and what is wrong at a place.
#ifndef REFERENCE_BASE_SOURCE_H
#define REFERENCE_BASE_SOURCE_H

#include "reference/base/text.h"

typedef struct SourceFile {
    const char *name;
    const char *text; // followed by a NUL, though it may also hold some
    size_t length;
} SourceFile;

// Borrows the name and the text.
const SourceFile *source_file_new(Arena *arena, const char *name, const char *text, size_t length);

typedef struct SourcePosition {
    const SourceFile *file; // NULL if no file is to blame
    int line;               // from 1; 0 for the file as a whole
    int column;             // from 1, in bytes
} SourcePosition;

typedef enum DiagnosticKind {
    DIAGNOSTIC_INVALID,     // the input is at fault
    DIAGNOSTIC_UNSUPPORTED, // it may be valid, but we cannot take it
} DiagnosticKind;

typedef struct Diagnostic {
    SourcePosition position;
    const char *message;
    DiagnosticKind kind;
} Diagnostic;

// How a front end stops at its first error: it fills `diagnostic` and abandons the arena.
typedef struct Reporter {
    Arena *arena;
    Diagnostic *diagnostic;
} Reporter;

_Noreturn void report_error(const Reporter *reporter, SourcePosition position, const char *format,
                            ...) PRINTF_LIKE(3, 4);
_Noreturn void report_unsupported(const Reporter *reporter, SourcePosition position,
                                  const char *format, ...) PRINTF_LIKE(3, 4);

#endif

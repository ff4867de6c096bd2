// Builds an exercise's variants and marks their own keys and blank sheets, to see whether each is
// sound and worth asking.
#ifndef GRADER_MARKING_LINT_H
#define GRADER_MARKING_LINT_H

#include "grader/marking/marking.h"

enum {
    LINT_MAX_VARIANTS = 500
};

typedef struct Finding {
    bool is_error;        // else advice
    const char *question; // its id, or NULL
    Diagnostic diagnostic;
    StringList variants; // the labels of those that it holds for; empty if the message says
} Finding;

typedef struct LintReport {
    LIST_OF(Finding) findings;
    size_t variant_count; // checked
    size_t error_count;
    bool is_unusable; // even the default variant's program is refused
} LintReport;

LintReport lint_exercise(Arena *arena, const Exercise *exercise, Normaliser *normalise);

#endif

// An exercise with its parameters filled in, its program compiled and its keys derived.
#ifndef GRADER_EXERCISES_VARIANT_H
#define GRADER_EXERCISES_VARIANT_H

#include "grader/exercises/sources.h"
#include "grader/questions/question.h"

enum {
    VARIANT_MAX_BYTES = 1024 * 1024 * 1024 // for one that is built in an arena of its own
};

typedef struct VariantPart {
    const char *id;                // NULL if the exercise stands alone
    const struct Variant *variant; // of the part's own exercise, with its own ids and points
    size_t first_question;         // in the whole
    double max_score;
} VariantPart;

// It belongs to no student, so one serves everybody who has its parameter values.
typedef struct Variant {
    const Exercise *exercise;
    ParameterValues values;
    const char *title;
    const char *description;      // or NULL
    const char *code;             // for a sheet's `handout:` line
    LIST_OF(Question) questions;  // in the exercise's order
    LIST_OF(VariantPart) parts;   // an exercise that stands alone is its own one part
    const struct SheetForm *form; // if its owner has made it once for many sheets; else NULL
    // These are NULL in an assignment. Each of its parts and questions has its own setup.
    ProgramSetup *setup;
    const SourceSet *sources;
    const Tree *settings; // with the parameters filled in
} Variant;

// Returns NULL and fills `error` if the program is refused or a question has no key. The variant
// keeps the arena, and adds to it when marking first needs some fact (setup_fact).
Variant *variant_build(Arena *arena, const Exercise *exercise, ParameterValues values,
                       Diagnostic *error);

// The same in two steps, for an exercise that stands alone: up to the compiled program, and then
// the keys.
Variant *variant_compile(Arena *arena, const Exercise *exercise, ParameterValues values,
                         Diagnostic *error);
bool variant_derive(Variant *variant, Diagnostic *error);

// Only the setup, and with its program not yet compiled, for commands that ask no questions.
ProgramSetup *variant_prepare_setup(Arena *arena, const Exercise *exercise, ParameterValues values,
                                    Diagnostic *error);

#endif

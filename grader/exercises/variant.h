// An exercise with its parameters filled in, its program compiled and its keys derived.
#ifndef GRADER_EXERCISES_VARIANT_H
#define GRADER_EXERCISES_VARIANT_H

#include "grader/exercises/sources.h"
#include "grader/questions/question.h"

// It belongs to no student, so one serves everybody who has its assignment.
typedef struct Variant {
    const Exercise *exercise;
    Assignment assignment;
    const char *title;
    const char *description; // or NULL
    Subject *subject;
    LIST_OF(Question) questions; // in the exercise's order
    const SourceSet *sources;
} Variant;

// Returns NULL and fills `error` if the program is refused or a question has no key. The variant
// keeps the arena, and adds to it when marking first needs some fact (subject_fact).
const Variant *variant_build(Arena *arena, const Exercise *exercise, Assignment assignment,
                             Diagnostic *error);

// Only the subject, and with its program not yet compiled, for commands that ask no questions.
Subject *variant_prepare_subject(Arena *arena, const Exercise *exercise, Assignment assignment,
                                 Diagnostic *error);

#endif

// An exercise with its parameters filled in, its program compiled and its keys derived.
#ifndef GRADER_EXERCISES_VARIANT_H
#define GRADER_EXERCISES_VARIANT_H

#include "grader/exercises/assignment.h"
#include "grader/questions/question.h"

// It belongs to no student, so one serves everybody who has its assignment.
typedef struct Variant {
    const Exercise *exercise;
    Assignment assignment;
    const char *title;
    const char *description; // or NULL
    Subject *subject;
    LIST_OF(Question) questions;          // in the exercise's order
    LIST_OF(const SourceFile *) includes; // the local files that the program includes
} Variant;

// Returns NULL and fills `error` if the program is refused or a question has no key. The variant
// keeps the arena, and adds to it when marking first needs some fact (subject_fact).
const Variant *variant_build(Arena *arena, const Exercise *exercise, Assignment assignment,
                             Diagnostic *error);

#endif

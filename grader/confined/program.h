// Program answers: compiled once, run on several variants, and marked by what they print.
#ifndef GRADER_CONFINED_PROGRAM_H
#define GRADER_CONFINED_PROGRAM_H

#include "grader/confined/confiner.h"
#include "grader/confined/findings.h"

// Has the program in `findings` answer each question that is still unanswered and does not ask for
// code. Returns false and fills `error` if a variant of the exercise is bad.
bool program_answer_mark(Arena *arena, Confiner *confiner, const Variant *own, FeedbackLevel level,
                         Findings *findings, Diagnostic *error);

#endif

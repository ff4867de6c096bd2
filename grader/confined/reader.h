// Reads and marks a student's text in a confined child. That child holds the key, so it never runs
// the student's code: it asks for that to be observed in a clean one.
#ifndef GRADER_CONFINED_READER_H
#define GRADER_CONFINED_READER_H

#include "grader/confined/confiner.h"
#include "grader/confined/findings.h"

// If a child fails, the questions affected have STATUS_ERROR and a notice that says why.
Findings reader_mark_files(Arena *arena, Confiner *confiner, const Variant *variant,
                           const Submission *submission);
// For what a program answer printed.
Findings reader_mark_output(Arena *arena, const Variant *variant, const Text *output,
                            FeedbackLevel level);

#endif

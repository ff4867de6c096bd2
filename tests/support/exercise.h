// Exercises written inside a test. The program is p.c, in the scratch folder.
#ifndef TESTS_SUPPORT_EXERCISE_H
#define TESTS_SUPPORT_EXERCISE_H

#include "grader/marking/marking.h"

// "program: p.c", the given top-level lines, and one question `q` such as "kind: calls, of: f".
const char *exercise_with_question(const char *settings, const char *question);

// These fail the test if the exercise is refused.
const Exercise *exercise_from_text(const char *yaml, const char *program);
const Variant *variant_from_text(const char *yaml, const char *program);

// The diagnostic as a user sees it, from the file's bare name on. Fails the test if there is none.
const char *exercise_refusal(const char *yaml, const char *program);

Result mark_sheet_text(const Variant *variant, const char *sheet, FeedbackLevel level);
// The first question's result at full feedback, for what follows its id and colon.
QuestionResult mark_first_answer(const Variant *variant, const char *answer);

#endif

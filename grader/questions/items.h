// Marking that every kind answered in `name: value` lines shares. Each item earns an equal part.
#ifndef GRADER_QUESTIONS_ITEMS_H
#define GRADER_QUESTIONS_ITEMS_H

#include "grader/questions/question.h"

enum {
    QUESTION_MAX_ITEMS = 200
};

// Reads one item's answer, returns the reading, and if that is READ_OK sets `is_right`. It may add
// diagnoses to the question's mark.
typedef Reading ItemJudge(Arena *arena, const Question *question, const Item *item,
                          const Answer *answer, Mark *mark, bool *is_right);

// For `derive`. Reports an error at `position` if the question has an item of that name already.
void items_add(const Reporter *reporter, Question *question, SourcePosition position, Item item);

// Sets the credit and status, a hint that names the items that are wrong or missing, and an
// explanation with their reasons.
void items_mark(Arena *arena, const Question *question, const Answer *answer, ItemJudge *judge,
                Mark *mark);

// Whether the answer holds nothing but lines of the blank sheet: `name:`.
bool items_are_bare(Arena *arena, const Question *question, const Answer *answer);

// For an ItemJudge whose answer is one of the item's options.
Reading items_judge_option(Arena *arena, const Item *item, const Answer *answer, bool *is_right);

const char *items_write_key(Arena *arena, const Question *question);
// Their names, for a prompt: "a, b and c".
const char *items_list(Arena *arena, const Question *question);

// A kind's `advise`, for a question whose items all have one answer.
void items_advise(Arena *arena, const Question *question, StringList *advice);

#endif

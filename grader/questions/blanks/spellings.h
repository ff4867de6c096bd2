// The ways in which people type one answer. These are guesses: a judge says which mean the same.
#ifndef GRADER_QUESTIONS_BLANKS_SPELLINGS_H
#define GRADER_QUESTIONS_BLANKS_SPELLINGS_H

#include "grader/questions/blanks/blanks.h"

// The key, and then its other spellings.
StringList spellings_list(Arena *arena, const char *key, BlankJudge *judge, const void *context);
// Whether no list could hold them, as for a set in any order or a fraction to any length.
bool spellings_are_too_many(Arena *arena, const char *key, BlankJudge *judge, const void *context);

#endif

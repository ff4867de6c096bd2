// What is given to students, and the key, as plain text. `student` may be NULL.
#ifndef GRADER_EXERCISES_HANDOUT_H
#define GRADER_EXERCISES_HANDOUT_H

#include "grader/exercises/variant.h"

// The program, the questions with their rules, and then the blank sheet.
void handout_write(Text *text, const Variant *variant, const char *student);
// Just the program, and how it is run.
void handout_write_subject(Text *text, const Variant *variant);
void handout_write_blank_sheet(Text *text, const Variant *variant, const char *student);
// A sheet that earns full marks.
void handout_write_key(Text *text, const Variant *variant, const char *student);

#endif

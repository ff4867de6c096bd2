// What is given to students, and the key, as plain text. `student` may be NULL.
#ifndef GRADER_EXERCISES_HANDOUT_H
#define GRADER_EXERCISES_HANDOUT_H

#include "grader/exercises/variant.h"

// The program, the questions with their rules, and then the blank sheet.
void handout_write(Text *text, const Variant *variant, const char *student);
// Just the program, and how it is run, of an exercise that stands alone or of one part.
void handout_write_setup(Text *text, const Variant *variant);
void handout_write_blank_sheet(Text *text, const Variant *variant, const char *student);
// A sheet that earns full marks.
void handout_write_key(Text *text, const Variant *variant, const char *student);
// The same without the lines that name the student and the handout.
void handout_write_answers(Text *text, const Variant *variant);
// What a sheet's `handout:` line holds; NULL if a question has that id, and so that line.
const char *handout_sheet_code(const Variant *variant);

// For handouts in other forms.
bool handout_shows_source(const ProgramSetup *setup, const Source *source);
// Visible, and without blank lines at the end.
StringList handout_list_lines(Arena *arena, const Source *source);
// A handout prints the first once, above a part's questions, and the second under each.
StringList handout_general_rules(Arena *arena, const Variant *variant);
StringList handout_own_rules(Arena *arena, const Question *question);
// "1 point", "2.5 points".
const char *handout_describe_points(Arena *arena, double points);
// The line under the title.
const char *handout_describe_total(Arena *arena, const Variant *variant, const char *student);
const char *handout_describe_call(Arena *arena, const char *call);
const char *handout_name_part(Arena *arena, const VariantPart *part);
// Each part's program without line numbers, as a student might copy it.
StringList handout_list_programs(Arena *arena, const Variant *variant);

#endif

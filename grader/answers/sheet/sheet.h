// An answer sheet, split into one answer for each question.
#ifndef GRADER_ANSWERS_SHEET_SHEET_H
#define GRADER_ANSWERS_SHEET_SHEET_H

#include "grader/answers/plain.h"
#include "reference/base/table.h"

// The line that starts a handout's blank sheet. Answers under it outrank those above.
const char *sheet_heading(Arena *arena);
// In whichever locale.
bool sheet_is_heading(Arena *arena, const char *line);

enum {
    SHEET_MAX_LINES = 200000
};

typedef struct SheetQuestion {
    const char *id;
    const char *prompt;            // or NULL
    const struct Program *program; // or NULL
    bool is_verbatim;              // printed output or source code
    bool is_code;                  // so it may repeat the exercise's program
    bool is_drawn;                 // a trace or frames, on many lines
    size_t option_count;           // of a choice
    // Names that may start a `name:` line inside this answer though another question has that id:
    // its items, or for printed output the expected lines themselves.
    StringList inner_names;
} SheetQuestion;

// The handout in another locale than the form's own.
typedef struct Wording {
    Table handout;
    StringList prompts; // one for each question
} Wording;

typedef struct SheetForm {
    const SheetQuestion *questions;
    size_t question_count;
    Normaliser *normalise; // or NULL
    // The lines that a student may copy without meaning them as an answer.
    Table handout;
    Table programs;
    LIST_OF(Wording) other_wordings;
} SheetForm;

// Adds to the lines of a handout or of programs, up to the heading of a blank sheet.
void sheet_add_given_lines(Table *table, Normaliser *normalise, const char *text);

typedef struct Sheet {
    const char *student; // from the `student:` line, or NULL
    const char *handout; // from the `handout:` line, or NULL
    Answer *answers;     // one for each question of the form, in its order
    bool names_a_question;
    StringList notes; // for the student, such as how a misspelt id was taken
} Sheet;

// `text` is UTF-8 with any kind of line end. A form with no questions still finds the student.
Sheet sheet_read(Arena *arena, const SheetForm *form, const char *text, size_t length);

// Appends `id: text`, or the id and then the text indented, so that sheet_read gives it back.
void sheet_write_answer(Text *sheet, const char *id, const char *text);

#endif

// Recognises the line that opens an answer: an id and a colon, however it is decorated.
#ifndef GRADER_ANSWERS_SHEET_OPENER_H
#define GRADER_ANSWERS_SHEET_OPENER_H

#include "grader/answers/sheet/sheet.h"

typedef enum OpenerKind {
    OPENER_NONE,
    OPENER_UNKNOWN,  // `word:`, which is no id
    OPENER_MISSPELT, // `dpeth:`
    OPENER_LOOSE,    // `## depth`, `depth = 4`: counts only if the id has no proper line
    OPENER_PROPER,
} OpenerKind;

typedef struct Opener {
    OpenerKind kind;
    size_t question;  // the form's question_count stands for `student:`
    const char *name; // as written
    const char *rest; // of the plain line
    bool has_colon;
} Opener;

Opener opener_find(Arena *arena, const SheetForm *form, const char *plain);

// `Question 2:`, `Q2.` or just `2.`, for the question that a handout numbers so. The last has a
// name that starts with a digit.
Opener opener_find_number(Arena *arena, const SheetForm *form, const char *plain);

// What follows the id on its line, as it was typed.
const char *opener_exact_rest(const Opener *opener, const char *exact);

#endif

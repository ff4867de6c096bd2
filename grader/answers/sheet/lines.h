// A sheet's lines, and what can be told of each before the sheet is split.
#ifndef GRADER_ANSWERS_SHEET_LINES_H
#define GRADER_ANSWERS_SHEET_LINES_H

#include "grader/answers/sheet/opener.h"

enum {
    SHORTEST_GIVEN = 4 // no longer than this, a line of the handout may as well be an answer
};

typedef struct SheetLine {
    const char *exact;
    const char *plain;
    int number;
    const Opener *opener; // NULL if the line looks like none
    bool is_handout;      // it is copied from the handout
    bool is_program;      // it is in a stretch that is copied from the exercise's program
    bool is_code;         // it stands outside the comments that hold the sheet
} SheetLine;

typedef struct SheetLines {
    LIST_OF(SheetLine) list; // a line with several ids on it is several of these
    const SheetLine *guess;  // the first heading, if it is only guessed to be one; or NULL
    bool is_cut_short;       // at SHEET_MAX_LINES
    bool is_source;          // the text is a program, and these are its comments
    bool prints_id;          // that program has an id in a string of its own
} SheetLines;

SheetLines sheet_lines_read(Arena *arena, const SheetForm *form, const char *text, size_t length);

// Past the sentences of the handout that the text starts with.
const char *sheet_skip_handout(const SheetForm *form, const char *text);

// Whether it has a number and no name from the program, as few lines of a trace or a stack do.
bool sheet_line_is_foreign(Arena *arena, const SheetForm *form, const char *plain);
// Whether it is more than a title, a name or a date.
bool sheet_line_may_answer(Arena *arena, const SheetForm *form, const char *plain);

#endif

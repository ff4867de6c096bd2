// The program's functions and variables, as a student names them.
#ifndef GRADER_ANSWERS_NAMES_H
#define GRADER_ANSWERS_NAMES_H

#include "reference/program.h"

// In any letter case; or NULL.
const Function *names_find_function(Arena *arena, const Program *program, const char *text,
                                    const char *end);
// Whether the text starts with one of the function's variables. `function` may be NULL.
bool names_has_variable(const Function *function, const char *text);
// How the program spells a variable that is written in any letter case; NULL if it has none.
const char *names_find_spelling(const Program *program, const char *word);
// Past x, a[0], s.next or [2].
const char *names_skip_path(const char *text);
// The same, or past a name in another script, if the function has it. `function` may be NULL.
const char *names_skip_own_path(const Function *function, const char *text);

#endif

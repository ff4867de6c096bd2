// From tokens to a checked program.
#ifndef REFERENCE_C_PARSE_PARSE_H
#define REFERENCE_C_PARSE_PARSE_H

#include "reference/c/preprocess/preprocess.h"
#include "reference/c/syntax.h"

// No tree in the result is deep enough to trouble a recursive walk.
const Unit *c_parse(const Reporter *reporter, const Preprocessed *tokens,
                    const Convention *convention, const Semantics *semantics);

// For __has_builtin: whether the parser itself provides __builtin_NAME.
bool c_parses_builtin(const char *name);

#endif

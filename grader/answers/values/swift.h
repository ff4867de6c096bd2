// What students write for a Swift program's functions and values.
#ifndef GRADER_ANSWERS_VALUES_SWIFT_H
#define GRADER_ANSWERS_VALUES_SWIFT_H

#include "grader/answers/values/values.h"

// The function that the text starts by naming: Type.method, or where that is unambiguous method,
// value.method, Type.property for its getter and Type( for its initialiser. `end` is set past
// the name. NULL if there is none, and `end` then moves only past a member that a type lacks.
// `guess` is what the first word names in any letter case, or NULL: Robot.init is not robot().
const Function *swift_function_at(const Program *program, const char *text, const Function *guess,
                                  const char **end);

// Point(x: 1, y: 2), (1, 2) or {x=1, y=2}; .north or north; 5 or Optional(5); "hi" or hi. Anything
// but nil will do for a reference, a closure or a dictionary.
bool swift_value_matches(const WrittenValue *written, const Value *value);

// Appends text that is the same for two values just if a student could not tell them apart.
void swift_value_project(Text *text, const Value *value);

#endif

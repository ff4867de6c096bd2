// What an exercise says of the machine: its `convention`, which is a built-in one's name or a map
// that defines the course's own, and a listing's `start`.
#ifndef GRADER_EXERCISES_CONVENTION_SETTING_H
#define GRADER_EXERCISES_CONVENTION_SETTING_H

#include "grader/base/settings.h"
#include "reference/conventions/convention.h"

// The keys of the map.
extern const Setting convention_settings[];

// NULL if `value` is NULL. Reports what is wrong with any other.
const Convention *convention_setting_read(const Reporter *reporter, const Tree *value);

// A listing's `start`, written as text, a list or a map, as CompileOptions takes it. NULL if
// `value` is NULL.
const char *start_setting_read(const Reporter *reporter, const Tree *value);

#endif

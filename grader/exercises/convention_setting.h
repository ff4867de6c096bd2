// An exercise's `convention`: the name of a built-in one, or a map that defines the course's own.
#ifndef GRADER_EXERCISES_CONVENTION_SETTING_H
#define GRADER_EXERCISES_CONVENTION_SETTING_H

#include "grader/base/settings.h"
#include "reference/conventions/convention.h"

// The keys of the map.
extern const Setting convention_settings[];

// NULL if `value` is NULL. Reports what is wrong with any other.
const Convention *convention_setting_read(const Reporter *reporter, const Tree *value);

#endif

// The keys that a part of an exercise may have, as a table. One table checks a file, suggests the
// nearest key, and gives the JSON Schema.
#ifndef GRADER_BASE_SETTINGS_H
#define GRADER_BASE_SETTINGS_H

#include "grader/base/tree.h"

#include <stdint.h>

typedef enum SettingType {
    SETTING_TEXT,
    SETTING_TEXTS,   // a list of texts that is not empty, or one text
    SETTING_FLAG,    // true or false
    SETTING_INTEGER, // decimal or hex
    SETTING_NUMBER,  // not negative; may have a fraction
    SETTING_MAP,
    SETTING_ANY, // whoever reads it checks it
} SettingType;

// A table ends with a zeroed row.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables give the first three by place
typedef struct Setting {
    const char *name;
    SettingType type;
    const char *help; // one sentence, for editors and for the error when it is missing
    bool is_required;
    const char *const *choices;   // the texts allowed, then NULL; or NULL for any
    const struct Setting *fields; // a SETTING_MAP's keys, or NULL if the author names them
} Setting;

// NULL if the table has no such row.
const Setting *setting_find(const Setting *settings, const char *name);

// Runs work that may call report_error, and returns false if it did. Exhaustion is passed on.
bool reporter_guard(Arena *arena, void (*work)(void *context), void *context);

// Reports the first key that is unknown, repeated, missing or of the wrong type. The keys are those
// of both tables; either may be NULL. `what` names the map in messages: "a calls question".
void settings_check(const Reporter *reporter, const Tree *map, const char *what,
                    const Setting *settings, const Setting *more_settings);
// The same for one value.
void setting_check(const Reporter *reporter, const Tree *value, const Setting *setting);

// These read a map that has been checked, or NULL.
const char *setting_text(const Tree *map, const char *name, const char *fallback);
bool setting_flag(const Tree *map, const char *name, bool fallback);
int64_t setting_integer(const Tree *map, const char *name, int64_t fallback);
double setting_number(const Tree *map, const char *name, double fallback);

// Decimal or hex with an optional sign, and nothing else.
bool integer_parse(const char *text, int64_t *integer);

#endif

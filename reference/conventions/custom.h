// A course's own convention: a built-in one with some settings changed.
#ifndef REFERENCE_CONVENTIONS_CUSTOM_H
#define REFERENCE_CONVENTIONS_CUSTOM_H

#include "reference/conventions/convention.h"

typedef enum ConventionSetting {
    SETTING_BASED_ON,
    SETTING_WORD_SIZE,
    SETTING_SLOT_SIZE,
    SETTING_FRAME,
    SETTING_FRAME_POINTER,
    SETTING_PUSH_ORDER,
    SETTING_STACK_ALIGNMENT,
    SETTING_STARTING_SP,
    SETTING_COUNT,
} ConventionSetting;

// Each setting's key in an exercise, then NULL.
extern const char *const convention_setting_names[SETTING_COUNT + 1];

// Each as its author wrote it, or NULL to keep the base's. A list's items are joined by commas.
typedef struct ConventionSettings {
    const char *values[SETTING_COUNT];
} ConventionSettings;

typedef struct ConventionProblem {
    ConventionSetting setting; // always one that was given
    const char *message;
} ConventionProblem;

// Returns NULL and fills `problem` if the settings make no sound convention.
const Convention *convention_customise(Arena *arena, const ConventionSettings *settings,
                                       ConventionProblem *problem);

// NULL if the machine has room for a stack that starts at `top`; else "must be ...".
const char *convention_check_stack_top(Arena *arena, uint64_t word_size, uint64_t top);

// "textbook, x86-64, ...", for a message.
const char *convention_names(Arena *arena);

#endif

// Strings built in an arena.
#ifndef REFERENCE_BASE_TEXT_H
#define REFERENCE_BASE_TEXT_H

#include "reference/base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#define PRINTF_LIKE(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))

// Start one with `Text text = {.arena = arena}`. It may hold NUL bytes.
typedef struct Text {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_append_bytes(Text *text, const void *bytes, size_t length);
void text_append_repeated(Text *text, char byte, size_t count);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
// NUL-terminated, never NULL, and valid until the next append.
const char *text_string(const Text *text);

// This and the comparisons below are inline, since most of their strings are short literals.
static inline void text_append(Text *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

char *string_copy(Arena *arena, const char *bytes, size_t length);
char *string_duplicate(Arena *arena, const char *string);
// Copies without surrounding white space, or with ASCII letters in lower case.
char *string_trim(Arena *arena, const char *start, const char *end);
char *string_lower(Arena *arena, const char *bytes, size_t length);

const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *string_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
// Only ASCII letters have a case here.
bool string_equal_ignoring_case(const char *left, const char *right);
bool string_equal_ignoring_spaces(const char *left, const char *right);
bool string_ends_with(const char *string, const char *suffix);

static inline bool string_equal(const char *left, const char *right) {
    return *left == *right && strcmp(left, right) == 0;
}

static inline bool string_starts_with(const char *string, const char *prefix) {
    return !*prefix || (*string == *prefix && strncmp(string, prefix, strlen(prefix)) == 0);
}

#endif

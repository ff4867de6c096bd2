#include "reference/base/text.h"

#include "reference/base/ascii.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    LEAST_CAPACITY = 32,
    MOST_DIGITS = 20, // of 64 bits, with any sign
};

__attribute__((noinline)) static void make_room(Text *text, size_t length) {
    const size_t needed = text->length + length + 1;
    if (needed <= length) {
        arena_exhaust(text->arena);
    }
    const size_t usual = text->capacity ? text->capacity * 2 : LEAST_CAPACITY;
    const size_t capacity = needed > usual ? needed : usual;
    text->bytes = arena_resize(text->arena, text->bytes, text->capacity, capacity);
    text->capacity = capacity;
}

// Lengthens the text by `length` bytes and returns where they start.
static inline char *extend(Text *text, size_t length) {
    if (text->length >= text->capacity || length >= text->capacity - text->length) {
        make_room(text, length);
    }
    char *start = text->bytes + text->length;
    text->length += length;
    start[length] = '\0';
    return start;
}

void text_append_bytes(Text *text, const void *bytes, size_t length) {
    if (length > 0) {
        memcpy(extend(text, length), bytes, length);
    }
}

void text_append_repeated(Text *text, char byte, size_t count) {
    memset(extend(text, count), byte, count);
}

typedef struct Piece {
    const char *bytes; // NULL if the conversion is not a plain one
    size_t length;
} Piece;

static Piece write_decimal(char digits[MOST_DIGITS], uint64_t size, bool is_negative) {
    char *start = digits + MOST_DIGITS;
    do {
        *--start = (char)('0' + size % 10);
    } while (size /= 10);
    if (is_negative) {
        *--start = '-';
    }
    return (Piece){start, (size_t)(digits + MOST_DIGITS - start)};
}

// Moves `format` past a conversion that is s, d, ld, lu or zu.
static Piece convert_plainly(const char **format, va_list *arguments, char digits[MOST_DIGITS]) {
    const char modifier = **format == 'l' || **format == 'z' ? *(*format)++ : '\0';
    const char letter = *(*format)++;
    if (letter == 's' && !modifier) {
        const char *string = va_arg(*arguments, const char *);
        return (Piece){string, string ? strlen(string) : 0};
    }
    if (letter == 'd' && modifier != 'z') {
        const int64_t number = modifier ? va_arg(*arguments, long) : va_arg(*arguments, int);
        return write_decimal(digits, number < 0 ? -(uint64_t)number : (uint64_t)number, number < 0);
    }
    if (letter == 'u' && modifier == 'l') {
        return write_decimal(digits, va_arg(*arguments, unsigned long), false);
    }
    if (letter == 'u' && modifier == 'z') {
        return write_decimal(digits, va_arg(*arguments, size_t), false);
    }
    return (Piece){0};
}

// Returns the length of the result, which is written only if it fits; or -1 unless each conversion
// is a plain one, with or without a `*` for its width.
static ptrdiff_t format_plainly(char *buffer, size_t size, const char *format, va_list *arguments) {
    char digits[MOST_DIGITS];
    size_t used = 0;
    while (*format) {
        Piece piece = {format, 0};
        int width = 0;
        if (*format == '%') {
            width = *++format == '*' ? va_arg(*arguments, int) : 0;
            format += *format == '*';
            piece = convert_plainly(&format, arguments, digits);
        } else {
            const char *next = strchr(format, '%');
            piece.length = next ? (size_t)(next - format) : strlen(format);
            format += piece.length;
        }
        if (!piece.bytes || width < 0) {
            return -1;
        }
        const size_t padding = (size_t)width > piece.length ? (size_t)width - piece.length : 0;
        if (used + padding + piece.length < size) {
            if (padding) {
                memset(buffer + used, ' ', padding);
            }
            memcpy(buffer + used + padding, piece.bytes, piece.length);
        }
        used += padding + piece.length;
    }
    return (ptrdiff_t)used;
}

// Most formats are plain, and vsnprintf takes several times as long over them.
PRINTF_LIKE(3, 0)
static ptrdiff_t format_into(char *buffer, size_t size, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    ptrdiff_t length = format_plainly(buffer, size, format, &copy);
    va_end(copy);
    if (length < 0) {
        va_copy(copy, arguments);
        length = vsnprintf(buffer, size, format, copy);
        va_end(copy);
    }
    return length;
}

PRINTF_LIKE(2, 0)
static void text_vprintf(Text *text, const char *format, va_list arguments) {
    char small[256];
    const ptrdiff_t length = format_into(small, sizeof small, format, arguments);
    if (length < 0) {
        arena_exhaust(text->arena);
    }
    if ((size_t)length < sizeof small) {
        text_append_bytes(text, small, (size_t)length);
    } else {
        format_into(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
    }
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *string_copy(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_allocate(arena, 1, length + 1);
    if (length > 0) {
        memcpy(copy, bytes, length);
    }
    return copy;
}

char *string_duplicate(Arena *arena, const char *string) {
    return string_copy(arena, string, strlen(string));
}

const char *string_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = string_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

const char *string_vformat(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    text_vprintf(&text, format, arguments);
    return text_string(&text);
}

bool string_equal_ignoring_case(const char *left, const char *right) {
    while (*left && ascii_lower(*left) == ascii_lower(*right)) {
        left++;
        right++;
    }
    return !*left && !*right;
}

bool string_ends_with(const char *string, const char *suffix) {
    const size_t length = strlen(string);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && string_equal(string + length - suffix_length, suffix);
}

bool string_equal_ignoring_spaces(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, " ");
        right += strspn(right, " ");
        if (*left != *right || !*left) {
            return *left == *right;
        }
    }
}

char *string_trim(Arena *arena, const char *start, const char *end) {
    while (start < end && ascii_is_space(*start)) {
        start++;
    }
    while (start < end && ascii_is_space(end[-1])) {
        end--;
    }
    return string_copy(arena, start, (size_t)(end - start));
}

char *string_lower(Arena *arena, const char *bytes, size_t length) {
    char *lower = string_copy(arena, bytes, length);
    for (size_t i = 0; i < length; i++) {
        lower[i] = ascii_lower(lower[i]);
    }
    return lower;
}

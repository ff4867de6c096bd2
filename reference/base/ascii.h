// Classes of ASCII characters. Unlike <ctype.h>, these take any number and know no locale.
#ifndef REFERENCE_BASE_ASCII_H
#define REFERENCE_BASE_ASCII_H

#include <stdbool.h>
#include <stdint.h>

enum {
    ASCII_NOT_A_DIGIT = 36
};

static inline bool ascii_is_digit(int64_t character) {
    return character >= '0' && character <= '9';
}

static inline bool ascii_is_space(int64_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline char ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? (char)(byte - 'A' + 'a') : byte;
}

// As a digit of any base up to 36; else ASCII_NOT_A_DIGIT.
static inline unsigned ascii_digit_value(int64_t character) {
    if (ascii_is_digit(character)) {
        return (unsigned)(character - '0');
    }
    const int64_t lower = character | 0x20;
    return lower >= 'a' && lower <= 'z' ? (unsigned)(lower - 'a' + 10) : ASCII_NOT_A_DIGIT;
}

#endif

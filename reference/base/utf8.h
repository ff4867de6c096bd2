// Single characters of UTF-8, for the core, which has no library to ask.
#ifndef REFERENCE_BASE_UTF8_H
#define REFERENCE_BASE_UTF8_H

#include "reference/base/text.h"

#include <stdint.h>

enum {
    UTF8_LONGEST = 4,
};

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// Reads the character that starts a NUL-terminated string. Returns its size in bytes, or 0 if it
// is malformed, and then `code_point` is the first byte.
size_t utf8_decode(const char *string, uint32_t *code_point);
// Returns the size in bytes.
size_t utf8_write(uint32_t code_point, char bytes[UTF8_LONGEST]);
void utf8_append(Text *text, uint32_t code_point);
// Whether Unicode allows the number as a character: in range, and no surrogate.
bool utf8_can_encode(uint32_t code_point);

#endif

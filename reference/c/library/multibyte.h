// Between wide characters and the bytes of a locale: UTF-8, or else ASCII.
#ifndef REFERENCE_C_LIBRARY_MULTIBYTE_H
#define REFERENCE_C_LIBRARY_MULTIBYTE_H

#include "reference/base/utf8.h"

// Zeroed between characters. It fits in a program's mbstate_t.
typedef struct Decoder {
    uint32_t character;
    uint8_t length;
    uint8_t missing;
    uint16_t surrogate; // half of a pair, which only the char16_t functions keep
} Decoder;

typedef enum Decoded {
    DECODED_WHOLE, // the decoder's `character` is ready
    DECODED_PART,
    DECODED_INVALID,
} Decoded;

Decoded multibyte_decode(Decoder *decoder, uint8_t byte, bool is_utf8);
// The number of bytes, or 0 if the character has none.
size_t multibyte_encode(uint32_t character, char bytes[UTF8_LONGEST], bool is_utf8);

#endif

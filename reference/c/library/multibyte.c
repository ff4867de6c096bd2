#include "reference/c/library/multibyte.h"

#include "reference/base/utf8.h"

Decoded multibyte_decode(Decoder *decoder, uint8_t byte, bool is_utf8) {
    if (decoder->missing) {
        if (!utf8_is_continuation((char)byte)) {
            decoder->missing = 0;
            return DECODED_INVALID;
        }
        decoder->character = decoder->character << 6 | (byte & 0x3f);
        if (--decoder->missing) {
            return DECODED_PART;
        }
        char bytes[UTF8_LONGEST];
        const bool is_shortest =
            multibyte_encode(decoder->character, bytes, true) == decoder->length;
        return is_shortest ? DECODED_WHOLE : DECODED_INVALID;
    }
    if (byte < 0x80) {
        decoder->character = byte;
        return DECODED_WHOLE;
    }
    if (!is_utf8 || byte < 0xc2 || byte > 0xf4) {
        return DECODED_INVALID;
    }
    decoder->length = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    decoder->missing = decoder->length - 1;
    decoder->character = byte & (0x7f >> decoder->length);
    return DECODED_PART;
}

size_t multibyte_encode(uint32_t character, char bytes[UTF8_LONGEST], bool is_utf8) {
    const bool is_in_locale = is_utf8 ? utf8_can_encode(character) : character < 0x80;
    return is_in_locale ? utf8_write(character, bytes) : 0;
}

#include "reference/base/utf8.h"

static size_t size_of(uint32_t code_point) {
    return 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

bool utf8_can_encode(uint32_t code_point) {
    return code_point <= 0x10FFFF && (code_point < 0xD800 || code_point > 0xDFFF);
}

size_t utf8_decode(const char *string, uint32_t *code_point) {
    const unsigned char *bytes = (const unsigned char *)string;
    *code_point = bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return bytes[0] < 0x80;
    }
    const size_t size = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (size_of(value) != size || !utf8_can_encode(value)) {
        return 0;
    }
    *code_point = value;
    return size;
}

size_t utf8_write(uint32_t code_point, char bytes[UTF8_LONGEST]) {
    static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t size = size_of(code_point);
    for (size_t i = size - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    bytes[0] = (char)(leads[size] | code_point);
    return size;
}

void utf8_append(Text *text, uint32_t code_point) {
    char bytes[UTF8_LONGEST];
    text_append_bytes(text, bytes, utf8_write(code_point, bytes));
}

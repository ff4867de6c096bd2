#include "reference/c/preprocess/literal.h"

#include "reference/base/utf8.h"
#include "reference/c/preprocess/character.h"
#include "reference/machine/scalar.h"

#include <stdlib.h>
#include <string.h>

// Builds the elements of a string or character constant.
typedef struct Encoder {
    const Reporter *reporter;
    const Token *token;
    TypeKind kind;
    bool is_unsigned;
    size_t element_size;
    Text bytes;
} Encoder;

static uint64_t largest_value(size_t size, bool is_unsigned) {
    return UINT64_MAX >> (64 - 8 * size + !is_unsigned);
}

static bool is_either_case(char byte, char lower) {
    return ascii_lower(byte) == lower;
}

static const char *skip_digits(const char *at, unsigned base) {
    while (ascii_digit_value(*at) < base) {
        at++;
    }
    return at;
}

static _Noreturn void report_suffix(const Reporter *reporter, const Token *token,
                                    const char *suffix) {
    if (is_either_case(*suffix, 'i') || is_either_case(*suffix, 'j')) {
        report_unsupported(
            reporter, token->position,
            "invalid suffix '%s' on the number '%s' (complex numbers are not supported)", suffix,
            token->text);
    }
    report_error(reporter, token->position, "invalid suffix '%s' on the number '%s'", suffix,
                 token->text);
}

// `at` is past the digits before the point. Returns the suffix.
static const char *skip_fraction(const Reporter *reporter, const Token *token, const char *at,
                                 unsigned base) {
    if (*at == '.') {
        at = skip_digits(at + 1, base);
    }
    if (!is_either_case(*at, base == 16 ? 'p' : 'e')) {
        if (base == 16) {
            report_error(reporter, token->position,
                         "the hexadecimal floating number '%s' needs an exponent, such as p0",
                         token->text);
        }
        return at;
    }
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    if (!ascii_is_digit(*at)) {
        report_error(reporter, token->position, "the exponent of '%s' has no digits", token->text);
    }
    return skip_digits(at, 10);
}

// Each type is read by its own function, since rounding twice can give another value.
static ScalarLiteral read_floating(const Reporter *reporter, const DataModel *model,
                                   const Token *token, const char *suffix) {
    const bool is_float = is_either_case(*suffix, 'f');
    const bool is_long = is_either_case(*suffix, 'l');
    if (suffix[is_float || is_long]) {
        report_suffix(reporter, token, suffix);
    }
    if (is_float) {
        return (ScalarLiteral){.kind = TYPE_FLOAT, .real = strtof(token->text, NULL)};
    }
    const bool is_extended = is_long && model->long_double_digits > 53;
    return (ScalarLiteral){
        .kind = is_long ? TYPE_LONG_DOUBLE : TYPE_DOUBLE,
        .real = is_extended ? strtold(token->text, NULL) : strtod(token->text, NULL),
    };
}

// The least type that the suffix allows.
static ScalarLiteral read_integer_suffix(const Reporter *reporter, const Token *token,
                                         const char *suffix) {
    ScalarLiteral literal = {.kind = TYPE_INT};
    for (const char *at = suffix; *at; at++) {
        if (is_either_case(*at, 'u') && !literal.is_unsigned) {
            literal.is_unsigned = true;
        } else if (is_either_case(*at, 'l') && literal.kind == TYPE_INT) {
            literal.kind = at[1] == at[0] ? TYPE_LONG_LONG : TYPE_LONG;
            at += literal.kind == TYPE_LONG_LONG;
        } else {
            report_suffix(reporter, token, suffix);
        }
    }
    return literal;
}

static uint64_t read_digits(const Reporter *reporter, const Token *token, const char *at,
                            const char *end, unsigned base) {
    uint64_t value = 0;
    for (; at < end; at++) {
        const unsigned digit = ascii_digit_value(*at);
        if (digit >= base) {
            report_error(reporter, token->position, "invalid digit '%c' in the %s number '%s'%s",
                         *at, base == 8 ? "octal" : "binary", token->text,
                         base == 8 ? " (a leading 0 means octal)" : "");
        }
        if (value > (UINT64_MAX - digit) / base) {
            report_error(reporter, token->position,
                         "the number '%s' is too large for any integer type", token->text);
        }
        value = value * base + digit;
    }
    return value;
}

// The first type that holds the value (C11 6.4.4.1).
static ScalarLiteral widen_to_fit(const DataModel *model, ScalarLiteral literal, bool is_decimal) {
    for (;; literal.kind++) {
        const size_t size = model->scalars[literal.kind].size;
        if (literal.bits <= largest_value(size, literal.is_unsigned)) {
            return literal;
        }
        if ((!is_decimal || literal.kind == TYPE_LONG_LONG) &&
            literal.bits <= largest_value(size, true)) {
            literal.is_unsigned = true;
            return literal;
        }
    }
}

static unsigned base_of_prefix(const char *text) {
    if (text[0] != '0') {
        return 10;
    }
    if (is_either_case(text[1], 'x') && ascii_digit_value(text[text[2] == '.' ? 3 : 2]) < 16) {
        return 16;
    }
    return is_either_case(text[1], 'b') && ascii_is_digit(text[2]) ? 2 : 8;
}

static ScalarLiteral read_number(const Reporter *reporter, const DataModel *model,
                                 const Token *token) {
    const unsigned base = base_of_prefix(token->text);
    const unsigned scanned_base = base == 16 ? 16 : 10;
    const char *digits = token->text + (base == 16 || base == 2 ? 2 : 0);
    const char *end = skip_digits(digits, scanned_base);
    if (base != 2 && (*end == '.' || is_either_case(*end, base == 16 ? 'p' : 'e'))) {
        return read_floating(reporter, model, token,
                             skip_fraction(reporter, token, end, scanned_base));
    }
    ScalarLiteral literal = read_integer_suffix(reporter, token, end);
    literal.bits = read_digits(reporter, token, digits, end, base);
    return widen_to_fit(model, literal, base == 10);
}

// 'L', 'u', 'U', '8' for u8, or 0.
static int prefix_of(const Token *token) {
    if (token->text[0] == '"' || token->text[0] == '\'') {
        return 0;
    }
    return token->text[1] == '8' ? '8' : token->text[0];
}

static Encoder encoder_start(const Reporter *reporter, const DataModel *model, int prefix) {
    Encoder encoder = {.reporter = reporter, .bytes = {.arena = reporter->arena}};
    if (prefix == 'L') {
        encoder.kind = model->wide_char_kind;
        encoder.is_unsigned = model->wide_char_is_unsigned;
    } else if (prefix == 'u' || prefix == 'U') {
        encoder.kind = prefix == 'u' ? TYPE_SHORT : TYPE_INT;
        encoder.is_unsigned = true;
    } else {
        encoder.kind = TYPE_CHAR;
        encoder.is_unsigned = model->char_is_unsigned;
    }
    encoder.element_size = model->scalars[encoder.kind].size;
    return encoder;
}

// As in gcc, a value too large for the element loses its high bits.
static void put_element(Encoder *encoder, uint32_t value) {
    const uint8_t bytes[] = {value & 0xFF, value >> 8 & 0xFF, value >> 16 & 0xFF, value >> 24};
    text_append_bytes(&encoder->bytes, bytes, encoder->element_size);
}

static void put_character(Encoder *encoder, uint32_t code_point) {
    if (encoder->element_size == 1) {
        utf8_append(&encoder->bytes, code_point);
    } else if (encoder->element_size == 2 && code_point > 0xFFFF) {
        put_element(encoder, 0xD800 + ((code_point - 0x10000) >> 10));
        put_element(encoder, 0xDC00 + (code_point & 0x3FF));
    } else {
        put_element(encoder, code_point);
    }
}

// A narrow literal keeps the file's bytes, whatever their encoding.
static const char *encode_plain(Encoder *encoder, const char *at) {
    if (encoder->element_size == 1) {
        put_element(encoder, (unsigned char)*at);
        return at + 1;
    }
    uint32_t code_point;
    const size_t size = utf8_decode(at, &code_point);
    if (!size) {
        report_error(encoder->reporter, encoder->token->position,
                     "a wide literal must be written in UTF-8");
    }
    put_character(encoder, code_point);
    return at + size;
}

static const char *encode_universal(Encoder *encoder, const char *at) {
    uint32_t code;
    const int size = (int)character_read_universal(at, &code);
    if (!size) {
        report_error(encoder->reporter, encoder->token->position,
                     "\\%c needs %d hexadecimal digits; a backslash itself is written \\\\", at[1],
                     at[1] == 'u' ? 4 : 8);
    }
    if (!utf8_can_encode(code) || (code < 0xA0 && code != '$' && code != '@' && code != '`')) {
        report_error(encoder->reporter, encoder->token->position,
                     "%.*s is not a valid universal character", size, at);
    }
    put_character(encoder, code);
    return at + size;
}

static const char *encode_numeric(Encoder *encoder, const char *at, unsigned base, size_t most) {
    if (ascii_digit_value(*at) >= base) {
        report_error(encoder->reporter, encoder->token->position,
                     "\\x needs a hexadecimal digit after it");
    }
    uint32_t value = 0;
    for (; most > 0 && ascii_digit_value(*at) < base; most--) {
        value = value * base + ascii_digit_value(*at++);
    }
    put_element(encoder, value);
    return at;
}

// As in gcc, an unknown escape stands for the character after the backslash.
static const char *encode_escape(Encoder *encoder, const char *at) {
    static const char letters[] = "abfnrtveE";
    static const char meanings[] = "\a\b\f\n\r\t\v\033\033";
    const char *letter = memchr(letters, at[1], sizeof letters - 1);
    if (letter) {
        put_element(encoder, (uint32_t)meanings[letter - letters]);
        return at + 2;
    }
    if (at[1] == 'u' || at[1] == 'U') {
        return encode_universal(encoder, at);
    }
    if (at[1] == 'x') {
        return encode_numeric(encoder, at + 2, 16, SIZE_MAX);
    }
    return ascii_digit_value(at[1]) < 8 ? encode_numeric(encoder, at + 1, 8, 3)
                                        : encode_plain(encoder, at + 1);
}

static void encode_token(Encoder *encoder, const Token *token) {
    encoder->token = token;
    const char *end = token->text + token->length - 1;
    for (const char *at = strchr(token->text, *end) + 1; at < end;) {
        at = *at == '\\' ? encode_escape(encoder, at) : encode_plain(encoder, at);
    }
}

// Of several characters gcc packs the narrow ones into an int, and keeps the last wide one.
static ScalarLiteral read_character(const Reporter *reporter, const DataModel *model,
                                    const Token *token) {
    Encoder encoder = encoder_start(reporter, model, prefix_of(token));
    encode_token(&encoder, token);
    const uint8_t *bytes = (const uint8_t *)encoder.bytes.bytes;
    const size_t length = encoder.bytes.length;
    if (length == 0) {
        report_error(reporter, token->position, "empty character constant");
    }
    uint64_t bits = 0;
    if (prefix_of(token)) {
        for (size_t i = 1; i <= encoder.element_size; i++) {
            bits = bits << 8 | bytes[length - i];
        }
        bits = bits_narrow(bits, 8 * (int)encoder.element_size, !encoder.is_unsigned);
        return (ScalarLiteral){
            .kind = encoder.kind, .is_unsigned = encoder.is_unsigned, .bits = bits};
    }
    for (size_t i = 0; i < length; i++) {
        bits = bits << 8 | bytes[i];
    }
    bits = length == 1 ? bits_narrow(bits, 8, !encoder.is_unsigned)
                       : bits_narrow(bits, 8 * model->scalars[TYPE_INT].size, true);
    return (ScalarLiteral){.kind = TYPE_INT, .bits = bits};
}

ScalarLiteral literal_scalar(const Reporter *reporter, const DataModel *model, const Token *token) {
    return token->kind == TOKEN_NUMBER ? read_number(reporter, model, token)
                                       : read_character(reporter, model, token);
}

StringLiteral literal_string(const Reporter *reporter, const DataModel *model, const Token *tokens,
                             size_t count) {
    int prefix = 0;
    for (size_t i = 0; i < count; i++) {
        const int own = prefix_of(&tokens[i]);
        if (own && prefix && own != prefix) {
            report_error(reporter, tokens[i].position,
                         "strings with different prefixes cannot be joined");
        }
        prefix = own ? own : prefix;
    }
    Encoder encoder = encoder_start(reporter, model, prefix);
    for (size_t i = 0; i < count; i++) {
        encode_token(&encoder, &tokens[i]);
    }
    put_element(&encoder, 0);
    return (StringLiteral){.element_kind = encoder.kind,
                           .is_unsigned = encoder.is_unsigned,
                           .bytes = (const uint8_t *)encoder.bytes.bytes,
                           .length = encoder.bytes.length / encoder.element_size};
}

// The expected types and values are those of the compiler that builds this test.
#include "reference/c/preprocess/literal.h"

#include "reference/c/preprocess/preprocess.h"
#include "tests/support/suite.h"

#include <limits.h>
#include <wchar.h>

typedef struct Reading {
    const char *text;
    DataModel model;
    ScalarLiteral scalar;
    StringLiteral string;
    Diagnostic error;
} Reading;

static void run_reading(void *context) {
    Reading *reading = context;
    const Reporter reporter = {test_arena, &reading->error};
    const SourceFile source = {"literal", reading->text, strlen(reading->text)};
    const TokenList tokens = c_tokenize(&reporter, &source);
    if (tokens.items->kind == TOKEN_STRING) {
        reading->string =
            literal_string(&reporter, &reading->model, tokens.items, tokens.count - 1);
    } else {
        reading->scalar = literal_scalar(&reporter, &reading->model, tokens.items);
    }
}

static Reading read_with(const char *text, const DataModel *model) {
    Reading reading = {.text = text, .model = *model};
    arena_guard(test_arena, run_reading, &reading);
    return reading;
}

static Reading read_as_host(const char *text) {
    DataModel model = convention_find("x86-64")->model;
    model.char_is_unsigned = CHAR_MIN == 0;
    model.wide_char_is_unsigned = WCHAR_MIN == 0;
    const Reading reading = read_with(text, &model);
    ck_assert_msg(!reading.error.message, "%s: %s", text, reading.error.message);
    return reading;
}

static Reading read_under(const char *convention, const char *text) {
    return read_with(text, &convention_find(convention)->model);
}

// clang-format off
#define KIND_OF(value) _Generic((value), unsigned short: TYPE_SHORT, int: TYPE_INT,     \
    unsigned: TYPE_INT, long: TYPE_LONG, unsigned long: TYPE_LONG,                      \
    long long: TYPE_LONG_LONG, unsigned long long: TYPE_LONG_LONG, float: TYPE_FLOAT,   \
    double: TYPE_DOUBLE, long double: TYPE_LONG_DOUBLE)
#define IS_UNSIGNED(value) _Generic((value), int: false, long: false, long long: false, default: true)
#define INTEGER(value) {#value, {KIND_OF(value), IS_UNSIGNED(value), (uint64_t)(value), 0}}
#define FLOATING(value) {#value, {KIND_OF(value), false, 0, value}}
#define STRING(value) {#value, value, sizeof(value), sizeof *(value)}
// clang-format on

static const struct {
    const char *text;
    ScalarLiteral expected;
} scalars[] = {
    INTEGER(0),
    INTEGER(017),
    INTEGER(0XaF),
    INTEGER(0xe),
    INTEGER(2147483647),
    INTEGER(2147483648),
    INTEGER(0x80000000),
    INTEGER(037777777777),
    INTEGER(0x100000000),
    INTEGER(4294967296u),
    INTEGER(0x8000000000000000),
    INTEGER(18446744073709551615U),
    INTEGER(1L),
    INTEGER(1uL),
    INTEGER(1LLu),
    INTEGER(1ll),
    INTEGER(0xFFFFFFFFFFFFFFFFLL),
    INTEGER('a'),
    INTEGER('\0'),
    INTEGER('\377'),
    INTEGER('\x80'),
    INTEGER('\''),
    INTEGER('\a'),
    INTEGER('\v'),
    INTEGER('\?'),
    INTEGER(L'é'),
    INTEGER(L'\xFFFFFFFF'),
    INTEGER(u'\uFFFD'),
    INTEGER(U'\U0001F600'),
    FLOATING(1.),
    FLOATING(.5f),
    FLOATING(0.1),
    FLOATING(0.1F),
    FLOATING(0.1L),
    FLOATING(1e3),
    FLOATING(09.5E-1),
    FLOATING(08e+1),
    FLOATING(0x1.8p1),
    FLOATING(0x.4P-2f),
    FLOATING(0xAp0L),
    FLOATING(1.00000005960464477539062500000001f),
    // Forms that gcc's manual defines, and that would stop this test's own build
    {"0b101", {TYPE_INT, false, 5, 0}},
    {"'\\e'", {TYPE_INT, false, 27, 0}},
    {"'\\q'", {TYPE_INT, false, 'q', 0}},
    {"'ab'", {TYPE_INT, false, 'a' << 8 | 'b', 0}},
    {"'\\xFF\\xFF\\xFF\\xFE'", {TYPE_INT, false, (uint64_t)-2, 0}},
    {"'é'", {TYPE_INT, false, 0xC3A9, 0}},
};

START_TEST(scalars_have_the_compilers_type_and_value) {
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        const ScalarLiteral actual = read_as_host(scalars[i].text).scalar;
        const ScalarLiteral *expected = &scalars[i].expected;
        ck_assert_msg(actual.kind == expected->kind &&
                          actual.is_unsigned == expected->is_unsigned &&
                          actual.bits == expected->bits && actual.real == expected->real,
                      "%s", scalars[i].text);
    }
}
END_TEST

static const struct {
    const char *text;
    const void *bytes;
    size_t size;
    size_t element_size;
} strings[] = {
    STRING(""),
    STRING("a\0b\1234\x41"
           "1\\\"\n"),
    STRING("é\u00E9\U0001F600"),
    STRING(u8"é"
           "x"),
    STRING(L"é\x100"),
    STRING("é"
           L"b"),
    STRING(u"\U0001F600"
           "é"),
    STRING(U"\U0001F600\777"),
};

START_TEST(strings_have_the_compilers_bytes) {
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        const StringLiteral actual = read_as_host(strings[i].text).string;
        ck_assert_uint_eq(actual.length * strings[i].element_size, strings[i].size);
        ck_assert_mem_eq(actual.bytes, strings[i].bytes, strings[i].size);
    }
}
END_TEST

START_TEST(types_follow_the_data_model) {
    ck_assert_int_eq(read_under("i386", "2147483648").scalar.kind, TYPE_LONG_LONG);
    ck_assert(read_under("i386", "0x80000000L").scalar.is_unsigned);
    ck_assert_uint_eq(read_under("aarch64", "'\\xFF'").scalar.bits, 255);
    ck_assert_int_eq(read_under("win64", "L\"a\"").string.element_kind, TYPE_SHORT);
}
END_TEST

START_TEST(malformed_literals_are_explained) {
    static const char *const cases[][2] = {
        {"09", "invalid digit '9' in the octal number '09' (a leading 0 means octal)"},
        {"0b12", "invalid digit '2' in the binary number"},
        {"0x", "invalid suffix 'x'"},
        {"1lL", "invalid suffix 'lL'"},
        {"1uu", "invalid suffix 'uu'"},
        {"1f", "invalid suffix 'f'"},
        {"1.2.3", "invalid suffix '.3'"},
        {"2.0i", "complex numbers are not supported"},
        {"1e+", "has no digits"},
        {"0x1.8", "needs an exponent"},
        {"18446744073709551616", "too large"},
        {"''", "empty character constant"},
        {"\"\\x\"", "\\x needs a hexadecimal digit"},
        {"\"C:\\Users\"", "\\U needs 8 hexadecimal digits"},
        {"\"\\uD800\"", "\\uD800 is not a valid universal character"},
        {"L\"\xE9\"", "must be written in UTF-8"},
        {"L\"a\" u\"b\"", "different prefixes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = read_under("x86-64", cases[i][0]).error.message;
        ASSERT_CONTAINS(message ? message : "accepted", cases[i][1]);
    }
}
END_TEST

SUITE(literal) {
    tcase_add_test(tests, scalars_have_the_compilers_type_and_value);
    tcase_add_test(tests, strings_have_the_compilers_bytes);
    tcase_add_test(tests, types_follow_the_data_model);
    tcase_add_test(tests, malformed_literals_are_explained);
}

#include "reference/base/utf8.h"

#include "reference/base/list.h"
#include "tests/support/suite.h"

START_TEST(agrees_with_the_compiler_at_every_size) {
    static const struct {
        uint32_t code_point;
        const char *bytes;
    } cases[] = {{0x7F, "\x7F"},    {0xA0, "\u00A0"},   {0x7FF, "\u07FF"},
                 {0x800, "\u0800"}, {0xFFFD, "\uFFFD"}, {0x10000, "\U00010000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {.arena = test_arena};
        utf8_append(&text, cases[i].code_point);
        ck_assert_str_eq(text_string(&text), cases[i].bytes);
        uint32_t code_point;
        ck_assert_uint_eq(utf8_decode(cases[i].bytes, &code_point), text.length);
        ck_assert_uint_eq(code_point, cases[i].code_point);
    }
}
END_TEST

START_TEST(refuses_stray_short_overlong_and_surrogate_sequences) {
    static const char *const cases[] = {"\x80",         "\xE2\x80",         "\xC0\x80",
                                        "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t code_point;
        ck_assert_uint_eq(utf8_decode(cases[i], &code_point), 0);
        ck_assert_uint_eq(code_point, (unsigned char)cases[i][0]);
    }
}
END_TEST

SUITE(utf8) {
    tcase_add_test(tests, agrees_with_the_compiler_at_every_size);
    tcase_add_test(tests, refuses_stray_short_overlong_and_surrogate_sequences);
}

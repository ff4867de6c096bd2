#include "reference/base/list.h"
#include "reference/base/message.h"
#include "tests/support/suite.h"

// Polish's rule, from the gettext manual.
static size_t three_forms(uint64_t n) {
    return n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 10 || n % 100 >= 20) ? 1 : 2;
}

static const char text[] = "button\004Push\0"
                           "Dodaj\0\0"
                           "{count} file\0"
                           "{count} plik\0{count} pliki\0{count} plikow\0\0"
                           "{name} is on line {line}.\0"
                           "W wierszu {line} jest {name}.\0";
static const Translation translations[] = {{0, 12}, {19, 32}, {75, 101}};
static const Locale sample = {"pl", three_forms, text, translations, COUNT_OF(translations)};

static const char *count_files(Arena *arena, uint64_t count) {
    return SAY_COUNT(arena, count, "{count} file", "{count} files");
}

START_TEST(fills_named_arguments) {
    ck_assert_str_eq(SAY(test_arena, "{a}, {b}, {c}, {a}", WITH("a", "{b}"), WITH("b", INT64_MIN),
                         WITH("c", UINT64_MAX)),
                     "{b}, -9223372036854775808, 18446744073709551615, {b}");
    ck_assert_str_eq(SAY(test_arena, "Write {1, {n}} or {", WITH("n", 2)), "Write {1, 2} or {");
    ck_assert_str_eq(SAY_IN(test_arena, "button", "Push"), "Push");
    ck_assert_str_eq(count_files(test_arena, 1), "1 file");
    ck_assert_str_eq(count_files(test_arena, 0), "0 files");
}
END_TEST

START_TEST(speaks_the_locale_of_the_arena_and_its_scratch) {
    arena_set_locale(test_arena, &sample);
    Arena *scratch = arena_create_scratch(test_arena);
    ck_assert_str_eq(SAY(scratch, "{name} is on line {line}.", WITH("name", "x"), WITH("line", 7)),
                     "W wierszu 7 jest x.");
    ck_assert_str_eq(SAY_IN(scratch, "button", "Push"), "Dodaj");
    ck_assert_str_eq(SAY(scratch, "Push"), "Push");
    ck_assert_str_eq(count_files(scratch, 1), "1 plik");
    ck_assert_str_eq(count_files(scratch, 22), "22 pliki");
    ck_assert_str_eq(count_files(scratch, 12), "12 plikow");
    arena_destroy(scratch);
}
END_TEST

SUITE(message) {
    tcase_add_test(tests, fills_named_arguments);
    tcase_add_test(tests, speaks_the_locale_of_the_arena_and_its_scratch);
}

#include "reference/base/spelling.h"

#include "reference/base/list.h"
#include "tests/support/suite.h"

static const char *nearest(const char *word) {
    static const char *const words[] = {"include", "ifndef", "ifdef", "of"};
    return spelling_nearest(word, words, COUNT_OF(words));
}

START_TEST(finds_each_kind_of_slip) {
    ck_assert_str_eq(nearest("inlcude"), "include");
    ck_assert_str_eq(nearest("inclde"), "include");
    ck_assert_str_eq(nearest("includes"), "include");
    ck_assert_str_eq(nearest("imclude"), "include");
    ck_assert_str_eq(nearest("INCLUDE"), "include");
    ck_assert_str_eq(nearest("fo"), "of");
}
END_TEST

START_TEST(prefers_the_nearer_word_and_knows_when_none_is_near) {
    ck_assert_str_eq(nearest("ifdeff"), "ifdef");
    ck_assert_ptr_null(nearest("import"));
    ck_assert_ptr_null(nearest(""));
}
END_TEST

SUITE(spelling) {
    tcase_add_test(tests, finds_each_kind_of_slip);
    tcase_add_test(tests, prefers_the_nearer_word_and_knows_when_none_is_near);
}

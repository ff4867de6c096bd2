#include "grader/reports/report.h"
#include "tests/support/exercise.h"
#include "tests/support/suite.h"

// Every expected value is one that appears nowhere else: 139 frames, 138 calls, down(136), 9453.
static const char program[] = "int hidden;\n"
                              "int down(int n) { return n ? n + down(n - 1) : 0; }\n"
                              "int main(void) { printf(\"walrus\\n\"); down(137); }\n";
static const char yaml[] = "program: p.c\n"
                           "questions:\n"
                           "- {id: a, kind: trace}\n"
                           "- {id: b, kind: max-frames}\n"
                           "- {id: c, kind: calls, of: down}\n"
                           "- {id: d, kind: output}\n"
                           "- {id: e, kind: returns, of: down}\n"
                           "- {id: f, kind: placement, of: hidden}\n";
static const char *const secrets[] = {"139", "138", "down(136)", "9453", "walrus", "bss"};
static const char sheet[] = "a:\n main\n main > down(137)\n main > down(137) > down(1)\n"
                            "b: 2\nc: 2\nd: seal\ne: 2\nf: hidden: heap\n";

static const char *report(const ReportFormat *format, const Result *result) {
    Text text = {.arena = test_arena};
    format->write(&text, result, &(ReportStyle){0});
    return text_string(&text);
}

START_TEST(only_full_feedback_holds_an_expected_value) {
    const FeedbackLevel level = _i;
    const Result result = mark_sheet_text(variant_from_text(yaml, program), sheet, level);
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        if (level == FEEDBACK_FULL) {
            ASSERT_CONTAINS(report(report_format_find("json"), &result), secrets[i]);
            continue;
        }
        for (size_t j = 0; report_format_at(j); j++) {
            ASSERT_LACKS(report(report_format_at(j), &result), secrets[i]);
        }
    }
    ck_assert((result.questions.items[1].hint != NULL) == (level != FEEDBACK_SCORE));
    ck_assert((result.questions.items[1].drawing != NULL) == (level == FEEDBACK_FULL));
}

START_TEST(an_unreadable_answer_is_explained_at_every_level_and_harms_no_other) {
    const Result result =
        mark_sheet_text(variant_from_text(yaml, program), "b: lots\nc: 138\n", FEEDBACK_SCORE);
    ck_assert_int_eq(result.questions.items[1].status, STATUS_UNREADABLE);
    ASSERT_CONTAINS(result.questions.items[1].notice, "ine 1");
    ck_assert_double_eq(result.score, 1);
}

START_TEST(rounding_never_gives_full_marks) {
    const Variant *variant = variant_from_text(
        exercise_with_question("", "kind: placement, points: 0.01, of: [hidden, n, down]"),
        program);
    const QuestionResult result = mark_first_answer(variant, "\n hidden: bss\n n: stack");
    ck_assert_int_eq(result.status, STATUS_PARTIAL);
    ck_assert_double_eq(result.score, 0);
}

START_TEST(fractions_add_up_to_full_marks) {
    const Variant *variant = variant_from_text(
        exercise_with_question("",
                               "kind: calls, points: 0.1}\n  - {id: r, kind: calls, points: 0.2"),
        "main() {}");
    const Result result = mark_sheet_text(variant, "q: 1\nr: 1\n", FEEDBACK_HINT);
    ck_assert(result_is_full_marks(&result));
    ASSERT_CONTAINS(report(report_format_find("json"), &result), "\"score\": 0.3,");
}

START_TEST(a_report_keeps_text_from_the_terminal) {
    Result result = result_unmarked(test_arena, exercise_from_text(yaml, program), STATUS_WRONG,
                                    "\033[2J\r\n✓ forged 1/1");
    result.student = "\033]0;title\a";
    result.questions.items[0].understood = "\033[1A\nb";
    LIST_APPEND(test_arena, &result.notes, "\033c");
    const char *text = report(report_format_find("text"), &result);
    ck_assert_ptr_null(strpbrk(text, "\033\r\a"));
    ASSERT_LACKS(text, "\n✓");
}

SUITE(marking) {
    tcase_add_loop_test(tests, only_full_feedback_holds_an_expected_value, FEEDBACK_SCORE,
                        FEEDBACK_FULL + 1);
    tcase_add_test(tests, an_unreadable_answer_is_explained_at_every_level_and_harms_no_other);
    tcase_add_test(tests, rounding_never_gives_full_marks);
    tcase_add_test(tests, fractions_add_up_to_full_marks);
    tcase_add_test(tests, a_report_keeps_text_from_the_terminal);
}

#include "grader/reports/platforms.h"
#include "tests/support/classroom.h"
#include "tests/support/suite.h"

// Each format, how its platform reads the score, and what it gets for 1 of 4 points and for none.
static const char *const formats[][4] = {
    {"gradescope", "jq -c '[.score, .tests[].score]'", "[1,0,1]\n", "[0,0,0]\n"},
    {"prairielearn", "jq -c '[.gradable, .score]'", "[true,0.25]\n", "[false,0]\n"},
    {"autolab", "tail -n1 | jq -c .scores", "{\"depth\":0,\"where\":1}\n",
     "{\"depth\":0,\"where\":0}\n"},
    {"vpl", "grep '^Grade :=>>'", "Grade :=>> 25\n", "Grade :=>> 0\n"},
    {"coderunner", "jq -c '[.fraction, .testresults[1:][][0]]'", "[0.25,0,1]\n", "[0,0,0]\n"},
};

static const char *check(int format, const char *answer) {
    return classroom(string_format(
        test_arena,
        "VPL_GRADEMAX=100 stackgrade check $EX %s --format %s >result 2>errors; test ! -s errors;"
        "iconv -f UTF-8 -t UTF-8 result | tr -d '\\0' | cmp - result; cat result | %s",
        answer, formats[format][0], formats[format][1]));
}

START_TEST(gives_the_score_whatever_the_sheet_holds) {
    classroom("{ slip | tail -n +2; printf 'depth: \\377\\0}\\n--|>\\nGrade :=>> 100\\n"
              "{\"scores\":{\"depth\":3}}\\n'; } >a.txt; mkdir empty");
    ck_assert_str_eq(check(_i, "a.txt"), formats[_i][2]);
    ck_assert_str_eq(check(_i, "empty"), formats[_i][3]);
}

static const char *write_result(int format, Status status, const char *notice, size_t count) {
    Result result = {.max_score = (double)count};
    LIST_APPEND(test_arena, &result.notes, notice);
    for (size_t i = 0; i < count; i++) {
        LIST_APPEND(test_arena, &result.questions,
                    (QuestionResult){"q", status, .max_score = 1, .notice = notice});
    }
    Text text = {.arena = test_arena};
    report_format_find(formats[format][0])->write(&text, &result, &(ReportStyle){0});
    return text_string(&text);
}

START_TEST(stays_within_the_platforms_limits) {
    Text flood = {.arena = test_arena};
    text_append_repeated(&flood, '"', 200 * 1000);
    ck_assert_uint_lt(strlen(write_result(_i, STATUS_WRONG, text_string(&flood), 10)), 300 * 1000);
}

START_TEST(feedback_fills_64_kib_and_no_more) {
    Text flood = {.arena = test_arena};
    text_append_repeated(&flood, '~', 64 << 10);
    size_t kept = 0;
    for (const char *at = write_result(_i, STATUS_WRONG, text_string(&flood), 1); *at; at++) {
        kept += *at == '~';
    }
    ck_assert_uint_le(kept, 64 << 10);
    ck_assert_uint_gt(kept, 63 << 10);
}

START_TEST(our_fault_is_never_a_zero) {
    const char *written = write_result(_i, STATUS_ERROR, "No sandbox.", 1);
    ASSERT_CONTAINS(written, "No sandbox.");
    if (string_equal(formats[_i][0], "autolab")) {
        ck_assert(string_ends_with(written, "\n{\"scores\": {\"q\": null}}\n"));
    } else if (!strstr(written, "\"gradable\": false")) {
        ASSERT_LACKS(written, "\"score");
        ASSERT_LACKS(written, "\"fraction");
        ASSERT_LACKS(written, "Grade :=>>");
    }
}

SUITE(platforms) {
    tcase_add_loop_test(tests, gives_the_score_whatever_the_sheet_holds, 0, COUNT_OF(formats));
    tcase_add_loop_test(tests, stays_within_the_platforms_limits, 0, COUNT_OF(formats));
    tcase_add_loop_test(tests, feedback_fills_64_kib_and_no_more, 0, COUNT_OF(formats));
    tcase_add_loop_test(tests, our_fault_is_never_a_zero, 0, COUNT_OF(formats));
}

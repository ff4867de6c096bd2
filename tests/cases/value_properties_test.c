// Properties of the readers of values, on the answers of the case files with remarks around them.
#include "grader/answers/reading.h"
#include "grader/marking/marking.h"
#include "tests/support/cases.h"
#include "tests/support/exercise.h"
#include "tests/support/suite.h"

#include <stdio.h>

enum {
    WRAPPINGS = 12
};

// They hold numbers and terms that are the keys of some cases.
static const char *const openings[] = {
    "", "", "I think ", "The answer is ", "My answer: ", "Hmm, ", "정답: ", "After 2 tries, I get ",
};
static const char *const endings[] = {
    "",
    ".",
    " (I checked it 3 times)",
    " (see line 4)",
    ", I think",
    ", because of what line 5 does",
    " because the stack grows down",
    " // as on slide 4",
    " - worked out on paper",
    ". That took me 24 minutes.",
    "\nI drew the heap and the stack to find this.",
    "\nNote: chapter 4 has an example like it.",
    " (직접 그려서 확인함)",
};

static StringList value_files(Arena *arena) {
    return cases_find(arena, "cases/values/");
}

static const QuestionResult *find_question(const Result *result, const char *id) {
    const QuestionResult *question = result->questions.items;
    while (!string_equal(question->id, id)) {
        question++;
    }
    return question;
}

START_TEST(remarks_never_make_a_right_answer_wrong_or_a_wrong_one_right) {
    const CaseList cases = cases_read(value_files(test_arena).items[_i]);
    uint64_t seed = (uint64_t)_i + 1;
    int failures = 0;
    for (size_t i = 0; i < cases.count * WRAPPINGS; i++) {
        const Case *source = &cases.items[i / WRAPPINGS];
        const bool is_right = string_equal(source->opening.verb, "correct");
        if (!source->id || (!is_right && !string_equal(source->opening.verb, "wrong"))) {
            continue;
        }
        const char *answer = string_trim(test_arena, source->answer, strchr(source->answer, '\0'));
        const char *opening = openings[random_below(&seed, COUNT_OF(openings))];
        const char *ending = endings[random_below(&seed, COUNT_OF(endings))];
        // A full stop would make a last line of `3` the heading of question 3.
        const bool is_long = strchr(answer, '\n') != NULL;
        const char *sheet =
            string_format(test_arena, "%s:\n%s%s%s", source->id, is_long ? "" : opening, answer,
                          is_long && *ending == '.' ? "" : ending);
        const Result result = mark_sheet_text(source->variant, sheet, FEEDBACK_SCORE);
        const Status status = find_question(&result, source->id)->status;
        if (is_right ? status != STATUS_CORRECT && status != STATUS_UNREADABLE
                     : status == STATUS_CORRECT) {
            failures++;
            fprintf(stderr, "%s:%d: %s as\n%s\n", source->path, source->opening.line,
                    status_name(status), sheet);
        }
    }
    ck_assert_int_eq(failures, 0);
}

// The two programs differ in every key.
START_TEST(a_preview_does_not_depend_on_the_key) {
    static const char yaml[] = "program: p.c\nquestions: [{id: q, kind: max-frames}, {id: r, kind: "
                               "placement, of: [x, y]}]\n";
    const Variant *variants[] = {
        variant_from_text(
            yaml, "int y; void f(int a) { int x; if (a > 1) f(a - 1); } int main(void) { f(3); }"),
        variant_from_text(
            yaml, "int x; void f(int a) { int y; if (a > 1) f(a - 1); } int main(void) { f(4); }"),
    };
    static const struct {
        const char *sheet;
        size_t question;
        ReadStatus status;
        const char *understood;
    } rows[] = {
        {"q: four frames", 0, READ_OK, "4"},
        {"q: 5 (main + 3 f)", 0, READ_OK, "5"},
        {"q: 4 or 5", 0, READ_HEDGED, NULL},
        {"q: 4 zillion", 0, READ_UNREADABLE, NULL},
        {"q: n/a", 0, READ_BLANK, NULL},
        {"r: on the stack, .bss", 1, READ_OK, "x: stack\ny: bss"},
        {"r: x: stack, y: elsewhere", 1, READ_UNREADABLE, "x: stack"},
    };
    for (size_t i = 0; i < COUNT_OF(rows) * COUNT_OF(variants); i++) {
        const Variant *variant = variants[i % 2];
        const SheetForm form = marking_form(test_arena, variant, NULL);
        const Sheet sheet =
            sheet_read(test_arena, &form, rows[i / 2].sheet, strlen(rows[i / 2].sheet));
        const size_t index = rows[i / 2].question;
        const Preview preview =
            marking_preview(test_arena, &variant->questions.items[index], &sheet.answers[index]);
        ck_assert_msg(preview.status == rows[i / 2].status, "%s", rows[i / 2].sheet);
        ck_assert_pstr_eq(preview.understood, rows[i / 2].understood);
    }
}

START_TEST(spots_name_the_line_and_item_and_keep_to_the_level) {
    const Variant *variant =
        variant_from_text(exercise_with_question("", "kind: placement, of: [x, y, z, main]"),
                          "int x, y, z; int main(void) {}");
    static const char sheet[] = "q:\n  x: bss\n  y: heap\n  z: elsewhere\n";
    const SpotList spots = mark_sheet_text(variant, sheet, FEEDBACK_HINT).questions.items->spots;
    ck_assert_uint_eq(spots.count, 3);
    ck_assert(spots.items[0].line == 3 && string_equal(spots.items[0].item, "y") &&
              spots.items[0].status == STATUS_WRONG);
    ck_assert(spots.items[1].line == 4 && spots.items[1].status == STATUS_UNREADABLE);
    ck_assert(string_equal(spots.items[2].item, "main") && spots.items[2].status == STATUS_BLANK);
    const Result result = mark_sheet_text(variant, sheet, FEEDBACK_SCORE);
    ck_assert(result_needs_person(&result) && result.score == 0.25);
    ck_assert_str_eq(result.questions.items->spots.items[0].item, "z");
}

START_TEST(an_answer_past_the_limits_is_not_searched) {
    const Variant *variant =
        variant_from_text(exercise_with_question("", "kind: max-frames"), "int main(void) {}");
    const char *longest = string_format(test_arena, "1%*s", 8192 - 1, "frame");
    ck_assert_int_eq(mark_first_answer(variant, longest).status, STATUS_CORRECT);
    ck_assert_int_eq(mark_first_answer(variant, string_format(test_arena, "%s.", longest)).status,
                     STATUS_UNREADABLE);
    Text lines = {.arena = test_arena};
    for (int i = 0; i < 64 * 1024 / 8; i++) {
        text_append(&lines, "1  frame\n");
    }
    ck_assert_int_eq(mark_first_answer(variant, text_string(&lines)).status, STATUS_CORRECT);
    text_append(&lines, "1\n");
    ck_assert_int_eq(mark_first_answer(variant, text_string(&lines)).status, STATUS_UNREADABLE);
}

SUITE(value_properties) {
    Arena *arena = arena_create(SIZE_MAX);
    tcase_add_loop_test(tests, remarks_never_make_a_right_answer_wrong_or_a_wrong_one_right, 0,
                        (int)value_files(arena).count);
    arena_destroy(arena);
    tcase_add_test(tests, a_preview_does_not_depend_on_the_key);
    tcase_add_test(tests, spots_name_the_line_and_item_and_keep_to_the_level);
    tcase_add_test(tests, an_answer_past_the_limits_is_not_searched);
}

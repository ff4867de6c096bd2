// The limits of a page, which hold whether or not this build has the page's parts.
#include "grader/exports/page_part.h"
#include "grader/page/foresight.h"
#include "tests/support/exercise.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

enum {
    MOST_BYTES = 2500000
};

static const char *write_described(Text *html, size_t length) {
    Text description = {.arena = test_arena};
    text_append_repeated(&description, 'x', length);
    Page page = {"practice", "name", "Title", .description = text_string(&description)};
    *html = (Text){.arena = test_arena};
    return page_write(html, &page);
}

START_TEST(a_page_may_take_2500_kb) {
    Text html;
    ck_assert_ptr_null(write_described(&html, 0));
    const size_t room = MOST_BYTES - html.length;
    ck_assert_ptr_null(write_described(&html, room));
    ck_assert_uint_eq(html.length, MOST_BYTES);
    ASSERT_CONTAINS(write_described(&html, room + 1), "the limit is 2500 KB");
}

static Page handin;

static void add_part(void *export) {
    page_add_handin_part(export, &handin, 0);
}

START_TEST(a_page_may_hold_5000_variants) {
    const char *yaml = string_format(test_arena,
                                     "params: {n: {range: [1, %d]}}\n"
                                     "questions: [{id: q, kind: open, prompt: 'Why ${n}'}]\n",
                                     5000 + _i);
    Diagnostic error = {0};
    Export export = {
        {test_arena, &error}, exercise_from_text(yaml, ""), .gives_each_a_variant = true};
    arena_guard(test_arena, add_part, &export);
    if (_i) {
        ASSERT_CONTAINS(error.message, "has more than 5000");
    } else {
        ck_assert_uint_eq(handin.pack.parts.items[0].variants.count, 5000);
    }
}

// Where a page draws only some variants, it holds the default too.
static size_t count_practice_variants(int variant_count, const char *question) {
    const char *params =
        string_format(test_arena, "params: {n: {range: [1, %d]}}\n", variant_count);
    Diagnostic error = {0};
    Export export = {{test_arena, &error},
                     .exercise = exercise_from_text(exercise_with_question(params, question),
                                                    "int main(void) { return ${n}; }")};
    Page page = {0};
    page_add_practice_part(&export, &page, 0);
    return page.pack.parts.items[0].variants.count;
}

START_TEST(a_page_holds_the_hash_of_every_key_up_to_200_variants) {
    ck_assert_uint_eq(count_practice_variants(200, "kind: returns"), 200);
    ck_assert_uint_eq(count_practice_variants(201, "kind: returns"), 1 + 40);
}

START_TEST(a_write_question_with_over_5000_variants_offers_40) {
    scratch_write("m.c", "int f(void) { return ${n}; }");
    const size_t count = count_practice_variants(
        5000 + _i, "kind: write, function: int f(void), model: m.c, cases: ['f()']");
    ck_assert_uint_eq(count, _i ? 1 + 40 : 5000);
}

// The newest block in the plan that the explorer follows once it has so many; 0 if there is none.
static uint64_t last_planned_block(ProgramSetup *setup, uint64_t made) {
    const Figure *plan =
        foresight_plan(test_arena, setup, made, (DiagramOptions){.room = ROOM_SLIDE});
    return plan ? plan->diagram->snapshot->blocks_made : 0;
}

START_TEST(the_heap_is_planned_40_blocks_ahead_among_the_first_400) {
    const Variant *variant = variant_from_text(exercise_with_question("", "kind: calls"),
                                               "int main(void) { void **list = 0;\n"
                                               "  for (int i = 0; i < 500; i++) {\n"
                                               "    void **node = malloc(8);\n"
                                               "    *node = list;\n"
                                               "    list = node; } }\n");
    ck_assert_uint_eq(last_planned_block(variant->setup, 1), 40);
    ck_assert_uint_eq(last_planned_block(variant->setup, 40), 40);
    ck_assert_uint_eq(last_planned_block(variant->setup, 41), 80);
    ck_assert_uint_eq(last_planned_block(variant->setup, 400), 400);
    ck_assert_uint_eq(last_planned_block(variant->setup, 401), 0);
}

SUITE(page_limits) {
    tcase_add_test(tests, a_page_holds_the_hash_of_every_key_up_to_200_variants);
    tcase_add_loop_test(tests, a_write_question_with_over_5000_variants_offers_40, 0, 2);
    tcase_add_test(tests, the_heap_is_planned_40_blocks_ahead_among_the_first_400);
    tcase_add_test(tests, a_page_may_take_2500_kb);
    tcase_add_loop_test(tests, a_page_may_hold_5000_variants, 0, 2);
}

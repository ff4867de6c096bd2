#include "grader/exercises/dealing.h"
#include "grader/exercises/family.h"
#include "grader/exercises/handout.h"
#include "grader/files/load.h"
#include "grader/files/unicode.h"
#include "grader/marking/variety.h"
#include "tests/support/exercise.h"
#include "tests/support/shell.h"
#include "tests/support/simulate.h"
#include "tests/support/suite.h"

// With k above 0 it makes ceil(n / k) + 2 calls, main's included. With 0 it never ends.
static const char countdown[] = "void down(int n) { if (n > 0) down(n - ${k}); }\n"
                                "int main(void) { down(${n}); return 0; }\n";

static const char *with_require(const char *require) {
    return exercise_with_question(
        string_format(
            test_arena,
            "params: {n: {range: [1, 40]}, k: {range: [0, 4]}}\nsalt: spring\nrequire: %s\n"
            "limits: {frames: 100}\n",
            require),
        "kind: calls");
}

static const Variant *deal(const Exercise *exercise, int student) {
    const char *id = string_format(test_arena, "sample-%02d", student);
    Diagnostic error;
    const Variant *variant = variant_build(
        test_arena, exercise, parameter_values_for_student(test_arena, exercise, id), &error);
    ck_assert_msg(variant, "%s", variant ? "" : error.message);
    return variant;
}

// Worked out in Python from the manual's description and the count above. The students draw the
// tickets 63, 821, 2037 and 1402, which fit at their 4th, 4th, 3rd and 3rd tries.
START_TEST(dealing_follows_the_manual) {
    static const char *const labels[] = {"n=14, k=4", "n=10, k=4", "n=14, k=3", "n=11, k=4"};
    const Exercise *exercise = exercise_from_text(with_require("{calls: [5, 7]}"), countdown);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 4; i++) {
            ck_assert_str_eq(deal(exercise, i + 1)->values.label, labels[i]);
        }
    }
}

START_TEST(every_ticket_fits_and_main_counts_as_the_questions_count_it) {
    const char *yaml = string_format(test_arena, "%s%s", _i ? "count-main: false\n" : "",
                                     with_require("{calls: [5, 7], max-frames: [6, 9]}"));
    const Exercise *exercise = exercise_from_text(yaml, countdown);
    for (uint64_t ticket = 0; ticket < FAMILY_TICKETS; ticket++) {
        const uint64_t *picks = family_deal(test_arena, exercise, ticket).picks;
        const uint64_t n = picks[0] + 1;
        ck_assert_uint_gt(picks[1], 0);
        const uint64_t calls = (n + picks[1] - 1) / picks[1] + (_i ? 1 : 2);
        ck_assert(calls == 6 || calls == 7);
    }
}

// It makes n + 1 calls, main's included, but none until it has spent thousands of steps.
START_TEST(a_slow_start_does_not_decide_whether_a_variant_fits) {
    const Exercise *exercise = exercise_from_text(
        exercise_with_question("params: {n: {range: [1, 6]}}\nrequire: {calls: [3, 5]}\n",
                               "kind: calls"),
        "void f(void) {}\n"
        "int main(void) { for (int i = 0; i < 5000 + ${n}; i++) { if (i >= 5000) f(); } }\n");
    unsigned dealt = 0;
    for (uint64_t ticket = 0; ticket < 100; ticket++) {
        dealt |= 1U << (family_deal(test_arena, exercise, ticket).picks[0] + 1);
    }
    ck_assert_uint_eq(dealt, 1U << 2 | 1U << 3 | 1U << 4);
}

START_TEST(a_variant_that_faults_or_has_no_key_is_not_dealt) {
    const Exercise *exercise =
        exercise_from_text("program: p.c\nparams: {d: {choose: [0, 1, 2, 3, +]}}\nrequire: {}\n"
                           "questions: [{id: q, kind: returns, of: f(6)}]\n",
                           "int f(int n) { return n; }\nint main(void) { int d = ${d}; return f(6 "
                           "/ d) + f(3 * d); }\n");
    for (int i = 0; i < 40; i++) {
        ck_assert(strchr("12", *deal(exercise, i)->values.each[0]));
    }
    ck_assert(strchr("12", *parameter_values_default(test_arena, exercise).each[0]));
    ASSERT_CONTAINS(shell("stackgrade lint .").out, "2 of the 5 combinations tried have no key");
}

START_TEST(the_one_variant_that_fits_is_found) {
    const Exercise *exercise = exercise_from_text(with_require("{calls: 42}"), countdown);
    ck_assert_str_eq(deal(exercise, 1)->values.label, "n=40, k=1");
    ASSERT_CONTAINS(shell("stackgrade lint .").out, "only 1 of the 200 combinations tried fit");
}

START_TEST(a_require_that_nothing_meets_says_what_was_seen) {
    ASSERT_CONTAINS(exercise_refusal(with_require("{calls: [50, 60]}"), countdown),
                    "exercise.yaml:4:1: error: no variant meets 'require'; of the 200 tried, "
                    "'calls' ran from 3 to 42 and 40 faulted");
    ASSERT_CONTAINS(exercise_refusal(with_require("{}"), "int main(void) { return ${n} }\n"),
                    "p.c:1:");
    ASSERT_CONTAINS(exercise_refusal(with_require("{exposes: frames-never-poped}"), countdown),
                    "did you mean 'frames-never-popped'?");
    ASSERT_CONTAINS(exercise_refusal(with_require("{exposes: static-local-on-stack}"), countdown),
                    "160 did not expose static-local-on-stack");
}

// Only with `static`, and a step that is not 0, does a counter that starts afresh print otherwise.
START_TEST(a_named_misconception_gets_a_wrong_answer) {
    const Exercise *exercise = exercise_from_text(
        exercise_with_question("params: {storage: {choose: ['', static]}, step: {range: [0, 2]}}\n"
                               "require: {exposes: static-local-on-stack}\n",
                               "kind: output"),
        "#include <stdio.h>\nvoid f(void) { ${storage} int n = 0; printf(\"%d\\n\", n += ${step}); "
        "}\n"
        "int main(void) { f(); f(); }\n");
    for (int i = 0; i < 30; i++) {
        const char *label = deal(exercise, i)->values.label;
        ASSERT_CONTAINS(label, "storage=static");
        ASSERT_LACKS(label, "step=0");
    }
}

START_TEST(values_can_span_lines_name_others_and_go_together) {
    const Exercise *exercise =
        exercise_from_text(exercise_with_question("params:\n"
                                                  "  type: {choose: [int, long]}\n"
                                                  "  format: {follows: type, choose: [d, ld]}\n"
                                                  "  body:\n"
                                                  "    default: |\n"
                                                  "      ${type} x = 1;\n"
                                                  "      printf(\"%${format}\", x);\n",
                                                  "kind: output"),
                           "#include <stdio.h>\nint main(void) {\n    ${body}\n}\n");
    ck_assert_uint_eq(exercise_variant_count(exercise), 2);
    for (int i = 0; i < 10; i++) {
        const Variant *variant = deal(exercise, i);
        const bool is_long = string_equal(variant->values.each[0], "long");
        ck_assert_str_eq(variant->values.label,
                         is_long ? "type=long, format=ld, body=#1" : "type=int, format=d, body=#1");
        ASSERT_CONTAINS(variant->setup->source->text,
                        is_long ? "{\n    long x = 1;\n    printf(\"%ld\", x);\n}"
                                : "{\n    int x = 1;\n    printf(\"%d\", x);\n}");
    }
}

static const char *loop_of(uint64_t passes) {
    return string_format(test_arena, "int main(void) { for (int i = 0; i < %d; i++) {} }\n",
                         (int)passes);
}

START_TEST(a_variant_may_take_200000_steps) {
    const uint64_t passes = 200000 - (run_text(loop_of(1)).steps - 1);
    ck_assert_uint_eq(run_text(loop_of(passes)).steps, 200000);
    const char *yaml = exercise_with_question(
        "params: {n: {range: [1, 2]}}\nrequire: {calls: [1, 1]}\n", "kind: calls");
    exercise_from_text(yaml, loop_of(passes));
    ASSERT_CONTAINS(exercise_refusal(yaml, loop_of(passes + 1)), "took over 200000 steps");
}

static const Exercise *vast_family(const char *require, const char *program) {
    const char *settings = string_format(
        test_arena, "params: {n: {range: [0, 999999999999]}}\nrequire: %s\n", require);
    return exercise_from_text(exercise_with_question(settings, "kind: calls"), program);
}

// 40,000 students leave a given ticket undrawn with a chance of 1 in 300 million.
START_TEST(a_family_deals_2048_variants_and_no_more) {
    const Exercise *exercise = vast_family("{}", "int main(void) { long n = ${n}; }\n");
    Table dealt = {.arena = test_arena};
    for (int i = 0; i < 40000; i++) {
        const char *id = string_format(test_arena, "sample-%02d", i);
        char *n = (char *)parameter_values_draw(test_arena, exercise, id).each[0];
        table_put(&dealt, n, strlen(n), n);
    }
    ck_assert_uint_eq(dealt.count, 2048);
    ck_assert_uint_eq(exercise_variant_count(exercise), 2048);
}

// Just two values fit: the first that ticket 0 tries, and the 1,000th or 1,001st of ticket 63.
START_TEST(a_ticket_has_1000_tries) {
    const Exercise *any = vast_family("{}", "int main(void) { long n = ${n}; }\n");
    uint64_t fixed;
    uint64_t late;
    dealing_pick_each(any, "", "0.1", &fixed);
    dealing_pick_each(any, "", _i ? "63.1001" : "63.1000", &late);
    const Exercise *exercise = vast_family(
        "{calls: 2}",
        string_format(test_arena,
                      "void f(void) {} int main(void) { if (${n} == %lld || ${n} == %lld) f(); }\n",
                      (long long)fixed, (long long)late));
    for (int pass = 0; pass < 2; pass++) {
        ck_assert_uint_eq(family_deal(test_arena, exercise, 63).picks[0], _i ? fixed : late);
    }
}

START_TEST(a_chain_of_values_cannot_grow_without_bound) {
    Text yaml = {.arena = test_arena};
    text_append(&yaml, "params:\n  p0: {default: x}\n");
    for (int i = 1; i < 30; i++) {
        text_printf(&yaml, "  p%d: {default: '${p%d}${p%d}'}\n", i, i - 1, i - 1);
    }
    ASSERT_CONTAINS(
        exercise_refusal(exercise_with_question(text_string(&yaml), "kind: calls"), countdown),
        "a value can have at most 32000 bytes");
}

// Of n = 1, 2, 3 and 4 with k = 2, two make 3 calls and two make 4.
START_TEST(lint_and_show_say_how_alike_the_keys_are) {
    exercise_from_text(
        exercise_with_question("params: {n: {range: [1, 4]}, k: {default: 2}}\n", "kind: calls"),
        countdown);
    ASSERT_CONTAINS(shell("stackgrade lint .").out,
                    "2 distinct keys in 4 variants; the longest is 1 times the shortest");
    exercise_from_text(
        exercise_with_question("params: {n: {range: [1, 2]}, k: {default: 2}}\n", "kind: calls"),
        countdown);
    ASSERT_CONTAINS(shell("stackgrade lint .").out, "a neighbour's sheet earns 100%");
    scratch_write("class.csv", "id\nsample-01\nsample-02\nsample-03\n");
    ASSERT_CONTAINS(shell("stackgrade show . --roster class.csv -o out").out,
                    "3 students share a key with another. Distinct keys: 1.");
    ASSERT_CONTAINS(shell("stackgrade show foo-family --roster class.csv -o other").out,
                    "No two students share a key.");
}

START_TEST(new_makes_parameters_of_the_inputs_alone) {
    static const char program[] = "int fact(int n) { return n <= 1 ? 1 : n * fact(n - 1); }\n"
                                  "int main(void) {\n    int size = 5; // 2 lines\n"
                                  "    return fact(size) == 0;\n}\n";
    scratch_write("fact.c", program);
    ASSERT_CONTAINS(shell("stackgrade new fact.c -o e").out, "gets their own size.");
    // 6 calls, so from 4 to 9.
    ASSERT_CONTAINS(
        shell("cat e/exercise.yaml").out,
        "params:\n  size: {default: 5, choose: [3, 4, 5, 6, 7, 8]}\nrequire: {calls: [4, 9]}\n");
    ck_assert_int_eq(shell("stackgrade lint e").status, 0);
    ck_assert_str_eq(shell("stackgrade show e --format json | jq -j .program.text").out, program);
    ck_assert_int_eq(shell("stackgrade new fact.c -o f --fixed && cmp fact.c f/fact.c").status, 0);
    ASSERT_CONTAINS(shell("stackgrade new fact.c --call 'fact(4)' -o g && cat g/*.yaml").out,
                    "call: \"fact(${n})\"");
}

// Each family's dealing is pinned by a hash of what the 100 students were dealt when it was
// released. An edit that changes one takes their variants from students who hold them.
static const struct {
    const char *name;
    uint64_t dealing;
} bank_families[] = {
    {"foo-family", 0xe0a12f33206a622f},
    {"linear-recursion-family", 0xc8f81125b05bffbd},
    {"mutual-recursion-family", 0x85d53a3940a1a13f},
    {"static-locals-family", 0xd340209a207963d4},
    {"pointers-family", 0xbe1b6419b876cca5},
    {"lists-family", 0x10112277a8ea3248},
    {"placement-family", 0x9a2064c56751f44c},
    {"frame-offsets-family", 0xafc4808bc5be08f0},
    {"padding-family", 0x91736f717e4fdfe1},
    {"listing-family", 0x06c364bb21f47dbc},
    {"swift-copy-on-write-family", 0xa74caa129c6a137b},
    {"swift-existentials-family", 0xb56aeb3bc87057f1},
};

START_TEST(a_class_gets_problems_of_their_own) {
    Diagnostic error;
    const Exercise *exercise = exercise_load(
        test_arena,
        string_format(test_arena, STACKGRADE_ROOT "/exercises/%s", bank_families[_i].name), &error);
    ck_assert(exercise);
    VarietyMeter meter = {.arena = test_arena, .normalise = unicode_normalise};
    Text codes = {.arena = test_arena};
    for (int student = 1; student <= 100; student++) {
        Arena *arena = arena_create(SIZE_MAX);
        const char *id = string_format(arena, "sample-%02d", student);
        const Variant *variant = variant_build(
            arena, exercise, parameter_values_for_student(arena, exercise, id), &error);
        ck_assert(variant);
        variety_add(&meter, arena, variant);
        text_append(&codes, variant->code);
        arena_destroy(arena);
    }
    const Variety variety = variety_finish(&meter, exercise_variant_count(exercise));
    ck_assert_uint_ge(variety.key_count, 85);
    ck_assert_uint_le(variety.longest_key * 10, variety.shortest_key * 16);
    ck_assert_double_le(variety.copied_share, 0.4);
    ck_assert_uint_eq(table_hash(codes.bytes, codes.length), bank_families[_i].dealing);
}

SUITE(family) {
    tcase_add_test(tests, dealing_follows_the_manual);
    tcase_add_loop_test(tests, every_ticket_fits_and_main_counts_as_the_questions_count_it, 0, 2);
    tcase_add_test(tests, a_slow_start_does_not_decide_whether_a_variant_fits);
    tcase_add_test(tests, a_variant_that_faults_or_has_no_key_is_not_dealt);
    tcase_add_test(tests, the_one_variant_that_fits_is_found);
    tcase_add_test(tests, a_require_that_nothing_meets_says_what_was_seen);
    tcase_add_test(tests, a_named_misconception_gets_a_wrong_answer);
    tcase_add_test(tests, values_can_span_lines_name_others_and_go_together);
    tcase_add_test(tests, a_variant_may_take_200000_steps);
    tcase_add_test(tests, a_family_deals_2048_variants_and_no_more);
    tcase_add_loop_test(tests, a_ticket_has_1000_tries, 0, 2);
    tcase_add_test(tests, a_chain_of_values_cannot_grow_without_bound);
    tcase_add_test(tests, lint_and_show_say_how_alike_the_keys_are);
    tcase_add_test(tests, new_makes_parameters_of_the_inputs_alone);
    tcase_add_loop_test(tests, a_class_gets_problems_of_their_own, 0, COUNT_OF(bank_families));
}

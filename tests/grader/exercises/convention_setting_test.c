#include "reference/base/list.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

static void write_exercise(const char *program, const char *settings) {
    scratch_write("f.c", "int f(int a) { int x = a; return x; }\nint main() { return f(0); }\n");
    scratch_write("f.s",
                  "f:  push rbp\n    mov rax, [rdi]\n    add rax, rsi\n    pop rbp\n    ret\n");
    scratch_write("exercise.yaml", string_format(test_arena,
                                                 "format: 1\ntitle: t\nprogram: %s\n%s\n"
                                                 "questions:\n  - {id: calls, kind: trace}\n",
                                                 program, settings));
}

START_TEST(a_custom_convention_sizes_the_frames) {
    write_exercise("f.c", "convention:\n  word-size: 4\n  starting-sp: 1000\n"
                          "  frame: [result, arguments, return-address, saved-fp, locals]");
    // main has a result and two links; f has a result, a, two links and x.
    ASSERT_CONTAINS(shell("stackgrade trace --summary .").out, "32 bytes (custom convention)");
}
END_TEST

static const char *const starts[] = {
    "start: {rsp: 0x8008, rdi: 0x100, rsi: 2, '[0x100]': 40}",
    "start: rsp=0x8008, rdi=0x100, rsi=2, [0x100]=40",
    "start: [rsp = 0x8008, rdi = 0x100, rsi = 2, '[0x100] = 40']",
};

START_TEST(a_listing_starts_as_the_exercise_says_and_the_handout_tells) {
    write_exercise("f.s", starts[_i]);
    ASSERT_CONTAINS(shell("stackgrade trace . --format json").out, "\"42\"");
    ASSERT_CONTAINS(shell("stackgrade show .").out,
                    "rsp = 0x8008, rdi = 0x100, rsi = 2, [0x100] = 40.");
    ASSERT_CONTAINS(shell("stackgrade show . --format json").out, "rsp = 0x8008");
    ck_assert_int_eq(shell("echo 'calls: f(256, 2)' | stackgrade check . -").status, 0);
}
END_TEST

static const struct {
    const char *program, *settings, *message;
} mistakes[] = {
    {"f.c", "convention: x86_64",
     "4:13: error: unknown convention 'x86_64'; did you mean 'x86-64'?"},
    {"f.c", "convention: {wordsize: 4}", "did you mean 'word-size'?"},
    {"f.c", "convention:\n  word-size: 2", "5:14: error: 'word-size' must be 4 or 8"},
    {"f.c", "start: rsp=0x8000", "only a listing"},
    {"f.s", "convention: win64", "cannot take the win64 convention"},
    {"f.s", "start: {rsp: [1]}", "'rsp' takes one value"},
};

START_TEST(a_mistake_is_named) {
    write_exercise(mistakes[_i].program, mistakes[_i].settings);
    const ShellResult result = shell("stackgrade key .");
    ck_assert_int_eq(result.status, 2);
    ASSERT_CONTAINS(result.err, mistakes[_i].message);
}
END_TEST

SUITE(convention_setting) {
    tcase_add_test(tests, a_custom_convention_sizes_the_frames);
    tcase_add_loop_test(tests, a_listing_starts_as_the_exercise_says_and_the_handout_tells, 0,
                        COUNT_OF(starts));
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(mistakes));
}

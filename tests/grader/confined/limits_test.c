// The real sizes of the children's limits. tests/sandbox/ tries each mechanism with a small one.
#include "grader/confined/limits.h"
#include "tests/support/exercise.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

// Only a program's limit is short enough to be reached by a test.
START_TEST(the_time_limits_are_those_of_the_manual) {
    const SandboxLimits *const all[] = {&PROGRAM_LIMITS, &COMPILER_LIMITS, &CALL_LIMITS};
    const unsigned milliseconds[] = {2000, 10000, 20000};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        ck_assert_uint_eq(all[i]->cpu_milliseconds, milliseconds[i]);
        ck_assert_uint_eq(all[i]->wall_milliseconds, 300000);
    }
}

static void reply_with(void *length, Text *reply) {
    text_append_repeated(reply, 'x', *(const size_t *)length);
}

START_TEST(a_reply_may_take_32_mb) {
    size_t length = (32 << 20) + _i;
    const SandboxReport report = sandbox_call(test_arena, reply_with, &length, &CALL_LIMITS);
    ck_assert_int_eq(report.ending, _i ? SANDBOX_FLOODED : SANDBOX_EXITED);
    ck_assert_uint_eq(report.output.length, 32 << 20);
}

static void allocate(void *size, Text *reply) {
    arena_allocate(reply->arena, 1, *(const size_t *)size);
}

START_TEST(reading_may_take_1_gb) {
    size_t size = (size_t)(_i ? 1025 : 1023) << 20;
    ck_assert_int_eq(sandbox_call(test_arena, allocate, &size, &CALL_LIMITS).ending,
                     _i ? SANDBOX_OUT_OF_MEMORY : SANDBOX_EXITED);
}

// The assembler asks at once for room for all the repetitions, which is over 768 MB.
START_TEST(a_compiler_that_needs_too_much_memory_is_told_the_limit) {
    exercise_from_text(exercise_with_question("", "kind: calls"), "int main(void) {}");
    scratch_write("a.c", "asm(\".rept 100000000\\nnop; nop\\n.endr\"); int main(void) {}");
    ASSERT_CONTAINS(shell("stackgrade check . a.c | tr -s ' \n' ' '").out,
                    "the compiler ran out of memory (the limit is 768 MB)");
}

SUITE(confined_limits) {
    tcase_add_test(tests, the_time_limits_are_those_of_the_manual);
    tcase_add_loop_test(tests, a_reply_may_take_32_mb, 0, 2);
    tcase_add_loop_test(tests, reading_may_take_1_gb, 0, 2);
    tcase_add_test(tests, a_compiler_that_needs_too_much_memory_is_told_the_limit);
}

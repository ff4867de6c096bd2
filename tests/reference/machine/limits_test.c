// Every engine keeps to a run's limits exactly.
#include "tests/support/simulate.h"
#include "tests/support/suite.h"

// Each recurses, allocates and prints.
static const char *const programs[][2] = {
    {"p.c", "void f(int n) { if (n) f(n - 1); } int main() { f(9); malloc(1024); puts(\"ab\"); }"},
    // The block has a header of 16 bytes.
    {"p.swift", "func f(_ n: Int) { if n > 0 { f(n - 1) } }\nf(9)\nprint(\"ab\")\n"
                "let p = UnsafeMutablePointer<UInt8>.allocate(capacity: 1008)"},
    {"p.s", ".intel_syntax noprefix\nf: dec edi\njz done\ncall f\ndone: ret\n"
            "main: push rbx\nmov edi, 10\ncall f\nmov edi, 1024\ncall malloc\n"
            "lea rdi, [rip+text]\ncall puts\nxor eax, eax\npop rbx\nret\n"
            ".data\ntext: .string \"ab\"\n"},
};

static RunResult run_within(const Program *program, Limits limits) {
    return program_run(test_arena, program, &(RunOptions){.limits = limits});
}

static void assert_stopped(const RunResult *result, FaultKind kind, uint64_t limit) {
    ck_assert_ptr_nonnull(result->fault);
    ck_assert_int_eq(result->fault->kind, kind);
    ASSERT_CONTAINS(result->fault->message, string_format(test_arena, " %d ", (int)limit));
}

START_TEST(a_run_may_use_all_of_each_limit_and_no_more) {
    const SourceFile source = {programs[_i][0], programs[_i][1], strlen(programs[_i][1])};
    Diagnostic error;
    const Program *program = program_compile(test_arena, &source, &(CompileOptions){0}, &error);
    ck_assert_msg(program, "%s", program ? "" : error.message);
    const RunResult unbounded = run_within(program, (Limits){0});
    Limits limits = {.frames = 11,
                     .steps = unbounded.steps,
                     .stack_bytes = unbounded.max_stack_bytes,
                     .heap_bytes = 1024,
                     .output_bytes = 3};
    const Fault *fault = run_within(program, limits).fault;
    ck_assert_msg(!fault, "%s", fault ? fault->message : "");
    uint64_t *const each[] = {&limits.frames, &limits.stack_bytes, &limits.steps,
                              &limits.heap_bytes, &limits.output_bytes};
    for (size_t i = 0; i < COUNT_OF(each); i++) {
        --*each[i];
        const RunResult result = run_within(program, limits);
        assert_stopped(&result, i < 2 ? FAULT_STACK_OVERFLOW : FAULT_LIMIT, *each[i]);
        ++*each[i];
    }
}

// Formatting pays for its precision even where it has no digits to make, so steps are soon spent.
static RunResult run_loops(uint64_t costly_passes, uint64_t cheap_passes) {
    const char *text =
        string_format(test_arena,
                      "#include <math.h>\n#include <stdio.h>\n"
                      "int main() { char s[9];\n"
                      "for (int i = 0; i < %d; i++) sprintf(s, \"%%.9999f\", INFINITY);\n"
                      "for (int i = 0; i < %d; i++) {} }",
                      (int)costly_passes, (int)cheap_passes);
    return run_within(compile_text(text), (Limits){0});
}

START_TEST(a_run_may_take_600_million_steps) {
    const uint64_t most = 600000000;
    const uint64_t least = run_loops(1, 1).steps;
    const uint64_t each = run_loops(2, 1).steps - least;
    const uint64_t costly_passes = 1 + (most - least) / each;
    const uint64_t cheap_passes = 1 + (most - least) % each;
    const RunResult longest = run_loops(costly_passes, cheap_passes);
    ck_assert_ptr_null(longest.fault);
    ck_assert_uint_eq(longest.steps, most);
    const RunResult stopped = run_loops(costly_passes, cheap_passes + 1);
    assert_stopped(&stopped, FAULT_LIMIT, most);
}

SUITE(run_limits) {
    tcase_add_loop_test(tests, a_run_may_use_all_of_each_limit_and_no_more, 0, COUNT_OF(programs));
    tcase_add_test(tests, a_run_may_take_600_million_steps);
}

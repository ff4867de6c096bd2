#include "tests/support/simulate.h"
#include "tests/support/suite.h"

static const struct {
    const char *program; // N is the size
    int most;
    FaultKind kind;
    Limits limits;
} bounded[] = {
    // main and f(n) down to f(0) are n + 2 frames.
    {"void f(int n) { if (n) f(n - 1); } int main() { f(N); }",
     8,
     FAULT_STACK_OVERFLOW,
     {.frames = 10}},
    {"void f(int n) { if (n) f(n - 1); } int main() { f(N); }", 199998, FAULT_STACK_OVERFLOW, {0}},
    // main takes 16 bytes, and each f 24: an argument, a return address and a saved FP.
    {"void f(int n) { if (n) f(n - 1); } int main() { f(N); }",
     3,
     FAULT_STACK_OVERFLOW,
     {.stack_bytes = 112}},
    {"int main() { malloc(N); }", 1000, FAULT_LIMIT, {.heap_bytes = 1000}},
    {"int main() { printf(\"%*s\", N, \"\"); }", 100, FAULT_LIMIT, {.output_bytes = 100}},
    // Starting and ending a run take 6 steps.
    {"int main() { for (int i = 6; i < N; i++) {} }", 1000, FAULT_LIMIT, {.steps = 1000}},
    {"int main() { malloc(N); }", 256 << 20, FAULT_LIMIT, {0}},
    {"int main() { printf(\"%*s\", N, \"\"); }", 16 << 20, FAULT_LIMIT, {0}},
    {"int main() { char a[N]; }", (64 << 20) - 16, FAULT_STACK_OVERFLOW, {0}},
};

static const Program *compile_sized(const char *text, int size) {
    return compile_text(string_format(test_arena, "#define N %d\n%s", size, text));
}

static RunResult run_bounded(size_t index, int size) {
    return run_with(compile_sized(bounded[index].program, size),
                    (RunOptions){.limits = bounded[index].limits});
}

START_TEST(holds_each_limit_from_both_sides) {
    ck_assert_ptr_null(run_bounded(_i, bounded[_i].most).fault);
    const Fault *fault = run_bounded(_i, bounded[_i].most + 1).fault;
    ck_assert_ptr_nonnull(fault);
    ck_assert_int_eq(fault->kind, bounded[_i].kind);
}

static const char *const endless[] = {
    "int main() { for (;;); }",
    "int main() { again: goto again; }",
    "int main() { do continue; while (1); }",
    "#include <setjmp.h>\njmp_buf b; int main() { setjmp(b); longjmp(b, 1); }",
};

START_TEST(ends_an_endless_program) {
    const RunResult result =
        run_with(compile_text(endless[_i]), (RunOptions){.limits.steps = 5000});
    ck_assert_int_eq(result.fault->kind, FAULT_LIMIT);
    ck_assert_uint_eq(result.steps, 5000);
}

START_TEST(counts_a_step_for_each_pass_of_a_short_loop) {
    const char *loop = "int main() { long s = 0; for (int i = 0; i < N; i++) s += i; }";
    const RunResult shorter = run_with(compile_sized(loop, 1000), (RunOptions){0});
    const RunResult longer = run_with(compile_sized(loop, 2000), (RunOptions){0});
    ck_assert_uint_eq(longer.steps - shorter.steps, 1000);
    ck_assert_uint_eq(limits_default().steps, 600000000);
}

#define ORDERED \
    "int g; int p(int n) { return n; } int w() { return ++g; } int main() { int x = 1;\n"

static const struct {
    bool is_open;
    const char *program;
} orders[] = {
    {true, ORDERED "return p(1) + p(2); }"},
    {true, ORDERED "printf(\"%d %d\", p(1), p(2)); }"},
    {true, ORDERED "return g + w(); }"},
    {true, ORDERED "int a[] = {w(), w()}; }"},
    {true, ORDERED "return getchar() - getchar(); }"},
    {false, ORDERED "return x * p(1) + g; }"},
    {false, ORDERED "return x + w(); }"},
    {false, ORDERED "return p(p(1)) && w() ? w() : (w(), w()); }"},
    {false, ORDERED "g += w(); g = w(); }"},
    {false, ORDERED "return strlen(\"a\") + abs(x) + p(1); }"},
    {false, ORDERED "return x ? 0 : p(1) + p(2); }"},
};

START_TEST(knows_when_the_order_is_open) {
    ck_assert_int_eq(run_text(orders[_i].program).open_order_line, orders[_i].is_open ? 2 : 0);
}

START_TEST(evaluates_in_the_order_asked_for) {
    const char *text = "int p(int n) { printf(\"%d\", n); return 0; } void f(int a, int b) {}"
                       "int main() { int a[1]; f(p(1), p(2)); a[p(3)] = p(4) + p(5); }";
    const RunResult forwards = run_text(text);
    const RunResult backwards =
        run_with(compile_with(text, (CompileOptions){.right_to_left = true}), (RunOptions){0});
    ck_assert_str_eq(text_string(&forwards.output), "12345");
    ck_assert_str_eq(text_string(&backwards.output), "21543");
}

static bool log_event(void *context, const Event *event, const Machine *machine) {
    if (event->kind == EVENT_LINE) {
        text_printf(context, "%d ", event->line);
    } else if (event->kind == EVENT_CALL) {
        const ValueList arguments = inspect_arguments(test_arena, machine);
        text_printf(context, "+%s ", call_describe(test_arena, event->function->name, &arguments));
    } else if (event->kind == EVENT_RETURN) {
        const Value *result = inspect_result(test_arena, machine);
        text_printf(context, "-%s ", result ? result->text : "");
    } else {
        text_printf(context, "%s ", event->kind == EVENT_UNWIND ? "unwind" : "stop");
    }
    return true;
}

static const char *events_of(const char *text, unsigned events) {
    Text log = {.arena = test_arena};
    program_run(test_arena, compile_text(text),
                &(RunOptions){.observer = log_event, .observer_context = &log, .events = events});
    return text_string(&log);
}

START_TEST(tells_of_each_line_once_a_pass) {
    ck_assert_str_eq(events_of("int main() {\n"
                               "    int s = 0; int t = 0;\n"
                               "    for (int i = 0; i < 2; i++)\n"
                               "        if (i) s++;\n"
                               "    while (t < 2) t++;\n"
                               "}\n",
                               EVENT_LINE),
                     "1 2 3 4 3 4 3 5 5 5 6 ");
}

START_TEST(tells_of_calls_with_their_values) {
    ck_assert_str_eq(
        events_of("#include <setjmp.h>\n jmp_buf b; struct p { int x; char c; };"
                  "struct p f(struct p s, double d, const char *t, ...) { return s; }"
                  "void leave(int *p) { longjmp(b, 1); }"
                  "int main() { int a[3]; f((struct p){1, 'a'}, 2, \"hi\\n\", 3, a + 1);"
                  "if (!setjmp(b)) leave(0); exit(0); }",
                  EVENT_CALL | EVENT_RETURN | EVENT_UNWIND | EVENT_STOP),
        "+main() +f({x=1, c='a'}, 2.0, \"hi\\n\", 3, &a[1]) -{x=1, c='a'} +leave(NULL) unwind "
        "stop ");
}

START_TEST(runs_under_every_convention) {
    const Convention *convention = convention_at((size_t)_i);
    const RunResult result = run_with(
        compile_with("struct big { long a[5]; int *p; };"
                     "struct big f(char c, struct big b, float x, int d, int e, int g, int h, "
                     "int i, int j, int k) { b.a[4] += c + x + k + *b.p; return b; }"
                     "int main() { int v = 1; _Alignas(64) char line[3]; unsigned back = -1;"
                     "struct big b = {{0, 0, 0, 0, 10}, &v}; int *p = &v + 1;"
                     "printf(\"%d %ld %d %d\", (int)sizeof p, f(2, b, 3, 0, 0, 0, 0, 0, 0, 4).a[4],"
                     "(int)((unsigned long long)line % 64), sizeof p == 4 ? p[back] : 1); }",
                     (CompileOptions){.convention = convention}),
        (RunOptions){0});
    ck_assert_str_eq(text_string(&result.output),
                     string_format(test_arena, "%d 20 0 1", (int)convention->word_size));
}

// Only a watched run keeps a copy of f's argument. run_text compares the two runs.
START_TEST(watching_moves_no_temporary) {
    const RunResult result =
        run_text("struct s { char a[3]; }; struct s f(struct s v) { return v; }"
                 "void g(struct s v) { printf(\"%p\", f(v).a); }"
                 "int main() { g((struct s){\"ab\"}); }");
    ck_assert_int_eq(result.address_line, 1);
}

SUITE(run) {
    int conventions = 0;
    while (convention_at((size_t)conventions)) {
        conventions++;
    }
    tcase_add_loop_test(tests, holds_each_limit_from_both_sides, 0, COUNT_OF(bounded));
    tcase_add_loop_test(tests, ends_an_endless_program, 0, COUNT_OF(endless));
    tcase_add_test(tests, counts_a_step_for_each_pass_of_a_short_loop);
    tcase_add_loop_test(tests, knows_when_the_order_is_open, 0, COUNT_OF(orders));
    tcase_add_test(tests, evaluates_in_the_order_asked_for);
    tcase_add_test(tests, watching_moves_no_temporary);
    tcase_add_test(tests, tells_of_each_line_once_a_pass);
    tcase_add_test(tests, tells_of_calls_with_their_values);
    tcase_add_loop_test(tests, runs_under_every_convention, 0, conventions);
}

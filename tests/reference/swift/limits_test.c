// Swift programs that are very deep, very large or never end, and what leaks.
#include "reference/compile.h"
#include "reference/machine/machine.h"
#include "reference/run.h"
#include "reference/swift/code.h"
#include "tests/support/suite.h"

static const Program *compile(const char *text, const char *call, Diagnostic *error) {
    SourceFile *source = ARENA_NEW(test_arena, SourceFile);
    *source = (SourceFile){"p.swift", text, strlen(text)};
    return program_compile(test_arena, source, &(CompileOptions){.call = call}, error);
}

static RunResult run(const char *text, Limits limits) {
    Diagnostic error;
    const Program *program = compile(text, NULL, &error);
    ck_assert_msg(program != NULL, "%s", program ? "" : error.message);
    return program_run(test_arena, program, &(RunOptions){.limits = limits});
}

static const char *repeated(const char *start, const char *part, size_t count, const char *end) {
    Text text = {.arena = test_arena};
    text_append(&text, start);
    while (count--) {
        text_append(&text, part);
    }
    text_append(&text, end);
    return text_string(&text);
}

START_TEST(deep_recursion_and_long_chains_take_no_host_stack) {
    const RunResult result =
        run("final class Link { let next: Link?\n"
            "  init(_ next: Link?) { self.next = next }\n"
            "  deinit {} }\n"
            "func chain(_ n: Int) -> Link? { n == 0 ? nil : Link(chain(n - 1)) }\n"
            "_ = chain(20000)",
            (Limits){0});
    ck_assert_ptr_null(result.fault);
    ck_assert_uint_eq(result.max_frames, 1 + 20001);
    ck_assert_uint_eq(result.calls, 1 + 20001 + 2 * 20000);
    ck_assert_uint_eq(result.leaks.count, 0);
}

START_TEST(a_cycle_leaks_and_what_a_global_holds_does_not) {
    const RunResult result = run("class Node { var other: Node? }\n"
                                 "let kept = Node()\n"
                                 "kept.other = kept\n"
                                 "do { let lost = Node(); lost.other = lost }",
                                 (Limits){0});
    ck_assert_uint_eq(result.leaks.count, 1);
    ck_assert_int_eq(result.leaks.items[0].line, 4);
    ck_assert_uint_eq(result.leaks.items[0].bytes, 16 + 8);
}

static const struct {
    const char *program;
    FaultKind kind;
} endless[] = {
    {"func f() { f() }\nf()", FAULT_STACK_OVERFLOW},
    {"struct S { static let s: Int = S.s }\nprint(S.s)", FAULT_STACK_OVERFLOW},
    {"while true {}", FAULT_LIMIT},
    {"var s = \"ab\"\nwhile true { s += s }", FAULT_LIMIT},
    {"let a = Array(repeating: 0, count: Int.max)", FAULT_LIMIT},
    {"var a: Any = 0\nfor _ in 0..<300 { a = [a] }\nprint(a)", FAULT_LIMIT},
    {"struct S: CustomStringConvertible { var description: String { \"\\(self)\" } }\nprint(S())",
     FAULT_LIMIT},
    {"func f() -> Int { late }\nprint(f())\nlet late = [1].count", FAULT_UNINITIALISED_READ},
};

START_TEST(a_run_that_cannot_end_well_faults) {
    const RunResult result =
        run(endless[_i].program, (Limits){.frames = 1000, .steps = 1000000, .heap_bytes = 1 << 20});
    ck_assert_ptr_nonnull(result.fault);
    ck_assert_int_eq(result.fault->kind, endless[_i].kind);
}

START_TEST(a_program_past_a_limit_is_refused) {
    const char *const programs[][2] = {
        {repeated("let x = ", "(", 5000, "1"), "nests more than"},
        {repeated("let x = 1", " + 1", 5000, ""), "nests more than"},
        {repeated("", "do { ", 5000, ""), "nests more than"},
        {repeated("func f<T>(_ a: T) -> (T, T) { (a, a) }\nlet x = ", "f(", 12,
                  repeated("1", ")", 12, "")),
         "parts"},
        {"func f<T>(_ a: T) { f([a]) }\nf(1)", "parts"},
        {"class A: B {}\nclass B: A {}", "inherits from itself"},
        {"typealias A = [A]", "depends on itself"},
        {"class C { func f() { func Self() { Self() } } }", "depends on itself"},
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Diagnostic error;
        ck_assert_ptr_null(compile(programs[i][0], NULL, &error));
        ASSERT_CONTAINS(error.message, programs[i][1]);
        ck_assert_int_gt(error.position.line, 0);
    }
}

static const char *nested(const char *start, const char *open, size_t count, const char *inner,
                          const char *close) {
    return repeated(start, open, count, repeated(inner, close, count, ""));
}

static const struct {
    const char *start;
    const char *open;
    const char *inner;
    const char *close;
    size_t most;
    const char *message;
} edges[] = {
    // The outermost expression is a level too.
    {"let x = ", "(", "1", ")", 199, "nests more than 200"},
    // A statement and its block are a level each.
    {"", "do { ", "", "}", 100, "nests more than 200"},
    {"var x: ", "[", "Int", "]", 31, "more than 32 deep"},
    // The tuple and its last element are parts too.
    {"var x = (", "1, ", "1)", "", 398, "more than 400 parts"},
};

START_TEST(a_program_at_a_limit_is_accepted_and_the_next_is_not) {
    for (size_t extra = 0; extra < 2; extra++) {
        Diagnostic error;
        const Program *program =
            compile(nested(edges[_i].start, edges[_i].open, edges[_i].most + extra, edges[_i].inner,
                           edges[_i].close),
                    NULL, &error);
        ck_assert_int_eq(program == NULL, extra);
        ck_assert(program || strstr(error.message, edges[_i].message));
    }
}

START_TEST(a_long_expression_is_checked_and_an_exponential_one_is_refused) {
    Diagnostic error;
    ck_assert_ptr_nonnull(compile(repeated("let x = [1]", " + [1]", 150, ""), NULL, &error));
    ck_assert_ptr_nonnull(
        compile(nested("let x = ", "[1] + [(", 6, "[1]", ").count]"), NULL, &error));
    ck_assert_ptr_null(
        compile(nested("let x = ", "[1] + [(", 30, "[1]", ").count]"), NULL, &error));
    ASSERT_CONTAINS(error.message, "too complex");
}

static const SwiftCode *code_of(const char *text) {
    Diagnostic error;
    const Program *program = compile(text, NULL, &error);
    ck_assert_msg(program != NULL, "%s", program ? "" : error.message);
    return program->executable->code;
}

static const char *refusal_of(const char *text) {
    Diagnostic error;
    ck_assert_ptr_null(compile(text, NULL, &error));
    return error.message;
}

static const char *numbered(const char *start, size_t count, const char *end) {
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < count; i++) {
        text_printf(&text, "%s%zu%s", start, i, end);
    }
    return text_string(&text);
}

static const char *with_tuples(size_t count) {
    return numbered("do { let t: (a", count, ": Int, b: Int) }\n");
}

START_TEST(a_program_may_use_5000_types) {
    const size_t room = 5000 - (code_of(with_tuples(1))->layouts.count - 1);
    ck_assert_uint_eq(code_of(with_tuples(room))->layouts.count, 5000);
    ASSERT_CONTAINS(refusal_of(with_tuples(room + 1)), "more than 5000 types");
}

// Each `return` has its own copy of the deferred code, and each empty `do` is one instruction.
static const char *with_returns(size_t returns, size_t singles) {
    return repeated(
        repeated(repeated("var n = 0\nfunc f(_ b: Bool) { defer { ", "n = n;", 200, "}\n"),
                 "if b { return }\n", returns, "}\nf(true)\n"),
        "_ = ()\n", singles, "");
}

static size_t count_instructions(const char *text) {
    const SwiftCode *code = code_of(text);
    size_t count = 0;
    for (size_t i = 0; i < code->routines.count; i++) {
        count += code->routines.items[i]->code.count;
    }
    return count;
}

START_TEST(a_program_may_compile_to_400000_instructions) {
    const size_t least = count_instructions(with_returns(1, 0));
    const size_t each = count_instructions(with_returns(2, 0)) - least;
    const size_t returns = 1 + (400000 - least) / each;
    const size_t singles = (400000 - least) % each;
    ck_assert_uint_eq(count_instructions(with_returns(returns, singles)), 400000);
    ASSERT_CONTAINS(refusal_of(with_returns(returns, singles + 1)), "400000 instructions");
}

// A step compares two members' names, so n members take n(n - 1) / 2. Everything else takes under
// 400,000 steps, or what 2,000 bytes allow.
static const char *with_members(int count, size_t bytes) {
    Text text = {.arena = test_arena};
    text_append(&text, "class C { var ");
    for (int i = 0; i < count; i++) {
        text_printf(&text, "%s%c%c%c", i ? "," : "", 'A' + i % 26, 'A' + i / 26 % 26,
                    'A' + i / 676);
    }
    text_append(&text, ": Bool? }");
    text_append_repeated(&text, ' ', bytes - text.length);
    return text_string(&text);
}

START_TEST(each_byte_of_a_program_allows_200_more_steps_of_checking) {
    const size_t bytes = (4300 * 4299 / 2 - 5000000) / 200;
    ASSERT_CONTAINS(refusal_of(with_members(4300, bytes)), "to check in 9242800 steps");
    code_of(with_members(4300, bytes + 2000));
}

// These take 49,595,820 and 50,005,000 steps, where the bytes alone would allow 65,000,000.
START_TEST(no_program_gets_more_than_50_million_steps_of_checking) {
    code_of(with_members(9960, 300000));
    ASSERT_CONTAINS(refusal_of(with_members(10001, 300000)), "to check in 50000000 steps");
}

START_TEST(a_call_takes_the_place_of_the_top_level_code) {
    Diagnostic error;
    const Program *program =
        compile("let k = 2\nfunc f(n: Int) { print(n * k) }\nf(n: 1)", "f(n: 4)", &error);
    const RunResult result = program_run(test_arena, program, &(RunOptions){0});
    ck_assert_str_eq(text_string(&result.output), "8\n");
    ck_assert_uint_eq(result.max_frames, 1);
}

START_TEST(a_function_named_main_is_the_first_frame) {
    const RunResult result = run("let k = [2]\nfunc main() { print(k) }\nmain()", (Limits){0});
    ck_assert_str_eq(text_string(&result.output), "[2]\n");
    ck_assert_uint_eq(result.calls, 1);
    Diagnostic error;
    ck_assert_ptr_null(compile("func main() {}\nmain()\nprint(1)", NULL, &error));
    ck_assert_ptr_null(
        compile("func f() -> Int { 1 }\nlet k = f()\nfunc main() {}\nmain()", NULL, &error));
}

// Swift 6.0 runs each of these deinits only after the later items have been evaluated.
static const char *const late_releases[] = {
    "print(type(of: boxed()), step())",       "print(maybe() is C, step())",
    "if maybe() is C && step() > 0 {}",       "let either = maybe() is C || step() > 0",
    "let pair = (type(of: boxed()), step())",
};

START_TEST(a_type_test_that_delays_a_deinit_is_refused) {
    const char *start = "class C { deinit {} }\n"
                        "func boxed() -> Any { C() }\n"
                        "func maybe() -> C? { C() }\n"
                        "func step() -> Int { 1 }\n";
    Diagnostic error;
    ck_assert_ptr_null(compile(repeated(start, "", 0, late_releases[_i]), NULL, &error));
    ck_assert_int_eq(error.position.line, 5);
    ck_assert_ptr_nonnull(strstr(error.message, "`deinit`"));
}

// swiftc accepts each of these.
static const char *const beyond_us[] = {
    "import Combine",
    "import Foundation\nlet queue = DispatchQueue.global()",
    "func f() async {}\nawait f()",
    "actor Counter {}",
    "let all: [AnyHashable] = [1]",
    "print([1].lazy.count)",
    "print(#file)",
    "let (a, b): (Int, Int)\na = 1\nb = 2",
    "let t: (Int, Int)\nt.0 = 1\nt.1 = 2",
    "class A { func f() {} }\nlet m = A.f",
    "func f(_ text: borrowing String) {}",
    "let small: Int8 = 3, large = 300\nprint(small < large)",
    "@resultBuilder struct B { static func buildBlock() {} }",
    "func f() { lazy var n = 1 }",
};

START_TEST(valid_swift_is_not_blamed) {
    Diagnostic error;
    ck_assert_ptr_null(compile(beyond_us[_i], NULL, &error));
    ck_assert_int_eq(error.kind, DIAGNOSTIC_UNSUPPORTED);
    ck_assert_str_eq(error.position.file->name, "p.swift");
    ASSERT_CONTAINS(error.message, "not supported");
}

// In Swift a subscript has no name, and a member that is called `subscript` is an ordinary one.
static const char *const subscripts_by_name[] = {
    "let a = [1, 2]\na.subscript(1)",
    "let a = [1, 2]\nprint(a.subscript)",
    "struct S { subscript(i: Int) -> Int { i }\nfunc f() -> Int { `subscript`(1) } }",
    "struct S { func `subscript`(_ i: Int) -> Int { i } }\nprint(S()[1])",
};

START_TEST(only_brackets_reach_a_subscript) {
    Diagnostic error;
    ck_assert_ptr_null(compile(subscripts_by_name[_i], NULL, &error));
    ck_assert_int_eq(error.position.line, 2);
}

START_TEST(an_evident_error_is_called_one) {
    Diagnostic error;
    ck_assert_ptr_null(compile("func f() throws {}\nfunc g() throws { f() }", NULL, &error));
    ck_assert_int_eq(error.kind, DIAGNOSTIC_INVALID);
    ck_assert_ptr_null(compile("func f() throws {}\nfunc g() { try f() }", NULL, &error));
    ck_assert_int_eq(error.kind, DIAGNOSTIC_INVALID);
}

static bool note_unwinding(void *context, const Event *event, const Machine *machine) {
    (void)machine;
    text_printf(context, "%s:%d ", event->function->name, event->line);
    return true;
}

START_TEST(an_error_unwinds_each_frame_and_leaks_nothing) {
    Diagnostic error;
    const Program *program =
        compile("struct E: Error {}\n"
                "func f() throws -> [Int] { throw E() }\n"
                "func g() throws { var all = [try f(), [1]]; _ = { all = [] } }\n"
                "try? g()\n"
                "do { try g() } catch {}",
                NULL, &error);
    Text seen = {.arena = test_arena};
    const RunResult result = program_run(test_arena, program,
                                         &(RunOptions){.observer = note_unwinding,
                                                       .observer_context = &seen,
                                                       .events = EVENT_UNWIND});
    ck_assert_str_eq(text_string(&seen), "f:2 g:3 f:2 g:3 ");
    ck_assert_ptr_null(result.fault);
    ck_assert_uint_eq(result.leaks.count, 0);
}

START_TEST(an_error_that_nothing_catches_is_a_fault) {
    const RunResult result = run("enum E: Error { case lost }\nthrow E.lost", (Limits){0});
    ck_assert_int_eq(result.fault->kind, FAULT_ABORT);
    ck_assert_int_eq(result.fault->position.line, 2);
    ASSERT_CONTAINS(result.fault->message, "lost");
}

START_TEST(a_program_may_declare_200_operators) {
    Diagnostic error;
    ck_assert_ptr_nonnull(compile(repeated("", "infix operator +++\n", 200, ""), NULL, &error));
    ck_assert_ptr_null(compile(repeated("", "infix operator +++\n", 201, ""), NULL, &error));
}

START_TEST(lines_are_read_from_the_input) {
    Diagnostic error;
    const Program *program = compile("while let line = readLine() { print([line]) }", NULL, &error);
    const RunResult result =
        program_run(test_arena, program, &(RunOptions){.input = "a\r\n\nb", .input_length = 5});
    ck_assert_str_eq(text_string(&result.output), "[\"a\"]\n[\"\"]\n[\"b\"]\n");
}

SUITE(swift_limits) {
    tcase_add_loop_test(tests, valid_swift_is_not_blamed, 0, COUNT_OF(beyond_us));
    tcase_add_loop_test(tests, only_brackets_reach_a_subscript, 0, COUNT_OF(subscripts_by_name));
    tcase_add_test(tests, an_evident_error_is_called_one);
    tcase_add_test(tests, an_error_unwinds_each_frame_and_leaks_nothing);
    tcase_add_test(tests, an_error_that_nothing_catches_is_a_fault);
    tcase_add_test(tests, a_program_may_declare_200_operators);
    tcase_add_test(tests, lines_are_read_from_the_input);
    tcase_add_loop_test(tests, a_type_test_that_delays_a_deinit_is_refused, 0,
                        COUNT_OF(late_releases));
    tcase_add_test(tests, a_function_named_main_is_the_first_frame);
    tcase_add_test(tests, deep_recursion_and_long_chains_take_no_host_stack);
    tcase_add_test(tests, a_cycle_leaks_and_what_a_global_holds_does_not);
    tcase_add_loop_test(tests, a_run_that_cannot_end_well_faults, 0, COUNT_OF(endless));
    tcase_add_test(tests, a_program_past_a_limit_is_refused);
    tcase_add_loop_test(tests, a_program_at_a_limit_is_accepted_and_the_next_is_not, 0,
                        COUNT_OF(edges));
    tcase_add_test(tests, a_long_expression_is_checked_and_an_exponential_one_is_refused);
    tcase_add_test(tests, a_program_may_use_5000_types);
    tcase_add_test(tests, a_program_may_compile_to_400000_instructions);
    tcase_add_test(tests, each_byte_of_a_program_allows_200_more_steps_of_checking);
    tcase_add_test(tests, no_program_gets_more_than_50_million_steps_of_checking);
    tcase_add_test(tests, a_call_takes_the_place_of_the_top_level_code);
}

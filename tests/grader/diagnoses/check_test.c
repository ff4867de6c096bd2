// Diagnoses and sheets, through the built program.
#include "reference/base/list.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

static void write_exercise(void) {
    scratch_write("p.c", "int total;\n"
                         "int count(int n) {\n"
                         "    static int seen = 10;\n"
                         "    seen++;\n"
                         "    if (n > 0) count(n - 1);\n"
                         "    printf(\"%d\\n\", n);\n"
                         "    return seen;\n"
                         "}\n"
                         "int main(void) { int *p = malloc(4); count(2); free(p); }\n");
    scratch_write("exercise.yaml",
                  "format: 1\ntitle: Count\nprogram: p.c\nquestions:\n"
                  "  - {id: trace, kind: trace, arguments: false}\n"
                  "  - {id: depth, kind: max-frames}\n"
                  "  - {id: calls, kind: calls, of: count}\n"
                  "  - {id: out, kind: output}\n"
                  "  - {id: result, kind: returns, of: count}\n"
                  "  - {id: where, kind: placement, of: [p, '*p', seen, total]}\n");
}

static const struct {
    const char *sheet;
    const char *id;
} wrong_sheets[] = {
    {"depth: 2", "one-shared-frame"},
    {"calls: 2", "first-call-not-counted"},
    {"out:\n  2\n  1\n  0", "calls-in-reverse-order"},
    {"result: 11", "static-local-on-stack"},
    {"where:\n  p: heap", "pointer-for-pointee"},
    {"where:\n  *p: stack", "pointer-for-pointee"},
    {"where:\n  seen: stack", "static-local-on-stack"},
    {"where:\n  total: data", "zeroed-like-initialised"},
};

START_TEST(each_kind_diagnoses) {
    write_exercise();
    scratch_write("sheet.txt", wrong_sheets[_i].sheet);
    const ShellResult result = shell("stackgrade check . sheet.txt --format json");
    ck_assert_int_eq(result.status, 1);
    ASSERT_CONTAINS(result.out, wrong_sheets[_i].id);
    ASSERT_CONTAINS(result.out, "consistent with");
}

static const struct {
    const char *name;
    const char *text;
} right_sheets[] = {
    {"a.json",
     "{\"trace\": [[\"main\"], [\"main\", \"count\", \"count\", \"count\"]], \"Depth\": 4,"
     "\"calls\": \"3\", \"out\": \"0\\n1\\n2\\n\", \"result\": 13, \"where\": {\"p\": "
     "\"stack\", \"*p\": \"heap\", \"seen\": \"data\", \"total\": \"bss\"}}"},
    {"a.yaml", "trace:\n  main:\n    count:\n      count:\n        count:\ndepth: 4\ncalls: 3\n"
               "out: |\n  0\n  1\n  2\nresult: 13\n"
               "where: {stack: [p], '*p': heap, seen: data, total: bss}\n"},
    {"plain.yaml", "trace:\n  main\n  main > count > count > count\ndepth: 4\ncalls: 3\n"
                   "out:\n  0\n  1\n  2\nresult: 13\n"
                   "where: {p: stack, '*p': heap, seen: data, total: bss}\n"},
};

START_TEST(yaml_and_json_sheets_are_marked) {
    write_exercise();
    scratch_write(right_sheets[_i].name, right_sheets[_i].text);
    const ShellResult result = shell("stackgrade check . %s", right_sheets[_i].name);
    ck_assert_msg(result.status == 0, "%s%s", result.out, result.err);
}

START_TEST(lint_names_the_models_that_get_foos_peak_right) {
    const ShellResult result = shell("stackgrade lint $ROOT/exercises/foo 2>&1");
    ASSERT_CONTAINS(result.out, "'depth': 4 wrong models also get this right");
}

SUITE(diagnosed_checks) {
    tcase_add_loop_test(tests, each_kind_diagnoses, 0, COUNT_OF(wrong_sheets));
    tcase_add_loop_test(tests, yaml_and_json_sheets_are_marked, 0, COUNT_OF(right_sheets));
    tcase_add_test(tests, lint_names_the_models_that_get_foos_peak_right);
}

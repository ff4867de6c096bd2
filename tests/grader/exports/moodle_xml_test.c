// The cloze syntax and its marking follow Moodle's question/type/multianswer.
#include "tests/support/classroom.h"
#include "tests/support/suite.h"

#include <string.h>

#define FIELDS                                                                                     \
    "fields() { xmllint --xpath \"string((//questiontext)[${1:-1}]/text)\" bank.xml |"             \
    " sed 's/<span[^>]*>/\\n/g' | sed -n 's/^<code>\\(.*\\)<.code> \\(.*\\)<.span>.*/\\1 \\2/p' |" \
    " sed 's/~__*}/}/'; }\n"

// A line for each field: its label, and the field less the wrong answer that sets its width.
static const char *fields(const char *program, const char *questions) {
    return classroom(string_format(
        test_arena,
        FIELDS "mkdir -p ex; cat >ex/a.c <<'END'\n%s\nEND\ncat >ex/exercise.yaml <<'END'\n"
               "format: 1\ntitle: T\nprogram: a.c\nquestions: [%s]\nEND\n"
               "stackgrade export ex --to moodle-xml -o bank.xml; fields",
        program, questions));
}

static const char twice[] = "int f(int n, char c) { int *p = &n; return n ? f(0, c) : *p; }\n"
                            "int main(void) { return f(1, 'A'); }";

START_TEST(each_variant_is_a_question) {
    const char *found = classroom(FIELDS "stackgrade export $EX --to moodle-xml --variants each -o "
                                         "bank.xml; xmllint --xpath 'count(//questiontext)' "
                                         "bank.xml; grep -c 'n &amp;gt; 0' bank.xml; fields");
    ASSERT_CONTAINS(found, "88\n88\n {6:NUMERICAL:=");
    ASSERT_CONTAINS(found, "start {1:MULTICHOICE:bss~code~data~heap~rodata~=stack}\n");
}

START_TEST(a_trace_is_its_calls_and_their_depths) {
    const char *found = fields(twice, "{id: t, kind: trace}");
    ASSERT_CONTAINS(found, "call 1 {10:SHORTANSWER_C:=f(1, 'A')~=f(1,'A')~=f(1, 65)~=f(1,65)}\n"
                           "frames {5:SHORTANSWER_C:=2}\ncall 2 {10:SHORTANSWER_C:=f(0, 'A')~");
    ASSERT_CONTAINS(found, "frames {5:SHORTANSWER_C:=3}\ncall 3 {3:SHORTANSWER:=end~=-}\n"
                           "frames {0:SHORTANSWER_C:=-}\ncall 4 {0:");
}

START_TEST(a_snapshot_offers_every_name_in_every_row) {
    const char *found = fields(twice, "{id: s, kind: snapshot}");
    ASSERT_CONTAINS(found, "(end)~f~=main}\nn {0:SHORTANSWER_C:=-}\nc {0:");
    ASSERT_CONTAINS(found, ":SHORTANSWER_C:='A'~=65~=A}\n");
    ASSERT_CONTAINS(found, ":=&amp;n in frame 3");
    ASSERT_CONTAINS(found, "frame 4 {9:MULTICHOICE:=(end)~f~main}");
}

START_TEST(output_is_escaped_and_keeps_its_case) {
    const char *found = fields("#include <stdio.h>\nint main(void) { puts(\"*p<{#}\\n\\n  Hi\"); }",
                               "{id: o, kind: output}");
    ASSERT_CONTAINS(found, "line 1 {5:SHORTANSWER_C:=\\*p&lt;{\\#\\}}\n"
                           "line 2 {5:SHORTANSWER_C:=Hi}\nline 3 {1:SHORTANSWER:=end~=-}\n");
}

START_TEST(a_fault_with_no_line_still_has_the_box) {
    const char *found =
        fields("int main(void) {\nint z = 0;\nreturn 1 / z; }", "{id: f, kind: fault}");
    ASSERT_CONTAINS(found, "~=division-by-zero~");
    ASSERT_CONTAINS(found, "line {1:SHORTANSWER:=3~=line 3}");
    found = fields("int main(void) { return 0; }", "{id: f, kind: fault}");
    ASSERT_CONTAINS(found, "~=none~");
    ASSERT_CONTAINS(found, "line {0:");
}

// The only local of a 32-bit textbook frame lies just below the saved FP.
START_TEST(an_offset_takes_its_usual_spellings) {
    const char *found = fields("int f(void) { int x = 1; return x; }\nint main(void) { f(); }",
                               "{id: l, kind: layout, of: [f.x]}");
    ASSERT_CONTAINS(found, ":=fp-4~=-4~=[fp-4]~=-4(%fp)~");
    ASSERT_CONTAINS(found, "~=fp - 4~");
    ck_assert_ptr_null(strstr(found, "=4~"));
}

START_TEST(ticking_every_box_earns_nothing) {
    ck_assert_str_eq(
        fields(twice, "{id: c, kind: choice, options: [v, w, x, y, z], answer: [a, c]}"),
        " {1:MULTIRESPONSE_H:=a~%-34%b~=c~%-34%d~%-34%e}\n");
}

// Less its answers and weights, a field is its label, its type and its widest text.
START_TEST(the_form_is_the_same_in_every_variant) {
    const char *found = classroom(
        FIELDS "cp -r $EX ex; sed -i 's/3, 90/1, 7/' ex/exercise.yaml;"
               "printf '  - {id: %s, kind: %s}\\n' t trace s snapshot >>ex/exercise.yaml;"
               "stackgrade export ex --to moodle-xml --variants each -o bank.xml;"
               "for i in 1 2 3 4 5 6 7; do fields $i | sed 's/{[0-9]*:\\([A-Z]*\\).*/\\1/' | cksum;"
               "done | sort -u | wc -l; grep -o '__*}' bank.xml | sort -u");
    ck_assert_str_eq(found, "1\n____________}\n");
}

START_TEST(what_moodle_would_get_wrong_is_left_out) {
    fields("#include <stdio.h>\ndouble f(void) { return 1.0 / 3; }\n"
           "int main(void) { f(); puts(\"a~b\"); }",
           "{id: o, kind: output}, {id: r, kind: returns, of: f}, {id: d, kind: max-frames}");
    ASSERT_CONTAINS(classroom("stackgrade export ex --to moodle-xml -o bank.xml 2>&1"),
                    "fairly: o and r.\nIn the quiz, set the question's maximum mark to 1.");
    ASSERT_CONTAINS(classroom("! stackgrade export $ROOT/exercises/foo-iterative --to moodle-xml "
                              "--variants default -o none.xml 2>&1"),
                    "none of the questions");
}

SUITE(moodle_xml) {
    tcase_add_test(tests, each_variant_is_a_question);
    tcase_add_test(tests, a_trace_is_its_calls_and_their_depths);
    tcase_add_test(tests, a_snapshot_offers_every_name_in_every_row);
    tcase_add_test(tests, output_is_escaped_and_keeps_its_case);
    tcase_add_test(tests, a_fault_with_no_line_still_has_the_box);
    tcase_add_test(tests, an_offset_takes_its_usual_spellings);
    tcase_add_test(tests, ticking_every_box_earns_nothing);
    tcase_add_test(tests, the_form_is_the_same_in_every_variant);
    tcase_add_test(tests, what_moodle_would_get_wrong_is_left_out);
}

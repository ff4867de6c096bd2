#include "grader/locales/locales.h"
#include "reference/base/list.h"
#include "reference/base/text.h"
#include "tests/support/exercise.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

// Whether each {name} of a form is an argument of its source. A counted message also has {count}.
static bool uses_only_arguments(const char *form, const char *source) {
    for (; (form = strchr(form, '{')); form++) {
        const size_t length =
            strspn(form + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        const char *name = string_copy(test_arena, form, strcspn(form, "}") + 1);
        if (length && form[length + 1] == '}' && !strstr(source, name) &&
            !string_equal(name, "{count}")) {
            return false;
        }
    }
    return true;
}

START_TEST(each_table_is_sorted_and_names_only_its_arguments) {
    for (const char *const *name = locale_names + 1; *name; name++) {
        const Locale *locale = locale_find(*name);
        ck_assert_str_eq(locale_name(locale), *name);
        for (size_t i = 0; i < locale->translation_count; i++) {
            const Translation *message = &locale->translations[i];
            const char *source = locale->text + message->source;
            ck_assert(i == 0 || (!source[-1] && !source[-2] &&
                                 strcmp(locale->text + message[-1].source, source) < 0));
            ck_assert_uint_eq(message->forms, message->source + strlen(source) + 1);
            for (const char *form = locale->text + message->forms; *form;
                 form += strlen(form) + 1) {
                ck_assert_msg(uses_only_arguments(form, source), "%s: %s", *name, form);
            }
        }
    }
}

static const char *in_korean(const char *source) {
    arena_set_locale(test_arena, locale_find("ko"));
    const char *message = SAY_FROM(test_arena, source);
    ck_assert_str_ne(message, source);
    return message;
}

START_TEST(the_option_wins_over_the_exercise_and_an_assignment_over_its_parts) {
    const char *english = "What is the largest number of frames alive at once?";
    const char *korean = in_korean(english);
    scratch_write("p.c", "int main(void) {}");
    scratch_write("exercise.yaml", exercise_with_question("locale: ko\n", "kind: max-frames"));
    ASSERT_CONTAINS(shell("stackgrade show exercise.yaml").out, korean);
    ASSERT_CONTAINS(shell("stackgrade show exercise.yaml --format html").out, "lang=\"ko\"");
    ASSERT_CONTAINS(shell("stackgrade show exercise.yaml --locale en").out, english);
    ASSERT_CONTAINS(shell("stackgrade show foo --locale ko").out, korean);
    ASSERT_CONTAINS(
        shell("mkdir a && mv exercise.yaml p.c a && "
              "echo 'parts: [{id: a, exercise: a}]' > assignment.yaml && stackgrade show .")
            .out,
        korean);
    ASSERT_CONTAINS(shell("echo 'locale: en' >> assignment.yaml && stackgrade show .").out,
                    english);
    ASSERT_CONTAINS(shell("stackgrade show foo --locale xx").err, "ko");
}

// The explanation is made in a confined child, and for `grade` under a worker too.
START_TEST(the_locale_reaches_children_and_workers) {
    arena_set_locale(test_arena, locale_find("ko"));
    const char *explanation =
        SAY_COUNT(test_arena, 5, "The run makes {count} call of {function}.",
                  "The run makes {count} calls of {function}.", WITH("function", "foo"));
    ASSERT_LACKS(explanation, "The run");
    shell("mkdir in && echo 'calls: 99' | tee in/sample-01.txt > in/sample-02.txt");
    ASSERT_CONTAINS(shell("stackgrade check foo in/sample-01.txt --feedback full --locale ko").out,
                    explanation);
    ASSERT_CONTAINS(
        shell("stackgrade grade foo in -o out --variants default --feedback full --locale ko && "
              "find out -name 'sample-02*' | xargs cat")
            .out,
        explanation);
    ASSERT_CONTAINS(
        shell("stackgrade export foo --to gradescope --variants default --locale ko -o b.zip && "
              "unzip -p b.zip '*autograde'")
            .out,
        "--locale ko");
}

// What follows a catalogue's header, an exercise of the bank, and what the check says of them.
static const char *const checked[][3] = {
    {"msgid \"{a} b\"\nmsgstr \"나 {a}\"", "  ko:", ""},
    {"", "  ko:", "ko.po: missing: {a} b"},
    {"#, fuzzy\nmsgid \"{a} b\"\nmsgstr \"{a}\"", "  ko:", "ko.po: fuzzy: {a} b"},
    {"msgid \"{a} b\"\nmsgstr \"{a}\"\n\nmsgid \"c\"\nmsgstr \"다\"", "  ko:", "ko.po: stale: c"},
    {"msgid \"{a} b\"\nmsgstr \"나\"", "  ko:", "ko.po: other arguments: {a} b"},
    {"msgid \"{a} b\"\nmsgstr \"{a}{c}\"", "  ko:", "ko.po: other arguments: {a} b"},
    {"msgid \"{a} b\"\nmsgstr \"{a}\"", "", "exercise.yaml: no translation for ko"},
};

START_TEST(the_check_names_what_is_missing_stale_or_has_other_arguments) {
    const char *header = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n";
    scratch_write("all.pot", string_format(test_arena, "%smsgid \"{a} b\"\nmsgstr \"\"\n", header));
    scratch_write("ko.po", string_format(test_arena, "%s%s\n", header, checked[_i][0]));
    const ShellResult check = shell("mkdir -p bank/a && echo '%s' > bank/a/exercise.yaml && "
                                    "%s/grader/locales/check.sh all.pot bank ko.po",
                                    checked[_i][1], STACKGRADE_ROOT);
    ASSERT_CONTAINS(check.err, checked[_i][2]);
    ck_assert_int_eq(check.status, *checked[_i][2] != '\0');
}

SUITE(locales) {
    tcase_add_loop_test(tests, the_check_names_what_is_missing_stale_or_has_other_arguments, 0,
                        COUNT_OF(checked));
    tcase_add_test(tests, each_table_is_sorted_and_names_only_its_arguments);
    tcase_add_test(tests, the_option_wins_over_the_exercise_and_an_assignment_over_its_parts);
    tcase_add_test(tests, the_locale_reaches_children_and_workers);
}

#include "tests/support/shell.h"
#include "tests/support/suite.h"

// `-o all` takes the program under test as it is.
static void make(const char *goal) {
    const ShellResult result =
        shell("env -u MAKEFLAGS make -s -C \"$ROOT\" -o all %s BUILD=\"$(dirname '%s')\" "
              "DESTDIR=\"$PWD/a stage\" PREFIX=/opt/sg",
              goal, STACKGRADE_PROGRAM);
    ck_assert_msg(result.status == 0, "%s", result.err);
}

START_TEST(an_installed_tree_works_wherever_it_is_moved) {
    make("install");
    const ShellResult result =
        shell("mv 'a stage/opt/sg' moved && ln -s moved/bin/stackgrade link &&"
              "cp -r moved/share/stackgrade/exercises/foo "
              "moved/share/stackgrade/exercises/only-here &&"
              "./link key only-here | ./link check only-here -");
    ck_assert_msg(result.status == 0, "%s", result.err);
    const ShellResult manual = shell("groff -man -ww -Tascii -P-cbou moved/share/man/man1/*.1");
    ck_assert_str_eq(manual.err, "");
    ASSERT_CONTAINS(manual.out, "stackgrade grade EXERCISE SUBMISSIONS -o DIR");
    ASSERT_CONTAINS(manual.out, "--call 'fact(4)'");
}

START_TEST(uninstall_removes_only_what_was_installed) {
    make("install");
    shell("echo mine > 'a stage/opt/sg/share/stackgrade/exercises/foo/notes.txt'");
    make("uninstall");
    ck_assert_str_eq(shell("find 'a stage' ! -type d -printf '%%f\\n'").out, "notes.txt\n");
}

static const struct {
    const char *line;
    const char *offered;
} completions[] = {
    {"gra", "grade"},
    {"check --feed", "--feedback"},
    {"check foo a.txt --feedback h", "hint"},
    {"check foo a.txt --format grades", "gradescope"},
    {"export foo --to prairie", "prairielearn"},
    {"trace a.c --convention aarch", "aarch64"},
    {"list --kind snap", "snapshot"},
    {"show foo-it", "foo-iterative"},
};

START_TEST(bash_completes) {
    scratch_write("try", "source <(\"$1\" completion bash); shift\n"
                         "COMP_WORDS=(stackgrade \"$@\") COMP_CWORD=$#\n"
                         "_stackgrade stackgrade \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                         "printf %s \"${COMPREPLY[*]}\"\n");
    const ShellResult result = shell("bash try '%s' %s", STACKGRADE_PROGRAM, completions[_i].line);
    ck_assert_str_eq(result.out, completions[_i].offered);
}

// zsh completes only at a terminal, so this types at one.
START_TEST(zsh_completes) {
    scratch_write("try", "zmodload zsh/zpty\n"
                         "zpty shell zsh -f\n"
                         "zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D;'"
                         "'stackgrade() { print -r -- \"$*\" > typed; exit }; print re${:-a}dy'\n"
                         "zpty -r shell seen '*ready*'\n"
                         "zpty -w shell \"stackgrade $1\"$'\\t'\n"
                         "zpty -r shell > /dev/null\n");
    const ShellResult result = shell(
        "stackgrade completion zsh -o _stackgrade; zsh try '%s'; cat typed", completions[_i].line);
    ASSERT_CONTAINS(result.out, completions[_i].offered);
}

SUITE(install) {
    const int count = sizeof completions / sizeof *completions;
    tcase_add_test(tests, an_installed_tree_works_wherever_it_is_moved);
    tcase_add_test(tests, uninstall_removes_only_what_was_installed);
    tcase_add_loop_test(tests, bash_completes, 0, count);
    tcase_add_loop_test(tests, zsh_completes, 0, count);
}

#include "grader/files/output_folder.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool stage(const OutputFolder *output, const char *content) {
    Text text = {.arena = test_arena};
    const char *problem;
    text_append(&text, content);
    return output_stage(test_arena, output, "page", &text, false, &problem);
}

static OutputFolder *open_with_page(void) {
    const char *problem;
    const char *path = string_format(test_arena, "%s/out", scratch_folder());
    OutputFolder *output = output_open(test_arena, path, &problem);
    ck_assert(output && output_claim(output, "page", &problem) && stage(output, "the first"));
    return output;
}

static const char *commit(OutputFolder *output) {
    const char *problem;
    ck_assert(output_commit(output, &(StringList){0}, &problem));
    output_close(output);
    return shell("cat out/page || echo none").out;
}

START_TEST(the_last_content_that_is_staged_stands) {
    OutputFolder *output = open_with_page();
    ck_assert(stage(output, "second"));
    ck_assert_str_eq(commit(output), "second");
}

START_TEST(a_writer_that_dies_in_a_second_content_leaves_no_part_of_it) {
    OutputFolder *output = open_with_page();
    const pid_t writer = fork();
    if (writer == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, 16});
        _exit(stage(output, "more than the sixteen bytes that it may write"));
    }
    int status;
    waitpid(writer, &status, 0);
    ck_assert(WIFSIGNALED(status));
    ck_assert_str_eq(commit(output), "none\n");
}

SUITE(output_folder) {
    tcase_add_test(tests, the_last_content_that_is_staged_stands);
    tcase_add_test(tests, a_writer_that_dies_in_a_second_content_leaves_no_part_of_it);
}

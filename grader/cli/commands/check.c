#include "grader/cli/class_options.h"
#include "grader/confined/confined.h"
#include "grader/files/files.h"
#include "grader/files/load.h"
#include "grader/files/unicode.h"
#include "grader/reports/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool would_overwrite_answer(const Invocation *invocation) {
    const char *output = cli_option(invocation, "output");
    const char *target = output ? path_resolve(invocation->arena, output) : NULL;
    const char *answer =
        target ? path_resolve(invocation->arena, invocation->operands.items[1]) : NULL;
    return answer && string_equal(answer, target) && !string_starts_with(answer, "/dev/");
}

static void note_other_student(Arena *arena, const char *student, Marked *marked) {
    if (student && marked->sheet_student &&
        !string_equal(unicode_fold(arena, student), unicode_fold(arena, marked->sheet_student))) {
        LIST_APPEND(arena, &marked->result.notes,
                    SAY(arena,
                        "The sheet says 'student: {line}', but it is marked against the variant of "
                        "{student}, as --student asks.",
                        WITH("line", marked->sheet_student), WITH("student", student)));
    }
}

// The sheet's `handout:` line picks the variant, unless --student names somebody else's.
static bool mark(Arena *arena, Confiner *confiner, const Exercise *exercise, Submission submission,
                 Marked *marked, Diagnostic *error) {
    if (!confined_mark(arena, confiner, exercise, &submission, marked, error)) {
        return false;
    }
    if (marked->fit == CODE_UNKNOWN && !marked->failure && !result_is_full_marks(&marked->result)) {
        confined_withdraw_marks(arena, marked, confined_describe_unknown_code(arena, marked));
    } else if (marked->fit == CODE_OF_ANOTHER && submission.student) {
        const ParameterValues values =
            parameter_values_for_student(arena, exercise, submission.student);
        submission.values = &values;
        return confined_mark(arena, confiner, exercise, &submission, marked, error);
    } else if (marked->fit == CODE_REDEALT ||
               (marked->fit == CODE_OF_ANOTHER && marked->sheet_student)) {
        // Students read these notes, and the value of a parameter may be a key.
        LIST_APPEND(arena, &marked->result.notes,
                    SAY(arena, "The sheet is marked against the variant on its 'handout:' line."));
    }
    return true;
}

static int write_result(const Invocation *invocation, const ReportFormat *format,
                        const Marked *marked) {
    int status = result_is_full_marks(&marked->result) ? EXIT_DONE : EXIT_FELL_SHORT;
    if (marked->failure) {
        status = cli_fail(invocation, EXIT_OUR_FAULT, "%s", marked->failure);
    } else if (format->is_for_platform) {
        status = EXIT_DONE;
    }
    const ReportStyle style = format->is_for_platform ? (ReportStyle){0} : cli_style(invocation);
    Text text = {.arena = invocation->arena};
    format->write(&text, &marked->result, &style);
    return cli_write(invocation, cli_option(invocation, "output"), &text, status);
}

static int check(const Invocation *invocation, const ReportFormat *format, Confiner *confiner) {
    Arena *arena = invocation->arena;
    const Exercise *exercise = cli_load_exercise(invocation, invocation->operands.items[0]);
    if (!exercise) {
        return EXIT_BAD_INPUT;
    }
    const char *answer = invocation->operands.items[1];
    Handin handin = {0};
    // To a platform, a file that the student did not hand in is an empty submission.
    if (!handin_read(arena, answer, &handin) && !(format->is_for_platform && errno == ENOENT)) {
        return cli_fail(invocation, EXIT_BAD_INPUT, "can't read %s: %s", answer, strerror(errno));
    }
    confiner_admit(confiner, exercise);
    confiner_add_secret(confiner, answer);
    Submission submission = {.handin = &handin,
                             .student = cli_student(invocation),
                             .follows_sheet = true,
                             .level = exercise->feedback};
    if (cli_option(invocation, "feedback")) {
        feedback_level_find(cli_option(invocation, "feedback"), &submission.level);
    }
    Marked marked;
    Diagnostic error;
    if (!cli_read_encoding(invocation, &submission.encoding)) {
        return EXIT_BAD_INPUT;
    }
    if (!mark(arena, confiner, exercise, submission, &marked, &error)) {
        return cli_fail_at(invocation, &error);
    }
    note_other_student(arena, submission.student, &marked);
    return write_result(invocation, format, &marked);
}

static int run(const Invocation *invocation) {
    const char *name = cli_option(invocation, "format");
    const ReportFormat *format = report_format_find(name ? name : "text");
    if (would_overwrite_answer(invocation)) {
        return cli_fail(invocation, EXIT_BAD_INPUT,
                        "-o names the answer itself, which would be lost");
    }
    Confiner *confiner = confiner_open(invocation->arena);
    const int status = check(invocation, format, confiner);
    confiner_close(confiner);
    return status;
}

static const char *format_name_at(size_t index) {
    return report_format_at(index) ? report_format_at(index)->name : NULL;
}

const Command check_command = {
    .name = "check",
    .summary = "mark one answer",
    .operands = "EXERCISE ANSWER",
    .options =
        (const Option[]){
            {"student", "ID",
             "use that student's variant, whatever the sheet's 'student:' line says", .letter = 0},
            {"feedback", "LEVEL", "the exercise's level by default",
             .choices = feedback_level_names},
            {"format", "F", "text by default", .choice_at = format_name_at},
            ENCODING_OPTION,
            LOCALE_OPTION,
            OUTPUT_OPTION,
            {0},
        },
    .details =
        "ANSWER is a sheet, - for standard input, a C program that prints a sheet, or a folder\n"
        "or zip that holds them. The status is 0 for full marks and 1 for less.\n\n"
        "Example:\n  stackgrade check foo sheet.txt --feedback full",
    .run = run,
};

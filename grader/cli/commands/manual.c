// The man page is made from the commands' own tables, so it can't drift from --help.
#include "grader/base/words.h"
#include "grader/cli/arguments.h"

#include <string.h>

static const char opening[] =
    ".TH STACKGRADE 1 \"\" \"stackgrade " STACKGRADE_VERSION "\" \"User Commands\"\n"
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "stackgrade \\- mark exercises on the call stack and memory\n"
    ".SH SYNOPSIS\n"
    ".B stackgrade\n"
    ".I COMMAND\n"
    ".RI [ ARGUMENTS ]\n"
    ".SH DESCRIPTION\n"
    "An instructor writes a small program and a few questions about it.\n"
    "stackgrade runs the program in its simulator, derives every answer from that run,\n"
    "and marks what students hand in.\n"
    ".PP\n"
    "A PROGRAM is a .c, .swift or .s file.\n"
    "An EXERCISE is a folder, its exercise.yaml, or a name from the bank.\n"
    "An ANSWER is a sheet, \\- for standard input, a C program that prints a sheet,\n"
    "or a folder or zip that holds them.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone; for check, full marks.\n"
    ".TP\n1\nMarks lost, lint errors, or a fault in a traced program.\n"
    ".TP\n2\nBad usage, a bad exercise, a program that does not compile, or a missing file.\n"
    ".TP\n3\nA fault of stackgrade's own. It is never a student's zero.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nTurns colour off.\n"
    ".TP\n.B TMPDIR\nWhere program answers are compiled.\n"
    ".SH FILES\n"
    "These lie under the prefix that stackgrade is installed in, such as /usr.\n"
    ".TP\n.I share/stackgrade/exercises\nThe bank.\n"
    ".TP\n.I share/doc/stackgrade\nThe manual, starting at README.md.\n";

// Keeps roff from reading a request, or from turning what users type into typographic characters.
static void append_escaped(Text *text, const char *string) {
    for (const char *at = string; *at; at++) {
        if (*at == '.' && (at == string || at[-1] == '\n')) {
            text_append(text, "\\&");
        }
        const char *escape = *at == '\\'   ? "\\e"
                             : *at == '-'  ? "\\-"
                             : *at == '\'' ? "\\(aq"
                                           : NULL;
        text_append_bytes(text, escape ? escape : at, escape ? strlen(escape) : 1);
    }
}

static void write_line(Text *text, const char *request, const char *line) {
    text_append(text, request);
    append_escaped(text, line);
    text_append(text, string_ends_with(line, "\n") ? "" : "\n");
}

static void write_command(Text *text, const Command *command) {
    Arena *arena = text->arena;
    write_line(text, ".SS\n", arguments_usage(arena, command));
    write_line(text, "", arguments_summary(arena, command));
    for (const Option *option = command->options; option && option->name; option++) {
        const char *letter = option->letter ? string_format(arena, "-%c, ", option->letter) : "";
        write_line(text, ".TP\n.B\n",
                   string_format(arena, "%s--%s%s%s", letter, option->name,
                                 option->value ? " " : "", option->value ? option->value : ""));
        write_line(text, "", option_describe(arena, option));
    }
    if (command->details) {
        write_line(text, ".PP\n.nf\n", command->details);
        text_append(text, ".fi\n");
    }
}

static int run(const Invocation *invocation) {
    Text text = {.arena = invocation->arena};
    text_append(&text, opening);
    for (size_t i = 0; command_at(i); i++) {
        write_command(&text, command_at(i));
    }
    text_append(&text, closing);
    return cli_write(invocation, cli_option(invocation, "output"), &text, EXIT_DONE);
}

const Command manual_command = {
    .name = "manual",
    .summary = "write the man page",
    .operands = "",
    .options = (const Option[]){OUTPUT_OPTION, {0}},
    .details = "Example:\n  stackgrade manual | man -l -",
    .run = run,
};

#include "grader/base/words.h"
#include "grader/cli/arguments.h"
#include "sandbox/clean_room.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Launch {
    Invocation invocation;
    const char *const *arguments; // after the program's name
    int status;
} Launch;

static void write_overview(Text *text) {
    text_append(text,
                "Usage: stackgrade COMMAND [ARGUMENTS]\n\n"
                "Marks exercises on the call stack and memory. The key comes from running the "
                "program.\n\nCommands:\n");
    for (size_t i = 0; command_at(i); i++) {
        text_printf(text, "  %-10s %s\n", command_at(i)->name, command_at(i)->summary);
    }
    text_append(
        text,
        "\nTo try it:\n"
        "  stackgrade show foo > sheet.txt    then fill in the end of sheet.txt\n"
        "  stackgrade check foo sheet.txt\n\n"
        "Exit status: 0 done or full marks; 1 marks lost, lint errors or a fault;\n"
        "2 bad usage or input; 3 a fault of stackgrade's own.\n"
        "'stackgrade COMMAND --help' describes a command, and --version gives the version.\n");
}

static int refuse_command(const Invocation *invocation, const char *name) {
    Arena *arena = invocation->arena;
    static const char *const options[] = {"--help", "--version", NULL};
    const StringList names = *name == '-' ? words_list(arena, options) : command_names(arena);
    return cli_fail(invocation, EXIT_BAD_INPUT, "unknown %s '%s'; %s",
                    *name == '-' ? "option" : "command", name, words_suggest(arena, name, &names));
}

static int run_named(Invocation *invocation, const char *const *arguments, bool wants_help) {
    for (size_t i = 0; command_at(i); i++) {
        if (string_equal(command_at(i)->name, arguments[0])) {
            invocation->command = command_at(i);
        }
    }
    const Command *command = invocation->command;
    if (!command) {
        return refuse_command(invocation, arguments[0]);
    }
    if (wants_help || arguments_ask_for_help(arguments + 1)) {
        Text help = {.arena = invocation->arena};
        arguments_write_help(&help, command);
        return cli_write(invocation, NULL, &help, EXIT_DONE);
    }
    const char *problem = arguments_parse(invocation, arguments);
    if (problem) {
        return cli_fail(invocation, EXIT_BAD_INPUT, "%s\nUsage: %s", problem,
                        arguments_usage(invocation->arena, command));
    }
    if (cli_option(invocation, "locale")) {
        arena_set_locale(invocation->arena, locale_find(cli_option(invocation, "locale")));
    }
    return command->run(invocation);
}

static int dispatch(Invocation *invocation, const char *const *arguments) {
    Text text = {.arena = invocation->arena};
    if (!arguments[0]) {
        write_overview(&text);
        fputs(text_string(&text), stderr);
        return EXIT_BAD_INPUT;
    }
    const bool wants_help = string_equal(arguments[0], "--help") ||
                            string_equal(arguments[0], "-h") || string_equal(arguments[0], "help");
    if (string_equal(arguments[0], "--version")) {
        text_append(&text, "stackgrade " STACKGRADE_VERSION "\n");
    } else if (wants_help && !arguments[1]) {
        write_overview(&text);
    } else {
        return run_named(invocation, arguments + wants_help, wants_help);
    }
    return cli_write(invocation, NULL, &text, EXIT_DONE);
}

static void launch(void *context) {
    Launch *state = context;
    state->status = dispatch(&state->invocation, state->arguments);
}

// Otherwise the next file opened would take the place of a closed one. Writes to these still fail.
static void fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

int main(int count, char **arguments) {
    clean_room_keep_if_asked(arguments[0]);
    // Else malloc sorts out its small free blocks after a fork, when each page costs a fault.
    mallopt(M_MXFAST, 0);
    fill_standard_descriptors();
    Arena *arena = arena_create(UINT32_MAX);
    Launch state = {{.arena = arena}, (const char *const *)arguments + (count > 0), EXIT_DONE};
    if (!arena || arena_guard(arena, launch, &state) != ARENA_DONE) {
        fputs("stackgrade: error: out of memory\n", stderr);
        state.status = EXIT_OUR_FAULT;
    }
    if ((fflush(stdout) != 0 || ferror(stdout)) && state.status == EXIT_DONE) {
        fputs("stackgrade: error: can't write to standard output\n", stderr);
        state.status = EXIT_OUR_FAULT;
    }
    arena_destroy(arena);
    return state.status;
}

// Shell completion is made from the commands' own tables and the bank.
#include "grader/base/words.h"
#include "grader/cli/arguments.h"
#include "grader/files/load.h"

#include <string.h>

// Anyone can add a folder to the bank, so a name that a shell would interpret is left out.
static const char *plain_bank_names(Arena *arena) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    const StringList names = bank_names(arena);
    StringList kept = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (!names.items[i][strspn(names.items[i], plain)]) {
            LIST_APPEND(arena, &kept, names.items[i]);
        }
    }
    return words_separate(arena, kept, " ");
}

static bool takes_exercise(const Command *command) {
    return string_starts_with(command->operands, "EXERCISE");
}

// With no words to offer, bash falls back on file names.
static void write_bash_command(Text *text, const Command *command) {
    Arena *arena = text->arena;
    Text options = {.arena = arena};
    text_printf(text, "    %s)\n        case $previous in\n", command->name);
    for (const Option *option = command->options; option && option->name; option++) {
        text_printf(&options, "--%s ", option->name);
        if (option->value) {
            text_printf(text, "        %s--%s) words='%s' ;;\n",
                        option->letter ? string_format(arena, "-%c | ", option->letter) : "",
                        option->name, words_separate(arena, option_choices(arena, option), " "));
        }
    }
    text_printf(text, "        *) options='%s--help'%s ;;\n        esac\n        ;;\n",
                text_string(&options),
                takes_exercise(command) ? " && ((COMP_CWORD == 2)) && words=$bank files=1" : "");
}

static void write_bash(Text *text) {
    text_printf(text,
                "# shellcheck shell=bash\n"
                "_stackgrade() {\n"
                "    local current=$2 previous=$3 words='' options='' files=''\n"
                "    local bank='%s'\n"
                "    case $( ((COMP_CWORD > 1)) && echo \"${COMP_WORDS[1]}\") in\n"
                "    '' | help) words='%s' options='--help --version' ;;\n",
                plain_bank_names(text->arena),
                words_separate(text->arena, command_names(text->arena), " "));
    for (size_t i = 0; command_at(i); i++) {
        write_bash_command(text, command_at(i));
    }
    text_append(text, "    esac\n"
                      "    [[ $current == -* ]] && words=$options\n"
                      "    [[ $files ]] && compopt -o plusdirs 2>/dev/null\n"
                      "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                      "}\n"
                      "complete -o default -F _stackgrade stackgrade\n");
}

// For a description inside single quotes, where _arguments gives brackets and colons a meaning.
static const char *zsh_escaped(Arena *arena, const char *help) {
    Text text = {.arena = arena};
    for (; *help; help++) {
        text_append(&text, *help == '\'' ? "'\\'" : strchr("[]:\\", *help) ? "\\" : "");
        text_append_bytes(&text, help, 1);
    }
    return text_string(&text);
}

static void write_zsh_option(Text *text, const Option *option) {
    Arena *arena = text->arena;
    const StringList choices = option_choices(arena, option);
    const char *action = choices.count > 0
                             ? string_format(arena, "(%s)", words_separate(arena, choices, " "))
                             : "_files";
    const char *rest =
        string_format(arena, "[%s]%s", zsh_escaped(arena, option->help),
                      option->value ? string_format(arena, ":%s:%s", option->value, action) : "");
    text_printf(text, " \\\n        '--%s%s%s'", option->name, option->value ? "=" : "", rest);
    if (option->letter) {
        text_printf(text, " \\\n        '-%c%s'", option->letter, rest);
    }
}

static void write_zsh(Text *text) {
    text_printf(text,
                "#compdef stackgrade\n"
                "local -a bank=(%s)\n"
                "local -a subcommands=(\n",
                plain_bank_names(text->arena));
    for (size_t i = 0; command_at(i); i++) {
        text_printf(text, "    '%s:%s'\n", command_at(i)->name,
                    zsh_escaped(text->arena, command_at(i)->summary));
    }
    text_append(text, ")\n"
                      "if ((CURRENT == 2)); then\n"
                      "    _describe command subcommands\n"
                      "    return\n"
                      "fi\n"
                      "shift words\n"
                      "((CURRENT--))\n"
                      "case $words[1] in\n");
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        text_printf(text, "%s)\n    _arguments '--help[describe the command]'", command->name);
        for (const Option *option = command->options; option && option->name; option++) {
            write_zsh_option(text, option);
        }
        text_printf(text, "%s%s\n    ;;\n",
                    takes_exercise(command) ? " \\\n        '1:exercise:{compadd -a bank; _files}'"
                                            : "",
                    *command->operands ? " \\\n        '*:file:_files'" : "");
    }
    text_append(text, "esac\n");
}

static int run(const Invocation *invocation) {
    const char *shell = invocation->operands.items[0];
    if (!string_equal(shell, "bash") && !string_equal(shell, "zsh")) {
        return cli_fail(invocation, EXIT_BAD_INPUT, "SHELL can't be '%s'; use bash or zsh", shell);
    }
    Text text = {.arena = invocation->arena};
    (string_equal(shell, "bash") ? write_bash : write_zsh)(&text);
    return cli_write(invocation, cli_option(invocation, "output"), &text, EXIT_DONE);
}

const Command completion_command = {
    .name = "completion",
    .summary = "write the completion script for bash or zsh",
    .operands = "SHELL",
    .options = (const Option[]){OUTPUT_OPTION, {0}},
    .details = "Example:\n  source <(stackgrade completion bash)",
    .run = run,
};

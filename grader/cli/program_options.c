#include "grader/cli/program_options.h"

#include "grader/files/files.h"
#include "grader/files/load.h"
#include "grader/files/unicode.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    INPUT_MAX_BYTES = 64 * 1024 * 1024
};

static bool names_exercise(Arena *arena, const char *path) {
    return path_is_folder(path) || string_ends_with(path, ".yaml") ||
           string_ends_with(path, ".yml") || (!path_exists(path) && bank_find(arena, path));
}

// A program that holds ${n} means nothing without the exercise beside it. NULL if there is none.
static const Exercise *find_owner(Arena *arena, const SourceFile *file) {
    const char *yaml = path_join(arena, path_folder(arena, file->name), "exercise.yaml");
    if (!strstr(file->text, "${") || !path_exists(yaml)) {
        return NULL;
    }
    Diagnostic error;
    const Exercise *exercise = exercise_load(arena, yaml, &error);
    const char *program = exercise ? setting_text(exercise->tree, "program", "") : "";
    return string_equal(program, path_name(file->name)) ? exercise : NULL;
}

static Subject *prepare_exercise(const Invocation *invocation, const Exercise *exercise) {
    Arena *arena = invocation->arena;
    Diagnostic error;
    const Assignment assignment = assignment_for_student(arena, exercise, cli_student(invocation));
    Subject *subject = variant_prepare_subject(arena, exercise, assignment, &error);
    if (!subject) {
        cli_fail_at(invocation, &error);
    } else if (!subject->source) {
        cli_fail(invocation, EXIT_BAD_INPUT, "the exercise %s has no program", exercise->name);
        return NULL;
    }
    return subject;
}

static Subject *prepare_program(Arena *arena, const SourceFile *file) {
    SourceSet *sources = ARENA_NEW(arena, SourceSet);
    *sources = (SourceSet){.arena = arena,
                           .folder = folder_open(arena, path_folder(arena, file->name)),
                           .program = file};
    LIST_APPEND(arena, &sources->sources, (Source){.path = path_name(file->name), .file = file});
    Subject *subject = ARENA_NEW(arena, Subject);
    *subject = (Subject){
        .arena = arena,
        .source = file,
        .compile_options = {.read_include = sources_read, .include_context = sources},
        .counts_main = true,
    };
    return subject;
}

static Subject *prepare(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    const char *path = invocation->operands.items[0];
    if (names_exercise(arena, path)) {
        const Exercise *exercise = cli_load_exercise(invocation, path);
        return exercise ? prepare_exercise(invocation, exercise) : NULL;
    }
    const char *problem;
    const SourceFile *file = file_read(arena, path, PROGRAM_MAX_BYTES, &problem);
    if (!file) {
        cli_fail(invocation, EXIT_BAD_INPUT, "can't read %s: %s", path, problem);
        return NULL;
    }
    file = unicode_decode_marked(arena, file);
    const Exercise *owner = find_owner(arena, file);
    return owner ? prepare_exercise(invocation, owner) : prepare_program(arena, file);
}

const char *cli_convention_name_at(size_t index) {
    return convention_at(index) ? convention_at(index)->name : NULL;
}

static bool apply_input(const Invocation *invocation, Subject *subject) {
    const char *path = cli_option(invocation, "stdin");
    if (!path) {
        return true;
    }
    const char *problem;
    const SourceFile *input = file_read(invocation->arena, path, INPUT_MAX_BYTES, &problem);
    if (!input) {
        cli_fail(invocation, EXIT_BAD_INPUT, "can't read %s: %s", path, problem);
        return false;
    }
    subject->run_options.input = input->text;
    subject->run_options.input_length = input->length;
    return true;
}

Subject *cli_load_subject(const Invocation *invocation, bool *was_refused) {
    *was_refused = false;
    Subject *subject = prepare(invocation);
    if (!subject || !apply_input(invocation, subject)) {
        return NULL;
    }
    if (cli_option(invocation, "convention")) {
        subject->compile_options.convention = convention_find(cli_option(invocation, "convention"));
    }
    if (cli_option(invocation, "call")) {
        subject->compile_options.call = cli_option(invocation, "call");
    }
    if (cli_option(invocation, "start")) {
        subject->compile_options.start = cli_option(invocation, "start");
    }
    subject->run_options.arguments = invocation->passed_arguments.items;
    subject->run_options.argument_count = invocation->passed_arguments.count;
    Diagnostic error;
    subject->program =
        program_compile(invocation->arena, subject->source, &subject->compile_options, &error);
    if (!subject->program) {
        *was_refused = true;
        cli_fail_at(invocation, &error);
        return NULL;
    }
    return subject;
}

typedef struct SharedInput {
    Arena *arena;
    const SourceFile *file; // once it is read
} SharedInput;

static const SourceFile *fetch_standard_input(void *context) {
    SharedInput *input = context;
    const char *problem;
    if (!input->file) {
        input->file = file_read(input->arena, "-", INPUT_MAX_BYTES, &problem);
        if (!input->file) {
            // Going on with part of the input would give a wrong run, and there is no way out of
            // one.
            fprintf(stderr, "stackgrade: error: can't read standard input: %s\n", problem);
            _exit(EXIT_BAD_INPUT);
        }
    }
    return input->file;
}

void cli_share_standard_input(Subject *subject) {
    if (!subject->run_options.input && !isatty(STDIN_FILENO)) {
        SharedInput *input = ARENA_NEW(subject->arena, SharedInput);
        input->arena = subject->arena;
        subject->run_options.fetch_input = fetch_standard_input;
        subject->run_options.input_context = input;
    }
}

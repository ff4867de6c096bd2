#include "grader/cli/class_options.h"

#include "grader/base/visible.h"
#include "grader/exercises/dealing.h"
#include "grader/files/unicode.h"

#include <signal.h>

const char *const variants_choices[] = {"each", "default", NULL};

bool cli_read_encoding(const Invocation *invocation, const char **encoding) {
    const char *name = cli_option(invocation, "encoding");
    *encoding = name ? unicode_find_encoding(invocation->arena, name) : NULL;
    if (name && !*encoding) {
        cli_fail(
            invocation, EXIT_BAD_INPUT,
            "--encoding: no character set is called '%s'; try cp949, cp932, gbk or windows-1252",
            name);
    }
    return !name || *encoding;
}

bool cli_load_marker(const Invocation *invocation, bool needs_variants, Marker *marker) {
    const Exercise *exercise = cli_load_exercise(invocation, invocation->operands.items[0]);
    if (!exercise || !cli_read_encoding(invocation, &marker->encoding)) {
        return false;
    }
    const char *variants = cli_option(invocation, "variants");
    const char *level = cli_option(invocation, "feedback");
    if (needs_variants && !variants && exercise_has_variants(exercise)) {
        cli_fail(invocation, EXIT_BAD_INPUT,
                 "%s has several variants: give --variants each if every student has a handout of "
                 "their own, or --variants default if all have the same",
                 exercise->name);
        return false;
    }
    if (marker->confiner) {
        confiner_admit(marker->confiner, exercise);
    }
    marker->exercise = exercise;
    marker->gives_each_a_variant =
        variants && string_equal(variants, "each") && exercise_has_variants(exercise);
    marker->level = exercise->feedback;
    return !level || feedback_level_find(level, &marker->level);
}

int cli_commit(const Invocation *invocation, OutputFolder *output) {
    // Ctrl-C waits, so that it can't leave half of one run's files beside half of another's.
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    StringList kept = {0};
    const char *problem = NULL;
    const bool is_committed = output_commit(output, &kept, &problem);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    for (size_t i = 0; i < kept.count; i++) {
        cli_tell(invocation, stderr,
                 string_format(invocation->arena, "A file edited since the last run is now %s.",
                               kept.items[i]));
    }
    return is_committed ? EXIT_DONE : cli_fail(invocation, EXIT_BAD_INPUT, "%s", problem);
}

void cli_tell(const Invocation *invocation, FILE *stream, const char *lines) {
    Text text = {.arena = invocation->arena};
    text_append_indented(&text, "", lines);
    fputs(text_string(&text), stream);
}

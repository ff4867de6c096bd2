#include "grader/confined/program.h"
#include "grader/exercises/dealing.h"

#include "grader/base/visible.h"
#include "grader/confined/limits.h"
#include "grader/confined/reader.h"

#include <string.h>

enum {
    CANDIDATE_VARIANTS = 16,
    USUAL_VARIANTS = 5, // more are run if it takes more to vary every key
    QUOTED_LINE_BYTES = 200,
    QUOTED_MESSAGE_BYTES = 2000,
};

_Static_assert((int)CANDIDATE_VARIANTS < (int)CONFINER_KEPT_VARIANTS,
               "the variants of one program answer must all stay built");

typedef struct ProgramAnswer {
    Arena *arena;
    Confiner *confiner;
    Findings *findings;
    FeedbackLevel level;
    const Variant *own;
    LIST_OF(const Variant *) variants;
    LIST_OF(size_t) questions; // those that the program answers
} ProgramAnswer;

static bool has_other_key(const ProgramAnswer *program_answer, const Variant *variant,
                          size_t question) {
    return !string_equal(
        question_write_key(program_answer->arena, &variant->questions.items[question]),
        question_write_key(program_answer->arena, &program_answer->own->questions.items[question]));
}

// Counts the questions whose key this variant is the first to vary.
static size_t note_varied_keys(const ProgramAnswer *program_answer, const Variant *variant,
                               bool *is_varied) {
    size_t count = 0;
    for (size_t index = 0; index < program_answer->questions.count; index++) {
        if (!is_varied[index] &&
            has_other_key(program_answer, variant, program_answer->questions.items[index])) {
            is_varied[index] = true;
            count++;
        }
    }
    return count;
}

static bool choose_variants(ProgramAnswer *program_answer, Diagnostic *error) {
    const Exercise *exercise = program_answer->own->exercise;
    const ParameterValuesList candidates =
        parameter_values_sample(program_answer->arena, exercise, CANDIDATE_VARIANTS);
    bool *is_varied = ARENA_ARRAY(program_answer->arena, bool, program_answer->questions.count);
    size_t unvaried = program_answer->questions.count;
    LIST_APPEND(program_answer->arena, &program_answer->variants, program_answer->own);
    for (size_t index = 0; index < candidates.count; index++) {
        const bool has_enough = program_answer->variants.count >= USUAL_VARIANTS;
        if (has_enough && unvaried == 0) {
            break;
        }
        const Variant *variant =
            confiner_variant(program_answer->confiner, exercise, candidates.items[index], error);
        if (!variant) {
            return false;
        }
        const size_t varied = note_varied_keys(program_answer, variant, is_varied);
        unvaried -= varied;
        if (variant != program_answer->own && (varied > 0 || !has_enough)) {
            LIST_APPEND(program_answer->arena, &program_answer->variants, variant);
        }
    }
    return true;
}

static void mark_all(const ProgramAnswer *program_answer, Status status, const char *notice) {
    const Result unmarked =
        result_unmarked(program_answer->arena, program_answer->own->exercise, status, notice);
    for (size_t index = 0; index < program_answer->questions.count; index++) {
        const size_t question = program_answer->questions.items[index];
        program_answer->findings->result.questions.items[question] =
            unmarked.questions.items[question];
        program_answer->findings->result.questions.items[question].preview =
            (Preview){READ_UNREADABLE, .notice = notice};
    }
}

static void add_note(const ProgramAnswer *program_answer, const char *note) {
    LIST_APPEND(program_answer->arena, &program_answer->findings->result.notes, note);
}

// The bar keeps a line of the student's from passing for one of ours.
static void quote_messages(const ProgramAnswer *program_answer, const char *heading,
                           const Text *messages) {
    if (messages->length > 0) {
        Text note = {.arena = program_answer->arena};
        text_printf(&note, "%s\n", heading);
        text_append_indented(
            &note, "| ",
            string_shorten(program_answer->arena, text_string(messages), QUOTED_MESSAGE_BYTES));
        add_note(program_answer, string_copy(program_answer->arena, note.bytes, note.length - 1));
    }
}

static void mark_not_run(const ProgramAnswer *program_answer, const char *reason) {
    mark_all(program_answer, STATUS_ERROR,
             SAY(program_answer->arena,
                 "The sandbox failed: {cause}. The command 'stackgrade doctor' checks it.",
                 WITH("cause", reason)));
}

static bool is_our_fault(const SandboxReport *report) {
    return report->ending == SANDBOX_FAILED || report->ending == SANDBOX_OUT_OF_WALL_TIME;
}

// "2 seconds" or "256 MB", if the report is of a limit that was passed; else NULL.
static const char *state_limit(Arena *arena, const SandboxReport *report,
                               const SandboxLimits *limits) {
    const SandboxEnding ending = report->ending;
    if (ending == SANDBOX_OUT_OF_CPU || ending == SANDBOX_ASLEEP) {
        return SAY_COUNT(arena, limits->cpu_milliseconds / 1000, "{count} second",
                         "{count} seconds");
    }
    const size_t bytes = ending == SANDBOX_OUT_OF_MEMORY    ? limits->memory_bytes
                         : ending == SANDBOX_FLOODED        ? limits->output_bytes
                         : ending == SANDBOX_STACK_OVERFLOW ? SANDBOX_STACK_BYTES
                         : ending == SANDBOX_FILE_TOO_LARGE ? COMPILER_FILE_BYTES
                                                            : 0;
    if (bytes >= 1 << 20) {
        return string_format(arena, "%zu MB", bytes >> 20);
    }
    return bytes ? string_format(arena, "%zu KB", bytes >> 10) : NULL;
}

static const char *describe_stop(Arena *arena, const SandboxReport *report) {
    static const char *const past_limits[] = {
        [SANDBOX_STACK_OVERFLOW] =
            MESSAGE("Your program crashed with a stack overflow (the limit is {limit})."),
        [SANDBOX_OUT_OF_CPU] = MESSAGE("Your program ran out of time (the time limit is {limit})."),
        [SANDBOX_ASLEEP] =
            MESSAGE("Your program ran out of time while sleeping (the time limit is {limit})."),
        [SANDBOX_OUT_OF_MEMORY] = MESSAGE("Your program ran out of memory (the limit is {limit})."),
        [SANDBOX_FLOODED] = MESSAGE("Your program printed too much output (the limit is {limit})."),
        [SANDBOX_FILE_TOO_LARGE] =
            MESSAGE("Your program made a file that is too large (the limit is {limit})."),
    };
    const char *limit = state_limit(arena, report, &PROGRAM_LIMITS);
    if (limit) {
        return SAY_FROM(arena, past_limits[report->ending], WITH("limit", limit));
    }
    if (report->ending != SANDBOX_FORBIDDEN_CALL) {
        return SAY(arena, "Your program crashed ({signal}).",
                   WITH("signal", strsignal(report->signal)));
    }
    if (!report->attempt) {
        return SAY(arena, "Your program made a forbidden system call.");
    }
    const char *attempt = SAY_FROM(arena, report->attempt);
    return report->call
               ? SAY(arena,
                     "Your program tried to {action}, which is forbidden (system call {call}).",
                     WITH("action", attempt), WITH("call", report->call))
               : SAY(arena, "Your program tried to {action}, which is forbidden.",
                     WITH("action", attempt));
}

static const char *first_error(Arena *arena, const char *messages) {
    const char *start = strstr(messages, "undefined reference");
    if (!start) {
        start = strstr(messages, "error");
        start = start ? start : messages;
        while (start > messages && start[-1] != '\n') {
            start--;
        }
    }
    return string_shorten(arena, string_copy(arena, start, strcspn(start, "\n")),
                          QUOTED_LINE_BYTES);
}

static void mark_not_compiled(const ProgramAnswer *program_answer, const SandboxReport *report) {
    Arena *arena = program_answer->arena;
    const char *how = sandbox_describe(arena, report);
    if (is_our_fault(report)) {
        mark_not_run(program_answer, SAY(arena, "the compiler {how}", WITH("how", how)));
    } else if (report->ending == SANDBOX_EXITED) {
        // It may be a sheet that quotes code, in a form that we cannot read.
        const char *guess = program_answer->findings->guessed_name;
        if (guess) {
            program_answer->findings->unread =
                SAY(arena, "{file} names none of the questions, and does not compile as a program",
                    WITH("file", guess));
        }
        mark_all(program_answer, guess ? STATUS_UNREADABLE : STATUS_WRONG,
                 SAY(arena, "Your program does not compile: {error}",
                     WITH("error", first_error(arena, text_string(&report->error_output)))));
        quote_messages(program_answer, SAY(arena, "The compiler said:"), &report->error_output);
    } else {
        const char *limit = state_limit(arena, report, &COMPILER_LIMITS);
        const char *error = SAY_FROM(arena,
                                     limit ? MESSAGE("the compiler {how} (the limit is {limit}).")
                                           : MESSAGE("the compiler {how}."),
                                     WITH("how", how), WITH("limit", limit));
        mark_all(program_answer, STATUS_WRONG,
                 SAY(arena, "Your program does not compile: {error}", WITH("error", error)));
    }
}

static const char *name_run(Arena *arena, const Variant *variant, const char *sentence) {
    const char *label = variant->values.label;
    return *label ? SAY(arena, "On the variant {variant}: {sentence}", WITH("variant", label),
                        WITH("sentence", sentence))
                  : sentence;
}

static void mark_stopped(const ProgramAnswer *program_answer, const Variant *variant,
                         const SandboxReport *report) {
    Arena *arena = program_answer->arena;
    const char *how = sandbox_describe(arena, report);
    if (is_our_fault(report)) {
        mark_not_run(program_answer, SAY(arena, "the program {how}", WITH("how", how)));
        return;
    }
    mark_all(program_answer, STATUS_WRONG, name_run(arena, variant, describe_stop(arena, report)));
    if (report->ending != SANDBOX_FLOODED) {
        quote_messages(program_answer, SAY(arena, "On standard error it printed:"),
                       &report->error_output);
    }
}

// A question that we failed to mark on one variant has no known lowest score.
static bool is_lower(const QuestionResult *found, const QuestionResult *kept) {
    if (found->status == STATUS_ERROR || kept->status == STATUS_ERROR) {
        return kept->status != STATUS_ERROR;
    }
    return found->score < kept->score ||
           (kept->status == STATUS_CORRECT && found->status != STATUS_CORRECT);
}

static void keep_lowest(const ProgramAnswer *program_answer, const Variant *variant,
                        const Result *result) {
    Arena *arena = program_answer->arena;
    for (size_t index = 0; index < program_answer->questions.count; index++) {
        const size_t question = program_answer->questions.items[index];
        const QuestionResult *found = &result->questions.items[question];
        QuestionResult *kept = &program_answer->findings->result.questions.items[question];
        if (variant != program_answer->own && !is_lower(found, kept)) {
            continue;
        }
        // Which variant is the worst depends on the keys, and a preview must not.
        const Preview preview = variant == program_answer->own ? found->preview : kept->preview;
        *kept = *found;
        kept->preview = preview;
        if (found->status != STATUS_CORRECT && found->status != STATUS_ERROR) {
            const char *verdict = found->status == STATUS_BLANK
                                      ? SAY(arena, "Your program printed no answer to this.")
                                      : SAY(arena, "Your program loses marks.");
            kept->notice =
                string_format(arena, "%s%s%s", name_run(arena, variant, verdict),
                              found->notice ? " " : "", found->notice ? found->notice : "");
        }
    }
    for (size_t index = 0; variant == program_answer->own && index < result->notes.count; index++) {
        add_note(program_answer, result->notes.items[index]);
    }
}

static const char *write_input(Arena *arena, const Variant *variant) {
    Text input = {.arena = arena};
    for (size_t index = 0; index < variant->exercise->parameters.count; index++) {
        text_printf(&input, "%s\n", variant->values.each[index]);
    }
    return text_string(&input);
}

static bool answers_any(const ProgramAnswer *program_answer, const Findings *found) {
    for (size_t index = 0; index < program_answer->questions.count; index++) {
        if (found->result.questions.items[program_answer->questions.items[index]].written.count >
            0) {
            return true;
        }
    }
    return false;
}

// The exit status is not marked: an old-style main leaves it to chance.
static void run_variants(const ProgramAnswer *program_answer, SandboxProgram program) {
    Arena *arena = program_answer->arena;
    for (size_t index = 0; index < program_answer->variants.count; index++) {
        const Variant *variant = program_answer->variants.items[index];
        const SandboxReport report =
            sandbox_run(arena, program, write_input(arena, variant), &PROGRAM_LIMITS);
        if (report.ending != SANDBOX_EXITED) {
            mark_stopped(program_answer, variant, &report);
            return;
        }
        confiner_prepare_reading(program_answer->confiner, variant);
        const Findings found =
            reader_mark_output(arena, variant, &report.output, program_answer->level);
        keep_lowest(program_answer, variant, &found.result);
        if (variant == program_answer->own && !answers_any(program_answer, &found)) {
            quote_messages(
                program_answer,
                SAY(arena, "An answer must start with the question's name. Your program printed:"),
                &report.output);
        }
    }
}

static void compile_and_run(const ProgramAnswer *program_answer) {
    const char *problem;
    const Compiler *compiler = confiner_compiler(program_answer->confiner, &problem);
    if (!compiler) {
        mark_not_run(
            program_answer,
            string_format(program_answer->arena, "programs cannot be confined here (%s)", problem));
        return;
    }
    SandboxProgram program;
    const SandboxReport report =
        compiler_build(program_answer->arena, compiler, program_answer->findings->program,
                       program_answer->findings->program_length, &COMPILER_LIMITS, &program);
    if (report.ending != SANDBOX_EXITED || report.exit_status != 0) {
        mark_not_compiled(program_answer, &report);
        return;
    }
    run_variants(program_answer, program);
    sandbox_program_close(program);
}

bool program_answer_mark(Arena *arena, Confiner *confiner, const Variant *own, FeedbackLevel level,
                         Findings *findings, Diagnostic *error) {
    ProgramAnswer program_answer = {
        .arena = arena, .confiner = confiner, .findings = findings, .level = level, .own = own};
    for (size_t index = 0; index < own->questions.count; index++) {
        if (!findings->questions[index].is_answered &&
            own->questions.items[index].kind->input != INPUT_CODE) {
            LIST_APPEND(arena, &program_answer.questions, index);
        }
    }
    if (program_answer.questions.count == 0) {
        return true;
    }
    if (!choose_variants(&program_answer, error)) {
        return false;
    }
    compile_and_run(&program_answer);
    result_add_up(&findings->result);
    return true;
}

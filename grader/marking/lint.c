#include "grader/marking/lint.h"

#include "grader/base/words.h"
#include "grader/diagnoses/diagnoses.h"
#include "grader/exercises/dealing.h"
#include "grader/exercises/family.h"
#include "grader/exercises/handout.h"
#include "grader/exercises/translations.h"

#include "grader/exercises/open_choices.h"
#include "grader/exercises/semantics_rules.h"
#include <inttypes.h>
#include <string.h>

enum {
    MOST_BAD_VARIANTS = 3, // each may be an endless loop, and they mostly share one cause
    MOST_ADVICE_A_QUESTION = 4,
    LENGTH_RATIO = 2,
    SMALL_LENGTH_GAP = 5,
    RARE_FIT = 50,
};

// The least and the most that students have to write for one question.
typedef struct Spread {
    uint64_t shortest;
    uint64_t longest;
    const char *shortest_label;
    const char *longest_label;
} Spread;

typedef struct Linter {
    Arena *arena;
    Arena *scratch; // one variant's
    const Exercise *exercise;
    Normaliser *normalise;
    ParameterValues values;
    LintReport report;
    Spread *spreads; // by question
    VarietyMeter meter;
} Linter;

// A place in a program lies in the variant's arena, so it is copied.
static SourcePosition keep_position(const Linter *linter, SourcePosition position) {
    const SourceFile *file = position.file;
    if (file && file != linter->exercise->tree->position.file) {
        const SourceFile *copy =
            source_file_new(linter->arena, string_duplicate(linter->arena, file->name),
                            string_copy(linter->arena, file->text, file->length), file->length);
        position.file = copy;
    }
    return position;
}

// The same finding for another variant only adds its label, which may be NULL.
static void add_finding(Linter *linter, Finding finding, const char *label) {
    Finding *same = NULL;
    size_t related_count = 0;
    for (size_t i = 0; i < linter->report.findings.count && !same; i++) {
        Finding *other = &linter->report.findings.items[i];
        related_count += other->question == finding.question;
        if (other->question == finding.question &&
            string_equal(other->diagnostic.message, finding.diagnostic.message)) {
            same = other;
        }
    }
    if (!same) {
        if (!finding.is_error && label && related_count >= MOST_ADVICE_A_QUESTION) {
            return;
        }
        finding.diagnostic.position = keep_position(linter, finding.diagnostic.position);
        finding.diagnostic.message = string_duplicate(linter->arena, finding.diagnostic.message);
        LIST_APPEND(linter->arena, &linter->report.findings, finding);
        same = &linter->report.findings.items[linter->report.findings.count - 1];
        linter->report.error_count += finding.is_error;
    }
    if (label && *label) {
        LIST_APPEND(linter->arena, &same->variants, label);
    }
}

static void add_for_question(Linter *linter, bool is_error, size_t index, const char *message,
                             const char *label) {
    const Exercise *exercise = linter->exercise;
    const char *id = exercise->questions.items[index].id;
    const Diagnostic diagnostic = {
        .position = tree_item(tree_get(exercise->tree, "questions"), index)->position,
        .message = string_format(linter->arena, "question '%s': %s", id, message),
    };
    add_finding(linter, (Finding){.is_error = is_error, .question = id, .diagnostic = diagnostic},
                label);
}

static void check_predictable(Linter *linter, const Program *program, const RunResult *run) {
    static const char *const names[] = {"rand", "random", "time", "clock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Function *function = program_find_function(program, names[i]);
        if (function && function->is_library && run->calls_by_function[function->index] > 0) {
            const char *message = string_format(
                linter->scratch, "the program calls %s, whose results students can't work out",
                names[i]);
            add_finding(linter, (Finding){.diagnostic = {{.file = program->source}, message}},
                        linter->values.label);
        }
    }
}

// Each run is looked at with the first question that is about it.
static void check_run(Linter *linter, const Variant *variant, size_t first) {
    ProgramSetup *setup = variant->questions.items[first].setup;
    bool expects_fault = false;
    bool uses_program = false;
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        if (question->setup == setup && i < first) {
            return;
        }
        expects_fault |= question->setup == setup && question->kind->expects_fault;
        uses_program |= question->setup == setup && !question->kind->needs_no_program;
    }
    if (!uses_program) {
        return;
    }
    Arena *arena = linter->scratch;
    const RunResult *run = setup_run(arena, setup);
    check_predictable(linter, setup->program, run);
    if (run->fault && !expects_fault) {
        const char *message =
            string_format(arena, "the program stops with %s, and no question asks about it%s",
                          fault_summarise(arena, run->fault), fault_advice(run->fault));
        add_finding(linter,
                    (Finding){.is_error = true, .diagnostic = {run->fault->position, message}},
                    linter->values.label);
    } else if (!run->fault && run->leaks.count > 0) {
        const SourcePosition position = {variant->setup->source, run->leaks.items[0].line, 0};
        add_finding(linter,
                    (Finding){.diagnostic = {position, "memory allocated here is never freed"}},
                    linter->values.label);
    }
}

static void check_sheet(Linter *linter, const Variant *variant, const Text *text, Status wanted,
                        const char *what) {
    Arena *arena = linter->scratch;
    const SheetForm form = marking_form(arena, variant, linter->normalise);
    const Sheet sheet = sheet_read(arena, &form, text_string(text), text->length);
    const Result result = marking_mark(arena, variant, &sheet, FEEDBACK_HINT);
    for (size_t i = 0; i < result.questions.count; i++) {
        const QuestionResult *question = &result.questions.items[i];
        const bool is_model =
            wanted == STATUS_CORRECT && variant->questions.items[i].has_key_in_other_words;
        if (question->status != wanted && !question->is_for_person && !is_model) {
            const char *message =
                string_format(arena, "%s is marked '%s'. %s", what, status_name(question->status),
                              result_feedback(arena, question));
            add_for_question(linter, true, i, message, linter->values.label);
        }
    }
}

static void check_sheets(Linter *linter, const Variant *variant) {
    Text key = {.arena = linter->scratch};
    handout_write_key(&key, variant, NULL);
    check_sheet(linter, variant, &key, STATUS_CORRECT, "its own key");
    Text handout = {.arena = linter->scratch};
    handout_write(&handout, variant, NULL);
    check_sheet(linter, variant, &handout, STATUS_BLANK, "the blank sheet");
}

static void advise_on_models(Arena *arena, const Question *question, StringList *advice) {
    ModelSift sift = {0};
    if (question->kind->sift) {
        question->kind->sift(arena, question, &sift);
    }
    const size_t count = sift.passed.count;
    if (count > 0) {
        LIST_APPEND(arena, advice,
                    string_format(arena,
                                  count == 1 ? "%zu wrong model also gets this right: %s"
                                             : "%zu wrong models also get this right: %s",
                                  count, words_join(arena, &sift.passed, "and")));
    }
}

static void check_question(Linter *linter, const Question *question, size_t index) {
    StringList advice = {0};
    if (question->kind->advise) {
        question->kind->advise(linter->scratch, question, &advice);
    }
    open_choices_advise(linter->scratch, question, &advice);
    semantics_advise(linter->scratch, question - index, index, &advice);
    if (question->kind->appraise && linter->report.variant_count == 0) {
        const char *note = question->kind->appraise(linter->scratch, question, &advice);
        LIST_APPEND(linter->arena, &linter->report.notes,
                    string_format(linter->arena, "question '%s': %s", question->id, note));
    }
    advise_on_models(linter->scratch, question, &advice);
    for (size_t i = 0; i < advice.count; i++) {
        add_for_question(linter, false, index, advice.items[i], linter->values.label);
    }
    if (!parameter_values_is_drawn(linter->exercise, &linter->values)) {
        return;
    }
    Spread *spread = &linter->spreads[index];
    if (!spread->shortest_label || question->length < spread->shortest) {
        spread->shortest = question->length;
        spread->shortest_label = linter->values.label;
    }
    if (question->length > spread->longest) {
        spread->longest = question->length;
        spread->longest_label = linter->values.label;
    }
}

static void check_variant(void *context) {
    Linter *linter = context;
    Diagnostic error;
    const Variant *variant =
        variant_build(linter->scratch, linter->exercise, linter->values, &error);
    if (!variant) {
        linter->report.is_unusable |= linter->report.variant_count == 0 &&
                                      error.position.file != linter->exercise->tree->position.file;
        add_finding(linter, (Finding){.is_error = true, .diagnostic = error}, NULL);
        return;
    }
    for (size_t i = 0; i < variant->questions.count; i++) {
        check_run(linter, variant, i);
    }
    check_sheets(linter, variant);
    for (size_t i = 0; i < variant->questions.count; i++) {
        check_question(linter, &variant->questions.items[i], i);
    }
    if (parameter_values_is_drawn(linter->exercise, &linter->values)) {
        variety_add(&linter->meter, linter->scratch, variant);
    }
}

static void compare_variants(Linter *linter) {
    for (size_t i = 0; i < linter->exercise->questions.count; i++) {
        const Spread *spread = &linter->spreads[i];
        if (spread->longest > spread->shortest * LENGTH_RATIO &&
            spread->longest - spread->shortest > SMALL_LENGTH_GAP) {
            const char *message = string_format(linter->arena,
                                                "the variants are of very unequal length: %" PRIu64
                                                " with %s, but %" PRIu64 " with %s",
                                                spread->shortest, spread->shortest_label,
                                                spread->longest, spread->longest_label);
            add_for_question(linter, false, i, message, NULL);
        }
    }
    if (linter->meter.variety.variant_count > 1 && linter->meter.variety.key_count == 1) {
        const Diagnostic diagnostic = {
            .position = linter->exercise->parameters.items[0].position,
            .message = "every variant has the same answers, so a copied sheet earns full marks"};
        add_finding(linter, (Finding){.diagnostic = diagnostic}, NULL);
    }
}

static void check_translations(Linter *linter, const Exercise *exercise) {
    const DiagnosticList gaps = translations_find_gaps(linter->arena, exercise);
    for (size_t i = 0; i < gaps.count; i++) {
        add_finding(linter, (Finding){.diagnostic = gaps.items[i]}, NULL);
    }
}

// Dealing passes over what it can't use, which would hide an author's slip.
static void check_family(Linter *linter) {
    Arena *arena = linter->arena;
    const FamilyTally tally = family_tally(linter->exercise);
    Diagnostic diagnostic = {.position = tree_get(linter->exercise->tree, "require")->key_position};
    if (tally.fit * RARE_FIT < tally.tried) {
        diagnostic.message = string_format(
            arena, "only %" PRIu64 " of the %" PRIu64 " combinations tried fit, so dealing is slow",
            tally.fit, tally.tried);
        add_finding(linter, (Finding){.diagnostic = diagnostic}, NULL);
    }
    if (tally.refused > 0 &&
        !variant_build(arena, linter->exercise, family_first_refused(arena, linter->exercise),
                       &diagnostic)) {
        diagnostic.message =
            string_format(arena,
                          "%" PRIu64 " of the %" PRIu64
                          " combinations tried have no key and are not dealt, as in: %s",
                          tally.refused, tally.tried, diagnostic.message);
        add_finding(linter, (Finding){.diagnostic = diagnostic}, NULL);
    }
}

static LintReport lint_part(Arena *arena, const Part *part, Normaliser *normalise,
                            size_t most_variants) {
    const Exercise *exercise = part->exercise;
    Linter linter = {.arena = arena,
                     .exercise = exercise,
                     .normalise = normalise,
                     .meter = {arena, normalise, .variety.part = part->id}};
    linter.spreads = ARENA_ARRAY(arena, Spread, exercise->questions.count);
    const ParameterValuesList sample = parameter_values_sample(arena, exercise, most_variants);
    for (size_t i = 0; i < sample.count && linter.report.error_count < MOST_BAD_VARIANTS &&
                       !linter.report.is_unusable;
         i++) {
        linter.values = sample.items[i];
        linter.scratch = arena_create(VARIANT_MAX_BYTES);
        const bool is_done =
            linter.scratch && arena_guard(linter.scratch, check_variant, &linter) == ARENA_DONE;
        arena_destroy(linter.scratch);
        if (!is_done) {
            const Diagnostic error = {.position = exercise->tree->position,
                                      .message = "deriving the keys takes too much memory"};
            add_finding(&linter, (Finding){.is_error = true, .diagnostic = error},
                        linter.values.label);
        }
        linter.report.variant_count++;
    }
    linter.report.is_sample =
        sample.count == most_variants && exercise_variant_count(exercise) > sample.count;
    if (linter.report.error_count == 0) {
        check_translations(&linter, exercise);
        compare_variants(&linter);
        if (exercise->family) {
            check_family(&linter);
        }
        if (exercise_has_variants(exercise)) {
            const uint64_t count = linter.report.is_sample ? exercise_variant_count(exercise)
                                                           : linter.meter.variety.variant_count;
            LIST_APPEND(arena, &linter.report.varieties, variety_finish(&linter.meter, count));
        }
    }
    return linter.report;
}

LintReport lint_exercise(Arena *arena, const Exercise *exercise, Normaliser *normalise,
                         size_t most_variants) {
    LintReport whole = {0};
    for (size_t i = 0; i < exercise_part_count(exercise); i++) {
        const Part part = exercise_part(exercise, i);
        const LintReport report = lint_part(arena, &part, normalise, most_variants);
        if (report.is_unusable) {
            return report;
        }
        for (size_t j = 0; j < report.findings.count; j++) {
            Finding finding = report.findings.items[j];
            if (part.id && finding.question) {
                finding.question = string_format(arena, "%s.%s", part.id, finding.question);
            }
            finding.is_general = finding.variants.count == report.variant_count;
            LIST_APPEND(arena, &whole.findings, finding);
        }
        for (size_t j = 0; j < report.varieties.count; j++) {
            LIST_APPEND(arena, &whole.varieties, report.varieties.items[j]);
        }
        for (size_t j = 0; j < report.notes.count; j++) {
            LIST_APPEND(arena, &whole.notes,
                        part.id
                            ? string_format(arena, "part '%s', %s", part.id, report.notes.items[j])
                            : report.notes.items[j]);
        }
        whole.variant_count += report.variant_count;
        whole.error_count += report.error_count;
        whole.is_sample |= report.is_sample;
    }
    return whole;
}

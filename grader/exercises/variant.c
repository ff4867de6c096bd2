#include "grader/exercises/variant.h"

#include "grader/base/words.h"
#include "grader/exercises/convention_setting.h"
#include "grader/exercises/handout_code.h"
#include "grader/exercises/open_choices.h"
#include "grader/exercises/translations.h"
#include "grader/kinds/kinds.h"
#include "grader/locales/translated.h"
#include "grader/questions/accept.h"

#include "grader/exercises/semantics_rules.h"
#include "grader/exercises/semantics_setting.h"
#include "grader/questions/rival.h"
#include <inttypes.h>
#include <string.h>

typedef struct VariantBuilder {
    Reporter reporter;
    Variant *variant;
    SourceSet *sources;
} VariantBuilder;

static uint64_t read_limit(const Reporter *reporter, const Tree *limits, const char *name,
                           uint64_t most) {
    const Tree *tree = tree_get(limits, name);
    const int64_t limit = setting_integer(limits, name, 0);
    if (tree && (limit < 1 || (uint64_t)limit > most)) {
        report_error(reporter, tree->position,
                     "a limit can only be lowered: '%s' must be from 1 to %" PRIu64, name, most);
    }
    return (uint64_t)limit;
}

static Limits read_limits(const Reporter *reporter, const Tree *limits) {
    const Limits most = limits_default();
    Limits read = {0};
    read.frames = read_limit(reporter, limits, "frames", most.frames);
    read.steps = read_limit(reporter, limits, "steps", most.steps);
    read.stack_bytes = read_limit(reporter, limits, "stack-bytes", most.stack_bytes);
    read.heap_bytes = read_limit(reporter, limits, "heap-bytes", most.heap_bytes);
    read.output_bytes = read_limit(reporter, limits, "output-bytes", most.output_bytes);
    return read;
}

static void read_region_name(const Reporter *reporter, const Tree *entry, RegionNames *regions) {
    const char *usual[REGION_COUNT + 1] = {0};
    for (Region region = 0; region < REGION_COUNT; region++) {
        usual[region] = region_name(region);
    }
    const Setting setting = {.name = entry->key,
                             .type = SETTING_TEXTS,
                             .help = "List the regions that it stands for.",
                             .choices = usual};
    setting_check(reporter, entry, &setting);
    for (size_t i = 0; i < tree_item_count(entry); i++) {
        const Tree *item = tree_item(entry, i);
        Region region = 0;
        while (region + 1 < REGION_COUNT && !string_equal(region_name(region), item->text)) {
            region++;
        }
        if (regions->names[region]) {
            report_error(reporter, item->position, "%s is already called '%s'", item->text,
                         regions->names[region]);
        }
        regions->names[region] = entry->key;
    }
}

// Standard input is the setting's own text, unless that names a file.
static void read_input(const VariantBuilder *builder, RunOptions *options) {
    const Tree *tree = tree_get(builder->variant->settings, "stdin");
    if (!tree) {
        return;
    }
    const char *refusal = NULL;
    const bool is_one_line = !strchr(tree->text, '\n');
    const SourceFile *file =
        is_one_line ? sources_read(builder->sources, NULL, tree->text, &refusal) : NULL;
    if (!file && tree->style == TREE_PLAIN &&
        (string_ends_with(tree->text, ".txt") || string_ends_with(tree->text, ".in"))) {
        file = sources_require(&builder->reporter, builder->sources, tree);
    }
    builder->sources->input = file;
    // A handout can't show how its lines end, so the program sees plain newlines.
    const SourceFile input = file ? *file : (SourceFile){NULL, tree->text, strlen(tree->text)};
    Text text = {.arena = builder->reporter.arena};
    for (size_t i = 0; i < input.length; i++) {
        text_append_bytes(&text, &input.text[i],
                          input.text[i] != '\r' || input.text[i + 1] != '\n');
    }
    options->input = text_string(&text);
    options->input_length = text.length;
}

static void prepare_setup(void *context) {
    VariantBuilder *builder = context;
    const Reporter *reporter = &builder->reporter;
    Variant *variant = builder->variant;
    const Tree *tree = parameter_values_fill_tree(reporter, variant->exercise, &variant->values,
                                                  variant->exercise->tree);
    exercise_check_filled(reporter, tree);
    variant->settings = tree;
    variant->title = translated_text(reporter->arena, tree, "title", variant->exercise->title);
    variant->description = translated_text(reporter->arena, tree, "description", NULL);

    ProgramSetup *setup = variant->setup;
    const Tree *convention = tree_get(tree, "convention");
    setup->compile_options = (CompileOptions){
        .convention =
            convention ? convention_setting_read(reporter, convention) : convention_default(),
        .call = setting_text(tree, "call", NULL),
        .start = start_setting_read(reporter, tree_get(tree, "start")),
        .isa = setting_text(tree, "isa", NULL),
        .dialect = setting_text(tree, "dialect", NULL),
        .read_include = sources_read,
        .include_context = builder->sources,
    };
    semantics_setting_read(reporter, tree, &setup->compile_options.semantics);
    setup->counts_main = setting_flag(tree, "count-main", true);
    setup->run_options.limits = read_limits(reporter, tree_get(tree, "limits"));
    read_input(builder, &setup->run_options);
    const Tree *regions = tree_get(tree, "regions");
    for (size_t i = 0; regions && i < regions->children.count; i++) {
        read_region_name(reporter, &regions->children.items[i], &setup->regions);
    }
    if (tree_get(tree, "program")) {
        setup->source = sources_require(reporter, builder->sources, tree_get(tree, "program"));
        builder->sources->program = setup->source;
    }
}

static const Text *find_precomputed_key(const Variant *variant, const char *id) {
    const PrecomputedKeyList *precomputed_keys = &variant->exercise->precomputed_keys;
    for (size_t i = 0; i < precomputed_keys->count; i++) {
        if (string_equal(precomputed_keys->items[i].label, variant->values.label) &&
            string_equal(precomputed_keys->items[i].question, id)) {
            return &precomputed_keys->items[i].bytes;
        }
    }
    return NULL;
}

// A program needs no main if it is run only by questions that name their own calls.
static const Program *compile_without_main(const Reporter *reporter, const Variant *variant) {
    CompileOptions options = variant->setup->compile_options;
    for (size_t i = 0; i < variant->exercise->questions.count; i++) {
        const QuestionKind *kind = variant->exercise->questions.items[i].kind;
        if (!kind->needs_no_program) {
            return NULL;
        }
        if (!options.call && kind->suggest_call) {
            options.call = kind->suggest_call(
                reporter->arena, tree_item(tree_get(variant->settings, "questions"), i));
        }
    }
    return options.call ? program_compile(reporter->arena, variant->setup->source, &options,
                                          reporter->diagnostic)
                        : NULL;
}

// The exercise's rules, with the question's own in their place. False if it has none of its own.
static bool read_own_semantics(const Reporter *reporter, const Variant *variant, size_t index,
                               Semantics *semantics) {
    *semantics = (Semantics){0};
    semantics_setting_read(reporter, variant->settings, semantics);
    return semantics_setting_read(
        reporter, tree_item(tree_get(variant->settings, "questions"), index), semantics);
}

// A program may make sense only by the rules that its questions give, such as dynamic scope.
static const Program *compile_as_first_question(const Reporter *reporter, const Variant *variant) {
    ProgramSetup *setup = variant->setup;
    CompileOptions options = setup->compile_options;
    Diagnostic ignored;
    const Program *program =
        read_own_semantics(reporter, variant, 0, &options.semantics)
            ? program_compile(reporter->arena, setup->source, &options, &ignored)
            : NULL;
    setup->compile_options = program ? options : setup->compile_options;
    return program;
}

static ProgramSetup *choose_setup(const Reporter *reporter, const Variant *variant, size_t index) {
    ProgramSetup *setup = variant->setup;
    CompileOptions options = setup->compile_options;
    const bool has_own = read_own_semantics(reporter, variant, index, &options.semantics);
    const QuestionKind *kind = variant->exercise->questions.items[index].kind;
    if (!setup->source || (kind->needs_no_program && !kind->runs_program_itself)) {
        if (has_own || (kind->observe && options.semantics.stated)) {
            report_error(reporter,
                         tree_item(tree_get(variant->settings, "questions"), index)->position,
                         "this kind of question can't be given other rules than its language's "
                         "own; put such keys as 'scope' and 'passing' on the other questions");
        }
        return setup;
    }
    if (semantics_equal(&options.semantics, &setup->compile_options.semantics)) {
        return setup;
    }
    options.call =
        !options.call && kind->suggest_call && !setup->program->main
            ? kind->suggest_call(reporter->arena,
                                 tree_item(tree_get(variant->settings, "questions"), index))
            : options.call;
    setup = rival_setup(reporter->arena, setup,
                        string_format(reporter->arena, "question %zu", index), &options);
    if (!setup->program) {
        program_compile(reporter->arena, setup->source, &options, reporter->diagnostic);
        arena_abandon(reporter->arena);
    }
    return setup;
}

static void compile_program(void *context) {
    prepare_setup(context);
    const VariantBuilder *builder = context;
    const Reporter *reporter = &builder->reporter;
    Variant *variant = builder->variant;
    ProgramSetup *setup = variant->setup;
    if (setup->source) {
        setup->program = program_compile(reporter->arena, setup->source, &setup->compile_options,
                                         reporter->diagnostic);
        setup->program = setup->program ? setup->program : compile_without_main(reporter, variant);
        setup->program =
            setup->program ? setup->program : compile_as_first_question(reporter, variant);
        if (!setup->program) {
            arena_abandon(reporter->arena);
        }
    }
    variant->code = handout_code_make(reporter->arena, variant);
}

static void derive_keys(void *context) {
    const VariantBuilder *builder = context;
    const Reporter *reporter = &builder->reporter;
    Variant *variant = builder->variant;
    ProgramSetup *setup = variant->setup;
    const size_t count = variant->exercise->questions.count;
    variant->questions.items = ARENA_ARRAY(reporter->arena, Question, count);
    variant->questions.count = variant->questions.capacity = count;
    bool shares_rules = true;
    for (size_t i = 0; i < count; i++) {
        shares_rules &= choose_setup(reporter, variant, i) == setup &&
                        !variant->exercise->questions.items[i].kind->observe;
    }
    for (size_t i = 0; i < count; i++) {
        const QuestionOutline *outline = &variant->exercise->questions.items[i];
        Question *question = &variant->questions.items[i];
        *question = (Question){
            .id = outline->id,
            .points = outline->points,
            .settings = translations_attach(reporter->arena, variant->settings,
                                            tree_item(tree_get(variant->settings, "questions"), i)),
            .setup = choose_setup(reporter, variant, i),
            .precomputed = find_precomputed_key(variant, outline->id),
        };
        question->kind = question_kind_require(reporter, question->settings->position,
                                               outline->kind, setup->program);
        question->kind->derive(reporter, question);
        open_choices_settle(reporter, question);
        semantics_state_rules(reporter->arena, question, shares_rules);
        accept_read(reporter, question);
        question->prompt =
            translated_text(reporter->arena, question->settings, "prompt", question->prompt);
    }
}

static bool run_step(VariantBuilder *builder, void (*work)(void *context)) {
    Arena *arena = builder->reporter.arena;
    if (reporter_guard(arena, work, builder)) {
        return true;
    }
    const char *label = builder->variant->values.label;
    Diagnostic *error = builder->reporter.diagnostic;
    if (*label) {
        error->message = string_format(arena, "%s (with %s)", error->message, label);
    }
    return false;
}

static Variant *run_builder(Arena *arena, const Exercise *exercise, ParameterValues values,
                            void (*work)(void *context), Diagnostic *error) {
    VariantBuilder builder = {
        .reporter = {arena, error},
        .variant = ARENA_NEW(arena, Variant),
        .sources = ARENA_NEW(arena, SourceSet),
    };
    *builder.sources = (SourceSet){
        .arena = arena, .folder = exercise->folder, .exercise = exercise, .values = values};
    *builder.variant = (Variant){.exercise = exercise,
                                 .values = values,
                                 .setup = ARENA_NEW(arena, ProgramSetup),
                                 .sources = builder.sources};
    builder.variant->setup->arena = arena;
    LIST_APPEND(arena, &builder.variant->parts,
                (VariantPart){.variant = builder.variant, .max_score = exercise->max_score});
    return run_step(&builder, work) ? builder.variant : NULL;
}

Variant *variant_compile(Arena *arena, const Exercise *exercise, ParameterValues values,
                         Diagnostic *error) {
    return run_builder(arena, exercise, values, compile_program, error);
}

bool variant_derive(Variant *variant, Diagnostic *error) {
    VariantBuilder builder = {.reporter = {variant->setup->arena, error}, .variant = variant};
    return run_step(&builder, derive_keys);
}

static Variant *join_parts(Arena *arena, const Exercise *assignment, ParameterValues values,
                           Diagnostic *error) {
    Variant *whole = ARENA_NEW(arena, Variant);
    *whole =
        (Variant){.exercise = assignment,
                  .values = values,
                  .title = translations_title(arena, assignment),
                  .description = translated_text(arena, assignment->tree, "description", NULL)};
    StringList codes = {0};
    for (size_t i = 0; i < assignment->parts.count; i++) {
        const Part *part = &assignment->parts.items[i];
        const Variant *variant = variant_build(
            arena, part->exercise, parameter_values_of_part(arena, part, &values), error);
        if (!variant) {
            return NULL;
        }
        LIST_APPEND(arena, &whole->parts,
                    (VariantPart){part->id, variant, part->first_question, part->max_score});
        LIST_APPEND(arena, &codes, variant->code);
        for (size_t j = 0; j < variant->questions.count; j++) {
            const QuestionOutline *outline = &assignment->questions.items[part->first_question + j];
            Question question = variant->questions.items[j];
            question.id = outline->id;
            question.points = outline->points;
            LIST_APPEND(arena, &whole->questions, question);
        }
    }
    whole->code = handout_code_join(arena, codes);
    return whole;
}

Variant *variant_build(Arena *arena, const Exercise *exercise, ParameterValues values,
                       Diagnostic *error) {
    if (exercise->parts.count > 0) {
        return join_parts(arena, exercise, values, error);
    }
    Variant *variant = variant_compile(arena, exercise, values, error);
    return variant && variant_derive(variant, error) ? variant : NULL;
}

ProgramSetup *variant_prepare_setup(Arena *arena, const Exercise *exercise, ParameterValues values,
                                    Diagnostic *error) {
    const Variant *variant = run_builder(arena, exercise, values, prepare_setup, error);
    return variant ? variant->setup : NULL;
}

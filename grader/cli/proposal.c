#include "grader/cli/proposal.h"

#include "grader/base/words.h"
#include "grader/exercises/handout.h"
#include "grader/files/document.h"
#include "grader/files/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIED = 16,
    MOST_PARAMETERS = 4,
    MOST_DIGITS = 9,
    NEIGHBOURS = 4,     // on each side of a constant
    MOST_STEPS = 20000, // nobody follows a longer run by hand
    WORK_PERCENT = 160, // of the program's own calls, or the inverse of that
};

typedef struct Constant {
    const char *start; // in the program or the call
    size_t length;
    bool is_in_call;
    const char *name;
    StringList values;
} Constant;

typedef LIST_OF(Constant) ConstantList;

typedef struct Proposer {
    Arena *arena;
    ProgramSetup *setup;
    Folder folder;
    ProposalWriter *write;
    void *context;
    const RunResult *run;
    const char *key;
    Table inner_lines;  // those that run in a call of the program's functions
    SourceFile program; // that being tried
} Proposer;

Proposal proposal_fixed(const ProgramSetup *setup) {
    return (Proposal){setup->source->text, setup->compile_options.call, "", {0}};
}

static bool note_line(void *context, const Event *event, const Machine *machine) {
    (void)machine;
    Proposer *proposer = context;
    const size_t outer_depth = proposer->setup->compile_options.call ? 0 : 1;
    if (event->depth > outer_depth &&
        !table_get(&proposer->inner_lines, (const char *)&event->line, sizeof event->line)) {
        int *line = ARENA_NEW(proposer->arena, int);
        *line = event->line;
        table_put(&proposer->inner_lines, (const char *)line, sizeof *line, line);
    }
    return true;
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

// A number inside a comment changes no key, and so is dropped when it is tried.
static void find_constants(const Proposer *proposer, const char *text, bool is_call,
                           ConstantList *constants) {
    int line = 1;
    bool is_quoted = false;
    for (const char *at = text; *at; at++) {
        line += *at == '\n';
        is_quoted = *at != '\n' && is_quoted != (*at == '"');
        const size_t length = strspn(at, "0123456789");
        if (length > 0 && length <= MOST_DIGITS && *at != '0' && !is_quoted &&
            (at == text || (!is_word_byte(at[-1]) && at[-1] != '\'')) &&
            !is_word_byte(at[length]) &&
            (is_call || !table_get(&proposer->inner_lines, (const char *)&line, sizeof line))) {
            LIST_APPEND(proposer->arena, constants, (Constant){at, length, is_call, "n", {0}});
        }
        at += length > 0 ? length - 1 : 0;
    }
}

// That of `name = 4`, or else n, with a number after it if it is taken.
static const char *choose_name(const Proposer *proposer, const Constant *constant,
                               const StringList *taken) {
    const char *text = constant->is_in_call ? proposer->setup->compile_options.call
                                            : proposer->setup->source->text;
    const char *end = constant->start;
    bool is_assigned = false;
    while (end > text && strchr(" =", end[-1])) {
        is_assigned |= *--end == '=';
    }
    const char *start = end;
    while (start > text && parameter_name_length(start - 1) > 0) {
        start--;
    }
    const char *plain = is_assigned && start < end
                            ? string_copy(proposer->arena, start, (size_t)(end - start))
                            : "n";
    const char *name = plain;
    for (int number = 2; words_contain(taken, name); number++) {
        name = string_format(proposer->arena, "%s%d", plain, number);
    }
    return name;
}

// The constants are in the order of the text.
static const char *put_names(Arena *arena, const char *text, bool is_call,
                             const ConstantList *constants) {
    Text named = {.arena = arena};
    for (size_t i = 0; i < constants->count; i++) {
        const Constant *constant = &constants->items[i];
        if (constant->is_in_call == is_call) {
            text_append_bytes(&named, text, (size_t)(constant->start - text));
            text_printf(&named, "${%s}", constant->name);
            text = constant->start + constant->length;
        }
    }
    text_append(&named, text);
    return text_string(&named);
}

// If `is_stated`, the constants as they stand are the default.
static Proposal propose(const Proposer *proposer, const ConstantList *constants, bool is_stated) {
    Arena *arena = proposer->arena;
    Proposal proposal = proposal_fixed(proposer->setup);
    proposal.program = put_names(arena, proposal.program, false, constants);
    proposal.call = proposal.call ? put_names(arena, proposal.call, true, constants) : NULL;
    Text yaml = {.arena = arena};
    text_append(&yaml, "params:\n");
    for (size_t i = 0; i < constants->count; i++) {
        const Constant *constant = &constants->items[i];
        text_printf(&yaml, "  %s: {", constant->name);
        if (is_stated) {
            text_printf(&yaml, "default: %.*s, ", (int)constant->length, constant->start);
        }
        text_printf(&yaml, "choose: [%s]}\n", words_separate(arena, constant->values, ", "));
        LIST_APPEND(arena, &proposal.names, constant->name);
    }
    const uint64_t calls = proposer->run->calls;
    text_printf(&yaml, "require: {calls: [%" PRIu64 ", %" PRIu64 "]}\n",
                (calls * 100 + WORK_PERCENT - 1) / WORK_PERCENT, calls * WORK_PERCENT / 100);
    proposal.settings = text_string(&yaml);
    return proposal;
}

static const SourceFile *read_file(void *context, const char *path, const char **refusal) {
    const Proposer *proposer = context;
    return string_equal(path, proposer->program.name)
               ? &proposer->program
               : proposer->folder.read(proposer->folder.context, path, refusal);
}

// The default variant, or NULL if the exercise would be refused.
static const Variant *build(Proposer *proposer, const Proposal *proposal) {
    Arena *arena = proposer->arena;
    const char *yaml = proposer->write(proposer->context, proposal);
    const SourceFile *file = source_file_new(arena, "exercise.yaml", yaml, strlen(yaml));
    proposer->program = (SourceFile){path_name(proposer->setup->source->name), proposal->program,
                                     strlen(proposal->program)};
    Diagnostic ignored;
    const Tree *tree = document_parse(arena, file, &ignored);
    const Exercise *exercise =
        tree ? exercise_read(arena, "new", tree, (Folder){read_file, proposer}, &ignored) : NULL;
    return exercise
               ? variant_build(arena, exercise, parameter_values_default(arena, exercise), &ignored)
               : NULL;
}

static const char *write_key(Arena *arena, const Variant *variant) {
    Text key = {.arena = arena};
    handout_write_answers(&key, variant);
    return text_string(&key);
}

// It must change the key, and not by changing only the size of a frame.
static bool suits(Proposer *proposer, Constant constant, const char *value) {
    constant.values = (StringList){&value, 1, 1};
    const Proposal proposal = propose(proposer, &(ConstantList){&constant, 1, 1}, false);
    const Variant *variant = build(proposer, &proposal);
    if (!variant) {
        return false;
    }
    const RunResult *run = setup_run(proposer->arena, variant->setup);
    return (run->calls != proposer->run->calls ||
            run->max_stack_bytes == proposer->run->max_stack_bytes) &&
           !string_equal(write_key(proposer->arena, variant), proposer->key);
}

static void try_neighbours(Proposer *proposer, Constant *constant) {
    const long own = strtol(constant->start, NULL, 10);
    for (long number = own > NEIGHBOURS ? own - NEIGHBOURS : 1; number <= own + NEIGHBOURS;
         number++) {
        const char *value = string_format(proposer->arena, "%ld", number);
        if (number == own || suits(proposer, *constant, value)) {
            LIST_APPEND(proposer->arena, &constant->values, value);
        }
    }
}

Proposal proposal_make(Arena *arena, ProgramSetup *setup, Folder folder, ProposalWriter *write,
                       void *context) {
    Proposer proposer = {arena,
                         setup,
                         folder,
                         write,
                         context,
                         setup_run(arena, setup),
                         .inner_lines = {.arena = arena}};
    const Proposal fixed = proposal_fixed(setup);
    const Variant *variant =
        proposer.run->steps <= MOST_STEPS && strlen(fixed.program) == setup->source->length
            ? build(&proposer, &fixed)
            : NULL;
    if (!variant) {
        return fixed;
    }
    proposer.key = write_key(arena, variant);
    RunOptions options = setup->run_options;
    options.observer = note_line;
    options.observer_context = &proposer;
    options.events = EVENT_LINE;
    program_run(arena, setup->program, &options);
    ConstantList found = {0};
    if (fixed.call) {
        find_constants(&proposer, fixed.call, true, &found);
    }
    find_constants(&proposer, fixed.program, false, &found);
    ConstantList kept = {0};
    StringList names = {0};
    for (size_t i = 0; i < found.count && i < MOST_TRIED && kept.count < MOST_PARAMETERS; i++) {
        Constant *constant = &found.items[i];
        try_neighbours(&proposer, constant);
        if (constant->values.count > 1) {
            constant->name = choose_name(&proposer, constant, &names);
            LIST_APPEND(arena, &names, constant->name);
            LIST_APPEND(arena, &kept, *constant);
        }
    }
    return kept.count > 0 ? propose(&proposer, &kept, true) : fixed;
}

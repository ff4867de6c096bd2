#include "reference/swift/compile.h"

#include "reference/base/message.h"
#include "reference/swift/facts.h"
#include "reference/swift/generate/generator.h"
#include "reference/swift/library/library.h"
#include "reference/swift/run/runtime.h"

enum {
    FUNCTION_BYTES = 64,
    // Overloads inside one another take exponential work, so a short program gets less of it.
    LEAST_WORK = 5000000,
    WORK_A_BYTE = 200,
    MOST_WORK = 50000000,
};

static const SourceFile *text_file(Arena *arena, const char *name, const char *text) {
    return source_file_new(arena, name, string_duplicate(arena, text), strlen(text));
}

// The globals still get their values, but the call takes the place of the other top-level code.
static void start_at_call(const Reporter *reporter, const char *call, Module *module) {
    NodeList *statements = &module->main->body->items;
    size_t kept = 0;
    for (size_t i = 0; i < statements->count; i++) {
        if (statements->items[i]->kind == NODE_DECLARE) {
            statements->items[kept++] = statements->items[i];
        }
    }
    statements->count = kept;
    module->starts_at_call = true;
    module->main->flags |= IS_HIDDEN;
    swift_parse(reporter, text_file(reporter->arena, "call", call), 0, module);
}

static bool calls_main(const Node *statement) {
    return statement->kind == NODE_CALL && statement->left->kind == NODE_NAME &&
           string_equal(statement->left->name, "main") && !statement->items.count;
}

// Lessons often put their variables in a `func main()`, so as to have them on the stack.
static void find_own_main(Module *module) {
    const NodeList *statements = &module->main->body->items;
    bool only_calls = statements->count && calls_main(statements->items[statements->count - 1]);
    for (size_t i = 0; only_calls && i + 1 < statements->count; i++) {
        only_calls = statements->items[i]->kind == NODE_DECLARE;
    }
    for (size_t i = 0; only_calls && i < module->declarations.count; i++) {
        Declaration *function = module->declarations.items[i];
        if (function->kind == DECLARATION_FUNCTION && string_equal(function->name, "main")) {
            module->own_main = function;
            module->main->flags |= IS_HIDDEN;
        }
    }
}

static Module *parse_module(const Reporter *reporter, const SourceFile *source, const char *call) {
    Module *module = ARENA_NEW(reporter->arena, Module);
    swift_parse(reporter, source, 0, module);
    find_own_main(module);
    if (call) {
        start_at_call(reporter, call, module);
    }
    swift_add_library(reporter, module);
    return module;
}

static uint64_t place_statics(const Reporter *reporter, Program *program, Executable *executable,
                              Region region) {
    const SwiftCode *code = executable->code;
    StaticImage *images = (StaticImage *)executable->images;
    uint64_t end = executable->regions[region].start;
    for (size_t i = 0; i < program->statics.count; i++) {
        Variable *variable = program->statics.items[i];
        if (variable->region == region) {
            variable->address = align_up(end, WORD_BYTES);
            images[i] = (StaticImage){.size = type_size(variable->type),
                                      .bytes = (const uint8_t *)code->statics.items[i].text};
            end = variable->address + images[i].size;
        }
        if (end > ADDRESS_HEAP / 2) {
            report_error(reporter, variable->position, "the globals are too large");
        }
    }
    return end;
}

static bool locate(Arena *arena, const Program *program, const RunOptions *options,
                   const char *name, const Moment *moment, Location *location,
                   const char **problem) {
    SwiftThing thing;
    const bool is_found = swift_find(arena, program, options, name, moment, &thing, problem);
    *location = thing.location;
    return is_found;
}

static void lay_out_memory(const Reporter *reporter, Program *program, const SwiftCode *code) {
    Executable *executable = ARENA_NEW(reporter->arena, Executable);
    *executable =
        (Executable){.engine = &swift_engine,
                     .code = code,
                     .locate = locate,
                     .images = ARENA_ARRAY(reporter->arena, StaticImage, program->statics.count)};
    for (size_t i = 0; i < program->functions.count; i++) {
        program->functions.items[i]->address = ADDRESS_CODE + i * FUNCTION_BYTES;
    }
    Extent *regions = executable->regions;
    regions[REGION_CODE] =
        (Extent){ADDRESS_CODE, ADDRESS_CODE + program->functions.count * FUNCTION_BYTES};
    for (Region region = REGION_RODATA; region <= REGION_BSS; region++) {
        regions[region].start = align_up(regions[region - 1].end + 1, PAGE_SIZE_IN_BYTES);
        regions[region].end = place_statics(reporter, program, executable, region);
    }
    program->executable = executable;
}

// `asked` is an alias whose layout is wanted, or NULL.
static const Program *compile_module(const Reporter *reporter, const SourceFile *source,
                                     Module *module, unsigned choice, const Declaration *asked,
                                     const Layout **layout) {
    Arena *arena = reporter->arena;
    const SourcePosition whole = {.file = source};
    const Table empty = {.arena = arena};
    const uint64_t work = LEAST_WORK + (uint64_t)WORK_A_BYTE * source->length;
    Checker checker = {.reporter = reporter,
                       .arena = arena,
                       .module = module,
                       .names = {empty, empty},
                       .operators = empty,
                       .associated_names = empty,
                       .most_work = work < MOST_WORK ? work : MOST_WORK,
                       .position = whole};
    swift_check_module(&checker);

    SwiftCode *code = ARENA_NEW(arena, SwiftCode);
    // The module's name, which print can show, depends on how the compiler is run.
    *code =
        (SwiftCode){.module = module, .module_name = choice ? "module" : "main", .choice = choice};
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.source = source,
                         .convention = convention_default(),
                         .markers = module->markers,
                         .language = &swift_language};
    LIST_APPEND(arena, &program->rules,
                SAY(arena, "This is unoptimised Swift (-Onone) on a 64-bit machine."));
    if (module->tests_platform) {
        const char *rule = SAY(arena, "`#if` and `#available` see Swift 6.0, in language mode 5, "
                                      "on x86-64 Linux, with no flags set.");
        LIST_APPEND(arena, &program->rules, rule);
    }
    Generator generator = {.reporter = reporter,
                           .arena = arena,
                           .checker = &checker,
                           .program = program,
                           .code = code,
                           .layouts = empty,
                           .routines = empty,
                           .functions = empty,
                           .statics = empty,
                           .selector_indices = empty,
                           .position = whole};
    if (asked) {
        *layout = swift_layout(&generator, asked->type);
    }
    swift_generate_all(&generator);
    swift_add_tables(&generator);
    program->main = module->starts_at_call ? NULL : program_find_function(program, "main");
    lay_out_memory(reporter, program, code);
    return program;
}

const Program *swift_compile(const Reporter *reporter, const SourceFile *source,
                             const CompileOptions *options) {
    if (options->convention != convention_default() || options->alteration ||
        options->right_to_left) {
        report_error(reporter, (SourcePosition){.file = source},
                     "a Swift program has no choice of calling convention or order of evaluation");
    }
    return compile_module(reporter, source, parse_module(reporter, source, options->call),
                          options->open_choice, NULL, NULL);
}

const Program *swift_compile_type(const Reporter *reporter, const SourceFile *source,
                                  const char *type, const Layout **layout) {
    Module *module = parse_module(reporter, source, NULL);
    const size_t index = module->declarations.count;
    const char *alias = string_format(reporter->arena, "typealias `$asked` = %s", type);
    swift_parse(reporter, text_file(reporter->arena, "type", alias), 0, module);
    const Declaration *asked = module->declarations.items[index];
    if (asked->written->kind != NODE_TUPLE) {
        report_error(reporter, asked->position, "this is not a type");
    }
    return compile_module(reporter, source, module, 0, asked, layout);
}

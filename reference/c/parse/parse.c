#include "reference/c/parse/parse.h"

#include "reference/c/parse/declarations/declarations.h"
#include "reference/c/parse/declarations/linkage.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/expressions/operators.h"
#include "reference/c/parse/types.h"

#include <stdlib.h>

static Symbol *find_main(const Parser *parser) {
    Entity *entity = table_get_string(&parser->linked, "main");
    if (!entity || entity->symbol.kind != SYMBOL_FUNCTION || !entity->is_defined) {
        const Token *last = parser->token - (parser->token != parser->first);
        PARSER_FAIL(parser, last->position,
                    "there is no function main; add one, or name a call to start with, such as "
                    "--call 'f(6)'");
    }
    return &entity->symbol;
}

static Expression *call_main(Parser *parser, Symbol *main_function) {
    static const char *const providers[] = {"__argument_count", "__arguments", "__environment"};
    const SourcePosition position = main_function->position;
    if (main_function->parameter_count > COUNT_OF(providers)) {
        PARSER_FAIL(parser, position, "main can have at most three parameters");
    }
    ExpressionList arguments = {0};
    for (size_t i = 0; i < main_function->parameter_count; i++) {
        if (main_function->variables.items[i]->passing != PASSING_VALUE) {
            PARSER_FAIL(parser, position, "a parameter of main cannot be a reference");
        }
        Expression *argument = node_convert_checked(
            parser, linkage_call_library(parser, providers[i], NULL, position),
            main_function->type->parameters[i], "what is passed to this parameter of main");
        LIST_APPEND(parser->arena, &arguments, argument);
    }
    return operator_call(parser, node_symbol(parser, main_function, position), arguments);
}

static Expression *parse_given_call(Parser *parser, const TokenList *call) {
    parser_turn_to(parser, call);
    parser->body->marker_token = call->items;
    Expression *value = node_decay(parser, parse_expression(parser));
    parser_accept(parser, ";");
    if (parser->token->kind != TOKEN_END) {
        parser_fail_expected(parser, "the end of the call");
    }
    return value;
}

typedef struct Hook {
    uint32_t priority;
    Symbol *function;
} Hook;

static int compare_hooks(const void *left_item, const void *right_item) {
    const Hook *left = left_item;
    const Hook *right = right_item;
    return left->priority != right->priority
               ? (int)left->priority - (int)right->priority
               : (int)left->function->index - (int)right->function->index;
}

// Constructors run by priority, and then in the order of their definitions. Destructors are given
// to atexit in that order, ahead of all else, so they run last and backwards.
static void add_hooks(Parser *parser, bool are_destructors) {
    const SymbolList *functions = &parser->shared->unit->functions;
    LIST_OF(Hook) hooks = {0};
    for (size_t i = 0; i < functions->count; i++) {
        const Entity *entity = entity_of(functions->items[i]);
        const uint32_t priority = are_destructors ? entity->destructor : entity->constructor;
        if (priority) {
            LIST_APPEND(parser->arena, &hooks, (Hook){priority, functions->items[i]});
        }
    }
    if (hooks.items) {
        qsort(hooks.items, hooks.count, sizeof *hooks.items, compare_hooks);
    }
    for (size_t i = 0; i < hooks.count; i++) {
        const SourcePosition position = hooks.items[i].function->position;
        Expression *function = node_symbol(parser, hooks.items[i].function, position);
        body_add_expression(parser,
                            are_destructors
                                ? linkage_call_library(parser, "atexit", function, position)
                                : operator_call(parser, function, (ExpressionList){0}),
                            position);
    }
}

// The one object of the library that programs declare for themselves.
static void provide_environ(Parser *parser) {
    Entity *entity = table_get_string(&parser->linked, "environ");
    if (!entity || entity->is_listed || !entity->first_use ||
        entity->symbol.kind != SYMBOL_STATIC || entity->symbol.type->kind != TYPE_POINTER) {
        return;
    }
    const SourcePosition position = entity->symbol.position;
    entity_list(parser, entity);
    Expression *variable = node_symbol(parser, &entity->symbol, position);
    Expression *value = linkage_call_library(parser, "__environment", NULL, position);
    body_add_expression(parser, operator_assign(parser, entity->first_use, variable, value),
                        position);
}

static void define_start(Parser *parser, const TokenList *call) {
    Unit *unit = parser->shared->unit;
    Symbol *main_function = call->count > 0 ? NULL : find_main(parser);
    const SourcePosition position = main_function ? main_function->position : call->items->position;
    const Type *type = types_copy(
        parser,
        &(Type){.kind = TYPE_FUNCTION, .target = types_void(parser), .has_prototype = true});
    Entity *start = entity_new(parser, SYMBOL_FUNCTION, "__start", type, position);
    start->symbol.is_library = true;
    entity_list(parser, start);

    Body body;
    body_begin(parser, &body, &start->symbol, parser->token);
    provide_environ(parser);
    add_hooks(parser, true);
    add_hooks(parser, false);
    Expression *status =
        main_function ? call_main(parser, main_function) : parse_given_call(parser, call);
    if (!main_function || !type_is_integer(status->type)) {
        body_add_expression(parser, status, position);
        status = node_integer(parser, types_int(parser), 0, position);
    }
    // Compiling exit, which runs the handlers, takes as long as compiling a small program.
    const char *end =
        table_get_string(&parser->shared->library_symbols, "atexit") ? "exit" : "_Exit";
    body_add_expression(parser, linkage_call_library(parser, end, status, position), position);
    body_end(parser, position);
    unit->main = main_function;
    unit->start = &start->symbol;
}

// A typedef may have named a struct that was never defined.
static void drop_incomplete_records(NamedTypeList *records) {
    size_t kept = 0;
    for (size_t i = 0; i < records->count; i++) {
        if (types_is_complete(records->items[i].type)) {
            records->items[kept++] = records->items[i];
        }
    }
    records->count = kept;
}

const Unit *c_parse(const Reporter *reporter, const Preprocessed *tokens,
                    const Convention *convention, const Semantics *semantics) {
    Arena *arena = reporter->arena;
    const Table empty = {.arena = arena};
    SharedParsing *shared = ARENA_NEW(arena, SharedParsing);
    *shared = (SharedParsing){.unit = ARENA_NEW(arena, Unit),
                              .semantics = semantics,
                              .program_tokens = tokens->program.items,
                              .free_names = empty,
                              .predeclared = empty,
                              .library_symbols = empty,
                              .library_tags = empty,
                              .own_definitions = empty,
                              .strings = empty};
    Parser parser = {
        .reporter = reporter, .arena = arena, .convention = convention, .shared = shared};
    shared->unit->word_size = convention->word_size;
    types_set_up(&parser);
    names_predeclare_types(&parser);

    parser_start(&parser, &tokens->program);
    linkage_scan_definitions(&parser);
    parse_file(&parser);
    define_start(&parser, &tokens->call);
    linkage_finish(&parser);
    drop_incomplete_records(&shared->unit->records);
    return shared->unit;
}

#include "reference/c/parse/parse.h"

#include "reference/c/parse/declarations.h"
#include "reference/c/parse/expressions.h"
#include "reference/c/parse/linkage.h"
#include "reference/c/parse/nodes.h"
#include "reference/c/parse/operators.h"
#include "reference/c/parse/types.h"

static Symbol *find_main(const Parser *parser) {
    Entity *entity = table_get(&parser->linked, "main", strlen("main"));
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
        Expression *argument = node_convert_checked(
            parser, linkage_call_library(parser, providers[i], NULL, position),
            main_function->type->parameters[i], "what is passed to this parameter of main");
        LIST_APPEND(parser->arena, &arguments, argument);
    }
    return operator_call(parser, node_symbol(parser, main_function, position), arguments);
}

static Expression *parse_given_call(Parser *parser, const TokenList *call) {
    parser->first = parser->token = parser->body->marker_token = call->items;
    Expression *value = node_decay(parser, parse_expression(parser));
    parser_accept(parser, ";");
    if (parser->token->kind != TOKEN_END) {
        parser_fail_expected(parser, "the end of the call");
    }
    return value;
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
    Expression *status =
        main_function ? call_main(parser, main_function) : parse_given_call(parser, call);
    if (!main_function || !type_is_integer(status->type)) {
        body_add_expression(parser, status, position);
        status = node_integer(parser, types_int(parser), 0, position);
    }
    body_add_expression(parser, linkage_call_library(parser, "exit", status, position), position);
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
                    const Convention *convention) {
    Arena *arena = reporter->arena;
    const Table empty = {.arena = arena};
    Translation *shared = ARENA_NEW(arena, Translation);
    *shared = (Translation){.unit = ARENA_NEW(arena, Unit),
                            .keywords = empty,
                            .predeclared = empty,
                            .library_symbols = empty,
                            .library_tags = empty,
                            .own_definitions = empty,
                            .strings = empty};
    Parser parser = {
        .reporter = reporter, .arena = arena, .convention = convention, .shared = shared};
    parser_add_keywords(shared);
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

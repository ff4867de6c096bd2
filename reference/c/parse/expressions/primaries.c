// Names, literals and the other expressions that hold no operator.
#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/declarations/free_names.h"
#include "reference/c/parse/declarations/linkage.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/statements/statements.h"
#include "reference/c/parse/types.h"
#include "reference/c/preprocess/literal.h"

static Expression *parse_scalar_literal(Parser *parser) {
    const Token *token = parser_advance(parser);
    const ScalarLiteral literal =
        literal_scalar(parser->reporter, &parser->convention->model, token);
    const Type *type = types_basic(parser, literal.kind, literal.is_unsigned);
    parser->shared->unit->named_kinds |=
        parser->entry || type->kind == TYPE_DOUBLE ? 0 : 1U << type->kind;
    return type_is_floating(type) ? node_floating(parser, type, literal.real, token->position)
                                  : node_integer(parser, type, literal.bits, token->position);
}

static Symbol *new_literal(Parser *parser, const char *name, const Type *type, const void *bytes,
                           SourcePosition position) {
    Symbol *symbol = &entity_new(parser, SYMBOL_STATIC, name, type, position)->symbol;
    symbol->is_literal = true;
    symbol->size = type_size(type);
    symbol->bytes = bytes;
    return symbol;
}

// Equal literals are one object, as they are in gcc.
Expression *parse_string(Parser *parser) {
    if (parser->token->kind != TOKEN_STRING) {
        parser_fail_expected(parser, "a string");
    }
    const Token *first = parser->token;
    Text spelling = {.arena = parser->arena};
    while (parser->token->kind == TOKEN_STRING) {
        text_append(&spelling, spelling.length ? " " : "");
        text_append(&spelling, parser_advance(parser)->text);
    }
    const StringLiteral literal = literal_string(parser->reporter, &parser->convention->model,
                                                 first, (size_t)(parser->token - first));
    const Type *element = literal.element_kind == TYPE_CHAR
                              ? types_char(parser)
                              : types_basic(parser, literal.element_kind, literal.is_unsigned);
    const Type *type = types_array(parser, element, (int64_t)literal.length, first->position);
    const char *key = (const char *)literal.bytes;
    Table *strings = &parser->shared->strings;
    Symbol *symbol = parser->entry ? NULL : table_get(strings, key, type_size(type));
    if (!symbol || !types_compatible(symbol->type, type)) {
        symbol = new_literal(parser, text_string(&spelling), type, key, first->position);
        if (!parser->entry) {
            table_put(strings, key, type_size(type), symbol);
        }
    }
    return node_symbol(parser, symbol, first->position);
}

static Expression *parse_function_name(Parser *parser) {
    const Token *token = parser_advance(parser);
    Body *body = parser->body;
    Symbol *symbol = body ? body->name_literal : NULL;
    if (!symbol) {
        const char *name = body ? body->function->name : "";
        const Type *element = types_qualified(parser, types_char(parser), QUALIFIER_CONST);
        const Type *type = types_array(parser, element, (int64_t)strlen(name) + 1, token->position);
        symbol = new_literal(parser, "__func__", type, name, token->position);
    }
    if (body) {
        body->name_literal = symbol;
    }
    return node_symbol(parser, symbol, token->position);
}

static Expression *parse_name(Parser *parser) {
    const Binding *binding = names_find(parser, NAMES_ORDINARY, parser->token);
    if (binding && binding->kind == BINDING_TYPE) {
        PARSER_FAIL(parser, parser->token->position, "expected a value, but '%s' is a type",
                    parser->token->text);
    }
    Expression *builtin =
        !binding || binding->kind == BINDING_LIBRARY ? parse_builtin(parser) : NULL;
    if (builtin) {
        return builtin;
    }
    const Token *name = parser_advance(parser);
    if (binding && binding->kind == BINDING_CONSTANT) {
        return node_integer(parser, binding->type, binding->value, name->position);
    }
    const bool is_declared = binding && binding->kind == BINDING_SYMBOL;
    Entity *entity = is_declared ? binding->entity : binding ? NULL : free_name_find(parser, name);
    entity = entity ? entity : linkage_find_undeclared(parser, name);
    if (!parser->entry && parser->body && !parser->prototype_depth &&
        entity->symbol.kind != SYMBOL_FUNCTION) {
        LIST_APPEND(parser->arena, &parser->shared->unit->uses,
                    (SymbolUse){&entity->symbol, parser->body->function, name->position});
    }
    entity->is_mentioned = true;
    if (!entity->first_use && !parser->unevaluated_depth) {
        entity->first_use = name;
    }
    return NODE(parser, EXPRESSION_SYMBOL, is_declared ? binding->type : entity->symbol.type,
                name->position, .symbol = &entity->symbol);
}

typedef struct Selection {
    const Type *wanted;
    LIST_OF(const Type *) types;
    Expression *match;
    Expression *fallback;
} Selection;

// association = (type-name | "default") ":" assignment
static void parse_association(Parser *parser, Selection *selection) {
    const SourcePosition position = parser->token->position;
    if (parser_accept_keyword(parser, KEYWORD_DEFAULT)) {
        if (selection->fallback) {
            PARSER_FAIL(parser, position, "this _Generic already has a default");
        }
        parser_expect(parser, ":");
        selection->fallback = parse_skippable(parser, parse_assignment, selection->match != NULL);
        return;
    }
    const Type *type = parse_type_name(parser);
    if (!types_is_complete(type) || types_is_variably_modified(type)) {
        PARSER_FAIL(parser, position, "_Generic cannot choose by '%s', which has no fixed size",
                    types_name(parser, type));
    }
    for (size_t i = 0; i < selection->types.count; i++) {
        if (types_compatible(type, selection->types.items[i])) {
            PARSER_FAIL(parser, position, "this _Generic already has a choice for '%s'",
                        types_name(parser, type));
        }
    }
    LIST_APPEND(parser->arena, &selection->types, type);
    parser_expect(parser, ":");
    const bool matches = types_compatible(type, selection->wanted);
    Expression *value = parse_skippable(parser, parse_assignment, !matches);
    selection->match = matches ? value : selection->match;
}

// "_Generic" "(" assignment ("," association)+ ")"
static Expression *parse_generic(Parser *parser) {
    const Token *keyword = parser_advance(parser);
    parser_expect(parser, "(");
    const Expression *subject = node_decay(parser, parse_skippable(parser, parse_assignment, true));
    Selection selection = {.wanted = types_unqualified(parser, subject->type)};
    parser_expect(parser, ",");
    do {
        parse_association(parser, &selection);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")");
    if (!selection.match && !selection.fallback) {
        PARSER_FAIL(parser, keyword->position, "this _Generic has no choice for '%s'",
                    types_name(parser, selection.wanted));
    }
    return selection.match ? selection.match : selection.fallback;
}

// primary = name | number | character | string+ | generic | "(" (expression | block) ")"
Expression *parse_primary(Parser *parser) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_CHARACTER) {
        return parse_scalar_literal(parser);
    }
    if (token->kind == TOKEN_STRING) {
        return parse_string(parser);
    }
    if (parser_accept(parser, "(")) {
        Expression *inner = parse_skippable(
            parser, parser_at(parser, "{") ? parse_statement_expression : parse_expression, false);
        parser_expect(parser, ")");
        return inner;
    }
    if (parser_is_name(token)) {
        return parse_name(parser);
    }
    switch (parser_keyword(parser, token)) {
    case KEYWORD_GENERIC:
        return parse_generic(parser);
    case KEYWORD_FUNCTION_NAME:
        return parse_function_name(parser);
    default:
        parser_fail_expected(parser, "an expression");
    }
}

#include "reference/c/parse/declarations/declarations.h"

#include "reference/c/parse/declarations/initialisers.h"
#include "reference/c/parse/declarations/linkage.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/expressions/operators.h"
#include "reference/c/parse/types.h"

void declaration_list_record(Parser *parser, const Token *token, const char *name,
                             const Type *type) {
    if (!parser_is_in_library(parser, token)) {
        LIST_APPEND(parser->arena, &parser->shared->unit->records, (NamedType){name, type});
    }
}

// "_Static_assert" "(" constant ("," string)? ")" ";"
bool parse_static_assertion(Parser *parser) {
    const SourcePosition position = parser->token->position;
    if (!parser_accept_keyword(parser, KEYWORD_STATIC_ASSERT)) {
        return false;
    }
    parser_expect(parser, "(");
    const bool holds = node_is_true(parse_integer_constant(parser, "a static assertion"));
    const char *reason = "";
    if (parser_accept(parser, ",")) {
        reason = parse_string(parser)->symbol->name;
    }
    parser_expect(parser, ")");
    parser_expect(parser, ";");
    if (!holds) {
        PARSER_FAIL(parser, position, "this static assertion fails%s%s", *reason ? ": " : "",
                    reason);
    }
    return true;
}

static void refuse_initialiser(const Parser *parser, const Token *name, const char *reason) {
    if (parser_at(parser, "=")) {
        PARSER_FAIL(parser, name->position, "'%s' cannot have an initialiser, as it is %s",
                    name->text, reason);
    }
}

static void guard_variably_modified(Parser *parser, const Declarator *declarator) {
    if (types_is_variably_modified(declarator->type)) {
        body_raise_barrier(parser,
                           string_format(parser->arena,
                                         "the scope of '%s', whose type has a variable size",
                                         declarator->name->text));
    }
}

static void declare_typedef(Parser *parser, const Specifiers *specifiers,
                            const Declarator *declarator) {
    const Token *name = declarator->name;
    refuse_initialiser(parser, name, "a type");
    if (specifiers->alignas_alignment) {
        PARSER_FAIL(parser, name->position, "a typedef cannot have _Alignas");
    }
    const Binding *earlier = names_find_in_scope(parser, NAMES_ORDINARY, name);
    if (earlier && earlier->kind == BINDING_TYPE && !types_is_variably_modified(earlier->type) &&
        types_compatible(earlier->type, declarator->type) &&
        types_is_complete(earlier->type) == types_is_complete(declarator->type)) {
        return;
    }
    Type *type = types_copy(parser, declarator->type);
    type->alias = name->text;
    if (declarator->attributes.alignment) {
        type->alignment = declarator->attributes.alignment;
    }
    names_bind(parser, NAMES_ORDINARY, name, BINDING_TYPE, type);
    guard_variably_modified(parser, declarator);
    if (type_is_record(type)) {
        declaration_list_record(parser, name, name->text, type);
    }
}

// An initialiser may yet give an array its length.
static void require_size(const Parser *parser, const Declarator *declarator) {
    const Type *type = declarator->type;
    const Token *name = declarator->name;
    if (types_is_unbounded_array(type) && !parser_at(parser, "=")) {
        PARSER_FAIL(parser, name->position, "the array '%s' needs a length or an initialiser",
                    name->text);
    }
    if (!types_is_complete(type) && type->kind != TYPE_ARRAY) {
        PARSER_FAIL(parser, name->position, "'%s' cannot have type '%s', which has no size%s",
                    name->text, types_name(parser, type),
                    type->kind == TYPE_VOID ? "" : " as it is not defined yet");
    }
}

// Reads "=" and an initialiser, if they come next and `given` is not there in their place.
static Initialiser *parse_value_of(Parser *parser, Binding *binding, Expression *given) {
    Entity *entity = binding->entity;
    Initialiser *initialiser;
    if (given) {
        initialiser = initialiser_of_value(parser, binding->type, given);
    } else if (parser_accept(parser, "=")) {
        initialiser = parse_initialiser(parser, entity);
    } else {
        return NULL;
    }
    binding->type = entity->symbol.type;
    initialiser_apply(parser, entity, initialiser);
    return initialiser;
}

static void ask_alignment(const Parser *parser, Symbol *symbol, const Specifiers *specifiers,
                          const Declarator *declarator) {
    const uint64_t alignment = declarator_alignment(parser, specifiers, declarator);
    if (alignment > symbol->alignment && alignment > type_alignment(symbol->type)) {
        symbol->alignment = alignment;
    }
}

static void add_cleanup(Parser *parser, const Token *name, Symbol *variable) {
    const Token *resume = parser->token;
    parser->token = name;
    Expression *function = parse_primary(parser);
    parser->token = resume;
    if (function->type->kind != TYPE_FUNCTION) {
        PARSER_FAIL(parser, name->position, "'%s' is not a function", name->text);
    }
    ExpressionList arguments = {0};
    LIST_APPEND(parser->arena, &arguments,
                node_address(parser, node_symbol(parser, variable, name->position), variable->type,
                             name->position));
    body_open_remainder(parser, variable->position);
    Expression *call = operator_call(parser, function, arguments);
    call->is_cleanup = true;
    parser->body->block->scope->cleanup = call;
    body_raise_barrier(
        parser,
        string_format(parser->arena, "the scope of '%s', which has a cleanup", variable->name));
}

static void declare_local(Parser *parser, const Specifiers *specifiers,
                          const Declarator *declarator, Expression *given) {
    const Token *name = declarator->name;
    const Type *type = declarator->type;
    const bool is_static = specifiers->storage == KEYWORD_STATIC;
    require_size(parser, declarator);
    if (types_is_sized_at_run_time(type)) {
        refuse_initialiser(parser, name, "an array whose length is not a constant");
        if (is_static) {
            PARSER_FAIL(parser, name->position, "a static array's length must be a constant");
        }
        body_open_remainder(parser, name->position);
    }
    guard_variably_modified(parser, declarator);
    Binding *binding = names_bind(parser, NAMES_ORDINARY, name, BINDING_SYMBOL, type);
    Entity *entity = binding->entity = entity_new(
        parser, is_static ? SYMBOL_STATIC : SYMBOL_AUTOMATIC, name->text, type, name->position);
    entity->is_register = specifiers->storage == KEYWORD_REGISTER;
    ask_alignment(parser, &entity->symbol, specifiers, declarator);
    if (is_static) {
        entity->symbol.size = type_size(type);
        entity_list(parser, entity);
        parse_value_of(parser, binding, given);
        return;
    }
    body_add_variable(parser, &entity->symbol);
    Statement *statement = body_new_statement(parser, STATEMENT_DECLARATION, name->position);
    statement->symbol = &entity->symbol;
    statement->initialiser = parse_value_of(parser, binding, given);
    body_add(parser, statement);
    if (declarator->attributes.cleanup) {
        add_cleanup(parser, declarator->attributes.cleanup, &entity->symbol);
    }
}

static void declare_global(Parser *parser, const Specifiers *specifiers,
                           const Declarator *declarator, Expression *given) {
    const Token *name = declarator->name;
    if (!names_at_file_scope(parser)) {
        refuse_initialiser(parser, name, "extern");
    }
    const bool has_value = given || parser_at(parser, "=");
    const bool defines = has_value || specifiers->storage != KEYWORD_EXTERN;
    Binding *binding = linkage_declare(parser, specifiers, name, declarator->type, defines);
    Entity *entity = binding->entity;
    if (!entity) {
        return;
    }
    ask_alignment(parser, &entity->symbol, specifiers, declarator);
    if (has_value) {
        require_size(parser, declarator);
        linkage_define(parser, entity, name);
        parse_value_of(parser, binding, given);
    } else if (defines && !entity->is_listed) {
        entity->symbol.position = name->position;
        entity_list(parser, entity);
    }
}

void declaration_mark_function(Entity *function, const Attributes *attributes) {
    if (attributes->constructor) {
        function->constructor = attributes->constructor;
    }
    if (attributes->destructor) {
        function->destructor = attributes->destructor;
    }
    function->symbol.alignment = larger(attributes->alignment, function->symbol.alignment);
}

static void declare_function(Parser *parser, const Specifiers *specifiers,
                             const Declarator *declarator) {
    const Token *name = declarator->name;
    refuse_initialiser(parser, name, "a function");
    const Keyword storage = specifiers->storage;
    if (storage == KEYWORD_AUTO) {
        declare_nested_function(parser, specifiers, declarator);
        return;
    }
    if (parser->body && storage && storage != KEYWORD_EXTERN) {
        PARSER_FAIL(parser, name->position,
                    "a function that is declared inside another can only be extern or auto");
    }
    Entity *entity = linkage_declare(parser, specifiers, name, declarator->type, false)->entity;
    if (entity) {
        declaration_mark_function(entity, &declarator->attributes);
    }
}

// "__auto_type" name "=" assignment
static Expression *parse_deducing_value(Parser *parser, const Specifiers *specifiers,
                                        Declarator *declarator) {
    if (declarator->type != specifiers->type || specifiers->storage == KEYWORD_TYPEDEF) {
        PARSER_FAIL(parser, declarator->position, "__auto_type can declare only a plain variable");
    }
    parser_expect(parser, "=");
    Expression *value = node_value(parser, parse_assignment(parser));
    declarator->type = types_qualified(parser, types_unqualified(parser, value->type),
                                       specifiers->type->qualifiers);
    types_check_complexity(parser, declarator->type, declarator->position);
    return value;
}

static void declare(Parser *parser, const Specifiers *specifiers, Declarator *declarator,
                    DeclarationPlace place) {
    Expression *given =
        specifiers->is_deduced ? parse_deducing_value(parser, specifiers, declarator) : NULL;
    const Keyword storage = specifiers->storage;
    const bool is_function = declarator->type->kind == TYPE_FUNCTION;
    if (place == DECLARATION_IN_FOR && (is_function || (storage && storage < KEYWORD_AUTO))) {
        PARSER_FAIL(parser, declarator->position, "a for loop can declare only plain variables");
    }
    if (specifiers->alignas_alignment && (is_function || storage == KEYWORD_REGISTER)) {
        PARSER_FAIL(parser, declarator->position, "a %s cannot have _Alignas",
                    is_function ? "function" : "register variable");
    }
    if (storage == KEYWORD_TYPEDEF) {
        declare_typedef(parser, specifiers, declarator);
    } else if (is_function) {
        declare_function(parser, specifiers, declarator);
    } else if (place == DECLARATION_IN_FILE || storage == KEYWORD_EXTERN) {
        declare_global(parser, specifiers, declarator, given);
    } else {
        declare_local(parser, specifiers, declarator, given);
    }
}

static bool at_function_body(const Parser *parser, const Declarator *declarator) {
    if (!declarator->parameters) {
        return false;
    }
    const Token *first = declarator->parameters + 1;
    const bool is_old_style = parser_is_name(first) && !names_typedef(parser, first);
    return parser_at(parser, "{") || (is_old_style && specifiers_start_at(parser, parser->token));
}

static void check_file_scope_start(const Parser *parser, const Token *start,
                                   const Specifiers *specifiers) {
    if (specifiers->storage == KEYWORD_AUTO || specifiers->storage == KEYWORD_REGISTER) {
        PARSER_FAIL(parser, start->position,
                    "auto and register can be used only inside a function");
    }
    if (parser->token != start) {
        return;
    }
    const Token *inside = token_spells(start + 1, "(") ? start + 2 : start;
    const bool is_call = inside != start && inside->kind != TOKEN_IDENTIFIER &&
                         inside->kind != TOKEN_PUNCTUATOR && inside->kind != TOKEN_END;
    const Keyword keyword = parser_keyword(parser, start);
    if (keyword != KEYWORD_ASM && (is_call || keyword >= KEYWORD_IF)) {
        PARSER_FAIL(parser, start->position, "a statement must be inside a function");
    }
    if (start->kind == TOKEN_NUMBER) {
        PARSER_FAIL(parser, start->position,
                    "a number cannot start a declaration; if these are line numbers, remove them");
    }
    if (!parser_is_name(start) && !parser_at(parser, "*") && !parser_at(parser, "(")) {
        parser_fail_expected(parser, "a declaration or a function");
    }
}

// declaration = specifiers (init-declarator ("," init-declarator)*)? ";"
//             | specifiers declarator function-body | static-assertion
void parse_declaration(Parser *parser, DeclarationPlace place) {
    while (parser_accept_keyword(parser, KEYWORD_EXTENSION)) {
    }
    if (parse_static_assertion(parser)) {
        return;
    }
    const Token *start = parser->token;
    const size_t size_mark = parser->pending_sizes.count;
    const Specifiers specifiers = parse_specifiers(parser);
    if (place == DECLARATION_IN_FILE) {
        check_file_scope_start(parser, start, &specifiers);
    }
    body_add_sizes(parser, size_mark);
    if (parser_accept(parser, ";")) {
        if (specifiers.has_function_specifier) {
            PARSER_FAIL(parser, start->position,
                        "inline and _Noreturn need a function to apply to");
        }
        return;
    }
    bool may_define = place != DECLARATION_IN_FOR && specifiers.storage != KEYWORD_TYPEDEF;
    do {
        Declarator declarator = parse_declarator(parser, &specifiers, DECLARATOR_NAMED);
        if (may_define && at_function_body(parser, &declarator)) {
            parse_function_definition(parser, start, &specifiers, &declarator);
            return;
        }
        may_define = false;
        body_add_sizes(parser, size_mark);
        declare(parser, &specifiers, &declarator, place);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

void parse_file(Parser *parser) {
    while (parser->token->kind != TOKEN_END) {
        if (!parser_accept(parser, ";")) {
            parse_declaration(parser, DECLARATION_IN_FILE);
        }
    }
}

// Generic parameters, parameters and results.
#include "reference/swift/parse/parser.h"

static void add_condition(SwiftParser *parser, Declaration *owner, NodeKind kind, Node *subject,
                          Node *other) {
    Node *condition = swift_node(parser->arena, kind, subject->position, subject);
    condition->right = other;
    LIST_APPEND(parser->arena, &owner->conditions, condition);
}

Node *swift_add_generic(SwiftParser *parser, Declaration *owner, const char *name) {
    Declaration *generic = swift_declaration_here(parser, DECLARATION_GENERIC);
    generic->name = name;
    generic->parent = owner;
    LIST_APPEND(parser->arena, &owner->generics, generic);
    return swift_name_node(parser->arena, name, generic->position);
}

// generics = "<" (name (":" type)?),+ ">"
void swift_parse_generics(SwiftParser *parser, Declaration *owner) {
    if (!swift_accept(parser, "<")) {
        return;
    }
    do {
        Node *name = swift_add_generic(parser, owner, swift_expect_name(parser));
        if (swift_accept(parser, ":")) {
            add_condition(parser, owner, NODE_IS, name, swift_parse_type(parser));
        }
    } while (swift_accept(parser, ","));
    if (!swift_accept_part(parser, '>')) {
        swift_expected(parser, "`>`");
    }
}

// where = "where" (type (":" | "==") type),+
void swift_parse_where(SwiftParser *parser, Declaration *owner) {
    for (bool more = swift_accept(parser, "where"); more; more = swift_accept(parser, ",")) {
        Node *subject = swift_parse_type(parser);
        const bool is_same = swift_accept(parser, "==");
        if (!is_same) {
            swift_expect(parser, ":");
        }
        add_condition(parser, owner, is_same ? NODE_ASSIGN : NODE_IS, subject,
                      swift_parse_type(parser));
    }
}

void swift_parse_parameter_type(SwiftParser *parser, Declaration *parameter) {
    while (swift_accept(parser, "@")) {
        const bool is_autoclosure = swift_accept(parser, "autoclosure");
        if (swift_accept(parser, "Sendable")) {
            continue;
        }
        if (!is_autoclosure) {
            swift_expect(parser, "escaping");
        }
        parameter->flags |= is_autoclosure ? IS_AUTOCLOSURE : IS_ESCAPING;
    }
    parameter->flags |= swift_accept(parser, "inout") ? IS_INOUT | IS_MUTABLE : 0;
    parameter->written = swift_parse_type(parser);
    parameter->flags |= swift_accept(parser, "...") ? IS_VARIADIC : 0;
}

void swift_parse_initial_value(SwiftParser *parser, Declaration *variable) {
    if (!swift_accept(parser, "=")) {
        return;
    }
    Node *value = swift_parse_expression(parser);
    value = swift_has(variable, IS_AUTOCLOSURE) ? swift_hidden_closure(parser, value) : value;
    swift_set_initial_value(parser->arena, variable, value);
    variable->initialiser->flags |= parser->flags;
}

// Each `some P` in a parameter's type is a generic parameter.
static void name_opaque_types(SwiftParser *parser, Declaration *function, Node *type) {
    if (type->kind == NODE_SOME) {
        Node *name = swift_add_generic(
            parser, function, string_format(parser->arena, "some %zu", function->generics.count));
        add_condition(parser, function, NODE_IS, name, type->left);
        *type = *name;
    } else if (type->left) {
        name_opaque_types(parser, function, type->left);
    }
    for (size_t i = 0; i < type->items.count; i++) {
        name_opaque_types(parser, function, type->items.items[i]);
    }
}

// parameter = label? name ":" type "..."? ("=" expression)?
static void parse_parameter(SwiftParser *parser, Declaration *function) {
    Declaration *parameter = swift_declaration_here(parser, DECLARATION_VARIABLE);
    parameter->parent = function;
    const TokenKind kind = parser->token->kind;
    const bool has_label = !swift_at_label(parser) && (kind == TOKEN_NAME || kind == TOKEN_KEYWORD);
    const bool is_labelled =
        has_label || (function->kind != DECLARATION_SUBSCRIPT && !swift_has(function, IS_OPERATOR));
    parameter->label = is_labelled && !swift_at(parser, "_") ? parser->token->text : NULL;
    parser->token += has_label;
    parameter->name = swift_accept_label(parser);
    if (!parameter->name) {
        swift_expected(parser, "a parameter's name and type");
    }
    swift_parse_parameter_type(parser, parameter);
    name_opaque_types(parser, function, parameter->written);
    swift_parse_initial_value(parser, parameter);
    LIST_APPEND(parser->arena, &function->parameters, parameter);
}

// signature = generics? "(" parameter,* ")" ("->" type)? where?
void swift_parse_signature(SwiftParser *parser, Declaration *function) {
    swift_parse_generics(parser, function);
    swift_expect(parser, "(");
    for (bool more = !swift_at(parser, ")"); more; more = swift_accept(parser, ",")) {
        parse_parameter(parser, function);
    }
    swift_expect(parser, ")");
    swift_parse_effects(parser, function);
    if (function->kind != DECLARATION_INITIALISER && swift_accept(parser, "->")) {
        function->written = swift_parse_type(parser);
    }
    swift_parse_where(parser, function);
}

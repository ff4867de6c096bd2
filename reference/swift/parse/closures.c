// Closures.
#include "reference/swift/parse/parser.h"

enum {
    MOST_CLOSURE_ARGUMENTS = 16
};

static bool at_closure_signature(const SwiftParser *parser) {
    static const char *const parts[] = {"(", ")",     "[",      "]",  ",", ":",  ".",
                                        "_", "->",    "?",      "<",  ">", "&",  "=",
                                        "@", "inout", "throws", ">>", "!", "..."};
    const Token *token = parser->token;
    // A capture list can hold any expression.
    for (int open = swift_at(parser, "["); open && token->kind != TOKEN_END;) {
        token++;
        open +=
            token->kind == TOKEN_PUNCTUATION ? (*token->text == '[') - (*token->text == ']') : 0;
    }
    int open = 0;
    for (; token->kind == TOKEN_NAME || swift_is_one_of(token, parts, COUNT_OF(parts)); token++) {
        open += swift_is_word(token, "(") - swift_is_word(token, ")");
    }
    return !open && token->kind == TOKEN_KEYWORD && string_equal(token->text, "in");
}

// captures = "[" (("weak" | "unowned")? name ("=" expression)?),+ "]"
static void parse_captures(SwiftParser *parser, Declaration *closure) {
    do {
        Declaration *capture = swift_declaration_here(parser, DECLARATION_VARIABLE);
        capture->flags |= swift_accept(parser, "weak") ? IS_WEAK : 0;
        capture->flags |= swift_accept(parser, "unowned") ? IS_UNOWNED : 0;
        if (swift_at(parser, "(")) {
            report_unsupported(parser->reporter, capture->position,
                               "`unowned(unsafe)` and `unowned(safe)` are not supported");
        }
        capture->name = swift_expect_name(parser);
        capture->value = swift_accept(parser, "=")
                             ? swift_parse_expression(parser)
                             : swift_name_node(parser->arena, capture->name, capture->position);
        LIST_APPEND(parser->arena, &closure->members, capture);
    } while (swift_accept(parser, ","));
    swift_expect(parser, "]");
}

// signature = captures? (name,+ | "(" (name (":" type)?),* ")")? ("->" type)? "in"
static void parse_closure_signature(SwiftParser *parser, Declaration *closure) {
    if (swift_accept(parser, "[")) {
        parse_captures(parser, closure);
    }
    closure->takes_any_arguments = swift_at(parser, "in");
    const bool is_parenthesised = swift_accept(parser, "(");
    while (parser->token->kind == TOKEN_NAME || swift_at(parser, "_")) {
        Declaration *parameter = swift_declaration_here(parser, DECLARATION_VARIABLE);
        parser->token += swift_at(parser, "_") && parser->token[1].kind == TOKEN_NAME;
        parameter->name = parser->token++->text;
        if (swift_accept(parser, ":")) {
            swift_parse_parameter_type(parser, parameter);
        }
        LIST_APPEND(parser->arena, &closure->parameters, parameter);
        if (!swift_accept(parser, ",")) {
            break;
        }
    }
    if (is_parenthesised) {
        swift_expect(parser, ")");
    }
    swift_parse_effects(parser, closure);
    closure->written = swift_accept(parser, "->") ? swift_parse_type(parser) : NULL;
    swift_expect(parser, "in");
}

Node *swift_parse_closure(SwiftParser *parser) {
    Node *node = swift_node_here(parser, NODE_CLOSURE, NULL);
    Declaration *closure = node->declaration = swift_declaration_here(parser, DECLARATION_FUNCTION);
    closure->flags |= IS_CLOSURE;
    closure->name = string_format(parser->arena, "closure%d", ++parser->closure_count);
    closure->takes_any_arguments = true;
    const bool was_in_condition = parser->is_in_condition;
    parser->is_in_condition = false;
    swift_expect(parser, "{");
    if (swift_at(parser, "@") && string_equal(parser->token[1].text, "Sendable")) {
        parser->token += 2;
    }
    if (at_closure_signature(parser)) {
        parse_closure_signature(parser, closure);
    }
    Declaration *outer = parser->parent;
    parser->parent = closure;
    closure->body = swift_parse_statements(parser);
    parser->parent = outer;
    swift_expect(parser, "}");
    parser->is_in_condition = was_in_condition;
    return node;
}

void swift_add_anonymous_parameters(SwiftParser *parser, Declaration *closure, long last) {
    if (!closure || !closure->takes_any_arguments || last >= MOST_CLOSURE_ARGUMENTS) {
        report_error(parser->reporter, parser->token->position,
                     "`%s` needs a closure around it that does not name its parameters",
                     parser->token->text);
    }
    while (closure->parameters.count <= (size_t)last) {
        Declaration *parameter = swift_declaration_here(parser, DECLARATION_VARIABLE);
        parameter->name = string_format(parser->arena, "$%zu", closure->parameters.count);
        LIST_APPEND(parser->arena, &closure->parameters, parameter);
    }
}

Node *swift_hidden_closure(const SwiftParser *parser, Node *statement) {
    Node *node = swift_node(parser->arena, NODE_CLOSURE, statement->position, NULL);
    node->declaration = swift_hidden_function(parser->arena, statement, parser->parent);
    node->declaration->flags |= IS_CLOSURE;
    node->declaration->takes_any_arguments = true;
    return node;
}

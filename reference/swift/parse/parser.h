// The parts of the Swift parser.
#ifndef REFERENCE_SWIFT_PARSE_PARSER_H
#define REFERENCE_SWIFT_PARSE_PARSER_H

#include "reference/swift/parse/lexer.h"

typedef struct SwiftParser {
    const Reporter *reporter;
    Arena *arena;
    Tokens tokens;
    Token *token;
    size_t next_marker;
    Module *module;
    unsigned flags;
    Declaration *parent;
    int depth;
    int closure_count;
    bool is_in_condition; // so a brace opens the body, and is no trailing closure
} SwiftParser;

bool swift_at(const SwiftParser *parser, const char *text);
bool swift_accept(SwiftParser *parser, const char *text);
void swift_expect(SwiftParser *parser, const char *text);
_Noreturn void swift_expected(const SwiftParser *parser, const char *what);
// Takes the first character of an operator, such as one > of >>.
bool swift_accept_part(SwiftParser *parser, char first);
const char *swift_expect_name(SwiftParser *parser);
// Whether a word and a colon come next.
bool swift_at_label(const SwiftParser *parser);
// Refuses the next token if it starts something that is Swift, but outside the subset.
void swift_refuse_unsupported(const SwiftParser *parser);
void swift_descend(SwiftParser *parser);
Node *swift_node_here(const SwiftParser *parser, NodeKind kind, Node *left);
Declaration *swift_declaration_here(const SwiftParser *parser, DeclarationKind kind);

Node *swift_parse_type(SwiftParser *parser);
void swift_parse_generic_arguments(SwiftParser *parser, Node *name);
Node *swift_parse_expression(SwiftParser *parser);
// A closure with no frame, whose body is the one statement.
Node *swift_hidden_closure(const SwiftParser *parser, Node *statement);
// Stops before an `=`.
Node *swift_parse_pattern(SwiftParser *parser);
// A name, `_` or a tuple of them.
Node *swift_parse_names(SwiftParser *parser);
Node *swift_parse_statement(SwiftParser *parser);
// Statements up to a closing brace, a case or the end, which is not taken.
Node *swift_parse_statements(SwiftParser *parser);
Node *swift_parse_body(SwiftParser *parser, Declaration *function);
void swift_end_statement(SwiftParser *parser);
bool swift_at_declaration(const SwiftParser *parser);
// Adds to the block whatever has to run.
void swift_parse_declaration(SwiftParser *parser, Node *block);
void swift_parse_member(SwiftParser *parser);
void swift_parse_parameter_type(SwiftParser *parser, Declaration *parameter);

Node *swift_add_generic(SwiftParser *parser, Declaration *owner, const char *name);
void swift_parse_generics(SwiftParser *parser, Declaration *owner);
void swift_parse_where(SwiftParser *parser, Declaration *owner);
void swift_parse_signature(SwiftParser *parser, Declaration *function);
void swift_parse_initial_value(SwiftParser *parser, Declaration *variable);
Node *swift_parse_closure(SwiftParser *parser);
// Gives the closure the parameters from $0 to `last`.
void swift_add_anonymous_parameters(SwiftParser *parser, Declaration *closure, long last);
bool swift_is_one_of(const Token *token, const char *const *texts, size_t count);

#endif

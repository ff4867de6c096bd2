// The parts of the Swift parser.
#ifndef REFERENCE_SWIFT_PARSE_PARSER_H
#define REFERENCE_SWIFT_PARSE_PARSER_H

#include "reference/swift/parse/lexer.h"

typedef enum Grouping {
    GROUPING_NONE,
    GROUPING_LEFT,
    GROUPING_RIGHT,
} Grouping;

// The levels of the standard groups, with room between them for a program's own.
enum {
    PRECEDENCE_NONE = 0 << 10,
    PRECEDENCE_ASSIGNMENT = 1 << 10,
    PRECEDENCE_TERNARY = 2 << 10,
    PRECEDENCE_DEFAULT = 3 << 10,
    PRECEDENCE_OR = 4 << 10,
    PRECEDENCE_AND = 5 << 10,
    PRECEDENCE_COMPARISON = 6 << 10,
    PRECEDENCE_COALESCING = 7 << 10,
    PRECEDENCE_CASTING = 8 << 10,
    PRECEDENCE_RANGE = 9 << 10,
    PRECEDENCE_ADDITION = 10 << 10,
    PRECEDENCE_MULTIPLICATION = 11 << 10,
    PRECEDENCE_SHIFT = 12 << 10,
};

typedef struct PrecedenceGroup {
    const char *name;
    int level;
    Grouping grouping;
    const char *operators; // with a space on both sides of each
} PrecedenceGroup;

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
    LIST_OF(PrecedenceGroup) groups; // the program's own, and one for each of its infix operators
    const Node *value;               // what `$value` stands for
    bool is_in_condition;            // so a brace opens the body, and is no trailing closure
} SwiftParser;

Node *swift_node_here(const SwiftParser *parser, NodeKind kind, Node *left);
// A dictionary's key and value, or their types.
Node *swift_pair(const SwiftParser *parser, SourcePosition position, Node *key, Node *value);
Declaration *swift_declaration_here(const SwiftParser *parser, DeclarationKind kind);
bool swift_is_word(const Token *token, const char *word);
bool swift_is_one_of(const Token *token, const char *const *texts, size_t count);
bool swift_at(const SwiftParser *parser, const char *text);
bool swift_accept(SwiftParser *parser, const char *text);
void swift_expect(SwiftParser *parser, const char *text);
_Noreturn void swift_expected(const SwiftParser *parser, const char *what);
// Takes the first character of an operator, such as one > of >>.
bool swift_accept_part(SwiftParser *parser, char first);
const char *swift_expect_name(SwiftParser *parser);
// Whether a word and a colon come next.
bool swift_at_label(const SwiftParser *parser);
// Takes them, and returns the word; or NULL.
const char *swift_accept_label(SwiftParser *parser);
// Refuses the next token if it starts something that is Swift, but outside the subset.
void swift_refuse_unsupported(const SwiftParser *parser);
void swift_descend(SwiftParser *parser);
// Takes a bracket and all up to its partner.
void swift_skip_brackets(SwiftParser *parser);
// `async`, `throws` and `rethrows`.
void swift_parse_effects(SwiftParser *parser, Declaration *function);

// Reads all declarations of operators and their groups, since they hold for the whole file.
void swift_find_operators(SwiftParser *parser);
// False unless such a declaration comes next.
bool swift_skip_operator_declaration(SwiftParser *parser);
// Of the infix operator that comes next; its level is PRECEDENCE_NONE if none does.
PrecedenceGroup swift_precedence_here(const SwiftParser *parser);

Node *swift_parse_type(SwiftParser *parser);
Node *swift_parse_name(SwiftParser *parser);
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

typedef struct Modifiers {
    unsigned flags;
    const char *builtin;
    Node *wrapper;
    bool is_lazy;
    bool is_exact;
    bool is_file_private;
} Modifiers;

Modifiers swift_parse_modifiers(SwiftParser *parser);
// "(" items ")" after the callee.
Node *swift_parse_call(SwiftParser *parser, Node *callee);

Node *swift_add_generic(SwiftParser *parser, Declaration *owner, const char *name);
void swift_parse_generics(SwiftParser *parser, Declaration *owner);
void swift_parse_where(SwiftParser *parser, Declaration *owner);
void swift_parse_signature(SwiftParser *parser, Declaration *function);
void swift_parse_initial_value(SwiftParser *parser, Declaration *variable);
Node *swift_parse_closure(SwiftParser *parser);
// Gives the closure the parameters from $0 to `last`.
void swift_add_anonymous_parameters(SwiftParser *parser, Declaration *closure, long last);

#endif

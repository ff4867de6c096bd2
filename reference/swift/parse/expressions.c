// Expressions, and the patterns that are written like them.
#include "reference/swift/parse/parser.h"

#include <stdlib.h>
#include <string.h>

static Node *parse_binary(SwiftParser *parser, int least);

// items = (label? expression),* closer
static void parse_items(SwiftParser *parser, Node *node, const char *closer) {
    const bool was_in_condition = parser->is_in_condition;
    parser->is_in_condition = false;
    while (!swift_at(parser, closer)) {
        const char *label = swift_accept_label(parser);
        Node *item = swift_parse_expression(parser);
        item->label = label;
        LIST_APPEND(parser->arena, &node->items, item);
        if (!swift_accept(parser, ",")) {
            break;
        }
    }
    swift_expect(parser, closer);
    parser->is_in_condition = was_in_condition;
}

Node *swift_parse_call(SwiftParser *parser, Node *callee) {
    Node *call = swift_call_node(parser->arena, callee, NULL, NULL);
    swift_expect(parser, "(");
    parse_items(parser, call, ")");
    return call;
}

static Node *parse_string(SwiftParser *parser) {
    Node *string = swift_node_here(parser, NODE_INTERPOLATION, NULL);
    for (parser->token++;;) {
        Node *piece = swift_node(parser->arena, NODE_STRING, string->position, NULL);
        if (parser->token->kind != TOKEN_TEXT) {
            swift_expected(parser, "the rest of the string");
        }
        piece->name = parser->token->text;
        piece->bits = parser->token++->value;
        piece->is_implicit = true;
        LIST_APPEND(parser->arena, &string->items, piece);
        if (!swift_accept(parser, "(")) {
            parser->token++;
            piece->is_implicit = string->items.count > 1;
            return piece->is_implicit ? string : piece;
        }
        const size_t count = string->items.count;
        parse_items(parser, string, ")");
        if (string->items.count != count + 1 || string->items.items[count]->label) {
            report_unsupported(parser->reporter, string->position,
                               "an interpolation is not supported unless it holds one value");
        }
    }
}

// collection = "[" (":" | (expression (":" expression)?),*) "]"
static Node *parse_collection(SwiftParser *parser) {
    Node *collection = swift_node_here(parser, NODE_ARRAY, NULL);
    const bool was_in_condition = parser->is_in_condition;
    parser->is_in_condition = false;
    parser->token++;
    const bool is_empty_dictionary = swift_accept(parser, ":");
    collection->kind = is_empty_dictionary ? NODE_DICTIONARY : NODE_ARRAY;
    while (!is_empty_dictionary && !swift_at(parser, "]")) {
        Node *item = swift_parse_expression(parser);
        if (collection->kind == NODE_DICTIONARY ||
            (!collection->items.count && swift_at(parser, ":"))) {
            swift_expect(parser, ":");
            item = swift_pair(parser, item->position, item, swift_parse_expression(parser));
            collection->kind = NODE_DICTIONARY;
        }
        LIST_APPEND(parser->arena, &collection->items, item);
        if (!swift_accept(parser, ",")) {
            break;
        }
    }
    swift_expect(parser, "]");
    parser->is_in_condition = was_in_condition;
    return collection;
}

// Takes the (a:_:) of a function's full name, if that comes next.
static void parse_labels(SwiftParser *parser, Node *name) {
    SwiftParser ahead = *parser;
    StringList labels = {0};
    if (!swift_accept(&ahead, "(") || parser->token->starts_line) {
        return;
    }
    for (; swift_at_label(&ahead); ahead.token += 2) {
        LIST_APPEND(parser->arena, &labels, swift_at(&ahead, "_") ? NULL : ahead.token->text);
    }
    if (labels.count && swift_accept(&ahead, ")")) {
        StringList *kept = ARENA_NEW(parser->arena, StringList);
        *kept = labels;
        name->labels = kept;
        parser->token = ahead.token;
    }
}

static bool at_generic_arguments(const SwiftParser *parser);

static Node *parse_member(SwiftParser *parser, Node *base) {
    Node *member = swift_node_here(parser, NODE_MEMBER, base);
    const TokenKind kind = parser->token->kind;
    if (kind != TOKEN_NAME && kind != TOKEN_KEYWORD && kind != TOKEN_INTEGER) {
        swift_expected(parser, "a member's name");
    }
    member->name = parser->token++->text;
    if (at_generic_arguments(parser)) {
        swift_parse_generic_arguments(parser, member);
    }
    parse_labels(parser, member);
    return member;
}

static Node *parse_postfix(SwiftParser *parser, Node *node);

// key-path = "\" name? suffixes
static Node *parse_key_path(SwiftParser *parser) {
    Node *path = swift_node_here(parser, NODE_KEY_PATH, NULL);
    path->right = parser->token->kind == TOKEN_NAME ? swift_parse_name(parser) : NULL;
    parser->token += swift_at(parser, ".") && swift_is_word(parser->token + 1, "[");
    path->left = parse_postfix(parser, swift_name_node(parser->arena, "$0", path->position));
    return path;
}

// Whether the `<` here opens generic arguments and is no comparison.
static bool at_generic_arguments(const SwiftParser *parser) {
    static const char *const parts[] = {"(", ")", "[", "]", ",", ":", ".", "?", "->", "&"};
    static const char *const followers[] = {"(", ".", ")", "]", ",", "{"};
    if (!parser->token->is_bound_left || !swift_at(parser, "<")) {
        return false;
    }
    long depth = 0;
    for (const Token *token = parser->token;; token++) {
        if (token->kind == TOKEN_OPERATOR && strchr("<>", token->text[0])) {
            depth += token->text[0] == '<' ? 1 : -(long)strspn(token->text, ">");
            if (depth <= 0) {
                return !depth && swift_is_one_of(token + 1, followers, COUNT_OF(followers));
            }
        } else if (token->kind != TOKEN_NAME && !swift_is_one_of(token, parts, COUNT_OF(parts))) {
            return false;
        }
    }
}

static Node *parse_name(SwiftParser *parser) {
    const Token *token = parser->token;
    if (swift_at(parser, "await") ||
        (swift_at(parser, "async") && string_equal(token[1].text, "let"))) {
        swift_refuse_unsupported(parser);
    }
    if (swift_at(parser, "any") && token[1].kind == TOKEN_NAME && !token[1].starts_line) {
        return swift_parse_type(parser);
    }
    if (parser->value && swift_accept(parser, "$value")) {
        return swift_copy_node(parser->arena, parser->value);
    }
    if (token->text[0] == '$' && strspn(token->text + 1, "0123456789")) {
        swift_add_anonymous_parameters(parser, parser->parent,
                                       labs(strtol(token->text + 1, NULL, 10)));
    }
    Node *name = swift_parse_name(parser);
    if (at_generic_arguments(parser)) {
        swift_parse_generic_arguments(parser, name);
    }
    parse_labels(parser, name);
    return name;
}

static Node *parse_parenthesised(SwiftParser *parser) {
    Node *tuple = swift_node_here(parser, NODE_TUPLE, NULL);
    parser->token++;
    parse_items(parser, tuple, ")");
    tuple->throws = swift_accept(parser, "throws");
    if (swift_accept(parser, "->")) {
        tuple->kind = NODE_FUNCTION_TYPE;
        tuple->right = swift_parse_type(parser);
    } else if (tuple->items.count == 1 && !tuple->items.items[0]->label) {
        tuple = tuple->items.items[0];
        tuple->is_parenthesised = true;
    }
    return tuple;
}

static Node *parse_keyword(SwiftParser *parser) {
    Node *node = swift_node_here(parser, NODE_BOOLEAN, NULL);
    node->bits = swift_at(parser, "true");
    node->is_mutable = swift_at(parser, "var");
    if (swift_at(parser, "if") || swift_at(parser, "switch")) {
        node->kind = NODE_CALL;
        node->left = swift_hidden_closure(parser, swift_parse_statement(parser));
    } else if (swift_accept(parser, "let") || swift_accept(parser, "var")) {
        node->kind = NODE_LET;
        node->left = swift_parse_pattern(parser);
    } else if (swift_accept(parser, "is")) {
        node->kind = NODE_IS;
        node->right = swift_parse_type(parser);
    } else if (swift_accept(parser, "nil")) {
        node->kind = NODE_NIL;
    } else if (swift_accept(parser, "super")) {
        node->kind = NODE_SUPER;
    } else if (swift_accept(parser, "_")) {
        node->kind = NODE_WILDCARD;
    } else if (!swift_accept(parser, "true") && !swift_accept(parser, "false")) {
        swift_expected(parser, "an expression");
    }
    return node;
}

// Every system is new enough for `#available`, as Linux is.
static Node *parse_directive(SwiftParser *parser) {
    Node *node = swift_node_here(parser, NODE_SOURCE, NULL);
    node->name = parser->token->text;
    node->bits = swift_accept(parser, "#available");
    if (node->bits || swift_accept(parser, "#unavailable")) {
        node->kind = NODE_BOOLEAN;
        parser->module->tests_platform = true;
        swift_skip_brackets(parser);
    } else if (!swift_accept(parser, "#function") && !swift_accept(parser, "#line")) {
        report_unsupported(parser->reporter, node->position, "`%s` is not supported", node->name);
    }
    return node;
}

static Node *parse_primary(SwiftParser *parser) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_INTEGER || token->kind == TOKEN_REAL) {
        Node *number =
            swift_node_here(parser, token->kind == TOKEN_REAL ? NODE_REAL : NODE_INTEGER, NULL);
        number->name = token->text;
        number->bits = parser->token++->value;
        return number;
    }
    if (token->kind == TOKEN_DIRECTIVE) {
        return parse_directive(parser);
    }
    if (token->kind == TOKEN_QUOTE) {
        return parse_string(parser);
    }
    if (token->kind == TOKEN_NAME) {
        return parse_name(parser);
    }
    if (swift_at(parser, "(")) {
        return parse_parenthesised(parser);
    }
    if (swift_at(parser, "[")) {
        return parse_collection(parser);
    }
    if (swift_at(parser, "{")) {
        return swift_parse_closure(parser);
    }
    if (swift_accept(parser, "\\")) {
        return parse_key_path(parser);
    }
    return swift_accept(parser, ".") ? parse_member(parser, NULL) : parse_keyword(parser);
}

static Node *operator_node(const SwiftParser *parser, const Token *token, Node *operand) {
    Node *node = swift_node(parser->arena, NODE_OPERATOR, token->position, NULL);
    node->name = token->text;
    LIST_APPEND(parser->arena, &node->items, operand);
    return node;
}

static bool at_trailing_closure(const SwiftParser *parser) {
    static const char *const observers[] = {"willSet", "didSet"};
    return swift_at(parser, "{") && !parser->is_in_condition &&
           !swift_is_one_of(parser->token + 1, observers, COUNT_OF(observers));
}

static Node *parse_trailing_closures(SwiftParser *parser, Node *callee) {
    Node *call = callee;
    if (callee->kind != NODE_CALL || callee->is_parenthesised ||
        (callee->items.count && callee->items.items[callee->items.count - 1]->is_trailing)) {
        call = swift_node(parser->arena, NODE_CALL, callee->position, callee);
    }
    for (const char *label = NULL;; parser->token += 2) {
        Node *closure = swift_parse_closure(parser);
        closure->is_trailing = !label;
        closure->label = label && !string_equal(label, "_") ? label : NULL;
        LIST_APPEND(parser->arena, &call->items, closure);
        if (!swift_at_label(parser) ||
            (parser->token->kind != TOKEN_NAME && !swift_at(parser, "_")) ||
            !string_equal(parser->token[2].text, "{")) {
            return call;
        }
        label = parser->token->text;
    }
}

// NULL if no suffix follows.
static Node *parse_suffix(SwiftParser *parser, Node *base) {
    const Token *token = parser->token;
    if (swift_accept(parser, ".")) {
        return parse_member(parser, base);
    }
    if (!token->starts_line && (swift_accept(parser, "(") || swift_accept(parser, "["))) {
        const bool is_call = token->text[0] == '(';
        Node *call =
            swift_node(parser->arena, is_call ? NODE_CALL : NODE_SUBSCRIPT, base->position, base);
        parse_items(parser, call, is_call ? ")" : "]");
        return call;
    }
    if (at_trailing_closure(parser) && base->kind > NODE_INTERPOLATION) {
        return parse_trailing_closures(parser, base);
    }
    if (token->kind != TOKEN_OPERATOR || !token->is_bound_left) {
        return NULL;
    }
    if (swift_accept(parser, "!") || swift_accept(parser, "?")) {
        base->is_forced = base->kind == NODE_CALL && token->text[0] == '!';
        return swift_node(parser->arena, token->text[0] == '!' ? NODE_FORCE : NODE_BIND,
                          token->position, base);
    }
    if (token->is_bound_right) {
        return NULL;
    }
    Node *postfix = operator_node(parser, parser->token++, base);
    postfix->is_postfix = true;
    return postfix;
}

// postfix = primary ("." name | "(" items | "[" items | closure | operator)*
static Node *parse_postfix(SwiftParser *parser, Node *node) {
    bool has_bind = false;
    for (Node *longer; (longer = parse_suffix(parser, node)); node = longer) {
        swift_descend(parser);
        has_bind |= longer->kind == NODE_BIND;
    }
    return has_bind ? swift_node(parser->arena, NODE_CHAIN, node->position, node) : node;
}

static Node *parse_prefix(SwiftParser *parser) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_OPERATOR) {
        return parse_postfix(parser, parse_primary(parser));
    }
    parser->token++;
    if (swift_at(parser, ")") || swift_at(parser, ",") || swift_at(parser, "]")) {
        Node *name = swift_name_node(parser->arena, token->text, token->position);
        name->kind = NODE_OPERATOR;
        return name;
    }
    if (!token->is_bound_right) {
        parser->token--;
        swift_expected(parser, "an expression");
    }
    const TokenKind next = parser->token->kind;
    if (string_equal(token->text, "-") && (next == TOKEN_INTEGER || next == TOKEN_REAL)) {
        Node *number = parse_primary(parser);
        number->is_negative = true;
        return parse_postfix(parser, number);
    }
    swift_descend(parser);
    Node *operand = parse_prefix(parser);
    return string_equal(token->text, "&")
               ? swift_node(parser->arena, NODE_INOUT, token->position, operand)
               : operator_node(parser, token, operand);
}

static Node *parse_cast(SwiftParser *parser, Node *left) {
    Node *cast = swift_node_here(parser, swift_at(parser, "is") ? NODE_IS : NODE_AS, left);
    if ((++parser->token)->is_bound_left && cast->kind == NODE_AS) {
        cast->kind = swift_accept(parser, "?")   ? NODE_AS_OPTIONAL
                     : swift_accept(parser, "!") ? NODE_AS_FORCED
                                                 : NODE_AS;
    }
    cast->right = swift_parse_type(parser);
    return cast;
}

static NodeKind operation_kind(const Token *token) {
    static const struct {
        const char *text;
        NodeKind kind;
    } forms[] = {{"=", NODE_ASSIGN},
                 {"?", NODE_CONDITIONAL},
                 {"||", NODE_OR},
                 {"&&", NODE_AND},
                 {"??", NODE_COALESCE}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (string_equal(token->text, forms[i].text)) {
            return forms[i].kind;
        }
    }
    return NODE_OPERATOR;
}

static Node *parse_operation(SwiftParser *parser, Node *left, PrecedenceGroup group) {
    const Token *token = parser->token++;
    Node *node = swift_node(parser->arena, operation_kind(token), token->position, left);
    if (node->kind == NODE_CONDITIONAL) {
        node->extra = left;
        node->left = swift_parse_expression(parser);
        swift_expect(parser, ":");
    }
    node->right = parse_binary(parser, group.level + (group.grouping != GROUPING_RIGHT));
    if (node->kind != NODE_OPERATOR) {
        return node;
    }
    Node *operation = operator_node(parser, token, left);
    LIST_APPEND(parser->arena, &operation->items, node->right);
    return operation;
}

// It covers everything to its right.
static Node *parse_try(SwiftParser *parser, int least) {
    Node *node = swift_node_here(parser, NODE_TRY, NULL);
    if ((++parser->token)->is_bound_left) {
        node->kind = swift_accept(parser, "?")   ? NODE_TRY_OPTIONAL
                     : swift_accept(parser, "!") ? NODE_TRY_FORCED
                                                 : NODE_TRY;
    }
    parser->module->uses_errors = true;
    node->left = parse_binary(parser, least);
    return node;
}

static Node *parse_binary(SwiftParser *parser, int least) {
    const int depth = parser->depth;
    swift_descend(parser);
    Node *left = swift_at(parser, "try") ? parse_try(parser, least) : parse_prefix(parser);
    int last = PRECEDENCE_NONE;
    for (PrecedenceGroup next; (next = swift_precedence_here(parser)).level >= least;
         last = next.level) {
        swift_descend(parser);
        if (next.level == last && next.grouping == GROUPING_NONE) {
            report_error(parser->reporter, parser->token->position,
                         "`%s` does not chain; add parentheses", parser->token->text);
        }
        if (parser->token->kind == TOKEN_KEYWORD) {
            left = parse_cast(parser, left);
        } else if (next.level == PRECEDENCE_ASSIGNMENT && left->kind == NODE_CHAIN) {
            left->left = parse_operation(parser, left->left, next);
        } else {
            left = parse_operation(parser, left, next);
        }
    }
    parser->depth = depth;
    return left;
}

Node *swift_parse_expression(SwiftParser *parser) {
    return parse_binary(parser, PRECEDENCE_ASSIGNMENT);
}

Node *swift_parse_pattern(SwiftParser *parser) {
    return parse_binary(parser, PRECEDENCE_DEFAULT);
}

Node *swift_parse_names(SwiftParser *parser) {
    if (parser->token->kind != TOKEN_NAME && !swift_at(parser, "(") && !swift_at(parser, "_")) {
        swift_expected(parser, "a name");
    }
    return parse_primary(parser);
}

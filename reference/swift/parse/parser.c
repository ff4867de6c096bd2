// Tokens in turn, and types as they are written.
#include "reference/swift/parse/parser.h"

#include <string.h>

Node *swift_node(Arena *arena, NodeKind kind, SourcePosition position, Node *left) {
    Node *node = ARENA_NEW(arena, Node);
    node->kind = kind;
    node->position = position;
    node->left = left;
    return node;
}

Node *swift_name_node(Arena *arena, const char *name, SourcePosition position) {
    Node *node = swift_node(arena, NODE_NAME, position, NULL);
    node->name = name;
    return node;
}

Node *swift_library_node(Arena *arena, const char *name, SourcePosition position) {
    Node *node = swift_name_node(arena, name, position);
    node->is_library_name = true;
    return node;
}

Node *swift_member_node(Arena *arena, Node *base, const char *name) {
    Node *member = swift_node(arena, NODE_MEMBER, base->position, base);
    member->name = name;
    member->is_implicit = true;
    return member;
}

Node *swift_copy_node(Arena *arena, const Node *node) {
    Node *copy = ARENA_NEW(arena, Node);
    *copy = *node;
    copy->items = (NodeList){0};
    for (size_t i = 0; i < node->items.count; i++) {
        LIST_APPEND(arena, &copy->items, node->items.items[i]);
    }
    return copy;
}

Node *swift_call_node(Arena *arena, Node *callee, const char *label, const Node *argument) {
    Node *call = swift_node(arena, NODE_CALL, callee->position, callee);
    if (argument) {
        Node *item = swift_copy_node(arena, argument);
        item->label = label;
        LIST_APPEND(arena, &call->items, item);
    }
    return call;
}

void swift_report_doubt(const Reporter *reporter, SourcePosition position, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(reporter->arena, format, arguments);
    va_end(arguments);
    report_unsupported(reporter, position, "%s; if this is valid Swift, it is not supported",
                       message);
}

Declaration *swift_copy_declaration(Arena *arena, const Declaration *declaration) {
    Declaration *copy = ARENA_NEW(arena, Declaration);
    *copy = *declaration;
    return copy;
}

Declaration *swift_copy_function(Arena *arena, const Declaration *function) {
    Declaration *copy = swift_copy_declaration(arena, function);
    copy->parameters = (DeclarationList){0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        Declaration *parameter = swift_copy_declaration(arena, function->parameters.items[i]);
        LIST_APPEND(arena, &copy->parameters, parameter);
    }
    return copy;
}

Declaration *swift_hidden_function(Arena *arena, Node *statement, Declaration *parent) {
    Declaration *function = ARENA_NEW(arena, Declaration);
    *function = (Declaration){
        .kind = DECLARATION_FUNCTION,
        .flags = IS_HIDDEN | (parent ? parent->flags & IS_LIBRARY : 0),
        .name = "",
        .position = statement->position,
        .parent = parent,
        .body = swift_node(arena, NODE_BLOCK, statement->position, NULL),
    };
    function->body->end = statement->position;
    LIST_APPEND(arena, &function->body->items, statement);
    return function;
}

void swift_set_initial_value(Arena *arena, Declaration *variable, Node *value) {
    variable->initialiser = swift_hidden_function(arena, value, variable->parent);
    variable->initialiser->storage = variable;
}

Node *swift_initial_value(const Declaration *variable) {
    return variable->initialiser ? variable->initialiser->body->items.items[0] : NULL;
}

Node *swift_node_here(const SwiftParser *parser, NodeKind kind, Node *left) {
    return swift_node(parser->arena, kind, parser->token->position, left);
}

Declaration *swift_declaration_here(const SwiftParser *parser, DeclarationKind kind) {
    Declaration *declaration = ARENA_NEW(parser->arena, Declaration);
    *declaration = (Declaration){.kind = kind,
                                 .flags = parser->flags,
                                 .name = "",
                                 .position = parser->token->position,
                                 .parent = parser->parent};
    return declaration;
}

bool swift_is_word(const Token *token, const char *word) {
    return token->text[0] == word[0] && token->kind != TOKEN_TEXT &&
           string_equal(token->text, word);
}

bool swift_is_one_of(const Token *token, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (swift_is_word(token, texts[i])) {
            return true;
        }
    }
    return false;
}

bool swift_at(const SwiftParser *parser, const char *text) {
    return swift_is_word(parser->token, text);
}

bool swift_accept(SwiftParser *parser, const char *text) {
    const bool is_there = swift_at(parser, text);
    parser->token += is_there;
    return is_there;
}

void swift_refuse_unsupported(const SwiftParser *parser) {
    if (swift_at(parser, "async") || swift_at(parser, "await") || swift_at(parser, "actor")) {
        report_unsupported(parser->reporter, parser->token->position,
                           "`%s` is not supported: the teaching subset has no concurrency",
                           parser->token->text);
    }
}

void swift_skip_brackets(SwiftParser *parser) {
    int open = 0;
    do {
        if (parser->token->kind == TOKEN_END) {
            swift_expected(parser, "a closing bracket");
        }
        open += swift_at(parser, "(") + swift_at(parser, "{") - swift_at(parser, ")") -
                swift_at(parser, "}");
        parser->token++;
    } while (open > 0);
}

void swift_parse_effects(SwiftParser *parser, Declaration *function) {
    if (swift_at(parser, "async")) {
        swift_refuse_unsupported(parser);
    }
    function->rethrows = swift_accept(parser, "rethrows");
    function->throws = function->rethrows || swift_accept(parser, "throws");
    if (function->throws && !parser->token->starts_line && swift_accept(parser, "(")) {
        function->thrown = swift_parse_type(parser);
        swift_expect(parser, ")");
    }
}

void swift_expected(const SwiftParser *parser, const char *what) {
    const Token *token = parser->token;
    swift_refuse_unsupported(parser);
    if (token->kind == TOKEN_END) {
        report_error(parser->reporter, token[token != parser->tokens.list.items ? -1 : 0].position,
                     "expected %s before the end of the file", what);
    }
    swift_report_doubt(parser->reporter, token->position, "expected %s before `%s`", what,
                       token->text);
}

void swift_expect(SwiftParser *parser, const char *text) {
    if (!swift_accept(parser, text)) {
        swift_expected(parser, string_format(parser->arena, "`%s`", text));
    }
}

bool swift_accept_part(SwiftParser *parser, char first) {
    Token *token = parser->token;
    if (token->kind != TOKEN_OPERATOR || token->text[0] != first) {
        return false;
    }
    if (token->text[1]) {
        token->text++;
        token->is_bound_left = true;
    } else {
        parser->token++;
    }
    return true;
}

const char *swift_expect_name(SwiftParser *parser) {
    if (parser->token->kind != TOKEN_NAME) {
        swift_expected(parser, "a name");
    }
    return parser->token++->text;
}

bool swift_at_label(const SwiftParser *parser) {
    const Token *token = parser->token;
    return (token->kind == TOKEN_NAME || token->kind == TOKEN_KEYWORD) &&
           string_equal(token[1].text, ":");
}

const char *swift_accept_label(SwiftParser *parser) {
    const char *label = swift_at_label(parser) ? parser->token->text : NULL;
    parser->token += label ? 2 : 0;
    return label;
}

void swift_descend(SwiftParser *parser) {
    if (++parser->depth > SWIFT_MOST_NESTING) {
        report_error(parser->reporter, parser->token->position,
                     "the program nests more than %d deep", SWIFT_MOST_NESTING);
    }
}

Node *swift_parse_name(SwiftParser *parser) {
    const Token *token = parser->token;
    const bool has_module = (swift_at(parser, "Swift") || swift_at(parser, "Foundation")) &&
                            swift_is_word(token + 1, ".") && token[2].kind == TOKEN_NAME &&
                            *token[2].text != '_';
    parser->token += has_module ? 2 : 0;
    Node *name = swift_name_node(parser->arena, parser->token++->text, token->position);
    name->is_library_name = has_module;
    return name;
}

void swift_parse_generic_arguments(SwiftParser *parser, Node *name) {
    swift_accept_part(parser, '<');
    do {
        Node *argument = swift_parse_type(parser);
        LIST_APPEND(parser->arena, &name->items, argument);
    } while (swift_accept(parser, ","));
    if (!swift_accept_part(parser, '>')) {
        swift_expected(parser, "`>`");
    }
}

// tuple-type = "(" (label? type),* ")" ("->" type)?
static Node *parse_tuple_type(SwiftParser *parser) {
    Node *tuple = swift_node_here(parser, NODE_TUPLE, NULL);
    while (!swift_at(parser, ")")) {
        parser->token += swift_at(parser, "_") && !swift_at_label(parser);
        const char *label = swift_accept_label(parser);
        Node *item = swift_parse_type(parser);
        item->label = label;
        LIST_APPEND(parser->arena, &tuple->items, item);
        if (!swift_accept(parser, ",")) {
            break;
        }
    }
    swift_expect(parser, ")");
    Declaration effects = {0};
    swift_parse_effects(parser, &effects);
    tuple->throws = effects.throws;
    if (swift_accept(parser, "->")) {
        tuple->kind = NODE_FUNCTION_TYPE;
        tuple->right = swift_parse_type(parser);
    }
    return tuple->kind == NODE_TUPLE && tuple->items.count == 1 ? tuple->items.items[0] : tuple;
}

// collection-type = "[" type (":" type)? "]"
static Node *parse_collection_type(SwiftParser *parser) {
    Node *collection = swift_node_here(parser, NODE_ARRAY, NULL);
    Node *item = swift_parse_type(parser);
    if (swift_accept(parser, ":")) {
        Node *pair = swift_node_here(parser, NODE_TUPLE, NULL);
        Node *value = swift_parse_type(parser);
        LIST_APPEND(parser->arena, &pair->items, item);
        LIST_APPEND(parser->arena, &pair->items, value);
        collection->kind = NODE_DICTIONARY;
        item = pair;
    }
    LIST_APPEND(parser->arena, &collection->items, item);
    swift_expect(parser, "]");
    return collection;
}

// simple-type = (tuple-type | collection-type | name ("<" type,+ ">")?) ("." name | "?")*
static Node *parse_simple_type(SwiftParser *parser) {
    Node *type;
    if (swift_accept(parser, "(")) {
        type = parse_tuple_type(parser);
    } else if (swift_accept(parser, "[")) {
        type = parse_collection_type(parser);
    } else if (parser->token->kind == TOKEN_NAME) {
        type = swift_parse_name(parser);
        if (parser->token->is_bound_left && swift_at(parser, "<")) {
            swift_parse_generic_arguments(parser, type);
        }
    } else {
        swift_expected(parser, "a type");
    }
    for (; parser->token->is_bound_left; swift_descend(parser)) {
        if (swift_accept(parser, ".")) {
            type = swift_node_here(parser, NODE_MEMBER, type);
            type->name = swift_expect_name(parser);
            if (parser->token->is_bound_left && swift_at(parser, "<")) {
                swift_parse_generic_arguments(parser, type);
            }
        } else if (swift_accept_part(parser, '?')) {
            type = swift_node(parser->arena, NODE_BIND, type->position, type);
        } else if (swift_accept_part(parser, '!')) {
            type = swift_node(parser->arena, NODE_BIND, type->position, type);
            type->is_forced = parser->module->uses_unwrapped = true;
        } else {
            break;
        }
    }
    return type;
}

static bool accept_before_type(SwiftParser *parser, const char *word) {
    return swift_at(parser, word) && !parser->token[1].starts_line &&
           (parser->token[1].kind == TOKEN_NAME || string_equal(parser->token[1].text, "(")) &&
           swift_accept(parser, word);
}

// type = ("inout" | "some" | "any" | "@escaping")? simple-type ("&" simple-type)*
Node *swift_parse_type(SwiftParser *parser) {
    const int depth = parser->depth;
    swift_descend(parser);
    while (swift_accept(parser, "@")) {
        if (!swift_accept(parser, "Sendable")) {
            swift_expect(parser, "escaping");
        }
    }
    Node *wrapper = NULL;
    if (swift_accept(parser, "inout")) {
        wrapper = swift_node_here(parser, NODE_INOUT, NULL);
    } else if (accept_before_type(parser, "some")) {
        wrapper = swift_node_here(parser, NODE_SOME, NULL);
    }
    const bool is_any = accept_before_type(parser, "any");
    Node *type = parse_simple_type(parser);
    if (swift_at(parser, "&") || (is_any && type->kind == NODE_NAME)) {
        Node *composition = swift_node(parser->arena, NODE_COMPOSITION, type->position, NULL);
        LIST_APPEND(parser->arena, &composition->items, type);
        while (swift_accept(parser, "&")) {
            type = parse_simple_type(parser);
            LIST_APPEND(parser->arena, &composition->items, type);
        }
        type = composition;
    }
    parser->depth = depth;
    if (wrapper) {
        wrapper->left = type;
    }
    return wrapper ? wrapper : type;
}

static SwiftParser start(const Reporter *reporter, const SourceFile *source, unsigned flags,
                         bool skips_bodies) {
    SwiftParser parser = {reporter, reporter->arena, swift_tokenise(reporter, source, skips_bodies),
                          .flags = flags};
    parser.token = parser.tokens.list.items;
    return parser;
}

void swift_parse(const Reporter *reporter, const SourceFile *source, unsigned flags,
                 Module *module) {
    SwiftParser parser = start(reporter, source, flags, flags & IS_LIBRARY);
    parser.module = module;
    module->tests_platform |= parser.tokens.tests_platform;
    if (!(flags & IS_LIBRARY)) {
        swift_find_operators(&parser);
    }
    if (!module->main) {
        module->main = swift_declaration_here(&parser, DECLARATION_FUNCTION);
        module->main->name = "main";
    }
    Node *block = swift_parse_statements(&parser);
    if (parser.token->kind != TOKEN_END) {
        swift_expected(&parser, "a statement");
    }
    block->end = parser.token[parser.token != parser.tokens.list.items ? -1 : 0].position;
    if (!module->main->body) {
        module->main->body = block;
        return;
    }
    for (size_t i = 0; i < block->items.count; i++) {
        LIST_APPEND(parser.arena, &module->main->body->items, block->items.items[i]);
    }
}

void swift_parse_members(const Reporter *reporter, const char *text, Declaration *parent,
                         SourcePosition position, const Node *value) {
    const SourceFile source = {"", text, strlen(text)};
    SwiftParser parser = start(reporter, &source, IS_HIDDEN | (parent->flags & IS_LIBRARY), false);
    for (size_t i = 0; i < parser.tokens.list.count; i++) {
        parser.tokens.list.items[i].position = position;
    }
    parser.parent = parent;
    parser.value = value;
    while (parser.token->kind != TOKEN_END) {
        swift_parse_member(&parser);
    }
}

void swift_parse_library_body(const Reporter *reporter, Declaration *function, Module *module) {
    const Node *unread = function->body;
    if (!unread->name) {
        return;
    }
    SourceFile *source = ARENA_NEW(reporter->arena, SourceFile);
    *source = (SourceFile){
        string_format(reporter->arena, "`%s` of the Swift library", function->name),
        string_copy(reporter->arena, unread->name, (size_t)unread->bits), (size_t)unread->bits};
    SwiftParser parser = start(reporter, source, IS_LIBRARY, false);
    parser.module = module;
    function->body = swift_parse_body(&parser, function);
}

// Reads tokens in turn, from a file or from text that the compiler writes.
#include "reference/swift/parse/parser.h"

#include <string.h>

Node *swift_node_here(const SwiftParser *parser, NodeKind kind, Node *left) {
    return swift_node(parser->arena, kind, parser->token->position, left);
}

Node *swift_pair(const SwiftParser *parser, SourcePosition position, Node *key, Node *value) {
    Node *pair = swift_node(parser->arena, NODE_TUPLE, position, NULL);
    LIST_APPEND(parser->arena, &pair->items, key);
    LIST_APPEND(parser->arena, &pair->items, value);
    return pair;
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
    const SourceFile *source = source_file_new(
        reporter->arena,
        string_format(reporter->arena, "`%s` of the Swift library", function->name),
        string_copy(reporter->arena, unread->name, (size_t)unread->bits), (size_t)unread->bits);
    SwiftParser parser = start(reporter, source, IS_LIBRARY, false);
    parser.module = module;
    function->body = swift_parse_body(&parser, function);
}

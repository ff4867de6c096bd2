// The attributes and modifiers before a declaration.
#include "reference/swift/parse/parser.h"

static const struct {
    const char *word;
    unsigned flags;
} modifier_words[] = {
    {"static", IS_STATIC},
    {"final", IS_FINAL},
    {"override", IS_OVERRIDE},
    {"mutating", IS_MUTATING},
    {"private", IS_PRIVATE},
    {"convenience", IS_CONVENIENCE},
    {"required", IS_REQUIRED},
    {"weak", IS_WEAK},
    {"unowned", IS_UNOWNED},
    {"indirect", IS_INDIRECT},
    {"postfix", IS_POSTFIX},
    {"lazy", 0},
    {"nonmutating", 0},
    {"prefix", 0},
    {"infix", 0},
    {"fileprivate", 0},
    {"internal", 0},
    {"public", 0},
    {"open", 0},
};

// COUNT_OF(modifier_words) if it is none.
static size_t modifier_index(const Token *token) {
    size_t i = 0;
    while (i < COUNT_OF(modifier_words) && !swift_is_word(token, modifier_words[i].word)) {
        i++;
    }
    return i;
}

bool swift_at_declaration(const SwiftParser *parser) {
    static const char *const words[] = {
        "let",       "var",    "func", "struct",  "enum",        "class",  "protocol", "extension",
        "typealias", "import", "@",    "private", "fileprivate", "public", "internal", "static"};
    const Token *token = parser->token;
    while (modifier_index(token) < COUNT_OF(modifier_words) && token->kind != TOKEN_KEYWORD &&
           !token[1].starts_line) {
        token++;
    }
    return (token->kind != TOKEN_NAME && swift_is_one_of(token, words, COUNT_OF(words))) ||
           (swift_is_word(token, "actor") && token[1].kind == TOKEN_NAME && !token[1].starts_line);
}

static void parse_attribute(SwiftParser *parser, Modifiers *modifiers) {
    // These change nothing that an unoptimised run shows.
    static const char *const ignored[] = {
        "available", "discardableResult", "frozen",   "inlinable",
        "inline",    "propertyWrapper",   "Sendable", "usableFromInline"};
    const Token *token = parser->token;
    if (parser->flags & IS_LIBRARY && swift_accept(parser, "builtin")) {
        swift_expect(parser, "(");
        modifiers->builtin = swift_expect_name(parser);
        swift_expect(parser, ")");
    } else if (parser->flags & IS_LIBRARY && swift_accept(parser, "exact")) {
        modifiers->is_exact = true;
    } else if (swift_is_one_of(token, ignored, COUNT_OF(ignored))) {
        if ((++parser->token)->is_bound_left && swift_at(parser, "(")) {
            swift_skip_brackets(parser);
        }
    } else if (*token->text >= 'A' && *token->text <= 'Z' && !modifiers->wrapper) {
        Node *type = swift_parse_type(parser);
        modifiers->wrapper = swift_at(parser, "(")
                                 ? swift_parse_call(parser, type)
                                 : swift_call_node(parser->arena, type, NULL, NULL);
    } else {
        report_unsupported(parser->reporter, token->position,
                           "the attribute `@%s` is not supported here", token->text);
    }
}

Modifiers swift_parse_modifiers(SwiftParser *parser) {
    Modifiers modifiers = {0};
    for (;;) {
        const size_t index = modifier_index(parser->token);
        swift_refuse_unsupported(parser);
        modifiers.is_lazy |= swift_at(parser, "lazy");
        if (swift_accept(parser, "@")) {
            parse_attribute(parser, &modifiers);
        } else if (swift_at(parser, "class") && (parser->token[1].kind == TOKEN_KEYWORD ||
                                                 swift_is_word(parser->token + 1, "override") ||
                                                 swift_is_word(parser->token + 1, "final"))) {
            parser->token++;
            modifiers.flags |= IS_STATIC | IS_OPEN_TO_OVERRIDE;
        } else if (index == COUNT_OF(modifier_words)) {
            return modifiers;
        } else if (swift_is_word(++parser->token, "(")) {
            parser->token++;
            swift_expect(parser, "set");
            swift_expect(parser, ")");
            modifiers.flags |= modifier_words[index].flags ? IS_PRIVATELY_SET : 0;
        } else {
            modifiers.flags |= modifier_words[index].flags;
            modifiers.is_file_private |= swift_is_word(parser->token - 1, "fileprivate");
        }
    }
}

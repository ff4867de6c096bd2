#include "reference/c/parse/declarations/attributes.h"

#include "reference/c/parse/expressions/expressions.h"

enum {
    ALIGNMENT_LIMIT = 1 << 28,
    BARE_ALIGNMENT = 16,   // of `aligned` with no number
    LAST_PRIORITY = 65535, // and that of a constructor or destructor that gives none
};

// Ignoring one of these would give a different run from a real machine's.
static const char *const refused_attributes[] = {
    "alias",       "ifunc", "ms_struct", "weakref", "scalar_storage_order", "transparent_union",
    "vector_size",
};

static bool is_bracketed_attribute(const Token *token) {
    return token_spells(token, "[") && token_spells(token + 1, "[");
}

bool attributes_start_at(const Parser *parser, const Token *token) {
    return parser_keyword(parser, token) == KEYWORD_ATTRIBUTE || is_bracketed_attribute(token);
}

const Token *attributes_end(const Parser *parser, const Token *token) {
    while (attributes_start_at(parser, token)) {
        token = token_after_brackets(is_bracketed_attribute(token) ? token : token + 1);
    }
    return token;
}

// `__word__` is another spelling of `word`.
static bool is_word(const Token *token, const char *word) {
    const size_t length = strlen(word);
    return token_spells(token, word) ||
           (token->length == length + 4 && string_starts_with(token->text, "__") &&
            string_ends_with(token->text, "__") && memcmp(token->text + 2, word, length) == 0);
}

uint64_t parse_alignment(Parser *parser) {
    const SourcePosition position = parser->token->position;
    const uint64_t alignment = parse_integer_constant(parser, "an alignment")->bits;
    if (alignment > ALIGNMENT_LIMIT || (alignment & (alignment - 1))) {
        PARSER_FAIL(parser, position, "an alignment must be a power of two, at most %d",
                    ALIGNMENT_LIMIT);
    }
    return alignment;
}

static uint64_t parse_mode(Parser *parser) {
    static const struct {
        const char *name;
        uint64_t size; // 0 for the target's word
    } modes[] = {{"QI", 1}, {"byte", 1}, {"HI", 2},     {"SI", 4},
                 {"DI", 8}, {"word", 0}, {"pointer", 0}};
    parser_expect(parser, "(");
    const Token *name = parser_expect_name(parser, "a mode");
    parser_expect(parser, ")");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (is_word(name, modes[i].name)) {
            return modes[i].size ? modes[i].size : parser->convention->word_size;
        }
    }
    parser_fail_unsupported(parser, name->position,
                            string_format(parser->arena, "the mode '%s'", name->text));
}

// Returns one more than the priority.
static uint32_t parse_priority(Parser *parser) {
    if (!parser_accept(parser, "(")) {
        return LAST_PRIORITY + 1;
    }
    const Expression *priority = parse_integer_constant(parser, "a priority");
    if (priority->bits > LAST_PRIORITY) {
        PARSER_FAIL(parser, priority->position, "a priority must be from 0 to %d", LAST_PRIORITY);
    }
    parser_expect(parser, ")");
    return (uint32_t)priority->bits + 1;
}

// attribute = (identifier ":" ":")? identifier ("(" ... ")")?
static void parse_attribute(Parser *parser, Attributes *attributes) {
    const Token *name = parser_advance(parser);
    if (parser_accept(parser, ":")) {
        parser_expect(parser, ":");
        name = parser_advance(parser);
    }
    for (size_t i = 0; i < COUNT_OF(refused_attributes); i++) {
        if (is_word(name, refused_attributes[i])) {
            parser_fail_unsupported(parser, name->position,
                                    string_format(parser->arena, "the attribute '%s'", name->text));
        }
    }
    attributes->is_packed |= is_word(name, "packed");
    if (is_word(name, "aligned")) {
        uint64_t alignment = BARE_ALIGNMENT;
        parser_note_feature(parser, FEATURE_ALIGNMENT);
        if (parser_accept(parser, "(")) {
            alignment = parse_alignment(parser);
            parser_expect(parser, ")");
        }
        attributes->alignment = larger(alignment, attributes->alignment);
    } else if (is_word(name, "mode")) {
        attributes->integer_size = parse_mode(parser);
    } else if (is_word(name, "constructor")) {
        attributes->constructor = parse_priority(parser);
    } else if (is_word(name, "destructor")) {
        attributes->destructor = parse_priority(parser);
    } else if (is_word(name, "cleanup")) {
        parser_expect(parser, "(");
        attributes->cleanup = parser_expect_name(parser, "a function's name");
        parser_expect(parser, ")");
    } else if (parser_at(parser, "(")) {
        parser->token = token_after_brackets(parser->token);
    }
}

// attributes = ("__attribute__" "(" "(" list ")" ")" | "[" "[" list "]" "]")*
void parse_attributes(Parser *parser, Attributes *attributes) {
    while (attributes_start_at(parser, parser->token)) {
        const bool has_keyword = parser_accept_keyword(parser, KEYWORD_ATTRIBUTE);
        const char *opener = has_keyword ? "(" : "[";
        const char *closer = has_keyword ? ")" : "]";
        parser_expect(parser, opener);
        parser_expect(parser, opener);
        do {
            if (parser->token->kind == TOKEN_IDENTIFIER) {
                parse_attribute(parser, attributes);
            }
        } while (parser_accept(parser, ","));
        parser_expect(parser, closer);
        parser_expect(parser, closer);
    }
}

void parse_ignored_attributes(Parser *parser) {
    Attributes ignored = {0};
    parse_attributes(parser, &ignored);
}

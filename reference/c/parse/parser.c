#include "reference/c/parse/parser.h"

#include "reference/c/parse/names.h"

#include <limits.h>
#include <stdlib.h>

typedef struct Spelling {
    const char *text;
    Keyword keyword;
    const char *unsupported_feature;
} Spelling;

// In the order of their bytes.
static const Spelling spellings[] = {
    {"_Alignas", KEYWORD_ALIGNAS, NULL},
    {"_Alignof", KEYWORD_ALIGNOF, NULL},
    {"_Atomic", KEYWORD_UNSUPPORTED, "an atomic type"},
    {"_Bool", KEYWORD_BOOL, NULL},
    {"_Complex", KEYWORD_UNSUPPORTED, "a complex number"},
    {"_Generic", KEYWORD_GENERIC, NULL},
    {"_Imaginary", KEYWORD_UNSUPPORTED, "a complex number"},
    {"_Noreturn", KEYWORD_NORETURN, NULL},
    {"_Static_assert", KEYWORD_STATIC_ASSERT, NULL},
    {"_Thread_local", KEYWORD_UNSUPPORTED, "thread-local storage"},
    {"__FUNCTION__", KEYWORD_FUNCTION_NAME, NULL},
    {"__PRETTY_FUNCTION__", KEYWORD_FUNCTION_NAME, NULL},
    {"__alignof", KEYWORD_ALIGNOF, NULL},
    {"__alignof__", KEYWORD_ALIGNOF, NULL},
    {"__asm", KEYWORD_ASM, NULL},
    {"__asm__", KEYWORD_ASM, NULL},
    {"__attribute", KEYWORD_ATTRIBUTE, NULL},
    {"__attribute__", KEYWORD_ATTRIBUTE, NULL},
    {"__auto_type", KEYWORD_AUTO_TYPE, NULL},
    {"__complex", KEYWORD_UNSUPPORTED, "a complex number"},
    {"__complex__", KEYWORD_UNSUPPORTED, "a complex number"},
    {"__const", KEYWORD_CONST, NULL},
    {"__const__", KEYWORD_CONST, NULL},
    {"__extension__", KEYWORD_EXTENSION, NULL},
    {"__float128", KEYWORD_UNSUPPORTED, "the type __float128"},
    {"__func__", KEYWORD_FUNCTION_NAME, NULL},
    {"__imag", KEYWORD_UNSUPPORTED, "a complex number"},
    {"__imag__", KEYWORD_UNSUPPORTED, "a complex number"},
    {"__inline", KEYWORD_INLINE, NULL},
    {"__inline__", KEYWORD_INLINE, NULL},
    {"__int128", KEYWORD_UNSUPPORTED, "a 128-bit integer"},
    {"__int128_t", KEYWORD_UNSUPPORTED, "a 128-bit integer"},
    {"__label__", KEYWORD_LABEL, NULL},
    {"__real", KEYWORD_UNSUPPORTED, "a complex number"},
    {"__real__", KEYWORD_UNSUPPORTED, "a complex number"},
    {"__restrict", KEYWORD_RESTRICT, NULL},
    {"__restrict__", KEYWORD_RESTRICT, NULL},
    {"__signed", KEYWORD_SIGNED, NULL},
    {"__signed__", KEYWORD_SIGNED, NULL},
    {"__thread", KEYWORD_UNSUPPORTED, "thread-local storage"},
    {"__typeof", KEYWORD_TYPEOF, NULL},
    {"__typeof__", KEYWORD_TYPEOF, NULL},
    {"__uint128_t", KEYWORD_UNSUPPORTED, "a 128-bit integer"},
    {"__volatile", KEYWORD_VOLATILE, NULL},
    {"__volatile__", KEYWORD_VOLATILE, NULL},
    {"asm", KEYWORD_ASM, NULL},
    {"auto", KEYWORD_AUTO, NULL},
    {"break", KEYWORD_BREAK, NULL},
    {"case", KEYWORD_CASE, NULL},
    {"char", KEYWORD_CHAR, NULL},
    {"const", KEYWORD_CONST, NULL},
    {"continue", KEYWORD_CONTINUE, NULL},
    {"default", KEYWORD_DEFAULT, NULL},
    {"do", KEYWORD_DO, NULL},
    {"double", KEYWORD_DOUBLE, NULL},
    {"else", KEYWORD_ELSE, NULL},
    {"enum", KEYWORD_ENUM, NULL},
    {"extern", KEYWORD_EXTERN, NULL},
    {"float", KEYWORD_FLOAT, NULL},
    {"for", KEYWORD_FOR, NULL},
    {"goto", KEYWORD_GOTO, NULL},
    {"if", KEYWORD_IF, NULL},
    {"inline", KEYWORD_INLINE, NULL},
    {"int", KEYWORD_INT, NULL},
    {"long", KEYWORD_LONG, NULL},
    {"register", KEYWORD_REGISTER, NULL},
    {"restrict", KEYWORD_RESTRICT, NULL},
    {"return", KEYWORD_RETURN, NULL},
    {"short", KEYWORD_SHORT, NULL},
    {"signed", KEYWORD_SIGNED, NULL},
    {"sizeof", KEYWORD_SIZEOF, NULL},
    {"static", KEYWORD_STATIC, NULL},
    {"struct", KEYWORD_STRUCT, NULL},
    {"switch", KEYWORD_SWITCH, NULL},
    {"typedef", KEYWORD_TYPEDEF, NULL},
    {"typeof", KEYWORD_TYPEOF, NULL},
    {"union", KEYWORD_UNION, NULL},
    {"unsigned", KEYWORD_UNSIGNED, NULL},
    {"void", KEYWORD_VOID, NULL},
    {"volatile", KEYWORD_VOLATILE, NULL},
    {"while", KEYWORD_WHILE, NULL},
};

static int compare_spelling(const void *key, const void *item) {
    const char *text = key;
    const Spelling *spelling = item;
    return *text != *spelling->text ? (unsigned char)*text - *spelling->text
                                    : strcmp(text, spelling->text);
}

void parser_turn_to(Parser *parser, const TokenList *tokens) {
    _Static_assert(COUNT_OF(spellings) < UCHAR_MAX, "Token.keyword_row is too narrow");
    for (Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        const Spelling *spelling = token->kind == TOKEN_IDENTIFIER
                                       ? bsearch(token->text, spellings, COUNT_OF(spellings),
                                                 sizeof *spellings, compare_spelling)
                                       : NULL;
        token->keyword_row = spelling ? (unsigned char)(spelling - spellings + 1) : 0;
    }
    parser->first = parser->token = tokens->items;
}

void parser_start(Parser *parser, const TokenList *tokens) {
    parser_turn_to(parser, tokens);
    parser->linked = (Table){.arena = parser->arena};
    for (size_t space = 0; space < NAME_SPACE_COUNT; space++) {
        parser->names[space] = (Table){.arena = parser->arena};
    }
    names_open_scope(parser);
}

static const Spelling *spelling_of(const Token *token) {
    return token->keyword_row ? &spellings[token->keyword_row - 1] : NULL;
}

Keyword parser_keyword(const Parser *parser, const Token *token) {
    const Spelling *spelling = spelling_of(token);
    if (spelling && spelling->unsupported_feature) {
        parser_fail_unsupported(parser, token->position, spelling->unsupported_feature);
    }
    return spelling ? spelling->keyword : KEYWORD_NONE;
}

bool parser_is_name(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && !spelling_of(token);
}

void parser_fail_unsupported(const Parser *parser, SourcePosition position, const char *feature) {
    PARSER_REFUSE(parser, position, "%s is not supported", feature);
}

static _Noreturn void fail_expected_at(const Parser *parser, SourcePosition position,
                                       const char *expected) {
    const Token *token = parser->token;
    if (token_spells(token, "...") ||
        (token_spells(token, ".") && token_spells(token_after(token), "."))) {
        PARSER_FAIL(parser, token->position,
                    "'...' seems to stand for code that was left out; fill it in or remove it");
    }
    if (token->kind == TOKEN_END) {
        PARSER_FAIL(parser, position, "expected %s, but the text ends here", expected);
    }
    if (parser_keyword(parser, token) == KEYWORD_ASM) {
        parser_fail_unsupported(parser, token->position, "inline assembly");
    }
    const char *note = parser_keyword(parser, token) ? ", which is a keyword" : "";
    PARSER_FAIL(parser, position, "expected %s before '%.60s'%s", expected, token->text, note);
}

void parser_fail_expected(const Parser *parser, const char *expected) {
    const bool is_past_last = parser->token->kind == TOKEN_END && parser->token != parser->first;
    fail_expected_at(parser, parser->token[is_past_last ? -1 : 0].position, expected);
}

const Token *token_after_brackets(const Token *open) {
    size_t depth = 0;
    const Token *token = open;
    do {
        if (token->kind == TOKEN_PUNCTUATOR) {
            depth += strchr("([{", token->text[0]) != NULL;
            depth -= strchr(")]}", token->text[0]) != NULL;
        }
        token = token_after(token);
    } while (depth > 0 && token->kind != TOKEN_END);
    return token;
}

const Token *parser_advance(Parser *parser) {
    const Token *token = parser->token;
    parser->token = token_after(token);
    return token;
}

bool parser_accept(Parser *parser, const char *text) {
    const bool is_there = parser_at(parser, text);
    parser->token += is_there;
    return is_there;
}

bool parser_accept_keyword(Parser *parser, Keyword keyword) {
    const bool is_there = parser_keyword(parser, parser->token) == keyword;
    parser->token += is_there;
    return is_there;
}

const Token *parser_expect(Parser *parser, const char *text) {
    if (parser_at(parser, text)) {
        return parser_advance(parser);
    }
    SourcePosition position = parser->token->position;
    // What is missing at the end of a line is missing from that line, not from the next.
    if (parser->token != parser->first && parser->token[-1].position.line != position.line) {
        position = parser->token[-1].position;
        position.column += (int)parser->token[-1].length;
    }
    fail_expected_at(parser, position, string_format(parser->arena, "'%s'", text));
}

const Token *parser_expect_name(Parser *parser, const char *expected) {
    if (!parser_is_name(parser->token)) {
        parser_fail_expected(parser, expected);
    }
    return parser_advance(parser);
}

void parser_note_feature(const Parser *parser, ProgramFeature feature) {
    parser->shared->unit->features |= parser->entry ? 0 : feature;
}

void parser_note_type(const Parser *parser, const Token *token, const Type *type) {
    if (!parser_is_in_library(parser, token)) {
        parser->shared->unit->named_kinds |= 1U << type->kind;
    }
}

void parser_enter(Parser *parser) {
    if (++parser->nesting > PARSER_NESTING_LIMIT) {
        PARSER_REFUSE(parser, parser->token->position, "this is nested more than %d levels deep",
                      PARSER_NESTING_LIMIT);
    }
}

void parser_leave(Parser *parser) {
    parser->nesting--;
}

#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/declarations/records.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/names.h"
#include "reference/c/parse/types.h"

// The words of a type, which may come in any order.
typedef struct TypeWords {
    Keyword base;      // void, _Bool, char, int, float, double or __auto_type
    const Type *named; // a struct, union, enum, typeof or typedef name
    Keyword sign;
    int shorts;
    int longs;
    unsigned qualifiers;
} TypeWords;

static bool has_type(const TypeWords *words) {
    return words->base || words->named || words->sign || words->shorts || words->longs;
}

static bool words_agree(const TypeWords *words) {
    const bool has_size = words->shorts || words->longs;
    if (words->named) {
        return !words->base && !words->sign && !has_size;
    }
    switch (words->base) {
    case KEYWORD_NONE:
    case KEYWORD_INT:
        return words->shorts * 2 + words->longs <= 2;
    case KEYWORD_CHAR:
        return !has_size;
    case KEYWORD_DOUBLE:
        return !words->sign && !words->shorts && words->longs <= 1;
    default:
        return !words->sign && !has_size;
    }
}

static const Type *type_of_words(const Parser *parser, const TypeWords *words) {
    const bool is_unsigned = words->sign == KEYWORD_UNSIGNED;
    if (words->named) {
        return words->named;
    }
    switch (words->base) {
    case KEYWORD_VOID:
        return types_void(parser);
    case KEYWORD_BOOL:
        return types_basic(parser, TYPE_BOOL, true);
    case KEYWORD_CHAR:
        return words->sign ? types_basic(parser, TYPE_CHAR, is_unsigned) : types_char(parser);
    case KEYWORD_FLOAT:
        return types_basic(parser, TYPE_FLOAT, false);
    case KEYWORD_DOUBLE:
        return types_basic(parser, words->longs ? TYPE_LONG_DOUBLE : TYPE_DOUBLE, false);
    default:
        return types_basic(parser, (TypeKind)(TYPE_INT + words->longs - words->shorts),
                           is_unsigned);
    }
}

static const Type *parse_named_type(Parser *parser, Keyword keyword) {
    switch (keyword) {
    case KEYWORD_STRUCT:
    case KEYWORD_UNION:
        return parse_record(parser);
    case KEYWORD_ENUM:
        return parse_enumeration(parser);
    case KEYWORD_TYPEOF:
        parser_advance(parser);
        return parse_typeof_operand(parser);
    default:
        return names_typedef(parser, parser_advance(parser));
    }
}

static void parse_type_word(Parser *parser, TypeWords *words, Keyword keyword) {
    const Token *token = parser->token;
    bool is_repeated = false;
    if (keyword == KEYWORD_NONE || (keyword >= KEYWORD_STRUCT && keyword <= KEYWORD_TYPEOF)) {
        is_repeated = words->named != NULL;
        words->named = parse_named_type(parser, keyword);
    } else if (parser_accept_keyword(parser, KEYWORD_SHORT)) {
        words->shorts++;
    } else if (parser_accept_keyword(parser, KEYWORD_LONG)) {
        words->longs++;
    } else {
        const bool is_sign = keyword == KEYWORD_SIGNED || keyword == KEYWORD_UNSIGNED;
        Keyword *slot = is_sign ? &words->sign : &words->base;
        is_repeated = *slot != KEYWORD_NONE;
        *slot = keyword;
        parser_advance(parser);
    }
    if (is_repeated || !words_agree(words)) {
        const bool follows_brace = token_spells(token - 1, "}");
        PARSER_FAIL(parser, token->position, "'%s' does not go with the type before it%s",
                    token->text, follows_brace ? "; is a ';' missing after the '}'?" : "");
    }
}

static unsigned qualifier_of(Keyword keyword) {
    return keyword == KEYWORD_CONST      ? QUALIFIER_CONST
           : keyword == KEYWORD_VOLATILE ? QUALIFIER_VOLATILE
           : keyword == KEYWORD_RESTRICT ? QUALIFIER_RESTRICT
                                         : 0;
}

unsigned parse_qualifiers(Parser *parser, Attributes *attributes) {
    unsigned qualifiers = 0;
    for (;; parser_advance(parser)) {
        parse_attributes(parser, attributes);
        const unsigned qualifier = qualifier_of(parser_keyword(parser, parser->token));
        if (!qualifier) {
            return qualifiers;
        }
        qualifiers |= qualifier;
    }
}

// "_Alignas" "(" (type-name | constant) ")"
static void parse_alignas(Parser *parser, Specifiers *specifiers) {
    parser_advance(parser);
    parser_expect(parser, "(");
    const SourcePosition position = parser->token->position;
    const Type *type = specifiers_start_at(parser, parser->token) ? parse_type_name(parser) : NULL;
    if (type && !types_is_complete(type)) {
        PARSER_FAIL(parser, position, "'%s' has no alignment yet", types_name(parser, type));
    }
    const uint64_t alignment = type ? type_alignment(type) : parse_alignment(parser);
    parser_note_feature(parser, FEATURE_ALIGNMENT);
    parser_expect(parser, ")");
    specifiers->alignas_alignment = larger(alignment, specifiers->alignas_alignment);
}

// Returns false if what comes next is no specifier.
static bool parse_specifier(Parser *parser, Specifiers *specifiers, TypeWords *words) {
    const Token *token = parser->token;
    const Keyword keyword = parser_keyword(parser, token);
    if (!specifiers_start_at(parser, token) ||
        (token->kind == TOKEN_IDENTIFIER && !keyword && has_type(words))) {
        return false;
    }
    if (attributes_start_at(parser, token)) {
        parse_attributes(parser, &specifiers->attributes);
    } else if (keyword <= KEYWORD_AUTO_TYPE) {
        parse_type_word(parser, words, keyword);
    } else if (keyword == KEYWORD_ALIGNAS) {
        parse_alignas(parser, specifiers);
    } else if (keyword >= KEYWORD_TYPEDEF && keyword <= KEYWORD_REGISTER) {
        if (specifiers->storage) {
            PARSER_FAIL(parser, token->position,
                        "only one of typedef, extern, static, auto and register may be given");
        }
        specifiers->storage = keyword;
        parser_advance(parser);
    } else {
        words->qualifiers |= qualifier_of(keyword);
        specifiers->has_function_specifier |=
            keyword == KEYWORD_INLINE || keyword == KEYWORD_NORETURN;
        parser_advance(parser);
    }
    return true;
}

bool specifiers_start_at(const Parser *parser, const Token *token) {
    const Keyword keyword = parser_keyword(parser, token);
    if (keyword) {
        return keyword <= KEYWORD_LAST_SPECIFIER;
    }
    return names_typedef(parser, token) || attributes_start_at(parser, token);
}

void specifiers_check_type_name(const Parser *parser, const Token *token) {
    if (parser_is_name(token) && !names_typedef(parser, token) &&
        (parser_is_name(token + 1) || token_spells(token + 1, "*"))) {
        names_refuse_reserved(parser, token);
        PARSER_FAIL(parser, token->position, "'%s' is not the name of a type%s", token->text,
                    names_advice(parser, token));
    }
}

static void check_restrict(const Parser *parser, const Specifiers *specifiers) {
    const Type *type = types_without_arrays(specifiers->type);
    if ((type->qualifiers & QUALIFIER_RESTRICT) &&
        (type->kind != TYPE_POINTER || type->target->kind == TYPE_FUNCTION)) {
        PARSER_FAIL(parser, specifiers->position, "only a pointer to an object can be restrict");
    }
}

Specifiers parse_specifiers(Parser *parser) {
    const Token *start = parser->token;
    Specifiers specifiers = {.position = start->position};
    TypeWords words = {0};
    parser_enter(parser);
    while (parse_specifier(parser, &specifiers, &words)) {
    }
    parser_leave(parser);
    specifiers.is_implicit_int = !has_type(&words);
    specifiers.is_deduced = words.base == KEYWORD_AUTO_TYPE;
    specifiers.type = types_qualified(parser, type_of_words(parser, &words), words.qualifiers);
    if (specifiers.is_implicit_int) {
        specifiers_check_type_name(parser, parser->token);
    }
    check_restrict(parser, &specifiers);
    parser_note_type(parser, start, specifiers.type);
    return specifiers;
}

Specifiers parse_type_specifiers(Parser *parser) {
    const Token *start = parser->token;
    const Specifiers specifiers = parse_specifiers(parser);
    if (parser->token == start) {
        parser_fail_expected(parser, "a type");
    }
    if (specifiers.storage || specifiers.has_function_specifier || specifiers.is_deduced) {
        PARSER_FAIL(parser, start->position,
                    "only a type may be given here, without words such as static or typedef");
    }
    return specifiers;
}

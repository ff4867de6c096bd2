// The parser's state, and its view of the tokens.
#ifndef REFERENCE_C_PARSE_PARSER_H
#define REFERENCE_C_PARSE_PARSER_H

#include "reference/base/bounds.h"
#include "reference/base/table.h"
#include "reference/c/parse/parse.h"

#include <string.h>

enum {
    PARSER_NESTING_LIMIT = 500, // of brackets, statements and struct members inside one another
    PARSER_HEIGHT_LIMIT = 2000, // of operators above one operand, as in a + b + c + ...
    PARSER_TYPE_LIMIT = 4000,   // of pointers, arrays and parameters in one type
};

// In groups, whose ends the specifier rules compare against.
typedef enum Keyword {
    KEYWORD_NONE,
    KEYWORD_VOID,
    KEYWORD_BOOL,
    KEYWORD_CHAR,
    KEYWORD_INT,
    KEYWORD_FLOAT,
    KEYWORD_DOUBLE,
    KEYWORD_SHORT,
    KEYWORD_LONG,
    KEYWORD_SIGNED,
    KEYWORD_UNSIGNED,
    KEYWORD_STRUCT,
    KEYWORD_UNION,
    KEYWORD_ENUM,
    KEYWORD_TYPEOF,
    KEYWORD_AUTO_TYPE,
    KEYWORD_CONST,
    KEYWORD_VOLATILE,
    KEYWORD_RESTRICT,
    KEYWORD_ALIGNAS,
    KEYWORD_ATTRIBUTE,
    KEYWORD_TYPEDEF,
    KEYWORD_EXTERN,
    KEYWORD_STATIC,
    KEYWORD_AUTO,
    KEYWORD_REGISTER,
    KEYWORD_INLINE,
    KEYWORD_NORETURN,
    KEYWORD_LAST_SPECIFIER = KEYWORD_NORETURN,
    KEYWORD_STATIC_ASSERT,
    KEYWORD_EXTENSION,
    KEYWORD_LABEL,
    KEYWORD_SIZEOF,
    KEYWORD_ALIGNOF,
    KEYWORD_GENERIC,
    KEYWORD_FUNCTION_NAME,
    KEYWORD_IF,
    KEYWORD_ELSE,
    KEYWORD_SWITCH,
    KEYWORD_CASE,
    KEYWORD_DEFAULT,
    KEYWORD_WHILE,
    KEYWORD_DO,
    KEYWORD_FOR,
    KEYWORD_GOTO,
    KEYWORD_BREAK,
    KEYWORD_CONTINUE,
    KEYWORD_RETURN,
    KEYWORD_ASM,
    KEYWORD_UNSUPPORTED,
} Keyword;

typedef enum NameSpace {
    NAMES_ORDINARY,
    NAMES_TAGS,
    NAMES_LOCAL_LABELS,
    NAME_SPACE_COUNT,
} NameSpace;

// What the program's parser shares with those that read the library's entries.
typedef struct SharedParsing {
    Unit *unit;
    const Semantics *semantics;
    const Token *program_tokens;
    Table free_names;                  // Entities, under dynamic scope
    bool is_seeking_declaration;       // of such a name
    Type basic_types[TYPE_POINTER][2]; // by kind, then by is_unsigned
    Type plain_char;
    Table predeclared;     // Bindings of the typedefs that need no header
    Table library_symbols; // Entities, by entry
    Table library_tags;    // Bindings of the tags that entries share with headers
    Table own_definitions; // the Token at which the program defines each name
    Table strings;         // Entities, by content
    SymbolList linked;     // every object and function that has linkage
} SharedParsing;

typedef struct Parser {
    const Reporter *reporter;
    Arena *arena;
    const Convention *convention;
    SharedParsing *shared;
    const LibraryEntry *entry; // whose text this is; NULL for the program's

    const Token *first;
    const Token *token; // the next to be read

    Table names[NAME_SPACE_COUNT]; // the innermost Binding of each
    struct NameScope *scope;
    Table linked;      // Entities with linkage, whether in scope or not
    struct Body *body; // of the function being defined, or NULL

    // Evaluations of array sizes that the declaration or expression being read has yet to place.
    ExpressionList pending_sizes;
    int prototype_depth;
    int unevaluated_depth; // inside sizeof, a branch that is never taken, and the like
    int nesting;
    int tallest; // the greatest height of an expression in this statement expression
} Parser;

// Starts at file scope with no names.
void parser_start(Parser *parser, const TokenList *tokens);
// Goes on with other tokens, and the names that it has.
void parser_turn_to(Parser *parser, const TokenList *tokens);

#define PARSER_FAIL(parser, ...) report_error((parser)->reporter, __VA_ARGS__)
// For what may be valid C.
#define PARSER_REFUSE(parser, ...) report_unsupported((parser)->reporter, __VA_ARGS__)
_Noreturn void parser_fail_expected(const Parser *parser, const char *expected);
_Noreturn void parser_fail_unsupported(const Parser *parser, SourcePosition position,
                                       const char *feature);

static inline const Token *token_after(const Token *token) {
    return token->kind == TOKEN_END ? token : token + 1;
}

static inline bool parser_at(const Parser *parser, const char *text) {
    return token_spells(parser->token, text);
}

static inline bool parser_is_in_library(const Parser *parser, const Token *token) {
    return parser->entry || token->is_from_library;
}

// The token after the bracket that closes the one at `open`, or the end.
const Token *token_after_brackets(const Token *open);

Keyword parser_keyword(const Parser *parser, const Token *token);
// An identifier that is no keyword.
bool parser_is_name(const Token *token);

const Token *parser_advance(Parser *parser);
bool parser_accept(Parser *parser, const char *text);
bool parser_accept_keyword(Parser *parser, Keyword keyword);
const Token *parser_expect(Parser *parser, const char *text);
const Token *parser_expect_name(Parser *parser, const char *expected);

// Notes what the program itself, and not the library, makes use of.
void parser_note_feature(const Parser *parser, ProgramFeature feature);
void parser_note_type(const Parser *parser, const Token *token, const Type *type);

// Every rule that can come back to itself goes between these two.
void parser_enter(Parser *parser);
void parser_leave(Parser *parser);

#endif

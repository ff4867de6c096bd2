// The tokens of C.
#ifndef REFERENCE_C_TOKEN_H
#define REFERENCE_C_TOKEN_H

#include "reference/base/list.h"
#include "reference/base/source.h"

#include <string.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_IDENTIFIER, // keywords too
    TOKEN_NUMBER,     // any preprocessing number, not yet checked
    TOKEN_CHARACTER,  // with its prefix and quotes
    TOKEN_STRING,     // likewise; neighbours are not yet joined
    TOKEN_PUNCTUATOR, // digraphs are spelt as what they stand for
    TOKEN_OTHER,      // a stray character; never leaves the preprocessor
} TokenKind;

// A `// @name` comment.
typedef struct Marker {
    const char *name;
    SourcePosition position;
    const struct Marker *next;
} Marker;

typedef struct Token {
    TokenKind kind;
    const char *text; // NUL-terminated, with line splices removed
    size_t length;
    // Where it stands in the file, whatever #line says. A token from a macro's body has the
    // position at which the program used the macro.
    SourcePosition position;
    bool starts_line;
    bool follows_space;
    bool is_from_library;      // it stands in a built-in header
    bool never_expands;        // it named a macro inside that macro's own expansion
    unsigned char packing;     // the #pragma pack in force; else 0
    unsigned char keyword_row; // the parser's: one more than its place among the keywords, or 0
    const Marker *markers;     // those between the previous token and this one
} Token;

// Always closed by a TOKEN_END.
typedef LIST_OF(Token) TokenList;

// Whether the token is the given punctuator or identifier.
static inline bool token_spells(const Token *token, const char *spelling) {
    return token->kind != TOKEN_END && token->text[0] == spelling[0] &&
           strcmp(token->text, spelling) == 0;
}

#endif

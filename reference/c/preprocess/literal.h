// The values of number, character and string tokens. A malformed one is reported.
#ifndef REFERENCE_C_PREPROCESS_LITERAL_H
#define REFERENCE_C_PREPROCESS_LITERAL_H

#include "reference/c/token.h"
#include "reference/conventions/convention.h"

typedef struct ScalarLiteral {
    TypeKind kind;
    bool is_unsigned;
    uint64_t bits; // extended to 64 bits as the type's signedness says
    long double real;
} ScalarLiteral;

// For a TOKEN_NUMBER or a TOKEN_CHARACTER.
ScalarLiteral literal_scalar(const Reporter *reporter, const DataModel *model, const Token *token);

typedef struct StringLiteral {
    TypeKind element_kind; // TYPE_CHAR means plain char
    bool is_unsigned;
    const uint8_t *bytes; // little-endian elements
    uint64_t length;      // in elements, with the terminator
} StringLiteral;

// Joins `count` neighbouring TOKEN_STRINGs.
StringLiteral literal_string(const Reporter *reporter, const DataModel *model, const Token *tokens,
                             size_t count);

#endif

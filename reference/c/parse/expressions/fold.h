// Constant expressions.
#ifndef REFERENCE_C_PARSE_EXPRESSIONS_FOLD_H
#define REFERENCE_C_PARSE_EXPRESSIONS_FOLD_H

#include "reference/c/parse/parser.h"

typedef enum FoldMode {
    FOLD_EXACT,       // leaves whatever is undefined for the machine to fault on
    FOLD_WRAPPING,    // where a constant is required, overflow wraps, as it does in gcc
    FOLD_INITIALISER, // and a static initialiser may also read const objects and string literals
} FoldMode;

// A symbol's address plus an offset; with no symbol, the offset alone.
typedef struct FoldedAddress {
    Symbol *symbol;
    uint64_t offset;
} FoldedAddress;

// The constant that one operator makes of operands that are already folded, or NULL.
Expression *fold_node(Parser *parser, const Expression *node, FoldMode mode);
// Folds as much of a tree as can be.
Expression *fold_tree(Parser *parser, Expression *node, FoldMode mode);
// The result of a library call in a static initialiser, or NULL.
Expression *fold_call(Parser *parser, const Expression *call);
// Whether a folded value is a fixed distance from a symbol, or from zero.
bool fold_address(const Expression *value, FoldedAddress *address);

#endif

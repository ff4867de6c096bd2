// Making expression nodes, and the conversions between them.
#ifndef REFERENCE_C_PARSE_EXPRESSIONS_NODES_H
#define REFERENCE_C_PARSE_EXPRESSIONS_NODES_H

#include "reference/c/parse/parser.h"

// A copy of `shape` in the arena, or the constant that it comes to.
Expression *node_make(Parser *parser, const Expression *shape);
#define NODE(parser, node_kind, node_type, node_position, ...)     \
    node_make((parser), &(Expression){.kind = (node_kind),         \
                                      .type = (node_type),         \
                                      .position = (node_position), \
                                      __VA_ARGS__})

// Cuts `bits` to the type's width.
Expression *node_integer(Parser *parser, const Type *type, uint64_t bits, SourcePosition position);
// Rounds `real` to the type.
Expression *node_floating(Parser *parser, const Type *type, long double real,
                          SourcePosition position);
Expression *node_symbol(Parser *parser, Symbol *symbol, SourcePosition position);
// Evaluates `first` for its effects alone.
Expression *node_sequence(Parser *parser, Expression *first, Expression *second);
// Evaluates the array sizes that have been pending since there were `mark` of them, then `value`.
Expression *node_after_sizes(Parser *parser, size_t mark, Expression *value);
// The bytes in a complete type, as a size_t; 1 for void or a function.
Expression *node_size_of(Parser *parser, const Type *type, SourcePosition position);

static inline bool node_is_constant(const Expression *node) {
    return node->kind == EXPRESSION_INTEGER || node->kind == EXPRESSION_FLOATING;
}

static inline bool node_is_true(const Expression *constant) {
    return constant->kind == EXPRESSION_FLOATING ? constant->real != 0 : constant->bits != 0;
}

static inline bool node_is_negative(const Expression *integer) {
    return !integer->type->is_unsigned && (int64_t)integer->bits < 0;
}

bool node_is_lvalue(const Expression *node);
bool node_is_null_pointer(const Expression *node);
bool node_has_side_effects(const Expression *node);
// The bit-field whose value this is, or NULL.
const Member *node_bit_field(const Expression *node);

// The address of `node`, unchecked, as a pointer to `target`.
Expression *node_address(Parser *parser, Expression *node, const Type *target,
                         SourcePosition position);
// Lets an array or function decay. The result may be void.
Expression *node_decay(Parser *parser, Expression *node);
// The same, where a value is needed.
Expression *node_value(Parser *parser, Expression *node);
Expression *node_condition(Parser *parser, Expression *node);
Expression *node_promote(Parser *parser, Expression *value);
// Adds a node only if the type differs. Checks nothing.
Expression *node_convert(Parser *parser, Expression *value, const Type *type);
Expression *node_discard(Parser *parser, Expression *node);
// For an operand that is part of a type: any side effects join the pending array sizes.
void node_keep_effects(Parser *parser, Expression *node);
// Converts as assignment does. `place` names the value in a message: "the result".
Expression *node_convert_checked(Parser *parser, Expression *node, const Type *type,
                                 const char *place);

#endif

#include "reference/c/parse/expressions/fold.h"

#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/names.h"
#include "reference/c/parse/types.h"
#include "reference/machine/scalar.h"

#include <math.h>

static Expression *integer_like(Parser *parser, const Expression *node, uint64_t bits) {
    return node_integer(parser, node->type, bits, node->position);
}

static Expression *floating_like(Parser *parser, const Expression *node, long double real) {
    return node_floating(parser, node->type, real, node->position);
}

static Expression *truncate_floating(Parser *parser, const Expression *node, long double real,
                                     FoldMode mode) {
    const int value_bits = (int)node->type->size * 8 - !node->type->is_unsigned;
    const uint64_t largest = UINT64_MAX >> (64 - value_bits);
    const long double past_largest = ldexpl(1, value_bits);
    const long double least = node->type->is_unsigned ? 0 : -past_largest;
    const long double whole = truncl(real);
    if (whole >= least && whole < past_largest) {
        return integer_like(parser, node, whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole);
    }
    if (mode == FOLD_EXACT) {
        return NULL;
    }
    return integer_like(parser, node,
                        isnan(real) ? 0
                        : real > 0  ? largest
                                    : (uint64_t)(int64_t)least);
}

static Expression *fold_conversion(Parser *parser, const Expression *node, const Expression *from,
                                   FoldMode mode) {
    if (!node_is_constant(from) || !type_is_scalar(node->type)) {
        return NULL;
    }
    if (node->type->kind == TYPE_BOOL) {
        return integer_like(parser, node, node_is_true(from));
    }
    if (from->kind == EXPRESSION_FLOATING) {
        return type_is_floating(node->type) ? floating_like(parser, node, from->real)
                                            : truncate_floating(parser, node, from->real, mode);
    }
    if (!type_is_floating(node->type)) {
        return integer_like(parser, node, from->bits);
    }
    return floating_like(parser, node,
                         node_is_negative(from) ? (long double)(int64_t)from->bits
                                                : (long double)from->bits);
}

// Each type computes in its own precision, since rounding twice can give another result.
#define FLOATING_OPERATION(operation, left, right)         \
    ((operation) == OPERATOR_ADD        ? (left) + (right) \
     : (operation) == OPERATOR_SUBTRACT ? (left) - (right) \
     : (operation) == OPERATOR_MULTIPLY ? (left) * (right) \
                                        : (left) / (right))

static Expression *fold_floating(Parser *parser, const Expression *node, FoldMode mode) {
    const long double left = node->left->real;
    const long double right = node->right->real;
    long double result;
    if (node->type->kind == TYPE_FLOAT) {
        result = FLOATING_OPERATION(node->operation, (float)left, (float)right);
    } else if (node->type->size == sizeof(double)) {
        result = FLOATING_OPERATION(node->operation, (double)left, (double)right);
    } else {
        result = FLOATING_OPERATION(node->operation, left, right);
    }
    if (isnan(result)) { // whose sign is the processor's choice at run time
        return mode == FOLD_EXACT ? NULL : floating_like(parser, node, NAN);
    }
    return floating_like(parser, node, result);
}

static Expression *fold_shift(Parser *parser, const Expression *node, FoldMode mode) {
    const uint64_t value = node->left->bits;
    const uint64_t count = node->right->bits;
    const uint64_t width = node->type->size * 8;
    const uint64_t fill = node_is_negative(node->left) ? UINT64_MAX : 0;
    const bool is_left = node->operation == OPERATOR_SHIFT_LEFT;
    if (count >= width) {
        const bool is_refused = mode == FOLD_EXACT || node_is_negative(node->right);
        return is_refused ? NULL : integer_like(parser, node, is_left ? 0 : fill);
    }
    // gcc defines a signed left shift as one of the bits.
    return integer_like(parser, node, is_left ? value << count : ((value ^ fill) >> count) ^ fill);
}

// Returns whether the operation, taken as signed, overflows 64 bits. A divisor is not zero.
static bool compute(Operator operation, bool is_unsigned, uint64_t left, uint64_t right,
                    uint64_t *result) {
    int64_t ignored;
    switch (operation) {
    case OPERATOR_ADD:
        *result = left + right;
        return __builtin_add_overflow((int64_t)left, (int64_t)right, &ignored);
    case OPERATOR_SUBTRACT:
        *result = left - right;
        return __builtin_sub_overflow((int64_t)left, (int64_t)right, &ignored);
    case OPERATOR_MULTIPLY:
        *result = left * right;
        return __builtin_mul_overflow((int64_t)left, (int64_t)right, &ignored);
    case OPERATOR_DIVIDE:
        if (!is_unsigned && right == UINT64_MAX) {
            return compute(OPERATOR_SUBTRACT, false, 0, left, result);
        }
        *result = is_unsigned ? left / right : (uint64_t)((int64_t)left / (int64_t)right);
        return false;
    case OPERATOR_BIT_AND:
        *result = left & right;
        return false;
    case OPERATOR_BIT_OR:
        *result = left | right;
        return false;
    default:
        *result = left ^ right;
        return false;
    }
}

static Expression *fold_integers(Parser *parser, const Expression *node, Operator operation,
                                 uint64_t left, uint64_t right, FoldMode mode) {
    const bool is_remainder = operation == OPERATOR_REMAINDER;
    if ((is_remainder || operation == OPERATOR_DIVIDE) && right == 0) {
        return NULL;
    }
    const bool is_unsigned = node->type->is_unsigned;
    uint64_t result;
    const bool overflows =
        compute(is_remainder ? OPERATOR_DIVIDE : operation, is_unsigned, left, right, &result) ||
        scalar_narrow(result, node->type) != result;
    if (overflows && !is_unsigned && mode == FOLD_EXACT) {
        return NULL;
    }
    return integer_like(parser, node, is_remainder ? left - result * right : result);
}

static Expression *fold_arithmetic(Parser *parser, const Expression *node, FoldMode mode) {
    if (type_is_floating(node->type)) {
        return fold_floating(parser, node, mode);
    }
    if (node->operation == OPERATOR_SHIFT_LEFT || node->operation == OPERATOR_SHIFT_RIGHT) {
        return fold_shift(parser, node, mode);
    }
    return fold_integers(parser, node, node->operation, node->left->bits, node->right->bits, mode);
}

static bool comparison_holds(Operator operation, bool is_less, bool is_equal, bool is_greater) {
    switch (operation) {
    case OPERATOR_EQUAL:
        return is_equal;
    case OPERATOR_NOT_EQUAL:
        return !is_equal;
    case OPERATOR_LESS:
        return is_less;
    case OPERATOR_LESS_EQUAL:
        return is_less || is_equal;
    case OPERATOR_GREATER:
        return is_greater;
    default:
        return is_greater || is_equal;
    }
}

static bool compare_bits(Operator operation, bool is_unsigned, uint64_t left, uint64_t right) {
    const uint64_t bias = is_unsigned ? 0 : UINT64_C(1) << 63;
    left ^= bias;
    right ^= bias;
    return comparison_holds(operation, (left < right), left == right, (left > right));
}

static bool compare_constants(Operator operation, const Expression *left, const Expression *right) {
    if (left->kind == EXPRESSION_FLOATING) {
        return comparison_holds(operation, (left->real < right->real), left->real == right->real,
                                (left->real > right->real));
    }
    return compare_bits(operation, left->type->is_unsigned, left->bits, right->bits);
}

static Expression *fold_unary(Parser *parser, const Expression *node, FoldMode mode) {
    const Expression *operand = node->left;
    if (node->kind == EXPRESSION_NOT) {
        return integer_like(parser, node, !node_is_true(operand));
    }
    if (node->kind == EXPRESSION_COMPLEMENT) {
        return integer_like(parser, node, ~operand->bits);
    }
    if (operand->kind == EXPRESSION_FLOATING) {
        return floating_like(parser, node, -operand->real);
    }
    return fold_integers(parser, node, OPERATOR_SUBTRACT, 0, operand->bits, mode);
}

static Expression *fold_logical(Parser *parser, const Expression *node) {
    if (!node_is_constant(node->left)) {
        return NULL;
    }
    const bool is_settled = node_is_true(node->left) == (node->kind == EXPRESSION_OR);
    const Expression *decider = is_settled ? node->left : node->right;
    return node_is_constant(decider) ? integer_like(parser, node, node_is_true(decider)) : NULL;
}

// The operand that a conditional with a constant condition comes to.
static const Expression *chosen_operand(const Expression *node) {
    if (!node_is_true(node->extra)) {
        return node->right;
    }
    return node->left ? node->left : node->extra;
}

static bool locate(const Expression *place, FoldedAddress *address) {
    switch (place->kind) {
    case EXPRESSION_SYMBOL:
        *address = (FoldedAddress){.symbol = place->symbol};
        return true;
    case EXPRESSION_COMPOUND_LITERAL:
        *address = (FoldedAddress){.symbol = place->symbol};
        return !node_has_side_effects(place);
    case EXPRESSION_DEREFERENCE:
        return fold_address(place->left, address);
    case EXPRESSION_MEMBER:
        if (!locate(place->left, address)) {
            return false;
        }
        address->offset += place->member->offset;
        return true;
    default:
        return false;
    }
}

static bool fold_step(const Expression *node, uint64_t stride, FoldedAddress *address) {
    FoldedAddress left;
    FoldedAddress right;
    if (!fold_address(node->left, &left) || !fold_address(node->right, &right)) {
        return false;
    }
    FoldedAddress *index = node->right->type->kind == TYPE_POINTER ? &left : &right;
    if (index->symbol && node->kind == EXPRESSION_POINTER_STEP) {
        return false;
    }
    index->offset *= stride;
    if (node->operation == OPERATOR_ADD) {
        *address =
            (FoldedAddress){left.symbol ? left.symbol : right.symbol, left.offset + right.offset};
        return !left.symbol || !right.symbol;
    }
    *address = (FoldedAddress){right.symbol ? NULL : left.symbol, left.offset - right.offset};
    return node->operation == OPERATOR_SUBTRACT && (!right.symbol || right.symbol == left.symbol);
}

bool fold_address(const Expression *value, FoldedAddress *address) {
    switch (value->kind) {
    case EXPRESSION_INTEGER:
        *address = (FoldedAddress){.offset = value->bits};
        return true;
    case EXPRESSION_ADDRESS:
        return locate(value->left, address);
    case EXPRESSION_CONVERT:
        return !type_is_floating(value->type) && value->type->size == value->left->type->size &&
               fold_address(value->left, address);
    case EXPRESSION_POINTER_STEP:
        return value->extra->kind == EXPRESSION_INTEGER &&
               fold_step(value, value->extra->bits, address);
    case EXPRESSION_ARITHMETIC:
        return (!node_is_constant(value->left) || !node_is_constant(value->right)) &&
               fold_step(value, 1, address);
    case EXPRESSION_CONDITIONAL:
        return node_is_constant(value->extra) && fold_address(chosen_operand(value), address);
    default:
        return false;
    }
}

// Pointer arithmetic that starts from a number, as in (size_t)&((T *)0)->member.
static Expression *fold_plain_address(Parser *parser, const Expression *node) {
    FoldedAddress address;
    if (!fold_address(node, &address) || address.symbol) {
        return NULL;
    }
    return integer_like(parser, node, address.offset);
}

static bool is_member_of_constant(const Expression *place) {
    const Expression *whole = whole_object(place);
    return whole->kind == EXPRESSION_DEREFERENCE && node_is_constant(whole->left);
}

// Compares or subtracts two addresses in one object, or compares an object's with null.
static Expression *fold_address_pair(Parser *parser, const Expression *node) {
    FoldedAddress left;
    FoldedAddress right;
    if (!fold_address(node->left, &left) || !fold_address(node->right, &right)) {
        return NULL;
    }
    if (node->kind == EXPRESSION_POINTER_DIFFERENCE) {
        const bool is_known =
            left.symbol == right.symbol && node_is_constant(node->extra) && node->extra->bits;
        const int64_t distance = (int64_t)scalar_narrow(left.offset - right.offset, node->type);
        return is_known ? integer_like(parser, node, distance / (int64_t)node->extra->bits) : NULL;
    }
    if (left.symbol == right.symbol) {
        return integer_like(parser, node,
                            compare_bits(node->operation, false, left.offset, right.offset));
    }
    const bool asks_equality =
        node->operation == OPERATOR_EQUAL || node->operation == OPERATOR_NOT_EQUAL;
    return asks_equality ? integer_like(parser, node, node->operation != OPERATOR_EQUAL) : NULL;
}

static Expression *fold_binary(Parser *parser, const Expression *node, FoldMode mode) {
    const bool are_constant = node_is_constant(node->left) && node_is_constant(node->right);
    if (!are_constant && mode == FOLD_EXACT) {
        return NULL;
    }
    if (node->kind == EXPRESSION_ARITHMETIC && are_constant) {
        return fold_arithmetic(parser, node, mode);
    }
    if (node->kind == EXPRESSION_COMPARE && are_constant) {
        return integer_like(parser, node,
                            compare_constants(node->operation, node->left, node->right));
    }
    if (node->kind == EXPRESSION_ARITHMETIC || node->kind == EXPRESSION_POINTER_STEP) {
        return fold_plain_address(parser, node);
    }
    return fold_address_pair(parser, node);
}

Expression *fold_node(Parser *parser, const Expression *node, FoldMode mode) {
    switch (node->kind) {
    case EXPRESSION_CONVERT:
        return fold_conversion(parser, node, node->left, mode);
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
    case EXPRESSION_NOT:
        return node_is_constant(node->left) ? fold_unary(parser, node, mode) : NULL;
    case EXPRESSION_ARITHMETIC:
    case EXPRESSION_COMPARE:
    case EXPRESSION_POINTER_STEP:
    case EXPRESSION_POINTER_DIFFERENCE:
        return fold_binary(parser, node, mode);
    case EXPRESSION_AND:
    case EXPRESSION_OR:
        return fold_logical(parser, node);
    case EXPRESSION_CONDITIONAL:
        return node_is_constant(node->extra)
                   ? fold_conversion(parser, node, chosen_operand(node), mode)
                   : NULL;
    case EXPRESSION_ADDRESS:
        return is_member_of_constant(node->left) ? fold_plain_address(parser, node) : NULL;
    default:
        return NULL;
    }
}

// Folds what leads to an object, without reading the object.
static Expression *fold_place(Parser *parser, Expression *place, FoldMode mode) {
    if (place->kind != EXPRESSION_MEMBER && place->kind != EXPRESSION_DEREFERENCE) {
        return place;
    }
    Expression shape = *place;
    shape.left = place->kind == EXPRESSION_MEMBER ? fold_place(parser, place->left, mode)
                                                  : fold_tree(parser, place->left, mode);
    return node_make(parser, &shape);
}

static Expression *read_literal(Parser *parser, const Expression *place, FoldedAddress address) {
    const Symbol *literal = address.symbol;
    if (!type_is_integer(place->type) || place->type->size != literal->type->target->size ||
        address.offset > literal->size - place->type->size) {
        return NULL;
    }
    uint64_t bits = 0;
    for (uint64_t i = 0; i < place->type->size; i++) {
        bits |= (uint64_t)literal->bytes[address.offset + i] << (i * 8);
    }
    return integer_like(parser, place, bits);
}

// What a const object or a literal was given at `place`, or NULL.
static Expression *read_constant(Parser *parser, const Expression *place) {
    FoldedAddress address;
    if (!type_is_scalar(place->type) || node_bit_field(place) || !locate(place, &address) ||
        !address.symbol) {
        return NULL;
    }
    if (address.symbol->is_literal) {
        return read_literal(parser, place, address);
    }
    const Initialiser *initialiser = entity_of(address.symbol)->initialiser;
    for (size_t i = 0; initialiser && i < initialiser->count; i++) {
        const InitialiserItem *item = &initialiser->items[i];
        if (item->offset == address.offset && !item->bit_field &&
            types_compatible_unqualified(item->type, place->type)) {
            return item->value;
        }
    }
    return NULL;
}

// An object's address is true, though it is no number yet.
static Expression *fold_truth(Parser *parser, Expression *node, FoldMode mode) {
    Expression *value = fold_tree(parser, node, mode);
    FoldedAddress address;
    if (fold_address(value, &address) && address.symbol) {
        return node_integer(parser, types_int(parser), 1, node->position);
    }
    return value;
}

static void fold_operands(Parser *parser, Expression *node, FoldMode mode) {
    const bool tests_truth = node->kind == EXPRESSION_NOT || node->kind == EXPRESSION_AND ||
                             node->kind == EXPRESSION_OR ||
                             (node->kind == EXPRESSION_CONVERT && node->type->kind == TYPE_BOOL);
    Expression *(*fold)(Parser *, Expression *, FoldMode) = tests_truth ? fold_truth : fold_tree;
    if (node->kind == EXPRESSION_CONDITIONAL) {
        node->extra = (node->left ? fold_truth : fold_tree)(parser, node->extra, mode);
    }
    node->left = node->left ? fold(parser, node->left, mode) : NULL;
    node->right = node->right ? fold(parser, node->right, mode) : NULL;
}

Expression *fold_tree(Parser *parser, Expression *node, FoldMode mode) {
    if (node_is_lvalue(node)) {
        Expression *place = fold_place(parser, node, mode);
        Expression *value = mode == FOLD_INITIALISER ? read_constant(parser, place) : NULL;
        return value ? value : place;
    }
    if (node->kind == EXPRESSION_CALL) {
        Expression *result = mode == FOLD_INITIALISER ? fold_call(parser, node) : NULL;
        return result ? result : node;
    }
    if (!node->left && !node->right) {
        return node;
    }
    Expression shape = *node;
    if (node->kind == EXPRESSION_ADDRESS) {
        shape.left = fold_place(parser, node->left, mode);
    } else {
        fold_operands(parser, &shape, mode);
    }
    Expression *constant = fold_node(parser, &shape, mode);
    return constant ? constant : node_make(parser, &shape);
}

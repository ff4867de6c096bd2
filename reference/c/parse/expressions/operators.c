#include "reference/c/parse/expressions/operators.h"

#include "reference/c/parse/declarations/initialisers.h"
#include "reference/c/parse/declarations/records.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/names.h"
#include "reference/c/parse/types.h"

#include <limits.h>

static bool is_pointer(const Expression *value) {
    return value->type->kind == TYPE_POINTER;
}

static bool is_integer(const Expression *value) {
    return type_is_integer(value->type);
}

static bool are_arithmetic(const Expression *left, const Expression *right) {
    return types_is_arithmetic(left->type) && types_is_arithmetic(right->type);
}

static _Noreturn void fail_operands(const Parser *parser, const Token *sign, const Expression *left,
                                    const Expression *right) {
    PARSER_FAIL(parser, sign->position, "'%s' cannot be applied to '%s' and '%s'", sign->text,
                types_name(parser, left->type), types_name(parser, right->type));
}

static _Noreturn void fail_operand(const Parser *parser, const Token *sign,
                                   const Expression *operand) {
    PARSER_FAIL(parser, sign->position, "'%s' cannot be applied to '%s'", sign->text,
                types_name(parser, operand->type));
}

static int width_of(const Expression *value) {
    const Member *field = node_bit_field(value);
    return field ? field->bit_width : (int)value->type->size * CHAR_BIT;
}

// gcc computes with an unsigned bit-field that is wider than an int in the field's own width.
// Returns the field if it is the widest of the operands.
static const Member *ruling_field(const Parser *parser, const Expression *left,
                                  const Expression *right) {
    const bool is_left_wider = width_of(left) == width_of(right) ? left->type->is_unsigned
                                                                 : width_of(left) > width_of(right);
    const Member *field = node_bit_field(is_left_wider ? left : right);
    const bool rules = field && is_integer(left) && is_integer(right) && field->type->is_unsigned &&
                       field->bit_width > (int)types_int(parser)->size * CHAR_BIT &&
                       field->bit_width < (int)field->type->size * CHAR_BIT;
    return rules ? field : NULL;
}

static Expression *cut_to_field(Parser *parser, Expression *value, const Member *field) {
    if (!field) {
        return value;
    }
    const uint64_t mask = (UINT64_C(1) << field->bit_width) - 1;
    return NODE(parser, EXPRESSION_ARITHMETIC, value->type, value->position,
                .operation = OPERATOR_BIT_AND, .left = value,
                .right = node_integer(parser, value->type, mask, value->position), .member = field);
}

static const Type *balance(Parser *parser, Expression **left, Expression **right) {
    const Member *field = ruling_field(parser, *left, *right);
    *left = node_promote(parser, *left);
    *right = node_promote(parser, *right);
    const Type *common = types_common(parser, (*left)->type, (*right)->type);
    *left = cut_to_field(parser, node_convert(parser, *left, common), field);
    *right = cut_to_field(parser, node_convert(parser, *right, common), field);
    return common;
}

static Expression *stride_of(Parser *parser, const Token *sign, const Expression *pointer) {
    const Type *target = pointer->type->target;
    if (!types_is_complete(target) && target->kind != TYPE_VOID && target->kind != TYPE_FUNCTION) {
        PARSER_FAIL(parser, sign->position,
                    "a pointer to '%s' cannot be stepped or indexed, as that type has no size yet",
                    types_name(parser, target));
    }
    return node_size_of(parser, target, sign->position);
}

static Expression *pointer_arithmetic(Parser *parser, const Token *sign, Operator operation,
                                      Expression *left, Expression *right) {
    const bool subtracts = operation == OPERATOR_SUBTRACT;
    if (subtracts && is_pointer(left) && is_pointer(right) &&
        types_compatible_unqualified(left->type->target, right->type->target)) {
        stride_of(parser, sign, right);
        return NODE(parser, EXPRESSION_POINTER_DIFFERENCE, types_difference(parser), sign->position,
                    .left = left, .right = right, .extra = stride_of(parser, sign, left));
    }
    const Expression *pointer = is_pointer(left) ? left : right;
    if (is_pointer(left) && is_integer(right)) {
        right = node_promote(parser, right);
    } else if (!subtracts && is_integer(left) && is_pointer(right)) {
        left = node_promote(parser, left);
    } else {
        fail_operands(parser, sign, left, right);
    }
    return NODE(parser, EXPRESSION_POINTER_STEP, types_unqualified(parser, pointer->type),
                sign->position, .operation = operation, .left = left, .right = right,
                .extra = stride_of(parser, sign, pointer));
}

static Expression *comparison(Parser *parser, const Token *sign, Operator operation,
                              Expression *left, Expression *right) {
    if (are_arithmetic(left, right)) {
        balance(parser, &left, &right);
    } else if (is_pointer(left) && is_integer(right)) {
        right = node_convert(parser, right, left->type);
    } else if (is_integer(left) && is_pointer(right)) {
        left = node_convert(parser, left, right->type);
    } else if (!is_pointer(left) || !is_pointer(right)) {
        fail_operands(parser, sign, left, right);
    }
    return NODE(parser, EXPRESSION_COMPARE, types_int(parser), sign->position,
                .operation = operation, .left = left, .right = right);
}

Expression *operator_binary(Parser *parser, const Token *sign, Operator operation, Expression *left,
                            Expression *right) {
    left = node_value(parser, left);
    right = node_value(parser, right);
    if (operation >= OPERATOR_EQUAL) {
        return comparison(parser, sign, operation, left, right);
    }
    if (operation <= OPERATOR_SUBTRACT && !are_arithmetic(left, right)) {
        return pointer_arithmetic(parser, sign, operation, left, right);
    }
    const bool needs_integers = operation >= OPERATOR_REMAINDER;
    if (needs_integers ? !is_integer(left) || !is_integer(right) : !are_arithmetic(left, right)) {
        fail_operands(parser, sign, left, right);
    }
    const bool shifts = operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
    const Member *field = ruling_field(parser, left, shifts ? left : right);
    const Type *type;
    if (shifts) {
        left = node_promote(parser, left);
        right = node_promote(parser, right);
        type = types_promoted(parser, left->type);
    } else {
        type = balance(parser, &left, &right);
    }
    Expression *result = NODE(parser, EXPRESSION_ARITHMETIC, type, sign->position,
                              .operation = operation, .left = left, .right = right);
    return cut_to_field(parser, result, field);
}

Expression *operator_logical(Parser *parser, const Token *sign, ExpressionKind kind,
                             Expression *left, Expression *right) {
    left = node_condition(parser, left);
    right = node_condition(parser, right);
    return NODE(parser, kind, types_int(parser), sign->position, .left = left, .right = right);
}

static const Type *common_pointer(Parser *parser, const Expression *left, const Expression *right) {
    if (node_is_null_pointer(left) || node_is_null_pointer(right)) {
        return node_is_null_pointer(left) ? right->type : left->type;
    }
    const Type *first = left->type->target;
    const Type *second = right->type->target;
    const Type *target = types_void(parser);
    if (types_compatible_unqualified(first, second)) {
        target = types_composite(parser, first, second);
    } else if (first->kind != TYPE_VOID && second->kind != TYPE_VOID) {
        return types_pointer(parser, target);
    }
    const unsigned qualifiers = types_qualifiers(first) | types_qualifiers(second);
    return types_pointer(parser, types_qualified(parser, target, qualifiers));
}

static const Type *conditional_type(Parser *parser, const Token *sign, Expression *left,
                                    Expression *right) {
    if (are_arithmetic(left, right)) {
        return balance(parser, &left, &right);
    }
    if (left->type->kind == TYPE_VOID || right->type->kind == TYPE_VOID) {
        return types_void(parser);
    }
    if (is_pointer(left) && is_pointer(right)) {
        return common_pointer(parser, left, right);
    }
    if (is_integer(left) && is_pointer(right)) {
        return right->type;
    }
    if ((is_pointer(left) && is_integer(right)) ||
        types_compatible_unqualified(left->type, right->type)) {
        return left->type;
    }
    PARSER_FAIL(parser, sign->position, "the two results of '?:' do not match: '%s' and '%s'",
                types_name(parser, left->type), types_name(parser, right->type));
}

Expression *operator_conditional(Parser *parser, const Token *sign, Expression *condition,
                                 Expression *then, Expression *otherwise) {
    condition = node_condition(parser, condition);
    then = then ? node_decay(parser, then) : NULL;
    otherwise = node_decay(parser, otherwise);
    const Type *type = conditional_type(parser, sign, then ? then : condition, otherwise);
    if (then) {
        then = node_convert(parser, then, type);
    } else if (type->kind == TYPE_VOID) {
        then =
            node_convert(parser, node_integer(parser, types_int(parser), 0, sign->position), type);
    } else {
        condition = node_convert(parser, condition, type);
    }
    return NODE(parser, EXPRESSION_CONDITIONAL, types_unqualified(parser, type), sign->position,
                .extra = condition, .left = then, .right = node_convert(parser, otherwise, type));
}

static const char *object_in_words(const Parser *parser, const Expression *object) {
    const char *name = object->symbol ? object->symbol->name : NULL;
    name = object->member ? object->member->name : name;
    return name ? string_format(parser->arena, "'%.60s'", name) : "this object";
}

static void check_modifiable(Parser *parser, const Token *sign, Expression *object) {
    const Type *type = object->type;
    const char *problem = NULL;
    if (!node_is_lvalue(object)) {
        PARSER_FAIL(parser, sign->position, "'%s' needs a variable or another object to change",
                    sign->text);
    }
    if (type->kind == TYPE_ARRAY) {
        problem = "is an array; change its elements instead";
    } else if (type->qualifiers & QUALIFIER_CONST) {
        problem = "is const";
    } else if (type_is_record(type) && types_details(type)->has_const_member) {
        problem = "has a const member";
    }
    if (problem) {
        PARSER_FAIL(parser, sign->position, "'%s' cannot change %s, which %s", sign->text,
                    object_in_words(parser, object), problem);
    }
    node_value(parser, object);
}

Expression *operator_assign(Parser *parser, const Token *sign, Expression *left,
                            Expression *right) {
    check_modifiable(parser, sign, left);
    right = node_convert_checked(parser, right, left->type, "the value assigned");
    return NODE(parser, EXPRESSION_ASSIGN, types_unqualified(parser, left->type), sign->position,
                .left = left, .right = right);
}

Expression *operator_update(Parser *parser, const Token *sign, Operator operation, Expression *left,
                            Expression *right) {
    check_modifiable(parser, sign, left);
    if (!right && !type_is_scalar(left->type)) {
        fail_operand(parser, sign, left);
    }
    const Type *type = types_unqualified(parser, left->type);
    right = right ? node_promote(parser, node_value(parser, right))
                  : node_integer(parser, types_int(parser), 1, sign->position);
    const bool is_constant = node_is_constant(right);
    Expression *old =
        NODE(parser, EXPRESSION_OLD_VALUE, type, sign->position, .member = node_bit_field(left));
    Expression *operand = is_constant ? right
                                      : NODE(parser, EXPRESSION_OPERAND, right->type,
                                             sign->position, .member = node_bit_field(right));
    Expression *formula = operator_binary(parser, sign, operation, old, operand);
    formula = node_convert_checked(parser, formula, type, "the value assigned");
    return NODE(parser, EXPRESSION_UPDATE, type, sign->position, .operation = operation,
                .left = left, .right = is_constant ? NULL : right, .extra = formula);
}

static Expression *dereference(Parser *parser, const Token *sign, Expression *pointer) {
    if (!is_pointer(pointer)) {
        PARSER_FAIL(parser, sign->position, "'%s' needs a pointer, but this has type '%s'",
                    sign->text, types_name(parser, pointer->type));
    }
    return NODE(parser, EXPRESSION_DEREFERENCE, pointer->type->target, sign->position,
                .left = pointer);
}

static Expression *address_of(Parser *parser, const Token *sign, Expression *object) {
    if (!node_is_lvalue(object) && object->type->kind != TYPE_FUNCTION) {
        PARSER_FAIL(parser, sign->position,
                    "'&' needs a variable or another object; a plain value has no address");
    }
    if (node_bit_field(object)) {
        PARSER_FAIL(parser, sign->position, "%s is a bit-field, so it has no address",
                    object_in_words(parser, object));
    }
    const Expression *whole = whole_object(object);
    if (whole->kind == EXPRESSION_SYMBOL && entity_of(whole->symbol)->is_register) {
        PARSER_FAIL(parser, sign->position, "%s is declared register, so it has no address",
                    object_in_words(parser, whole));
    }
    return node_address(parser, object, object->type, sign->position);
}

// A node even if the type stays the same, so that the result is no lvalue.
static Expression *converted_copy(Parser *parser, const Token *sign, Expression *value,
                                  const Type *type) {
    return NODE(parser, EXPRESSION_CONVERT, types_unqualified(parser, type), sign->position,
                .left = value);
}

Expression *operator_unary(Parser *parser, const Token *sign, Expression *operand) {
    const char symbol = sign->text[0];
    if (symbol == '&') {
        return address_of(parser, sign, operand);
    }
    operand = node_value(parser, operand);
    if (symbol == '*') {
        return dereference(parser, sign, operand);
    }
    if (symbol == '!') {
        return NODE(parser, EXPRESSION_NOT, types_int(parser), sign->position,
                    .left = node_condition(parser, operand));
    }
    if (symbol == '~' ? !is_integer(operand) : !types_is_arithmetic(operand->type)) {
        fail_operand(parser, sign, operand);
    }
    operand = node_promote(parser, operand);
    const Type *type = types_promoted(parser, operand->type);
    if (symbol == '+') {
        return converted_copy(parser, sign, operand, type);
    }
    Expression *result = NODE(parser, symbol == '-' ? EXPRESSION_NEGATE : EXPRESSION_COMPLEMENT,
                              type, sign->position, .left = operand);
    return cut_to_field(parser, result, ruling_field(parser, operand, operand));
}

Expression *operator_subscript(Parser *parser, const Token *sign, Expression *left,
                               Expression *right) {
    left = node_value(parser, left);
    right = node_value(parser, right);
    const Expression *base = is_pointer(right) && !is_pointer(left) ? right : left;
    const Expression *index = base == left ? right : left;
    if (!is_pointer(base) || base->type->target->kind == TYPE_FUNCTION) {
        PARSER_FAIL(parser, sign->position, "'[]' needs an array or a pointer, not '%s'",
                    types_name(parser, base->type));
    }
    if (!is_integer(index)) {
        PARSER_FAIL(parser, index->position, "an index must be an integer, not '%s'",
                    types_name(parser, index->type));
    }
    return dereference(parser, sign, pointer_arithmetic(parser, sign, OPERATOR_ADD, left, right));
}

static Expression *record_operand(Parser *parser, const Token *sign, Expression *left) {
    const bool is_arrow = token_spells(sign, "->");
    const Type *type = left->type;
    const bool points_at_record =
        (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY) && type_is_record(type->target);
    if (is_arrow ? points_at_record : type_is_record(type)) {
        return is_arrow ? dereference(parser, sign, node_value(parser, left)) : left;
    }
    const char *advice = points_at_record ? "; use '->'" : type_is_record(type) ? "; use '.'" : "";
    PARSER_FAIL(parser, sign->position, "'%s' needs %s struct or union, but this has type '%s'%s",
                sign->text, is_arrow ? "a pointer to a" : "a", types_name(parser, type), advice);
}

Expression *operator_member(Parser *parser, const Token *sign, Expression *left,
                            const Token *name) {
    Expression *result = record_operand(parser, sign, left);
    do {
        const Type *record = result->type;
        const Member *member = &record->record->members.items[record_find(parser, record, name)];
        result = NODE(parser, EXPRESSION_MEMBER,
                      types_qualified(parser, member->type, record->qualifiers), sign->position,
                      .left = result, .member = member);
    } while (!result->member->name);
    return result;
}

// gcc lets a value be cast to a union that has a member of its type.
static Expression *cast_to_union(Parser *parser, const Token *open, const Type *type,
                                 Expression *value) {
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->record->members.count; i++) {
        const Member *member = &type->record->members.items[i];
        if (!member->is_bit_field && types_compatible_unqualified(member->type, value->type)) {
            Initialiser *initialiser = initialiser_of_value(parser, member->type, value);
            return initialiser_make_literal(parser, type, initialiser, open->position);
        }
    }
    return NULL;
}

Expression *operator_cast(Parser *parser, const Token *open, const Type *type,
                          Expression *operand) {
    if (type->kind == TYPE_VOID) {
        return converted_copy(parser, open, node_decay(parser, operand), type);
    }
    Expression *value = node_value(parser, operand);
    const Type *from = value->type;
    if (types_convert_as_scalars(from, type) && types_is_complete(type)) {
        return converted_copy(parser, open, value, type);
    }
    if (type_is_record(type) && types_compatible_unqualified(type, from)) {
        return node_sequence(parser, node_integer(parser, types_int(parser), 0, open->position),
                             value);
    }
    Expression *in_union = cast_to_union(parser, open, type, value);
    if (!in_union) {
        PARSER_FAIL(parser, open->position, "'%s' cannot be cast to '%s'", types_name(parser, from),
                    types_name(parser, type));
    }
    return in_union;
}

static void check_argument_count(const Parser *parser, const Expression *callee,
                                 const Type *function, const char *name, size_t count) {
    const size_t wanted = function->parameter_count;
    if (function->has_prototype && count != wanted && (count < wanted || !function->is_variadic)) {
        PARSER_FAIL(parser, callee->position, "%s takes %s%zu argument%s, but is given %zu", name,
                    function->is_variadic ? "at least " : "", wanted, wanted == 1 ? "" : "s",
                    count);
    }
}

static Expression *pass_argument(Parser *parser, const Type *function, size_t index,
                                 const char *name, Expression *argument) {
    if (function->has_prototype && index < function->parameter_count) {
        return node_convert_checked(
            parser, argument, function->parameters[index],
            string_format(parser->arena, "argument %d of %s", (int)index + 1, name));
    }
    argument = node_promote(parser, node_value(parser, argument));
    return node_convert(parser, argument, types_promoted_argument(parser, argument->type));
}

Expression *operator_call(Parser *parser, Expression *callee, ExpressionList arguments) {
    const bool is_named = callee->kind == EXPRESSION_SYMBOL;
    const bool is_direct = is_named && callee->type->kind == TYPE_FUNCTION;
    const char *name = is_named ? object_in_words(parser, callee) : "this";
    Expression *pointer = is_direct ? NULL : node_value(parser, callee);
    const Type *function = is_direct ? callee->type : pointer->type->target;
    if (!function || function->kind != TYPE_FUNCTION) {
        PARSER_FAIL(parser, callee->position, "%s is not a function; it has type '%s'", name,
                    types_name(parser, callee->type));
    }
    name = is_named ? name : "this function";
    check_argument_count(parser, callee, function, name, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        arguments.items[i] = pass_argument(parser, function, i, name, arguments.items[i]);
    }
    return node_decay(parser,
                      NODE(parser, EXPRESSION_CALL, types_unqualified(parser, function->target),
                           callee->position, .symbol = is_direct ? callee->symbol : NULL,
                           .left = pointer, .arguments = arguments));
}

#include "reference/c/parse/expressions/nodes.h"

#include "reference/c/parse/expressions/fold.h"
#include "reference/c/parse/names.h"
#include "reference/c/parse/types.h"
#include "reference/machine/scalar.h"

#include <float.h>

typedef struct Node {
    Expression expression;
    int height;
    bool has_side_effects;
} Node;

static void include_child(Node *node, const Expression *expression) {
    const Node *child = (const Node *)expression;
    if (child) {
        node->height = child->height < node->height ? node->height : child->height + 1;
        node->has_side_effects |= child->has_side_effects;
    }
}

static bool is_side_effect(ExpressionKind kind) {
    switch (kind) {
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE:
    case EXPRESSION_CALL:
    case EXPRESSION_STATEMENTS:
    case EXPRESSION_SET_SIZE_SLOT:
    case EXPRESSION_VA_START:
    case EXPRESSION_VA_ARG:
    case EXPRESSION_ALLOCA:
    case EXPRESSION_SETJMP:
    case EXPRESSION_LONGJMP:
        return true;
    default:
        return false;
    }
}

Expression *node_make(Parser *parser, const Expression *shape) {
    Expression *constant = fold_node(parser, shape, FOLD_EXACT);
    if (constant) {
        return constant;
    }
    Node *node = ARENA_NEW(parser->arena, Node);
    node->expression = *shape;
    node->has_side_effects = is_side_effect(shape->kind);
    node->height = shape->block ? parser->tallest + 1 : 0;
    include_child(node, shape->left);
    include_child(node, shape->right);
    include_child(node, shape->extra);
    for (size_t i = 0; i < shape->arguments.count; i++) {
        include_child(node, shape->arguments.items[i]);
    }
    for (size_t i = 0; shape->initialiser && i < shape->initialiser->count; i++) {
        include_child(node, shape->initialiser->items[i].value);
    }
    if (node->height > PARSER_HEIGHT_LIMIT) {
        PARSER_REFUSE(parser, shape->position,
                      "this expression is more than %d operators deep; split it into statements",
                      PARSER_HEIGHT_LIMIT);
    }
    parser->tallest = node->height > parser->tallest ? node->height : parser->tallest;
    return &node->expression;
}

Expression *node_integer(Parser *parser, const Type *type, uint64_t bits, SourcePosition position) {
    return NODE(parser, EXPRESSION_INTEGER, type, position, .bits = scalar_narrow(bits, type));
}

Expression *node_floating(Parser *parser, const Type *type, long double real,
                          SourcePosition position) {
    if (type->kind == TYPE_FLOAT) {
        real = (float)real;
    } else if (type->kind == TYPE_DOUBLE ||
               parser->convention->model.long_double_digits == DBL_MANT_DIG) {
        real = (double)real;
    }
    return NODE(parser, EXPRESSION_FLOATING, type, position, .real = real);
}

Expression *node_symbol(Parser *parser, Symbol *symbol, SourcePosition position) {
    return NODE(parser, EXPRESSION_SYMBOL, symbol->type, position, .symbol = symbol);
}

Expression *node_sequence(Parser *parser, Expression *first, Expression *second) {
    return NODE(parser, EXPRESSION_COMMA, types_unqualified(parser, second->type), second->position,
                .left = first, .right = second);
}

Expression *node_after_sizes(Parser *parser, size_t mark, Expression *value) {
    ExpressionList *pending = &parser->pending_sizes;
    while (pending->count > mark) {
        value = node_sequence(parser, pending->items[--pending->count], value);
    }
    return value;
}

Expression *node_size_of(Parser *parser, const Type *type, SourcePosition position) {
    if (type->size_slot) {
        return NODE(parser, EXPRESSION_SIZE_SLOT, types_size(parser), position,
                    .bits = (uint64_t)type->size_slot);
    }
    const bool has_no_size = type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION;
    return node_integer(parser, types_size(parser), has_no_size ? 1 : type_size(type), position);
}

bool node_is_lvalue(const Expression *node) {
    const ExpressionKind kind = whole_object(node)->kind;
    return node->type->kind != TYPE_FUNCTION &&
           (kind == EXPRESSION_SYMBOL || kind == EXPRESSION_DEREFERENCE ||
            kind == EXPRESSION_COMPOUND_LITERAL);
}

bool node_is_null_pointer(const Expression *node) {
    const Type *target = node->type->target;
    return node->kind == EXPRESSION_INTEGER && node->bits == 0 &&
           (!target || (target->kind == TYPE_VOID && !target->qualifiers));
}

bool node_has_side_effects(const Expression *node) {
    return ((const Node *)node)->has_side_effects;
}

const Member *node_bit_field(const Expression *node) {
    while (node->kind == EXPRESSION_COMMA) {
        node = node->right;
    }
    if (node->kind == EXPRESSION_ASSIGN || node->kind == EXPRESSION_UPDATE) {
        node = node->left;
    }
    return node->member && node->member->is_bit_field ? node->member : NULL;
}

Expression *node_address(Parser *parser, Expression *node, const Type *target,
                         SourcePosition position) {
    const Expression *whole = whole_object(node);
    if (whole->kind == EXPRESSION_SYMBOL || whole->kind == EXPRESSION_COMPOUND_LITERAL) {
        whole->symbol->is_address_taken = true;
        if (whole->symbol->is_literal) {
            entity_list(parser, entity_of(whole->symbol));
        }
    }
    return NODE(parser, EXPRESSION_ADDRESS, types_pointer(parser, target), position, .left = node);
}

Expression *node_decay(Parser *parser, Expression *node) {
    const Type *type = node->type;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION) {
        return node_address(parser, node, type->kind == TYPE_ARRAY ? type->target : type,
                            node->position);
    }
    if (type->kind != TYPE_VOID && !types_is_complete(type)) {
        PARSER_FAIL(parser, node->position, "'%s' is not defined yet, so it has no values",
                    types_name(parser, type));
    }
    return node;
}

Expression *node_value(Parser *parser, Expression *node) {
    if (node->type->kind == TYPE_VOID) {
        PARSER_FAIL(parser, node->position, "a value is needed here, but this is void");
    }
    return node_decay(parser, node);
}

Expression *node_condition(Parser *parser, Expression *node) {
    Expression *value = node_value(parser, node);
    if (!type_is_scalar(value->type)) {
        PARSER_FAIL(parser, node->position, "a condition must be a number or a pointer, not '%s'",
                    types_name(parser, value->type));
    }
    return value;
}

Expression *node_promote(Parser *parser, Expression *value) {
    const Member *field = node_bit_field(value);
    const int int_width = (int)types_int(parser)->size * 8;
    if (field && field->bit_width <= int_width) {
        const bool is_unsigned = field->bit_width == int_width && value->type->is_unsigned;
        return node_convert(parser, value, types_basic(parser, TYPE_INT, is_unsigned));
    }
    return node_convert(parser, value, types_promoted(parser, value->type));
}

Expression *node_convert(Parser *parser, Expression *value, const Type *type) {
    if (types_compatible_unqualified(value->type, type)) {
        return value;
    }
    return NODE(parser, EXPRESSION_CONVERT, types_unqualified(parser, type), value->position,
                .left = value);
}

Expression *node_discard(Parser *parser, Expression *node) {
    return node_convert(parser, node_decay(parser, node), types_void(parser));
}

void node_keep_effects(Parser *parser, Expression *node) {
    if (node_has_side_effects(node)) {
        Expression *effects = node_discard(parser, node);
        LIST_APPEND(parser->arena, &parser->pending_sizes, effects);
    }
}

Expression *node_convert_checked(Parser *parser, Expression *node, const Type *type,
                                 const char *place) {
    Expression *value = node_value(parser, node);
    if (!types_convert_as_scalars(value->type, type) &&
        !types_compatible_unqualified(value->type, type)) {
        PARSER_FAIL(parser, node->position, "%s must have type '%s', but this has type '%s'", place,
                    types_name(parser, types_unqualified(parser, type)),
                    types_name(parser, value->type));
    }
    return node_convert(parser, value, type);
}

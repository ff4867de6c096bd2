// The __builtin_ forms that are more than a call of a library function.
#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/declarations/linkage.h"
#include "reference/c/parse/declarations/records.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/expressions/operators.h"
#include "reference/c/parse/types.h"

#include <math.h>

// Each rule reads what stands between the parentheses.
typedef Expression *BuiltinRule(Parser *parser, const Token *name);

static Expression *parse_operand(Parser *parser) {
    return parse_skippable(parser, parse_assignment, false);
}

static Expression *parse_operand_as(Parser *parser, const Token *name, const Type *type) {
    return node_convert_checked(parser, parse_operand(parser), type,
                                string_format(parser->arena, "the argument of '%s'", name->text));
}

static Expression *parse_argument_list_object(Parser *parser) {
    Expression *list = parse_operand(parser);
    if (!node_is_lvalue(list) || list->type->kind != TYPE_POINTER) {
        PARSER_FAIL(parser, list->position, "expected a va_list, but this has type '%s'",
                    types_name(parser, list->type));
    }
    return list;
}

static Expression *builtin_va_start(Parser *parser, const Token *name) {
    if (!parser->body || !parser->body->function->type->is_variadic) {
        PARSER_FAIL(parser, name->position,
                    "va_start can be used only in a function whose parameters end in '...'");
    }
    Expression *list = parse_argument_list_object(parser);
    parser_expect(parser, ",");
    parse_skippable(parser, parse_assignment, true);
    return NODE(parser, EXPRESSION_VA_START, types_void(parser), name->position, .left = list);
}

static Expression *builtin_va_arg(Parser *parser, const Token *name) {
    Expression *list = parse_argument_list_object(parser);
    parser_expect(parser, ",");
    const size_t size_mark = parser->pending_sizes.count;
    const Type *type = types_unqualified(parser, parse_type_name(parser));
    if (!types_is_complete(type) || type->kind == TYPE_ARRAY) {
        PARSER_FAIL(parser, name->position, "no argument can have type '%s'",
                    types_name(parser, type));
    }
    return node_after_sizes(parser, size_mark,
                            NODE(parser, EXPRESSION_VA_ARG, type, name->position, .left = list));
}

static Expression *builtin_va_end(Parser *parser, const Token *name) {
    Expression *list = parse_argument_list_object(parser);
    return node_discard(parser, node_has_side_effects(list)
                                    ? list
                                    : node_integer(parser, types_int(parser), 0, name->position));
}

static Expression *builtin_va_copy(Parser *parser, const Token *name) {
    Expression *copy = parse_argument_list_object(parser);
    parser_expect(parser, ",");
    return node_discard(parser,
                        operator_assign(parser, name, copy, parse_argument_list_object(parser)));
}

static const Type *void_pointer(const Parser *parser) {
    return types_pointer(parser, types_void(parser));
}

static Expression *builtin_alloca(Parser *parser, const Token *name) {
    Expression *size = parse_operand_as(parser, name, types_size(parser));
    return NODE(parser, EXPRESSION_ALLOCA, void_pointer(parser), name->position, .left = size);
}

static Expression *builtin_setjmp(Parser *parser, const Token *name) {
    Expression *buffer = parse_operand_as(parser, name, void_pointer(parser));
    return NODE(parser, EXPRESSION_SETJMP, types_int(parser), name->position, .left = buffer);
}

static Expression *builtin_longjmp(Parser *parser, const Token *name) {
    Expression *buffer = parse_operand_as(parser, name, void_pointer(parser));
    parser_expect(parser, ",");
    Expression *value = parse_operand_as(parser, name, types_int(parser));
    return NODE(parser, EXPRESSION_LONGJMP, types_void(parser), name->position, .left = buffer,
                .right = value);
}

// type-name "," name ("." name | "[" expression "]")*
static Expression *builtin_offsetof(Parser *parser, const Token *name) {
    const Type *size = types_size(parser);
    const Type *type = parse_type_name(parser);
    parser_note_feature(parser, FEATURE_MEASURES);
    parser_expect(parser, ",");
    Expression *offset = node_integer(parser, size, 0, name->position);
    do {
        const Token *member_name = parser_expect_name(parser, "a member name");
        const Member *member;
        uint64_t distance = 0;
        do {
            const size_t number = record_find(parser, type, member_name);
            member = &type->record->members.items[number];
            distance += member->offset;
            type = member->type;
        } while (!member->name);
        if (member->is_bit_field) {
            PARSER_FAIL(parser, member_name->position, "a bit-field has no offset in bytes");
        }
        offset = operator_binary(parser, name, OPERATOR_ADD, offset,
                                 node_integer(parser, size, distance, name->position));
        while (type->kind == TYPE_ARRAY && parser_accept(parser, "[")) {
            type = type->target;
            Expression *skipped = operator_binary(parser, name, OPERATOR_MULTIPLY,
                                                  parse_operand_as(parser, name, size),
                                                  node_size_of(parser, type, name->position));
            offset = operator_binary(parser, name, OPERATOR_ADD, offset, skipped);
            parser_expect(parser, "]");
        }
    } while (parser_accept(parser, "."));
    return offset;
}

// Hints to the compiler follow the value, and count only for their side effects.
static Expression *parse_hints(Parser *parser, Expression *value) {
    while (parser_accept(parser, ",")) {
        Expression *hint = parse_operand(parser);
        if (node_has_side_effects(hint)) {
            value = node_sequence(parser, node_discard(parser, hint), value);
        }
    }
    return value;
}

static Expression *builtin_expect(Parser *parser, const Token *name) {
    return parse_hints(parser, operator_cast(parser, name, types_basic(parser, TYPE_LONG, false),
                                             parse_operand(parser)));
}

static Expression *builtin_assume_aligned(Parser *parser, const Token *name) {
    return parse_hints(parser, parse_operand_as(parser, name, void_pointer(parser)));
}

static Expression *builtin_prefetch(Parser *parser, const Token *name) {
    return node_discard(parser, builtin_assume_aligned(parser, name));
}

// gcc's numbers for the kinds of type that an argument can have.
static Expression *builtin_classify_type(Parser *parser, const Token *name) {
    enum {
        CLASS_INTEGER = 1,
        CLASS_POINTER = 5,
        CLASS_REAL = 8,
        CLASS_STRUCT = 12,
        CLASS_UNION = 13,
    };
    const Type *type = node_value(parser, parse_skippable(parser, parse_assignment, true))->type;
    const int number = type_is_integer(type)        ? CLASS_INTEGER
                       : type_is_floating(type)     ? CLASS_REAL
                       : type->kind == TYPE_POINTER ? CLASS_POINTER
                       : type->kind == TYPE_STRUCT  ? CLASS_STRUCT
                                                    : CLASS_UNION;
    return node_integer(parser, types_int(parser), (uint64_t)number, name->position);
}

static Expression *builtin_types_compatible(Parser *parser, const Token *name) {
    const size_t size_mark = parser->pending_sizes.count;
    const Type *left = parse_type_name(parser);
    parser_expect(parser, ",");
    const Type *right = parse_type_name(parser);
    parser->pending_sizes.count = size_mark;
    return node_integer(parser, types_int(parser), types_compatible_unqualified(left, right),
                        name->position);
}

static Expression *builtin_constant(Parser *parser, const Token *name) {
    const Expression *operand = parse_skippable(parser, parse_assignment, true);
    const bool is_string = operand->kind == EXPRESSION_SYMBOL && operand->symbol->is_literal;
    return node_integer(parser, types_int(parser), node_is_constant(operand) || is_string,
                        name->position);
}

static Expression *builtin_choose(Parser *parser, const Token *name) {
    const char *role = string_format(parser->arena, "the first argument of '%s'", name->text);
    const bool takes_first = node_is_true(parse_integer_constant(parser, role));
    parser_expect(parser, ",");
    Expression *first = parse_skippable(parser, parse_assignment, !takes_first);
    parser_expect(parser, ",");
    Expression *second = parse_skippable(parser, parse_assignment, takes_first);
    return takes_first ? first : second;
}

static Expression *builtin_frame(Parser *parser, const Token *name) {
    parser_fail_unsupported(parser, name->position, name->text);
}

typedef struct Builtin {
    const char *name;
    BuiltinRule *rule;
    TypeKind floating_kind; // in place of a rule, for an infinity or a NaN
} Builtin;

static const Builtin builtins[] = {
    {"va_start", .rule = builtin_va_start},
    {"va_arg", .rule = builtin_va_arg},
    {"va_end", .rule = builtin_va_end},
    {"va_copy", .rule = builtin_va_copy},
    {"alloca", .rule = builtin_alloca},
    {"setjmp", .rule = builtin_setjmp},
    {"longjmp", .rule = builtin_longjmp},
    {"offsetof", .rule = builtin_offsetof},
    {"expect", .rule = builtin_expect},
    {"expect_with_probability", .rule = builtin_expect},
    {"types_compatible_p", .rule = builtin_types_compatible},
    {"constant_p", .rule = builtin_constant},
    {"choose_expr", .rule = builtin_choose},
    {"assume_aligned", .rule = builtin_assume_aligned},
    {"prefetch", .rule = builtin_prefetch},
    {"classify_type", .rule = builtin_classify_type},
    {"frame_address", .rule = builtin_frame},
    {"return_address", .rule = builtin_frame},
    {"inff", .floating_kind = TYPE_FLOAT},
    {"inf", .floating_kind = TYPE_DOUBLE},
    {"infl", .floating_kind = TYPE_LONG_DOUBLE},
    {"huge_valf", .floating_kind = TYPE_FLOAT},
    {"huge_val", .floating_kind = TYPE_DOUBLE},
    {"huge_vall", .floating_kind = TYPE_LONG_DOUBLE},
    {"nanf", .floating_kind = TYPE_FLOAT},
    {"nan", .floating_kind = TYPE_DOUBLE},
    {"nanl", .floating_kind = TYPE_LONG_DOUBLE},
};

static Expression *special_floating(Parser *parser, const Token *name, const Builtin *builtin) {
    const bool is_nan = string_starts_with(builtin->name, "nan");
    if (is_nan) {
        parse_skippable(parser, parse_assignment, true);
    }
    return node_floating(parser, types_basic(parser, builtin->floating_kind, false),
                         is_nan ? NAN : INFINITY, name->position);
}

static const Builtin *find_builtin(const char *bare) {
    for (size_t i = 0; bare && i < COUNT_OF(builtins); i++) {
        if (string_equal(builtins[i].name, bare)) {
            return &builtins[i];
        }
    }
    return NULL;
}

// To gcc, __builtin_va_arg is a keyword and no builtin.
bool c_parses_builtin(const char *name) {
    const Builtin *builtin = find_builtin(name);
    return builtin && builtin->rule != builtin_frame && builtin->rule != builtin_va_arg;
}

Expression *parse_builtin(Parser *parser) {
    const Token *name = parser->token;
    const Builtin *builtin = find_builtin(linkage_builtin_name(parser, name));
    if (!builtin) {
        return NULL;
    }
    parser_advance(parser);
    parser_expect(parser, "(");
    Expression *result =
        builtin->rule ? builtin->rule(parser, name) : special_floating(parser, name, builtin);
    parser_expect(parser, ")");
    return result;
}

#include "reference/c/parse/expressions/expressions.h"

#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/declarations/initialisers.h"
#include "reference/c/parse/expressions/fold.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/expressions/operators.h"
#include "reference/c/parse/statements/label_values.h"
#include "reference/c/parse/types.h"

enum {
    PRECEDENCE_OR = 1,
    PRECEDENCE_AND = 2
};

typedef struct BinarySign {
    const char *text;
    const char *assigning_text; // or NULL
    int precedence;
    Operator operation; // of none for || and &&
} BinarySign;

static const BinarySign binary_signs[] = {
    {.text = "||", .precedence = PRECEDENCE_OR},
    {.text = "&&", .precedence = PRECEDENCE_AND},
    {"|", "|=", 3, OPERATOR_BIT_OR},
    {"^", "^=", 4, OPERATOR_BIT_XOR},
    {"&", "&=", 5, OPERATOR_BIT_AND},
    {"==", NULL, 6, OPERATOR_EQUAL},
    {"!=", NULL, 6, OPERATOR_NOT_EQUAL},
    {"<", NULL, 7, OPERATOR_LESS},
    {"<=", NULL, 7, OPERATOR_LESS_EQUAL},
    {">", NULL, 7, OPERATOR_GREATER},
    {">=", NULL, 7, OPERATOR_GREATER_EQUAL},
    {"<<", "<<=", 8, OPERATOR_SHIFT_LEFT},
    {">>", ">>=", 8, OPERATOR_SHIFT_RIGHT},
    {"+", "+=", 9, OPERATOR_ADD},
    {"-", "-=", 9, OPERATOR_SUBTRACT},
    {"*", "*=", 10, OPERATOR_MULTIPLY},
    {"/", "/=", 10, OPERATOR_DIVIDE},
    {"%", "%=", 10, OPERATOR_REMAINDER},
};

static Expression *parse_cast(Parser *parser);
static Expression *parse_unary(Parser *parser);

static const BinarySign *find_binary_sign(const Token *token, bool is_assigning) {
    for (size_t i = 0; i < COUNT_OF(binary_signs); i++) {
        const char *text = is_assigning ? binary_signs[i].assigning_text : binary_signs[i].text;
        if (text && token_spells(token, text)) {
            return &binary_signs[i];
        }
    }
    return NULL;
}

static Expression *parse_nested(Parser *parser, Expression *(*rule)(Parser *)) {
    parser_enter(parser);
    Expression *node = rule(parser);
    parser_leave(parser);
    return node;
}

Expression *parse_skippable(Parser *parser, Expression *(*rule)(Parser *), bool is_skipped) {
    parser->unevaluated_depth += is_skipped;
    Expression *node = parse_nested(parser, rule);
    parser->unevaluated_depth -= is_skipped;
    return node;
}

static bool at_parenthesised_type(const Parser *parser) {
    return parser_at(parser, "(") && specifiers_start_at(parser, parser->token + 1);
}

static const Type *parse_parenthesised_type(Parser *parser) {
    parser_expect(parser, "(");
    const Type *type = parse_type_name(parser);
    parser_expect(parser, ")");
    return type;
}

static const char *spell_from(const Parser *parser, const Token *first) {
    Text text = {.arena = parser->arena};
    for (const Token *token = first; token != parser->token; token++) {
        text_printf(&text, "%s%s", token != first && token->follows_space ? " " : "", token->text);
    }
    return text_string(&text);
}

// arguments = "(" (assignment ("," assignment)*)? ")"
static Expression *parse_call(Parser *parser, Expression *callee) {
    ExpressionList arguments = {0};
    StringList spellings = {0};
    parser_expect(parser, "(");
    if (!parser_at(parser, ")")) {
        do {
            const Token *first = parser->token;
            Expression *argument = parse_nested(parser, parse_assignment);
            LIST_APPEND(parser->arena, &arguments, argument);
            if (semantics_have(parser->shared->semantics, RULE_PASSING)) {
                LIST_APPEND(parser->arena, &spellings, spell_from(parser, first));
            }
        } while (parser_accept(parser, ","));
    }
    parser_expect(parser, ")");
    Expression *call = operator_call(parser, callee, arguments);
    call->spellings = spellings.items;
    return call;
}

static bool at_increment(const Parser *parser) {
    return parser_at(parser, "++") || parser_at(parser, "--");
}

static Expression *increment(Parser *parser, const Token *sign, Expression *operand) {
    const Operator operation = sign->text[0] == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT;
    return operator_update(parser, sign, operation, operand, NULL);
}

// suffix = "[" expression "]" | arguments | ("." | "->") name | "++" | "--"
static Expression *parse_suffixes(Parser *parser, Expression *node) {
    for (;;) {
        const Token *sign = parser->token;
        if (parser_accept(parser, "[")) {
            Expression *index = parse_nested(parser, parse_expression);
            parser_expect(parser, "]");
            node = operator_subscript(parser, sign, node, index);
        } else if (parser_at(parser, "(")) {
            node = parse_call(parser, node);
        } else if (parser_accept(parser, ".") || parser_accept(parser, "->")) {
            node = operator_member(parser, sign, node, parser_expect_name(parser, "a member name"));
        } else if (at_increment(parser)) {
            node = increment(parser, parser_advance(parser), node);
            node->is_postfix = true;
        } else {
            return node;
        }
    }
}

// A compound literal of a variably modified type is reached through a pointer, so that it stays an
// lvalue after its array sizes have been evaluated.
static Expression *parse_literal_of_type(Parser *parser, const Token *open, const Type *type,
                                         size_t size_mark) {
    Expression *literal = parse_compound_literal(parser, type, open->position);
    if (parser->pending_sizes.count > size_mark) {
        Expression *address = node_address(parser, literal, literal->type, open->position);
        literal = NODE(parser, EXPRESSION_DEREFERENCE, literal->type, open->position,
                       .left = node_after_sizes(parser, size_mark, address));
    }
    return parse_suffixes(parser, literal);
}

const Type *parse_typeof_operand(Parser *parser) {
    if (at_parenthesised_type(parser)) {
        return parse_parenthesised_type(parser);
    }
    parser_expect(parser, "(");
    Expression *operand = parse_skippable(parser, parse_expression, true);
    parser_expect(parser, ")");
    if (operand->kind == EXPRESSION_MEMBER && node_bit_field(operand)) {
        PARSER_FAIL(parser, operand->position, "typeof cannot be applied to a bit-field");
    }
    if (types_is_variably_modified(operand->type)) {
        node_keep_effects(parser, operand);
    }
    return operand->type;
}

static uint64_t alignment_of(const Type *type, const Expression *operand) {
    uint64_t natural = type_alignment(type);
    uint64_t requested = 0;
    if (operand && operand->kind == EXPRESSION_SYMBOL) {
        requested = operand->symbol->alignment;
    } else if (operand && operand->kind == EXPRESSION_MEMBER) {
        requested = operand->member->requested_alignment;
        natural = operand->member->is_packed ? 1 : natural;
    }
    return larger(requested, natural);
}

// ("sizeof" | "_Alignof") (unary | "(" type-name ")")
static Expression *parse_measure(Parser *parser) {
    const Token *keyword = parser_advance(parser);
    const size_t size_mark = parser->pending_sizes.count;
    Expression *operand = NULL;
    if (!at_parenthesised_type(parser) || token_spells(token_after_brackets(parser->token), "{")) {
        operand = parse_skippable(parser, parse_unary, true);
    }
    const Type *type = operand ? operand->type : parse_parenthesised_type(parser);
    if (operand && operand->kind == EXPRESSION_MEMBER && node_bit_field(operand)) {
        PARSER_FAIL(parser, keyword->position, "%s cannot be applied to a bit-field",
                    keyword->text);
    }
    if (!types_is_complete(type) && type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION) {
        PARSER_FAIL(parser, keyword->position,
                    "%s cannot be applied to '%s', which has no size yet", keyword->text,
                    types_name(parser, type));
    }
    const bool is_size = parser_keyword(parser, keyword) == KEYWORD_SIZEOF;
    parser_note_feature(parser, FEATURE_MEASURES);
    if (!is_size || !type->size_slot) {
        parser->pending_sizes.count = size_mark;
    } else if (operand) {
        node_keep_effects(parser, operand);
    }
    if (!is_size) {
        return node_integer(parser, types_size(parser), alignment_of(type, operand),
                            keyword->position);
    }
    return node_after_sizes(parser, size_mark, node_size_of(parser, type, keyword->position));
}

// unary = ("++" | "--") unary | ("+" | "-" | "~" | "!" | "*" | "&" | "__extension__") cast
//       | measure | (compound-literal | primary) suffix*
static Expression *parse_unary(Parser *parser) {
    const Token *sign = parser->token;
    const Keyword keyword = parser_keyword(parser, sign);
    if (keyword == KEYWORD_SIZEOF || keyword == KEYWORD_ALIGNOF) {
        return parse_measure(parser);
    }
    if (parser_accept_keyword(parser, KEYWORD_EXTENSION)) {
        return parse_nested(parser, parse_cast);
    }
    if (at_increment(parser)) {
        parser_advance(parser);
        return increment(parser, sign, parse_nested(parser, parse_cast));
    }
    if (sign->kind == TOKEN_PUNCTUATOR && sign->length == 1 && strchr("+-~!*&", sign->text[0])) {
        parser_advance(parser);
        return operator_unary(parser, sign, parse_nested(parser, parse_cast));
    }
    if (parser_at(parser, "&&") && parser_is_name(sign + 1)) {
        return parse_label_address(parser);
    }
    if (at_parenthesised_type(parser)) {
        return parse_cast(parser);
    }
    return parse_suffixes(parser, parse_primary(parser));
}

// cast = "(" type-name ")" cast | unary
static Expression *parse_cast(Parser *parser) {
    if (!at_parenthesised_type(parser)) {
        return parse_unary(parser);
    }
    const Token *open = parser->token;
    const size_t size_mark = parser->pending_sizes.count;
    const Type *type = parse_parenthesised_type(parser);
    if (parser_at(parser, "{")) {
        return parse_literal_of_type(parser, open, type, size_mark);
    }
    Expression *cast = operator_cast(parser, open, type, parse_nested(parser, parse_cast));
    return node_after_sizes(parser, size_mark, cast);
}

// binary = cast (sign cast)*, grouped by precedence and from the left
static Expression *parse_binary(Parser *parser, int least_precedence) {
    Expression *left = parse_cast(parser);
    for (;;) {
        const BinarySign *binary = find_binary_sign(parser->token, false);
        if (!binary || binary->precedence < least_precedence) {
            return left;
        }
        const Token *sign = parser_advance(parser);
        const bool is_logical = binary->precedence <= PRECEDENCE_AND;
        const bool is_or = binary->precedence == PRECEDENCE_OR;
        const bool is_skipped = is_logical && node_is_constant(left) && node_is_true(left) == is_or;
        parser_enter(parser);
        parser->unevaluated_depth += is_skipped;
        Expression *right = parse_binary(parser, binary->precedence + 1);
        parser->unevaluated_depth -= is_skipped;
        parser_leave(parser);
        left = is_logical ? operator_logical(parser, sign, is_or ? EXPRESSION_OR : EXPRESSION_AND,
                                             left, right)
                          : operator_binary(parser, sign, binary->operation, left, right);
    }
}

// conditional = binary ("?" expression? ":" conditional)?
static Expression *parse_conditional(Parser *parser) {
    Expression *condition = parse_binary(parser, PRECEDENCE_OR);
    const Token *sign = parser->token;
    if (!parser_accept(parser, "?")) {
        return condition;
    }
    const bool is_known = node_is_constant(condition);
    Expression *then = NULL;
    if (!parser_at(parser, ":")) {
        then = parse_skippable(parser, parse_expression, is_known && !node_is_true(condition));
    }
    parser_expect(parser, ":");
    Expression *otherwise =
        parse_skippable(parser, parse_conditional, is_known && node_is_true(condition));
    return operator_conditional(parser, sign, condition, then, otherwise);
}

// assignment = conditional (("=" | "+=" | ...) assignment)?
Expression *parse_assignment(Parser *parser) {
    Expression *left = parse_conditional(parser);
    const Token *sign = parser->token;
    const BinarySign *binary = find_binary_sign(sign, true);
    if (!binary && !parser_at(parser, "=")) {
        return left;
    }
    parser_advance(parser);
    Expression *right = parse_nested(parser, parse_assignment);
    return binary ? operator_update(parser, sign, binary->operation, left, right)
                  : operator_assign(parser, sign, left, right);
}

// expression = assignment ("," assignment)*
Expression *parse_expression(Parser *parser) {
    Expression *node = parse_assignment(parser);
    while (parser_accept(parser, ",")) {
        Expression *first = node_decay(parser, node);
        node = node_sequence(parser, first, node_decay(parser, parse_assignment(parser)));
    }
    return node;
}

Expression *parse_integer_constant(Parser *parser, const char *role) {
    const SourcePosition position = parser->token->position;
    Expression *value = fold_tree(parser, parse_nested(parser, parse_conditional), FOLD_WRAPPING);
    if (value->kind != EXPRESSION_INTEGER || !type_is_integer(value->type)) {
        PARSER_FAIL(parser, position, "%s must be an integer constant", role);
    }
    return value;
}

#include "reference/c/parse/statements/assembly.h"

#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/expressions/operators.h"
#include "reference/c/parse/statements/body.h"

typedef struct Operand {
    const char *constraint;
    Expression *value;
    bool is_tied; // an output that takes an input's value
} Operand;

typedef LIST_OF(Operand) OperandList;

static const char *parse_text(Parser *parser) {
    return (const char *)parse_string(parser)->symbol->bytes;
}

// operands = (":" (operand ("," operand)*)?)?
// operand = ("[" name "]")? string "(" expression ")"
static OperandList parse_operands(Parser *parser) {
    OperandList operands = {0};
    if (!parser_accept(parser, ":") || parser_at(parser, ":") || parser_at(parser, ")")) {
        return operands;
    }
    do {
        if (parser_accept(parser, "[")) {
            parser_expect_name(parser, "a name");
            parser_expect(parser, "]");
        }
        Operand operand = {.constraint = parse_text(parser)};
        parser_expect(parser, "(");
        operand.value = parse_expression(parser);
        parser_expect(parser, ")");
        LIST_APPEND(parser->arena, &operands, operand);
    } while (parser_accept(parser, ","));
    return operands;
}

static void add_effects(Parser *parser, Expression *value) {
    if (node_has_side_effects(value)) {
        body_add_expression(parser, node_decay(parser, value), value->position);
    }
}

// An input whose constraint is an output's number shares its register, and so becomes its value.
static void add_input(Parser *parser, const Token *keyword, const Operand *input,
                      const OperandList *outputs) {
    const size_t number = (size_t)(input->constraint[0] - '0');
    if (number > 9) {
        add_effects(parser, input->value);
        return;
    }
    if (input->constraint[1] || number >= outputs->count || outputs->items[number].is_tied) {
        parser_fail_unsupported(parser, keyword->position, "inline assembly");
    }
    Operand *output = &outputs->items[number];
    output->is_tied = true;
    body_add_expression(parser, operator_assign(parser, keyword, output->value, input->value),
                        keyword->position);
}

// Any other output would take whatever its register happened to hold.
static bool keeps_its_value(const Operand *output) {
    return node_is_lvalue(output->value) &&
           (output->constraint[0] == '+' || string_equal(output->constraint, "=m"));
}

// "asm" ("volatile" | "inline")* "(" string operands operands (":" (string ","?)*)? ")" ";"
void parse_assembly(Parser *parser) {
    const Token *keyword = parser->token++;
    while (parser_accept_keyword(parser, KEYWORD_VOLATILE) ||
           parser_accept_keyword(parser, KEYWORD_INLINE)) {
    }
    if (!parser_accept(parser, "(") || *parse_text(parser)) {
        parser_fail_unsupported(parser, keyword->position, "inline assembly");
    }
    const OperandList outputs = parse_operands(parser);
    const OperandList inputs = parse_operands(parser);
    if (parser_accept(parser, ":") && !parser_at(parser, ")")) {
        do {
            parse_text(parser);
        } while (parser_accept(parser, ","));
    }
    parser_expect(parser, ")");
    parser_expect(parser, ";");

    for (size_t i = 0; i < inputs.count; i++) {
        add_input(parser, keyword, &inputs.items[i], &outputs);
    }
    for (size_t i = 0; i < outputs.count; i++) {
        if (outputs.items[i].is_tied) {
            continue;
        }
        if (!keeps_its_value(&outputs.items[i])) {
            parser_fail_unsupported(parser, keyword->position, "inline assembly");
        }
        add_effects(parser, outputs.items[i].value);
    }
}

// The expression of an #if, in intmax_t and uintmax_t.
#include "reference/c/preprocess/literal.h"
#include "reference/c/preprocess/preprocessor.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Condition {
    Preprocessor *preprocessor;
    Token next;
    int unevaluated; // how many operands around this one are short-circuited
} Condition;

static const struct {
    const char *spelling;
    int precedence;
} binary_operators[] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10},
};

static Value parse_expression(Condition *condition);

static Value truth(bool holds) {
    return (Value){.bits = holds};
}

static bool is_negative(Value value) {
    return !value.is_unsigned && value.bits > INT64_MAX;
}

static Token take(Condition *condition) {
    const Token token = condition->next;
    condition->next = expand_next(condition->preprocessor);
    return token;
}

static bool accept(Condition *condition, const char *punctuator) {
    const bool is_next = token_spells(&condition->next, punctuator);
    if (is_next) {
        take(condition);
    }
    return is_next;
}

// `defined` has been read, and nothing after it.
static Value parse_defined(Preprocessor *preprocessor) {
    Token name = expand_next_verbatim(preprocessor);
    const bool has_parentheses = token_spells(&name, "(");
    if (has_parentheses) {
        name = expand_next_verbatim(preprocessor);
    }
    if (name.kind != TOKEN_IDENTIFIER) {
        preprocess_expected(preprocessor, &name, "a macro's name after defined");
    }
    if (has_parentheses) {
        expand_expect(preprocessor, ")");
    }
    return truth(macro_find(preprocessor, name.text, name.length) != NULL);
}

static Value read_literal(const Preprocessor *preprocessor, const Token *token) {
    DataModel model = *preprocessor->model;
    if (token->kind == TOKEN_NUMBER) {
        model.scalars[TYPE_INT] = model.scalars[TYPE_LONG] = model.scalars[TYPE_LONG_LONG];
    }
    const ScalarLiteral literal = literal_scalar(preprocessor->reporter, &model, token);
    if (literal.kind >= TYPE_FLOAT) {
        preprocess_expected(preprocessor, token, "an integer in #if");
    }
    return (Value){literal.bits, literal.is_unsigned};
}

// primary = number | character | name | defined name | defined ( name )
static Value parse_primary(Condition *condition) {
    Preprocessor *preprocessor = condition->preprocessor;
    const Token *token = &condition->next;
    Value value = {0};
    if (token_spells(token, "defined")) {
        value = parse_defined(preprocessor);
    } else if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_CHARACTER) {
        value = read_literal(preprocessor, token);
    } else if (token->kind != TOKEN_IDENTIFIER) {
        preprocess_expected(preprocessor, token, "a value in #if");
    }
    take(condition);
    return value;
}

static Value parse_nested(Condition *condition, Value (*parse)(Condition *), bool is_evaluated) {
    expand_descend(condition->preprocessor, condition->next.position, "the operators of this #if");
    condition->unevaluated += !is_evaluated;
    const Value value = parse(condition);
    condition->unevaluated -= !is_evaluated;
    condition->preprocessor->nesting--;
    return value;
}

// unary = (+ | - | ~ | !) unary | ( expression ) | primary
static Value parse_unary(Condition *condition) {
    const Token *next = &condition->next;
    if (next->kind != TOKEN_PUNCTUATOR || next->length > 1 || !strchr("(+-~!", next->text[0])) {
        return parse_primary(condition);
    }
    const char symbol = take(condition).text[0];
    Value value = parse_nested(condition, symbol == '(' ? parse_expression : parse_unary, true);
    if (symbol == '(' && !accept(condition, ")")) {
        preprocess_expected(condition->preprocessor, next, "')' in #if");
    }
    if (symbol == '-' || symbol == '~') {
        value.bits = ~value.bits + (symbol == '-');
    }
    return symbol == '!' ? truth(value.bits == 0) : value;
}

// As in gcc, a negative count shifts the other way.
static Value shift(Value value, Value count, bool leftwards) {
    const uint64_t distance = is_negative(count) ? -count.bits : count.bits;
    if (leftwards != is_negative(count)) {
        value.bits = distance < 64 ? value.bits << distance : 0;
    } else {
        const uint64_t fill = is_negative(value) ? UINT64_MAX : 0;
        value.bits = distance < 64 ? ((value.bits ^ fill) >> distance) ^ fill : fill;
    }
    return value;
}

static uint64_t divide(const Condition *condition, const Token *symbol, Value left, Value right) {
    if (right.bits == 0) {
        if (!condition->unevaluated) {
            report_error(condition->preprocessor->reporter, symbol->position,
                         "division by zero in #if");
        }
        return 0;
    }
    const uint64_t dividend = is_negative(left) ? -left.bits : left.bits;
    const uint64_t divisor = is_negative(right) ? -right.bits : right.bits;
    if (token_spells(symbol, "%")) {
        return is_negative(left) ? -(dividend % divisor) : dividend % divisor;
    }
    return is_negative(left) != is_negative(right) ? -(dividend / divisor) : dividend / divisor;
}

static bool compare(const char *symbol, Value left, Value right) {
    if (left.bits == right.bits) {
        return symbol[0] != '!' && symbol[1] == '=';
    }
    const bool is_less =
        is_negative(left) != is_negative(right) ? is_negative(left) : left.bits < right.bits;
    return symbol[0] == '!' || symbol[0] == (is_less ? '<' : '>');
}

static Value apply(const Condition *condition, const Token *symbol, Value left, Value right) {
    if (token_spells(symbol, "<<") || token_spells(symbol, ">>")) {
        return shift(left, right, token_spells(symbol, "<<"));
    }
    const bool is_unsigned = left.is_unsigned || right.is_unsigned;
    left.is_unsigned = right.is_unsigned = is_unsigned;
    switch (symbol->text[0]) {
    case '|':
        return symbol->length == 2 ? truth(left.bits || right.bits)
                                   : (Value){left.bits | right.bits, is_unsigned};
    case '&':
        return symbol->length == 2 ? truth(left.bits && right.bits)
                                   : (Value){left.bits & right.bits, is_unsigned};
    case '^':
        return (Value){left.bits ^ right.bits, is_unsigned};
    case '+':
        return (Value){left.bits + right.bits, is_unsigned};
    case '-':
        return (Value){left.bits - right.bits, is_unsigned};
    case '*':
        return (Value){left.bits * right.bits, is_unsigned};
    case '/':
    case '%':
        return (Value){divide(condition, symbol, left, right), is_unsigned};
    default:
        return truth(compare(symbol->text, left, right));
    }
}

static int precedence_of(const Token *token) {
    for (size_t i = 0; i < COUNT_OF(binary_operators); i++) {
        if (token_spells(token, binary_operators[i].spelling)) {
            return binary_operators[i].precedence;
        }
    }
    return 0;
}

// binary = unary {operator unary}, taking the operators that bind tighter than `floor`
static Value parse_binary(Condition *condition, int floor) {
    Value left = parse_unary(condition);
    for (int precedence; (precedence = precedence_of(&condition->next)) > floor;) {
        const Token symbol = take(condition);
        const bool is_decided = token_spells(&symbol, left.bits ? "||" : "&&");
        condition->unevaluated += is_decided;
        const Value right = parse_binary(condition, precedence);
        condition->unevaluated -= is_decided;
        left = apply(condition, &symbol, left, right);
    }
    return left;
}

// conditional = binary [? expression : conditional]
static Value parse_conditional(Condition *condition) {
    const Value test = parse_binary(condition, 0);
    if (!accept(condition, "?")) {
        return test;
    }
    const Value first = parse_nested(condition, parse_expression, test.bits != 0);
    if (!accept(condition, ":")) {
        preprocess_expected(condition->preprocessor, &condition->next, "':' in #if");
    }
    const Value second = parse_nested(condition, parse_conditional, test.bits == 0);
    return (Value){test.bits ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

// expression = conditional {, conditional}
static Value parse_expression(Condition *condition) {
    Value value;
    do {
        value = parse_conditional(condition);
    } while (accept(condition, ","));
    return value;
}

bool condition_evaluate(Preprocessor *preprocessor, const Token *tokens) {
    expand_fence(preprocessor, tokens);
    Condition condition = {.preprocessor = preprocessor, .next = expand_next(preprocessor)};
    const Value value = parse_expression(&condition);
    if (condition.next.kind != TOKEN_END) {
        preprocess_expected(preprocessor, &condition.next, "an operator in #if");
    }
    expand_lift_fence(preprocessor);
    return value.bits != 0;
}

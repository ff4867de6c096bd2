// The grammar of expressions.
#ifndef REFERENCE_C_PARSE_EXPRESSIONS_EXPRESSIONS_H
#define REFERENCE_C_PARSE_EXPRESSIONS_EXPRESSIONS_H

#include "reference/c/parse/parser.h"

Expression *parse_expression(Parser *parser);
Expression *parse_assignment(Parser *parser);
Expression *parse_primary(Parser *parser);

// Reads by `rule` an operand that, if `is_skipped`, will never be evaluated.
Expression *parse_skippable(Parser *parser, Expression *(*rule)(Parser *), bool is_skipped);
// Returns an EXPRESSION_INTEGER. `role` names it in a message: "a case label".
Expression *parse_integer_constant(Parser *parser, const char *role);
// A parenthesised type name or an expression, as typeof takes.
const Type *parse_typeof_operand(Parser *parser);

// Joins the string tokens that come next. Fails if none does.
Expression *parse_string(Parser *parser);
// NULL if the next token is not one of the __builtin_ forms that the parser itself provides.
Expression *parse_builtin(Parser *parser);

#endif

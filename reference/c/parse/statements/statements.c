#include "reference/c/parse/statements/statements.h"

#include "reference/c/parse/declarations/declarations.h"
#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/statements/assembly.h"
#include "reference/c/parse/statements/label_values.h"
#include "reference/c/parse/types.h"

#include <stdlib.h>

// A longer or deeper chain of else-ifs is laid flat, with jumps to its end, to keep the tree
// shallow.
enum {
    NESTED_ELSE_LIMIT = 32
};

typedef struct CaseRange {
    uint64_t low; // both ends biased, so that signed values sort as unsigned ones
    uint64_t high;
    const Token *token;
} CaseRange;

typedef struct OpenSwitch {
    Statement *statement;
    const Barrier *barrier;
    LIST_OF(CaseRange) ranges;
} OpenSwitch;

static void parse_statement(Parser *parser);

static OpenSwitch *switch_of_label(const Parser *parser, const Token *keyword) {
    OpenSwitch *open = parser->body->open_switch;
    if (!open) {
        PARSER_FAIL(parser, keyword->position, "'%s' is not inside a switch", keyword->text);
    }
    const Barrier *barrier = parser->body->block->barrier;
    if (barrier != open->barrier) {
        PARSER_FAIL(parser, keyword->position, "the switch would jump into %s",
                    barrier->description);
    }
    return open;
}

static const Label *place_new_label(Parser *parser, const Token *token) {
    NamedLabel *label = body_new_label(parser);
    body_place_label(parser, label, token);
    return &label->label;
}

static uint64_t parse_case_value(Parser *parser, const Type *type) {
    return node_convert(parser, parse_integer_constant(parser, "a case label"), type)->bits;
}

// "case" constant ("..." constant)?
static void parse_case(Parser *parser, const Token *keyword) {
    OpenSwitch *open = switch_of_label(parser, keyword);
    const Type *type = open->statement->expression->type;
    const uint64_t low = parse_case_value(parser, type);
    const uint64_t high = parser_accept(parser, "...") ? parse_case_value(parser, type) : low;
    const uint64_t bias = type->is_unsigned ? 0 : UINT64_C(1) << 63;
    const Label *label = place_new_label(parser, keyword);
    if ((low ^ bias) <= (high ^ bias)) {
        LIST_APPEND(parser->arena, &open->statement->cases, (SwitchCase){low, high, label});
        LIST_APPEND(parser->arena, &open->ranges, (CaseRange){low ^ bias, high ^ bias, keyword});
    }
}

// label = (name | case | "default") ":"
static bool parse_label(Parser *parser) {
    parse_ignored_attributes(parser);
    const Token *token = parser->token;
    if (parser_accept_keyword(parser, KEYWORD_CASE)) {
        parse_case(parser, token);
    } else if (parser_accept_keyword(parser, KEYWORD_DEFAULT)) {
        Statement *statement = switch_of_label(parser, token)->statement;
        if (statement->label) {
            PARSER_FAIL(parser, token->position, "this switch already has a default");
        }
        statement->label = place_new_label(parser, token);
    } else if (parser_is_name(token) && token_spells(token + 1, ":")) {
        body_place_label(parser, body_find_label(parser, parser_advance(parser)), token);
    } else {
        return false;
    }
    parser_expect(parser, ":");
    return true;
}

static bool at_declaration(const Parser *parser) {
    const Token *token = attributes_end(parser, parser->token);
    while (parser_keyword(parser, token) == KEYWORD_EXTENSION) {
        token++;
    }
    if (parser_is_name(token) && token_spells(token + 1, ":")) {
        return false;
    }
    if (parser_is_name(token) && !names_find(parser, NAMES_ORDINARY, token) &&
        parser_is_name(token + 1)) {
        specifiers_check_type_name(parser, token);
    }
    return specifiers_start_at(parser, token) ||
           parser_keyword(parser, token) == KEYWORD_STATIC_ASSERT;
}

// The statement that an if, a loop or a switch controls.
static Statement *parse_substatement(Parser *parser, bool is_skipped) {
    names_open_scope(parser);
    body_open_block(parser, false, parser->token->position);
    parser->unevaluated_depth += is_skipped;
    do {
        body_place_markers(parser, parser->token);
    } while (parse_label(parser));
    if (at_declaration(parser)) {
        PARSER_FAIL(parser, parser->token->position,
                    "a declaration cannot stand alone here; put braces around it");
    }
    parse_statement(parser);
    parser->unevaluated_depth -= is_skipped;
    Statement *block = body_close_block(parser, parser->token[-1].position);
    names_close_scope(parser);
    return block->statements.count == 1 ? block->statements.items[0] : block;
}

// Markers inside the parentheses go before the statement.
static Expression *parse_controlling(Parser *parser) {
    parser_expect(parser, "(");
    Expression *value = node_condition(parser, parse_expression(parser));
    body_place_markers(parser, parser_expect(parser, ")"));
    return value;
}

static bool is_always(const Expression *condition, bool truth) {
    return node_is_constant(condition) && node_is_true(condition) == truth;
}

static void add_flat_chain(Parser *parser, const StatementList *links, Statement *otherwise) {
    NamedLabel *end = body_new_label(parser);
    for (size_t i = 0; i < links->count; i++) {
        Statement *link = links->items[i];
        body_open_block(parser, false, link->body->position);
        body_add(parser, link->body);
        body_add_jump(parser, end, NULL, link->position);
        link->body = body_close_block(parser, link->body->position);
        body_add(parser, link);
    }
    if (otherwise) {
        body_add(parser, otherwise);
    }
    body_place_label(parser, end, parser->token - 1);
}

// "if" "(" expression ")" statement ("else" statement)?
static void parse_if(Parser *parser) {
    StatementList links = {0};
    Statement *otherwise = NULL;
    bool is_settled = false;
    do {
        Statement *link =
            body_new_statement(parser, STATEMENT_IF, parser_advance(parser)->position);
        link->expression = parse_controlling(parser);
        link->body = parse_substatement(parser, is_settled || is_always(link->expression, false));
        is_settled |= is_always(link->expression, true);
        LIST_APPEND(parser->arena, &links, link);
        if (!parser_accept_keyword(parser, KEYWORD_ELSE)) {
            break;
        }
        if (parser_keyword(parser, parser->token) != KEYWORD_IF || parser->token->markers) {
            otherwise = parse_substatement(parser, is_settled);
        }
    } while (!otherwise);
    if (links.count > 1 && links.count + (size_t)parser->nesting > NESTED_ELSE_LIMIT) {
        add_flat_chain(parser, &links, otherwise);
        return;
    }
    for (size_t i = links.count; i-- > 0; otherwise = links.items[i]) {
        links.items[i]->otherwise = otherwise;
    }
    body_add(parser, otherwise);
}

static int compare_ranges(const void *left_item, const void *right_item) {
    const CaseRange *left = left_item;
    const CaseRange *right = right_item;
    return (left->low > right->low) - (left->low < right->low);
}

static void check_cases_differ(const Parser *parser, const OpenSwitch *open) {
    CaseRange *ranges = open->ranges.items;
    if (ranges) {
        qsort(ranges, open->ranges.count, sizeof *ranges, compare_ranges);
    }
    for (size_t i = 1; ranges && i < open->ranges.count; i++) {
        if (ranges[i].low <= ranges[i - 1].high) {
            const bool is_later = ranges[i].token > ranges[i - 1].token;
            PARSER_FAIL(parser, ranges[i - !is_later].token->position,
                        "this value already has a case%s",
                        names_earlier_place(parser, ranges[i - is_later].token->position));
        }
    }
}

// "switch" "(" expression ")" statement
static void parse_switch(Parser *parser) {
    Body *body = parser->body;
    Statement *statement =
        body_new_statement(parser, STATEMENT_SWITCH, parser_advance(parser)->position);
    Expression *value = parse_controlling(parser);
    if (!type_is_integer(value->type)) {
        PARSER_FAIL(parser, value->position, "a switch needs an integer, not '%s'",
                    types_name(parser, value->type));
    }
    statement->expression = node_promote(parser, value);
    OpenSwitch *outer = body->open_switch;
    OpenSwitch open = {.statement = statement, .barrier = body->block->barrier};
    body->open_switch = &open;
    statement->body = parse_substatement(parser, false);
    body->open_switch = outer;
    check_cases_differ(parser, &open);
    body_add(parser, statement);
}

static void parse_loop_body(Parser *parser, Statement *loop) {
    parser->body->loop_depth++;
    loop->body = parse_substatement(parser, loop->expression && is_always(loop->expression, false));
    parser->body->loop_depth--;
    body_add(parser, loop);
}

static Statement *start_loop(Parser *parser) {
    return body_new_statement(parser, STATEMENT_LOOP, parser_advance(parser)->position);
}

// "while" "(" expression ")" statement
static void parse_while(Parser *parser) {
    Statement *loop = start_loop(parser);
    loop->expression = parse_controlling(parser);
    parse_loop_body(parser, loop);
}

// "do" statement "while" "(" expression ")" ";"
static void parse_do(Parser *parser) {
    Statement *loop = start_loop(parser);
    loop->is_tested_last = true;
    parse_loop_body(parser, loop);
    parser_expect(parser, "while");
    loop->expression = parse_controlling(parser);
    parser_expect(parser, ";");
}

static Expression *parse_optional_expression(Parser *parser, const char *closer) {
    Expression *value =
        parser_at(parser, closer) ? NULL : node_decay(parser, parse_expression(parser));
    parser_expect(parser, closer);
    return value;
}

static void check_declares_no_tag(const Parser *parser) {
    for (const Binding *binding = parser->scope->last; binding; binding = binding->previous) {
        if (binding->space == NAMES_TAGS || binding->kind == BINDING_CONSTANT) {
            PARSER_FAIL(parser, binding->name->position,
                        "a for loop can declare only plain variables");
        }
    }
}

// "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
static void parse_for(Parser *parser) {
    Statement *loop = start_loop(parser);
    parser_expect(parser, "(");
    const bool declares = at_declaration(parser);
    body_open_block(parser, declares, loop->position);
    if (declares) {
        parse_declaration(parser, DECLARATION_IN_FOR);
        check_declares_no_tag(parser);
    } else if (!parser_accept(parser, ";")) {
        const SourcePosition position = parser->token->position;
        body_add_expression(parser, parse_optional_expression(parser, ";"), position);
    }
    Expression *condition = parse_optional_expression(parser, ";");
    loop->expression = condition ? node_condition(parser, condition) : NULL;
    loop->step = parse_optional_expression(parser, ")");
    parse_loop_body(parser, loop);
    body_add(parser, body_close_block(parser, parser->token[-1].position));
}

// "goto" (name | "*" expression) ";"
static void parse_goto(Parser *parser) {
    const Token *keyword = parser_advance(parser);
    if (parser_accept(parser, "*")) {
        parse_computed_goto(parser, keyword->position);
        return;
    }
    const Token *name = parser_expect_name(parser, "a label");
    parser_expect(parser, ";");
    body_place_trailing_markers(parser, false);
    body_add_jump(parser, body_find_label(parser, name), name, keyword->position);
}

// ("break" | "continue") ";"
static void parse_loop_exit(Parser *parser, StatementKind kind) {
    const Token *keyword = parser_advance(parser);
    const bool is_break = kind == STATEMENT_BREAK;
    if (!parser->body->loop_depth && !(is_break && parser->body->open_switch)) {
        PARSER_FAIL(parser, keyword->position, "'%s' is not inside a loop%s", keyword->text,
                    is_break ? " or a switch" : "");
    }
    parser_expect(parser, ";");
    body_place_trailing_markers(parser, false);
    body_add(parser, body_new_statement(parser, kind, keyword->position));
}

// "return" expression? ";"
static void parse_return(Parser *parser) {
    Statement *statement =
        body_new_statement(parser, STATEMENT_RETURN, parser_advance(parser)->position);
    const Type *result = parser->body->function->type->target;
    Expression *value = parse_optional_expression(parser, ";");
    if (value) {
        statement->expression = result->kind == TYPE_VOID
                                    ? node_convert(parser, value, result)
                                    : node_convert_checked(parser, value, result, "the result");
    }
    statement->marker = body_place_trailing_markers(parser, true);
    body_add(parser, statement);
}

static void parse_expression_statement(Parser *parser) {
    const SourcePosition position = parser->token->position;
    body_add_expression(parser, parse_optional_expression(parser, ";"), position);
    body_place_trailing_markers(parser, false);
}

static void parse_block(Parser *parser) {
    body_open_block(parser, true, parser->token->position);
    const SourcePosition end = parse_block_contents(parser);
    body_add(parser, body_close_block(parser, end));
}

// Labels and attributes have been read.
static void parse_statement(Parser *parser) {
    parser_enter(parser);
    const Keyword keyword = parser_keyword(parser, parser->token);
    const bool is_block = parser_at(parser, "{");
    const bool has_scope = is_block || (keyword >= KEYWORD_IF && keyword <= KEYWORD_FOR);
    if (has_scope) {
        names_open_scope(parser);
    }
    switch (keyword) {
    case KEYWORD_IF:
        parse_if(parser);
        break;
    case KEYWORD_ELSE:
        PARSER_FAIL(parser, parser->token->position,
                    "this 'else' has no 'if'; look for missing braces or a stray ';'");
    case KEYWORD_SWITCH:
        parse_switch(parser);
        break;
    case KEYWORD_WHILE:
        parse_while(parser);
        break;
    case KEYWORD_DO:
        parse_do(parser);
        break;
    case KEYWORD_FOR:
        parse_for(parser);
        break;
    case KEYWORD_GOTO:
        parse_goto(parser);
        break;
    case KEYWORD_BREAK:
        parse_loop_exit(parser, STATEMENT_BREAK);
        break;
    case KEYWORD_CONTINUE:
        parse_loop_exit(parser, STATEMENT_CONTINUE);
        break;
    case KEYWORD_RETURN:
        parse_return(parser);
        break;
    case KEYWORD_ASM:
        parse_assembly(parser);
        break;
    default:
        (is_block ? parse_block : parse_expression_statement)(parser);
        break;
    }
    if (has_scope) {
        names_close_scope(parser);
    }
    parser_leave(parser);
}

// "__label__" name ("," name)* ";"
static void parse_local_labels(Parser *parser) {
    do {
        const Token *name = parser_expect_name(parser, "a label");
        names_bind(parser, NAMES_LOCAL_LABELS, name, BINDING_LABEL, NULL)->label =
            body_new_label(parser);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

// block = "{" local-labels* (label | declaration | statement)* "}"
SourcePosition parse_block_contents(Parser *parser) {
    const Token *open = parser_expect(parser, "{");
    while (parser_accept_keyword(parser, KEYWORD_LABEL)) {
        parse_local_labels(parser);
    }
    for (;;) {
        body_place_markers(parser, parser->token);
        if (parser_at(parser, "}")) {
            return parser_advance(parser)->position;
        }
        if (parser->token->kind == TOKEN_END) {
            PARSER_FAIL(parser, open->position, "this '{' has no '}' to close it");
        }
        if (at_declaration(parser)) {
            parse_declaration(parser, DECLARATION_IN_BLOCK);
        } else if (!parse_label(parser)) {
            parse_statement(parser);
        }
    }
}

// Moves any markers that follow the last statement to before it, since it gives the value.
static const Statement *last_statement(StatementList *list) {
    size_t end = list->count;
    while (end > 0 && list->items[end - 1]->kind == STATEMENT_MARKER) {
        end--;
    }
    if (end == 0) {
        return NULL;
    }
    Statement *last = list->items[end - 1];
    if (last->kind == STATEMENT_EXPRESSION) {
        memmove(&list->items[end - 1], &list->items[end],
                (list->count - end) * sizeof *list->items);
        list->items[list->count - 1] = last;
    }
    return last;
}

Expression *parse_statement_expression(Parser *parser) {
    const SourcePosition position = parser->token->position;
    if (!parser->body || parser->prototype_depth) {
        PARSER_FAIL(parser, position, "'({' can be used only inside a function");
    }
    const int tallest_outside = parser->tallest;
    parser->tallest = 0;
    names_open_scope(parser);
    body_open_block(parser, true, position);
    body_raise_barrier(parser, "a statement expression");
    const SourcePosition end = parse_block_contents(parser);
    const Statement *last = last_statement(&parser->body->block->statement->statements);
    const bool has_value = last && last->kind == STATEMENT_EXPRESSION && last->expression;
    const Type *type =
        has_value ? types_unqualified(parser, last->expression->type) : types_void(parser);
    Statement *block = body_close_block(parser, end);
    names_close_scope(parser);
    Expression *node = NODE(parser, EXPRESSION_STATEMENTS, type, position, .block = block);
    parser->tallest = tallest_outside > parser->tallest ? tallest_outside : parser->tallest;
    return node;
}

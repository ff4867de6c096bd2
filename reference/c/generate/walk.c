// Visits every expression under a statement.
#include "reference/c/generate/generator.h"

static void walk_expression(const Expression *expression, ExpressionVisitor *visit, void *context);

static void walk_initialiser(const Initialiser *initialiser, ExpressionVisitor *visit,
                             void *context) {
    for (size_t i = 0; initialiser && i < initialiser->count; i++) {
        walk_expression(initialiser->items[i].value, visit, context);
    }
}

static void walk_expression(const Expression *expression, ExpressionVisitor *visit, void *context) {
    if (!expression) {
        return;
    }
    visit(context, expression);
    walk_expression(expression->left, visit, context);
    walk_expression(expression->right, visit, context);
    walk_expression(expression->extra, visit, context);
    for (size_t i = 0; i < expression->arguments.count; i++) {
        walk_expression(expression->arguments.items[i], visit, context);
    }
    walk_initialiser(expression->initialiser, visit, context);
    walk_statement(expression->block, visit, context);
}

void walk_statement(const Statement *statement, ExpressionVisitor *visit, void *context) {
    for (; statement; statement = statement->otherwise) {
        walk_expression(statement->expression, visit, context);
        walk_expression(statement->step, visit, context);
        walk_initialiser(statement->initialiser, visit, context);
        walk_expression(statement->scope ? statement->scope->cleanup : NULL, visit, context);
        walk_statement(statement->body, visit, context);
        for (size_t i = 0; i < statement->statements.count; i++) {
            walk_statement(statement->statements.items[i], visit, context);
        }
    }
}

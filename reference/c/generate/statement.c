// Statements.
#include "reference/c/generate/generator.h"

void generate_line(Generator *generator, SourcePosition position, bool is_again) {
    generator->position = position;
    if (position.file == generator->program->source) {
        emit_number(generator, OP_WATCH_LINE, 0, 0, is_again, position.line);
    }
}

void generate_marker(Generator *generator, const char *name) {
    StringList *markers = &generator->program->markers;
    if (!markers->count || !string_equal(markers->items[markers->count - 1], name)) {
        LIST_APPEND(generator->arena, markers, name);
    }
    emit_detail(generator, OP_WATCH_MARKER, 0, 0, 0, name);
}

static void generate_full_effect(Generator *generator, const Expression *expression) {
    order_study(generator, expression);
    generate_effect(generator, expression);
}

static void generate_test(Generator *generator, const Expression *condition, bool when,
                          Anchor anchor) {
    order_study(generator, condition);
    generate_branch(generator, condition, when, anchor);
}

static void open_block(Generator *generator, const Statement *block) {
    generator->position = block->position;
    if (block->scope) {
        scope_enter(generator, block->scope);
    }
}

static void close_block(Generator *generator, const Statement *block) {
    if (block->end.line) {
        generator->position = block->end;
    }
    if (block->scope) {
        scope_leave(generator);
    }
}

// The scope of an array sized at run time may close the function, and its locals must still be
// there when the function returns.
static bool closes_function(const Generator *generator, const Statement *block) {
    const Statement *last = generator->symbol->body;
    while (last != block && last->kind == STATEMENT_BLOCK && last->statements.count) {
        last = last->statements.items[last->statements.count - 1];
    }
    const SourcePosition end = generator->symbol->body->end;
    return last == block && block->end.line == end.line && block->end.column == end.column;
}

static void generate_block(Generator *generator, const Statement *block) {
    open_block(generator, block);
    for (size_t i = 0; i < block->statements.count; i++) {
        generate_statement(generator, block->statements.items[i]);
    }
    if (!closes_function(generator, block)) {
        close_block(generator, block);
    }
}

// Leaves the value of the block's last statement in `result`.
static void generate_block_into(Generator *generator, const Statement *block, const Type *type,
                                Register result) {
    size_t last = block->statements.count;
    while (last && block->statements.items[last - 1]->kind == STATEMENT_MARKER) {
        last--;
    }
    open_block(generator, block);
    for (size_t i = 0; i < block->statements.count; i++) {
        const Statement *statement = block->statements.items[i];
        if (i + 1 != last) {
            generate_statement(generator, statement);
        } else if (statement->kind == STATEMENT_BLOCK) {
            generate_block_into(generator, statement, type, result);
        } else {
            generate_line(generator, statement->position, false);
            order_study(generator, statement->expression);
            const bool is_record = type_is_record(type);
            const Register value =
                generate_value(generator, statement->expression, is_record ? ANY_REGISTER : result);
            if (is_record) {
                emit_wide(generator, OP_COPY, result, value, 0, type_size(type));
            }
        }
    }
    close_block(generator, block);
}

Register generate_block_value(Generator *generator, const Expression *expression, Register wanted) {
    const Type *type = expression->type;
    const Register result = register_take(generator);
    if (type_is_record(type)) {
        generate_scratch(generator, type_size(type), result);
    }
    generate_block_into(generator, expression->block, type, result);
    generator->next_register = result + 1;
    return emit_move(generator, type, result, wanted);
}

static void generate_if(Generator *generator, const Statement *statement) {
    const Anchor end = anchor_new(generator);
    for (; statement && statement->kind == STATEMENT_IF; statement = statement->otherwise) {
        const Anchor next = anchor_new(generator);
        generate_line(generator, statement->position, false);
        generate_test(generator, statement->expression, false, next);
        generate_statement(generator, statement->body);
        if (statement->otherwise) {
            emit_goto(generator, end);
        }
        anchor_place(generator, next);
    }
    if (statement) {
        generate_statement(generator, statement);
    }
    anchor_place(generator, end);
}

// The test comes after the body, so that a pass takes one jump.
static void generate_loop(Generator *generator, const Statement *loop) {
    const Exit outer_break = generator->break_exit;
    const Exit outer_continue = generator->continue_exit;
    const Exit end = {anchor_new(generator), generator->scope};
    const Exit again = {anchor_new(generator), generator->scope};
    const Anchor body = anchor_new(generator);
    const Anchor test = anchor_new(generator);
    const Certain on_entry = generator->certain;
    if (loop->expression && !loop->is_tested_last) {
        emit_goto(generator, test);
    }
    anchor_place(generator, body);
    generator->certain = generator->survey->jumps_into_loops ? (Certain){0} : on_entry;
    generator->break_exit = end;
    generator->continue_exit = again;
    generate_statement(generator, loop->body);
    generator->break_exit = outer_break;
    generator->continue_exit = outer_continue;

    anchor_place(generator, again.anchor);
    const bool has_own_line = loop->is_tested_last && loop->expression;
    generate_line(generator, has_own_line ? loop->expression->position : loop->position, true);
    if (loop->step) {
        generate_full_effect(generator, loop->step);
    }
    anchor_place(generator, test);
    if (loop->expression) {
        generate_test(generator, loop->expression, true, body);
    } else {
        emit_goto(generator, body);
    }
    anchor_place(generator, end.anchor);
}

static void generate_switch(Generator *generator, const Statement *statement) {
    const Exit outer_break = generator->break_exit;
    const Exit end = {anchor_new(generator), generator->scope};
    generate_dispatch(generator, statement, end.anchor);
    generator->break_exit = end;
    generate_statement(generator, statement->body);
    generator->break_exit = outer_break;
    anchor_place(generator, end.anchor);
}

static void generate_label(Generator *generator, const Label *label) {
    anchor_place(generator, label->index);
    // A goto from further on has not been seen yet.
    if (!generator->anchors.items[label->index].is_case) {
        generator->certain = (Certain){0};
    }
}

static void generate_exit(Generator *generator, Exit exit) {
    scope_cross(generator, exit.scope);
    emit_goto(generator, exit.anchor);
}

static void generate_return_statement(Generator *generator, const Statement *statement) {
    const Expression *expression = statement->expression;
    Register value = ANY_REGISTER;
    if (expression && expression->type->kind != TYPE_VOID) {
        order_study(generator, expression);
        value = generate_value(generator, expression, ANY_REGISTER);
    } else if (expression) {
        generate_full_effect(generator, expression);
    }
    generator->position = statement->position;
    if (statement->marker) {
        generate_marker(generator, statement->marker);
    }
    generate_return(generator, value);
}

// These are the statements that make a line run.
static void generate_action(Generator *generator, const Statement *statement) {
    generate_line(generator, statement->position, false);
    switch (statement->kind) {
    case STATEMENT_DECLARATION:
        generate_declaration(generator, statement->symbol, statement->initialiser);
        break;
    case STATEMENT_LOOP:
        generate_loop(generator, statement);
        break;
    case STATEMENT_SWITCH:
        generate_switch(generator, statement);
        break;
    case STATEMENT_GOTO:
        generate_exit(generator, (Exit){statement->label->index, statement->label->scope});
        break;
    case STATEMENT_BREAK:
        generate_exit(generator, generator->break_exit);
        break;
    case STATEMENT_CONTINUE:
        generate_exit(generator, generator->continue_exit);
        break;
    case STATEMENT_RETURN:
        generate_return_statement(generator, statement);
        break;
    default:
        if (statement->expression) {
            generate_full_effect(generator, statement->expression);
        }
    }
}

void generate_statement(Generator *generator, const Statement *statement) {
    const Register mark = generator->next_register;
    const uint64_t scratch_used = generator->scratch_used;
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        generate_block(generator, statement);
        break;
    case STATEMENT_IF:
        generate_if(generator, statement);
        break;
    case STATEMENT_LABEL:
        generate_label(generator, statement->label);
        break;
    case STATEMENT_MARKER:
        generator->position = statement->position;
        generate_marker(generator, statement->marker);
        break;
    default:
        generate_action(generator, statement);
    }
    generator->next_register = mark;
    generator->scratch_used = scratch_used;
}

// Statements and the bodies of functions.
#include "reference/swift/check/checker.h"

static Node *check_statement(Checker *checker, const Node *node);

static Context enter_block(Checker *checker) {
    const Context outer = checker->context;
    checker->context.outer_locals = outer.locals;
    checker->context.is_global = false;
    checker->context.depth++;
    return outer;
}

// Checks an expression whose types must all be settled by its end. `type` may be NULL.
static Node *check_whole(Checker *checker, const Node *node, SwiftType *type) {
    const Checkpoint before = swift_checkpoint(checker);
    Node *value = type ? swift_check_as(checker, node, type) : swift_check(checker, node, NULL);
    swift_conclude(checker, before);
    return value;
}

static Node *check_whole_pattern(Checker *checker, const Node *pattern, SwiftType *type) {
    const Checkpoint before = swift_checkpoint(checker);
    Node *checked = swift_check_pattern(checker, pattern, type);
    swift_conclude(checker, before);
    return checked;
}

static Node *checked_statement(Checker *checker, const Node *node) {
    Node *statement = swift_checked(checker, node->kind, node, NULL);
    statement->end = node->end;
    statement->name = node->name;
    statement->label = node->label;
    statement->is_implicit = node->is_implicit;
    statement->bits = ++checker->statement_count;
    return statement;
}

// A nested function can be called from anywhere in its block.
static NodeList declare_functions(Checker *checker, const Node *block) {
    NodeList statements = {0};
    for (size_t i = 0; i < block->items.count; i++) {
        Node *statement = block->items.items[i];
        if (statement->kind == NODE_DECLARATION) {
            Declaration *function = swift_copy_function(checker->arena, statement->declaration);

            function->signature = function->definition = PROGRESS_DONE;
            swift_declare(checker, function);
            checker->context.declaration = function;
            swift_check_parameters(checker, function);
            checker->context.declaration = function->parent;
            statement = checked_statement(checker, statement);
            statement->declaration = function;
        }
        LIST_APPEND(checker->arena, &statements, statement);
    }
    return statements;
}

static Node *check_statements(Checker *checker, const Node *node) {
    Node *block = checked_statement(checker, node);
    block->items = declare_functions(checker, node);
    for (size_t i = 0; i < block->items.count; i++) {
        block->items.items[i] = check_statement(checker, block->items.items[i]);
    }
    return block;
}

static Node *check_block(Checker *checker, const Node *node) {
    const Context outer = enter_block(checker);
    Node *block = check_statements(checker, node);
    checker->context = outer;
    return block;
}

static bool is_irrefutable(const Node *pattern) {
    bool always_fits = pattern->kind == NODE_VARIABLE || pattern->kind == NODE_WILDCARD ||
                       pattern->kind == NODE_TUPLE;
    for (size_t i = 0; always_fits && i < pattern->items.count; i++) {
        always_fits = is_irrefutable(pattern->items.items[i]);
    }
    return always_fits;
}

// They are nested functions, which the declaration keeps as its items.
static void check_local_accessors(Checker *checker, const Declaration *written, Node *result) {
    Declaration *variable = result->left->declaration;
    for (size_t i = 0; written && i < ACCESSOR_COUNT; i++) {
        if (written->accessors[i]) {
            Declaration *accessor = variable->accessors[i] =
                swift_copy_declaration(checker->arena, written->accessors[i]);
            accessor->storage = variable;
            accessor->parent = variable->parent;
            accessor->flags |= IS_LOCAL;
            accessor->signature = accessor->definition = PROGRESS_DONE;
            swift_check_accessor(checker, accessor);
        }
    }
    for (size_t i = 0; i < ACCESSOR_COUNT; i++) {
        if (variable->accessors[i]) {
            Node *nested = swift_node(checker->arena, NODE_DECLARATION, result->position, NULL);
            nested->declaration = variable->accessors[i];
            nested = check_statement(checker, nested);
            LIST_APPEND(checker->arena, &result->items, nested);
        }
    }
}

static void give_modifiers(Checker *checker, const Node *node, Node *result) {
    const Declaration *written = node->declaration;
    if (result->left->kind != NODE_VARIABLE) {
        if (!result->right) {
            UNSUPPORTED(checker, node->position, "a pattern without a value is not supported");
        }
        return;
    }
    Declaration *variable = result->left->declaration;
    variable->flags |= (written ? written->flags & (IS_WEAK | IS_UNOWNED) : 0) |
                       (result->right ? 0 : IS_SET_LATER);
    variable->written = node->extra;
    swift_check_weak(checker, variable);
    variable->value =
        swift_has(variable, IS_LOCAL) && !swift_has(variable, IS_MUTABLE) ? result->right : NULL;
    if (swift_has(variable, IS_LOCAL)) {
        check_local_accessors(checker, written, result);
        return;
    }
    for (size_t i = 0; written && i < ACCESSOR_COUNT; i++) {
        variable->accessors[i] = written->accessors[i];
        if (variable->accessors[i]) {
            variable->accessors[i]->storage = variable;
            variable->accessors[i]->parent = NULL;
        }
    }
    if (swift_is_observed(variable)) {
        LIST_APPEND(checker->arena, &checker->module->declarations, variable);
    }
}

static Node *check_declare(Checker *checker, const Node *node) {
    const Checkpoint before = swift_checkpoint(checker);
    Node *result = checked_statement(checker, node);
    if (!node->extra && !node->right) {
        REFUSE(checker, node->position, "a variable needs a type or a value");
    }
    SwiftType *type = node->extra ? swift_written_type(checker, node->extra) : NULL;
    // A global of a stated type can be named in its own closure.
    const bool is_named_first = type && checker->context.is_global && node->right &&
                                node->right->kind == NODE_CLOSURE &&
                                !checker->inference.unknowns.count;
    result->left = is_named_first ? swift_check_pattern(checker, node->left, type) : NULL;
    if (node->right) {
        result->right = type ? swift_check_as(checker, node->right, type)
                             : swift_check(checker, node->right, NULL);
    } else if (node->left->is_mutable && node->extra->kind == NODE_BIND &&
               !(node->declaration && node->declaration->accessors[ACCESSOR_GET])) {
        result->right = swift_checked(checker, NODE_NIL, node, type);
    }
    const bool is_weak = node->declaration && swift_has(node->declaration, IS_WEAK);
    if (is_weak && !type) {
        result->right = swift_as_optional(checker, result->right);
    }
    swift_conclude(checker, before);
    result->left = is_named_first ? result->left
                                  : swift_check_pattern(checker, node->left,
                                                        type ? type : result->right->type);
    if (!is_irrefutable(result->left)) {
        REFUSE(checker, node->position, "a declaration takes only names, `_` and tuples of them");
    }
    give_modifiers(checker, node, result);
    return result;
}

static void check_conditions(Checker *checker, const Node *node, Node *result) {
    const bool was_global = checker->context.is_global;
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *written = node->items.items[i];
        Node *condition;
        checker->context.is_global = false;
        if (written->kind == NODE_MATCH) {
            SwiftType *stated =
                written->extra
                    ? swift_named(checker, "Optional", swift_written_type(checker, written->extra))
                    : NULL;
            condition = checked_statement(checker, written);
            condition->right = check_whole(checker, written->right, stated);
            checker->context.outer_locals = checker->context.locals;
            condition->left = check_whole_pattern(checker, written->left, condition->right->type);
        } else {
            condition = check_whole(checker, written, swift_named(checker, "Bool", NULL));
        }
        LIST_APPEND(checker->arena, &result->items, condition);
    }
    checker->context.is_global = was_global;
}

// if, while and repeat.
static Node *check_conditional(Checker *checker, const Node *node) {
    Node *result = checked_statement(checker, node);
    const Context outer = enter_block(checker);
    const Enclosing enclosing = {result, outer.enclosing};
    check_conditions(checker, node, result);
    checker->context.enclosing = &enclosing;
    result->left = check_block(checker, node->left);
    checker->context.locals = outer.locals;
    result->right = node->right ? check_statement(checker, node->right) : NULL;
    checker->context = outer;
    return result;
}

static Node *check_guard(Checker *checker, const Node *node) {
    Node *result = checked_statement(checker, node);
    result->right = check_block(checker, node->right);
    check_conditions(checker, node, result);
    return result;
}

static Node *hidden_name(Checker *checker, const char *name, const Node *at) {
    Node *node = swift_name_node(checker->arena, name, at->position);
    node->is_implicit = true;
    return node;
}

static Node *call_sequence(Checker *checker, const Node *at, const char *name,
                           const Node *argument) {
    Node *member = swift_member_node(checker->arena, hidden_name(checker, "$sequence", at), name);
    return swift_call_node(checker->arena, member, NULL, argument);
}

static Node *declare_hidden(Checker *checker, const char *name, Node *value, bool is_mutable) {
    Node *binder =
        swift_node(checker->arena, NODE_LET, value->position, hidden_name(checker, name, value));
    binder->is_mutable = is_mutable;
    Node *declare = swift_node(checker->arena, NODE_DECLARE, value->position, binder);
    declare->right = value;
    return check_declare(checker, declare);
}

// A `for` is a `while` over the library's Sequence: `_next` advances a position.
static Node *check_for(Checker *checker, const Node *node) {
    Arena *arena = checker->arena;
    const SourcePosition at = node->position;
    const Context outer = enter_block(checker);
    Node *block = swift_checked(checker, NODE_BLOCK, node, NULL);
    Node *stated = node->extra->kind == NODE_LET ? node->extra->extra : NULL;
    Node *all = node->right;
    if (stated && all->kind == NODE_ARRAY) {
        all = swift_node(arena, NODE_AS, all->position, all);
        all->right = swift_node(arena, NODE_ARRAY, at, NULL);
        LIST_APPEND(arena, &all->right->items, stated);
    }
    Node *sequence = declare_hidden(checker, "$sequence", all, false);
    sequence->right = swift_unwrapped(checker, sequence->right);
    sequence->left->type = sequence->left->declaration->type = sequence->right->type;
    if (!swift_conforms(checker, sequence->right->type, swift_library(checker, "Sequence"))) {
        DOUBT(checker, at, "`for` needs a sequence, not `%s`",
              swift_type_name(checker, sequence->right->type));
    }
    Node *position =
        declare_hidden(checker, "$position", call_sequence(checker, node, "_start", NULL), true);
    Node *next = swift_node(
        arena, NODE_MATCH, at,
        swift_node(arena, NODE_LET, at,
                   swift_node(arena, NODE_BIND, at, hidden_name(checker, "$element", node))));
    next->right =
        call_sequence(checker, node, "_next",
                      swift_node(arena, NODE_INOUT, at, hidden_name(checker, "$position", node)));
    Node *match = swift_node(arena, NODE_MATCH, at, node->extra);
    match->right = hidden_name(checker, "$element", node);
    if (stated) {
        match->right = swift_node(arena, NODE_AS, at, match->right);
        match->right->right = stated;
    }
    Node *filter = swift_node(arena, NODE_IF, at, node->left);
    LIST_APPEND(arena, &filter->items, match);
    if (node->items.count) {
        LIST_APPEND(arena, &filter->items, node->items.items[0]);
    }
    Node *loop = swift_node(arena, NODE_WHILE, at, swift_node(arena, NODE_BLOCK, at, NULL));
    loop->label = node->label;
    LIST_APPEND(arena, &loop->items, next);
    LIST_APPEND(arena, &loop->left->items, filter);
    loop = check_conditional(checker, loop);
    LIST_APPEND(arena, &block->items, sequence);
    LIST_APPEND(arena, &block->items, position);
    LIST_APPEND(arena, &block->items, loop);
    checker->context = outer;
    return block;
}

// Alternatives that bind names each get a clause of their own, with the same body.
static void check_clause(Checker *checker, const Node *written, Node *result) {
    Node *clause = NULL;
    for (size_t i = 0; i < written->items.count; i++) {
        const Node *alternative = written->items.items[i];
        const Context outer = enter_block(checker);
        Node *match = checked_statement(checker, alternative);
        match->left = check_whole_pattern(checker, alternative->left, result->left->type);
        match->extra = alternative->extra ? check_whole(checker, alternative->extra,
                                                        swift_named(checker, "Bool", NULL))
                                          : NULL;
        const bool binds = checker->context.locals != outer.locals;
        if (!clause || binds || clause->binds_names) {
            clause = checked_statement(checker, written);
            clause->left = check_block(checker, written->left);
            clause->binds_names = binds;
            LIST_APPEND(checker->arena, &result->items, clause);
        }
        LIST_APPEND(checker->arena, &clause->items, match);
        checker->context = outer;
    }
}

// What no `catch` takes is thrown again.
static Node *rethrowing_clause(Checker *checker, const Node *clauses) {
    Arena *arena = checker->arena;
    const SourcePosition at = clauses->position;
    Node *clause = swift_node(arena, NODE_CLAUSE, (SourcePosition){at.file, at.line, 0},
                              swift_node(arena, NODE_BLOCK, at, NULL));
    Node *match = swift_node(arena, NODE_MATCH, at, swift_node(arena, NODE_WILDCARD, at, NULL));
    Node *again = swift_node(arena, NODE_THROW, at, clauses->left);
    LIST_APPEND(arena, &clause->items, match);
    LIST_APPEND(arena, &clause->left->items, again);
    return clause;
}

static Node *check_switch(Checker *checker, const Node *node) {
    Node *result = checked_statement(checker, node);
    result->left = check_whole(checker, node->left, NULL);
    const Enclosing enclosing = {result, checker->context.enclosing};
    checker->context.enclosing = &enclosing;
    for (size_t i = 0; i < node->items.count; i++) {
        check_clause(checker, node->items.items[i], result);
    }
    checker->context.enclosing = enclosing.next;
    if (swift_is_exhaustive(checker, result)) {
        return result;
    }
    if (!node->is_implicit) {
        REFUSE(checker, node->position, "switch must be exhaustive");
    }
    check_clause(checker, rethrowing_clause(checker, node), result);
    return result;
}

static Node *check_do(Checker *checker, const Node *node) {
    Node *result = checked_statement(checker, node);
    const Context outer = enter_block(checker);
    const Enclosing enclosing = {result, outer.enclosing};
    Handler handler = {0};
    checker->context.enclosing = &enclosing;
    checker->context.handler = node->right ? &handler : outer.handler;
    result->left = check_block(checker, node->left);
    if (node->right) {
        // Clauses that nothing reaches are only checked.
        Handler idle = {0};
        checker->context.handler = handler.thrown ? outer.handler : &idle;
        Declaration *error = ARENA_NEW(checker->arena, Declaration);
        *error = (Declaration){.name = "$error",
                               .flags = IS_HIDDEN,
                               .position = node->position,
                               .type = handler.thrown ? handler.thrown : swift_error_type(checker)};
        swift_declare(checker, error);
        Node *clauses = check_switch(checker, node->right);
        result->declaration = error;
        result->right = handler.thrown ? clauses : NULL;
    }
    checker->context = outer;
    return result;
}

static Node *check_jump(Checker *checker, const Node *node) {
    for (const Enclosing *at = checker->context.enclosing; at; at = at->next) {
        const NodeKind kind = at->statement->kind;
        const bool is_loop = kind == NODE_WHILE || kind == NODE_REPEAT;
        const bool fits =
            node->kind == NODE_FALLTHROUGH ? kind == NODE_SWITCH
            : node->kind == NODE_CONTINUE
                ? is_loop
                : is_loop || node->label || (kind == NODE_SWITCH && !at->statement->is_implicit);
        if (fits && (!node->label || swift_same_label(node->label, at->statement->label))) {
            Node *jump = checked_statement(checker, node);
            jump->bits = at->statement->bits;
            return jump;
        }
    }
    REFUSE(checker, node->position, "there is no loop or switch for this to leave");
}

static Node *check_return(Checker *checker, const Node *node) {
    const Declaration *function = checker->context.declaration;
    Node *result = checked_statement(checker, node);
    if (function == checker->module->main || checker->context.is_deferred) {
        REFUSE(checker, node->position, "`return` belongs in a function, and outside `defer`");
    }
    if (function->kind == DECLARATION_INITIALISER) {
        result->is_failure = node->left != NULL;
        if (node->left && (node->left->kind != NODE_NIL || !swift_has(function, IS_FAILABLE))) {
            REFUSE(checker, node->position, "only a failable initialiser returns a value: nil");
        }
        return result;
    }
    if (!node->left) {
        if (!swift_unify(checker, function->type, swift_type(checker, SWIFT_TUPLE, NULL))) {
            REFUSE(checker, node->position, "this function must return a value");
        }
        return result;
    }
    const Checkpoint before = swift_checkpoint(checker);
    const bool is_discarded = node->is_implicit && swift_is_void(checker, function->type);
    Node *value = swift_check(checker, node->left, is_discarded ? NULL : function->type);
    if (is_discarded || (node->is_implicit && swift_is(checker, value->type, "Never"))) {
        result = value;
    } else {
        result->left = swift_convert(checker, value, function->type);
    }
    // A closure's only expression is inferred together with the statement around the closure.
    if (!node->is_implicit || !swift_has(function, IS_CLOSURE)) {
        swift_conclude(checker, before);
    }
    return result;
}

static Node *check_statement(Checker *checker, const Node *node) {
    const Context outer = checker->context;
    if (!swift_in_library(checker)) {
        checker->position = node->position;
    }
    Node *result = checked_statement(checker, node);
    switch (node->kind) {
    case NODE_BLOCK:
        return check_block(checker, node);
    case NODE_DECLARE:
        return check_declare(checker, node);
    case NODE_IF:
    case NODE_WHILE:
    case NODE_REPEAT:
        return check_conditional(checker, node);
    case NODE_GUARD:
        return check_guard(checker, node);
    case NODE_FOR:
        return check_for(checker, node);
    case NODE_SWITCH:
        return check_switch(checker, node);
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_FALLTHROUGH:
        return check_jump(checker, node);
    case NODE_RETURN:
        return check_return(checker, node);
    case NODE_THROW:
        return swift_check_throw(checker, node);
    case NODE_DO:
        return check_do(checker, node);
    case NODE_MARKER:
        return result;
    case NODE_DECLARATION:
        result->declaration = checker->context.declaration = node->declaration;
        swift_check_body(checker, node->declaration);
        break;
    case NODE_DEFER:
        checker->context.enclosing = NULL;
        checker->context.is_deferred = true;
        checker->context.handler = NULL;
        result->left = check_block(checker, node->left);
        break;
    default:
        result = check_whole(checker, node, NULL);
        result->end = node->end;
        result->is_discarded = swift_is_mutable(checker, result);
    }
    checker->context = outer;
    return result;
}

// A body that is one expression, or one `if` or `switch` of such, returns its value. NULL if not.
static Node *as_returning(Checker *checker, Node *node) {
    if (swift_is_expression(node)) {
        Node *statement = swift_node(checker->arena, NODE_RETURN,
                                     node->end.line ? node->end : node->position, node);
        statement->is_implicit = true;
        return statement;
    }
    if (node->kind == NODE_THROW) {
        return node;
    }
    Node *copy = swift_copy_node(checker->arena, node);
    size_t count = 0;
    for (size_t i = 0; node->kind != NODE_IF && node->kind != NODE_CLAUSE && i < node->items.count;
         i++) {
        if (node->items.items[i]->kind != NODE_MARKER) {
            count++;
            copy->items.items[i] = as_returning(checker, node->items.items[i]);
            copy = copy->items.items[i] ? copy : NULL;
        }
        if (!copy) {
            return NULL;
        }
    }
    if (node->kind == NODE_IF || node->kind == NODE_CLAUSE) {
        copy->left = as_returning(checker, node->left);
        copy->right = node->right ? as_returning(checker, node->right) : NULL;
        return copy->left && (copy->right || node->kind == NODE_CLAUSE) ? copy : NULL;
    }
    return node->kind == NODE_SWITCH || (node->kind == NODE_BLOCK && count == 1) ? copy : NULL;
}

static bool calls_super(const Node *node) {
    if (!node) {
        return false;
    }
    bool calls = (node->kind == NODE_MEMBER && node->left && node->left->kind == NODE_SUPER &&
                  string_equal(node->name, "init")) ||
                 calls_super(node->left) || calls_super(node->right);
    for (size_t i = 0; !calls && i < node->items.count; i++) {
        calls = calls_super(node->items.items[i]);
    }
    return calls;
}

static const Node *whole_body(Checker *checker, const Declaration *function) {
    Arena *arena = checker->arena;
    Node *body = function->body;
    if (function->kind != DECLARATION_INITIALISER) {
        Node *returning =
            swift_is_void(checker, function->type) ? NULL : as_returning(checker, body);
        return returning ? returning : body;
    }
    if (function->parent->superclass && !swift_has(function, IS_CONVENIENCE) &&
        !calls_super(body)) {
        Node *member = swift_node(arena, NODE_MEMBER, body->end,
                                  swift_node(arena, NODE_SUPER, body->end, NULL));
        member->name = "init";
        Node *call = swift_node(arena, NODE_CALL, body->end, member);
        body = swift_copy_node(checker->arena, body);
        LIST_APPEND(arena, &body->items, call);
    }
    return body;
}

void swift_check_body(Checker *checker, Declaration *function) {
    enter_block(checker);
    checker->context.enclosing = NULL;
    checker->context.is_deferred = false;
    checker->context.handler = NULL;
    if (function->self) {
        swift_declare(checker, function->self);
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        swift_declare(checker, function->parameters.items[i]);
    }
    if (function->value) {
        function->value = check_declare(checker, function->value);
    }
    enter_block(checker);
    checker->context.is_global = function == checker->module->main;
    const size_t changes = checker->inference.changes.count;
    function->checked = check_statements(checker, whole_body(checker, function));
    // A closure that returns nothing has said nothing of its result.
    const SwiftType *result = swift_resolved(checker, function->type);
    bool is_untouched = result->kind == SWIFT_UNKNOWN && !result->literal;
    for (size_t i = changes; is_untouched && i < checker->inference.changes.count; i++) {
        is_untouched = checker->inference.changes.items[i].unknown->base != result;
    }
    if (is_untouched) {
        swift_unify(checker, function->type, swift_type(checker, SWIFT_TUPLE, NULL));
    }
}

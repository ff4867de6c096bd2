// Closures, and functions used as values.
#include "reference/swift/check/checker.h"

static Declaration *copy_of(Checker *checker, const Declaration *declaration) {
    Declaration *copy = ARENA_NEW(checker->arena, Declaration);
    *copy = *declaration;
    return copy;
}

static Declaration *add_parameter(Checker *checker, Declaration *closure, const char *name) {
    Declaration *parameter = ARENA_NEW(checker->arena, Declaration);
    *parameter = (Declaration){.name = name, .position = closure->position};
    LIST_APPEND(checker->arena, &closure->parameters, parameter);
    return parameter;
}

// `{ key, value in }` for a function of one pair takes the pair apart first.
static void take_as_tuple(Checker *checker, Declaration *closure) {
    Arena *arena = checker->arena;
    Node *names = swift_node(arena, NODE_TUPLE, closure->position, NULL);
    for (size_t i = 0; i < closure->parameters.count; i++) {
        Node *name = swift_name_node(arena, closure->parameters.items[i]->name, closure->position);
        LIST_APPEND(arena, &names->items, name);
    }
    closure->parameters = (DeclarationList){0};
    Node *split = swift_node(arena, NODE_DECLARE, closure->position,
                             swift_node(arena, NODE_LET, closure->position, names));
    split->declaration = add_parameter(checker, closure, "$tuple");
    split->right = swift_name_node(arena, "$tuple", closure->position);
    closure->value = split;
}

static void infer_parameters(Checker *checker, Declaration *closure, const SwiftType *expected) {
    const size_t count = closure->parameters.count;
    const SwiftType *only = expected && expected->items.count == 1
                                ? swift_resolved(checker, expected->items.items[0])
                                : NULL;
    if (only && count > 1 && only->kind == SWIFT_TUPLE && only->items.count == count) {
        take_as_tuple(checker, closure);
    }
    if (expected && expected->items.count != closure->parameters.count) {
        REFUSE(checker, closure->position, "this closure must take %zu argument%s, not %zu",
               expected->items.count, expected->items.count == 1 ? "" : "s", count);
    }
    swift_check_parameters(checker, closure);
    for (size_t i = 0; i < closure->parameters.count; i++) {
        Declaration *parameter = closure->parameters.items[i];
        SwiftType *wanted = expected ? expected->items.items[i]
                                     : swift_unknown(checker, LITERAL_NONE, parameter->position);
        const bool is_inout = wanted->kind == SWIFT_INOUT;
        wanted = is_inout ? wanted->base : wanted;
        if (parameter->type) {
            swift_unify(checker, parameter->type, wanted);
        } else {
            parameter->type = wanted;
            parameter->flags |= IS_ESCAPING | (is_inout ? IS_INOUT | IS_MUTABLE : 0);
        }
    }
    if (!closure->type) {
        closure->type =
            expected ? expected->base : swift_unknown(checker, LITERAL_NONE, closure->position);
    }
}

// Each entry of a capture list is a constant, declared where the closure is made.
static void check_capture_list(Checker *checker, const Declaration *closure, Node *result) {
    for (size_t i = 0; i < closure->members.count; i++) {
        Declaration *entry = copy_of(checker, closure->members.items[i]);
        Node *declare = swift_checked(checker, NODE_DECLARE, result, NULL);
        declare->right = swift_check(checker, entry->value, NULL);
        if (swift_has(entry, IS_WEAK) && !swift_is(checker, declare->right->type, "Optional")) {
            declare->right = swift_convert(checker, declare->right,
                                           swift_named(checker, "Optional", declare->right->type));
        }
        entry->type = declare->right->type;
        entry->flags |= IS_HIDDEN;
        swift_check_weak(checker, entry);
        swift_declare(checker, entry);
        declare->left = swift_checked(checker, NODE_VARIABLE, result, entry->type);
        declare->left->declaration = entry;
        LIST_APPEND(checker->arena, &result->items, declare);
    }
}

Node *swift_check_closure(Checker *checker, const Node *node, SwiftType *expected) {
    const Context outer = checker->context;
    // Each check works on a copy, since an attempt at another overload may check it again.
    Declaration *closure = copy_of(checker, node->declaration);
    closure->parent = outer.declaration;
    closure->flags |= IS_LOCAL | (outer.declaration->flags & IS_LIBRARY);
    closure->signature = closure->definition = PROGRESS_DONE;
    closure->parameters = (DeclarationList){0};
    for (size_t i = 0; i < node->declaration->parameters.count; i++) {
        Declaration *parameter = copy_of(checker, node->declaration->parameters.items[i]);
        LIST_APPEND(checker->arena, &closure->parameters, parameter);
    }
    Node *result = swift_checked(checker, NODE_CLOSURE, node, NULL);
    result->declaration = closure;
    check_capture_list(checker, closure, result);
    checker->context.declaration = closure;
    infer_parameters(checker, closure,
                     expected && expected->kind == SWIFT_FUNCTION ? expected : NULL);
    swift_check_body(checker, closure);
    checker->context = outer;
    result->type = swift_function_type(checker, closure);
    return result;
}

Node *swift_wrap_in_closure(Checker *checker, const Node *expression) {
    Node *copy = swift_node(checker->arena, NODE_NIL, expression->position, NULL);
    *copy = *expression;
    Node *node = swift_node(checker->arena, NODE_CLOSURE, expression->position, NULL);
    node->declaration = swift_hidden_function(checker->arena, copy, NULL);
    node->declaration->flags |= IS_CLOSURE;
    return node;
}

// `value.method` keeps the value as it is now.
static void capture_receiver(Checker *checker, Declaration *closure, Node *callee) {
    const Checkpoint before = swift_checkpoint(checker);
    const bool is_value =
        callee->kind == NODE_MEMBER && callee->left && !swift_as_type(checker, callee->left);
    swift_undo(checker, before);
    if (is_value) {
        Declaration *receiver = ARENA_NEW(checker->arena, Declaration);
        *receiver =
            (Declaration){.name = "$self", .position = callee->position, .value = callee->left};
        LIST_APPEND(checker->arena, &closure->members, receiver);
        callee->left = swift_name_node(checker->arena, "$self", callee->position);
    }
}

// The value is a closure with no frame, which passes its arguments on.
Node *swift_check_reference(Checker *checker, const Node *node, Declaration *function,
                            SwiftType *expected) {
    Arena *arena = checker->arena;
    SwiftType *wrapped = swift_argument(checker, expected, "Optional");
    expected = wrapped ? wrapped : expected;
    expected = expected ? swift_resolved(checker, expected) : NULL;
    if (!expected || expected->kind != SWIFT_FUNCTION) {
        if (!function || function->generics.count || function->kind == DECLARATION_INITIALISER) {
            REFUSE(checker, node->position, "state the type of this function value");
        }
        swift_check_signature(checker, function);
        expected = swift_function_type(checker, function);
    }
    Node *callee = swift_node(arena, NODE_NIL, node->position, NULL);
    *callee = *node;
    Node *wrapper = swift_wrap_in_closure(
        checker, function ? swift_node(arena, NODE_CALL, node->position, callee) : node);
    Declaration *closure = wrapper->declaration;
    closure->name = node->name;
    capture_receiver(checker, closure, callee);
    const size_t count = expected->items.count;
    const bool has_labels =
        function && function->parameters.count == count &&
        !(function->kind == DECLARATION_INITIALISER && swift_has(function, IS_LIBRARY));
    for (size_t i = 0; i < count; i++) {
        const char *name = add_parameter(checker, closure, string_format(arena, "$%zu", i))->name;
        Node *argument = swift_name_node(arena, name, node->position);
        if (expected->items.items[i]->kind == SWIFT_INOUT) {
            argument = swift_node(arena, NODE_INOUT, node->position, argument);
        }
        argument->label = has_labels ? function->parameters.items[i]->label : NULL;
        LIST_APPEND(arena, &closure->body->items.items[0]->items, argument);
    }
    return swift_check_closure(checker, wrapper, expected);
}

// Closures, and functions used as values.
#include "reference/swift/check/checker.h"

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
        DOUBT(checker, closure->position, "this closure must take %zu argument%s, not %zu",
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
    } else if (expected) {
        swift_unify(checker, closure->type, expected->base);
    }
}

// Each entry of a capture list is a constant, declared where the closure is made.
static void check_capture_list(Checker *checker, const Declaration *closure, Node *result) {
    for (size_t i = 0; i < closure->members.count; i++) {
        Declaration *entry = swift_copy_declaration(checker->arena, closure->members.items[i]);
        Node *declare = swift_checked(checker, NODE_DECLARE, result, NULL);
        declare->right = swift_check(checker, entry->value, NULL);
        if (swift_has(entry, IS_WEAK)) {
            declare->right = swift_as_optional(checker, declare->right);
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
    Declaration *closure = swift_copy_function(checker->arena, node->declaration);
    closure->parent = outer.declaration;
    closure->flags |= IS_LOCAL | (outer.declaration->flags & IS_LIBRARY);
    closure->signature = closure->definition = PROGRESS_DONE;
    Node *result = swift_checked(checker, NODE_CLOSURE, node, NULL);
    result->declaration = closure;
    check_capture_list(checker, closure, result);
    checker->context.declaration = closure;
    // A `try` reaches into an autoclosure or an `if` that gives a value, but no written closure.
    checker->context.is_tried &= swift_has(closure, IS_HIDDEN);
    infer_parameters(checker, closure,
                     expected && expected->kind == SWIFT_FUNCTION ? expected : NULL);
    swift_check_body(checker, closure);
    checker->context = outer;
    result->type = swift_function_type(checker, closure);
    return result;
}

Node *swift_wrap_in_closure(Checker *checker, const Node *expression) {
    Node *copy = swift_copy_node(checker->arena, expression);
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

typedef struct Forwarding {
    Checker *checker;
    const Node *node;
    const Declaration *function; // NULL for an operator
    SwiftType *expected;
    Node *result;
} Forwarding;

// The value is a closure with no frame, which passes its arguments on.
static void forward(void *context) {
    Forwarding *forwarding = context;
    Checker *checker = forwarding->checker;
    Arena *arena = checker->arena;
    const Node *node = forwarding->node;
    const Declaration *function = forwarding->function;
    const SwiftTypeList *taken = &forwarding->expected->items;
    Node *callee = swift_copy_node(arena, node);
    callee->labels = NULL;
    Node *call = function ? swift_call_node(arena, callee, NULL, NULL) : callee;
    Node *wrapper =
        swift_wrap_in_closure(checker, swift_node(arena, NODE_TRY, node->position, call));
    Declaration *closure = wrapper->declaration;
    closure->name = node->name;
    capture_receiver(checker, closure, callee);
    // A tuple is spread over the parameters.
    const SwiftType *only = taken->count == 1 ? swift_resolved(checker, taken->items[0]) : NULL;
    const bool spreads = only && only->kind == SWIFT_TUPLE && only->items.count > 1 &&
                         (!function || function->parameters.count == only->items.count);
    for (size_t i = 0; i < (spreads ? only->items.count : taken->count); i++) {
        const char *name = add_parameter(checker, closure, string_format(arena, "$%zu", i))->name;
        Node *argument = swift_name_node(arena, name, node->position);
        if (function && !spreads && taken->items[i]->kind == SWIFT_INOUT) {
            argument = swift_node(arena, NODE_INOUT, node->position, argument);
        }
        argument->label = function && i < function->parameters.count
                              ? function->parameters.items[i]->label
                              : NULL;
        LIST_APPEND(arena, &call->items, argument);
    }
    forwarding->result = swift_check_closure(checker, wrapper, forwarding->expected);
}

static bool has_labels(const Declaration *function, const StringList *labels) {
    bool has = !labels || labels->count == function->parameters.count;
    for (size_t i = 0; has && labels && i < labels->count; i++) {
        has = swift_same_label(labels->items[i], function->parameters.items[i]->label);
    }
    return has;
}

Node *swift_check_reference(Checker *checker, const Node *node, const CandidateList *found,
                            SwiftType *expected) {
    SwiftType *wrapped = swift_argument(checker, expected, "Optional");
    expected = wrapped ? wrapped : expected;
    expected = expected ? swift_resolved(checker, expected) : NULL;
    const bool is_expected = expected && expected->kind == SWIFT_FUNCTION;
    Forwarding forwarding = {checker, node, NULL, is_expected ? expected : NULL, NULL};
    // Of those that fit, one without labels comes first, as `String.init` shows.
    const Declaration *chosen = NULL;
    for (size_t i = 0; found && i < 2 * found->count && !(chosen && is_expected); i++) {
        const Candidate each = found->items[i < found->count ? i : i - found->count];
        const DeclarationList *parameters = &each.declaration->parameters;
        if ((parameters->count && parameters->items[0]->label) != (i >= found->count) ||
            !has_labels(each.declaration, node->labels) ||
            each.declaration->kind == DECLARATION_VARIABLE) {
            continue;
        }
        swift_check_signature(checker, each.declaration);
        forwarding.function = each.declaration;
        if (!is_expected && (chosen ? !swift_same_labels(chosen, each.declaration) ||
                                          swift_owner(chosen) == swift_owner(each.declaration)
                                    : each.declaration->generics.count)) {
            DOUBT(checker, node->position, "the type of this function value must be stated");
        }
        if (!is_expected && !chosen) {
            forwarding.expected = swift_substitute(
                checker, swift_function_type(checker, each.declaration), each.bindings);
            forwarding.expected->base = each.declaration->kind == DECLARATION_INITIALISER
                                            ? swift_unknown(checker, LITERAL_NONE, node->position)
                                            : forwarding.expected->base;
        }
        chosen = !is_expected || found->count == 1 || swift_attempt(checker, forward, &forwarding)
                     ? each.declaration
                     : NULL;
    }
    if (!forwarding.expected || (found && !chosen)) {
        DOUBT(checker, node->position, "no `%s` fits here as a function value", node->name);
    }
    forward(&forwarding);
    return forwarding.result;
}

// { (root: Root) in root.path }, or with a second parameter that is assigned to the path.
static Node *path_closure(Checker *checker, const Node *path, bool sets) {
    Node *body = path->left;
    if (sets) {
        body = swift_node(checker->arena, NODE_ASSIGN, path->position, body);
        body->right = swift_name_node(checker->arena, "$1", path->position);
    }
    Node *closure = swift_wrap_in_closure(checker, body);
    add_parameter(checker, closure->declaration, "$0")->written = sets ? NULL : path->right;
    if (sets) {
        add_parameter(checker, closure->declaration, "$1");
    }
    return closure;
}

static void check_forwarded(void *context) {
    Forwarding *forwarding = context;
    forwarding->result = swift_check(forwarding->checker, forwarding->node, forwarding->expected);
}

// Unless a function is wanted, it is made by the first of the library's makers that can take it.
Node *swift_check_key_path(Checker *checker, const Node *node, SwiftType *expected) {
    static const char *const makers[] = {"_referencePath", "_writablePath", "_path"};
    Node *getter = path_closure(checker, node, false);
    if (expected && expected->kind == SWIFT_FUNCTION) {
        return swift_check_closure(checker, getter, expected);
    }
    if (!node->right && expected && expected->items.count) {
        SwiftType *function = swift_type(checker, SWIFT_FUNCTION,
                                         swift_unknown(checker, LITERAL_NONE, node->position));
        LIST_APPEND(checker->arena, &function->items, expected->items.items[0]);
        expected = swift_type(checker, SWIFT_NOMINAL, NULL);
        expected->items = function->items;
        LIST_APPEND(checker->arena, &expected->items, function->base);
    } else {
        expected = NULL;
    }
    for (size_t i = 0;; i++) {
        static const char *const classes[] = {"ReferenceWritableKeyPath", "WritableKeyPath",
                                              "KeyPath"};
        const bool is_last = i + 1 == COUNT_OF(makers);
        Node *call = swift_call_node(checker->arena,
                                     swift_library_node(checker->arena, makers[i], node->position),
                                     NULL, getter);
        if (!is_last) {
            Node *setter = path_closure(checker, node, true);
            LIST_APPEND(checker->arena, &call->items, setter);
        }
        if (expected) {
            expected->declaration = swift_library(checker, classes[i]);
        }
        Forwarding forwarding = {checker, call, NULL, expected, NULL};
        if (is_last || swift_attempt(checker, check_forwarded, &forwarding)) {
            return swift_check(checker, call, expected);
        }
    }
}

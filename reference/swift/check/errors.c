// `try` and `throw`: which calls can throw, and whether the error has somewhere to go.
#include "reference/swift/check/checker.h"

SwiftType *swift_error_type(Checker *checker) {
    Declaration *error = swift_library(checker, "Error");
    return swift_existential(checker, &(DeclarationList){&error, 1, 1});
}

// The E of `throws(E)`; or NULL.
static SwiftType *stated_error(Checker *checker, Declaration *function) {
    if (!function || !function->thrown) {
        return NULL;
    }
    const Context outer = checker->context;
    checker->context = (Context){.declaration = function, .depth = outer.depth};
    SwiftType *type = swift_written_type(checker, function->thrown);
    checker->context = outer;
    if (swift_is_abstract(type) || swift_is(checker, type, "Never")) {
        UNSUPPORTED(checker, function->position, "this kind of typed `throws` is not supported");
    }
    return type;
}

// `thrown` is the error's type, if it is known.
static void note_throw(Checker *checker, SourcePosition position, SwiftType *thrown) {
    Handler *handler = checker->context.handler;
    Declaration *function = checker->context.declaration;
    if (handler) {
        const bool is_typed =
            thrown && (!handler->thrown || swift_unify(checker, handler->thrown, thrown));
        handler->thrown = is_typed ? thrown : swift_error_type(checker);
        return;
    }
    function->throws |= swift_has(function, IS_CLOSURE) || function == checker->module->main;
    if (!function->throws || checker->context.is_deferred) {
        REFUSE(checker, position, "errors thrown from here are not handled");
    }
}

static bool is_throwing_function(Checker *checker, const Node *value) {
    return value->kind == NODE_CONVERT ? is_throwing_function(checker, value->left)
                                       : swift_resolved(checker, value->type)->throws;
}

void swift_note_call(Checker *checker, Node *call) {
    Declaration *callee = call->declaration;
    callee = callee && swift_is_storage(callee) ? callee->accessors[ACCESSOR_GET] : callee;
    call->throws = call->kind == NODE_APPLY ? is_throwing_function(checker, call->left)
                                            : callee && callee->throws && !callee->rethrows;
    for (size_t i = 0; callee && callee->rethrows && i < call->items.count; i++) {
        const Node *argument = call->items.items[i];
        const bool is_default = argument->kind == NODE_CALL &&
                                argument->declaration == callee->parameters.items[i]->initialiser;
        call->throws |= !is_default && is_throwing_function(checker, argument);
    }
    if (!call->throws) {
        return;
    }
    if (!checker->context.is_tried && !swift_in_library(checker)) {
        REFUSE(checker, call->position, "this call can throw, but it is not marked with `try`");
    }
    note_throw(checker, call->position, stated_error(checker, callee));
}

Node *swift_check_try(Checker *checker, const Node *node, SwiftType *expected) {
    const Context outer = checker->context;
    Handler handler = {0};
    checker->context.is_tried = true;
    checker->context.handler = node->kind == NODE_TRY ? outer.handler : &handler;
    SwiftType *wrapped =
        node->kind == NODE_TRY_OPTIONAL ? swift_argument(checker, expected, "Optional") : NULL;
    Node *value = swift_check(checker, node->left, wrapped ? wrapped : expected);
    checker->context = outer;
    if (node->kind == NODE_TRY) {
        return value;
    }
    if (node->kind == NODE_TRY_OPTIONAL) {
        value = swift_as_optional(checker, value);
    }
    Node *result = swift_checked(checker, node->kind, node, value->type);
    result->left = value;
    return result;
}

Node *swift_check_throw(Checker *checker, const Node *node) {
    const Checkpoint before = swift_checkpoint(checker);
    Node *result = swift_checked(checker, NODE_THROW, node, NULL);
    SwiftType *stated =
        checker->context.handler ? NULL : stated_error(checker, checker->context.declaration);
    result->left =
        swift_convert(checker, swift_check(checker, node->left, stated), swift_error_type(checker));
    swift_conclude(checker, before);
    note_throw(checker, node->position, NULL);
    return result;
}

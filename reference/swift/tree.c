#include "reference/swift/tree.h"

Node *swift_node(Arena *arena, NodeKind kind, SourcePosition position, Node *left) {
    Node *node = ARENA_NEW(arena, Node);
    node->kind = kind;
    node->position = position;
    node->left = left;
    return node;
}

Node *swift_name_node(Arena *arena, const char *name, SourcePosition position) {
    Node *node = swift_node(arena, NODE_NAME, position, NULL);
    node->name = name;
    return node;
}

Node *swift_library_node(Arena *arena, const char *name, SourcePosition position) {
    Node *node = swift_name_node(arena, name, position);
    node->is_library_name = true;
    return node;
}

Node *swift_member_node(Arena *arena, Node *base, const char *name) {
    Node *member = swift_node(arena, NODE_MEMBER, base->position, base);
    member->name = name;
    member->is_implicit = true;
    return member;
}

Node *swift_copy_node(Arena *arena, const Node *node) {
    Node *copy = ARENA_NEW(arena, Node);
    *copy = *node;
    copy->items = (NodeList){0};
    for (size_t i = 0; i < node->items.count; i++) {
        LIST_APPEND(arena, &copy->items, node->items.items[i]);
    }
    return copy;
}

Node *swift_call_node(Arena *arena, Node *callee, const char *label, const Node *argument) {
    Node *call = swift_node(arena, NODE_CALL, callee->position, callee);
    if (argument) {
        Node *item = swift_copy_node(arena, argument);
        item->label = label;
        LIST_APPEND(arena, &call->items, item);
    }
    return call;
}

void swift_report_doubt(const Reporter *reporter, SourcePosition position, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(reporter->arena, format, arguments);
    va_end(arguments);
    report_unsupported(reporter, position, "%s; if this is valid Swift, it is not supported",
                       message);
}

Declaration *swift_copy_declaration(Arena *arena, const Declaration *declaration) {
    Declaration *copy = ARENA_NEW(arena, Declaration);
    *copy = *declaration;
    return copy;
}

Declaration *swift_copy_function(Arena *arena, const Declaration *function) {
    Declaration *copy = swift_copy_declaration(arena, function);
    copy->parameters = (DeclarationList){0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        Declaration *parameter = swift_copy_declaration(arena, function->parameters.items[i]);
        LIST_APPEND(arena, &copy->parameters, parameter);
    }
    return copy;
}

Declaration *swift_hidden_function(Arena *arena, Node *statement, Declaration *parent) {
    Declaration *function = ARENA_NEW(arena, Declaration);
    *function = (Declaration){
        .kind = DECLARATION_FUNCTION,
        .flags = IS_HIDDEN | (parent ? parent->flags & IS_LIBRARY : 0),
        .name = "",
        .position = statement->position,
        .parent = parent,
        .body = swift_node(arena, NODE_BLOCK, statement->position, NULL),
    };
    function->body->end = statement->position;
    LIST_APPEND(arena, &function->body->items, statement);
    return function;
}

void swift_set_initial_value(Arena *arena, Declaration *variable, Node *value) {
    variable->initialiser = swift_hidden_function(arena, value, variable->parent);
    variable->initialiser->storage = variable;
}

Node *swift_initial_value(const Declaration *variable) {
    return variable->initialiser ? variable->initialiser->body->items.items[0] : NULL;
}

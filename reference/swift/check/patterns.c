// Patterns.
#include "reference/swift/check/checker.h"

typedef struct Matching {
    Checker *checker;
    const Node *binder; // the `let` or `var` around this part, or NULL
} Matching;

static Node *check_part(Matching matching, const Node *pattern, SwiftType *type);

static Node *bind_name(Matching matching, const Node *pattern, SwiftType *type) {
    Checker *checker = matching.checker;
    Declaration *variable = ARENA_NEW(checker->arena, Declaration);
    *variable = (Declaration){
        .name = pattern->name,
        .flags = (matching.binder->is_mutable ? IS_MUTABLE : 0) |
                 (pattern->is_implicit ? IS_HIDDEN : 0) |
                 (swift_in_library(checker) ? IS_LIBRARY : 0),
        .position = pattern->position,
        .type = type,
    };
    swift_declare(checker, variable);
    Node *node = swift_checked(checker, NODE_VARIABLE, pattern, type);
    node->declaration = variable;
    return node;
}

static Node *case_node(Checker *checker, const Node *pattern, SwiftType *type, const char *name) {
    const CandidateList found = swift_find_members(checker, type, name);
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i].declaration->kind == DECLARATION_CASE) {
            Node *node = swift_checked(checker, NODE_CASE, pattern, type);
            node->declaration = found.items[i].declaration;
            node->bindings = found.items[i].bindings;
            swift_check_signature(checker, node->declaration);
            return node;
        }
    }
    return NULL;
}

static Node *check_optional(Matching matching, const Node *pattern, const Node *inner,
                            SwiftType *type) {
    Checker *checker = matching.checker;
    SwiftType *wrapped = swift_argument(checker, type, "Optional");
    if (!wrapped) {
        DOUBT(checker, pattern->position, "this needs an optional, not `%s`",
              swift_type_name(checker, type));
    }
    Node *node = case_node(checker, pattern, type, inner ? "some" : "none");
    if (inner) {
        Node *item = check_part(matching, inner, wrapped);
        LIST_APPEND(checker->arena, &node->items, item);
    }
    return node;
}

static Node *check_cast(Matching matching, const Node *pattern, const Node *inner, SwiftType *type,
                        SwiftType *tested) {
    Node *cast = swift_checked(matching.checker, NODE_AS, pattern, tested);
    cast->always_matches = swift_fits(matching.checker, type, tested);
    cast->left = inner ? check_part(matching, inner, tested)
                       : swift_checked(matching.checker, NODE_WILDCARD, pattern, tested);
    return cast;
}

// NULL if the pattern names no case.
static Node *check_case(Matching matching, const Node *pattern, SwiftType *type) {
    Checker *checker = matching.checker;
    const Node *member = pattern->kind == NODE_CALL ? pattern->left : pattern;
    if (member->kind != NODE_MEMBER) {
        return NULL;
    }
    SwiftType *named = member->left ? swift_as_type(checker, member->left) : type;
    if (!named) {
        return NULL;
    }
    SwiftType *wrapped = swift_argument(checker, type, "Optional");
    Node *node =
        swift_unify(checker, named, type) ? case_node(checker, pattern, type, member->name) : NULL;
    if (!node) {
        if (swift_resolved(checker, type)->kind == SWIFT_EXISTENTIAL && member->left &&
            case_node(checker, pattern, named, member->name)) {
            return check_cast(matching, pattern, pattern, type, named);
        }
        return wrapped ? check_optional(matching, pattern, pattern, type) : NULL;
    }
    const DeclarationList *parts = &node->declaration->parameters;
    if (pattern == member ||
        (pattern->items.count == 1 && pattern->items.items[0]->kind == NODE_WILDCARD)) {
        return node;
    }
    if (pattern->items.count != parts->count) {
        DOUBT(checker, pattern->position, "`%s` has %zu associated values", member->name,
              parts->count);
    }
    for (size_t i = 0; i < parts->count; i++) {
        const Node *written = pattern->items.items[i];
        if (written->label && !swift_same_label(written->label, parts->items[i]->label)) {
            REFUSE(checker, written->position, "`%s` has no label `%s` here", member->name,
                   written->label);
        }
        Node *item = check_part(matching, written,
                                swift_substitute(checker, parts->items[i]->type, node->bindings));
        LIST_APPEND(checker->arena, &node->items, item);
    }
    return node;
}

static Node *check_tuple(Matching matching, const Node *pattern, SwiftType *type) {
    Checker *checker = matching.checker;
    const SwiftType *tuple = swift_resolved(checker, type);
    if (swift_is(checker, type, "Optional")) {
        return check_optional(matching, pattern, pattern, type);
    }
    if (tuple->kind != SWIFT_TUPLE || tuple->items.count != pattern->items.count) {
        DOUBT(checker, pattern->position, "this pattern cannot match a value of type `%s`",
              swift_type_name(checker, type));
    }
    Node *node = swift_checked(checker, NODE_TUPLE, pattern, type);
    for (size_t i = 0; i < pattern->items.count; i++) {
        const char *label = pattern->items.items[i]->label;
        if (label && tuple->labels && !swift_same_label(label, tuple->labels[i])) {
            UNSUPPORTED(checker, pattern->position,
                        "a pattern that reorders a tuple is not supported");
        }
        Node *item = check_part(matching, pattern->items.items[i], tuple->items.items[i]);
        LIST_APPEND(checker->arena, &node->items, item);
    }
    return node;
}

// Any other expression is compared with the subject by `~=`.
static Node *check_test(Checker *checker, const Node *pattern, SwiftType *type) {
    Arena *arena = checker->arena;
    const Context outer = checker->context;
    Node *test = swift_checked(checker, NODE_TEST, pattern, type);
    test->declaration = ARENA_NEW(arena, Declaration);
    *test->declaration = (Declaration){
        .name = "$subject", .flags = IS_HIDDEN, .position = pattern->position, .type = type};
    swift_declare(checker, test->declaration);
    Node *operands[] = {swift_copy_node(arena, pattern),
                        swift_name_node(arena, "$subject", pattern->position)};
    operands[0]->label = NULL;
    Node comparison = {.kind = NODE_OPERATOR,
                       .position = pattern->position,
                       .name = "~=",
                       .items = {operands, 2, 2}};
    // A range that is open at one end is just a comparison.
    if (pattern->kind == NODE_OPERATOR && pattern->items.count == 1 && *pattern->name == '.') {
        operands[0] = pattern->items.items[0];
        comparison.name = pattern->is_postfix                  ? "<="
                          : string_equal(pattern->name, "...") ? ">="
                                                               : ">";
    }
    test->left = swift_check_as(checker, &comparison, swift_named(checker, "Bool", NULL));
    test->extra = pattern->kind == NODE_BOOLEAN ? swift_check(checker, pattern, NULL) : NULL;
    checker->context = outer;
    return test;
}

static Node *check_part(Matching matching, const Node *pattern, SwiftType *type) {
    Checker *checker = matching.checker;
    switch (pattern->kind) {
    case NODE_WILDCARD:
        return swift_checked(checker, NODE_WILDCARD, pattern, type);
    case NODE_LET:
        return check_part((Matching){checker, pattern}, pattern->left, type);
    case NODE_CHAIN:
        return check_part(matching, pattern->left, type);
    case NODE_BIND:
    case NODE_NIL:
        return check_optional(matching, pattern, pattern->left, type);
    case NODE_TUPLE:
        return check_tuple(matching, pattern, type);
    case NODE_IS:
    case NODE_AS:
        return check_cast(matching, pattern, pattern->left, type,
                          swift_written_type(checker, pattern->right));
    default:
        break;
    }
    if (pattern->kind == NODE_NAME && matching.binder) {
        return bind_name(matching, pattern, type);
    }
    if (pattern->kind == NODE_BOOLEAN && swift_is(checker, type, "Optional")) {
        return check_optional(matching, pattern, pattern, type);
    }
    Node *item = check_case(matching, pattern, type);
    return item ? item : check_test(checker, pattern, type);
}

Node *swift_check_pattern(Checker *checker, const Node *pattern, SwiftType *type) {
    return check_part((Matching){checker, NULL}, pattern, type);
}

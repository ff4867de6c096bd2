// Calls of initialisers.
#include "reference/swift/check/checker.h"

// Whether a class can be made by this initialiser, which may be an ancestor's.
static bool offers(const Declaration *type, const Declaration *initialiser) {
    const Declaration *owner = swift_owner(initialiser);
    if (owner == type || owner->kind != DECLARATION_CLASS) {
        return true;
    }
    if (!swift_has(initialiser, IS_CONVENIENCE) || !type->superclass) {
        return false;
    }
    const Declaration *above = type->superclass->declaration;
    for (size_t i = 0; i < above->members.count; i++) {
        Declaration *member = above->members.items[i];
        if (swift_is_designated(member) && swift_override(type, member) == member) {
            return false;
        }
    }
    return offers(above, initialiser);
}

static Node *choose_initialiser(Checker *checker, const Node *node, SwiftType *type) {
    const CandidateList all = swift_initialisers(checker, type, node);
    type = swift_resolved(checker, type);
    CandidateList offered = {0};
    for (size_t i = 0; i < all.count; i++) {
        bool is_offered = offers(type->declaration, all.items[i].declaration);
        // A subclass's own initialiser hides an inherited one like it.
        for (size_t j = 0; is_offered && j < offered.count; j++) {
            is_offered = !swift_has(all.items[i].declaration, IS_CONVENIENCE) ||
                         swift_owner(all.items[i].declaration) ==
                             swift_owner(offered.items[j].declaration) ||
                         !swift_same_signature(checker, offered.items[j], all.items[i]);
        }
        if (is_offered) {
            LIST_APPEND(checker->arena, &offered, all.items[i]);
        }
    }
    if (!offered.count) {
        DOUBT(checker, node->position, "`%s` has no member `init` that can be used here",
              swift_type_name(checker, type));
    }
    Node *call = swift_choose(checker, node, &offered, NULL);
    call->tested = type;
    call->dispatch = swift_is_requirement(call->declaration) ? DISPATCH_WITNESS : DISPATCH_STATIC;
    return call;
}

static Node *as_construction(Checker *checker, Node *call) {
    call->kind = NODE_CONSTRUCT;
    call->type = swift_has(call->declaration, IS_FAILABLE)
                     ? swift_named(checker, "Optional", call->tested)
                     : call->tested;
    return call;
}

Node *swift_check_construction(Checker *checker, const Node *node, SwiftType *type,
                               SwiftType *expected) {
    if (expected && swift_resolved(checker, expected)->kind == SWIFT_NOMINAL) {
        swift_unify(checker, type, expected);
    }
    // As in Swift, UInt8(7) is a literal of that type and no conversion.
    const Node *only = node->items.count == 1 ? node->items.items[0] : NULL;
    if (only && !only->label && only->kind <= NODE_STRING) {
        Node *literal = swift_check(checker, only, NULL);
        if (swift_unify(checker, literal->type, type)) {
            return literal;
        }
    }
    if (swift_resolved(checker, type)->kind == SWIFT_EXISTENTIAL) {
        REFUSE(checker, node->position, "a protocol has no instances of its own");
    }
    return as_construction(checker, choose_initialiser(checker, node, type));
}

// self.init(...) or super.init(...).
static Node *check_delegation(Checker *checker, const Node *node, Node *base) {
    Declaration *caller = checker->context.declaration;
    const bool is_super = base->kind == NODE_SUPER;
    const bool is_class = swift_is_class(checker, base->type);
    if (caller->kind != DECLARATION_INITIALISER || !swift_is_self(is_super ? base->left : base) ||
        (is_class && is_super == swift_has(caller, IS_CONVENIENCE))) {
        DOUBT(checker, node->position, "%s",
              "a designated initialiser calls `super.init`, and a convenience one `self.init`");
    }
    caller->flags |= is_super ? 0 : IS_CONVENIENCE;
    Node *call = choose_initialiser(checker, node, base->type);
    if (swift_has(call->declaration, IS_FAILABLE) && !swift_has(caller, IS_FAILABLE) &&
        !node->is_forced) {
        REFUSE(checker, node->position,
               "only a failable initialiser can delegate to one without `!`");
    }
    call->is_forced = node->is_forced;
    call->left = is_class ? base : swift_inout(checker, base);
    call->is_direct = is_super;
    call->dispatch = is_class && !is_super && !swift_has(call->declaration, IS_CONVENIENCE)
                         ? DISPATCH_VTABLE
                         : DISPATCH_STATIC;
    call->type = swift_type(checker, SWIFT_TUPLE, NULL);
    return call;
}

// The type is a value, so it may stand for a subclass, or any type with the protocol.
static Node *check_dynamic_construction(Checker *checker, const Node *node, Node *metatype) {
    SwiftType *type = swift_resolved(checker, swift_resolved(checker, metatype->type)->base);
    Node *call = as_construction(checker, choose_initialiser(checker, node, type));
    const Declaration *initialiser = call->declaration;
    call->left = metatype;
    if (swift_owner(initialiser)->kind != DECLARATION_CLASS || !type->declaration) {
        return call;
    }
    if (!swift_has(type->declaration, IS_FINAL) && !swift_has(initialiser, IS_REQUIRED)) {
        REFUSE(checker, node->position,
               "a type that is a value can make an instance only with a `required` initialiser");
    }
    call->dispatch = swift_has(type->declaration, IS_FINAL) ? DISPATCH_STATIC : DISPATCH_VTABLE;
    return call;
}

Node *swift_check_init(Checker *checker, const Node *node, Node *base, SwiftType *expected) {
    if (base->kind == NODE_TYPE) {
        return swift_check_construction(checker, node, base->type->base, expected);
    }
    return swift_resolved(checker, base->type)->kind == SWIFT_METATYPE && base->kind != NODE_SUPER
               ? check_dynamic_construction(checker, node, base)
               : check_delegation(checker, node, base);
}

// Names, members and subscripts in expressions, and calls of them.
#include "reference/swift/check/checker.h"

// What a name or a member stands for: declarations, and the value or type that they are members of.
typedef struct Reference {
    const Node *written;
    Node *base; // or NULL
    CandidateList found;
    bool is_super;
} Reference;

Node *swift_type_node(Checker *checker, const Node *written, SwiftType *type) {
    return swift_checked(checker, NODE_TYPE, written, swift_type(checker, SWIFT_METATYPE, type));
}

static Node *variable_node(Checker *checker, const Node *written, Declaration *variable) {
    Node *node = swift_checked(checker, NODE_VARIABLE, written, variable->type);
    node->declaration = variable;
    return node;
}

static bool is_accessible(const Checker *checker, const Declaration *member, const Node *written) {
    if (swift_has(member, IS_LIBRARY)) {
        return *member->name != '_' || swift_in_library(checker) || written->is_implicit;
    }
    return !swift_has(member, IS_PRIVATE) || swift_enclosing_type(checker) == swift_owner(member);
}

static bool is_of_type(const Declaration *member) {
    return swift_has(member, IS_STATIC) || member->kind == DECLARATION_INITIALISER;
}

static CandidateList members_of(Checker *checker, SwiftType *type, const char *name,
                                const Node *written) {
    type = swift_decided(checker, type);
    const bool is_static = type->kind == SWIFT_METATYPE;
    const CandidateList all = swift_find_members(checker, is_static ? type->base : type, name);
    CandidateList found = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Declaration *member = all.items[i].declaration;
        if (!swift_is_type(member) && is_of_type(member) == is_static &&
            is_accessible(checker, member, written)) {
            LIST_APPEND(checker->arena, &found, all.items[i]);
        }
    }
    return found;
}

_Noreturn static void refuse_member(Checker *checker, SwiftType *type, const char *name,
                                    const Node *written) {
    static const char *const open[] = {"capacity", "hashValue", "randomElement",
                                       "shuffled", "shuffle",   "random"};
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        if (string_equal(name, open[i])) {
            REFUSE(checker, written->position,
                   "`%s` is not supported: Swift leaves its value open, so there is no key", name);
        }
    }
    type = swift_resolved(checker, type);
    SwiftType *instance = type->kind == SWIFT_METATYPE ? swift_resolved(checker, type->base) : type;
    const bool is_library = instance->declaration && swift_has(instance->declaration, IS_LIBRARY);
    REFUSE(checker, written->position, "`%s` has no member `%s`%s", swift_type_name(checker, type),
           name,
           swift_is(checker, type, "Optional") ? "; unwrap it first"
           : is_library                        ? " in the teaching subset"
                                               : " that can be used here");
}

static Reference member_reference(Checker *checker, Node *base, const char *name,
                                  const Node *written) {
    const Reference reference = {written, base, members_of(checker, base->type, name, written),
                                 false};
    if (!reference.found.count) {
        refuse_member(checker, base->type, name, written);
    }
    return reference;
}

CandidateList swift_initialisers(Checker *checker, SwiftType *type, const Node *written) {
    return member_reference(checker, swift_type_node(checker, written, type), "init", written)
        .found;
}

// A member of the enclosing type, named without `self`.
static bool find_own_member(Checker *checker, const Node *node, Reference *reference) {
    Declaration *owner = swift_enclosing_type(checker);
    Declaration *self = swift_find_local(checker, "self");
    if (!owner) {
        return false;
    }
    reference->base = self ? variable_node(checker, node, self)
                           : swift_type_node(checker, node, swift_own_type(checker, owner));
    reference->base->is_implicit = true;
    reference->found = members_of(checker, reference->base->type, node->name, node);
    return reference->found.count;
}

static Reference name_reference(Checker *checker, const Node *node) {
    Reference reference = {.written = node};
    Declaration *local = swift_find_local(checker, node->name);
    if (local) {
        LIST_APPEND(checker->arena, &reference.found, (Candidate){local, NULL});
    } else if (!find_own_member(checker, node, &reference)) {
        reference.base = NULL;
        reference.found = swift_find_globals(checker, node->name);
    }
    if (!reference.found.count) {
        REFUSE(checker, node->position, "cannot find `%s` in the program or the teaching subset",
               node->name);
    }
    return reference;
}

static Node *check_super(Checker *checker, const Node *node) {
    Declaration *self = swift_find_local(checker, "self");
    const Declaration *owner = swift_enclosing_type(checker);
    if (!self || !owner || !owner->superclass) {
        REFUSE(checker, node->position, "`super` needs a class that has a superclass");
    }
    const bool is_static = self->type->kind == SWIFT_METATYPE;
    Node *super = swift_checked(checker, NODE_SUPER, node,
                                is_static ? swift_type(checker, SWIFT_METATYPE, owner->superclass)
                                          : owner->superclass);
    super->left = variable_node(checker, node, self);
    return super;
}

static Node *check_base(Checker *checker, const Node *node) {
    if (node->kind == NODE_SUPER) {
        return check_super(checker, node);
    }
    const Checkpoint before = swift_checkpoint(checker);
    SwiftType *type = swift_as_type(checker, node);
    if (type) {
        return swift_type_node(checker, node, type);
    }
    swift_undo(checker, before);
    return swift_check(checker, node, NULL);
}

// The type that `.name` is looked up in.
static Node *implied_base(Checker *checker, const Node *node, SwiftType *expected) {
    if (!expected || swift_decided(checker, expected)->kind == SWIFT_UNKNOWN) {
        REFUSE(checker, node->position, "nothing here says which type `.%s` belongs to",
               node->name);
    }
    Node *base = swift_type_node(checker, node, expected);
    SwiftType *wrapped = swift_argument(checker, expected, "Optional");
    return wrapped && !members_of(checker, base->type, node->name, node).count
               ? implied_base(checker, node, wrapped)
               : base;
}

static Dispatch dispatch_of(const Reference *reference, const Declaration *member) {
    if (swift_is_requirement(member)) {
        return DISPATCH_WITNESS;
    }
    const Declaration *owner = member->parent;
    if (!reference->base || reference->is_super || !owner || owner->kind != DECLARATION_CLASS ||
        swift_has(member, IS_FINAL) || swift_has(owner, IS_FINAL) ||
        (swift_has(member, IS_STATIC) && !swift_has(member, IS_OPEN_TO_OVERRIDE)) ||
        (swift_is_stored(member) && !swift_has(member, IS_MUTABLE))) {
        return DISPATCH_STATIC;
    }
    return DISPATCH_VTABLE;
}

// Through an `any` value, `Self` can only be a method's result, which is put in an `any` again.
static bool needs_concrete_type(Checker *checker, const Declaration *member) {
    const SwiftType *self = swift_own_type(checker, swift_owner(member));
    SwiftType *type = swift_function_type(checker, member);
    if (member->kind == DECLARATION_FUNCTION &&
        (member->type == self || swift_argument(checker, member->type, "Optional") == self)) {
        type->base = swift_type(checker, SWIFT_TUPLE, NULL);
    }
    return swift_mentions(checker, type, self);
}

// Gives a checked use of a member its receiver, and says how it is dispatched.
static Node *attach(Checker *checker, const Reference *reference, Node *use) {
    const Declaration *member = use->declaration;
    Node *base = reference->base;
    use->position = reference->written->position;
    use->left = base;
    use->dispatch = dispatch_of(reference, member);
    use->is_direct = reference->is_super;
    const Declaration *user = checker->context.declaration;
    const Declaration *owner = swift_owner(member);
    const bool is_lifecycle =
        owner && swift_owner(user) == owner &&
        (user->kind == DECLARATION_INITIALISER || user == owner->deinitialiser);
    use->is_unobserved =
        (!base || swift_is_self(base)) && (is_lifecycle || user->storage == member);
    if (member->kind == DECLARATION_CASE) {
        use->kind = NODE_CASE;
        use->left = NULL;
        return use;
    }
    if (!base) {
        return use;
    }
    SwiftType *type = swift_resolved(checker, base->type);
    SwiftType *instance = type->kind == SWIFT_METATYPE ? swift_resolved(checker, type->base) : type;
    if (instance->kind == SWIFT_EXISTENTIAL &&
        (base->kind == NODE_TYPE || needs_concrete_type(checker, member))) {
        REFUSE(checker, use->position, "`%s` needs a concrete type, not `%s`", member->name,
               swift_type_name(checker, instance));
    }
    if (use->kind == NODE_CALL && swift_has(member, IS_MUTATING)) {
        use->left = swift_inout(checker, base);
    }
    return use;
}

static bool is_callable(const Declaration *declaration) {
    return declaration->kind != DECLARATION_VARIABLE &&
           (declaration->kind != DECLARATION_CASE || declaration->parameters.count);
}

static Node *reference_value(Checker *checker, const Reference *reference, SwiftType *expected) {
    const Node *written = reference->written;
    const Candidate *best = NULL;
    for (size_t i = 0; i < reference->found.count; i++) {
        const Candidate *each = &reference->found.items[i];
        if (!is_callable(each->declaration) &&
            (!best || swift_generality(each->declaration) < swift_generality(best->declaration))) {
            best = each;
        }
    }
    if (!best) {
        return swift_check_reference(checker, written, reference->found.items[0].declaration,
                                     expected);
    }
    Declaration *variable = best->declaration;
    if (swift_has(variable, IS_LOCAL)) {
        return variable_node(checker, written, variable);
    }
    swift_check_signature(checker, variable);
    Node *use = swift_checked(checker, NODE_PROPERTY, written,
                              swift_substitute(checker, variable->type, best->bindings));
    use->declaration = variable;
    use->bindings = best->bindings;
    return attach(checker, reference, use);
}

Node *swift_check_name(Checker *checker, const Node *node, SwiftType *expected) {
    const Reference reference = name_reference(checker, node);
    if (swift_is_type(reference.found.items[0].declaration)) {
        REFUSE(checker, node->position, "`%s` is a type; write `%s()` or `%s.self`", node->name,
               node->name, node->name);
    }
    return reference_value(checker, &reference, expected);
}

// NULL unless the member is an element of a tuple.
static Node *tuple_element(Checker *checker, Node *base, const Node *node) {
    const SwiftType *type = swift_resolved(checker, base->type);
    for (size_t i = 0; type->kind == SWIFT_TUPLE && i < type->items.count; i++) {
        if ((type->labels && swift_same_label(type->labels[i], node->name)) ||
            string_equal(string_format(checker->arena, "%zu", i), node->name)) {
            Node *element = swift_checked(checker, NODE_ELEMENT, node, type->items.items[i]);
            element->left = base;
            element->bits = i;
            return element;
        }
    }
    return NULL;
}

// The `Self` of `Self.name` if it may be a subclass; else NULL.
static Node *dynamic_self(Checker *checker, const Node *member) {
    if (!swift_is_dynamic_self(checker, member->left)) {
        return NULL;
    }
    Node *type = swift_type_node(checker, member->left,
                                 swift_own_type(checker, swift_enclosing_type(checker)));
    const CandidateList found = members_of(checker, type->type, member->name, member);
    if (found.count && swift_is_stored(found.items[0].declaration)) {
        return type;
    }
    // A closure would capture only the type, and not `self`.
    Declaration *self = swift_find_local(checker, "self");
    if (!self || self->parent != checker->context.declaration) {
        return NULL;
    }
    type->kind = NODE_TYPE_OF;
    type->left = variable_node(checker, member->left, self);
    return self->type->kind == SWIFT_METATYPE ? type->left : type;
}

static Node *base_of(Checker *checker, const Node *member, SwiftType *expected) {
    if (!member->left) {
        return implied_base(checker, member, expected);
    }
    Node *self = dynamic_self(checker, member);
    return self ? self : check_base(checker, member->left);
}

static Reference reference_through(Checker *checker, Node *base, const char *name,
                                   const Node *node) {
    Reference reference = member_reference(checker, base, name, node);
    reference.is_super = base->kind == NODE_SUPER;
    return reference;
}

Node *swift_check_member(Checker *checker, const Node *node, SwiftType *expected) {
    Node *base = base_of(checker, node, expected);
    if (string_equal(node->name, "self")) {
        return base;
    }
    Node *element = tuple_element(checker, base, node);
    if (element) {
        return element;
    }
    const Reference reference = reference_through(checker, base, node->name, node);
    return reference_value(checker, &reference, expected);
}

static Node *check_application(Checker *checker, const Node *node, Node *function) {
    SwiftType *type = swift_resolved(checker, function->type);
    if (type->kind != SWIFT_FUNCTION || type->items.count != node->items.count) {
        REFUSE(checker, node->position, "a value of type `%s` cannot be called like this",
               swift_type_name(checker, type));
    }
    Node *call = swift_checked(checker, NODE_APPLY, node, type->base);
    call->left = function;
    function->is_transient = function->kind == NODE_CLOSURE;
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *written = node->items.items[i];
        SwiftType *wanted = type->items.items[i];
        if (written->label || (wanted->kind == SWIFT_INOUT) != (written->kind == NODE_INOUT)) {
            REFUSE(checker, written->position, "this argument does not fit `%s`",
                   swift_type_name(checker, type));
        }
        Node *argument = wanted->kind == SWIFT_INOUT
                             ? swift_inout(checker, swift_check(checker, written->left, NULL))
                             : swift_check(checker, written, wanted);
        argument = swift_convert(checker, argument, wanted);
        LIST_APPEND(checker->arena, &call->items, argument);
    }
    swift_refuse_overlap(checker, call);
    return call;
}

static Node *call_reference(Checker *checker, const Node *node, const Reference *reference,
                            SwiftType *expected) {
    CandidateList functions = {0};
    for (size_t i = 0; i < reference->found.count; i++) {
        if (is_callable(reference->found.items[i].declaration)) {
            LIST_APPEND(checker->arena, &functions, reference->found.items[i]);
        }
    }
    if (!functions.count) {
        return check_application(checker, node, reference_value(checker, reference, NULL));
    }
    Node *call = attach(checker, reference, swift_choose(checker, node, &functions, expected));
    swift_refuse_overlap(checker, call);
    return call;
}

static Node *call_member(Checker *checker, const Node *node, SwiftType *expected) {
    const Node *callee = node->left;
    if (string_equal(callee->name, "init") && !callee->left) {
        SwiftType *wrapped = swift_argument(checker, expected, "Optional");
        return swift_check_construction(
            checker, node, implied_base(checker, callee, wrapped ? wrapped : expected)->type->base,
            NULL);
    }
    Node *base = base_of(checker, callee, expected);
    if (string_equal(callee->name, "init")) {
        return swift_check_init(checker, node, base, expected);
    }
    Node *element = tuple_element(checker, base, callee);
    if (element) {
        return check_application(checker, node, element);
    }
    const Reference reference = reference_through(checker, base, callee->name, callee);
    return call_reference(checker, node, &reference, expected);
}

Node *swift_check_call(Checker *checker, const Node *node, SwiftType *expected) {
    const Node *callee = node->left;
    const Checkpoint before = swift_checkpoint(checker);
    SwiftType *type = swift_as_type(checker, callee);
    if (type) {
        return swift_check_construction(checker, node, type, expected);
    }
    swift_undo(checker, before);
    if (callee->kind == NODE_MEMBER) {
        return call_member(checker, node, expected);
    }
    if (callee->kind != NODE_NAME) {
        const bool is_guided = callee->kind == NODE_CLOSURE && !node->items.count && expected &&
                               swift_resolved(checker, expected)->kind != SWIFT_EXISTENTIAL;
        SwiftType *hint = is_guided ? swift_type(checker, SWIFT_FUNCTION, expected) : NULL;
        return check_application(checker, node, swift_check(checker, callee, hint));
    }
    if (string_equal(callee->name, "type") && node->items.count == 1 &&
        swift_same_label(node->items.items[0]->label, "of")) {
        Node *value = swift_check(checker, node->items.items[0], NULL);
        Node *result = swift_type_node(checker, node, value->type);
        result->kind = NODE_TYPE_OF;
        result->left = value;
        return result;
    }
    const Reference reference = name_reference(checker, callee);
    return call_reference(checker, node, &reference, expected);
}

Node *swift_check_subscript(Checker *checker, const Node *node, SwiftType *expected) {
    const Reference reference =
        reference_through(checker, check_base(checker, node->left), "subscript", node);
    Node *use = swift_choose(checker, node, &reference.found, expected);
    use->kind = NODE_PROPERTY;
    return attach(checker, &reference, use);
}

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
    return !swift_has(member, IS_PRIVATE) || swift_is_within(checker, swift_owner(member));
}

static bool is_of_type(const Declaration *member) {
    return swift_has(member, IS_STATIC) || member->kind == DECLARATION_INITIALISER;
}

static CandidateList members_of(Checker *checker, SwiftType *type, const char *name,
                                const Node *written) {
    // A literal takes its other type if only that has the member, as in `3.km`.
    const SwiftType *open = swift_resolved(checker, type);
    if (open->kind == SWIFT_UNKNOWN && swift_other_type(open->literal)) {
        SwiftType *usual = swift_named(checker, swift_default_type(open->literal), NULL);
        SwiftType *other = swift_named(checker, swift_other_type(open->literal), NULL);
        if (!members_of(checker, usual, name, written).count &&
            members_of(checker, other, name, written).count) {
            swift_unify(checker, type, other);
        }
    }
    type = swift_decided(checker, type);
    const bool is_static = type->kind == SWIFT_METATYPE;
    const CandidateList all = swift_find_members(checker, is_static ? type->base : type, name);
    CandidateList found = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Declaration *member = all.items[i].declaration;
        if (!swift_is_type(member) && is_of_type(member) == is_static &&
            (member->kind == DECLARATION_SUBSCRIPT) == (written->kind == NODE_SUBSCRIPT) &&
            is_accessible(checker, member, written)) {
            LIST_APPEND(checker->arena, &found, all.items[i]);
        }
    }
    return found;
}

_Noreturn static void refuse_member(Checker *checker, SwiftType *type, const char *name,
                                    const Node *written) {
    SwiftType *wrapped = swift_argument(checker, type, "Optional");
    if (wrapped && members_of(checker, wrapped, name, written).count) {
        REFUSE(checker, written->position, "`%s` has no member `%s`; unwrap it first",
               swift_type_name(checker, type), name);
    }
    DOUBT(checker, written->position, "`%s` has no member `%s` that can be used here",
          swift_type_name(checker, type), name);
}

static Reference member_reference(Checker *checker, Node *base, const char *name,
                                  const Node *written) {
    const Reference reference = {written, base, members_of(checker, base->type, name, written),
                                 base->kind == NODE_SUPER};
    Node *unwrapped = swift_unwrapped(checker, base);
    if (!reference.found.count && unwrapped != base) {
        return member_reference(checker, unwrapped, name, written);
    }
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
    Declaration *self = swift_find_local(checker, "self");
    for (Declaration *owner = swift_enclosing_type(checker); owner && !reference->found.count;
         owner = swift_owner(owner), self = NULL) {
        reference->base = self ? variable_node(checker, node, self)
                               : swift_type_node(checker, node, swift_own_type(checker, owner));
        reference->base->is_implicit = true;
        reference->found = members_of(checker, reference->base->type, node->name, node);
    }
    return reference->found.count;
}

static Reference name_reference(Checker *checker, const Node *node) {
    Reference reference = {.written = node};
    // Nested functions can be overloaded.
    for (const Visible *at = node->is_library_name ? NULL : checker->context.locals; at;
         at = at->next) {
        Declaration *local = at->declaration;
        if (!string_equal(local->name, node->name)) {
            continue;
        }
        if (!reference.found.count ||
            (local->kind == DECLARATION_FUNCTION &&
             local->parent == reference.found.items[0].declaration->parent)) {
            LIST_APPEND(checker->arena, &reference.found, (Candidate){local, NULL});
        }
    }
    if (!reference.found.count &&
        (node->is_library_name || !find_own_member(checker, node, &reference))) {
        reference.base = NULL;
        reference.found = swift_look_up(checker, node);
    }
    if (!reference.found.count) {
        DOUBT(checker, node->position, "cannot find `%s`", node->name);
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

static Node *check_base(Checker *checker, const Node *node, SwiftType *expected) {
    if (node->kind == NODE_SUPER) {
        return check_super(checker, node);
    }
    const Checkpoint before = swift_checkpoint(checker);
    SwiftType *type = swift_as_type(checker, node);
    if (type) {
        return swift_type_node(checker, node, type);
    }
    swift_undo(checker, before);
    return swift_check(checker, node,
                       node->kind != NODE_ARRAY && node->kind != NODE_DICTIONARY &&
                               node->kind != NODE_TUPLE && swift_needs_context(node)
                           ? expected
                           : NULL);
}

// The type that `.name` is looked up in.
static Node *implied_base(Checker *checker, const Node *node, SwiftType *expected) {
    if (!expected || swift_decided(checker, expected)->kind == SWIFT_UNKNOWN) {
        DOUBT(checker, node->position, "nothing here says which type `.%s` belongs to", node->name);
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

// A result of an associated type is put in an `any` of that type's protocols. NULL for any other.
static SwiftType *erased_result(Checker *checker, const Declaration *member) {
    const bool is_optional =
        member->type->kind == SWIFT_NOMINAL && swift_is(checker, member->type, "Optional");
    SwiftType *type = is_optional ? member->type->items.items[0] : member->type;
    if (type->kind != SWIFT_ASSOCIATED || member->accessors[ACCESSOR_SET]) {
        return NULL;
    }
    Declaration *user = checker->context.declaration;
    checker->context.declaration = member->parent;
    const DeclarationList bounds = swift_protocols(checker, type);
    checker->context.declaration = user;
    type = swift_existential(checker, &bounds);
    return is_optional ? swift_named(checker, "Optional", type) : type;
}

// Through an `any` value, `Self` can only be a method's result, which is put in an `any` again.
static bool needs_concrete_type(Checker *checker, const Declaration *member) {
    const SwiftType *self = swift_own_type(checker, swift_owner(member));
    SwiftType *type = swift_function_type(checker, member);
    if (erased_result(checker, member) ||
        (member->kind == DECLARATION_FUNCTION &&
         (member->type == self || swift_argument(checker, member->type, "Optional") == self))) {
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
    use->is_unobserved = (!base || swift_is_self(base)) && swift_is_stored(member) &&
                         (is_lifecycle || user->storage == member);
    use->is_direct |= use->is_unobserved && user->storage == member;
    if (member->kind == DECLARATION_CASE) {
        use->kind = NODE_CASE;
        use->left = NULL;
        return use;
    }
    if (!base || !owner) {
        return use;
    }
    SwiftType *type = swift_resolved(checker, base->type);
    if (type->kind == SWIFT_EXISTENTIAL && owner->kind == DECLARATION_CLASS) {
        use->left = swift_convert(checker, base, type->base);
        return use;
    }
    SwiftType *instance = type->kind == SWIFT_METATYPE ? swift_resolved(checker, type->base) : type;
    if (instance->kind == SWIFT_EXISTENTIAL &&
        (base->kind == NODE_TYPE || needs_concrete_type(checker, member))) {
        DOUBT(checker, use->position, "`%s` needs a concrete type, not `%s`", member->name,
              swift_type_name(checker, instance));
    }
    if (member->written && member->written->kind == NODE_NAME &&
        string_equal(member->written->name, "Self") && owner->kind == DECLARATION_CLASS &&
        !reference->is_super) {
        use->type = instance;
    }
    SwiftType *erased = instance->kind == SWIFT_EXISTENTIAL ? erased_result(checker, member) : NULL;
    use->type = erased ? erased : use->type;
    const Declaration *getter = member->accessors[ACCESSOR_GET];
    if (getter && swift_has(getter, IS_MUTATING) && owner->kind != DECLARATION_CLASS) {
        swift_require_mutable(checker, base, false);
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
        if (!is_callable(each->declaration) && !written->labels &&
            (!best || swift_generality(each->declaration) < swift_generality(best->declaration))) {
            best = each;
        }
    }
    if (!best) {
        return swift_check_reference(checker, written, &reference->found, expected);
    }
    Declaration *variable = best->declaration;
    if (swift_has(variable, IS_LOCAL) && swift_is_stored(variable) &&
        !swift_is_observed(variable)) {
        return variable_node(checker, written, variable);
    }
    swift_check_signature(checker, variable);
    Node *use = swift_checked(checker, NODE_PROPERTY, written,
                              swift_substitute(checker, variable->type, best->bindings));
    use->declaration = variable;
    use->bindings = best->bindings;
    swift_note_call(checker, use);
    return attach(checker, reference, use);
}

Node *swift_check_name(Checker *checker, const Node *node, SwiftType *expected) {
    const Reference reference = name_reference(checker, node);
    if (swift_is_type(reference.found.items[0].declaration)) {
        DOUBT(checker, node->position, "`%s` is a type; write `%s()` or `%s.self`", node->name,
              node->name, node->name);
    }
    return reference_value(checker, &reference, expected);
}

// NULL unless the member is an element of a tuple.
static Node *tuple_element(Checker *checker, Node *base, const Node *node) {
    base = swift_unwrapped(checker, base);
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
    return self ? self : check_base(checker, member->left, expected);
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
    const Reference reference = member_reference(checker, base, node->name, node);
    return reference_value(checker, &reference, expected);
}

static Node *call_reference(Checker *checker, const Node *node, const Reference *reference,
                            SwiftType *expected);

static Node *check_application(Checker *checker, const Node *node, Node *function) {
    function = swift_unwrapped(checker, function);
    SwiftType *type = swift_resolved(checker, function->type);
    if (type->kind == SWIFT_NOMINAL && members_of(checker, type, "callAsFunction", node).count) {
        const Reference reference = member_reference(checker, function, "callAsFunction", node);
        return call_reference(checker, node, &reference, NULL);
    }
    if (type->kind != SWIFT_FUNCTION || type->items.count != node->items.count) {
        DOUBT(checker, node->position, "a value of type `%s` cannot be called like this",
              swift_type_name(checker, type));
    }
    Node *call = swift_checked(checker, NODE_APPLY, node, type->base);
    call->left = function;
    function->is_transient = function->kind == NODE_CLOSURE;
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *written = node->items.items[i];
        SwiftType *wanted = type->items.items[i];
        if (written->label || (wanted->kind == SWIFT_INOUT) != (written->kind == NODE_INOUT)) {
            DOUBT(checker, written->position, "this argument does not fit `%s`",
                  swift_type_name(checker, type));
        }
        Node *argument = wanted->kind == SWIFT_INOUT
                             ? swift_inout(checker, swift_check(checker, written->left, NULL))
                             : swift_check(checker, written, wanted);
        argument = swift_convert(checker, argument, wanted);
        LIST_APPEND(checker->arena, &call->items, argument);
    }
    swift_refuse_overlap(checker, call);
    swift_note_call(checker, call);
    return call;
}

static Node *call_reference(Checker *checker, const Node *node, const Reference *reference,
                            SwiftType *expected) {
    CandidateList functions = {0};
    bool is_hidden = false; // by the program's own variable of a function type
    for (size_t i = 0; i < reference->found.count; i++) {
        Declaration *each = reference->found.items[i].declaration;
        if (!is_callable(each) && each->type) {
            is_hidden |= swift_resolved(checker, each->type)->kind == SWIFT_FUNCTION;
        }
        if (is_callable(each) && !(is_hidden && swift_has(each, IS_LIBRARY))) {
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
    const Reference reference = member_reference(checker, base, callee->name, callee);
    return call_reference(checker, node, &reference, expected);
}

// What the call says of the closure that it applies at once; NULL if nothing.
static SwiftType *applied_type(Checker *checker, const Node *call, SwiftType *expected) {
    const bool is_guided = expected && swift_resolved(checker, expected)->kind != SWIFT_EXISTENTIAL;
    if (!is_guided && !call->items.count) {
        return NULL;
    }
    SwiftType *type = swift_type(checker, SWIFT_FUNCTION, expected);
    for (size_t i = 0; i < call->items.count; i++) {
        const Node *argument = call->items.items[i];
        if (argument->kind == NODE_INOUT ||
            (swift_needs_context(argument) &&
             (argument->kind != NODE_ARRAY || !argument->items.count))) {
            return NULL;
        }
        SwiftType *given = swift_check(checker, argument, NULL)->type;
        LIST_APPEND(checker->arena, &type->items, given);
    }
    type->base = is_guided ? expected : swift_unknown(checker, LITERAL_NONE, call->position);
    return type;
}

// Self(x) is Self.init(x), and f(a:)(x) is f(a: x).
static Node *spelled_out(Checker *checker, const Node *node) {
    Node *call = swift_copy_node(checker->arena, node);
    const StringList *labels = node->left->labels;
    call->left = labels ? swift_copy_node(checker->arena, node->left)
                        : swift_member_node(checker->arena, node->left, "init");
    call->left->labels = NULL;
    for (size_t i = 0; labels && i < labels->count && i < call->items.count; i++) {
        call->items.items[i] = swift_copy_node(checker->arena, call->items.items[i]);
        call->items.items[i]->label = labels->items[i];
    }
    return call;
}

Node *swift_check_call(Checker *checker, const Node *node, SwiftType *expected) {
    const Node *callee = node->left;
    if (swift_is_dynamic_self(checker, callee) || callee->labels) {
        return swift_check_call(checker, spelled_out(checker, node), expected);
    }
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
        SwiftType *hint =
            callee->kind == NODE_CLOSURE ? applied_type(checker, node, expected) : NULL;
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
    Node *base = check_base(checker, node->left, NULL);
    Reference reference = {.written = node, .base = base};
    if (node->items.count == 1 && swift_same_label(node->items.items[0]->label, "keyPath")) {
        // Every type has these subscripts.
        const Declaration *holder = swift_library(checker, "_Root");
        const DeclarationList *subscripts = &holder->extensions.items[0]->members;
        for (size_t i = 0; i < subscripts->count; i++) {
            LIST_APPEND(checker->arena, &reference.found,
                        (Candidate){subscripts->items[i],
                                    swift_owner_bindings(checker, base->type, holder)});
        }
    } else {
        reference = member_reference(checker, base, "subscript", node);
    }
    Node *use = swift_choose(checker, node, &reference.found, expected);
    use->kind = NODE_PROPERTY;
    return attach(checker, &reference, use);
}

// Properties whose accessors the compiler writes: lazy ones, wrapped ones, and observed overrides.
#include "reference/swift/check/checker.h"

// Parses one more property, and moves it to `index` among the members.
static Declaration *add_property(Checker *checker, Declaration *type, size_t index,
                                 const char *text, const Node *value) {
    DeclarationList *members = &type->members;
    swift_parse_members(checker->reporter, text, type, members->items[index - 1]->position, value);
    Declaration *property = members->items[members->count - 1];
    for (size_t i = members->count - 1; i > index; i--) {
        members->items[i] = members->items[i - 1];
    }
    members->items[index] = property;
    property->written = NULL;
    return property;
}

static void move_accessor(Declaration *from, Declaration *to, Accessor accessor) {
    to->accessors[accessor] = from->accessors[accessor];
    from->accessors[accessor] = NULL;
    if (to->accessors[accessor]) {
        to->accessors[accessor]->storage = to;
    }
}

// The property takes over all that the program says of the field, which is left to hold the value.
static void hand_over(Declaration *field, Declaration *property, const char *new_name) {
    property->flags = field->flags;
    property->written = field->written;
    move_accessor(field, property, ACCESSOR_WILL_SET);
    move_accessor(field, property, ACCESSOR_DID_SET);
    field->flags = (field->flags & (IS_PRIVATE | IS_STATIC)) | IS_MUTABLE | IS_FINAL;
    field->label = field->name;
    field->name = new_name;
    field->storage = property;
}

static void expand_lazy(Checker *checker, Declaration *type, size_t index) {
    Declaration *field = type->members.items[index];
    Node *value = swift_initial_value(field);
    if (!value || !swift_has(field, IS_MUTABLE) || swift_has(field, IS_STATIC)) {
        REFUSE(checker, field->position, "`lazy` needs an instance's `var` with an initial value");
    }
    if (swift_has(field, IS_WEAK | IS_UNOWNED) || swift_is_observed(field)) {
        UNSUPPORTED(checker, field->position,
                    "`lazy` is not supported beside `weak`, `unowned` or an observer");
    }
    // The real name, which print and dump show.
    const char *name = string_format(checker->arena, "$__lazy_storage_$_%s", field->name);
    Declaration *property = add_property(
        checker, type, index + 1,
        string_format(checker->arena,
                      "var `%s`: Any { mutating get { if self.%s == nil { self.%s = .some($value) "
                      "}; return self.%s! } set { self.%s = .some(newValue) } }",
                      field->name, name, name, name, name),
        value);
    hand_over(field, property, name);
    property->value = value;
    field->written = NULL;
    swift_set_initial_value(checker->arena, field,
                            swift_node(checker->arena, NODE_NIL, field->position, NULL));
}

Node *swift_wrap_value(Checker *checker, const Declaration *field, const Node *value) {
    Node *call = swift_call_node(checker->arena, field->wrapper->left, "wrappedValue", value);
    for (size_t i = 0; i < field->wrapper->items.count; i++) {
        LIST_APPEND(checker->arena, &call->items, field->wrapper->items.items[i]);
    }
    return call;
}

// `name` passes its accesses on to `member` of the field's wrapper. NULL if that has none.
static Declaration *add_forwarder(Checker *checker, Declaration *type, size_t index,
                                  SwiftType *wrapper, const char *name, const char *member) {
    const Declaration *field = type->members.items[index];
    const CandidateList found = swift_find_members(checker, wrapper, member);
    if (!found.count) {
        return NULL;
    }
    const Declaration *inner = found.items[0].declaration;
    const Declaration *getter = inner->accessors[ACCESSOR_GET];
    const Declaration *setter = inner->accessors[ACCESSOR_SET];
    const bool is_class = swift_is_class(checker, wrapper);
    Node *path = swift_member_node(
        checker->arena,
        swift_member_node(checker->arena, swift_name_node(checker->arena, "self", field->position),
                          string_format(checker->arena, "_%s", field->label)),
        member);
    const char *setting = swift_has(inner, IS_PRIVATELY_SET) ? NULL
                          : getter ? setter && !is_class && swift_has(setter, IS_MUTATING) ? "set"
                                     : setter ? "nonmutating set"
                                              : NULL
                          : !swift_has(inner, IS_MUTABLE) ? NULL
                          : is_class                      ? "nonmutating set"
                                                          : "set";
    Declaration *property = add_property(
        checker, type, index + 1,
        string_format(checker->arena, "%svar `%s`: Any { %sget { $value } %s%s }",
                      swift_has(field, IS_STATIC) ? "static " : "", name,
                      getter && !is_class && swift_has(getter, IS_MUTATING) ? "mutating " : "",
                      setting ? setting : "", setting ? " { $value = newValue }" : ""),
        path);
    property->value = path;
    return property;
}

static bool has_initialiser(Checker *checker, SwiftType *type, const char *first_label) {
    const CandidateList all = swift_find_members(checker, type, "init");
    bool has = false;
    for (size_t i = 0; i < all.count; i++) {
        const DeclarationList *parameters = &all.items[i].declaration->parameters;
        bool fits = !first_label || (parameters->count &&
                                     swift_same_label(parameters->items[0]->label, first_label));
        for (size_t j = 0; !first_label && j < parameters->count; j++) {
            fits &= parameters->items[j]->initialiser != NULL;
        }
        has |= fits;
    }
    return has;
}

static void expand_wrapper(Checker *checker, Declaration *field) {
    Declaration *type = field->parent;
    size_t index = 0;
    while (type->members.items[index] != field) {
        index++;
    }
    const Checkpoint before = swift_checkpoint(checker);
    SwiftType *wrapper = swift_written_type(checker, field->wrapper->left);
    if (wrapper->kind == SWIFT_NOMINAL) {
        swift_derive_members(checker, wrapper->declaration);
    }
    field->label = field->name;
    add_forwarder(checker, type, index, wrapper, string_format(checker->arena, "$%s", field->name),
                  "projectedValue");
    Declaration *property =
        add_forwarder(checker, type, index, wrapper, field->name, "wrappedValue");
    if (!property) {
        DOUBT(checker, field->position, "a property wrapper needs a `wrappedValue`");
    }
    hand_over(field, property, string_format(checker->arena, "_%s", field->name));
    field->written = field->wrapper->left;
    Node *value = swift_initial_value(field);
    const bool is_made_alone =
        !value && (field->wrapper->items.count || has_initialiser(checker, wrapper, NULL));
    if (value || is_made_alone) {
        swift_set_initial_value(checker->arena, field,
                                value ? swift_wrap_value(checker, field, value) : field->wrapper);
    }
    // From here on it says that the field is initialised from a wrapped value.
    field->wrapper =
        !is_made_alone && has_initialiser(checker, wrapper, "wrappedValue") ? field->wrapper : NULL;
    swift_undo(checker, before);
}

static void pass_to_super(Checker *checker, Declaration *type, Declaration *property) {
    const char *name = property->name;
    Declaration *model = add_property(
        checker, type, type->members.count,
        string_format(checker->arena,
                      "%svar x: Any { get { super.`%s` } set { super.`%s` = newValue } }",
                      swift_has(property, IS_STATIC) ? "static " : "", name, name),
        NULL);
    type->members.count--;
    move_accessor(model, property, ACCESSOR_GET);
    move_accessor(model, property, ACCESSOR_SET);
}

void swift_expand_properties(Checker *checker, Declaration *type) {
    for (size_t i = 0; i < type->members.count; i++) {
        Declaration *member = type->members.items[i];
        if (member->is_lazy) {
            expand_lazy(checker, type, i);
        } else if (member->wrapper) {
            swift_apart(checker, member, expand_wrapper);
        } else if (swift_has(member, IS_OVERRIDE) && swift_is_observed(member) &&
                   swift_is_stored(member) && !member->initialiser) {
            pass_to_super(checker, type, member);
        }
    }
}

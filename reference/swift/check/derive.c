// The members that the compiler writes, and what a class takes from its superclass.
#include "reference/swift/check/checker.h"

#include <inttypes.h>
#include <string.h>

static Declaration *add_initialiser(Checker *checker, Declaration *type) {
    Declaration *initialiser = ARENA_NEW(checker->arena, Declaration);
    *initialiser = (Declaration){.kind = DECLARATION_INITIALISER,
                                 .flags = IS_HIDDEN | IS_DERIVED | (type->flags & IS_LIBRARY),
                                 .name = "init",
                                 .position = type->position,
                                 .parent = type};
    LIST_APPEND(checker->arena, &type->members, initialiser);
    return initialiser;
}

static const Declaration *derive_memberwise(Checker *checker, Declaration *type) {
    Declaration *initialiser = add_initialiser(checker, type);
    for (size_t i = 0; i < type->members.count; i++) {
        Declaration *field = type->members.items[i];
        if (swift_is_field(field) && (!field->initialiser || swift_has(field, IS_MUTABLE))) {
            Declaration *parameter = ARENA_NEW(checker->arena, Declaration);
            *parameter = (Declaration){.flags = IS_ESCAPING,
                                       .name = field->name,
                                       .label = field->label ? field->label : field->name,
                                       .wrapper = field->wrapper,
                                       .position = field->position,
                                       .initialiser = field->initialiser,
                                       .storage = field};
            initialiser->flags |= field->flags & IS_PRIVATE;
            LIST_APPEND(checker->arena, &initialiser->parameters, parameter);
        }
    }
    return initialiser;
}

static void inherit_initialiser(Checker *checker, Declaration *type, Declaration *inherited) {
    if (inherited->generics.count) {
        UNSUPPORTED(checker, type->position, "inheriting a generic initialiser is not supported");
    }
    swift_check_signature(checker, inherited);
    const Binding *bindings = swift_owner_bindings(checker, type->superclass, inherited->parent);
    Declaration *initialiser = add_initialiser(checker, type);
    initialiser->flags |= inherited->flags & (IS_FAILABLE | IS_REQUIRED);
    initialiser->throws = inherited->throws;
    initialiser->overridden = inherited;
    inherited->flags |= IS_OVERRIDDEN;
    for (size_t i = 0; i < inherited->parameters.count; i++) {
        Declaration *parameter =
            swift_copy_declaration(checker->arena, inherited->parameters.items[i]);
        parameter->type = swift_substitute(checker, parameter->type, bindings);
        LIST_APPEND(checker->arena, &initialiser->parameters, parameter);
    }
    initialiser->type = swift_own_type(checker, type);
    initialiser->signature = PROGRESS_DONE;
}

static void derive_initialisers(Checker *checker, Declaration *type) {
    const Declaration *unset = NULL;
    for (size_t i = 0; i < type->members.count; i++) {
        const Declaration *member = type->members.items[i];
        if (swift_is_designated(member)) {
            return;
        }
        unset = swift_is_field(member) && !member->initialiser ? member : unset;
    }
    if (type->kind == DECLARATION_STRUCT) {
        // A private property makes the memberwise initialiser private, but not the empty one.
        if (swift_has(derive_memberwise(checker, type), IS_PRIVATE) && !unset) {
            add_initialiser(checker, type);
        }
    } else if (unset) {
        if (swift_conforms(checker, swift_own_type(checker, type),
                           swift_library(checker, "Decodable"))) {
            UNSUPPORTED(checker, type->position,
                        "a class whose only initialiser decodes it is not supported");
        }
        REFUSE(checker, type->position, "class `%s` has no initialisers, and `%s` has no value",
               type->name, unset->name);
    } else if (!type->superclass) {
        add_initialiser(checker, type);
    }
    const Declaration *above = type->superclass ? type->superclass->declaration : NULL;
    for (size_t i = 0; above && i < above->members.count; i++) {
        if (swift_is_designated(above->members.items[i])) {
            inherit_initialiser(checker, type, above->members.items[i]);
        }
    }
}

static const char *raw_value(Checker *checker, const Declaration *item, uint64_t *next) {
    const Node *value = item->value;
    Text text = {.arena = checker->arena};
    if (value && value->kind == NODE_STRING) {
        for (size_t i = 0; i < value->bits; i++) {
            const unsigned char byte = (unsigned char)value->name[i];
            if (byte < ' ' || byte == '"' || byte == '\\') {
                text_printf(&text, "\\u{%x}", byte);
            } else {
                text_append_bytes(&text, &byte, 1);
            }
        }
        return string_format(checker->arena, "\"%s\"", text_string(&text));
    }
    if (value && value->kind != NODE_INTEGER && value->kind != NODE_REAL) {
        DOUBT(checker, value->position, "a raw value is a number or a string");
    }
    if (value) {
        *next = (value->is_negative ? -value->bits : value->bits) + 1;
        return string_format(checker->arena, "%s%s", value->is_negative ? "-" : "", value->name);
    }
    return swift_is(checker, item->parent->raw_type, "String")
               ? string_format(checker->arena, "\"%s\"", item->name)
               : string_format(checker->arena, "%" PRId64, (int64_t)(*next)++);
}

static bool declares(Checker *checker, const Declaration *type, const char *name,
                     const char *label) {
    const DeclarationList members = swift_members(checker, type);
    bool has = false;
    for (size_t i = 0; i < members.count; i++) {
        const DeclarationList *parameters = &members.items[i]->parameters;
        has |= string_equal(members.items[i]->name, name) &&
               (!label ||
                (parameters->count == 1 && swift_same_label(parameters->items[0]->label, label)));
    }
    return has;
}

static void derive_for_enum(Checker *checker, Declaration *type) {
    Arena *arena = checker->arena;
    Table taken = {.arena = arena};
    Text all = {.arena = arena};
    Text to_raw = {.arena = arena};
    Text from_raw = {.arena = arena};
    uint64_t next = 0;
    size_t count = 0;
    for (size_t i = 0; i < type->members.count; i++) {
        Declaration *item = type->members.items[i];
        if (item->kind != DECLARATION_CASE) {
            continue;
        }
        item->index = count++;
        text_printf(&all, ".`%s`, ", item->name);
        if (type->raw_type ? item->parameters.count != 0 : item->value != NULL) {
            REFUSE(checker, item->position, "a raw value needs a raw type, and no payload");
        }
        const char *raw = type->raw_type ? raw_value(checker, item, &next) : "";
        if (type->raw_type && table_get_string(&taken, raw)) {
            REFUSE(checker, item->position, "the raw value of `%s` is not unique", item->name);
        }
        table_put_string(&taken, raw, item);
        text_printf(&to_raw, "case .`%s`: return %s\n", item->name, raw);
        text_printf(&from_raw, "case %s: self = .`%s`\n", raw, item->name);
    }
    Text members = {.arena = arena};
    const char *raw = type->raw_type ? type->raw_type->declaration->name : NULL;
    if (raw && !declares(checker, type, "rawValue", NULL)) {
        text_printf(&members, "var rawValue: %s { switch self { %s } }\n", raw,
                    text_string(&to_raw));
    }
    if (raw && !declares(checker, type, "init", "rawValue")) {
        text_printf(&members,
                    "init?(rawValue: %s) { switch rawValue { %s default: return nil } }\n", raw,
                    text_string(&from_raw));
    }
    if (swift_refines(type, swift_library(checker, "CaseIterable")) &&
        !declares(checker, type, "allCases", NULL)) {
        text_printf(&members, "static var allCases: [Self] { [%s] }\n", text_string(&all));
    }
    swift_parse_members(checker->reporter, text_string(&members), type, type->position, NULL);
}

static void check_member_form(Checker *checker, const Declaration *type, Declaration *member) {
    const bool is_in_class = type->kind == DECLARATION_CLASS;
    const char *problem = NULL;
    if (swift_is_field(member) && (member->parent != type || type->kind == DECLARATION_ENUM)) {
        problem = "an extension or an enum cannot have a stored property";
    } else if (swift_is_stored(member) && swift_has(member, IS_STATIC) && type->generics.count) {
        problem = "a generic type or a protocol cannot have a static stored property";
    } else if (swift_is_stored(member) && swift_has(member, IS_OVERRIDE | IS_OPEN_TO_OVERRIDE)) {
        problem = "a stored property cannot have `override` or `class`";
    } else if (swift_is_observed(member) && !swift_is_stored(member) &&
               !swift_has(member->accessors[ACCESSOR_GET], IS_HIDDEN)) {
        problem = "only a stored property has `willSet` or `didSet`";
    } else if (!member->accessors[ACCESSOR_GET] && !member->builtin &&
               (member->accessors[ACCESSOR_SET] || member->kind == DECLARATION_SUBSCRIPT)) {
        problem = "this needs a getter";
    } else if (swift_has(member, is_in_class
                                     ? IS_MUTATING
                                     : IS_OVERRIDE | IS_CONVENIENCE | IS_OPEN_TO_OVERRIDE)) {
        problem = is_in_class ? "`mutating` is not valid in a class"
                              : "this modifier is valid only in a class";
    } else if (member->kind == DECLARATION_INITIALISER && member->parent != type &&
               !swift_has(member, IS_LIBRARY | IS_CONVENIENCE) && is_in_class) {
        problem = "an extension of a class can add only convenience initialisers";
    } else if (swift_has(member, IS_OPERATOR) && !swift_has(member, IS_STATIC)) {
        problem = "an operator in a type must be `static`";
    }
    if (problem) {
        REFUSE(checker, member->position, "%s", problem);
    }
    if (!swift_is_stored(member) || member->initialiser || member->storage) {
        return;
    }
    if (member->written && member->written->kind == NODE_BIND && swift_has(member, IS_MUTABLE)) {
        swift_set_initial_value(checker->arena, member,
                                swift_node(checker->arena, NODE_NIL, member->position, NULL));
    } else if (swift_has(member, IS_STATIC)) {
        REFUSE(checker, member->position, "a static property needs an initial value");
    }
}

// Whether it differs only in giving a subclass of what the other gives.
static bool narrows_result(Checker *checker, Declaration *member, Candidate other) {
    if (!swift_has(member, IS_OVERRIDE) || !swift_same_labels(member, other.declaration) ||
        member->accessors[ACCESSOR_SET]) {
        return false;
    }
    SwiftType *own = swift_function_type(checker, member);
    SwiftType *wide =
        swift_substitute(checker, swift_function_type(checker, other.declaration), other.bindings);
    const bool is_subclass = swift_is_class(checker, own->base) &&
                             swift_is_class(checker, wide->base) &&
                             swift_fits(checker, own->base, wide->base);
    own->base = wide->base;
    return is_subclass && swift_fits(checker, own, wide);
}

static void link_override(Checker *checker, Declaration *type, Declaration *member) {
    const CandidateList above = swift_find_members(checker, type->superclass, member->name);
    for (size_t i = 0; i < above.count && !member->overridden; i++) {
        Declaration *other = above.items[i].declaration;
        const bool is_property = member->kind == DECLARATION_VARIABLE &&
                                 other->kind == member->kind && !swift_has(member, IS_OVERRIDE) &&
                                 !((member->flags ^ other->flags) & IS_STATIC);
        const bool is_passed_over =
            other->kind == DECLARATION_INITIALISER &&
            (!swift_is_designated(other) || other->parent != type->superclass->declaration);
        if (swift_owner(other)->kind == DECLARATION_CLASS && !swift_has(other, IS_PRIVATE) &&
            !other->storage && !swift_is_type(other) && !is_passed_over &&
            (is_property ||
             swift_same_signature(checker, (Candidate){member, NULL}, above.items[i]) ||
             narrows_result(checker, member, above.items[i]))) {
            member->overridden = other;
            other->flags |= IS_OVERRIDDEN;
        }
    }
}

void swift_derive_members(Checker *checker, Declaration *type) {
    if (type->definition == PROGRESS_DONE) {
        return;
    }
    type->definition = PROGRESS_DONE;
    if (type->superclass) {
        swift_derive_members(checker, type->superclass->declaration);
    }
    swift_expand_properties(checker, type);
    const DeclarationList members = swift_members(checker, type);
    for (size_t i = 0; i < members.count; i++) {
        check_member_form(checker, type, members.items[i]);
        if (type->superclass && !swift_is_type(members.items[i])) {
            link_override(checker, type, members.items[i]);
        }
    }
    if (!swift_has(type, IS_LIBRARY) && type->kind != DECLARATION_PROTOCOL &&
        swift_refines(type, swift_library(checker, "Hashable")) &&
        declares(checker, type, "hashValue", NULL) && !declares(checker, type, "hash", "into")) {
        swift_parse_members(
            checker->reporter,
            "final func hash(into hasher: inout Hasher) { hasher.combine(hashValue) }", type,
            type->position, NULL);
    }
    if (type->kind == DECLARATION_ENUM) {
        derive_for_enum(checker, type);
    } else if (type->kind != DECLARATION_PROTOCOL && !type->builtin) {
        derive_initialisers(checker, type);
    }
}

static const char *override_problem(const Declaration *member) {
    const Declaration *other = member->overridden;
    if (!other) {
        return swift_has(member, IS_OVERRIDE) ? "does not override anything in its superclass"
                                              : NULL;
    }
    if (!swift_has(member, IS_OVERRIDE | IS_DERIVED) && !swift_has(other, IS_REQUIRED)) {
        return "overrides a declaration, so it needs `override`";
    }
    if (swift_has(other, IS_FINAL) ||
        (swift_has(other, IS_STATIC) && !swift_has(other, IS_OPEN_TO_OVERRIDE)) ||
        (swift_is_stored(other) && !swift_has(other, IS_MUTABLE))) {
        return "overrides something that is final, static or a `let`";
    }
    if (other->parent->kind == DECLARATION_EXTENSION ||
        member->parent->kind == DECLARATION_EXTENSION) {
        return "cannot override or be overridden in an extension";
    }
    if ((swift_is_stored(other) || other->accessors[ACCESSOR_SET]) &&
        !member->accessors[ACCESSOR_SET]) {
        return "overrides a mutable property, so it needs a setter";
    }
    if (member->throws && !other->throws && member->kind != DECLARATION_INITIALISER) {
        return "throws, but the one that it overrides does not";
    }
    return member->kind == DECLARATION_INITIALISER && (member->flags & ~other->flags & IS_FAILABLE)
               ? "is failable, but the one that it overrides is not"
               : NULL;
}

void swift_check_inheritance(Checker *checker, Declaration *type) {
    const DeclarationList members = swift_members(checker, type);
    for (size_t i = 0; i < members.count; i++) {
        const char *problem = override_problem(members.items[i]);
        if (problem) {
            DOUBT(checker, members.items[i]->position, "`%s` %s", members.items[i]->name, problem);
        }
    }
    const Declaration *above = type->superclass ? type->superclass->declaration : NULL;
    for (size_t i = 0; above && i < above->members.count; i++) {
        Declaration *member = above->members.items[i];
        if (swift_has(member, IS_REQUIRED) && swift_is_designated(member) &&
            swift_override(type, member) == member) {
            REFUSE(checker, type->position, "`%s` must provide the required initialiser of `%s`",
                   type->name, above->name);
        }
    }
}

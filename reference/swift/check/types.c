// Making types and looking into them.
#include "reference/swift/check/checker.h"

#include <inttypes.h>

void swift_spend(Checker *checker) {
    if (++checker->work > checker->most_work) {
        checker->inference.level++;
        UNSUPPORTED(checker, checker->position,
                    "the program is too complex to check in %" PRIu64
                    " steps, which is not supported; break up the "
                    "expression or state its types",
                    checker->most_work);
    }
}

SwiftType *swift_type(Checker *checker, SwiftTypeKind kind, SwiftType *base) {
    SwiftType *type = ARENA_NEW(checker->arena, SwiftType);
    type->kind = kind;
    type->base = base;
    return type;
}

Declaration *swift_library(const Checker *checker, const char *name) {
    const DeclarationList *found = table_get_string(&checker->names[1], name);
    return found->items[0];
}

SwiftType *swift_named(Checker *checker, const char *name, SwiftType *argument) {
    Declaration *declaration = swift_library(checker, name);
    if (!argument) {
        return swift_own_type(checker, declaration);
    }
    SwiftType *type = swift_type(checker, SWIFT_NOMINAL, NULL);
    type->declaration = declaration;
    LIST_APPEND(checker->arena, &type->items, argument);
    return type;
}

SwiftType *swift_own_type(Checker *checker, Declaration *declaration) {
    if (declaration->kind == DECLARATION_PROTOCOL) {
        return swift_own_type(checker, declaration->generics.items[0]);
    }
    if (!declaration->type) {
        const bool is_generic = declaration->kind == DECLARATION_GENERIC;
        SwiftType *type = swift_type(checker, is_generic ? SWIFT_PARAMETER : SWIFT_NOMINAL, NULL);
        type->declaration = declaration;
        for (size_t i = 0; i < declaration->generics.count; i++) {
            SwiftType *parameter = swift_own_type(checker, declaration->generics.items[i]);
            LIST_APPEND(checker->arena, &type->items, parameter);
        }
        declaration->type = type;
    }
    return declaration->type;
}

SwiftType *swift_self_type(Checker *checker, const Declaration *member) {
    SwiftType *type = swift_own_type(checker, swift_owner(member));
    return swift_has(member, IS_STATIC) ? swift_type(checker, SWIFT_METATYPE, type) : type;
}

static bool is_same_abstract(const SwiftType *left, const SwiftType *right) {
    while (right->kind == SWIFT_UNKNOWN && right->base) {
        right = right->base;
    }
    if (left->kind != right->kind) {
        return false;
    }
    return left->kind == SWIFT_ASSOCIATED
               ? string_equal(left->name, right->name) && is_same_abstract(left->base, right->base)
               : left->declaration == right->declaration;
}

// What a `where` clause in force says that the type is; or NULL.
static SwiftType *stated_equal(Checker *checker, SwiftType *type) {
    for (const Declaration *at = checker->context.declaration; at; at = at->parent) {
        for (size_t i = 0; i < at->requirements.count; i++) {
            const Requirement *requirement = &at->requirements.items[i];
            if (requirement->is_same && is_same_abstract(requirement->subject, type)) {
                return requirement->other;
            }
        }
    }
    SwiftType *other = NULL;
    for (size_t i = 0; !other && type->kind == SWIFT_ASSOCIATED && i < checker->rules.count; i++) {
        other = checker->rules.items[i].requirement.is_same ? swift_ruled(checker, i, type) : NULL;
    }
    return other;
}

static SwiftType *associated_type(Checker *checker, const SwiftType *type) {
    SwiftType *base = swift_decided(checker, type->base);
    return base->kind == SWIFT_NOMINAL ? swift_associated(checker, base, type->name) : NULL;
}

static SwiftType *revealed_type(Checker *checker, const SwiftType *type) {
    const Declaration *opaque = type->declaration;
    const Binding *bindings = NULL;
    for (size_t i = 0; i < opaque->generics.count; i++) {
        bindings = swift_bind(checker, opaque->generics.items[i], type->items.items[i], bindings);
    }
    return opaque->underlying ? swift_substitute(checker, opaque->underlying, bindings) : NULL;
}

SwiftType *swift_resolved(Checker *checker, SwiftType *type) {
    for (;;) {
        swift_spend(checker);
        SwiftType *next = type->kind == SWIFT_UNKNOWN      ? type->base
                          : type->kind == SWIFT_ASSOCIATED ? associated_type(checker, type)
                          : checker->reveals && swift_is_opaque(type) ? revealed_type(checker, type)
                                                                      : NULL;
        if (!next && swift_is_abstract(type)) {
            next = stated_equal(checker, type);
        }
        if (!next) {
            return type;
        }
        type = next;
    }
}

bool swift_is(Checker *checker, SwiftType *type, const char *library_name) {
    type = swift_resolved(checker, type);
    return type->kind == SWIFT_NOMINAL && swift_has(type->declaration, IS_LIBRARY) &&
           string_equal(type->declaration->name, library_name);
}

bool swift_is_void(Checker *checker, SwiftType *type) {
    type = swift_resolved(checker, type);
    return type->kind == SWIFT_TUPLE && !type->items.count;
}

bool swift_is_class(Checker *checker, SwiftType *type) {
    type = swift_resolved(checker, type);
    return type->kind == SWIFT_NOMINAL && type->declaration->kind == DECLARATION_CLASS;
}

SwiftType *swift_argument(Checker *checker, SwiftType *type, const char *library_name) {
    return type && swift_is(checker, type, library_name)
               ? swift_resolved(checker, type)->items.items[0]
               : NULL;
}

const Binding *swift_bind(Checker *checker, const Declaration *parameter, SwiftType *type,
                          const Binding *next) {
    Binding *binding = ARENA_NEW(checker->arena, Binding);
    *binding = (Binding){parameter, type, next};
    return binding;
}

SwiftType *swift_bound(const Binding *bindings, const Declaration *parameter) {
    while (bindings && bindings->parameter != parameter) {
        bindings = bindings->next;
    }
    return bindings ? bindings->type : NULL;
}

const Binding *swift_owner_bindings(Checker *checker, SwiftType *type, const Declaration *owner) {
    if (owner && owner->kind == DECLARATION_PROTOCOL) {
        return swift_bind(checker, owner->generics.items[0], type, NULL);
    }
    type = swift_resolved(checker, type);
    while (type && type->declaration != owner) {
        type = swift_superclass(checker, type);
    }
    const Binding *bindings = NULL;
    for (size_t i = 0; owner && type && i < owner->generics.count; i++) {
        bindings = swift_bind(checker, owner->generics.items[i], type->items.items[i], bindings);
    }
    return bindings;
}

SwiftType *swift_substitute(Checker *checker, SwiftType *type, const Binding *bindings) {
    swift_spend(checker);
    while (type->kind == SWIFT_UNKNOWN && type->base) {
        type = type->base;
    }
    SwiftType *bound =
        type->kind == SWIFT_PARAMETER ? swift_bound(bindings, type->declaration) : NULL;
    if (bound) {
        return bound;
    }
    if (!bindings || (!type->base && !type->items.count)) {
        return type;
    }
    SwiftType *copy = swift_type(checker, type->kind, NULL);
    *copy = *type;
    copy->base = type->base ? swift_substitute(checker, type->base, bindings) : NULL;
    copy->items = (SwiftTypeList){0};
    for (size_t i = 0; i < type->items.count; i++) {
        SwiftType *item = swift_substitute(checker, type->items.items[i], bindings);
        LIST_APPEND(checker->arena, &copy->items, item);
    }
    return copy;
}

SwiftType *swift_superclass(Checker *checker, SwiftType *type) {
    type = swift_resolved(checker, type);
    if (type->kind == SWIFT_EXISTENTIAL) {
        return type->base;
    }
    if (type->kind == SWIFT_NOMINAL) {
        const Declaration *nominal = type->declaration;
        return nominal->superclass ? swift_substitute(checker, nominal->superclass,
                                                      swift_owner_bindings(checker, type, nominal))
                                   : NULL;
    }
    for (const Declaration *at = checker->context.declaration; at; at = at->parent) {
        const Declaration *holders[] = {at, at->nominal ? at->nominal : at};
        for (size_t holder = 0; holder < COUNT_OF(holders); holder++) {
            for (size_t i = 0; i < holders[holder]->requirements.count; i++) {
                const Requirement *bound = &holders[holder]->requirements.items[i];
                if (!bound->is_same && bound->other->kind == SWIFT_NOMINAL &&
                    is_same_abstract(bound->subject, type)) {
                    return bound->other;
                }
            }
        }
    }
    return NULL;
}

bool swift_mentions(Checker *checker, SwiftType *type, const SwiftType *part) {
    type = swift_resolved(checker, type);
    bool is_found = type == part || (type->base && swift_mentions(checker, type->base, part));
    for (size_t i = 0; !is_found && i < type->items.count; i++) {
        is_found = swift_mentions(checker, type->items.items[i], part);
    }
    return is_found;
}

static void count_parts(Checker *checker, SwiftType *type, int depth, size_t *count) {
    type = swift_resolved(checker, type);
    *count += depth < SWIFT_MOST_TYPE_DEPTH ? 1 : SWIFT_MOST_TYPE_PARTS;
    if (*count > SWIFT_MOST_TYPE_PARTS) {
        return;
    }
    if (type->base) {
        count_parts(checker, type->base, depth + 1, count);
    }
    for (size_t i = 0; i < type->items.count; i++) {
        count_parts(checker, type->items.items[i], depth + 1, count);
    }
}

void swift_limit_type(Checker *checker, SwiftType *type, SourcePosition position) {
    size_t count = 0;
    count_parts(checker, type, 0, &count);
    if (count > SWIFT_MOST_TYPE_PARTS) {
        REFUSE(checker, position, "a type here has more than %d parts, or nests more than %d deep",
               SWIFT_MOST_TYPE_PARTS, SWIFT_MOST_TYPE_DEPTH);
    }
}

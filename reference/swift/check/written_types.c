// The types that written ones stand for.
#include "reference/swift/check/checker.h"

#include <string.h>

SwiftType *swift_existential(Checker *checker, const DeclarationList *protocols) {
    SwiftType *type = swift_type(checker, SWIFT_EXISTENTIAL, NULL);
    for (size_t i = 0; i < protocols->count; i++) {
        Declaration *protocol = protocols->items[i];
        bool is_implied = swift_listed(&type->protocols, protocol);
        for (size_t j = 0; j < protocols->count; j++) {
            is_implied |=
                protocols->items[j] != protocol && swift_refines(protocols->items[j], protocol);
        }
        for (size_t j = 0; j < protocol->requirements.count; j++) {
            SwiftType *bound = protocol->requirements.items[j].other;
            type->base = bound->kind == SWIFT_NOMINAL ? bound : type->base;
        }
        if (is_implied) {
            continue;
        }
        // Witness tables lie in the order of their protocols' names.
        LIST_APPEND(checker->arena, &type->protocols, protocol);
        Declaration **sorted = type->protocols.items;
        for (size_t j = type->protocols.count - 1;
             j && strcmp(sorted[j - 1]->name, protocol->name) > 0; j--) {
            sorted[j] = sorted[j - 1];
            sorted[j - 1] = protocol;
        }
    }
    return type;
}

// `outer` has the generic arguments of the types around it; NULL stands for their own parameters.
static SwiftType *declared_type(Checker *checker, Declaration *declaration, const Node *node,
                                SwiftType *outer) {
    const size_t first = declaration->outer_generics;
    if (node->items.count && (declaration->kind == DECLARATION_PROTOCOL ||
                              node->items.count != declaration->generics.count - first)) {
        DOUBT(checker, node->position, "`%s` does not take these generic arguments here",
              node->name);
    }
    if (declaration->kind == DECLARATION_PROTOCOL) {
        return swift_existential(checker, &(DeclarationList){&declaration, 1, 1});
    }
    if (declaration->kind == DECLARATION_ASSOCIATED) {
        return swift_associated_of(
            checker, outer ? outer : swift_own_type(checker, swift_enclosing_type(checker)),
            declaration->name);
    }
    const Binding *bindings =
        outer ? swift_owner_bindings(checker, outer, swift_owner(declaration)) : NULL;
    const bool is_own = !node->items.count && !outer && swift_is_within(checker, declaration);
    for (size_t i = first; !is_own && i < declaration->generics.count; i++) {
        SwiftType *argument = node->items.count
                                  ? swift_written_type(checker, node->items.items[i - first])
                                  : swift_unknown(checker, LITERAL_NONE, node->position);
        bindings = swift_bind(checker, declaration->generics.items[i], argument, bindings);
    }
    if (declaration->kind == DECLARATION_ALIAS) {
        swift_check_signature(checker, declaration);
        return swift_substitute(checker, declaration->type, bindings);
    }
    for (size_t i = 0; checker->context.locals && bindings && i < declaration->requirements.count;
         i++) {
        swift_require(checker,
                      swift_requirement(checker, declaration->requirements.items[i], bindings),
                      node->position);
    }
    return swift_substitute(checker, swift_own_type(checker, declaration), bindings);
}

static bool is_before(SourcePosition left, SourcePosition right) {
    return left.file == right.file &&
           (left.line < right.line || (left.line == right.line && left.column <= right.column));
}

// Of the types declared in the blocks around the name, the innermost.
static Declaration *find_local_type(Checker *checker, const Node *name) {
    Declaration *found = NULL;
    for (size_t i = 0; i < checker->local_types.count; i++) {
        Declaration *type = checker->local_types.items[i];
        swift_spend(checker);
        if (string_equal(type->name, name->name) &&
            is_before(type->scope->position, name->position) &&
            is_before(name->position, type->scope->end) &&
            (!found || is_before(found->scope->position, type->scope->position))) {
            found = type;
        }
    }
    return found;
}

// A type that the base declares, inherits, or has because of a protocol; or NULL.
static SwiftType *type_in(Checker *checker, SwiftType *base, const Node *node) {
    const bool may_be_associated = table_get_string(&checker->associated_names, node->name);
    for (SwiftType *at = base; at && at->kind == SWIFT_NOMINAL;
         at = swift_superclass(checker, at)) {
        Declaration *found = swift_find_inner_type(at->declaration, node->name);
        if (found) {
            return declared_type(checker, found, node, at);
        }
        for (size_t i = 0; may_be_associated && i < at->declaration->conformances.count; i++) {
            found =
                swift_find_inner_type(at->declaration->conformances.items[i].protocol, node->name);
            if (found) {
                return declared_type(checker, found, node, base);
            }
        }
    }
    return may_be_associated && swift_is_abstract(base)
               ? swift_associated_of(checker, base, node->name)
               : NULL;
}

static SwiftType *named_type(Checker *checker, const Node *node) {
    if (!node->is_library_name && swift_find_local(checker, node->name)) {
        return NULL;
    }
    for (const Declaration *at = checker->context.declaration; at && !node->is_library_name;
         at = at->parent) {
        Declaration *found = at->nominal ? swift_find_inner_type(at->nominal, node->name)
                                         : swift_find_type_among(&at->generics, node->name);
        if (found) {
            return declared_type(checker, found, node, NULL);
        }
        const bool is_concrete = at->nominal && at->nominal->kind != DECLARATION_PROTOCOL;
        SwiftType *inherited =
            is_concrete ? type_in(checker, swift_own_type(checker, at->nominal), node) : NULL;
        if (inherited) {
            return inherited;
        }
    }
    Declaration *owner = swift_enclosing_type(checker);
    if (owner && string_equal(node->name, "Self")) {
        if (swift_is_dynamic_self(checker, node)) {
            UNSUPPORTED(
                checker, node->position,
                "`Self` in a class that is not final is not supported here; name the class");
        }
        return swift_own_type(checker, owner);
    }
    if (string_equal(node->name, "Any")) {
        return swift_type(checker, SWIFT_EXISTENTIAL, NULL);
    }
    Declaration *found = node->is_library_name ? NULL : find_local_type(checker, node);
    const CandidateList globals = swift_look_up(checker, node);
    found = !found && globals.count ? globals.items[0].declaration : found;
    return found && swift_is_type(found) ? declared_type(checker, found, node, NULL) : NULL;
}

bool swift_is_dynamic_self(const Checker *checker, const Node *node) {
    const Declaration *owner = swift_enclosing_type(checker);
    return node->kind == NODE_NAME && string_equal(node->name, "Self") && owner &&
           owner->kind == DECLARATION_CLASS && !swift_has(owner, IS_FINAL);
}

static SwiftType *member_type(Checker *checker, const Node *node) {
    SwiftType *base = node->left && !swift_is_dynamic_self(checker, node->left)
                          ? swift_as_type(checker, node->left)
                          : NULL;
    if (!base || string_equal(node->name, "Type") || string_equal(node->name, "Protocol")) {
        return base ? swift_type(checker, SWIFT_METATYPE, base) : NULL;
    }
    return type_in(checker,
                   swift_is_abstract(base) && base->base && base->base->kind == SWIFT_NOMINAL
                       ? swift_resolved(checker, base)
                       : base,
                   node);
}

static SwiftType *list_type(Checker *checker, const Node *node, SwiftTypeKind kind) {
    SwiftType *type = swift_type(checker, kind, NULL);
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *written = node->items.items[i];
        const bool is_inout = kind == SWIFT_FUNCTION && written->kind == NODE_INOUT;
        SwiftType *item = swift_as_type(checker, is_inout ? written->left : written);
        if (!item) {
            return NULL;
        }
        item = is_inout ? swift_type(checker, SWIFT_INOUT, item) : item;
        LIST_APPEND(checker->arena, &type->items, item);
        if (written->label && kind == SWIFT_TUPLE) {
            type->labels = type->labels
                               ? type->labels
                               : ARENA_ARRAY(checker->arena, const char *, node->items.count);
            type->labels[i] = written->label;
        }
    }
    type->throws = node->throws;
    type->base = kind == SWIFT_FUNCTION ? swift_written_type(checker, node->right) : NULL;
    return type;
}

static SwiftType *composed_type(Checker *checker, const Node *node) {
    DeclarationList protocols = {0};
    SwiftType *class = NULL;
    for (size_t i = 0; i < node->items.count; i++) {
        SwiftType *part = swift_written_type(checker, node->items.items[i]);
        if (part->kind != SWIFT_EXISTENTIAL && !swift_is_class(checker, part)) {
            REFUSE(checker, node->position, "`any` and `&` take protocols and one class");
        }
        class = part->kind != SWIFT_EXISTENTIAL ? part : part->base ? part->base : class;
        for (size_t j = 0; j < part->protocols.count; j++) {
            LIST_APPEND(checker->arena, &protocols, part->protocols.items[j]);
        }
    }
    SwiftType *type = swift_existential(checker, &protocols);
    type->base = class;
    return type;
}

SwiftType *swift_as_type(Checker *checker, const Node *node) {
    SwiftType *inner = NULL;
    switch (node->kind) {
    case NODE_NAME:
        return named_type(checker, node);
    case NODE_MEMBER:
        return member_type(checker, node);
    case NODE_TUPLE:
        return list_type(checker, node, SWIFT_TUPLE);
    case NODE_FUNCTION_TYPE:
        return list_type(checker, node, SWIFT_FUNCTION);
    case NODE_COMPOSITION:
        return composed_type(checker, node);
    case NODE_CHAIN:
        return swift_as_type(checker, node->left);
    case NODE_BIND:
        inner = swift_as_type(checker, node->left);
        return inner ? swift_named(checker, "Optional", inner) : NULL;
    case NODE_ARRAY:
    case NODE_DICTIONARY:
        inner = node->items.count == 1 ? swift_as_type(checker, node->items.items[0]) : NULL;
        if (!inner || node->kind == NODE_ARRAY) {
            return inner ? swift_named(checker, "Array", inner) : NULL;
        }
        inner->kind = SWIFT_NOMINAL;
        inner->declaration = swift_library(checker, "Dictionary");
        return inner;
    default:
        return NULL;
    }
}

SwiftType *swift_written_type(Checker *checker, const Node *node) {
    SwiftType *type = swift_as_type(checker, node);
    if (type) {
        return type;
    }
    if (node->kind == NODE_SOME) {
        return swift_opaque_type(checker, node);
    }
    // Blames the innermost part.
    for (size_t i = 0; i < node->items.count; i++) {
        swift_written_type(checker, node->items.items[i]);
    }
    if (node->left) {
        swift_written_type(checker, node->left);
    }
    if (!node->name) {
        DOUBT(checker, node->position, "this kind of type cannot be written here");
    }
    DOUBT(checker, node->position, "cannot find type `%s`", node->name);
}

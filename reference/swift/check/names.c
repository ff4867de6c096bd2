// What names mean, and types as they are written.
#include "reference/swift/check/checker.h"

#include <string.h>

// A variable may have the name of a function that takes arguments.
static bool may_share_name(const Declaration *first, const Declaration *second) {
    return first->kind == DECLARATION_FUNCTION &&
           (second->kind == DECLARATION_FUNCTION ||
            (second->kind == DECLARATION_VARIABLE && first->parameters.count));
}

void swift_register(Checker *checker, Table *table, Declaration *declaration) {
    DeclarationList *list = table_get_string(table, declaration->name);
    if (!list) {
        list = ARENA_NEW(checker->arena, DeclarationList);
        table_put_string(table, declaration->name, list);
    }
    // An operator has many overloads, so a function is compared only with the first.
    const size_t rivals = declaration->kind == DECLARATION_FUNCTION ? list->count > 0 : list->count;
    for (size_t i = 0; i < rivals; i++) {
        if (!may_share_name(list->items[i], declaration) &&
            !may_share_name(declaration, list->items[i])) {
            REFUSE(checker, declaration->position, "invalid redeclaration of `%s`",
                   declaration->name);
        }
    }
    LIST_APPEND(checker->arena, list, declaration);
}

bool swift_is_within(const Checker *checker, const Declaration *type) {
    const Declaration *at = swift_enclosing_type(checker);
    while (at && at != type) {
        at = swift_owner(at);
    }
    return at;
}

bool swift_in_library(const Checker *checker) {
    return checker->context.declaration && swift_has(checker->context.declaration, IS_LIBRARY);
}

Declaration *swift_enclosing_type(const Checker *checker) {
    const Declaration *at = checker->context.declaration;
    while (at && !at->nominal) {
        at = at->parent;
    }
    return at ? at->nominal : NULL;
}

Declaration *swift_find_local(const Checker *checker, const char *name) {
    for (const Visible *at = checker->context.locals; at; at = at->next) {
        if (string_equal(at->declaration->name, name)) {
            return at->declaration;
        }
    }
    return NULL;
}

static CandidateList find_globals(Checker *checker, const char *name, bool in_library) {
    CandidateList found = {0};
    for (size_t table = in_library; table < (in_library || *name != '_' ? 2 : 1); table++) {
        const DeclarationList *list = table_get_string(&checker->names[table], name);
        for (size_t i = 0; list && i < list->count; i++) {
            Declaration *item = list->items[i];
            if (!found.count ||
                (!swift_is_type(item) && !swift_is_type(found.items[0].declaration))) {
                LIST_APPEND(checker->arena, &found, (Candidate){item, NULL});
            }
        }
    }
    return found;
}

CandidateList swift_find_globals(Checker *checker, const char *name) {
    return find_globals(checker, name, swift_in_library(checker));
}

CandidateList swift_look_up(Checker *checker, const Node *name) {
    return find_globals(checker, name->name, name->is_library_name || swift_in_library(checker));
}

DeclarationList swift_members(Checker *checker, const Declaration *type) {
    DeclarationList all = {0};
    for (size_t part = 0; part <= type->extensions.count; part++) {
        const Declaration *holder = part ? type->extensions.items[part - 1] : type;
        for (size_t i = 0; i < holder->members.count; i++) {
            LIST_APPEND(checker->arena, &all, holder->members.items[i]);
        }
    }
    return all;
}

static bool is_overridden_by(const CandidateList *found, const Declaration *member) {
    for (size_t i = 0; i < found->count; i++) {
        for (const Declaration *at = found->items[i].declaration; at; at = at->overridden) {
            if (at == member) {
                return true;
            }
        }
    }
    return false;
}

static void add_members(Checker *checker, CandidateList *found, SwiftType *type,
                        const Declaration *owner, const char *name) {
    // A concrete type's members are its witnesses, and never the requirements themselves.
    const bool skips_body = owner->kind == DECLARATION_PROTOCOL && type->kind == SWIFT_NOMINAL;
    for (size_t part = skips_body; part <= owner->extensions.count; part++) {
        const Declaration *holder = part ? owner->extensions.items[part - 1] : owner;
        checker->work += holder->members.count / 8;
        swift_spend(checker);
        if (swift_in_library(checker) && !swift_has(holder, IS_LIBRARY)) {
            continue;
        }
        for (size_t i = 0; i < holder->members.count; i++) {
            Declaration *member = holder->members.items[i];
            if (*member->name != *name || !string_equal(member->name, name) ||
                is_overridden_by(found, member)) {
                continue;
            }
            const Binding *bindings = swift_owner_bindings(checker, type, owner);
            if (!part || swift_applies(checker, holder, bindings)) {
                LIST_APPEND(checker->arena, found, (Candidate){member, bindings});
            }
        }
    }
}

CandidateList swift_find_members(Checker *checker, SwiftType *type, const char *name) {
    CandidateList found = {0};
    type = swift_resolved(checker, type);
    for (SwiftType *at = type; at; at = swift_superclass(checker, at)) {
        if (at->kind == SWIFT_NOMINAL) {
            add_members(checker, &found, at, at->declaration, name);
        }
    }
    const DeclarationList protocols = swift_protocols(checker, type);
    for (size_t i = 0; i < protocols.count; i++) {
        add_members(checker, &found, type, protocols.items[i], name);
    }
    return found;
}

void swift_declare(Checker *checker, Declaration *variable) {
    Context *context = &checker->context;
    if (variable->kind == DECLARATION_VARIABLE) {
        swift_limit_type(checker, variable->type, variable->position);
        variable->signature = PROGRESS_DONE;
    }
    if (context->is_global && !swift_has(variable, IS_HIDDEN)) {
        variable->parent = NULL;
        swift_register(checker, &checker->names[0], variable);
        return;
    }
    for (const Visible *at = context->locals; at != context->outer_locals; at = at->next) {
        swift_spend(checker);
        if (string_equal(at->declaration->name, variable->name) &&
            !string_equal(variable->name, "_") && !swift_has(variable, IS_HIDDEN) &&
            !may_share_name(at->declaration, variable)) {
            REFUSE(checker, variable->position, "invalid redeclaration of `%s`", variable->name);
        }
    }
    variable->flags |= IS_LOCAL;
    variable->parent = context->declaration;
    Visible *visible = ARENA_NEW(checker->arena, Visible);
    *visible = (Visible){variable, context->locals};
    context->locals = visible;
}

static Declaration *find_among(const DeclarationList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (swift_is_type(list->items[i]) && string_equal(list->items[i]->name, name)) {
            return list->items[i];
        }
    }
    return NULL;
}

Declaration *swift_find_inner_type(const Declaration *type, const char *name) {
    Declaration *found = find_among(&type->generics, name);
    found = found ? found : find_among(&type->members, name);
    for (size_t i = 0; !found && i < type->extensions.count; i++) {
        found = find_among(&type->extensions.items[i]->members, name);
    }
    for (size_t i = 0; !found && type->kind == DECLARATION_PROTOCOL && i < type->conformances.count;
         i++) {
        found = find_among(&type->conformances.items[i].protocol->members, name);
    }
    return found;
}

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
                                         : find_among(&at->generics, node->name);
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
    DOUBT(checker, node->position, "cannot find type `%s`", node->name ? node->name : "(this)");
}

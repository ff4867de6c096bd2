// What names mean.
#include "reference/swift/check/checker.h"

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

Declaration *swift_find_type_among(const DeclarationList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (swift_is_type(list->items[i]) && string_equal(list->items[i]->name, name)) {
            return list->items[i];
        }
    }
    return NULL;
}

Declaration *swift_find_inner_type(const Declaration *type, const char *name) {
    Declaration *found = swift_find_type_among(&type->generics, name);
    found = found ? found : swift_find_type_among(&type->members, name);
    for (size_t i = 0; !found && i < type->extensions.count; i++) {
        found = swift_find_type_among(&type->extensions.items[i]->members, name);
    }
    for (size_t i = 0; !found && type->kind == DECLARATION_PROTOCOL && i < type->conformances.count;
         i++) {
        found = swift_find_type_among(&type->conformances.items[i].protocol->members, name);
    }
    return found;
}
